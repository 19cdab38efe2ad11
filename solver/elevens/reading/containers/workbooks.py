"""XLSX workbooks: from their bytes to sheets of text.

A workbook is a ZIP file of XML, which the standard library parses. openpyxl takes four times as
long over it, and python-calamine cannot tell an empty cell from a formula with no value.
"""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime, time
from functools import cached_property, lru_cache
from typing import NamedTuple
from xml.etree.ElementTree import Element, iterparse, parse

from elevens.reading.containers.binary_files import check_unpacked, refusing_damage

_WHAT = "an XLSX workbook"
_LAST_ROW = 2**20  # of any spreadsheet
_FIRST_ROUNDED = 10**15  # a spreadsheet keeps 15 digits of a number
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")  # of a character that XML cannot hold
_TRUE = ("1", "true")
NO_VALUE = "#VALUE!(uncomputed)"  # stands in the cell of a formula that was never computed
NEVER_COMPUTED = "a formula that was never computed; open the file in a spreadsheet, and save it"


Rows = Iterator[tuple[int, Sequence[str]]]


class Sheet(NamedTuple):
    """Its rows are numbered, and can be read once."""

    title: str
    is_visible: bool
    rows: Rows


def visible_sheets(data: bytes) -> Iterator[tuple[str, Rows]]:
    """The title and the numbered rows of each sheet that is not hidden."""
    return ((sheet.title, sheet.rows) for sheet in Workbook(data).sheets if sheet.is_visible)


class Workbook:
    """Sheets as rows of text, which are unpacked as they are read.

    A program that writes a formula leaves its value out, or writes 0 and asks for it to be
    computed on opening. Such a cell is `NO_VALUE`.
    """

    def __init__(self, data: bytes) -> None:
        self.first_uncomputed = ""  # the cell
        with refusing_damage(_WHAT):
            self._archive = archive = zipfile.ZipFile(io.BytesIO(data))
            check_unpacked(sum(member.file_size for member in archive.infolist()), len(data))
            (path,) = self._parts_of("", "officeDocument").values()
            self._path, book = path, self._tree(path)
            self._space = book.tag.removesuffix("workbook")  # of names; Strict Open XML has its own
            settings = {key: text for each in book for key, text in each.items() if text in _TRUE}
            self._zero_is_no_value = "fullCalcOnLoad" in settings
            self._counts_from_1904 = "date1904" in settings
            tables = self._parts_of(path, "sharedStrings").values()
            items = (item for table in tables for item in self._each("si", table))
            self._strings = dict(enumerate(map(self._string, items)))
            self.sheets, parts = [], self._parts_of(path, "worksheet")
            for sheet in book.iterfind("{*}sheets/{*}sheet"):
                link = next(text for key, text in sheet.items() if key.endswith("}id"))
                title, state = sheet.attrib["name"], sheet.get("state", "visible")
                if link in parts:  # and so it is no chart
                    self.sheets.append(
                        Sheet(title, state == "visible", self._rows(title, parts[link]))
                    )

    def _rows(self, title: str, path: str) -> Rows:
        number = 0
        with refusing_damage(_WHAT):
            for row in self._each("row", path):
                before, number = number, int(float(row.get("r") or number + 1))
                if not before < number <= _LAST_ROW:
                    raise ValueError(f"row {number} follows row {before}")
                for empty in range(before + 1, number):
                    yield empty, []
                yield number, self._cells(row, title)

    def _cells(self, row: Element, title: str) -> list[str]:
        cells: list[str] = []
        for cell in row:
            place, text = cell.get("r"), self._text(cell)
            column = _column(place.rstrip("0123456789")) if place else len(cells)
            if column == len(cells):
                cells.append(text)
            else:
                cells += [""] * (column + 1 - len(cells))
                cells[column] = text
            if text is NO_VALUE and not self.first_uncomputed:
                self.first_uncomputed = f"sheet {title!r}, cell {place or len(cells)}"
        return cells

    def _text(self, cell: Element) -> str:
        """A cell as a CSV file would have it."""
        kind, space = cell.get("t", "n"), self._space
        if kind == "inlineStr" and (inline := cell.find(space + "is")) is not None:
            return self._string(inline)
        value = cell.findtext(space + "v") or ""
        is_missing = kind != "str" and (not value or (value == "0" and self._zero_is_no_value))
        if is_missing and cell.find(space + "f") is not None:  # "str" may have computed to ""
            return NO_VALUE
        if not value:
            return ""
        if kind == "s":
            return self._strings[int(value)]
        if kind == "n":
            return self._number(value, int(cell.get("s") or 0))
        if kind == "b":
            return "true" if value in _TRUE else "false"
        return value.removesuffix("T00:00:00") if kind == "d" else _unescaped(value)

    def _string(self, item: Element) -> str:
        """Its text, which may be in runs of several styles, and without any guide to its sound."""
        text = item.findtext(self._space + "t") or ""
        if len(item) > 1 or not text:
            text += "".join(run.text or "" for run in item.iterfind("{*}r/{*}t"))
        return _unescaped(text)

    def _number(self, value: str, style: int) -> str:
        """One too long to trust is in exponent form; and a date is no number, to be a deal's."""
        number = float(value)
        if style and style in self._time_styles:
            return self._time(number, is_a_duration=self._time_styles[style])
        if abs(number) >= _FIRST_ROUNDED:
            return f"{number:.14E}"
        return str(int(number) if number.is_integer() else number)

    def _time(self, days: float, is_a_duration: bool) -> str:
        from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

        epoch = MAC_EPOCH if self._counts_from_1904 else WINDOWS_EPOCH
        with suppress(OverflowError, ValueError):
            value: object = from_excel(days, epoch, is_a_duration)
            if isinstance(value, datetime) and value.time() == time():
                value = value.date()
            return value.isoformat() if isinstance(value, date | time) else str(value)
        return "#VALUE!"

    @cached_property
    def _time_styles(self) -> dict[int, bool]:
        """The styles that show a number as a date or a time, and whether as a duration."""
        from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format

        formats, used = dict(BUILTIN_FORMATS), []
        for styles in map(self._tree, self._parts_of(self._path, "styles").values()):
            for each in styles.iterfind("{*}numFmts/{*}numFmt"):
                formats[int(each.attrib["numFmtId"])] = each.attrib["formatCode"]
            used += [int(each.get("numFmtId", 0)) for each in styles.iterfind("{*}cellXfs/{*}xf")]
        shown = enumerate(formats.get(number, "General") for number in used)
        return {style: is_timedelta_format(form) for style, form in shown if is_date_format(form)}

    def _parts_of(self, path: str, kind: str) -> dict[str, str]:
        """The paths of the parts of one kind to which a part links, by the ids of the links."""
        folder, name = posixpath.split(path)
        links = self._tree(posixpath.join(folder, "_rels", f"{name}.rels"))
        targets = {
            link.attrib["Id"]: link.attrib["Target"]
            for link in links
            if link.attrib["Type"].endswith(f"/{kind}")
        }
        return {
            link: posixpath.normpath(posixpath.join("/", folder, target)).lstrip("/")
            for link, target in targets.items()
        }

    def _tree(self, path: str) -> Element:
        with self._archive.open(path) as file:
            return parse(file).getroot()

    def _each(self, name: str, path: str) -> Iterator[Element]:
        """The elements of one name in a part of any size. Each is emptied once it has been read."""
        tag = self._space + name
        with self._archive.open(path) as file:
            for _, element in iterparse(file):
                if element.tag == tag:
                    yield element
                    element.clear()


@lru_cache(maxsize=4096)
def _column(letters: str) -> int:
    """A column's index.

    >>> _column("A"), _column("AZ")
    (0, 51)
    """
    if not re.fullmatch("[A-Z]{1,3}", letters := letters.upper()):
        raise ValueError(f"there is no column {letters}")
    return sum(26**at * (ord(each) - ord("A") + 1) for at, each in enumerate(letters[::-1])) - 1


def _unescaped(text: str) -> str:
    if "_x" not in text:
        return text
    text = _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text)
    return text.encode(errors="replace").decode()  # no lone surrogate

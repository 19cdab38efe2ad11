"""What other tools save, and files that are small but would take long or grow large."""

import datetime
import gzip
import io
import warnings
import zipfile

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from openpyxl import Workbook
from pyarrow.parquet import write_table

import elevens
from deal_d import BACKWARDS, CARDS, D, read
from elevens import DealError, Text


def rewritten(rows, change):
    """A workbook with each of its parts changed."""
    book, plain, changed = Workbook(), io.BytesIO(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(plain)
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(changed, "w") as copy:
        for name in source.namelist():
            copy.writestr(name, change(source.read(name)))
    return Text(changed.getvalue())


def test_strict_open_xml():
    def strict(xml):
        ours = b"schemas.openxmlformats.org/spreadsheetml/2006/main"
        xml = xml.replace(ours, b"purl.oclc.org/ooxml/spreadsheetml/main")
        ours = b"schemas.openxmlformats.org/officeDocument/2006/relationships"
        xml = xml.replace(ours, b"purl.oclc.org/ooxml/officeDocument/relationships")
        return xml.replace(b"<workbook ", b'<workbook conformance="strict" ')

    assert read(rewritten([["id", "cards"], ["a", D]], strict))[1] == [("a", D)]


def test_an_escaped_underscore_is_unescaped_once():
    book = rewritten([["id", "cards"], ["@@", D]], lambda x: x.replace(b"@@", b"a_x005F_x0041_"))
    assert read(book)[1] == [("a_x0041_", D)]


def test_what_else_a_sheet_holds_gives_no_warning():
    extension = b'<extLst><ext uri="{CCE6A557-97BC-4B89-ADB6-D9C93CAAB3DF}"/></extLst></worksheet>'
    book = rewritten([[D]], lambda xml: xml.replace(b"</worksheet>", extension))
    with warnings.catch_warnings(record=True, action="always") as caught:
        assert len(elevens.deal(book).cards) == 52
    assert caught == []


def test_cells_pass_through_as_a_csv_file_would_have_them():
    cells = {
        "2024-01-02": datetime.date(2024, 1, 2),
        "2024-01-02T03:04:05": datetime.datetime(2024, 1, 2, 3, 4, 5),
        "03:04:00": datetime.time(3, 4),
        **{"1.5": 1.5, "7": 7.0, "true": True, "#N/A": "#N/A", "": None, "last": "last"},
    }
    rows = [["cards", *"abcdefghi"], [D, *cells.values()]]
    (row,) = elevens.batch(rewritten(rows, lambda xml: xml))
    assert list(row.columns.values()) == list(cells)


def test_a_cell_in_several_styles_is_read_whole_and_without_its_sounds():
    runs = f"<r><t>{D[:9]}</t></r><r><rPr><b/></rPr><t>{D[9:]}</t></r><rPh><t>AS</t></rPh>".encode()
    book = rewritten([["id", "cards"], ["a", "@@"]], lambda xml: xml.replace(b"<t>@@</t>", runs))
    assert read(book)[1] == [("a", D)]


def test_an_index_holds_the_ids():
    both = [("mon", D), ("tue", BACKWARDS)]
    assert read(pd.Series(dict(both)))[1] == both
    assert read(pd.DataFrame({"cards": dict(both)}))[1] == both
    assert read(pd.Series([8, 9], index=["a", "b"]))[1][1] == ("b", read("9")[1][0][1])


@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
def test_a_matrix():
    assert read(np.matrix([CARDS, CARDS[::-1]]))[1] == [("1", D), ("2", BACKWARDS)]
    assert elevens.deal(np.matrix(CARDS)) == elevens.deal(D)


@pytest.mark.parametrize("word", ["none", "empty", "-", "None"])
def test_a_word_for_an_empty_part(word, cli):
    assert cli("solve", "--layout", "AS TC 2S 9C 3S 8C JH QH KH", "--stock", word).status == 0


def test_numbers_that_have_all_been_through_a_float():
    numbers = [3141592653589793238, 2718281828459045235, 1414213562373095048]
    assert all("item" not in cards for _, cards in read(Text(str(numbers)))[1])
    assert all(
        "rounded" in cause for _, cause in read(Text(str([int(float(n)) for n in numbers])))[1]
    )


@pytest.mark.parametrize("line", [b"# a\n", b",\n", b"---\n", b"// a\n"], ids=range(4))
def test_a_file_of_nothing_is_given_up_early(line, monkeypatch):
    monkeypatch.setattr("elevens.reading.limits.MAX_UNUSED_LINES", 1000)
    with pytest.raises(DealError, match="over 1,000 of its lines are part of no deal"):
        elevens.summary(Text(gzip.compress(line * 100_000)))


@pytest.mark.parametrize("first", [0, 1])
def test_parquet_is_measured_as_it_unpacks(first):
    file = io.BytesIO()
    notes = pa.DictionaryArray.from_arrays([first] + [1] * 3999, ["short", "x" * 20_000])
    write_table(pa.table({"seed": [8] * 4000, "note": notes}), file, store_schema=False)
    with pytest.raises(DealError, match="500 times"):
        elevens.summary(Text(file.getvalue()))

"""What the fuzzers call. Each hands any bytes straight to one reader, and checks what comes back.

Bad input may be refused, but only with an InputError.
"""

import gzip
import io
import json
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice
from pathlib import Path
from unittest.mock import patch

from both_ways import both_ways, short_heads
from elevens import DealError, GameChoice, InputError, ReadOptions, Text
from elevens.cards import decode, encode
from elevens.cards.chunks import CardChunk
from elevens.cards.printouts import plain_cards
from elevens.cards.spelling import parse_cards
from elevens.reading.bulk.feed import Feed
from elevens.reading.containers import json_values, workbooks
from elevens.reading.containers.grids import SPACES, delimited_rows
from elevens.reading.containers.streams import ByteStream, as_text
from elevens.reading.context import Context, Reading
from elevens.reading.cutters import deal_rows, pysol_save, sheets
from elevens.reading.cutters.answers import cut_answers
from elevens.reading.cutters.card_rows_finding import find_card_table
from elevens.reading.cutters.lab import cut_printouts
from elevens.reading.cutters.text import TextCutter
from elevens.reading.cutters.text_plan import plan_text
from elevens.reading.cutters.trees import TreeCutter
from elevens.reading.deal_numbers import parse_range
from elevens.reading.entry import Entry, Field
from elevens.reading.forms import cut_file
from elevens.reading.interpreter import meaning
from elevens.reading.interpreter.record import record_of
from elevens.reading.many import open_sources
from elevens.reading.moves import moves_in_text
from elevens.reading.pysol_games import GAMES, PysolGame
from elevens.reading.saved_game import SavedGame
from elevens.rules.rule_file import parse_rules
from elevens.teaching.counts import read_counts
from fuzz.checks import UNUSUAL, USUAL, check_cards, check_message, check_reader
from fuzz.sizes import SMALL

DATA = Path(__file__).parents[2] / "data"
SMALL_GAME_ID = 7  # in a PySolFC save


def _lines(data):
    return list(enumerate(as_text(data).split("\n"), 1))


def text(data, size):
    def read(context):
        return TextCutter(plan_text([line for _, line in lines], context), context).cut_lines(lines)

    lines = _lines(data)
    check_reader(read, data, size, as_text(data))


def _table(find, data, size):
    def read(context):
        table = find(rows, context)
        return table.cut(rows, context, "line") if table else ()

    rows = list(delimited_rows(_lines(data), "," if b"," in data else SPACES))
    check_reader(read, data, size, as_text(data))


def json_file(data, size):
    def read(context):
        if b"}\n{" in data:
            return TreeCutter(context, Feed()).cut_lines(_lines(data))
        return TreeCutter(context, Feed()).cut_document(as_text(data))

    check_reader(read, data, size, as_text(data))


def long_json(data, size):
    """The same, with all but the shortest values taken for too long to hold."""
    usual, json_values._LONG = json_values._LONG, 4 * len(size.cards)
    try:
        json_file(data, size)
    finally:
        json_values._LONG = usual


def answers(data, size):
    check_reader(partial(cut_answers, _lines(data)), data, size)


def lab(data, size):
    check_reader(partial(cut_printouts, _lines(data)), data, size)


def sheet_cells(data, size):
    """A workbook once it is unpacked: a form feed begins a sheet, whose first line is its title."""
    found = []
    for page in as_text(data).split("\f"):
        title, *rows = page.split("\n")
        cells = enumerate((row.split("\t") for row in rows), 1)
        found.append(workbooks.Sheet(title, not title.startswith("."), cells))
    check_reader(partial(sheets.cut_sheets, found, feed=Feed()), data, size)


@cache
def _parts_of_the_sample():
    with zipfile.ZipFile(DATA / "deals.xlsx") as archive:
        names = [name for name in archive.namelist() if "workbook" in name or "_rels" in name]
        return {name: archive.read(name) for name in names} | {
            "xl/styles.xml": '<s><cellXfs><xf/><xf numFmtId="14"/></cellXfs></s>',
            "xl/sharedStrings.xml": "<sst/>",
        }


def workbook(data, size):
    """The bytes as the XML of a sheet."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, part in (_parts_of_the_sample() | {"xl/worksheets/sheet1.xml": data}).items():
            archive.writestr(name, part)
    check_reader(partial(sheets.cut_workbook, packed.getvalue(), feed=Feed()), data, size)


def parquet(data, size):
    check_reader(partial(cut_file, io.BytesIO(data), feed=Feed()), data, size)


def saves(data, size):
    """A save that opens is written again as the same game. Its rules may be left out."""
    try:
        fields = json.loads(data)
    except (ValueError, RecursionError):
        return  # which is a matter for the target "json"
    if isinstance(fields, dict):
        rules = size.pyramid if "waste" in fields else size.rules
        usual = {"game": rules.name, "slots": rules.slots, "decks": 1, "rule_file": rules.source}
        saved = SavedGame.from_fields(usual | fields)
        assert SavedGame.from_fields(json.loads(saved.text())) == saved


def pysol(data, size):
    """The position names no card twice. For the run, the small game is one of PySolFC's."""
    GAMES[SMALL_GAME_ID] = PysolGame("Small", SMALL.rules)
    try:
        entry = pysol_save.cut_pysol_save(data, check_message)
    finally:
        del GAMES[SMALL_GAME_ID]
    parts = {label: text.split() for label, text, _ in entry.fields if label != "pass"}
    cards = [card for part in parts.values() for card in part if card != "-"]
    assert len(cards) == len(set(cards)) and len(parts["layout"]) == entry.said.game.rules.slots


def packed(data, size):
    """Unpacking agrees with Python's gzip; and line ends with its io."""
    try:
        expected = gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data
    except (OSError, EOFError, zlib.error):
        expected = None
    try:
        content = ByteStream(io.BytesIO(data)).whole("it")
    except DealError:
        assert expected is None or data[3] != 0 or data.count(b"\x1f\x8b") > 1  # gzip skips flags
        raise
    assert content == expected
    lines = [line for _, line in ByteStream(io.BytesIO(data)).text().lines()]
    if content.isascii() and b"\0" not in content and len(lines) > 1:
        whole = io.StringIO(content.decode(), newline=None).read()
        assert "\n".join(lines).split() == whole.split() and "\r" not in "".join(lines)


def counts(data, size):
    for count in read_counts(io.BytesIO(data), check_message):
        assert count.error or 0 <= count.won <= count.games > 0
        check_message(count.error or "none")


def cards(data, size):
    """Cards that are read come back the same from our own spelling."""
    written = as_text(data)
    if numbers := parse_range(written):
        assert numbers.first <= numbers.last
        assert parse_range(f"{numbers.prefix}{numbers.first}..{numbers.last}") == numbers
    found = parse_cards(plain_cards(written))
    assert parse_cards(", ".join(map(str, found))) == found


def moves(data, size):
    """No move is empty."""
    for move in moves_in_text(as_text(data)).moves(size.rules):
        assert move != ()


def rule_file(data, size):
    """Rules that are read have a name for people, and a deck that can fill their slots."""
    rules = parse_rules(as_text(data))
    check_message(str(rules))
    assert rules.fingerprint and 0 < rules.slots <= len(rules.deck)


@cache
def settled(rules, top):
    return Reading(GameChoice(rules), ReadOptions(top=top))


def compiled(data, size):
    """Whatever the compiled reader accepts, the Python reader reads alike."""
    rules, count = size.pyramid if len(data) % 4 > 1 else size.rules, len(size.cards)
    reading = settled(rules, "last" if len(data) % 2 else "first")
    codes, numbers, _, _ = reading.packer(rules).pack_lines(data, 0, 0, lambda _: False)
    for row, number in enumerate(numbers):
        entry = Entry(1, fields=[Field("", data.split(b"\n")[number - 1].decode())])
        with patch.object(meaning, "plain_codes", return_value=None):
            try:
                meant = meaning.meaning(record_of(entry, Context(reading)), reading)
            except InputError as error:
                raise AssertionError(error) from None
        assert encode(meant.what) == codes[count * row : count * (row + 1)]


# The start of a file, for what follows its last row.
BULK_MODELS = [
    "id,cards,n\n@a,DEAL,1\n",
    '@{"id":"a","cards":"DEAL","n":1}\n',
    "@level-1: DEAL\n",
    "@anna DEAL\n",
    "@Deal 12: DEAL\n",
    "name,seed\n@a,617\n",
    '@{"seed":617,"id":"a"}\n',
    "@617\n",
]


def bulk(data, size):
    """Rows that follow a model are read in bulk just as without. The first byte picks the model."""
    header, row = BULK_MODELS[sum(data[:1]) % len(BULK_MODELS)].split("@")
    start = (header + 4 * row).replace("DEAL", " ".join(size.cards))
    with short_heads(4):
        both_ways(Text(start.encode() + data[1:]), GameChoice(size.rules))


def batch(data, size):
    """Any file, from telling its form to the chunks that are solved: each row is a whole deal."""
    options = UNUSUAL[len(data) % 8] if len(data) % 8 < len(UNUSUAL) else USUAL
    source = open_sources(Text(data), GameChoice(size.rules if size is SMALL else None), options)
    for some in islice(source.chunks(8), 8):
        chunk, deck = some.deals, some.rules.deck
        if isinstance(chunk, CardChunk):
            assert len(chunk.cards) == chunk.count * len(deck) and all(chunk.errors.values())
            for at in range(0, len(chunk.cards) if some.rules.decks == 1 else 0, len(deck)):
                check_cards(decode(chunk.cards[at : at + len(deck)]), deck)


@dataclass(frozen=True)
class Target:
    """What to call, and the patterns of the files in `elevens` whose branches guide the fuzzer."""

    call: Callable
    modules: str


TARGETS = {
    "text": Target(text, "reading/cutters/text* reading/cutters/lines reading/interpreter/*"),
    "tables": Target(
        partial(_table, deal_rows.find_deal_table),
        "reading/cutters/deal_rows reading/cutters/headers reading/roles reading/containers/grids",
    ),
    "decks": Target(partial(_table, find_card_table), "reading/cutters/card_*"),
    "json": Target(json_file, "reading/cutters/tree* reading/containers/json_values"),
    "long_json": Target(long_json, "reading/cutters/tree* reading/containers/json_values"),
    "answers": Target(answers, "reading/cutters/answers"),
    "numbered": Target(text, "reading/interpreter/rows reading/card_order"),
    "lab": Target(lab, "reading/cutters/lab*"),
    "sheets": Target(sheet_cells, "reading/cutters/sheets"),
    "workbook": Target(workbook, "reading/containers/workbooks reading/cutters/sheets"),
    "parquet": Target(parquet, "reading/containers/parquet"),
    "saves": Target(saves, "reading/saved_game"),
    "pysol": Target(pysol, "reading/cutters/pysol_save"),
    "gzip": Target(packed, "reading/containers/streams"),
    "counts": Target(counts, "teaching/counts"),
    "cards": Target(cards, "cards/spelling cards/printouts reading/deal_numbers"),
    "moves": Target(moves, "reading/moves"),
    "rules": Target(rule_file, "rules/rule_file rules/toml_limits"),
    "compiled": Target(compiled, "reading/interpreter/*"),
    "bulk": Target(
        bulk, "reading/bulk/* reading/models reading/cutters/text reading/cutters/lines"
    ),
    "batch": Target(batch, "reading/* reading/*/* cards/spelling cards/printouts"),
}


def attempt(name, size, data):
    """Run a target. Bad input may be refused, but only in words."""
    try:
        TARGETS[name].call(data, size)
    except InputError as error:
        assert str(error)

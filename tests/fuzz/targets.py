"""What the fuzzers call. Each takes any bytes, and may raise nothing but InputError."""

import gzip
import io
import zipfile
from functools import cache
from itertools import islice
from pathlib import Path

from elevens.cards import decode
from elevens.cards.chunks import CardChunk
from elevens.cards.deck import check_whole_deck
from elevens.cards.spelling import parse_cards
from elevens.errors import InputError
from elevens.formats.deal_numbers import parse_range
from elevens.formats.decoding import as_text
from elevens.formats.moves import moves_in_text
from elevens.formats.raw_entry import Entry
from elevens.inputs.arguments import Input
from elevens.inputs.checking import meaning
from elevens.inputs.given import Text
from elevens.inputs.options import GameChoice, ReadOptions
from elevens.inputs.reading import Reading
from elevens.inputs.sources import open_sources
from elevens.rules.catalog import game
from elevens.rules.kinds import kinds_of
from elevens.rules.rule_file import parse_rules

DATA = Path(__file__).parents[2] / "data"
OPTIONS = [
    ReadOptions(),
    ReadOptions(),
    ReadOptions(top="last", id_column="id"),
    ReadOptions(cards="three-digit"),
    ReadOptions(cards="suit-rank-pairs", column="deal"),
]


def document(data):
    """Any file, straight from its bytes: each entry is a whole deal, or gets a message."""
    reading = Reading(GameChoice(), OPTIONS[len(data) % len(OPTIONS)], warn=_check_message)
    for entry in islice(reading.entries(Input(content=data)), 4):
        try:
            meant = meaning(entry, reading)
        except InputError as error:
            _check_message(str(error))
        else:
            assert not isinstance(meant, tuple) or len(meant) == len(reading.deck)


def _check_message(message):
    assert message and "\n" not in message


def batch(data):
    """The same, on to the chunks that are solved: every row is a whole deal or a message."""
    source = open_sources(Text(data), GameChoice(), OPTIONS[len(data) % len(OPTIONS)])
    deck = source.rules.deck
    for chunk, _ in zip(source.chunks(8), range(8), strict=False):
        if isinstance(chunk, CardChunk):
            assert len(chunk.cards) == chunk.count * len(deck)
            assert all(chunk.errors.values())
            for at in range(0, len(chunk.cards), len(deck)):
                try:
                    check_whole_deck(decode(chunk.cards[at : at + len(deck)]), deck)
                except InputError as error:
                    raise AssertionError(error) from None


def packed(data):
    """The same through gzip, whole or cut."""
    document(gzip.compress(data, mtime=0)[: None if len(data) % 4 else -5])


def workbook(data):
    """The bytes as the XML of the sample workbook's sheet."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(DATA / "deals.xlsx") as sample, zipfile.ZipFile(buffer, "w") as archive:
        for name in sample.namelist():
            archive.writestr(name, data if name.endswith("sheet1.xml") else sample.read(name))
    document(buffer.getvalue())


@cache
def settled(top):
    reading = Reading(GameChoice(), ReadOptions(top=top))
    reading.settle(None)
    return reading


def compiled(data):
    """Whatever the compiled reader accepts, the Python reader reads alike."""
    reading = settled("last" if len(data) % 2 else "first")
    cards, numbers, _ = reading.packer.pack_block(data, 0)
    lines = data.split(b"\n")
    for row, number in enumerate(numbers):
        try:
            meant = meaning(Entry(1, deal=lines[number].decode()), reading)
        except InputError as error:
            raise AssertionError(error) from None
        assert meant == decode(cards[52 * row : 52 * row + 52])


def cards(data):
    parse_range(as_text(data))
    parse_cards(as_text(data))


def moves(data):
    moves_in_text(as_text(data)).moves(game("thirteens"))


def rule_file(data):
    rules = parse_rules(as_text(data))
    assert str(rules) and rules.fingerprint and kinds_of(rules)


TARGETS = {
    "text": document,
    "tables": document,
    "json": document,
    "decks": document,
    "batch": batch,
    "saves": document,
    "pysol": document,
    "gzip": packed,
    "workbook": workbook,
    "compiled": compiled,
    "cards": cards,
    "moves": moves,
    "rules": rule_file,
}


def attempt(name, data):
    """Run a target. Bad input may be refused, but only in words."""
    try:
        TARGETS[name](data)
    except InputError as error:
        assert str(error)

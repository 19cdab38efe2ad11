"""Python values as deals, sources and moves, and text that is never a path."""

import random
import warnings
from itertools import count, islice
from pathlib import Path

import pytest

import elevens
from deal_d import BACKWARDS, CARDS, LAYOUT, STOCK, D, rank, read, written
from elevens import Card, DealError, ReadOptions, Text
from samples import spell

np = pytest.importorskip("numpy")
pd = pytest.importorskip("pandas")

DATA = Path(__file__).parents[2] / "data"
OBJECTS = [Card(rank(card), card[1]) for card in CARDS]
INTEGERS = [13 * "CDHS".index(card[1]) + rank(card) - 1 for card in CARDS]
TWO = [INTEGERS, INTEGERS[::-1]]
SCHEME = ReadOptions(cards="suits-cdhs")


def rows(source, game=None, **options):
    return read(source, game=game, **options)[1]


@pytest.mark.parametrize("number", [12, np.int64(12), np.uint8(12), np.array(12), 12.0, [12]])
def test_a_number_of_any_type(number):
    position = elevens.deal(number)
    assert (position.deal, position) == ("12", elevens.deal("12"))
    assert rows(number) == read("12")[1]


@pytest.mark.parametrize(
    "value", [True, np.True_, 1.5, 1e18, None, float("nan"), -1, 2**64, {1: 2}]
)
def test_what_is_no_number_is_refused(value):
    with pytest.raises(DealError):
        elevens.deal(value)
    with pytest.raises(DealError):
        elevens.summary(value)


def by_the_alphabet(names):
    frame = pd.DataFrame([CARDS], columns=names)
    return frame[sorted(names)]


@pytest.mark.parametrize(
    "frame",
    [
        pd.DataFrame({"no": range(1, 53), "card": CARDS}),
        pd.DataFrame({"stock": [" ".join(CARDS[9:])], "layout": [" ".join(CARDS[:9])]}),
        by_the_alphabet([f"c{place}" for place in range(1, 53)]),
        pd.DataFrame([CARDS], columns=[f"c{place}" for place in range(1, 53)]),
    ],
)
def test_a_frame_is_read_by_the_names_of_its_columns(frame):
    assert spell(elevens.deal(frame).cards) == D
    assert [cards for _, cards in rows(frame)] == [D]


@pytest.mark.parametrize("reader", [elevens.deal, rows])
def test_numbered_columns_out_of_order_are_two_readings(reader):
    with pytest.raises(DealError, match="as the columns stand, or in the order of their numbers"):
        reader(by_the_alphabet([str(place) for place in range(52)]))


@pytest.mark.parametrize("column", ["dtype", "shape", "columns", "points"])
def test_a_column_may_have_the_name_of_an_attribute(column):
    frame = pd.DataFrame({"card": CARDS, column: "x"})
    assert spell(elevens.deal(frame).cards) == D


@pytest.mark.parametrize("holder", [list, tuple, iter, np.array, pd.Series])
@pytest.mark.parametrize("cards", [CARDS, OBJECTS, INTEGERS, list(map(str, INTEGERS))])
def test_a_flat_list_of_cards_is_one_deal(cards, holder):
    assert spell(elevens.deal(holder(cards), options=SCHEME).cards) == D
    pips = [at for at, card in enumerate(CARDS) if rank(card) <= 10]  # the deck of Eleven
    eleven = elevens.solve_eleven(holder([cards[at] for at in pips]), 2, options=SCHEME)
    assert eleven.to_dict()["cards"] == [CARDS[at] for at in pips]
    assert rows(holder(cards), cards="suits-cdhs") == [("1", D)]
    assert rows(holder(cards), cards="suits-cdhs", top="last") == [("1", BACKWARDS)]


@pytest.mark.parametrize("holder", [list, iter, np.array, pd.Series, pd.DataFrame])
def test_rows_of_cards_are_deals(holder):
    both = [("1", D), ("2", BACKWARDS)]
    assert rows(holder(TWO), cards="suits-cdhs") == both
    assert rows(holder([CARDS, CARDS[::-1]])) == both
    assert rows(holder([OBJECTS, OBJECTS[::-1]])) == both
    with pytest.raises(DealError, match="cards of one deal, or deal numbers"):
        rows(holder(TWO))


def test_a_shuffle_without_its_scheme_is_refused():
    with pytest.raises(DealError, match="cards of one deal, or deal numbers"):
        rows(INTEGERS)
    assert [name for name, _ in rows([[n] for n in INTEGERS])] == list(map(str, INTEGERS))


def test_a_faulty_row_is_an_error_row():
    found = rows([INTEGERS[:-1], INTEGERS, [52, *INTEGERS[1:]], [1, 2]], cards="suits-cdhs")
    assert found[0][1].startswith("item 1: 51 cards where a deal has 52")
    assert found[1:3] == [("2", D), ("3", "item 3: card 1: '52' is not a card")]
    assert found[3][1].startswith("item 4: 2 cards")


def test_lists_of_sources_keep_their_ids(tmp_path):
    path = written(tmp_path, f"{D}\n")
    found = rows([3, [range(5, 7), ("ms:1", "9")], range(20, 10, -5), Path(path), D, {4}])
    ids = ["3", "5", "6", "ms:1", "9", "20", "15", f"{Path(path).as_posix()}:1", "cards:7", "4"]
    assert [name for name, _ in found] == ids
    assert len(rows(list(range(1, 53)))) == 52
    assert len(rows(list(range(1, 201)), cards="suits-cdhs")) == 200


@pytest.mark.parametrize("empty", [[], range(0), np.array([], int), iter(()), pd.DataFrame()])
def test_an_empty_source_has_no_deals(empty):
    assert rows(empty) == []


@pytest.mark.parametrize("dtype", [float, "Int64", object])
def test_an_empty_cell_keeps_its_row(dtype):
    found = rows(pd.Series([8, None, 12], dtype=dtype))
    assert found[::2] == read("8", "12")[1]
    assert found[1] == ("cards:2", "item 2: the deal is missing")


def test_a_cell_never_names_a_file(tmp_path):
    found = rows(pd.Series([D, "ms:1", "-", written(tmp_path, D)]))
    assert found[:2] == [("1", D), *read("ms:1")[1]]
    assert [message[:7] for _, message in found[2:]] == ["item 3:", "item 4:"]


def test_a_frame_with_other_columns_is_a_table():
    source, found = read(pd.DataFrame({"id": ["a", "b"], "level": [1, 2], "cards": [D, BACKWARDS]}))
    assert found == [("a", D), ("b", BACKWARDS)]
    assert source.extra == {"level": ["1", "2"]}


@pytest.mark.parametrize("others", [{}, {"level": [1, 2]}])
def test_a_frame_s_named_index_is_one_of_its_columns(others):
    frame = pd.DataFrame({"id": ["a", "b"], "cards": [D, BACKWARDS], **others}).set_index("id")
    assert rows(frame) == [("a", D), ("b", BACKWARDS)]


def test_a_message_names_the_argument_that_takes_a_scheme():
    with pytest.raises(DealError, match=r"options=ReadOptions\(cards='SCHEME'\)"):
        elevens.deal(" ".join(map(str, range(52))))


def test_a_generator_streams_and_may_reuse_its_list():
    def shuffles():
        cards, chance = list(CARDS), random.Random(1)
        while True:
            chance.shuffle(cards)
            yield cards

    first = list(islice(elevens.batch(shuffles(), duplicates=True, jobs=1), 5))
    assert [(row.error, row.duplicate_of or None) for row in first] == [(None, None)] * 5
    rows = islice(elevens.batch(count(7), jobs=1), 0, 1001, 1000)
    assert [row.deal for row in rows] == ["7", "1007"]


def test_positions_bring_their_game():
    nines = elevens.deal(5, "nines")
    source, found = read([nines, elevens.deal(D)])
    assert source.rules.name == "nines"
    assert found == [("5", spell(nines.cards)), ("2", D)]
    assert "item 1: the position is one of Nines" in rows([nines], "tens")[0][1]
    assert elevens.deal(nines) == nines


@pytest.mark.parametrize(
    "moves",
    [
        ["TC AS", "TS AD"],
        [["TC", "AS"], [Card(10, "S"), Card(1, "D")]],
        np.array([[9, 39], [48, 13]]),
        pd.DataFrame([["TC", "AS", None], ["TS", "AD", None]]),
        Text("TC AS, TS AD"),
    ],
)
def test_typed_moves(moves):
    expected = elevens.deal(D).play("TC AS").play("TS AD")
    assert elevens.deal(OBJECTS, after=moves, options=SCHEME) == expected
    replay = elevens.check(np.array(CARDS), moves, options=SCHEME)
    assert len(replay.moves) == 2
    assert elevens.deal(OBJECTS, after=replay.moves, options=SCHEME) == expected


def test_typed_parts_of_a_position():
    assert spell(elevens.in_progress(np.array(LAYOUT), iter(STOCK)).cards) == D
    layout = elevens.in_progress([Card(1, "C"), None, Card(10, "D")], []).layout
    assert layout[:3] == (Card(1, "C"), None, Card(10, "D"))


def test_text_is_never_a_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    written(tmp_path, D, "deals.txt")
    readers = [
        elevens.deal,
        elevens.summary,
        lambda text: elevens.check(D, text).moves,
        lambda text: elevens.in_progress(text, text).cards,
    ]
    for content in ("deals.txt", "deal.txt", ".", "-", str(tmp_path)):
        for reader in readers:
            try:
                assert not reader(Text(content))  # a dash is a list of no moves, or of no cards
            except DealError as error:
                assert "file" not in str(error) and "did you mean" not in str(error)


def test_text_may_be_a_files_content():
    book = DATA / "deals.xlsx"
    assert rows(Text(book.read_bytes())) == rows(book)
    assert elevens.deal(Text(D.encode("utf-16"), "mine")).deal == "mine"
    with pytest.raises(DealError, match=r"^upload: this is a PDF"):
        elevens.deal(Text(b"%PDF", "upload"))


def test_warnings_come_once_and_point_at_the_caller():
    with warnings.catch_warnings(record=True, action="always") as caught:
        list(elevens.batch(["pysol:1", "pysol:2", Text(f"{D}\n# {D}\n" * 30)]))
    assert len({str(warning.message) for warning in caught}) == len(caught) == 21
    assert "more than 20 warnings" in str(caught[-1].message)
    assert {warning.category.__name__ for warning in caught} == {"InputWarning"}
    assert {Path(warning.filename).name for warning in caught} == {"test_values.py"}

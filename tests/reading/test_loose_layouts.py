"""Files laid out loosely, for a person's eye, where a plain reading would give another deal."""

import pytest

from deal_d import BACKWARDS, CARDS, LAYOUT, RANKS_ONLY, STOCK, D, read, rows_of, written
from elevens import DealError

TABLE, PILE = " ".join(LAYOUT), " ".join(STOCK)
STOCK_FIRST = [
    f"# stock\n{PILE}\n# layout\n{TABLE}\n",
    f"{PILE}  # stock\n{TABLE}  # layout\n",
    f"Stock\n{PILE}\n\nTableau\n{rows_of(LAYOUT, 3)}",
    f"Stock,,\n{PILE}\n{TABLE}\n",
    f"Stock (top first): {PILE}\nTable: {TABLE}\n",
]
WITH_IDS = {
    f"Level 1\n{D}\n\nLevel 2\n{BACKWARDS}\n": ["Level 1", "Level 2"],
    f"Day 1 - {D}\nDay 2 - {BACKWARDS}\n": ["Day 1", "Day 2"],
    f"7. {D}\n8. {BACKWARDS}\n": ["7", "8"],
    f"| id | cards |\n|---|:---:|\n| a | {D} |\n| b | {BACKWARDS} |\n": ["a", "b"],
}


@pytest.mark.parametrize("text", STOCK_FIRST, ids=range(len(STOCK_FIRST)))
def test_a_stock_that_is_named_and_comes_first(text, tmp_path):
    assert [cards for _, cards in read(written(tmp_path, text))[1]] == [D]


@pytest.mark.parametrize(("text", "ids"), WITH_IDS.items(), ids=range(len(WITH_IDS)))
def test_headings_and_ruled_lines(text, ids, tmp_path):
    assert read(written(tmp_path, text))[1] == list(zip(ids, [D, BACKWARDS], strict=True))


def test_a_numbered_list_of_ranks(tmp_path):
    assert read(written(tmp_path, f"3) {RANKS_ONLY}\n"))[1] == [("3", RANKS_ONLY)]


def test_deal_numbers_may_have_a_rank_beside_them(tmp_path):
    rows = read(written(tmp_path, "seed,rank\n12,1\n13,2\n"))[1]
    assert [name for name, _ in rows] == ["12", "13"]


def test_a_row_of_totals_is_no_deal(tmp_path):
    rows = read(written(tmp_path, "Level,Seed\n1,12\n2,11\nTotal,23\n"))[1]
    assert "row of totals" in rows[-1][1]


def test_bare_numbers_under_a_pysol_header_are_its_own(tmp_path):
    _, rows = read(written(tmp_path, "id,PySol number\na,12\n"))
    assert rows == [("a", read("pysol:12")[1][0][1])]


def test_a_list_of_numbers_read_in_bulk_equals_the_range(tmp_path):
    path = written(tmp_path, "".join(f"{number}\r\n" for number in range(1000, 0, -1)))
    assert read(path, "7")[1] == read("1..1000")[1][::-1] + read("7")[1]


@pytest.mark.parametrize("label", ["Board\n", "# table\n", "Layout: "])
def test_top_last_reverses_a_whole_deal_under_a_label(label, tmp_path):
    rows = read(written(tmp_path, f"{label}{BACKWARDS}\n"), top="last")[1]
    assert [cards for _, cards in rows] == [D]


def test_an_array_copied_from_a_program(tmp_path):
    text = f"const deals = [\n  {CARDS},\n  {BACKWARDS.split()},\n];\n"
    assert read(written(tmp_path, text))[1] == [("2", D), ("3", BACKWARDS)]


def test_a_deal_with_commas_and_no_quotes(tmp_path):
    assert read(written(tmp_path, f"id,cards\na,{','.join(CARDS)}\n"))[1] == [("a", D)]


def test_a_card_an_object_is_not_taken_for_deal_numbers(tmp_path):
    rows = read(written(tmp_path, '{"deal": 1, "card": "TC"}\n{"deal": 2, "card": "4S"}\n'))[1]
    assert all("each row has one card" in error for _, error in rows)


@pytest.mark.parametrize("text", ["1..1e6", "1e3..2000", "ms:1..3E4"])
def test_an_exponent_in_a_range_is_not_blamed_on_a_spreadsheet(text):
    with pytest.raises(DealError, match="write every digit, as in"):
        read(text)

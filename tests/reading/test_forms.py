"""Deal D in every form, and as files are really saved."""

import gzip
import json

import pytest
from openpyxl import Workbook

import elevens
from deal_d import (
    BACKWARDS,
    CARDS,
    LAYOUT,
    RANKS_ONLY,
    STOCK,
    SUIT_WORDS,
    SYMBOLS,
    D,
    as_the_lab,
    in_words,
    lab_board,
    lab_deck,
    rank,
    read,
    rows_of,
    ten,
    written,
)

NUMBER_WORDS = ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
NUMBER_WORDS += ["jack", "queen", "king"]


def code_point(card):
    row = {"S": 0x1F0A0, "H": 0x1F0B0, "D": 0x1F0C0, "C": 0x1F0D0}[card[1]]
    return chr(row + rank(card) + (card[0] in "QK"))


SPELLINGS = {
    "plain": lambda c: c,
    "ten": ten,
    "lower": str.lower,
    "lower suit": lambda c: ten(c).capitalize(),
    "zero": lambda c: c.replace("T", "0"),
    "one for the ace": lambda c: ten(c).replace("A", "1"),
    "numbers with suits": lambda c: f"{rank(c)}{c[1]}",
    "suit first": lambda c: c[::-1],
    "suit first, numbers": lambda c: f"{c[1]}{rank(c)}".lower(),
    "symbols": lambda c: ten(c[0]) + SYMBOLS[c[1]],
    "hollow symbols": lambda c: ten(c[0]) + "♧♢♡♤"["CDHS".index(c[1])],
    "emoji": lambda c: ten(c[0]) + SYMBOLS[c[1]] + "\ufe0f",
    "code points": code_point,
    "words": in_words,
    "number words": lambda c: f"{NUMBER_WORDS[rank(c) - 1]} of {SUIT_WORDS[c[1]]}".title(),
    "image names": lambda c: in_words(c).replace(" ", "_"),
    "the lab": as_the_lab,
    "two tokens": lambda c: f"{ten(c[0]).lower()}  {SUIT_WORDS[c[1]].upper()}",
    "colours": lambda c: f"\x1b[31m{c}\x1b[0m",
    "full width": lambda c: "".join(chr(ord(letter) + 0xFEE0) for letter in c),
}
SEPARATORS = [" ", ",", ", ", ";", "\t", "\n", "\r\n", "\xa0", "] [", '" "', "', '", " | "]

ONE_DEAL = {
    "run together": "".join(CARDS),
    "run together with tens": ten("".join(CARDS)),
    "code points run together": "".join(map(code_point, CARDS)),
    "four rows": rows_of(CARDS, 13),
    "four rows with gaps": rows_of(CARDS, 13, end="\n"),
    "two halves with commas": rows_of(CARDS, 26, ",", end=","),
    "layout, then stock": f"{' '.join(LAYOUT)}\n\n{' '.join(STOCK)}\n",
    "a table, then stock": rows_of(LAYOUT, 3) + rows_of(STOCK, 43),
    "talon first": f"Talon: {' '.join(STOCK)}\n" + rows_of(LAYOUT, 3, start=": "),
    "talon without colons": f"Talon: {' '.join(STOCK)}\n" + rows_of(LAYOUT, 3),
    "labels": f"Layout: {', '.join(LAYOUT)}\nStock: {', '.join(STOCK)}\n",
    "stock label first": f"STOCK:\n{rows_of(STOCK, 10)}\nTableau:\n{rows_of(LAYOUT, 3)}",
    "only the stock labelled": f"{rows_of(LAYOUT, 3)}Stock (43): {' '.join(STOCK)}",
    "deck for stock": f"Board: {' '.join(LAYOUT)}\nDeck: {' '.join(STOCK)}",
    "labels on one line": f"Layout: {' '.join(LAYOUT)}; Stock: {' '.join(STOCK)}",
    "empty foundations": f"Foundations: H-0 C-0\nTalon: {' '.join(STOCK)}\n: {' '.join(LAYOUT)}",
    "cards, then a column": f"d1,{','.join(CARDS)},easy\n",
    "cards label": f"Cards: {D}",
    "label above": f"Cards:\n{D}",
    "title and comments": f"My deals, from Monday\n\n# checked\n{D}  # a win\n// end\n",
    "code fence": f"```text\n{D}\n```\n",
    "record": f"id=daily-001 source=generated\n{' '.join(c[::-1] for c in CARDS)}\n---\n",
    "python list": repr(CARDS),
    "bare list": f"[{', '.join(CARDS)}]",
    "json list": json.dumps(CARDS),
    "json list, indented": json.dumps(CARDS, indent=2),
    "json string": json.dumps(D),
    "json two lists": json.dumps([LAYOUT, STOCK]),
    "json record": json.dumps({"id": 7, "cards": CARDS}, indent=1),
    "json parts": json.dumps({"stock": STOCK, "layout": LAYOUT}),
    "json envelope": json.dumps({"version": 1, "deals": [{"Deal": D}]}),
    "json with comments": f'// mine\n{{\n "cards": {json.dumps(CARDS)[:-1]},], /* all */\n}}',
    "solvitaire": json.dumps(
        {"tableau piles": [[ten(c)] for c in LAYOUT], "stock": [ten(c) for c in STOCK[::-1]]}
    ),
    "deck of cards": json.dumps(
        [{"code": c.replace("T", "0"), "value": "?", "suit": SUIT_WORDS[c[1]]} for c in CARDS]
    ),
    "card objects": json.dumps({"cards": [{"rank": rank(c), "suit": c[1]} for c in CARDS]}),
    "lab deck": lab_deck(STOCK, LAYOUT),
    "lab deck before dealing": lab_deck(CARDS, []),
    "lab board and deck": lab_board(LAYOUT) + lab_deck(STOCK, LAYOUT),
    "lab log": lab_deck(CARDS, []) + lab_board(LAYOUT) + lab_board(STOCK[:9]) + "Games won: 1\n",
    "csv": f'id,deal\nd1,"{D}"\n',
    "csv, commas unquoted": f"id,deal\nd1,{','.join(CARDS)}\n",
    "csv, one column": f'Deal\n"{D}"\n',
    "csv, no header": f'd1,"{D}",easy\n',
    "csv, a line break in the cell": f'id,deal\nd1,"{rows_of(CARDS, 13, ",")}"\n',
    "csv in another language": f"Nr;Karten\n1;{D}\n",
    "csv of parts": f"stock,layout\n{' '.join(STOCK)},{' '.join(LAYOUT)}\n",
    "tsv": f"Name\tCards\nmy deal\t{D}\n",
    "a card a column": f"id;{';'.join(f'c{n}' for n in range(1, 53))}\nd1;{ten(';'.join(CARDS))}\n",
    "last to first": f"{','.join(f'Card {52 - n}' for n in range(52))}\n{','.join(CARDS[::-1])}",
    "columns of pandas": f",{','.join(map(str, range(52)))}\n0,{','.join(CARDS)}\n",
    "a card a column, no header": f"d1,{','.join(CARDS)}\n",
    "a numbered line": f"1. {D}\n",
}

SAVINGS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "spaces at the ends": lambda text: f"\n{text}\n \n".replace("\n", " \n").encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
    "gzip in two members": lambda text: b"".join(
        gzip.compress(part) for part in (text.encode()[:40], text.encode()[40:])
    ),
}


def cards_read(*arguments, **options):
    return [cards for _, cards in read(*arguments, **options)[1]]


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_between_every_separator(spelling, tmp_path, cli):
    for separator in SEPARATORS:
        text = separator.join(map(SPELLINGS[spelling], CARDS))
        assert cards_read(written(tmp_path, text)) == [D], repr(separator)
    answer = cli("solve", " ".join(map(SPELLINGS[spelling], CARDS)), "--json").json
    assert (answer["cards"], answer["winnable"], len(answer["moves"])) == (CARDS, True, 24)


@pytest.mark.parametrize("form", ONE_DEAL)
def test_every_form_gives_deal_d(form, tmp_path, cli):
    answer = cli("solve", "-", "--json", stdin=ONE_DEAL[form]).json
    assert (answer["cards"], answer["winnable"], len(answer["moves"])) == (CARDS, True, 24)
    for saving, save in SAVINGS.items():
        if not (form == "code points run together" and "without" in saving):
            assert cards_read(written(tmp_path, save(ONE_DEAL[form]))) == [D], saving


@pytest.mark.parametrize(
    "text",
    [RANKS_ONLY, ten(RANKS_ONLY), RANKS_ONLY.replace(" ", ""), ten(RANKS_ONLY).replace(" ", "\n")],
)
def test_ranks_alone_stay_without_suits(text, tmp_path, cli):
    assert cards_read(written(tmp_path, text)) == [RANKS_ONLY]
    answer = cli("solve", text, "--json").json
    assert (answer["cards"], answer["winnable"]) == (RANKS_ONLY.split(), True)
    assert "suits matter" in cli("solve", text, "-g", "suit-elevens").refusal
    assert "suits matter" in cards_read(written(tmp_path, text), game="suit-elevens")[0]


def test_order_decides_the_verdict(cli):
    stock_reversed = " ".join(LAYOUT + STOCK[::-1])
    assert cli("solve", stock_reversed, "--json").json["most_removed"] == 2
    assert cli("solve", BACKWARDS, "--json").json["most_removed"] == 6


@pytest.mark.parametrize(
    "text",
    [
        BACKWARDS,
        " ".join(map(in_words, CARDS[::-1])),
        f"id,deal\n1,{BACKWARDS}",
        f"Layout: {' '.join(LAYOUT)}\nStock: {' '.join(STOCK[::-1])}",
        ONE_DEAL["solvitaire"],
        ONE_DEAL["lab deck"],
    ],
)
def test_top_last_reverses_what_has_no_order_of_its_own(text, tmp_path):
    assert cards_read(written(tmp_path, text), top="last") == [D]


def by_rank(card, ranks="A23456789TJQK"):
    return 4 * ranks.index(card[0]) + "CDHS".index(card[1])


def in_treys(card):
    place, suit = "23456789TJQKA".index(card[0]), {"S": 1, "H": 2, "D": 4, "C": 8}[card[1]]
    primes = [n for n in range(2, 42) if all(n % factor for factor in range(2, n))]
    return 65536 * 2**place + 4096 * suit + 256 * place + primes[place]


INTEGERS = {
    "treys": ("16812055 266757 268442665 67119647", in_treys),  # as its `Card.new` gives them
    "suits-shdc": ("48 3 0 24", lambda c: 13 * "SHDC".index(c[1]) + rank(c) - 1),
    "ranks-cdhs": ("36 15 3 46", by_rank),
    "ranks-cdhs-two-low": ("32 11 51 42", lambda c: by_rank(c, "23456789TJQKA")),
    "ranks-cdhs-two-low-from-1": ("33 12 52 43", lambda c: by_rank(c, "23456789TJQKA") + 1),
    "pysol": ("9 16 13 37", lambda c: 13 * "CSHD".index(c[1]) + rank(c) - 1),
    "three-digit": ("101 044 014 123", lambda c: f"{rank(c):02}{'CDHS'.index(c[1]) + 1}"),
    "suit-rank-pairs": ("4 10 2 4 2 1 1 12", lambda c: f"{'HSDC'.index(c[1]) + 1} {rank(c)}"),
}


@pytest.mark.parametrize("scheme", INTEGERS)
def test_integers_need_their_scheme(scheme, tmp_path, cli):
    beginning, number = INTEGERS[scheme]
    text = " ".join(str(number(card)) for card in CARDS)
    assert text.startswith(beginning)
    cells = text.split()
    header = ",".join(f"c{n}" for n in range(1, len(cells) + 1))
    forms = [text, ",".join(cells), f"[{', '.join(cells)}]", f"id,deal\n1,{text}"]
    forms += [f"id,{header}\n1,{','.join(cells)}", rows_of(cells, 26)]
    if scheme == "three-digit":
        forms = [*forms[:2], "".join(cells), f"id,deal\n1,{''.join(cells)}"]
    elif scheme != "suit-rank-pairs":
        forms.append("\n".join(cells))
    for form in forms:
        assert cards_read(written(tmp_path, form), cards=scheme) == [D], form
        refusal = cli("solve", "-", stdin=form).refusal
        assert "--cards" in refusal and "ranks-cdhs" in refusal, form


def test_a_deck_of_large_integers_is_not_taken_for_deal_numbers(cli):
    deck = list(map(in_treys, CARDS))
    for text in (str(deck), "\n".join(map(str, deck))):
        assert "--cards" in cli("deal", "-", stdin=text).refusal
    with pytest.raises(elevens.InputError, match="may be the cards of one deal"):
        list(elevens.batch(deck))


def test_a_wrong_scheme_is_a_legal_deal_with_another_verdict(cli):
    text = " ".join(str(by_rank(card)) for card in CARDS)
    assert cli("solve", text, "--cards", "ms").status == 0
    assert cli("solve", text, "--cards", "rlcard", "--json").json["most_removed"] == 2
    assert "suits-shdc" in cli("solve", text, "--cards", "poker").refusal


def workbook(tmp_path, *sheets):
    book = Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"S{number}")
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    return str(tmp_path / "book.xlsx")


@pytest.mark.parametrize(
    ("rows", "name"),
    [
        ([["March"], [], ["ID", "Deal"], [7, D]], "7"),
        ([[], [None, "id", *range(1, 53)], [None, "a", *CARDS]], "a"),
        ([CARDS], "1"),
        ([[D]], "1"),
        ([LAYOUT[:3], LAYOUT[3:6], LAYOUT[6:], [], STOCK], "1"),
        ([["my deal", D]], "my deal"),
    ],
)
def test_workbooks(rows, name, tmp_path):
    assert read(workbook(tmp_path, [["Notes"], ["see the next sheet"]], rows))[1] == [(name, D)]


def test_every_sheet_of_deals_is_read(tmp_path):
    assert read(workbook(tmp_path, [[D]], [[BACKWARDS]]))[1] == [("1", D), ("S2:1", BACKWARDS)]


def test_a_number_that_a_workbook_rounded_is_refused(tmp_path):
    rows = [["seed"], [8], [3141592653589793238], ["3141592653589793238"]]
    first, rounded, kept = read(workbook(tmp_path, rows))[1]
    assert (first[0], kept[0]) == ("8", "3141592653589793238")
    assert "row 3" in rounded[1] and "spreadsheet" in rounded[1]


@pytest.mark.parametrize("rows", ["[]", "[[], []]", "[{}, 2, -1]"])
def test_a_table_with_no_columns_is_refused(cli, rows):
    text = f'{{"columns": [], "data": {rows}}}'
    assert "the table has no columns" in cli("deal", "-", stdin=text).refusal


@pytest.mark.parametrize("form", ["# {}\n8\n", "[8, 9] // {}"])
def test_a_deal_in_a_comment_is_noticed_among_many_words(cli, form):
    comment = f"{'we played this one for hours, ' * 12}{D}"
    assert "a deal's worth of cards" in cli("deal", "-", stdin=form.format(comment)).err


def test_parquet_whose_count_of_rows_is_negative_is_refused(cli, tmp_path):
    pa, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    path = tmp_path / "damaged.parquet"
    parquet.write_table(pa.table({"seed": range(1, 38)}), path)
    # In the footer 0x16 begins an integer, which is doubled; an odd one stands for a negative.
    content = path.read_bytes()
    at = content.rindex(bytes([0x16, 2 * 37])) + 1
    path.write_bytes(content[:at] + bytes([2 * 37 + 1]) + content[at + 1 :])
    assert "has no columns, or it is damaged" in cli("deal", path).refusal

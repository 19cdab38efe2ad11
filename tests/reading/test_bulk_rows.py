"""Rows taken in bulk give just what the plain reader gives: deals, ids, cells and messages."""

import csv
import gzip
import io
import json
import random
import uuid
import zlib
from itertools import islice, product

import numpy as np
import openpyxl
import pyarrow.parquet
import pytest

import elevens
from both_ways import both_ways, outcome, short_heads
from deal_d import CARDS, D, ten
from elevens import DealError, GameChoice, ReadOptions, Text
from elevens.reading import many
from elevens.reading.containers import json_values, streams

SEEDS = 10
HEAD = 12  # rows, in place of the hundreds that are always read plainly
ODD_CELLS = [
    *(
        "",
        " x",
        "x ",
        "a b",
        "#1",
        "# note",
        "//x",
        "```",
        "sep=;",
        "=1+1",
        "'=1",
        "-5",
        "007",
        "1.50",
    ),
    *("total", "a,b", "a;b", "a|b", "a\tb", 'a"b', "a\\b", "a\nb", "é", "id", "12"),
    *("\xa0x", "x\u3000", "#REF!", "Total:", "0", "18446744073709551616", "0" * 19 + "7"),
    *(" ".join(CARDS), "x" * 51, "x" * 52, "fifteens", "no such game", "elevens saved game"),
    *(12, -1, 0.5, True, None),
]
DAMAGE = [
    *(each.encode() for each in "\n\r\0 \t,;|\"'\\[]{}:#0Ax♣\ufeff\x1a"),
    *(b"", b"\xe9", b'""', b"\\u0041", b"\\n", b"10", b"AS", b"\r\n", b"\n\n"),
]
ODD_LINES = [
    *("", " ", "# a note", "# game: fifteens", "# game: elevens", "# top card last", "12", '"'),
    *("---,---", " ".join(CARDS), "{}", "[1]", '{"seed": 12}', '{"game": "tens", "seed": 1}'),
]
SPELLINGS = [
    str,
    str,
    ten,
    str.lower,
    lambda card: card[0],
    lambda card: ten(card)[:-1] + "♣♦♥♠"["CDHS".index(card[1])],
]


@pytest.fixture(autouse=True)
def _short_heads():
    with short_heads(HEAD):
        yield


def as_json(rng):
    separators = rng.choice([(", ", ": "), (",", ":")])
    joined, is_ascii = rng.choice([list, list, " ".join, ",".join]), rng.random() < 0.3

    def line(record):
        fields = {**record, "cards": joined(record["cards"])}
        return json.dumps(fields, separators=separators, ensure_ascii=is_ascii)

    return (lambda _: []), line


def as_csv(rng):
    delimiter, quoting = rng.choice(",,;\t|"), rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    joined = rng.choice(
        [" ".join, " ".join, ",".join, str, json.dumps, None]
    )  # None: a card a cell

    def written(cells):
        text = io.StringIO()
        csv.writer(text, delimiter=delimiter, quoting=quoting).writerow(cells)
        return text.getvalue().removesuffix("\r\n")

    def cells(record, of_cards, of_other):
        parts = (of_cards(v) if k == "cards" else [of_other(k, v)] for k, v in record.items())
        return written([cell for part in parts for cell in part])

    def card_names(cards):
        return ["cards"] if joined else [f"c{n}" for n in range(1, len(cards) + 1)]

    def line(record):
        return cells(record, lambda cards: [joined(cards)] if joined else cards, lambda _, v: v)

    return (lambda record: [cells(record, card_names, lambda key, _: key)]), line


def table(rng, notation, oddness):
    """A file of some dozens of rows, and how to read it."""
    header, line = notation(rng)
    decks, spell = rng.choice([1, 1, 1, 2]), rng.choice(SPELLINGS)
    keys = ["cards", *rng.sample(["id", "game", "level", "kind", "note"], rng.randrange(1, 4))]
    rng.shuffle(keys)
    game = rng.choice(["elevens", "elevens", "fifteens"])

    def record(number):
        cards = list(map(spell, rng.sample(CARDS * decks, 52 * decks)))
        usual = {"id": f"d-{number}", "game": game, "level": number, "kind": "daily"}
        return {key: (usual | {"cards": cards}).get(key, rng.choice(["", "ok"])) for key in keys}

    def odd_row(fields):
        cards, kind = fields["cards"], rng.randrange(8)
        if kind < 3:
            fields[rng.choice([key for key in keys if key != "cards"])] = rng.choice(ODD_CELLS)
        elif kind == 3:
            at = rng.randrange(len(cards))
            cards[at : at + 1] = rng.choice([[], [cards[at - 1]], [cards[at]] * 2, ["7"], ["??"]])
        elif kind == 4:
            return line(
                rng.choice([fields | {"more": "x"}, dict(reversed(fields.items()))])
            ).encode()
        elif kind == 5:
            return rng.choice(ODD_LINES + header(fields)).encode()
        else:
            text = line(fields).encode()
            at = rng.choice(
                [rng.randrange(len(text)), rng.randrange(25), len(text) - rng.randrange(25)]
            )
            return text[:at] + rng.choice(DAMAGE) + text[at + rng.randrange(2) :]
        return line(fields).encode()

    lines = [each.encode() for each in header(record(0))]
    for number in range(1, 70):
        is_odd = number > HEAD and rng.random() < oddness
        lines.append(odd_row(record(number)) if is_odd else line(record(number)).encode())
    end = rng.choice([b"\n", b"\r\n"])
    content = rng.choice([b"", b"\xef\xbb\xbf"]) + end.join(lines) + rng.choice([end, b""])
    content = gzip.compress(content) if rng.random() < 0.2 else content
    choice = GameChoice(rng.choice([None, None, "elevens"]), decks=decks if decks == 2 else None)
    return Text(content, "deals"), choice, ReadOptions(top=rng.choice(["first", "last"]))


@pytest.mark.parametrize("notation", [as_csv, as_json])
def test_odd_and_damaged_rows_are_read_as_the_plain_reader_reads_them(notation, monkeypatch):
    taken = 0
    for seed in range(SEEDS):
        rng = random.Random(seed)
        monkeypatch.setattr(streams, "_READ_BYTES", rng.randrange(12_000, 20_000))
        monkeypatch.setattr("elevens.reading.chunking._SHORT_RUN", rng.choice([1, 256]))
        taken += both_ways(*table(rng, notation, oddness=0.25))[1]
    assert taken > 10 * SEEDS


def csv_line(fields):
    """With no quotes, however much a cell needs them."""
    return ",".join(" ".join(v) if k == "cards" else str(v) for k, v in fields.items())


def json_line(fields):
    return json.dumps(fields, ensure_ascii=False)


@pytest.mark.parametrize("line", [csv_line, json_line])
@pytest.mark.parametrize("keys", ["id game cards level kind", "kind cards id deck"])
def test_each_odd_cell_and_each_slip_between_good_rows(line, keys):
    usual = {"id": "d-1", "game": "elevens", "cards": CARDS, "level": 17, "kind": "daily"}
    usual["deck"] = "blue"
    fields = {key: usual[key] for key in keys.split()}
    good = line(fields).encode()
    odd = [line(fields | {k: cell}).encode() for k in fields if k != "cards" for cell in ODD_CELLS]
    odd += [good.replace(b"17", b"017"), good.replace(b"daily", b"a\\u0041")]
    places = [*range(0, len(good), 3), *range(len(good) - 9, len(good) + 1)]
    rng = random.Random(1)
    odd += [good[:at] + rng.choice(DAMAGE) + good[at + rng.randrange(2) :] for at in places]
    header = [",".join(fields).encode()] if line is csv_line else []
    lines = [*header, *[good] * 2 * HEAD, *(each for row in odd for each in (row, good, good))]
    _, taken = both_ways(Text(b"\n".join(lines)))
    assert taken > len(odd) // 2


@pytest.mark.parametrize("name", ["deals.csv", "deals.jsonl"])
def test_what_deal_writes_is_taken_in_bulk(name, cli, tmp_path):
    cli("deal", "1..100", "-g", "tens", "-o", tmp_path / name)
    (rows, _), taken = both_ways(tmp_path / name)
    assert [row[0] for row in rows[1:]] == [str(number) for number in range(1, 101)]
    assert taken >= 100 - HEAD


def test_a_file_on_disk_is_read_as_its_content_is(tmp_path, monkeypatch):
    """Its pieces are cut at line ends where one is near, and else anywhere."""
    monkeypatch.setattr(streams, "_READ_BYTES", 3000)
    monkeypatch.setattr(streams, "_LOOK_BACK", 100)
    rows = (f"d{number},{' '.join(CARDS)}" for number in range(300))
    content = "\r\n".join(["id,cards", *rows]).encode()
    (path := tmp_path / "deals.csv").write_bytes(content)
    ids = [
        name
        for chunk in many.open_sources(path, GameChoice()).chunks(99)
        for name in chunk.deals.ids
    ]
    assert ids == [f"d{number}" for number in range(300)]
    with path.open("rb") as file:
        assert streams.ByteStream(file, on_disk=True).whole("it") == content


def as_parquet(rows):
    file = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), file)
    return file.getvalue()


def as_csv_file(rows):
    file = io.StringIO()
    csv.writer(file).writerows([list(rows[0]), *(row.values() for row in rows)])
    return file.getvalue().encode()


def as_workbook(rows):
    """On a second sheet, whose ids have its name."""
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    book.create_sheet("One").append([D])
    sheet = book.create_sheet("Two")
    for row in [rows[0], *(row.values() for row in rows)]:
        sheet.append(list(row))
    book.save(file)
    return file.getvalue()


def as_json_lines(rows):
    def value(cell):
        return int(cell) if cell.isascii() and cell.isdecimal() and cell[0] != "0" else cell

    return "\n".join(json_line({key: value(row[key]) for key in row}) for row in rows)


@pytest.mark.parametrize("written", [as_parquet, as_csv_file, as_workbook, as_json_lines])
@pytest.mark.parametrize(
    "keys", ["seed note", "note seed game", "id seed", "cards note", "id game cards", "PySol id"]
)
def test_every_container_gives_in_bulk_what_the_plain_reader_reads(keys, written):
    rng = random.Random(keys + written.__name__)

    def good():
        number, cards = str(rng.randrange(1, 10**6)), " ".join(rng.sample(CARDS, 52))
        usual = {"seed": number, "PySol": number, "cards": cards, "game": "tens"}
        return {key: usual.get(key, f"d-{rng.randrange(99)}") for key in keys.split()}

    odd_cells = [*map(str, ODD_CELLS), "1..3", "ms:5", "9" * 17, "9" * 21, "١٢", str(CARDS)]
    odd = [good() | {key: cell} for key in keys.split() for cell in odd_cells]
    rows = [good() for _ in range(2 * HEAD)] + [r for row in odd for r in (row, good(), good())]
    options = ReadOptions(top=rng.choice(["first", "last"]))
    _, taken = both_ways(Text(written(rows)), options=options)
    assert taken > len(odd) // 2 or "PySol" in keys


ITEMS = {
    "strings": lambda rng: " ".join(rng.sample(CARDS, 52)),
    "lists": lambda rng: rng.sample(CARDS, 52),
    "numbers": lambda rng: rng.randrange(1, 10**9),
    "objects": lambda rng: {"id": f"d-{rng.randrange(99)}", "cards": rng.sample(CARDS, 52)},
    "seeds": lambda rng: {"game": "tens", "seed": rng.randrange(1, 10**9), "note": "ok"},
}


@pytest.mark.parametrize(("indent", "long"), [(None, 800), (1, 800), ("\t", 800), (None, 10**6)])
@pytest.mark.parametrize("kind", ITEMS)
def test_items_of_a_json_list_are_read_as_the_plain_reader_reads_them(
    kind, indent, long, monkeypatch
):
    monkeypatch.setattr(json_values, "_LONG", long)
    rng = random.Random(kind + str(indent))

    def good():
        return json.dumps(ITEMS[kind](rng), indent=indent)

    odd = [json.dumps(each(rng), indent=indent) for each in ITEMS.values()]
    odd += [*map(json.dumps, [*ODD_CELLS, [], {}, CARDS[1:], CARDS * 3, [CARDS], 0, "\ud800"])]
    odd += [good().replace(*slip, 1) for slip in (("AS", "2S"), ("A", "\\u0041"))]
    odd += ["007", good().replace("1", "01")] if long < 10**6 else []  # which spoil a short file
    items = [good() for _ in range(2 * HEAD)] + [i for item in odd for i in (item, good(), good())]
    text = '{"deals": [' + (",\n" if indent else ", ").join(items) + "]}"
    _, taken = both_ways([Text(text), 8], options=ReadOptions(top=rng.choice(["first", "last"])))
    assert taken > len(odd) // 2


@pytest.mark.parametrize(
    "comment",
    [
        *("# deal 7", "#", "#7", "#7 8", "#REF!", "# Stock", "# stock (24)", "# stock 2", "# é"),
        *("# game: tens", "# Tens", "# for Tens or not", "# slots: 10", "# top card last"),
        *("// a", "// Tens", "/", "/* x */", "//" + "x" * 20_000, "# deals of\nTens"),
        *("# redeals: 1", "# from PySol", f"# {D}", f"#7 {D}"),
    ],
    ids=lambda comment: comment[:20],
)
def test_a_comment_between_deals_is_heeded_as_the_plain_reader_heeds_it(comment):
    for deal in (D, f"a7: {D}", "1234"):
        lines = [*["# a note", deal] * 2 * HEAD, comment, *["# a note", deal] * 3, "12"]
        assert both_ways(Text("\n".join(lines)))[1] >= HEAD
        if "\n" in comment:  # which stays in one cell
            both_ways(Text(as_workbook([{"# a note": line} for line in lines])))


@pytest.mark.parametrize("choice", [None, "elevens", "fifteens", "pyramid", "fourteen-out"])
def test_rows_of_any_lengths_are_read_as_the_plain_reader_reads_them(choice):
    shapes = [[13] * 4, [10] * 5 + [2], [1] * 52, [9, 43], [43, 9], [36, 16], [4] * 13]
    shapes += [[1, 2, 3, 4, 5, 6, 7, 24], [5] * 4 + [4] * 8, [13] * 3 + [12]]
    deals = []
    for counts, gap in product(shapes, " ,"):
        cards = iter(CARDS)
        text = "\n".join(gap.join(islice(cards, count)) for count in counts)
        deals += [text, *({label: text} for label in ("cards", "layout", "stock", "waste"))]
    for top in ("first", "last"):
        (rows, _), _ = both_ways(Text(json.dumps(deals)), GameChoice(choice), ReadOptions(top=top))
        assert 0 < sum(not errors for *_, errors, _ in rows[1:]) < len(deals)


ODD_IDS = [
    *("Stock", "my_deck", "the cards", "ID", "myId", "game", "Game 7", "Deal 7", "deal x7", "hand"),
    *("Row 3", "row3", "Row 123", "Level 3 - a", "Level 3", "pass 2", "re-deal 1", "reDeal-4"),
    *("seed", "Seed 1", "waste.2", "moves", "top last deck", "de(x)al", "#", "#7", "# 7", "a #b"),
    *("7", "7.", "7)", "10", "AS", "d1", "ms", "ms:1", "a=b", "id=b", "a:b", "a //b", "a,b", "---"),
    *(
        "Level x",
        "Day 1",
        "hand no. 4",
        "no.5",
        "a/b",
        "a /b",
        "a //b",
        "a@b+c",
        "a & b",
        "12.",
        "٣",
    ),
    *("Zoë", "x²", "ＡＢ", "a\u200bb", "a\xa0", "O'Neil", "'a", "Fifteens", "x" * 80, "x" * 81, ""),
]
IDS = {
    "counted": lambda rng, number: f"level-{number}",
    "with gaps": lambda rng, _: str(rng.randrange(10 ** rng.randrange(1, 8))),
    "uuids": lambda rng, _: str(uuid.UUID(int=rng.getrandbits(128))),
    "names": lambda rng, _: "X" + "".join(rng.choices("abdeilnorsté", k=6)),
}


@pytest.mark.parametrize(
    ("lead", "ids"),
    [(lead, ids) for lead in ("{}: ", "{} ", "id={} ", "Deal 7{}: ") for ids in IDS]
    + [(lead, "with gaps") for lead in ("{}. ", "#{} ", "d{} ", "Deal {}: ", "Level {} - ")],
)
def test_lines_with_any_ids_are_read_as_the_plain_reader_reads_them(lead, ids):
    rng = random.Random(lead + ids)
    gap = "," if (lead, ids) == ("{} ", "names") else " "  # after which "hand" is a heading

    def line(name):
        return (lead.format(name) + gap.join(rng.sample(CARDS, 52))).encode()

    def good():
        return line(IDS[ids](rng, len(lines)))

    def damaged(text):
        at = rng.choice([rng.randrange(15), rng.randrange(len(text)), len(text)])
        return text[:at] + rng.choice(DAMAGE) + text[at + rng.randrange(2) :]

    lines = []
    odd = [*map(line, ODD_IDS), *(damaged(good()) for _ in range(20)), b"", b"# a note", b"12"]
    for each in [None] * HEAD + odd:
        lines += [good() if each is None else each, good(), good(), good()]
    options = ReadOptions(top=rng.choice(["first", "last"]))
    _, taken = both_ways(Text(b"\n".join(lines)), options=options)
    assert taken > len(odd)


@pytest.mark.parametrize("lead", ["", "Seed: ", "Level {}: "])
def test_lines_of_numbers_are_read_as_the_plain_reader_reads_them(lead):
    rng = random.Random(lead)
    odd = ["0", "007", "0" * 19 + "7", str(2**64 - 1), str(2**64), "1..3", "8.0", "x", "", "1,000"]
    numbers = [rng.randrange(100, 10**9) for _ in range(2 * HEAD)]
    numbers += [number for each in odd for number in (each, *rng.sample(range(2**62), 3))]
    lines = [lead.format(level) + str(number) for level, number in enumerate(numbers, 1)]
    assert both_ways(Text("\n".join(lines)))[1] > 2 * len(odd)


@pytest.mark.parametrize("name", ["elevens", "pyramid", "giza", "fourteen-out"])
def test_marks_between_cards_mean_the_same_in_bulk(name):
    rng, lines = random.Random(name), [D] * HEAD
    shapes = [[5] * 4 + [4] * 8, [1, 2, 3, 4, 5, 6, 7, 24], [24, 7, 6, 5, 4, 3, 2, 1], [1] * 52]
    for sizes in shapes:
        for within, between in [
            (" ", " | "),
            (" ", ", "),
            (",", ";"),
            (" ", "  "),
            (", ", ","),
            ("'", " "),
        ]:
            cards = iter(rng.sample(CARDS, 52))
            lines.append(between.join(within.join(next(cards) for _ in range(n)) for n in sizes))
    assert both_ways(Text("\n".join(lines)), GameChoice(name))[1] > HEAD


def test_piles_on_one_line_are_dealt_across_in_a_batch_too():
    piles = [CARDS[pile::12] for pile in range(12)]
    line = " | ".join(map(" ".join, piles))
    for source in (Text(f"{line}\n{line}"), [line, line]):
        rows, _ = outcome(source, GameChoice("fourteen-out"))
        assert [row[2] for row in rows[1:]] == [D, D]


@pytest.mark.parametrize("top", ["first", "last"])
def test_python_values_in_bulk_are_the_deals_that_they_spell(top):
    numbers = np.random.default_rng(0).permuted(np.tile(np.arange(52), (300, 1)), axis=1)
    numbers[7, 0] = numbers[7, 1]
    lists = [["A23456789TJQK"[n % 13] + "SHDC"[n // 13] for n in row] for row in numbers.tolist()]
    expected = [" ".join(deal if top == "first" else deal[::-1]) for deal in lists]
    expected[7] = None
    as_text = Text("\n".join(" ".join(map(str, row)) for row in numbers.tolist()))
    for source in (numbers, numbers.astype(float), lists, np.array(lists), as_text):
        rows, _ = outcome(source, options=ReadOptions(cards="suits-shdc", top=top))
        assert [None if errors else cards for _, _, cards, errors, _ in rows[1:]] == expected
        assert [int(row[0].split()[1]) for row in rows[1:]] == list(range(1, 301))


def test_a_string_in_a_list_goes_by_its_place_however_it_is_spelt():
    strings = [D, D.replace("TC", "ten of clubs"), D, f"mine: {D}", "12", f"{D}\n{D}", "1\n2"]
    assert [row.deal for row in elevens.batch(strings[:5])] == [
        *("item 1", "item 2", "item 3", "mine", "12")
    ]
    assert [row.deal for row in elevens.batch(strings)] == [
        *("cards:1", "cards:2", "cards:3", "mine", "12", "item 6:1", "item 6:2", "1", "2")
    ]
    with pytest.raises(DealError, match=r"^item 2: 51 cards"):
        elevens.summary([D, D[3:], D])


@pytest.mark.parametrize("row", ["{cards}", "d{number},{cards}", "d{number} {cards}"])
def test_a_gzip_that_breaks_off_gives_every_whole_row_before_the_break(row):
    rng = random.Random(0)
    lines = [row.format(number=n, cards=" ".join(rng.sample(CARDS, 52))) for n in range(400)]
    broken = gzip.compress("\n".join(lines).encode())[:-999]
    whole_lines = zlib.decompressobj(wbits=31).decompress(broken).count(b"\n")
    rows, _ = outcome(Text(broken))
    assert [row[2] for row in rows[1:-1]] == [line[-len(D) :] for line in lines[:whole_lines]]
    assert rows[-1] == "the gzip data is cut off"

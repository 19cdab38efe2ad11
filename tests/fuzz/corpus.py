"""Valid inputs from which the fuzzers start."""

import pickle
import zipfile

from deal_d import CARDS, LAYOUT, RANKS_ONLY, STOCK, D, lab_board, ten
from elevens.formats.saved_game import SavedGame
from elevens.inputs.start import read_start
from elevens.rules.catalog import game, game_names
from fuzz.targets import DATA

CASES = DATA.parent / "tests" / "formats" / "cases"
ANSWER = f"""{game()}

Deal 8, with 2 cards gone
  1:10♣   2: 4♠   3: --
  Parked: Q♥
  Stock: empty
  Cards: {D}
 1. remove 10♣ A♠ (slots 1, 3)
"""


def samples(name):
    """The inputs for a target."""
    found = _SAMPLES[name]()
    return [each if isinstance(each, bytes) else each.encode() for each in found]


def _files(*patterns):
    return [path.read_bytes() for pattern in patterns for path in sorted(DATA.glob(pattern))]


def _save():
    start = read_start(D).after("TC AS")
    return SavedGame("d", start.before, start.moves).text()


def _pysol_save():
    values = ["PySolFC", "3.6.1", (3, 6, 1), 0, 1, 594, 32000, (1, 2), 14]
    for pile in [range(9, 52), [], *([n] for n in range(9)), [], [], []]:
        values += [len(pile), *(x for card in pile for x in (card, 1))]
    return b"".join(pickle.dumps(value, 2) for value in values)


def _sheet():
    with zipfile.ZipFile(DATA / "deals.xlsx") as archive:
        return archive.read("xl/worksheets/sheet1.xml")


_SAMPLES = {
    "text": lambda: [*_files("*.txt"), ANSWER, lab_board(LAYOUT) * 2, D.encode("utf-16")],
    "tables": lambda: [
        *_files("*.csv"),
        f"id;{';'.join(f'c{n}' for n in range(1, 53))}\nd1;{';'.join(CARDS)}\n",
        f'layout\tstock\n"{" ".join(LAYOUT)}"\t{" ".join(STOCK)}\n',
        "sep=,\ndeal,game,slots,winnable\n8,tens,9,true\nms:1..2,tens,9,true\n",
    ],
    "json": lambda: [
        *_files("*.json*"),
        f'{{"game": "tens", "deals": [8, "{D}", [{{"code": "0C"}}, {{"rank": 1, "suit": "S"}}]]}}',
    ],
    "decks": lambda: [path.read_bytes() for path in sorted(CASES.glob("*.[ctj][sx]*"))],
    "batch": lambda: _files("deals.txt", "deals.csv", "numbers.txt", "deals.jsonl"),
    "saves": lambda: [_save()],
    "pysol": lambda: [_pysol_save()],
    "gzip": lambda: _files("deal-d.txt", "deals.csv"),
    "workbook": lambda: [_sheet()],
    "compiled": lambda: [f"{D}\n{RANKS_ONLY}\n{ten(D).replace('C', '♣').replace(' ', ', ')}\n"],
    "cards": lambda: ["10c, 4♠; ace of spades [HQ] T4AQ 🃚", "pysol:#1 234..ms:5", "3.1E+19"],
    "moves": lambda: [*_files("moves*"), ANSWER, _save(), '[["KC"], {"cards": "QC AC"}]', "K, K"],
    "rules": lambda: [game(name).source for name in game_names()],
}

"""Valid inputs from which the fuzzers start, written for a deck of either size."""

import gzip
import io
import json
import pickle
from functools import cache

from deal_d import SUIT_WORDS, in_words, lab_board, lab_deck, rank, rows_of
from elevens import game, game_names
from elevens.cards.spelling import parse_cards
from elevens.playing.starts import dealt, partly_seen
from elevens.reading.saved_game import SavedGame
from fuzz.sizes import FULL
from fuzz.targets import DATA, SMALL_GAME_ID

CASES = DATA.parent / "tests" / "reading" / "cases"


@cache
def samples(name, size):
    """The inputs for a target."""
    found = getattr(_Samples(size), name)()
    return [each if isinstance(each, bytes) else each.encode() for each in found]


class _Samples:
    """A method for each target."""

    def __init__(self, size):
        self._size, self._cards = size, list(size.cards)
        self._deal, slots = " ".join(size.cards), size.rules.slots
        self._top, self._rest = self._cards[:slots], self._cards[slots:]
        self._layout, self._stock = " ".join(self._top), " ".join(self._rest)

    def text(self):
        deal, layout, stock, cards = self._deal, self._layout, self._stock, self._cards
        return [
            f"My deals\n\nd1 {deal} # a",
            f"2024\n\n#1 {deal}",
            f"id=a day=Mon\n{deal}\n---",
            f"Deal 7\n{rows_of(cards, 4)}",
            f"Layout: {layout}\nStock: {stock}",
            f"Talon: {stock}\n: {layout}",
            f"Layout: {layout}, Reserve: {cards[-1]}",
            f"{layout}\nDeck:\n{stock}",
            f"Foundations: {layout}\n{stock}",
            f"{cards[0]}\n{' '.join(cards[1:3])}\nWaste: {cards[-1]}\nRedeals left: 1",
            "# game: tens\nseed\n8\nms:1..2",
            "Game: 4410\n905",
            "10\nclubs\n4\nspades",
        ]

    def tables(self):
        numbered = ",".join(f"c{n}" for n in range(1, len(self._cards) + 1))
        return [
            f"id,cards,note\na,{self._deal},x",
            f"Title\na,{self._deal}\nb,TBD",
            f"id,{numbered}\nd1,{','.join(self._cards)}",
            f'layout,stock\n"{self._layout}",{self._stock}',
            f"layout,cards\n{self._layout},{self._deal}",
            "sep=,\ndeal,game,winnable\n8,tens,true",
            "1,4410\n2,905",
            "level seed\neasy 4410\ntotal 9",
        ]

    def decks(self):
        cards = self._cards
        return [
            "rank,suit\n" + "\n".join(f"{card[0]},{card[1]}" for card in cards),
            "\n".join(f"{n}. {card}" for n, card in enumerate(cards, 1)),
            "\n".join(f"{a},{b}" for a, b in zip(cards, cards[::-1], strict=True)),
            "deal,card\n" + "\n".join(f"a,{card}" for card in cards),
            "\n".join(f"{rank(card)},{card[1]}" for card in cards),
            "card,part\n"
            + rows_of(self._top, 1, end=",layout")
            + rows_of(self._rest, 1, end=",deck"),
            "Deal 1\npos,card\n1,AS\n2,QH\nStock\n3,2C",
            "suit,rank\n1,12\n2,1\n4,2",
        ]

    def json(self):
        deal, cards = self._deal, self._cards
        values = [
            cards,
            {"game": "tens", "deals": [8, deal]},
            {"meta": {"game": {"name": "tens"}}, "data": {"seeds": [8, 9]}},
            {"id": "a", "cards": deal, "more": [1]},
            {"a": deal, "b": 8, "c": deal},
            {"id": ["a", "b"], "seed": [8, 9]},
            {"columns": ["seed"], "data": [[8]]},
            {"tableau piles": [[card] for card in self._top], "stock": self._rest},
            [{"code": "0C", "pos": 1}, {"rank": 1, "suit": "S"}],
            dict.fromkeys(cards, 1),
        ]
        return [
            *(json.dumps(value, separators=",:") for value in values),
            f'{{"seed":8}}\n{{"deal":"{deal}"}}',
            "{'seed': 12, easy: True, /* c */}",
        ]

    def long_json(self):
        return [text for text in self.json() if len(text) > 4 * len(self._cards)]

    def answers(self):
        return [
            f"{self._size.rules}\nDeal 8\nCards: {self._deal}",
            "Deal 8, with 2 cards gone\n1:2♣ 2: --\nParked: Q♥\nStock: empty\n1. draw",
            f"Deal a\n1:A♠ +2\nStock from the top: {self._stock}\nRedeals left: 1",
            f"DEAL GRADE  x CARDS\n8  easy  1  {self._deal}",
        ]

    def numbered(self):
        listed = [f"{n}. {card}" for n, card in enumerate(self._cards, 1)]
        half = len(listed) // 2
        down = map(",".join, zip(listed[:half], listed[half:], strict=True))
        return [rows_of(listed, 4), "\n".join(down), "Deal 1\nn,c,n,c\n1 ace of clubs 2: 2\n# tens"]

    def lab(self):
        short = rows_of([f"{n}: {card}" for n, card in enumerate(self._top)], 1)
        after = short.replace(self._top[0], self._rest[0]).replace(self._top[1], "null")
        return [
            f"size={len(self._rest)}\nUndealt cards:\n{self._stock}\nDealt cards:\n{self._layout}",
            f"Undealt cards: {self._deal}\n{short}",
            f"{short}{after}Games won: 0\nGames played: 1",
            lab_board(self._top[:2]),
            'Exception in thread "main" a.B',
            *([lab_deck(self._rest, self._top)] if self._size is FULL else []),
        ]

    def sheets(self):
        return [f"Tens\n{self._deal}\f.old\n8", "a\nseed\n8\fb\nnotes", "a\nid\tx\n1\ty\fb\n9"]

    def workbook(self):
        cells = [
            f'<c t="inlineStr"><is><t>{self._deal}_x000D_</t></is></c>',
            '<c><v>8</v></c><c t="b"><v>1</v></c><c><v>1e19</v></c>',
            '<c r="A2"><f>1+1</f><v>2</v></c><c r="B2"><f>A2</f></c>',
            '<c t="d"><v>2024-01-02T00:00:00</v></c><c><v>8.0</v></c>',
        ]
        space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
        start, end = (
            f'<worksheet xmlns="{space}"><sheetData><row>',
            "</row></sheetData></worksheet>",
        )
        return [f"{start}{each}{end}" for each in cells]

    def parquet(self):
        import pyarrow as pa
        from pyarrow.parquet import write_table

        times = pa.array([[1]], pa.list_(pa.timestamp("ns")))
        for columns in ({"cards": [self._deal.encode()]}, {"seed": [8], "at": times}):
            file = io.BytesIO()
            write_table(pa.table(columns), file, store_schema=False, write_statistics=False)
            yield file.getvalue()

    def saves(self):
        games = [SavedGame("d", partly_seen(self._size.rules, parse_cards(self._layout)))]
        for rules in (self._size.rules, self._size.pyramid):
            start = dealt(rules, parse_cards(self._deal))
            games.append(SavedGame("d", start, tuple(start.legal_moves()[:1])))
        for saved in games:
            fields = json.loads(saved.text())
            del fields["kind"], fields["rule_file"], fields["game"]
            yield json.dumps(fields, separators=",:")

    def pysol(self):
        slots, count = len(self._top), len(self._cards)
        game_id = 594 if self._size is FULL else SMALL_GAME_ID
        piles = [range(slots, count), [], *([n] for n in range(slots)), []]
        values = ["PySolFC", "3", 3, 0, 1, game_id, 32000, (1, 2), len(piles)]
        for pile in piles:
            values += [len(pile), *(x for card in pile for x in (card, 1))]
        return [b"".join(pickle.dumps(value, protocol) for value in values) for protocol in (1, 2)]

    def gzip(self):
        member = gzip.compress(b"8\r\n9\r10\n", mtime=0)
        return [member, member + member + b"\0", "8\n9".encode("utf-16"), b"\xef\xbb\xbf8\r\n9"]

    def counts(self):
        return [
            "Name,Wins,Games\nAnn,12,100\nTotal,1,2",
            "Ann: 3 of 1,000\n4/9",
            "won;lost;game\n1;2;tens",
            "Games won: 2\nGames played: 5",
        ]

    def cards(self):
        return [
            "10c, 4♠; ace of spades [HQ] T4AQ 🃚",
            "Pik-As img/club_10.svg 14S J-Q-K",
            "[Card(rank='Q', suit=<Suit.SPADES: 4>)]",
            "- suit: clubs\n  value: 10",
            "pysol:#1 234..ms:5",
            "3.1E+19",
        ]

    def moves(self):
        return [
            "moves\nAS AD, QH QC; draw 2 times",
            "1. AS AD 2. redeal",
            " 1. remove A♦ A♠ (slots 1, 3)\nWon.",
            '[["KC"], {"cards": "QC AC"}]',
            '{"moves": ["AS AD"], "move_slots": [[1, 2]]}',
        ]

    def rules(self):
        if self._size is FULL:
            return [game(name).source for name in game_names()]
        start = 'ranks="A-3"\n'
        return [
            f'{start}slots=3\nleave="3"\n[[groups]]\nsum=3\ncount="2+"',
            f'{start}slots=2\ncover=true\ngroups=[{{exactly="A 2"}}]',
            f'{start}piles=[6,6]\ngoal="deck"\ngroups=[{{of_a_kind=2}}]',
            f"{start}slots=4\ngroups=[{{parts=[{{count=1}}],park=true}}]",
        ]

    def compiled(self):
        ranks = " ".join(card[0] for card in self._cards)
        return [f"{self._deal}\n{ranks}\n", self._deal.replace("C", "♣").replace(" ", ", ") + "\n"]

    def bulk(self):
        rows = ["b 1,@,x y", '{"id":"b 1","cards":"@","n":20}', "Zoë B: @", "d-7.b @"]
        rows += ["Deal 3: @", "b 1,0017", '{"seed":8,"id":"b"}', "18446744073709551615"]
        return [f"{model}{row}\n".replace("@", self._deal) for model, row in enumerate(rows)]

    def batch(self):
        found = [*self.text(), *self.tables(), *self.decks(), *self.json(), *self.answers()]
        words = [in_words(card) for card in self._cards]
        printed = [f"Card(rank={rank(c)}, suit='{SUIT_WORDS[c[1]]}')" for c in self._cards]
        found += [*self.lab(), *self.numbered()]
        found += ["\n".join(words), "\n".join(printed), self._deal.encode("utf-16")]
        if self._size is FULL:
            paths = [*DATA.glob("*.[ctj][sx]*"), *CASES.glob("*.[ctj][sx]*")]
            found += [path.read_bytes() for path in sorted(paths)]
        return found

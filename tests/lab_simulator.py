"""A student's simulation for the AP Elevens Lab, with a slip or without. It shares no code with us.

`python tests/lab_simulator.py` writes the logs in data/lab/ again.
"""

import random
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path

RANKS = ["ace", *map(str, range(2, 11)), "jack", "queen", "king"]
SUITS = ["spades", "hearts", "diamonds", "clubs"]
GAMES = {  # slots, the sum of a pair, the other group, and the point values
    "elevens": (9, 11, ["jack", "queen", "king"], [*range(1, 11), 0, 0, 0]),
    "thirteens": (10, 13, ["king"], [*range(1, 13), 0]),
}


@dataclass
class Played:
    """What really happened in a game."""

    deal: list
    removed: int = 0
    moves: int = 0
    first_illegal: int | None = None
    stopped_early: bool = False
    won: bool = False


@dataclass
class Simulation:
    game: str = "elevens"
    seed: int = 1
    slip: str = ""
    prints_deck: bool = True
    says: str = ""  # after each move
    both_moves: bool = False  # it tries a pair and then the other group before it prints
    played: list = field(default_factory=list)

    def log(self, games, boards=True):
        self.slots, self.total, self.other, values = GAMES[self.game]
        self.points = dict(zip(RANKS, values, strict=True))
        self.random, self.out = random.Random(self.seed), []
        for _ in range(games):
            self.play()
        wins = sum(game.won for game in self.played)
        return "".join(self.out if boards else []) + totals(wins, games)

    def play(self):
        deck = [(rank, suit) for rank in RANKS for suit in SUITS]
        self.random.shuffle(deck)
        if self.prints_deck and not self.played:
            self.print_deck(deck)
        game = Played(deck.copy())
        self.played.append(game)
        self.board, self.stock = deck[: self.slots], deck[self.slots :]
        self.print_board()
        while self.move(game):
            game.moves += 1
            self.out.append(self.says)
            self.print_board()
        game.won = not any(self.board)
        game.stopped_early = bool(self.find_pair() or self.find_other())

    def move(self, game):
        pair = self.find_pair()
        self.replace(pair, game)
        if (pair and not self.both_moves) or self.slip == "no courts":
            return bool(pair)
        slots = found = self.find_other()
        if found and self.slip == "first slots":
            slots = [slot for slot, card in enumerate(self.board) if card][: len(found)]
        if found and self.slip == "every court":
            slots = [slot for slot, card in enumerate(self.board) if card and card[0] in self.other]
        if sorted(self.board[slot][0] for slot in slots) not in ([], sorted(self.other)):
            game.first_illegal = game.first_illegal or game.moves + 1
        self.replace(slots, game)
        return bool(pair or found)

    def find_pair(self):
        points = {at: self.points[card[0]] for at, card in enumerate(self.board) if card}
        pairs = [list(p) for p in combinations(points, 2) if sum(map(points.get, p)) == self.total]
        return self.random.choice(pairs) if pairs else []

    def find_other(self):
        last = {card[0]: slot for slot, card in enumerate(self.board) if card}
        return [last[rank] for rank in self.other] if set(self.other) <= set(last) else []

    def replace(self, slots, game):
        for slot in self.random.sample(slots, len(slots)):  # in the order selected, which is any
            self.board[slot] = self.stock.pop(0) if self.stock else None
        if not game.first_illegal:
            game.removed += len(slots)

    def name(self, card):
        return f"{card[0]} of {card[1]} (point value = {self.points[card[0]]})" if card else "null"

    def print_board(self):
        self.out += [f"{slot}: {self.name(card)}\n" for slot, card in enumerate(self.board)] + [
            "\n"
        ]

    def print_deck(self, deck):
        rows = [", ".join(map(self.name, deck[at : at + 2])) for at in range(0, len(deck), 2)]
        listed = ", \n".join(rows)
        self.out.append(f"size = 52\nUndealt cards: \n{listed}\n\nDealt cards: \n\n\n----------\n")


def totals(won, played):
    return f"Games won:    {won}\nGames played: {played}\nPercent won:  {100 * won / played:.1f}%\n"


def samples():
    """The logs in data/lab/, by name."""
    return {
        "student-1.txt": Simulation(seed=76).log(3),
        "student-2.txt": Simulation(seed=4, slip="no courts", prints_deck=False).log(2),
        "student-3.txt": Simulation(seed=14, slip="first slots", prints_deck=False).log(1),
    }


if __name__ == "__main__":
    for name, text in samples().items():
        (Path(__file__).parent.parent / "data/lab" / name).write_text(text)

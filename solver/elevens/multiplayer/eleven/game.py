"""A hand of Eleven as a state with legal actions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from elevens.basics.errors import IllegalMoveError
from elevens.cards import ACE, TEN, Card, rank_name, spell
from elevens.cards.deck import fresh_deck
from elevens.multiplayer.seats import check_players

PLAYERS = range(2, 9)
MOST_FOR_ONE_DECK = 5
LAYOUT_SIZE = 9
TOTAL = 11
RULING = "a capture that can be made must be made."

Pair = tuple[Card, Card]  # the lower card first


def deck_for(players: int) -> tuple[Card, ...]:
    """Aces to tens: one deck for two to five players, two for six to eight."""
    check_players(players, PLAYERS, "Eleven")
    return fresh_deck(range(ACE, TEN + 1), decks=2 if players > MOST_FOR_ONE_DECK else 1)


def points(cards: Iterable[Card]) -> int:
    """What captured cards score: 1 each, and a ten 2."""
    return sum(2 if card.rank == TEN else 1 for card in cards)


def captures(layout: Sequence[Card]) -> list[Pair]:
    """One pair for each two ranks that make 11, the lowest first."""
    first = {card.rank: card for card in reversed(layout)}
    lows = (rank for rank in sorted(first) if 2 * rank < TOTAL and TOTAL - rank in first)
    return [(first[low], first[TOTAL - low]) for low in lows]


@dataclass(frozen=True)
class Turn:
    """What one player did."""

    seat: int
    captured: tuple[Card, ...]
    drawn: Card | None = None
    dealt: tuple[Card, ...] = ()  # in place of a pair from the layout

    @property
    def points(self) -> int:
        """What it scored."""
        return points(self.captured)


def places_after(places: Sequence[Card | None], turn: Turn) -> list[Card | None]:
    """Where the cards lie after a turn. No card moves, and one drawn takes the first gap.

    A hand's `layout` has no gaps, since no rule looks at places.
    """
    after = list(places)
    from_the_layout = turn.captured[1:] if turn.drawn else turn.captured
    emptied = []
    for card in from_the_layout:
        emptied.append(after.index(card))
        after[emptied[-1]] = None
    for place, card in zip(sorted(emptied), turn.dealt, strict=False):
        after[place] = card
    if turn.drawn and not turn.captured:
        after.append(None)
        after[after.index(None)] = turn.drawn
    while len(after) > LAYOUT_SIZE and after[-1] is None:
        after.pop()
    return after


@dataclass(frozen=True)
class ElevenHand:
    """The layout, the stock from the top, the scores by seat, and the seat in turn."""

    layout: tuple[Card, ...]
    stock: tuple[Card, ...]
    scores: tuple[int, ...]
    turn: int = 0
    last: Turn | None = None

    @classmethod
    def dealt(cls, cards: tuple[Card, ...], players: int) -> "ElevenHand":
        """The start of a hand, from the whole deck in dealing order."""
        return cls(cards[:LAYOUT_SIZE], cards[LAYOUT_SIZE:], (0,) * players)

    def legal_actions(self) -> Sequence[Pair | None]:
        """The captures or, if there is none, None for a draw; nothing once the hand is over."""
        return captures(self.layout) or ([None] if self.stock else [])

    def play(self, action: Sequence[Card] | None) -> "ElevenHand":
        """The hand after a capture, or a draw (None). A rank alone is the first of that rank."""
        if action is not None:
            return self._capture(action)
        if None not in self.legal_actions():
            raise IllegalMoveError(RULING.removesuffix(".") if self.layout else "the hand is over")
        drawn, layout = self.stock[0], list(self.layout)
        match = next((card for card in layout if card.rank + drawn.rank == TOTAL), None)
        if match is None:
            return self._after([*layout, drawn], 1, Turn(self.turn, (), drawn))
        layout.remove(match)
        return self._after(layout, 1, Turn(self.turn, (drawn, match), drawn))

    def _capture(self, named: Sequence[Card]) -> "ElevenHand":
        if len(named) != 2:
            raise IllegalMoveError(f"a capture is two cards, not {len(named)}")
        if (total := sum(card.rank for card in named)) != TOTAL:
            raise IllegalMoveError(f"the sum of {spell(named)} is {total}, not {TOTAL}")
        slots = [self._slot_of(card) for card in sorted(named)]
        dealt = self.stock[:2]
        # The two slots take the cards dealt; one that the stock cannot fill is closed up.
        fresh = dict(zip(sorted(slots), (*dealt, None, None), strict=False))
        layout = filter(None, (fresh.get(slot, card) for slot, card in enumerate(self.layout)))
        captured = tuple(self.layout[slot] for slot in slots)
        return self._after(layout, len(dealt), Turn(self.turn, captured, dealt=dealt))

    def _slot_of(self, wanted: Card) -> int:
        if wanted in self.layout:
            return self.layout.index(wanted)
        for slot, card in enumerate(self.layout):
            if card.rank == wanted.rank and "" in (card.suit, wanted.suit):
                return slot
        raise IllegalMoveError(f"{rank_name(wanted.rank)}{wanted.suit} is not in the layout")

    def _after(self, layout: Iterable[Card], used: int, turn: Turn) -> "ElevenHand":
        scores = list(self.scores)
        scores[turn.seat] += turn.points
        following = (turn.seat + 1) % len(scores)
        return ElevenHand(tuple(layout), self.stock[used:], tuple(scores), following, turn)

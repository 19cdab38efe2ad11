"""Perfect play in Eleven, where every player makes their own score as high as possible."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from elevens.basics.errors import DealError
from elevens.basics.record import Record, names
from elevens.cards import Card
from elevens.cards.deck import check_part_of_deck
from elevens.multiplayer.dealing import as_cards
from elevens.multiplayer.eleven.game import PLAYERS, RULING, ElevenHand, Turn, captures, deck_for
from elevens.multiplayer.seats import leaders
from elevens.multiplayer.tally import standing_record
from elevens.reading.given import CardsLike

_Line = tuple[tuple[int, ...], int]  # what each seat will still score, and the first action's index


@dataclass(frozen=True)
class ElevenSolution:
    """The turns of perfect play, and the scores by seat to which they lead."""

    scores: tuple[int, ...]
    turns: tuple[Turn, ...]
    hands: tuple[ElevenHand, ...] = field(repr=False)  # before each turn, and after the last
    deal: str = ""  # its id

    ruling = RULING

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with the highest score."""
        return leaders(self.scores)

    def to_dict(self) -> Record:
        """What `elevens eleven solve --json` prints."""
        start = self.hands[0]
        given = {"players": len(start.scores), "deal": self.deal}
        given |= {"cards": names(start.layout + start.stock)}
        turns = [
            {"seat": t.seat + 1, "drawn": t.drawn and str(t.drawn), "captured": names(t.captured)}
            for t in self.turns
        ]
        return {
            "game": "eleven",
            **given,
            **standing_record(self.scores, self.winners),
            "turns": turns,
            "ruling": self.ruling,
        }


@dataclass(frozen=True)
class ElevenHint:
    """The captures in a layout, best first. With none, the player must draw."""

    layout: tuple[Card, ...]
    moves: Sequence[Turn]

    ruling = RULING

    def to_dict(self) -> Record:
        """What `elevens eleven hint --json` prints."""
        moves = [{"cards": names(move.captured), "points": move.points} for move in self.moves]
        return {"game": "eleven", "moves": moves, "ruling": self.ruling}


def best_line(hand: ElevenHand, known: dict[object, _Line]) -> _Line:
    """Search every line from here. `known` holds those found so far in this deal."""
    # Suits, slots and past scores cannot change what is still to be gained. The layout's ranks
    # can: taking A-10 or 2-9 leaves the same seat and stock, but not the same points to come.
    key = (hand.turn, len(hand.stock), *sorted(card.rank for card in hand.layout))
    if key not in known:
        lines = []
        for index, action in enumerate(hand.legal_actions()):
            after = hand.play(action)
            parts = zip(after.scores, hand.scores, best_line(after, known)[0], strict=True)
            lines.append((tuple(now - was + later for now, was, later in parts), index))
        ended = ((0,) * len(hand.scores), 0)
        known[key] = max(lines, key=lambda line: line[0][hand.turn], default=ended)
    return known[key]


def perfect_play(start: ElevenHand, deal: str = "") -> ElevenSolution:
    """Play a hand out. Among equally good captures, the lowest card is taken."""
    hands, known = [start], dict[object, _Line]()
    while actions := hands[-1].legal_actions():
        _, index = best_line(hands[-1], known)
        hands.append(hands[-1].play(actions[index]))
    turns = tuple(hand.last for hand in hands if hand.last)
    return ElevenSolution(hands[-1].scores, turns, tuple(hands), deal)


def eleven_hint(layout: CardsLike) -> ElevenHint:
    """The captures in a layout, best first whatever the stock holds.

    Any capture leaves the same number of pairs to come, so who captures on which turn is fixed by
    the deal. All pairs score 2 but an ace and ten, which score 3. Taking one now costs a player
    at most one that would have reached them later, so it is never worse than leaving it.
    """
    cards = as_cards(layout, "layout")
    if not cards:
        raise DealError("no cards were given for the layout")
    check_part_of_deck(cards, deck_for(PLAYERS[-1]))
    return ElevenHint(tuple(cards), [Turn(0, pair) for pair in captures(cards)])

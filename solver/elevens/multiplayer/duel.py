"""Two Player Block Eleven: each player has a deal of one solitaire, and most cards removed wins."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from elevens.blind.exact_odds import exact_odds
from elevens.cards.chunks import NumberChunk
from elevens.errors import IllegalMoveError, InputError
from elevens.multiplayer.dealing import number_spans
from elevens.multiplayer.seats import check_players, leaders
from elevens.multiplayer.tally import SeatTally, record
from elevens.position import Move, MoveLike, Position
from elevens.rules.model import Rules
from elevens.running.progress import Advance, ignore
from elevens.running.threads import ordered_map
from elevens.search.engine import classify, solve
from elevens.search.results import NOT_KNOWN, Limits

PLAYERS = range(2, 101)

_DEFAULT_LIMITS = Limits()


@dataclass(frozen=True)
class DuelResult:
    """The most cards that each seat can remove. None stands for what a limit left undecided."""

    removed: tuple[int | None, ...]
    winners: tuple[int, ...] | None  # seats, from 0


@dataclass(frozen=True)
class DuelOdds:
    """The chances of any one player, who are all alike."""

    win: Fraction  # outright
    tie: Fraction  # for first place


class Duel:
    """The game in play. Players take turns of one move; one who has no move is passed over."""

    def __init__(self, positions: Sequence[Position]) -> None:
        check_duel(positions)
        self.positions = list(positions)
        self.turn = self._able_from(0)  # None once the game is over

    def legal_actions(self) -> list[Move]:
        """The moves of the player in turn."""
        return [] if self.turn is None else self.positions[self.turn].legal_moves()

    def play(self, move: MoveLike) -> None:
        """Make a move for the player in turn, or raise IllegalMoveError."""
        if self.turn is None:
            raise IllegalMoveError("the game is over")
        self.positions[self.turn] = self.positions[self.turn].play(move)
        self.turn = self._able_from(self.turn + 1)

    def _able_from(self, first: int) -> int | None:
        players = len(self.positions)
        seats = (seat % players for seat in range(first, first + players))
        return next((seat for seat in seats if self.positions[seat].legal_moves()), None)


def check_duel(positions: Sequence[Position]) -> None:
    """Raise InputError unless there are enough players, all at one game."""
    check_players(len(positions), PLAYERS, "a duel")
    for number, position in enumerate(positions, 1):
        if position.rules != positions[0].rules:
            raise InputError(f"deals 1 and {number} are not of the same game")


def duel(
    positions: Sequence[Position], limits: Limits = _DEFAULT_LIMITS, *, jobs: int | None = 1
) -> DuelResult:
    """Who wins when every player removes as many cards as their deal allows."""
    check_duel(positions)

    def most_removed(position: Position) -> int | None:
        more = solve(position, limits).most_removed
        return None if more is None else position.removed + more

    removed = tuple(ordered_map(most_removed, positions, jobs))
    known = [count for count in removed if count is not None]
    return DuelResult(removed, leaders(known) if len(known) == len(removed) else None)


def duel_odds(rules: Rules, players: int) -> DuelOdds:
    """The exact odds, or NotCountableError where choices matter.

    A player wins if all the others remove fewer cards, and leads if none removes more.
    """
    check_players(players, PLAYERS, "a duel")
    win = lead = fewer = Fraction(0)
    for _, chance in sorted(exact_odds(rules).distribution.items()):
        win += chance * fewer ** (players - 1)
        fewer += chance
        lead += chance * fewer ** (players - 1)
    return DuelOdds(win, lead - win)


def sample_duels(
    rules: Rules,
    players: int,
    duels: int,
    limits: Limits = _DEFAULT_LIMITS,
    *,
    jobs: int | None = None,
    advance: Advance = ignore,
) -> tuple[SeatTally, int]:
    """Duels on the deals from 1 on: the first seat's tally, and how many were undecided."""
    check_players(players, PLAYERS, "a duel")

    def removed_in(span: range) -> bytes:
        chunk = NumberChunk((span.start - 1) * players + 1, len(span) * players)
        return classify(rules, chunk, limits, most_removed=True).most_removed or b""

    tallies = [SeatTally() for _ in range(players)]
    undecided = 0
    spans = number_spans(1, duels, 50)
    for removed in ordered_map(removed_in, spans, jobs):
        for start in range(0, len(removed), players):
            counts = removed[start : start + players]
            if NOT_KNOWN in counts:
                undecided += 1
            else:
                record(tallies, counts, leaders(counts))
        advance(len(removed) // players)
    return tallies[0], undecided

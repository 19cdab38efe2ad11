"""Whole games of Onze between computer players."""

from collections.abc import Sequence
from dataclasses import dataclass

from elevens.multiplayer.dealing import DealLike, number_spans
from elevens.multiplayer.onze.game import Round, rounds_of_game
from elevens.multiplayer.onze.melds import Meld
from elevens.multiplayer.onze.players import Player
from elevens.multiplayer.onze.rules import PLAYERS, ROUNDS, Contract
from elevens.multiplayer.seats import check_players, leaders
from elevens.multiplayer.tally import SeatTally, record
from elevens.running.progress import Advance, ignore
from elevens.running.threads import check_stop, ordered_map


@dataclass(frozen=True)
class RoundResult:
    """A line of the score sheet."""

    contract: Contract
    winner: int | None  # None if the cards or the turns ran out
    melds: tuple[Meld, ...]
    turns: int
    scores: tuple[int, ...]

    @classmethod
    def of(cls, round: Round) -> "RoundResult":
        """The result of a round that is over."""
        scores = tuple(each.score for each in round.counts())
        return cls(round.contract, round.winner, round.melds, round.turns, scores)


@dataclass
class OnzeSummary:
    """Many games: each seat's totals and, for each round, the turns and how often nobody won."""

    seats: list[SeatTally]
    turns: list[list[int]]  # by round, then by game
    unwon: list[int]


def totals(sheet: Sequence[RoundResult]) -> list[int]:
    """Each seat's total."""
    return [sum(scores) for scores in zip(*(line.scores for line in sheet), strict=True)]


def play_game(
    deal: DealLike, players: Sequence[Player], any_suit: bool = False
) -> list[RoundResult]:
    """Play the seven rounds, and return the score sheet."""
    sheet = []
    for round in rounds_of_game(deal, len(players), any_suit):
        check_stop()
        while not round.over:
            round.play(players[round.actor](round.view()))
        sheet.append(RoundResult.of(round))
    return sheet


def simulate_onze(
    players: Sequence[Player],
    first: int,
    games: int,
    any_suit: bool = False,
    *,
    jobs: int | None = None,
    advance: Advance = ignore,
) -> OnzeSummary:
    """Play the games that the deal numbers from `first` begin."""
    check_players(len(players), PLAYERS, "Onze")

    def play(span: range) -> list[list[RoundResult]]:
        return [play_game(number, players, any_suit) for number in span]

    summary = OnzeSummary([SeatTally() for _ in players], [[] for _ in ROUNDS], [0] * len(ROUNDS))
    for sheets in ordered_map(play, number_spans(first, games, 10), jobs):
        for sheet in sheets:
            record(summary.seats, totals(sheet), leaders(totals(sheet), lowest=True))
            for index, line in enumerate(sheet):
                summary.turns[index].append(line.turns)
                summary.unwon[index] += line.winner is None
        advance(len(sheets))
    return summary

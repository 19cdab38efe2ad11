"""Seeded dice games between computer players."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from elevens.multiplayer.dealing import number_spans
from elevens.multiplayer.dice.game import DiceGame, Throw, new_game
from elevens.multiplayer.dice.rules import DiceRules, Ending
from elevens.multiplayer.seats import leaders
from elevens.multiplayer.tally import SeatTally, record
from elevens.running.progress import Advance, ignore
from elevens.running.threads import check_stop, ordered_map


@dataclass
class DiceSummary:
    """Many games. A seat's score is its gain in tokens."""

    seats: list[SeatTally]
    endings: Counter[str] = field(default_factory=Counter)
    throws: Counter[str] = field(default_factory=Counter)  # by outcome
    tokens: Counter[str] = field(default_factory=Counter)  # by outcome

    @property
    def mean_payment(self) -> float:
        """What the thrower paid, a throw."""
        return self.tokens["pays"] / self.throws.total()

    @property
    def mean_till(self) -> float | None:
        """The mean till taken, if any was."""
        return self.tokens["takes"] / self.throws["takes"] if self.throws["takes"] else None


def play_out(game: DiceGame) -> Iterator[Throw]:
    """Play the game to its end, yielding each throw. Players stake all they may and keep a bank."""
    while actions := game.legal_actions():
        if throw := game.play(actions[0]):
            yield throw


def simulate_dice(
    rules: DiceRules,
    tokens: int,
    ending: Ending,
    first: int,
    games: int,
    *,
    jobs: int | None = None,
    advance: Advance = ignore,
) -> DiceSummary:
    """Play the games with the seeds from `first`."""

    def play(span: range) -> list[tuple[DiceGame, Counter[str], Counter[str]]]:
        played = []
        for seed in span:
            game: DiceGame = new_game(rules, tokens, ending, seed)
            throws, amounts = Counter[str](), Counter[str]()
            for throw in play_out(game):
                check_stop()
                throws[throw.outcome] += 1
                amounts[throw.outcome] += throw.tokens
            played.append((game, throws, amounts))
        return played

    summary = DiceSummary([SeatTally() for _ in range(rules.players)])
    for piece in ordered_map(play, number_spans(first, games, 50), jobs):
        for game, throws, amounts in piece:
            record(summary.seats, [purse - tokens for purse in game.purses], leaders(game.purses))
            summary.endings[str(game.ended)] += 1
            summary.throws.update(throws)
            summary.tokens.update(amounts)
        advance(len(piece))
    return summary

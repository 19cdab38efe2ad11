"""A game's odds, and counts of wins that were compared with them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from elevens.basics.record import Record, Versions
from elevens.basics.statistics import Estimate
from elevens.blind.slots.exact_odds import ExactOdds
from elevens.rules.model import Rules

Chance = Fraction | float | Estimate  # a float is exact but for rounding


@dataclass(frozen=True)
class Odds:
    """A game's odds. What was not asked for, or cannot be had, is None."""

    rules: Rules
    win: Fraction | Estimate  # with perfect play and the stock known
    counted: ExactOdds | None = None
    distribution: Mapping[int, float] | None = None  # of the most cards removed; exact if counted
    never_won: str = ""  # the reason, if counting the cards shows one
    blind: Chance | None = None  # the blind player's
    random: Chance | None = None
    best_blind: float | None = None  # the optimum with the stock unseen
    # Whether the blind player has a network for these rules; None unless it had choices.
    player_is_trained: bool | None = None
    could_be_exact: bool = False  # whether `exact` would count what was only sampled
    versions: Versions = field(default_factory=dict, repr=False, hash=False)
    observed: tuple["Observation", ...] = field(default=(), repr=False)  # the counts to compare

    @property
    def asked_for(self) -> Chance:
        """The chance of the best blind play that is known, if that was asked for; else `win`."""
        return next(
            chance for chance in (self.best_blind, self.blind, self.win) if chance is not None
        )

    @property
    def whose(self) -> str:
        """Whose chance that is, by the name of its field in JSON."""
        if self.best_blind is not None:
            return "best_blind"
        return "all_seeing" if self.blind is None else "quick_blind"

    def to_dict(self) -> Record:
        """The odds as `elevens odds --json` prints them."""
        from importlib.metadata import version  # slow to load

        record: Record = {**self.rules.identity(), "slots": self.rules.slots}
        record |= _chance_record(self.asked_for)
        if isinstance(self.win, Fraction):
            counted = self.counted
            record["mean_cards_removed"] = counted and float(counted.mean_removed)
            record["no_first_move"] = counted and float(counted.no_first_move)
        if self.distribution:
            shares = {str(n): share for n, share in self.distribution.items()}
            record["cards_removed_distribution"] = shares
        if self.never_won:
            record["never_won"] = self.never_won
        if self.blind is not None:
            record["quick_blind"] = _chance_record(self.blind)
            if self.random is not None:
                record["random"] = _chance_record(self.random)
            record["all_seeing"] = _chance_record(self.win)
        record |= self.versions
        # What the chance is over: every order of the deck alike, or the deals of our numbers.
        shuffle = "uniform" if record["exact"] else "fisher-yates-splitmix64"
        record |= {"version": version("elevens"), "shuffle": shuffle}
        record["win_probability_of"] = self.whose
        if self.blind is not None:
            record["player_trained"] = self.player_is_trained
        return record


@dataclass(frozen=True)
class Observation:
    """A count beside a game's odds. With an `error` it could not be read, and the rest is None."""

    odds: Odds = field(repr=False)  # with which it was compared
    source: str = ""  # its file, unless it was typed
    place: str = ""  # where in that file, if it has several
    name: str = ""  # the student's, in a table
    won: int | None = None
    games: int | None = None
    p_value: float | None = None  # its own, whatever the number of counts
    doubted: bool | None = None
    luck_can_explain: bool | None = None
    fits_random_play: bool | None = None
    slips: tuple[str, ...] = ()  # if doubted, it fits "a program that" does these; best first
    error: str = ""

    def to_dict(self) -> Record:
        """The count as `elevens odds --observed --json` prints it."""
        return self.odds.to_dict() | self.own_fields()

    def own_fields(self) -> Record:
        """Those of `to_dict` that are about the count, and not the game."""
        return {
            "source": self.source or None,
            "place": self.place or None,
            "name": self.name or None,
            "observed_won": self.won,
            "observed_games": self.games,
            "p_value": self.p_value,
            "luck_can_explain": self.luck_can_explain,
            "doubted": self.doubted,
            "slips": list(self.slips),
            "error": self.error or None,
        }


def _chance_record(chance: Chance) -> Record:
    record: Record = {
        "exact": isinstance(chance, Fraction | float),
        "win_probability": float(chance),
    }
    if isinstance(chance, Fraction):
        record["win_fraction"] = f"{chance.numerator}/{chance.denominator}"
    elif not isinstance(chance, float):
        record["interval"] = list(chance.interval)
        record |= {"deals": chance.deals, "won": chance.won, "lost": chance.lost}
        record["undecided"] = chance.undecided
    return record

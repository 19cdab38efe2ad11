"""Solve and analyse Elevens and its family. The names in `__all__` are public; no others are.

>>> import elevens
>>> solution = elevens.solve(12)
>>> solution.winnable, len(solution.moves)
(True, 24)
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "BatchRow",
    "Card",
    "DealError",
    "DuelResult",
    "ElevenSolution",
    "Estimate",
    "Found",
    "Grade",
    "Hint",
    "IllegalMoveError",
    "InputError",
    "Limits",
    "Move",
    "Odds",
    "OnzeCount",
    "OnzeHand",
    "Position",
    "RatedMove",
    "ReadOptions",
    "Replay",
    "Review",
    "Rules",
    "RulesError",
    "SearchEndedError",
    "Solution",
    "Summary",
    "batch",
    "check",
    "deal",
    "duel",
    "find",
    "game",
    "game_names",
    "grade",
    "hint",
    "in_progress",
    "odds",
    "onze_hand",
    "onze_score",
    "review",
    "solve",
    "solve_eleven",
    "summary",
]

if TYPE_CHECKING:
    from elevens.analysis.batch import BatchRow, Summary, batch, summary
    from elevens.analysis.find import Found, SearchEndedError
    from elevens.analysis.grades import Grade
    from elevens.analysis.hints import Hint, RatedMove
    from elevens.analysis.odds import Estimate, Odds
    from elevens.analysis.review import Review
    from elevens.api import check, deal, duel, find, grade, hint, in_progress, odds, review, solve
    from elevens.cards import Card
    from elevens.deals.options import ReadOptions
    from elevens.errors import DealError, IllegalMoveError, InputError, RulesError
    from elevens.position import Move, Position
    from elevens.replay import Replay
    from elevens.rules.catalog import game, game_names
    from elevens.rules.model import Rules
    from elevens.search.results import Limits, Solution
    from elevens.table.duel import DuelResult
    from elevens.table.eleven.search import ElevenSolution, solve_eleven
    from elevens.table.onze.advice import OnzeHand, onze_hand
    from elevens.table.onze.count import OnzeCount, onze_score
else:
    # Names load on first use, so that a command pays only for the modules it needs. Each is taken
    # from the first of these modules that defines it.
    _HOMES = (
        *("errors", "cards", "rules.model", "rules.catalog", "position"),
        *("deals.options", "search.results", "api", "replay", "analysis.batch", "analysis.hints"),
        *("analysis.review", "analysis.grades", "analysis.find", "analysis.odds"),
        *("table.duel", "table.eleven.search", "table.onze.advice", "table.onze.count"),
    )

    def __getattr__(name: str) -> object:
        for home in _HOMES if name in __all__ else ():
            module = import_module(f"{__name__}.{home}")
            if getattr(getattr(module, name, None), "__module__", None) == module.__name__:
                return globals().setdefault(name, getattr(module, name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__

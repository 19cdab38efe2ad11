"""New deals: any, winnable or of a grade."""

from contextlib import closing
from dataclasses import replace
from random import randrange

from elevens.analysis.find import SearchEndedError, find
from elevens.analysis.sampled_grades import sampled_grades
from elevens.analysis.versions import GRADES
from elevens.analysis.wanted import Wanted
from elevens.basics.errors import InputError
from elevens.blind.players import player_for
from elevens.reading.options import GameAsked, as_choice
from elevens.rules.balance import why_never_won
from elevens.rules.model import Rules
from elevens.running.progress import Progress, no_progress
from elevens.search.results import Limits

_NUMBERS = 10_000_000  # few enough digits to note down and play again
_LIMITS = Limits(max_nodes=1_000_000)  # a deal that takes longer to decide is passed over


def random_number(rules: Rules, winnable: bool, grade: str | None) -> int:
    """The number of a random deal of this kind; InputError if none is found."""
    number = randrange(_NUMBERS)
    if not winnable and grade is None:
        return number
    wanted = Wanted(1, grade, first=number, limits=_LIMITS)
    try:
        with closing(find(player_for(rules), wanted, jobs=1)) as deals:
            return next(deals).deal
    except SearchEndedError as error:
        none_found = f"the search found no {wanted.grade or 'winnable'} deal of {rules.title}"
        raise InputError(error if error.never_won else none_found) from None


def grades_of(
    game: GameAsked = "elevens",
    *,
    max_seconds: float | None = None,
    progress: Progress = no_progress,
) -> tuple[str, ...]:
    """The grades of which `find` can be counted on to find deals; none if no deal can be won.

    Each built-in game that can be won has them all, as its lists in seeds/ show. Other rules have
    those of their first 300 winnable deals among the first million, or those seen in `max_seconds`.

    >>> grades_of("tens"), grades_of("eighteens-strict")
    (('easy', 'medium', 'hard'), ())
    """
    rules = as_choice(game).rules()
    if why_never_won(rules):
        return ()
    if rules.built_in == (rules.slots, rules.decks):
        return tuple(GRADES)
    return sampled_grades(rules, replace(_LIMITS, max_seconds=max_seconds), progress)

"""Grading a deal, and finding winnable ones."""

from collections.abc import Generator

from elevens.analysis import find as finding
from elevens.analysis.find import Found
from elevens.analysis.grades import Grade, grade_chunk
from elevens.api.solving import deal
from elevens.cards import encode
from elevens.cards.chunks import CardChunk
from elevens.errors import InputError
from elevens.inputs.arguments import DealLike
from elevens.inputs.options import USUAL_READING, GameAsked, ReadOptions, as_choice
from elevens.integers import as_int
from elevens.running.progress import Progress, no_progress
from elevens.search.results import USUAL_LIMITS, Limits


def grade(
    source: DealLike,
    game: GameAsked = None,
    *,
    limits: Limits = USUAL_LIMITS,
    options: ReadOptions = USUAL_READING,
) -> Grade | None:
    """How hard a whole deal is; None unless it is proved winnable."""
    position = deal(source, game, options=options)
    if not position.is_fresh:
        raise InputError("only a whole deal has a grade, not a game in progress")
    return grade_chunk(position.rules, CardChunk([""], encode(position.cards)), limits).get(0)


def find(
    count: int,
    game: GameAsked = "elevens",
    *,
    grade: str | None = None,
    fair: bool = False,
    hardest: bool = False,
    solution: bool = False,
    first: int = 1,
    max_deals: int | None = None,
    limits: Limits = USUAL_LIMITS,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = no_progress,
) -> Generator[Found, None, None]:
    """Yield `count` winnable deals from the number `first` on, or raise SearchEndedError.

    `hardest` asks for those that take the longest search, and `solution` for their winning moves.

    >>> [found.deal for found in find(2)]
    [12, 13]
    """
    wanted = finding.Wanted(
        as_int(count), grade, fair, as_int(first), as_int(max_deals), limits, solution
    )
    search = finding.hardest if hardest else finding.find
    rules = as_choice(game).rules()
    return search(rules, wanted, jobs=jobs, scheduler=scheduler, progress=progress)

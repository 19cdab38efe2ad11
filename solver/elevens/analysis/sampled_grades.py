"""Which grades some rules have, by a sample. That takes only each deal's ease, not blind play."""

from collections.abc import Iterator
from itertools import islice

from elevens.analysis.ease import measure_of
from elevens.analysis.grades import indexes_of, picked
from elevens.analysis.versions import GRADES
from elevens.cards.chunks import NumberChunk
from elevens.rules.model import Rules
from elevens.running.deadline import stop_if_late, time_limit, unless_late
from elevens.running.progress import Advance, Progress
from elevens.search.engines import engine_for
from elevens.search.results import WON, Limits

_MOST_WINS, _MOST_DEALS = 300, 1_000_000
_FEWEST_AT_A_TIME = 16


def sampled_grades(rules: Rules, limits: Limits, progress: Progress) -> tuple[str, ...]:
    """The grades among the first winnable deals, until all are seen or the time is up."""
    seen: set[str] = set()

    def look() -> None:
        for grade in islice(_grades_in_turn(rules, limits, advance), _MOST_WINS):
            seen.add(grade)
            if len(seen) == len(GRADES):
                return

    with progress(None, "deals") as advance, time_limit(limits.max_seconds):
        unless_late(look)
    return tuple(grade for grade in GRADES if grade in seen)


def _grades_in_turn(rules: Rules, limits: Limits, advance: Advance) -> Iterator[str]:
    """Each winnable deal's grade. One may take a good part of a second, so they come singly."""
    engine, measure = engine_for(rules), measure_of(rules)
    looked = 0
    while looked < _MOST_DEALS:
        count = min(max(looked // 2, _FEWEST_AT_A_TIME), _MOST_DEALS - looked)
        chunk = NumberChunk(1 + looked, count)
        for index in indexes_of(WON, engine.classify(chunk, limits).verdicts):
            yield from map(measure.scale.grade, measure.eases(rules, picked(rules, chunk, [index])))
            stop_if_late()
        looked += count
        advance(count)

"""One time limit for a whole question, however many searches and playouts answer it."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

_Result = TypeVar("_Result")

# By `perf_counter`, since on Windows `monotonic` moves only every 16 ms.
_deadline: ContextVar[float] = ContextVar("deadline", default=math.inf)
_can_do_without: ContextVar[bool] = ContextVar("can do without", default=False)


class _TooLateError(Exception):
    """Ends the work of `unless_late`."""


@contextmanager
def time_limit(seconds: float | None) -> Iterator[None]:
    """Within this block, work shares so many seconds. An outer limit still holds.

    >>> with time_limit(5), time_limit(60):
    ...     4 < seconds_left() <= 5
    True
    """
    end = math.inf if seconds is None else time.perf_counter() + seconds
    token = _deadline.set(min(end, _deadline.get()))
    try:
        yield
    finally:
        _deadline.reset(token)


def seconds_left() -> float:
    """The time until the nearest limit: 0 once it is reached, and infinite if there is none."""
    return max(0.0, _deadline.get() - time.perf_counter())


def time_is_up() -> bool:
    """Whether work that can be left undone should be."""
    return seconds_left() == 0


def unless_late(work: Callable[[], _Result]) -> _Result | None:
    """What the work returns; None if the time is up first. Its `check_stop` calls notice that."""
    token = _can_do_without.set(True)
    try:
        stop_if_late()
        return work()
    except _TooLateError:
        return None
    finally:
        _can_do_without.reset(token)


def stop_if_late() -> None:
    """End the work of `unless_late` if the time is up. Other work goes on."""
    if _can_do_without.get() and time_is_up():
        raise _TooLateError

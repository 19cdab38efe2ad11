"""How long work tells a caller of its progress, without printing anything itself."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

Advance = Callable[[int], object]  # called with each amount done
Progress = Callable[[int | None, str], AbstractContextManager[Advance]]  # given a total and a unit


def ignore(amount: int) -> None:
    """Take no notice of an amount done."""


def no_progress(total: int | None, unit: str) -> AbstractContextManager[Advance]:
    """Show nothing."""
    return nullcontext(ignore)

"""The standard streams: results on one; errors, warnings and progress on the other."""

import json
import os
import re
import sys
import time
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager
from textwrap import wrap
from typing import Any

import typer

from elevens.basics.english import one_line
from elevens.basics.errors import InputWarning
from elevens.running.progress import Advance, no_progress
from elevens.running.terminals import harmless
from elevens_cli.terminal.system import obeys_escape_codes, width_of_errors

_COLUMNS = 79
_SECONDS_BEFORE_A_BAR = 1.0
_STYLED_TEXT = re.compile(r"((?:\x1b\[\d+m){1,2}[^\x1b]*\x1b\[0m)")

_styled_by_us: set[str] = set()  # any other escape code in a line came with a user's text


def has_symbols() -> bool:
    """Whether standard output can show suit symbols."""
    return (sys.stdout.encoding or "utf-8").lower().startswith("utf")


def styled(text: str, *, colour: str | None = None, bold: bool = False) -> str:
    """The text in colour or bold, if standard output is a terminal and NO_COLOR is not set."""
    if os.environ.get("NO_COLOR") or not obeys_escape_codes():
        return text
    with_codes = typer.style(harmless(text), fg=colour, bold=bold or None)
    _styled_by_us.add(with_codes)
    return with_codes


def shown_width(text: str) -> int:
    """How many columns the text takes. The codes of `styled` take none."""
    return len(re.sub(r"\x1b\[[0-9;]*m", "", text))


def folded(text: str, margin: str = "") -> list[str]:
    """A paragraph in lines that fit a terminal, with `margin` before the first."""
    return wrap(
        text,
        _COLUMNS,
        initial_indent=margin,
        subsequent_indent=" " * len(margin),
        break_on_hyphens=False,
    )


def say(*lines: str) -> None:
    """Print lines for people. On a terminal, the only control codes are those of `styled`."""
    text = "".join(f"{line}\n" for line in lines)
    if sys.stdout.isatty():
        pieces = _STYLED_TEXT.split(text)
        text = "".join(each if each in _styled_by_us else harmless(each) for each in pieces)
    print(text if has_symbols() else text.translate(str.maketrans("–×·", "-x.")), end="")


def print_json(fields: Mapping[str, object]) -> None:
    """Print one object on one line."""
    print(json.dumps(fields))


def show(result: Any, lines: Callable[[Any], list[str]], as_json: bool) -> None:
    """Print a result's record, or else the lines that a view makes of it."""
    if as_json:
        print_json(result.to_dict())
    else:
        say(*lines(result))


def remark(message: str) -> None:
    """Tell a person something, and keep it out of results that may be going to a file."""
    print(message, file=sys.stderr)


def warn(message: str) -> None:
    """Print a one-line warning."""
    print(f"warning: {one_line(message)}", file=sys.stderr)


@contextmanager
def showing_warnings() -> Iterator[None]:
    """Print the library's warnings about input as they come, each in one line."""
    show_others = warnings.showwarning

    def show(message: Warning | str, *details: Any) -> None:
        if isinstance(message, InputWarning):
            warn(str(message))
        else:
            show_others(message, *details)

    with warnings.catch_warnings(action="always", category=InputWarning):
        warnings.showwarning = show  # type: ignore[assignment]
        yield


def error(message: str) -> None:
    """Print a one-line error."""
    print(f"error: {one_line(message)}", file=sys.stderr)


@contextmanager
def progress(total: int | None, unit: str = "deals") -> Iterator[Callable[[int], None]]:
    """Yield a function to call with each amount done. On a terminal, long work gets a bar."""
    due = time.monotonic() + _SECONDS_BEFORE_A_BAR if sys.stderr.isatty() else float("inf")
    done = 0
    update: Callable[[int], object] | None = None

    def advance(amount: int) -> None:
        nonlocal done, update
        done += amount
        if update:
            update(amount)
        elif time.monotonic() > due:
            from tqdm import tqdm  # slow to load, and short work never needs it

            # Three columns are left free, so that an echoed ^C does not wrap and strand the bar.
            bar = tqdm(
                total=total,
                initial=done,
                unit=f" {unit}",
                unit_scale=total is None or total >= 100_000,
                leave=False,
                ncols=width_of_errors() - 3,
            )
            update = stack.enter_context(bar).update

    with ExitStack() as stack:
        yield advance


def no_bar(total: int | None, unit: str) -> AbstractContextManager[Advance]:
    """In place of `progress`, where results come up one by one and would only break a bar."""
    return no_progress(total, unit)

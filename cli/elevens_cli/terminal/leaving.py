"""Keeping a game that is left without warning, as when its terminal is closed."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from elevens import InputError
from elevens.basics.naming import as_typed
from elevens.running.outputs import Kind, Output
from elevens_cli.terminal.streams import warn

if TYPE_CHECKING:
    from elevens import OnzeSession, Session

_ENDINGS = [each for each in signal.Signals if each.name in ("SIGHUP", "SIGTERM", "SIGBREAK")]


def _interrupt() -> None:
    raise KeyboardInterrupt


@contextmanager
def closing_stops_us(stop: Callable[[], None] = _interrupt) -> Iterator[None]:
    """In this block, a closed terminal or a polite kill calls `stop` in place of ending at once."""
    is_main = threading.current_thread() is threading.main_thread()  # no other may set a handler
    before = {each: signal.signal(each, lambda *_: stop()) for each in _ENDINGS if is_main}
    try:
        yield
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)


def claim_save(game: "Session | OnzeSession | None", path: Path, force: bool) -> None:
    """Raise InputError now, and not in the middle of the game, if it cannot be saved there."""
    own_file = game and game.file
    if not (own_file and own_file.resolve() == path.resolve()):
        Output.claim(path, Kind("this game's save", lambda _: False), force)


def keep_saved(game: "Session | OnzeSession", place: Path, *, is_claimed: bool = False) -> bool:
    """Save a game after a change. If that fails, warn and return False, since play must go on."""
    try:
        game.save(place, force=is_claimed)
    except InputError as error:
        warn(f"not saved: {error}")
        return False
    return True


def how_to_go_on(file: Path | None, command: str) -> str:
    """The command line that opens a save."""
    return f"to go on: elevens {command} {as_typed(str(file))}"


def rescued(game: "Session | OnzeSession", command: str) -> str:
    """Save a game that has unsaved moves, and return how to go on with it; or "" if not saved.

    It goes to its own file, or else under a free name in the current folder or the home folder.
    """
    if not game.unsaved or game.is_over:
        return ""
    for folder in (None, Path(), Path("~").expanduser()):
        with suppress(InputError):
            game.save(game.suggested_name(folder))
            return f"the game is saved; {how_to_go_on(game.file, command)}"
    return ""

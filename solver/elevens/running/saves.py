"""Where a game is saved. The only file ever replaced is this game's own save, as we left it.

A save is one JSON object, whose field `kind` says what sort of game it holds.
"""

import json
import re
from pathlib import Path

from elevens.basics.errors import InputError
from elevens.running.files import free_path, has_content, replacing

_LARGEST_SAVE = 1 << 20


class SaveFile:
    """One game's file, once it has one."""

    def __init__(self, kind: str, opened: Path | None) -> None:
        """The file that the game was `opened` from is its own, if that is a save of this `kind`."""
        content = small_file(opened) if opened else b""
        self.path = opened if fields_of(content).get("kind") == kind else None
        self._content = content

    def write(self, name: str, content: bytes, force: bool) -> None:
        """Save under this name, or raise InputError with the reason."""
        if not name.strip():
            raise InputError("give the file a name")
        try:
            path = Path(name.strip()).expanduser()
            if has_content(path) and not (force or self._is_ours(path)):
                raise InputError(f"{path}: exists, and is not this game's save")
            with replacing(path, over_input=True) as file:
                file.write(content)
        except (OSError, RuntimeError) as error:  # the second is for a ~name that is no user
            raise InputError(f"{name}: {getattr(error, 'strerror', None) or error}") from None
        self.path, self._content = path, content

    def suggested_name(self, words: str, folder: Path | None) -> str:
        """The game's own file; or else, and in any `folder`, a free name made of these words."""
        if self.path and folder is None:
            return str(self.path)
        stem = re.sub(r"\W+", "-", words)[:50].strip("-")
        return str(free_path((folder or Path()) / f"{stem}.json"))

    def _is_ours(self, path: Path) -> bool:
        if self.path is None or path.resolve() != self.path.resolve():
            return False
        return small_file(path) == self._content


def small_file(path: Path) -> bytes:
    """The content of an ordinary file that is small enough to be a save; else nothing."""
    try:
        is_small = path.is_file() and path.stat().st_size <= _LARGEST_SAVE
        return path.read_bytes() if is_small else b""
    except (OSError, ValueError):
        return b""


def fields_of(content: str | bytes) -> dict[str, object]:
    """The fields of what may be a save; none unless it is one small JSON object."""
    try:
        fields = json.loads(content) if len(content) <= _LARGEST_SAVE else None
    except (ValueError, RecursionError):
        return {}
    return fields if isinstance(fields, dict) else {}

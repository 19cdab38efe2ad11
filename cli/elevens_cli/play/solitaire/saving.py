"""Where a game is saved. The only file ever replaced is this game's own save, as we left it."""

import json
import re
from itertools import count
from pathlib import Path

from elevens.errors import InputError
from elevens.formats.saved_game import KIND, SavedGame
from elevens.running.files import replacing

_LARGEST_SAVE = 1 << 20


class SaveFile:
    """One game's file, once it has one, and the game as it was last safe to leave."""

    def __init__(self, game: SavedGame, opened: Path | None = None) -> None:
        """`opened` is the file that the game came from, which need not be a save."""
        self._content = _save_in(opened) if opened else None
        self.path = opened if self._content else None
        self.kept = game

    def suggestion(self) -> str:
        """The game's own file, or else a name that is free."""
        if self.path:
            return str(self.path)
        stem = re.sub(r"\W+", "-", f"{self.kept.start.rules.name}-{self.kept.id}")[:50].strip("-")
        names = (f"{stem}-{copy}.json" if copy > 1 else f"{stem}.json" for copy in count(1))
        return next(name for name in names if not Path(name).exists())

    def write(self, game: SavedGame, name: str) -> None:
        """Save the game under this name, or raise InputError with the reason."""
        if not name.strip():
            raise InputError("give the file a name")
        content = game.text().encode()
        try:
            path = Path(name.strip()).expanduser()
            if path.exists() and not path.is_dir() and not self._is_ours(path):
                raise InputError(f"{path}: exists, and is not this game's save")
            with replacing(path, over_input=True) as file:
                file.write(content)
        except (OSError, RuntimeError) as error:  # the second is for a ~name that is no user
            raise InputError(f"{name}: {getattr(error, 'strerror', None) or error}") from None
        self.path, self._content, self.kept = path, content, game

    def _is_ours(self, path: Path) -> bool:
        if self.path is None or path.resolve() != self.path.resolve():
            return False
        return _save_in(path) == self._content


def _save_in(path: Path) -> bytes | None:
    """The file's content, if it is a saved game."""
    try:
        if not path.is_file() or path.stat().st_size > _LARGEST_SAVE:
            return None
        content = path.read_bytes()
        fields = json.loads(content)
    except (OSError, ValueError):
        return None
    return content if isinstance(fields, dict) and fields.get("kind") == KIND else None

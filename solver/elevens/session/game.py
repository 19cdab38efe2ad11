"""One game being played. It knows nothing of any screen."""

import json
import os
from collections.abc import Iterable
from pathlib import Path

from elevens.position import Move, MoveLike, Position
from elevens.records import Record
from elevens.session.saving import SaveFile, suggested_name


class Session:
    """A game that can be played, undone, redone and saved. Get one from `elevens.play`."""

    def __init__(
        self, start: Position, moves: Iterable[MoveLike] = (), opened: Path | None = None
    ) -> None:
        """`opened` is the file that the game came from, which need not be a save."""
        self.start = start
        self.rules = start.rules
        self.moves: tuple[Move, ...] = ()
        self._positions = [start]
        self._undone: list[Move] = []  # the last one is the next to redo
        for move in moves:
            self.play(move)
        self._file = SaveFile(opened)
        self._moves_kept: tuple[Move, ...] = self.moves

    @property
    def position(self) -> Position:
        """Where the game stands."""
        return self._positions[-1]

    @property
    def is_over(self) -> bool:
        """Whether it is won, or no move is left."""
        return not self.position.legal_moves()

    @property
    def file(self) -> Path | None:
        """The game's own save, once it has one."""
        return self._file.path

    @property
    def unsaved(self) -> bool:
        """Whether leaving now would lose moves of a game that is not yet won."""
        return bool(self.moves) and not self.position.won and self.moves != self._moves_kept

    def play(self, move: MoveLike) -> Move:
        """Make a legal move. What was undone can still be redone if this is its first move."""
        move = self.position.move(move)
        self._positions.append(self.position.play(move))
        self.moves += (move,)
        if self._undone and self._undone.pop() != move:
            self._undone.clear()
        return move

    def undo(self) -> Move | None:
        """Take back the last move, if there is one, and return it."""
        if not self.moves:
            return None
        self._positions.pop()
        self._undone.append(self.moves[-1])
        self.moves = self.moves[:-1]
        return self._undone[-1]

    def redo(self) -> Move | None:
        """Make again the move last taken back, if there is one, and return it."""
        return self.play(self._undone[-1]) if self._undone else None

    def save(self, path: str | os.PathLike[str]) -> None:
        """Save the game, or raise InputError. No file is replaced but this game's own save."""
        self._file.write(os.fspath(path), self._text().encode())
        self._moves_kept = self.moves

    def suggested_name(self) -> str:
        """A name to save under: the game's own file, or else one that is free."""
        return str(self.file or suggested_name(f"{self.rules.name}-{self.start.deal}"))

    def to_dict(self) -> Record:
        """The game as its save holds it."""
        return dict(json.loads(self._text()))

    def _text(self) -> str:
        from elevens.formats.saved_game import SavedGame

        return SavedGame(self.start.deal, self.start, self.moves).text()

"""One game at the table: its moves, those taken back, and the cards now chosen."""

from collections import Counter
from collections.abc import Iterable

from elevens.cards import Card
from elevens.errors import IllegalMoveError
from elevens.formats.saved_game import SavedGame
from elevens.position import Move, Position


class Game:
    """A game that can be played, undone and redone. It knows nothing of the screen."""

    def __init__(self, deal: str, start: Position, moves: Iterable[Move] = ()) -> None:
        self.deal = deal
        self.rules = start.rules
        self.positions = [start]
        self.moves: list[Move] = []
        self.chosen: list[int] = []  # slots, in the order of choosing
        self._undone: list[Move] = []
        self._legal = [start.legal_moves()]  # for each position
        for move in moves:
            self.play(move)

    @property
    def position(self) -> Position:
        """Where the game stands."""
        return self.positions[-1]

    @property
    def is_over(self) -> bool:
        """Whether it is won, or no move is left."""
        return not self._legal[-1]

    @property
    def chosen_cards(self) -> list[Card]:
        """The cards in the chosen slots."""
        return [card for slot in self.chosen if (card := self.position.layout[slot])]

    def record(self) -> SavedGame:
        """The game so far, in a form that later play does not change."""
        return SavedGame(self.deal, self.positions[0], tuple(self.moves))

    def play(self, move: Move) -> None:
        """Make a legal move. What was undone can still be redone if this is its first move."""
        self.positions.append(self.position.play(move))
        self._legal.append(self.position.legal_moves())
        self.moves.append(move)
        self._undone = self._undone[:-1] if self._undone[-1:] == [move] else []
        self.chosen = []

    def undo(self) -> Move | None:
        """Take back the last move, if there is one, and return it."""
        if not self.moves:
            return None
        self.positions.pop()
        self._legal.pop()
        self._undone.append(self.moves.pop())
        self.chosen = []
        return self._undone[-1]

    def redo(self) -> Move | None:
        """Make again the move last taken back, if there is one, and return it."""
        if not self._undone:
            return None
        self.play(self._undone[-1])
        return self.moves[-1]

    def toggle(self, slot: int) -> None:
        """Choose the card in a slot, or put it back."""
        if slot in self.chosen:
            self.chosen.remove(slot)
        elif self.position.layout[slot]:
            self.chosen.append(slot)

    def chosen_move(self) -> Move | None:
        """The move that the chosen cards make, if they make one."""
        try:
            return self.position.move_at(self.chosen)
        except IllegalMoveError:
            return None

    def could_grow(self, *, now: bool = False) -> bool:
        """Whether the chosen cards are part of a larger group; with `now`, of one that shows."""
        face = self.rules.face
        held = Counter(map(face, self.chosen_cards))
        groups: Iterable[Iterable[Card]] = self.rules.groups
        if now:
            groups = (map(face, move.cards) for move in self._legal[-1])
        return any(held < Counter(group) for group in groups)

    def running_sum(self) -> tuple[int, list[int]] | None:
        """The sum of the chosen cards that count in a sum, and the totals that the rules ask."""
        parts = [part for form in self.rules.forms for part in form.parts if part.total]
        counting = {rank for part in parts for rank in part.ranks}
        ranks = [card.rank for card in self.chosen_cards if card.rank in counting]
        totals = sorted({part.total for part in parts if part.total})
        return (sum(ranks), totals) if ranks else None

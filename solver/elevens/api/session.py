"""One game being played. It knows nothing of any screen."""

import json
import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from elevens.analysis.hints import Hint, hint
from elevens.analysis.plans import ends_a_turn, with_plan
from elevens.analysis.review import Review, review
from elevens.basics.english import counted
from elevens.basics.errors import DealError, InputError
from elevens.basics.naming import function
from elevens.basics.record import Record
from elevens.blind.player import Player
from elevens.blind.players import player_for
from elevens.cards import Card
from elevens.cards.spelling import parse_cards
from elevens.playing.moves import Move, MoveLike
from elevens.playing.position import Position
from elevens.reading.given import Text
from elevens.reading.moves import read_move_list
from elevens.reading.options import USUAL_READING
from elevens.reading.saved_game import KIND, SavedGame
from elevens.running.deadline import time_limit
from elevens.running.progress import no_progress
from elevens.running.saves import SaveFile
from elevens.search.results import USUAL_LIMITS, Limits


class Session:
    """A game that can be played, undone, redone and saved. Get one from `elevens.play` or `coach`.

    In a game with real cards the stock is not known, so each move says what `came_up`. `start`
    then knows the cards seen so far, which is all that a review or a save needs.
    """

    def __init__(
        self,
        start: Position,
        moves: Iterable[MoveLike] = (),
        opened: Path | None = None,
        *,
        real_cards: bool = False,
    ) -> None:
        """`opened` is the file that the game came from, which need not be a save."""
        self.rules = start.rules
        self.moves: tuple[Move, ...] = ()
        self._positions = [start]
        self._is_told_the_cards = real_cards
        self._ahead = start.known_ahead()  # the cards that have come up, or will, by place
        self._turned_up: list[dict[int, Card]] = []  # by each move
        self._undone: list[Move] = []  # the last one is the next to redo
        self._turn_starts: list[int] = []  # how many moves had been made before each `play_turn`
        is_a_new_turn = True
        for move in moves:
            if is_a_new_turn:
                self._turn_starts.append(len(self.moves))
            before = self.position
            is_a_new_turn = ends_a_turn(before, self.play(move))
        self._file = SaveFile(KIND, opened)
        self._kept = self._progress()

    @property
    def start(self) -> Position:
        """Where the game began, with whatever has been learned of its stock since."""
        first = self._positions[0]
        return first.knowing(self._seen()) if self._is_told_the_cards else first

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
        return bool(self.moves) and not self.position.won and self._progress() != self._kept

    def play(self, move: MoveLike, came_up: str | Sequence[Card] | None = None) -> Move:
        """Make a legal move, or raise InputError and change nothing.

        With real cards, `came_up` are those that it turns up: into its slots, the lowest first; or
        the stock's new top and then the waste's. What was undone can still be redone if this is
        its first move.
        """
        before = self.position
        move = before.move(move)
        places = before.places_turned_up(move)
        known = {place: self._ahead[place] for place in places if place in self._ahead}
        cards = known
        if came_up is not None or self._is_told_the_cards:
            cards = self._cards_at(places, list(known.values()) if came_up is None else came_up)
        if self._is_told_the_cards and cards:
            before = before.knowing(cards)
            self._positions[0].knowing(self._seen() | cards)  # refuses a card seen twice
        if cards != known:
            self._ahead = self._seen() | cards
        is_redone = self._undone[-1:] == [move] and cards == known
        self._undone = self._undone[:-1] if is_redone else []
        self._positions.append(before.play(move))
        self._turned_up.append(cards)
        self.moves += (move,)
        return move

    def play_turn(
        self, moves: Sequence[MoveLike] | str, came_up: str | Sequence[Card] | None = None
    ) -> tuple[Move, ...]:
        """Make several moves, such as a hint's `plan`, or none if one fails.

        Only the last may turn up cards, which are `came_up`.
        """
        if isinstance(moves, str):
            moves = read_move_list(Text(moves), USUAL_READING).moves(self.rules)
        if not moves:
            raise InputError("a turn has at least one move")
        made, state = len(self.moves), (self._ahead, list(self._undone))
        try:
            for move in moves[:-1]:
                if self.position.turns_up(legal := self.position.move(move)):
                    raise InputError(f"{legal} turns up a card, so it must be the turn's last move")
                self.play(legal)
            self.play(moves[-1], came_up)
        except InputError:
            self._take_back_to(made)
            self._ahead, self._undone = state
            raise
        self._turn_starts.append(made)
        return self.moves[made:]

    def undo_turn(self) -> tuple[Move, ...]:
        """Take back the moves of the last turn, if there is one, and return them."""
        kept = max((made for made in self._turn_starts if made < len(self.moves)), default=0)
        moves = self.moves[kept:]
        self._take_back_to(kept)
        return moves

    def _take_back_to(self, moves: int) -> None:
        while len(self.moves) > moves:
            self.undo()

    def _seen(self) -> dict[int, Card]:
        """The cards that the moves so far have turned up, by place."""
        return {place: card for cards in self._turned_up for place, card in cards.items()}

    def _cards_at(self, places: Sequence[int], told: str | Sequence[Card]) -> dict[int, Card]:
        if not self._is_told_the_cards:
            raise InputError(f"this game deals its own cards; {function('coach')} is told them")
        cards = parse_cards(told) if isinstance(told, str) else told
        if len(cards) != len(places):
            raise DealError(f"that move turns up {counted(len(places), 'card')}, not {len(cards)}")
        return dict(zip(places, cards, strict=True))

    @cached_property
    def _player(self) -> Player:
        return player_for(self.rules).with_table(False, no_progress)

    def hint(self, *, limits: Limits = USUAL_LIMITS) -> Hint:
        """Advice that does not use the order of the stock, with its `plan` for the whole turn.

        If the time in `limits` runs out, the plan may stop before the turn does.
        """
        player = self._player
        with time_limit(limits.max_seconds):
            advice = hint(self.position, player, limits)
            advice = with_plan(advice, player, self._is_told_the_cards, limits)
        return replace(advice, stock_given=not self._is_told_the_cards)

    def review(self) -> Review:
        """The review of the moves so far."""
        return review(self.start, self.moves, self._player)

    def undo(self) -> Move | None:
        """Take back the last move, if there is one, and return it."""
        if not self.moves:
            return None
        self._positions.pop()
        self._turned_up.pop()
        self._turn_starts = [made for made in self._turn_starts if made < len(self.moves) - 1]
        self._undone.append(self.moves[-1])
        self.moves = self.moves[:-1]
        return self._undone[-1]

    def redo(self) -> Move | None:
        """Make again the move last taken back, if there is one, and return it."""
        return self.play(self._undone[-1]) if self._undone else None

    def save(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """Save the game, or raise InputError. Only `force` replaces a file other than its save."""
        self._file.write(os.fspath(path), self._text().encode(), force)
        self._kept = self._progress()

    def suggested_name(self, folder: Path | None = None) -> str:
        """A name to save under: the game's own file, or else one that is free in the folder."""
        return self._file.suggested_name(f"{self.rules.name}-{self.start.deal}", folder)

    def to_dict(self) -> Record:
        """The game as its save holds it."""
        return dict(json.loads(self._text()))

    def _progress(self) -> tuple[object, ...]:
        return self.moves, self._seen()

    def _text(self) -> str:
        return SavedGame(self.start.deal, self.start, self.moves).text()

"""A game of Onze between people and computers, which can be undone, saved and resumed."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from elevens.basics.errors import DealError, IllegalMoveError, InputError
from elevens.cards import CARDS_BY_CODE, Card
from elevens.multiplayer.onze.game import OnzeAction, Round
from elevens.multiplayer.onze.saved import SavedOnze, check_format
from elevens.multiplayer.onze.simulate import OnzeGame
from elevens.reading.saved_game import ONZE_KIND
from elevens.running.saves import SaveFile, fields_of


@dataclass(frozen=True)
class OnzeStep:
    """One action, as everyone at the table saw it."""

    round: int  # from 1
    seat: int
    action: OnzeAction
    taken: Card | None  # the discard, if it was taken
    out_of_turn: bool
    reshuffles: bool  # whether the discards then became the draw pile


class OnzeSession:
    """The `game` as it stands, who plays it, and the `steps` that have led there."""

    def __init__(self, saved: SavedOnze, opened: Path | None = None) -> None:
        """Raise IllegalMoveError unless the actions that are `saved` can be played."""
        self.company = saved.company
        self._start = replace(saved, actions=())
        self._file = SaveFile(ONZE_KIND, opened)
        self._begin()
        for number, actions in enumerate(saved.actions, 1):
            for place, action in enumerate(actions, 1):
                if not (self.round and self._is_legal(self.round, number, action)):
                    raise IllegalMoveError(f"round {number}, action {place}: {action} is not legal")
                self.play(action)
        self._kept = list(self.steps)

    @classmethod
    def resumed(cls, content: bytes, opened: Path | None) -> Self:
        """The game in a save's content, with every action checked."""
        fields = fields_of(content)
        check_format(fields)
        try:
            return cls(SavedOnze.from_fields(fields), opened)
        except InputError as error:
            raise DealError(f"the saved game of Onze is damaged: {error}") from None

    @property
    def round(self) -> Round | None:
        """The round in play; None once the game is over."""
        return next((round for round in self.game.rounds if not round.over), None)

    @property
    def is_over(self) -> bool:
        """Whether every round has been played."""
        return self.round is None

    @property
    def file(self) -> Path | None:
        """The game's own save, if it has one."""
        return self._file.path

    @property
    def unsaved(self) -> bool:
        """Whether a person has done anything that leaving now would lose."""
        return self._by_people(self.steps) != self._by_people(self._kept)

    def play(self, action: OnzeAction) -> OnzeStep:
        """Act for the seat that must, or raise IllegalMoveError and change nothing."""
        if (round := self.round) is None:
            raise IllegalMoveError("the game is over")
        seat, view, reshuffles = round.actor, round.view(), round.reshuffles
        round.play(action)
        step = OnzeStep(
            round.contract.round,
            seat,
            action,
            taken=CARDS_BY_CODE[view.discards[-1]] if action == "take" else None,
            out_of_turn=view.phase == "offer",
            reshuffles=round.reshuffles > reshuffles,
        )
        self.steps.append(step)
        return step

    def undo(self) -> OnzeStep | None:
        """Take back the last step of any person, with all that followed, and return it."""
        steps = self.steps
        places = [at for at, step in enumerate(steps) if step.seat in self.company.people]
        if not places:
            return None
        self._begin()
        for step in steps[: places[-1]]:
            self.play(step.action)
        return steps[places[-1]]

    def save(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """Save the game, or raise InputError. Only `force` replaces a file other than its save."""
        rounds = sorted({step.round for step in self.steps})
        actions = tuple(tuple(s.action for s in self.steps if s.round == n) for n in rounds)
        saved = replace(self._start, actions=actions)
        self._file.write(os.fspath(path), saved.text().encode(), force)
        self._kept = list(self.steps)

    def suggested_name(self, folder: Path | None = None) -> str:
        """A name to save under: the game's own file, or else one that is free in the folder."""
        return self._file.suggested_name(f"onze-{self.game.deal}", folder)

    def _begin(self) -> None:
        start, strategies = self._start, ["search"] * len(self.company.names)
        self.game = OnzeGame(start.deal, start.cards, strategies, start.any_suit, None)
        self.steps: list[OnzeStep] = []

    def _by_people(self, steps: list[OnzeStep]) -> list[OnzeStep]:
        return [step for step in steps if step.seat in self.company.people]

    @staticmethod
    def _is_legal(round: Round, number: int, action: OnzeAction) -> bool:
        return round.contract.round == number and action in round.legal_actions()

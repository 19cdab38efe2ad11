"""Eleven up and Paschen as states with legal actions. Tokens are in the purses or the till."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from elevens.cards.numbers import LAST_NUMBER
from elevens.errors import IllegalMoveError, InputError
from elevens.multiplayer._chance import Chance
from elevens.multiplayer.dice.rules import (
    MOST_THROWS,
    MOST_TOKENS,
    TARGET,
    DiceRules,
    ElevenUpRules,
    Ending,
    PaschenRules,
    check_amount,
    is_triple,
)

Action = Literal["throw", "keep", "pass"] | int  # a number is a stake
Outcome = Literal["pays", "takes", "cannot pay", "again"]


@dataclass(frozen=True)
class Throw:
    """One throw, and the tokens that the thrower paid, took or was unable to pay."""

    seat: int
    dice: tuple[int, ...]
    outcome: Outcome
    tokens: int


class DiceGame(ABC):
    """What the two games share: the purses, the till and the ending."""

    def __init__(self, players: int, tokens: int, ending: Ending, seed: int) -> None:
        check_amount("the number of tokens", tokens, MOST_TOKENS)
        if not 0 <= seed <= LAST_NUMBER:
            raise InputError(f"seeds run from 0 to {LAST_NUMBER}")
        self.purses = [tokens] * players
        self.till = 0
        self.turn = 0
        self.tills = self.throws = 0
        self.ending = ending
        self.ended: Literal["tills", "throws", "broke", "limit"] | None = None
        self._chance = Chance(seed)

    def legal_actions(self) -> Sequence[Action]:
        """What the seat in turn may do. A computer player takes the first."""
        return () if self.ended else self._actions()

    def play(self, action: Action) -> Throw | None:
        """Act for the seat in turn, and return the throw if that was the action."""
        if action not in self.legal_actions():
            raise IllegalMoveError(f"{action} is not allowed now")
        return self._play(action)

    @abstractmethod
    def _actions(self) -> Sequence[Action]: ...

    @abstractmethod
    def _play(self, action: Action) -> Throw | None: ...

    def _cannot_pay(self, seat: int, tokens: int) -> bool:
        return self.ending.broke and self.purses[seat] < tokens

    def _pay_in(self, seat: int, tokens: int) -> None:
        self.purses[seat] -= tokens
        self.till += tokens

    def _after_throw(self, outcome: Outcome, all_pay_next: bool) -> None:
        self.throws += 1
        if outcome == "cannot pay":
            self.ended = "broke"
        elif self.tills == self.ending.tills:
            self.ended = "tills"
        elif self.throws == self.ending.throws:
            self.ended = "throws"
        elif all_pay_next and self.ending.broke and min(self.purses) < 1:
            self.ended = "broke"
        elif self.throws == MOST_THROWS:
            self.ended = "limit"


class ElevenUp(DiceGame):
    """After a till is taken, the next player throws."""

    def __init__(self, rules: ElevenUpRules, tokens: int, ending: Ending, seed: int) -> None:
        if rules.uncapped:
            raise InputError("playing with doubling needs an agreed maximum: give --maximum N")
        super().__init__(rules.players, tokens, ending, seed)
        self.rules = rules
        self._start_till()

    def _actions(self) -> Sequence[Action]:
        return ("throw",)

    def _play(self, action: Action) -> Throw:
        seat, dice = self.turn, self._chance.throw(2)
        tokens = self.rules.payment(sum(dice), self.till)
        outcome: Outcome = "pays"
        if sum(dice) == TARGET:
            outcome, tokens = "takes", self.till
            self._pay_in(seat, -tokens)
            self.tills += 1
        elif self._cannot_pay(seat, tokens):
            outcome = "cannot pay"
        else:
            self._pay_in(seat, tokens)
        self._after_throw(outcome, outcome == "takes")
        if outcome == "takes" and not self.ended:
            self._start_till()
        self.turn = (seat + 1) % len(self.purses)
        return Throw(seat, dice, outcome, tokens)

    def _start_till(self) -> None:
        for seat in range(len(self.purses)):
            self._pay_in(seat, 1)


class Paschen(DiceGame):
    """The first seat banks first, and the next seat is the one to the right.

    The till holds the stakes. Any that are unsettled when the game ends go back.
    """

    def __init__(self, rules: PaschenRules, tokens: int, ending: Ending, seed: int) -> None:
        super().__init__(rules.players, tokens, ending, seed)
        self.rules = rules
        self._open_bank(0)

    def _actions(self) -> Sequence[Action]:
        if self.turn != self.banker:
            purse = self.purses[self.turn] if self.ending.broke else self.rules.stake
            return range(min(self.rules.stake, purse), 0, -1)
        return ("throw",) if self._stakes else ("keep", "pass")

    def _play(self, action: Action) -> Throw | None:
        if action == "throw":
            return self._throw()
        if isinstance(action, int):
            self._stakes[self.turn] = action
            self._pay_in(self.turn, action)
            self.turn = (self.turn + 1) % len(self.purses)
        else:
            self._open_bank(self.banker + (action == "pass"))
        return None

    def _throw(self) -> Throw:
        banker, dice, staked = self.banker, self._chance.throw(3), self.till
        wins = self.rules.banker_wins(dice)
        outcome: Outcome = "again" if wins is None else "takes" if wins else "pays"
        if outcome == "pays" and self._cannot_pay(banker, staked):
            outcome = "cannot pay"
        elif wins is not None:
            self._pay_in(banker, -staked if wins else staked)
            self._pay_out(0 if wins else 2)
            self.tills += 1
        self._after_throw(outcome, wins is not None)
        if self.ended:
            self._pay_out(1)
        elif wins is not None and not is_triple(dice):  # after a triple the banker chooses
            self._open_bank(banker + (not wins))
        return Throw(banker, dice, outcome, staked)

    def _pay_out(self, times: int) -> None:
        for seat, stake in self._stakes.items():
            self._pay_in(seat, -times * stake)
        self._stakes.clear()

    def _open_bank(self, seat: int) -> None:
        self.banker = seat % len(self.purses)
        self.turn = (seat + 1) % len(self.purses)
        self._stakes: dict[int, int] = {}


def new_game(rules: DiceRules, tokens: int, ending: Ending, seed: int) -> ElevenUp | Paschen:
    """The game for these rules, with every player holding `tokens`."""
    if isinstance(rules, PaschenRules):
        return Paschen(rules, tokens, ending, seed)
    return ElevenUp(rules, tokens, ending, seed)

"""Onze on plain prompts, with each person's hand shown to them alone."""

from __future__ import annotations

import sys
from functools import partial
from typing import TYPE_CHECKING

from elevens.basics.english import counted
from elevens.basics.errors import InputError
from elevens.cards import CARDS_BY_CODE, Card
from elevens.cards.spelling import parse_cards
from elevens_cli import status
from elevens_cli.terminal.games import table_rules_lines
from elevens_cli.terminal.leaving import closing_stops_us, how_to_go_on, keep_saved, rescued
from elevens_cli.terminal.multiplayer import onze_text, prompts
from elevens_cli.terminal.picture import card_text, cards_text
from elevens_cli.terminal.streams import folded, remark, say
from elevens_cli.wording import table_rules

if TYPE_CHECKING:
    from elevens import OnzeAction, OnzeSession, OnzeStep, Round, SeatView

_WORDS: dict[str, dict[str, OnzeAction]] = {
    "draw": {"take": "take", "yes": "take", "": "draw", "draw": "draw", "no": "draw"},
    "offer": {"take": "take", "yes": "take", "": "pass", "pass": "pass", "no": "pass"},
}
_HOW = {
    "draw": "Type take for the discard, or draw (or just Enter) for the pile.",
    "offer": "Type take for the discard, at no cost, or pass (or just Enter).",
    "throw": "Type one card of your hand, such as 7C, 10H or JK.",
}
_MORE = "Also undo, and save (or save FILE), which keeps the game saved from then on."


class _UndoneError(Exception):
    """A step was taken back, so the question that was being asked no longer stands."""


class OnzePrompts:
    """A game in progress. With several people, the screen is cleared as the keyboard moves."""

    def __init__(self, session: OnzeSession) -> None:
        self._session, self._names = session, session.company.names
        self._log: list[str] = []  # what everyone may know of this round
        self._read: dict[int, int] = {}  # how much of it each person has been shown
        self._looking: int | None = None  # whose hand is on a screen that others share
        self._is_shared = len(session.company.people) > 1
        self._is_behind = False  # whether the last try to keep it saved failed

    def play(self) -> int:
        """Play the rounds, asking the people and answering for the computers; the exit status."""
        session = self._session
        say(*onze_text.ruling_lines(session.game.ruling))
        say(f"Deal {session.game.deal}.", prompts.COMMANDS, _MORE)
        if session.game.finished:
            say("", *self._score())
        at_terminal = bool(sys.stdin) and sys.stdin.isatty()  # which a closed one no longer says
        try:
            with closing_stops_us(), prompts.sitting(self._leave):
                while round := session.round:
                    self._play_round(round)
        finally:
            self._keep_saved()
            if (at_terminal or self._is_behind) and rescued(session, "onze play"):
                self._is_behind = False
            if session.file and not (session.is_over or session.unsaved):
                remark(f"The game is saved; {how_to_go_on(session.file, 'onze play')}")
        return status.BAD_INPUT if self._is_behind else status.DONE

    def _play_round(self, round: Round) -> None:
        """Play it to its end, or until a step is undone."""
        self._take_up(round)
        while not round.over:
            is_a_person = round.actor in self._session.company.people
            try:
                action = self._ask(round) if is_a_person else self._computer(round)
            except _UndoneError:
                return
            self._tell(*self._told(self._session.play(action)))
        self._hide()
        say("", onze_text.outcome_line(round, self._names))
        for seat, count in enumerate(round.counts):
            if seat != round.winner:
                say(f"{self._names[seat]} counts {count.score}:", *onze_text.count_lines(count))
        say("", *self._score())

    def _take_up(self, round: Round) -> None:
        """Begin the round's log. In mid-round, a person has read it up to their own last step."""
        steps = [step for step in self._session.steps if step.round == round.contract.round]
        self._log, self._read = [], dict.fromkeys(self._session.company.people, 0)
        for step in steps:
            if step.seat in self._read:
                self._read[step.seat] = len(self._log)
            self._log += self._told(step)
        if not self._is_shared:
            say("", onze_text.contract_line(round.contract))
            say(*self._log[max(self._read.values(), default=0) :])
        if not steps:
            self._tell(f"{self._names[round.turn]} starts.")

    def _computer(self, round: Round) -> OnzeAction:
        return self._session.game.computer_action(round)

    def _ask(self, round: Round) -> OnzeAction:
        self._keep_saved()
        seat, view = round.actor, round.view()
        if self._is_shared:
            self._hand_over(round)
        say(f"  {self._names[seat]}'s hand: {cards_text(view.sorted_hand())}")
        if view.phase == "throw":
            drew = card_text(CARDS_BY_CODE[view.hand[-1]])
            question = f"you gained the {drew}; throw which card"
        else:
            top = card_text(CARDS_BY_CODE[view.discards[-1]])
            pile = f"or draw from {counted(len(round.draw_pile), 'card')}"
            question = f"take the {top} {pile if view.phase == 'draw' else 'out of turn or pass'}"
        return prompts.ask(
            f"{self._names[seat]}, {question}?",
            partial(_action, view),
            auto=partial(self._computer, round),
            hint=partial(self._hint, round),
            score=self._score,
            rules=partial(_rules, round),
            how=_HOW[view.phase],
            more=prompts.More(_MORE, self._obey),
        )

    def _hand_over(self, round: Round) -> None:
        """Have the keyboard passed to the person who must act, and tell them what they missed."""
        seat = round.actor
        if self._looking != seat:
            self._hide()
            prompt = f"Pass the keyboard to {self._names[seat]}, then press Enter:"
            while answer := prompts.read_line(prompt):
                if answer.lower() in ("?", "rules"):
                    say(*_rules(round))
                elif not self._obey(answer):
                    break
            say("", onze_text.contract_line(round.contract))
        say(*self._log[self._read[seat] :])
        self._looking, self._read[seat] = seat, len(self._log)

    def _obey(self, answer: str) -> bool:
        """Undo or save, if that is what was typed."""
        word, _, name = answer.partition(" ")
        if answer.lower() in ("undo", "u"):
            self._undo()
        elif word.lower() == "save":
            self._save(name.strip() or self._session.suggested_name())
        else:
            return False
        return True

    def _undo(self) -> None:
        step = self._session.undo()
        if step is None:
            say("There is nothing to undo.")
            return
        self._hide()
        say(f"Undone: {self._names[step.seat]} {_deed(step)}.")
        raise _UndoneError

    def _save(self, name: str) -> None:
        try:
            self._session.save(name)
        except InputError as error:
            say(*folded(f"Not saved: {error}."))
        else:
            self._is_behind = False
            say(f"Saved in {self._session.file}, as it will be after every move.")

    def _keep_saved(self) -> None:
        """A game that has a file is saved after every change."""
        session = self._session
        if session.file and session.unsaved:
            self._is_behind = not keep_saved(session, session.file)

    def _hint(self, round: Round) -> list[str]:
        hand = self._session.game.hint(round)
        advice = [onze_text.take_line(hand)] if hand.discard else onze_text.throw_lines(hand)
        return [*onze_text.standing_lines(hand), *advice]

    def _told(self, step: OnzeStep) -> list[str]:
        lines = [] if step.action == "pass" else [f"{self._names[step.seat]} {_deed(step)}"]
        if step.reshuffles:
            lines.append("The discards are shuffled to make a new draw pile.")
        return lines

    def _tell(self, *lines: str) -> None:
        """Say what all may know: at once, unless people take turns at the screen."""
        self._log += lines
        if not self._is_shared:
            say(*lines)

    def _hide(self) -> None:
        if self._looking is not None:
            prompts.hide_screen()
        self._looking = None

    def _score(self) -> list[str]:
        return onze_text.sheet_lines(self._session.game, self._names)

    def _leave(self) -> list[str]:
        self._hide()
        return self._score()


def _rules(round: Round) -> list[str]:
    rules = table_rules_lines(table_rules.onze(round.contract.any_suit))
    return [*rules, "", onze_text.contract_line(round.contract)]


def _deed(step: OnzeStep) -> str:
    if isinstance(step.action, Card):
        return f"throws the {card_text(step.action)}"
    if step.taken is None:
        return "draws" if step.action == "draw" else "passes"
    return f"takes the {card_text(step.taken)}{' out of turn' if step.out_of_turn else ''}"


def _action(view: SeatView, answer: str) -> OnzeAction:
    if view.phase == "throw":
        return view.card_meant(parse_cards(answer))
    return prompts.choose(answer, _WORDS[view.phase])

"""Onze on plain prompts, with each person's hand shown to them alone."""

from collections.abc import Iterable
from functools import partial

from elevens.cards import CARDS_BY_CODE, Card, decode
from elevens.cards.spelling import parse_cards
from elevens.errors import InputError
from elevens.multiplayer.onze.advice import onze_hand
from elevens.multiplayer.onze.game import Action, Choice, Phase, Round, View
from elevens.multiplayer.onze.players import searcher
from elevens.multiplayer.onze.rules import is_wild
from elevens.multiplayer.onze.simulate import RoundResult
from elevens.wording import counted
from elevens_cli.play.multiplayer.prompts import (
    Company,
    ask,
    choose,
    hide_screen,
    read_line,
    sitting,
)
from elevens_cli.views.multiplayer import onze_text
from elevens_cli.views.picture import card_text, cards_text
from elevens_cli.views.terminal import say

_TAKE = dict.fromkeys(("take", "yes"), Choice.TAKE)
_WORDS = {
    Phase.DRAW: _TAKE | dict.fromkeys(("", "draw", "no"), Choice.DRAW),
    Phase.OFFER: _TAKE | dict.fromkeys(("", "pass", "no"), Choice.PASS),
}
_HOW = {
    Phase.DRAW: "Type take for the discard, or draw (or just Enter) for the pile.",
    Phase.OFFER: "Type take for the discard, at no cost, or pass (or just Enter).",
    Phase.THROW: "Type one card of your hand, such as 7C, 10H or JK.",
}


class OnzeTable:
    """A game in progress. With several people, the screen is cleared as the keyboard moves."""

    def __init__(self, company: Company) -> None:
        self._company = company
        self._sheet: list[RoundResult] = []
        self._log: list[str] = []  # what everyone may know of this round
        self._read = dict.fromkeys(company.people, 0)  # how much of it each person has been shown
        self._looking: int | None = None  # whose hand is on a screen that others share

    def play(self, rounds: Iterable[Round]) -> None:
        """Play the rounds, asking the people and answering for the computers."""
        with sitting(self._leave):
            for round in rounds:
                self._play_round(round)

    def _play_round(self, round: Round) -> None:
        names = self._company.names
        self._log, self._read = [], dict.fromkeys(self._read, 0)
        self._tell(f"\n{onze_text.contract_line(round.contract)} {names[round.turn]} starts.")
        while not round.over:
            seat, view, reshuffles = round.actor, round.view(), round.reshuffles
            action = self._ask(round) if seat in self._company.people else searcher(view)
            round.play(action)
            if action is not Choice.PASS:
                self._tell(f"{names[seat]} {_deed(view, action)}")
            if round.reshuffles > reshuffles:
                self._tell("The discards are shuffled to make a new draw pile.")
        self._hide()
        self._sheet.append(RoundResult.of(round))
        say("", onze_text.outcome_line(self._sheet[-1], names))
        for seat, count in enumerate(round.counts()):
            if seat != round.winner:
                say(f"{names[seat]} counts {count.score}:", *onze_text.count_lines(count))
        say("", *self._score())

    def _ask(self, round: Round) -> Action:
        seat, view = round.actor, round.view()
        name = self._company.names[seat]
        if len(self._read) > 1:
            if self._looking != seat:
                self._hide()
                read_line(f"Pass the keyboard to {name}, then press Enter:")
            say(*self._log[self._read[seat] :])
            self._looking, self._read[seat] = seat, len(self._log)
        say(f"  {name}'s hand: {_hand_text(view)}")
        if view.phase is Phase.THROW:
            drew = card_text(CARDS_BY_CODE[view.hand[-1]])
            question = f"you gained the {drew}; throw which card"
        else:
            top = card_text(CARDS_BY_CODE[view.discards[-1]])
            pile = f"or draw from {counted(len(round.draw_pile), 'card')}"
            question = (
                f"take the {top} {pile if view.phase is Phase.DRAW else 'out of turn or pass'}"
            )
        return ask(
            f"{name}, {question}?",
            partial(_action, view),
            auto=partial(searcher, view),
            hint=partial(_hint, view),
            score=self._score,
            how=_HOW[view.phase],
        )

    def _tell(self, line: str) -> None:
        """Say what all may know: at once, unless people take turns at the screen."""
        self._log.append(line)
        if len(self._read) < 2:
            say(line)

    def _hide(self) -> None:
        if self._looking is not None:
            hide_screen()
        self._looking = None

    def _score(self) -> list[str]:
        return onze_text.sheet_lines(self._sheet, self._company.names)

    def _leave(self) -> list[str]:
        self._hide()
        return self._score()


def _deed(view: View, action: Action) -> str:
    if isinstance(action, Card):
        return f"throws the {card_text(action)}"
    if action is Choice.DRAW:
        return "draws"
    out_of_turn = " out of turn" * (view.phase is Phase.OFFER)
    return f"takes the {card_text(CARDS_BY_CODE[view.discards[-1]])}{out_of_turn}"


def _hand_text(view: View) -> str:
    """The hand sorted as suits the contract, with the wild cards last."""
    by_suit = view.contract.runs and not view.contract.any_suit
    return cards_text(
        sorted(decode(view.hand), key=lambda c: (is_wild(c), c.suit if by_suit else "", c))
    )


def _action(view: View, answer: str) -> Action:
    if view.phase is not Phase.THROW:
        return choose(answer, _WORDS[view.phase])
    named = parse_cards(answer)
    if len(named) != 1:
        raise InputError("a player throws one card")
    wanted = named[0]
    held = {c for c in decode(view.hand) if c.rank == wanted.rank and wanted.suit in ("", c.suit)}
    if len(held) != 1:
        raise InputError(f"{wanted} {'needs its suit' if held else 'is not in your hand'}")
    return held.pop()


def _hint(view: View) -> list[str]:
    top = () if view.phase is Phase.THROW else decode(view.discards[-1:])
    hand = onze_hand(
        decode(view.hand),
        view.contract.round,
        discard=top,
        seen=decode(view.discards[: len(view.discards) - len(top)] + view.shown),
        any_suit=view.contract.any_suit,
    )
    advice = [onze_text.take_line(hand, top[0])] if top else onze_text.throw_lines(hand)
    return [*onze_text.standing_lines(hand), *advice]

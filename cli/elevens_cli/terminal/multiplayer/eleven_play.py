"""A match of Eleven on plain prompts."""

from functools import partial
from typing import TYPE_CHECKING

from elevens import eleven_hint
from elevens.cards.spelling import parse_cards
from elevens_cli.terminal.games import table_rules_lines
from elevens_cli.terminal.multiplayer import eleven_text
from elevens_cli.terminal.multiplayer.prompts import COMMANDS, ask, sitting
from elevens_cli.terminal.streams import say
from elevens_cli.wording import table_rules

if TYPE_CHECKING:
    from elevens import Company, ElevenMatch

_HOW = "Type two cards that sum to 11, such as 4 7; with no such pair, press Enter to draw."


def _rules() -> list[str]:
    return table_rules_lines(table_rules.eleven())


def play_match(match: "ElevenMatch", company: "Company") -> None:
    """Play every hand, asking the people and answering for the computers."""
    names = company.names
    score = partial(eleven_text.sheet_lines, match, names)

    def act(answer: str) -> None:
        match.play(None if answer in ("", "d", "draw") else parse_cards(answer))

    def hint() -> list[str]:
        layout = match.hands[-1].layout
        return eleven_text.capture_lines(eleven_hint(layout).moves if layout else [])

    say(*eleven_text.rules_lines(match.players, len(match.deals[0]), match.ruling))
    say(f"Deal {match.deal}.", COMMANDS)
    with sitting(score):
        say(*eleven_text.draw_lines(match, names))
        while match.deal_next():
            number, hand = len(match.hands), match.hands[-1]
            dealer = names[match.seating(number - 1)[-1]]
            say("", f"Hand {number}: {dealer} deals")
            if match.turn not in company.people:
                say(*eleven_text.layout_lines(match.places))
            while actions := hand.legal_actions():
                name, best = names[match.turn], partial(match.play, actions[0])
                if match.turn in company.people:
                    say(*eleven_text.layout_lines(match.places), f"  Stock: {len(hand.stock)}")
                    prompt = f"{name}, two cards or Enter to draw:"
                    ask(prompt, act, auto=best, hint=hint, score=score, rules=_rules, how=_HOW)
                else:
                    best()
                hand = match.hands[-1]
                assert hand.last  # a turn was just played
                say(f"{name} {eleven_text.turn_text(hand.last)}")
            say("", *score())
        say(eleven_text.result_line(match, names))

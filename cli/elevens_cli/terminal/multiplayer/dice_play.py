"""Eleven up and Paschen on plain prompts."""

from functools import partial
from typing import TYPE_CHECKING

from elevens.basics.english import counted, percent
from elevens.basics.errors import InputError
from elevens_cli.terminal.games import table_rules_lines
from elevens_cli.terminal.multiplayer import dice_text
from elevens_cli.terminal.multiplayer.prompts import COMMANDS, ask, choose, sitting
from elevens_cli.terminal.streams import say
from elevens_cli.wording import table_rules

if TYPE_CHECKING:
    from elevens import Company, DiceAction, DiceGame


def play_dice(game: "DiceGame", company: "Company") -> None:
    """Play to the agreed ending, asking the people and answering for the computers."""
    names = company.names
    say(*dice_text.opening_lines(game.setting), f"Seed {game.seed}.", COMMANDS, "")
    with sitting(partial(dice_text.purses_lines, game, names)):
        while actions := game.legal_actions():
            name = names[game.turn]
            action = _ask(game, company) if game.turn in company.people else actions[0]
            if throw := game.play(action):
                say(dice_text.throw_text(throw, names))
                if throw.outcome == "takes" and not game.ended:
                    say(*dice_text.purses_lines(game, names))
            elif isinstance(action, int):
                say(f"{name} stakes {action:,}")
            else:
                say(f"{name} {'keeps' if action == 'keep' else 'passes'} the bank")
        say("", *dice_text.ending_lines(game, names))


def _ask(game: "DiceGame", company: "Company") -> "DiceAction":
    actions = game.legal_actions()
    first = actions[0]
    words: dict[str, DiceAction] = {"": first, **{a: a for a in actions[:2] if isinstance(a, str)}}
    if first == "throw":
        question, how = f"till {game.till:,}, Enter to throw", "Press Enter to throw."
    elif first == "keep":
        question, how = "a triple: keep or pass the bank", "Type keep or pass."
    elif first == 1:
        question, how = "Enter to stake 1", "Press Enter to stake 1."
    else:
        question = f"stake 1 to {first:,}"
        how = f"Type a stake from 1 to {first:,}, or press Enter for the most."

    def act(answer: str) -> "DiceAction":
        if not (isinstance(first, int) and answer.isdecimal()):
            return choose(answer, words)
        if int(answer) not in actions:
            raise InputError("that stake is not allowed")
        return int(answer)

    return ask(
        f"{company.names[game.turn]} ({counted(game.purses[game.turn], 'token')}), {question}:",
        act,
        auto=lambda: first,
        hint=lambda: [_hint(game)],
        score=partial(dice_text.purses_lines, game, company.names),
        rules=lambda: table_rules_lines(table_rules.dice(game.rules)),
        how=how,
    )


def _hint(game: "DiceGame") -> str:
    chance, gain = game.prospects()
    if game.rules.name == "paschen":
        return (
            f"The banker wins {percent(chance)} of settlements: no stake or bank gains on average."
        )
    return (
        f"A throw takes the till {percent(chance)} of the time. This one is worth {gain:+.2f} "
        f"tokens on average, and a twelve would cost {game.rules.payment(12, game.till):,}."
    )

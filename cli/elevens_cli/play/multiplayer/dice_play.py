"""Eleven up and Paschen on plain prompts."""

from functools import partial

from elevens.errors import InputError
from elevens.multiplayer.dice.game import Action, ElevenUp, Paschen
from elevens.multiplayer.dice.odds import TAKE, paschen_odds, throw_value
from elevens.wording import counted, percent
from elevens_cli.play.multiplayer.prompts import Company, ask, choose, sitting
from elevens_cli.views.multiplayer.dice_text import ending_lines, purses_lines, throw_text
from elevens_cli.views.terminal import say


def play_dice(game: ElevenUp | Paschen, company: Company) -> None:
    """Play to the agreed ending, asking the people and answering for the computers."""
    names = company.names
    with sitting(partial(purses_lines, game, names)):
        while actions := game.legal_actions():
            name = names[game.turn]
            action = _ask(game, company) if game.turn in company.people else actions[0]
            if throw := game.play(action):
                say(throw_text(throw, names))
                if throw.outcome == "takes" and not game.ended:
                    say(*purses_lines(game, names))
            elif isinstance(action, int):
                say(f"{name} stakes {action:,}")
            else:
                say(f"{name} {'keeps' if action == 'keep' else 'passes'} the bank")
        say("", *ending_lines(game, names))


def _ask(game: ElevenUp | Paschen, company: Company) -> Action:
    actions = game.legal_actions()
    first = actions[0]
    words: dict[str, Action] = {"": first, **{a: a for a in actions[:2] if isinstance(a, str)}}
    if first == "throw":
        question, how = f"till {game.till:,}, Enter to throw", "Press Enter to throw."
    elif first == "keep":
        question, how = "a triple: keep or pass the bank", "Type keep or pass."
    else:
        question = f"stake 1 to {first:,}" if first != 1 else "Enter to stake 1"
        how = f"Type a stake from 1 to {first:,}, or press Enter for the most."

    def act(answer: str) -> Action:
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
        score=partial(purses_lines, game, company.names),
        how=how,
    )


def _hint(game: ElevenUp | Paschen) -> str:
    if isinstance(game, Paschen):
        wins = percent(paschen_odds(game.rules).banker_win_probability)
        return f"The banker wins {wins} of settlements: no stake or bank gains on average."
    return (
        f"A throw takes the till {percent(TAKE)} of the time. This one is worth "
        f"{throw_value(game.rules, game.till):+.2f} tokens on average, "
        f"and a twelve would cost {game.rules.payment(12, game.till):,}."
    )

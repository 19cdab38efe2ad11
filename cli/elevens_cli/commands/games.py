"""`elevens games`."""

from typing import Annotated

import typer

from elevens.rules.balance import why_never_won
from elevens.rules.catalog import game, game_names
from elevens.rules.kinds import kinds_of
from elevens.rules.model import Rules
from elevens_cli.commands import options
from elevens_cli.views.picture import rules_lines
from elevens_cli.views.terminal import print_json, say

app = typer.Typer()


@app.command()
def games(
    name: Annotated[
        str | None, typer.Argument(metavar="[GAME]", help="A game's name, or a rule file.")
    ] = None,
    slots: options.Slots = None,
    decks: options.Decks = None,
    toml: Annotated[
        bool, typer.Option("--toml", help="Print the game's rule file, to start your own from.")
    ] = False,
    as_json: options.Json = False,
) -> None:
    """List the solitaires, or state one's rules.

    Example: elevens games fifteens
    """
    if toml:
        if name is None or slots or decks or as_json:
            raise typer.BadParameter("--toml takes a game and no other option")
        print(game(name).source, end="")
        return
    chosen = [game(each, slots=slots, decks=decks) for each in ([name] if name else game_names())]
    if as_json:
        for rules in chosen:
            print_json(_fields(rules))
    elif name:
        say(*_statement(chosen[0]))
    else:
        say(*_table(chosen))


def _fields(rules: Rules) -> dict[str, object]:
    return {
        **rules.identity(),
        "title": rules.title,
        "slots": rules.slots,
        "decks": rules.decks,
        "choices_matter": kinds_of(rules).has_choices,
        "rules": str(rules),
    }


def _statement(rules: Rules) -> list[str]:
    lines = rules_lines(rules)
    if rules.aliases:
        lines.append(f"Also called: {', '.join(rules.aliases)}.")
    if reason := why_never_won(rules):
        lines.append(f"No deal can be won: {reason}.")
    if kinds_of(rules).has_choices:
        return [*lines, "Choices can matter: the order of moves may change the result."]
    return [*lines, "Choices do not matter: every order of moves ends alike."]


def _table(chosen: list[Rules]) -> list[str]:
    width = max(len(rules.name) for rules in chosen)
    lines = [f"{'GAME':<{width}}  SLOTS  CARDS  CHOICES  LEGAL GROUPS"]
    for rules in chosen:
        choices = "matter" if kinds_of(rules).has_choices else "no"
        lines.append(
            f"{rules.name:<{width}}  {rules.slots:>5}  {len(rules.deck):>5}  {choices:<7}  "
            + "; ".join(map(str, rules.forms))
        )
    return [*lines, "", "The table games are commands: duel, eleven, dice, onze."]

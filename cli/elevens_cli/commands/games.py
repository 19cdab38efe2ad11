"""`elevens games`."""

from typing import Annotated

import typer

import elevens
from elevens_cli.commands import options
from elevens_cli.terminal.games import games_table, statement_lines, table_rules_lines
from elevens_cli.terminal.streams import print_json, say
from elevens_cli.wording import table_rules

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
    """List the games, or state one's rules.

    Example: elevens games pyramid
    """
    if toml:
        if name is None or slots or decks or as_json:
            raise typer.BadParameter("--toml takes a game and no other option")
        say(*elevens.game(name).source.splitlines())
        return
    if name and (table_games := table_rules.stated(name)):
        if slots or decks:
            raise elevens.InputError("only a solitaire changes size; leave out --slots and --decks")
        _state(table_games, as_json)
        return
    chosen = [
        elevens.game(each, slots=slots, decks=decks)
        for each in ([name] if name else options.games_of_size(slots, decks))
    ]
    if as_json:
        for rules in chosen:
            print_json(rules.to_dict())
    elif name:
        say(*statement_lines(chosen[0]))
    else:
        say(*games_table(chosen))


def _state(table_games: dict[str, list[str]], as_json: bool) -> None:
    for number, (name, (title, *rules)) in enumerate(table_games.items()):
        if as_json:
            print_json({"game": name, "title": title, "rules": "\n".join(rules)})
        else:
            gap = [""] if number else []
            say(*gap, *table_rules_lines([title, *rules]))

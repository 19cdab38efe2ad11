"""`elevens dice`."""

from pathlib import Path
from typing import Annotated

import typer

import elevens
from elevens_cli.commands import multiplayer_options as arguments
from elevens_cli.commands import options
from elevens_cli.terminal.multiplayer import dice_text
from elevens_cli.terminal.multiplayer.dice_play import play_dice
from elevens_cli.terminal.multiplayer.prompts import company, headcount
from elevens_cli.terminal.plots import claim_plot
from elevens_cli.terminal.streams import progress, show

app = typer.Typer(
    name="dice",
    no_args_is_help=True,
    help="""Eleven up with two dice, and Paschen with three.

    Example: elevens dice odds --players 4
    """,
)


def _number(flag: str, text: str) -> object:
    return typer.Option(flag, metavar="N", help=text)


_Dice = Annotated[int, _number("--dice", "2 for Eleven up, 3 for Paschen.")]
_Doubling = Annotated[
    bool, typer.Option("--doubling", help="A twelve pays as much as the till holds.")
]
_Maximum = Annotated[int | None, _number("--maximum", "With --doubling: the most a twelve pays.")]
_Repeat = Annotated[
    bool,
    typer.Option("--repeat-different", help="Paschen: three different numbers are thrown again."),
]
_Stake = Annotated[int | None, _number("--stake", "Paschen: the most a player stakes; default 1.")]
_Tokens = Annotated[int, _number("--tokens", "What each player starts with.")]
_Tills = Annotated[int | None, _number("--tills", "End after N tills; 3 if no ending is given.")]
_Throws = Annotated[int | None, _number("--throws", "End after N throws.")]
_Broke = Annotated[bool, typer.Option("--until-broke", help="End when a player cannot pay.")]


@app.command()
def odds(
    players: arguments.Players = 2,
    dice: _Dice = 2,
    doubling: _Doubling = False,
    maximum: _Maximum = None,
    repeat: _Repeat = False,
    stake: _Stake = None,
    over: Annotated[
        list[int] | None, _number("--over", "The chance to be asked for more than N tokens.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Exact odds: the till, each seat's edge, the tokens to bring.

    Example: elevens dice odds --players 4 --doubling --maximum 50
    """
    rules = elevens.dice_rules(players, dice, doubling, maximum, repeat, stake)
    show(elevens.dice_odds(rules, over=over or ()), dice_text.odds_lines, as_json)


@app.command()
def simulate(
    players: arguments.Players = 2,
    dice: _Dice = 2,
    doubling: _Doubling = False,
    maximum: _Maximum = None,
    repeat: _Repeat = False,
    stake: _Stake = None,
    tokens: _Tokens = 100,
    tills: _Tills = None,
    throws: _Throws = None,
    broke: _Broke = False,
    seed: Annotated[int, _number("--seed", "The game's number, or the first game's.")] = 1,
    games: arguments.Games = 1,
    plot: Annotated[
        Path | None, typer.Option("--plot", metavar="FILE", help="Draw the purses: .png or .svg.")
    ] = None,
    force: options.Force = False,
    jobs: options.Jobs = None,
    as_json: options.Json = False,
) -> None:
    """Play a seeded game throw by throw, or sum up many.

    Example: elevens dice simulate --players 3 --tills 1
    """
    rules = elevens.dice_rules(players, dice, doubling, maximum, repeat, stake)
    game = elevens.dice_game(rules, tokens, tills, throws, until_broke=broke, seed=seed)
    if games != 1:
        if plot:
            raise elevens.InputError("--plot draws one game, so leave out --games")
        summary = elevens.dice_summary(game, games, jobs=jobs, progress=progress)
        show(summary, dice_text.summary_lines, as_json)
        return
    picture = claim_plot(plot, force) if plot else None
    game.play_out()
    if picture:
        dice_text.plot_purses(picture, game)
    show(game, dice_text.game_lines, as_json)


@app.command()
def play(
    players: arguments.TablePlayers = None,
    people: arguments.People = None,
    names: arguments.Names = None,
    dice: _Dice = 2,
    doubling: _Doubling = False,
    maximum: _Maximum = None,
    repeat: _Repeat = False,
    stake: _Stake = None,
    tokens: _Tokens = 100,
    tills: _Tills = None,
    throws: _Throws = None,
    broke: _Broke = False,
    seed: Annotated[int | None, _number("--seed", "The game's number; default: any.")] = None,
) -> None:
    """Play at the keyboard, people and computers in any mix.

    Example: elevens dice play --players 3
    """
    players = headcount(players, people, names)
    rules = elevens.dice_rules(players, dice, doubling, maximum, repeat, stake)
    seed = options.any_number() if seed is None else seed
    game = elevens.dice_game(rules, tokens, tills, throws, until_broke=broke, seed=seed)
    play_dice(game, company(players, people, names))

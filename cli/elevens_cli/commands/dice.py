"""`elevens dice`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from elevens.errors import InputError
from elevens.multiplayer.dice.game import new_game
from elevens.multiplayer.dice.odds import USUAL_AMOUNTS, eleven_up_odds, paschen_odds
from elevens.multiplayer.dice.rules import PLAYERS, DiceRules, ElevenUpRules, Ending, PaschenRules
from elevens.multiplayer.dice.simulate import play_out, simulate_dice
from elevens.multiplayer.seats import leaders
from elevens.wording import counted
from elevens_cli.commands import multiplayer_options as arguments
from elevens_cli.commands import options
from elevens_cli.play.multiplayer.dice_play import play_dice
from elevens_cli.play.multiplayer.prompts import COMMANDS, company
from elevens_cli.views.multiplayer import dice_text, sheets
from elevens_cli.views.plots import check_plot
from elevens_cli.views.terminal import print_json, progress, say, warn

app = typer.Typer(
    name="dice",
    no_args_is_help=True,
    help="""Eleven up with two dice, and Paschen with three.

    Example: elevens dice odds --players 4
    """,
)

_USUAL_TILLS = 3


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
_Tills = Annotated[
    int | None, _number("--tills", f"End after N tills; {_USUAL_TILLS} if no ending is given.")
]
_Throws = Annotated[int | None, _number("--throws", "End after N throws.")]
_Broke = Annotated[bool, typer.Option("--until-broke", help="End when a player cannot pay.")]


def _rules(
    players: int, dice: int, doubling: bool, maximum: int | None, repeat: bool, stake: int | None
) -> DiceRules:
    if dice == 2:
        if repeat or stake is not None:
            raise InputError("--repeat-different and --stake belong to Paschen: add --dice 3")
        return ElevenUpRules(players, doubling, maximum)
    if dice != 3:
        raise InputError(f"--dice is 2 for Eleven up or 3 for Paschen, not {dice}")
    if doubling or maximum is not None:
        raise InputError("--doubling and --maximum belong to the game with two dice")
    return PaschenRules(players, repeat, 1 if stake is None else stake)


def _ending(tills: int | None, throws: int | None, broke: bool) -> Ending:
    agreed = broke or (tills, throws) != (None, None)
    return Ending(tills if agreed else _USUAL_TILLS, throws, broke)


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
    rules = _rules(players, dice, doubling, maximum, repeat, stake)
    if isinstance(rules, PaschenRules):
        if over:
            raise InputError("--over belongs to the game with two dice")
        fair = paschen_odds(rules)
        lines, fields = dice_text.paschen_lines(fair), asdict(fair)
    else:
        till = eleven_up_odds(rules, over or USUAL_AMOUNTS)
        lines, fields = dice_text.odds_lines(rules, till), dice_text.odds_fields(rules, till)
        if rules.uncapped:
            warn("without --maximum the variance is infinite, and no number of tokens is safe")
    if as_json:
        print_json({**dice_text.identity(rules), "exact": True, **fields})
    else:
        say(dice_text.rules_line(rules), "", *lines)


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
    jobs: options.Jobs = None,
    as_json: options.Json = False,
) -> None:
    """Play a seeded game throw by throw, or sum up many.

    Example: elevens dice simulate --players 3 --tills 1
    """
    rules = _rules(players, dice, doubling, maximum, repeat, stake)
    ending, ruling = _ending(tills, throws, broke), dice_text.play_ruling(rules, broke)
    game = new_game(rules, tokens, ending, seed)
    if plot and games != 1:
        raise InputError("--plot draws one game, so leave out --games")
    if games != 1:
        with progress(games, "games") as advance:
            summary = simulate_dice(rules, tokens, ending, seed, games, jobs=jobs, advance=advance)
        lines = [f"{counted(games, 'game')} from seed {seed}.", *dice_text.summary_lines(summary)]
        fields = {"games": games, "endings": dict(sorted(summary.endings.items()))}
        fields |= {"mean_payment": summary.mean_payment, "mean_till": summary.mean_till}
        fields |= sheets.tally_fields(summary.seats)
    else:
        if plot:
            check_plot(plot)
        names, lines, history = sheets.numbered("Seat", players), [], [[tokens] * players]
        for throw in play_out(game):
            history.append(list(game.purses))
            purses = " ".join(map(str, game.purses))
            event = dice_text.throw_text(throw, names)
            lines.append(f"{game.throws:>3}. {event:<40} till {game.till:>3}, purses {purses}")
        lines += ["", *dice_text.ending_lines(game, names)]
        fields = {"ending": game.ended, "throws": game.throws, "tills": game.tills}
        fields |= {"purses": game.purses, "till": game.till}
        fields |= {"winners": sheets.from_one(leaders(game.purses))}
        if plot:
            title = dice_text.rules_line(rules).partition(":")[0]
            dice_text.plot_purses(plot, f"{title}, seed {seed}", history)
    if as_json:
        given = {"seed": str(seed), "tokens": tokens}
        print_json({**dice_text.identity(rules), **given, **fields, "ruling": ruling})
    else:
        say(dice_text.rules_line(rules), f"Ruling: {ruling}", "", *lines)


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
    table = company(players, people, names, PLAYERS, "Paschen" if dice == 3 else "Eleven up")
    rules = _rules(len(table.names), dice, doubling, maximum, repeat, stake)
    seed = arguments.any_number() if seed is None else seed
    game = new_game(rules, tokens, _ending(tills, throws, broke), seed)
    say(dice_text.rules_line(rules), f"Ruling: {dice_text.play_ruling(rules, broke)}")
    say(f"Seed {seed}. {COMMANDS}", "")
    play_dice(game, table)

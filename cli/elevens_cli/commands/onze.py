"""`elevens onze`."""

from typing import Annotated

import typer

import elevens
from elevens_cli.commands import multiplayer_options as arguments
from elevens_cli.commands import options
from elevens_cli.commands import reading as inputs
from elevens_cli.terminal.leaving import claim_save
from elevens_cli.terminal.multiplayer import onze_text
from elevens_cli.terminal.multiplayer.onze_play import OnzePrompts
from elevens_cli.terminal.multiplayer.prompts import company, headcount
from elevens_cli.terminal.streams import print_json, progress, say, show, warn

app = typer.Typer(
    name="onze",
    no_args_is_help=True,
    help="""Onze: seven rounds of contract rummy for 3 to 8 players.

    Example: elevens onze hand 7C 7D JK 9S 9H AH 2C 4D JS KH 5S --round 1
    """,
)

_Hand = Annotated[list[str], typer.Argument(metavar="CARDS", help="The hand; a joker is JK.")]
_AnySuit = Annotated[bool, typer.Option("--any-suit", help="A run may mix suits.")]


def _round(text: str) -> object:
    return typer.Option("-r", "--round", metavar="R", help=text)


@app.command()
def hand(
    cards: _Hand,
    round: Annotated[int, _round("The round, from 1 to 7.")],
    discard: Annotated[
        str, typer.Option("--discard", metavar="CARD", help="The top discard: take it or not?")
    ] = "",
    seen: Annotated[
        str, typer.Option("--seen", metavar="CARDS", help="Other cards that cannot be drawn.")
    ] = "",
    any_suit: _AnySuit = False,
    as_json: options.Json = False,
) -> None:
    """A hand's melds, what would help, and what to take and throw.

    Example: elevens onze hand 7C JK JK 9S 9H 9D 2C 4D JS KH 5S --round 1 --discard 7D
    """
    held = " ".join(cards)
    judged = elevens.onze_hand(held, round, discard=discard, seen=seen, any_suit=any_suit)
    if (size := len(judged.cards)) < judged.contract.dealt:
        warn(f"round {round} deals {judged.contract.dealt} cards, and the hand has {size}")
    show(judged, onze_text.hand_lines, as_json)


@app.command()
def score(
    cards: _Hand,
    melds: Annotated[
        list[str],
        typer.Option(
            "--melds",
            metavar="MELDS",
            help="The winner's melds, with / between them and each run in order.",
        ),
    ],
    round: Annotated[int | None, _round("Check that the melds are this round's contract.")] = None,
    any_suit: _AnySuit = False,
    as_json: options.Json = False,
) -> None:
    """A loser's least count against the winner's melds.

    Example: elevens onze score 7S 9D KH JK 6S --melds "7C 7D AH / 2S 3S 4S 5S"
    """
    count = elevens.onze_score(" ".join(cards), "/".join(melds), round=round, any_suit=any_suit)
    show(count, onze_text.score_lines, as_json)


@app.command()
def odds(
    round: Annotated[int | None, _round("One round; default: all.")] = None,
    deals: arguments.Deals = 1_000_000,
    first: arguments.First = 1,
    any_suit: _AnySuit = False,
    jobs: options.Jobs = None,
    as_json: options.Json = False,
) -> None:
    """The chance to be dealt each contract.

    Example: elevens onze odds --deals 100000
    """
    rounds = elevens.onze_odds(
        round, deals=deals, first=first, any_suit=any_suit, jobs=jobs, progress=progress
    )
    if as_json:
        for each in rounds:
            print_json(each.to_dict())
    else:
        say(*onze_text.odds_lines(rounds))


@app.command()
def simulate(
    deal: arguments.DealWords = None,
    players: arguments.TablePlayers = None,
    games: arguments.Games = 1,
    strategies: Annotated[
        str,
        typer.Option(
            "--strategies",
            metavar="LIST",
            help="By seat, of search, pairs and random; the last fills the table.",
        ),
    ] = "search",
    any_suit: _AnySuit = False,
    jobs: options.Jobs = None,
    as_json: options.Json = False,
    cards: inputs.Cards = None,
    top: inputs.Top = "first",
    column: inputs.Column = None,
    id_column: inputs.IdColumn = None,
) -> None:
    """A whole game between computer players, or the results of many.

    DEAL (default 1) is the first round's and decides the others. Many games count up from it.

    Example: elevens onze simulate 1 --players 4
    """
    given = " ".join(deal or ["1"]).strip()
    reading = elevens.ReadOptions(cards, top, column, id_column)
    game = elevens.onze_game(given, players, strategies, any_suit=any_suit, options=reading)
    if games == 1:
        show(game.play_out(), onze_text.game_lines, as_json)
    else:
        summary = elevens.onze_summary(game, games, jobs=jobs, progress=progress)
        show(summary, onze_text.summary_lines, as_json)


@app.command()
def play(
    deal: arguments.DealWords = None,
    players: arguments.TablePlayers = None,
    people: arguments.People = None,
    names: arguments.Names = None,
    save: options.Save = None,
    force: options.Force = False,
    any_suit: _AnySuit = False,
    cards: inputs.Cards = None,
    top: inputs.Top = "first",
    column: inputs.Column = None,
    id_column: inputs.IdColumn = None,
) -> int:
    """Play at the keyboard, people and computers in any mix.

    With several people, each hand is hidden before the keyboard is passed on. At a prompt, ?
    gives the rules, and you can undo or save. To go on with a saved game, give its file as DEAL.

    Example: elevens onze play --players 4
    """
    seated = None
    if (players, people, names) != (None, None, None):
        seated = company(headcount(players, people, names, fewest=3), people, names)
    given = " ".join(arguments.deal_to_play(deal))
    reading = elevens.ReadOptions(cards, top, column, id_column)
    session = elevens.onze_session(given, seated, any_suit=any_suit, options=reading)
    if save:
        claim_save(session, save, force)
        session.save(save, force=True)
    return OnzePrompts(session).play()

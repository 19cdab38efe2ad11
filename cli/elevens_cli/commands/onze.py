"""`elevens onze`."""

from typing import Annotated

import typer

from elevens.errors import InputError
from elevens.inputs.options import ReadOptions
from elevens.inputs.sources import read_cards
from elevens.multiplayer.onze.advice import onze_hand
from elevens.multiplayer.onze.count import check_contract, onze_score
from elevens.multiplayer.onze.game import rounds_of_game
from elevens.multiplayer.onze.players import STRATEGIES
from elevens.multiplayer.onze.rules import DECK, PLAYERS, ROUNDS, contract_of
from elevens.multiplayer.onze.simulate import play_game, simulate_onze, totals
from elevens.multiplayer.seats import check_players, leaders
from elevens.wording import counted, joined, quoted
from elevens_cli.commands import multiplayer_options as arguments
from elevens_cli.commands import options
from elevens_cli.commands import reading as inputs
from elevens_cli.play.multiplayer.onze_play import OnzeTable
from elevens_cli.play.multiplayer.prompts import COMMANDS, company
from elevens_cli.views.multiplayer import onze_odds, onze_text, sheets
from elevens_cli.views.terminal import print_json, progress, say, warn

app = typer.Typer(
    name="onze",
    no_args_is_help=True,
    help="""Onze: seven rounds of contract rummy for 3 to 7 players.

    Example: elevens onze hand 7C 7D JK 9S 9H AH 2C 4D JS KH 5S --round 1
    """,
)

_Hand = Annotated[list[str], typer.Argument(metavar="CARDS", help="The hand; a joker is JK.")]
_AnySuit = Annotated[bool, typer.Option("--any-suit", help="A run may mix suits.")]


def _round(text: str) -> object:
    return typer.Option("-r", "--round", metavar="R", help=text)


def _report(
    as_json: bool, any_suit: bool, ruling: str, fields: dict[str, object], lines: list[str]
) -> None:
    if as_json:
        print_json({**onze_text.identity(any_suit), **fields, "ruling": ruling})
    else:
        say(lines[0], *onze_text.ruling_lines(ruling), "", *lines[1:])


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
    top, gone = arguments.cards_of("--discard", discard), arguments.cards_of("--seen", seen)
    held = arguments.cards_of("hand", cards)
    judged = onze_hand(held, round, discard=top, seen=gone, any_suit=any_suit)
    if len(held) < judged.contract.dealt:
        warn(f"round {round} deals {judged.contract.dealt} cards, and the hand has {len(held)}")
    lines = [onze_text.contract_line(judged.contract), *onze_text.standing_lines(judged)]
    lines += [onze_text.take_line(judged, card) for card in top] + onze_text.throw_lines(judged)
    ruling = onze_text.meld_ruling(any_suit)
    _report(as_json, any_suit, ruling, onze_text.hand_fields(judged), lines)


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
    count = onze_score(arguments.cards_of("hand", cards), "/".join(melds), any_suit=any_suit)
    if round is not None:
        check_contract(count.melds, round)
    lines = [
        f"Onze: a loser's hand against {onze_text.melds_text(count.melds)}",
        f"The least count is {count.score}.",
        *onze_text.count_lines(count),
    ]
    ruling = f"{onze_text.meld_ruling(any_suit)[:-1]}; {onze_text.COUNT_RULING}"
    _report(as_json, any_suit, ruling, onze_text.count_fields(count), lines)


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
    contracts = [contract_of(number, any_suit) for number in (ROUNDS if round is None else [round])]
    rows, ruling = onze_odds.rows(contracts, deals, first, jobs), onze_text.meld_ruling(any_suit)
    if as_json:
        for row in rows:
            _report(as_json, any_suit, ruling, onze_odds.fields(row), [])
    else:
        title = f"Onze: the chance to be dealt the contract, with {counted(deals, 'hand')} sampled."
        _report(as_json, any_suit, ruling, {}, [title, *onze_odds.lines(rows)])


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
    chosen = _strategies(strategies, players)
    seats, names = [STRATEGIES[name] for name in chosen], sheets.numbered("Seat", len(chosen))
    text = " ".join(deal or ["1"]).strip()
    name, dealt = read_cards(text, DECK, ReadOptions(cards, top, column, id_column))
    fields: dict[str, object] = {"players": len(seats), "strategies": chosen, "deal": name}
    lines = [f"Onze ({len(seats)} players: {', '.join(chosen)}), {counted(games, 'game')}."]
    if games == 1:
        sheet = play_game(dealt, seats, any_suit)
        winners = sheets.from_one(leaders(totals(sheet), lowest=True))
        fields |= {"scores": totals(sheet), "winners": winners}
        fields |= {"rounds": [onze_text.round_fields(line) for line in sheet]}
        lines += [onze_text.outcome_line(line, names) for line in sheet]
        lines += ["", *onze_text.sheet_lines(sheet, names)]
    elif not text.isdecimal():
        raise InputError("--games counts up from a deal number, so DEAL must be one")
    else:
        with progress(games, "games") as advance:
            summary = simulate_onze(seats, int(text), games, any_suit, jobs=jobs, advance=advance)
        fields |= {"games": games, **sheets.tally_fields(summary.seats)}
        fields |= {"rounds": onze_text.lengths_fields(summary)}
        lines += sheets.tally_lines(names, summary.seats, "total")
        lines += ["", *onze_text.lengths_lines(summary)]
    _report(as_json, any_suit, onze_text.game_ruling(any_suit), fields, lines)


@app.command()
def play(
    deal: arguments.DealWords = None,
    players: arguments.TablePlayers = None,
    people: arguments.People = None,
    names: arguments.Names = None,
    any_suit: _AnySuit = False,
    cards: inputs.Cards = None,
    top: inputs.Top = "first",
    column: inputs.Column = None,
    id_column: inputs.IdColumn = None,
) -> None:
    """Play at the keyboard, people and computers in any mix.

    With several people, each hand is hidden before the keyboard is passed on.

    Example: elevens onze play --players 4
    """
    table = company(players, people, names, PLAYERS, "Onze")
    name, dealt = arguments.deal_to_play(deal, DECK, ReadOptions(cards, top, column, id_column))
    rounds = rounds_of_game(dealt, len(table.names), any_suit)
    say(*onze_text.ruling_lines(onze_text.game_ruling(any_suit)), f"Deal {name}. {COMMANDS}")
    OnzeTable(table).play(rounds)


def _strategies(text: str, players: int | None) -> list[str]:
    chosen = [name.strip().lower() for name in text.split(",")]
    for name in chosen:
        if name not in STRATEGIES:
            raise InputError(f"--strategies: {quoted(name)} is not {joined([*STRATEGIES], 'or')}")
    players = max(PLAYERS[0], len(chosen)) if players is None else players
    check_players(players, PLAYERS, "Onze")
    if len(chosen) > players:
        raise InputError(f"--strategies names {len(chosen)} seats, but there are {players} players")
    return chosen + chosen[-1:] * (players - len(chosen))

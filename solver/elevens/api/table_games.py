"""The table games' public functions that take a deal: each reads it in any form, and passes on.

Those that take no deal are public as they stand: the odds, the hints, the dice and the summaries.
A game's modules are imported where they are used, so that no command waits for the other games.
"""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from elevens.api.redeals import with_redeals_given
from elevens.basics.errors import DealError, InputError
from elevens.basics.naming import argument, function
from elevens.cards import decode
from elevens.multiplayer.seats import check_players
from elevens.playing.position import Position
from elevens.playing.starts import dealt
from elevens.reading.containers.values import integer, is_collection, items_of
from elevens.reading.given import DealLike, SourceLike, Text
from elevens.reading.many import open_sources
from elevens.reading.one import read_cards, read_start
from elevens.reading.options import GameAsked, GameChoice, ReadOptions, as_choice
from elevens.search.results import Limits

if TYPE_CHECKING:
    from elevens.multiplayer.company import Company
    from elevens.multiplayer.duel import Duel, DuelResult
    from elevens.multiplayer.eleven.match import ElevenMatch
    from elevens.multiplayer.eleven.search import ElevenSolution
    from elevens.multiplayer.onze.session import OnzeSession
    from elevens.multiplayer.onze.simulate import OnzeGame

_LIMITS = Limits()
_OPTIONS = ReadOptions()
_MOST_DIGITS = 100  # anything longer is left to the reader


def duel(
    deals: SourceLike,
    game: GameAsked = None,
    *,
    players: int | None = None,
    options: ReadOptions = _OPTIONS,
    limits: Limits = _LIMITS,
    jobs: int | None = 1,
) -> "DuelResult":
    """Who removes most cards with perfect play. The deals are as for `duel_game`.

    >>> duel([10, 12]).winners
    (1,)
    """
    from elevens.multiplayer.duel import best_duel

    positions = duel_game(deals, game, players=players, options=options).positions
    return best_duel(positions, limits, jobs)


def duel_game(
    deals: SourceLike,
    game: GameAsked = None,
    *,
    players: int | None = None,
    options: ReadOptions = _OPTIONS,
) -> "Duel":
    """A duel to play: a deal for each player, one range or file, or a number and `players`."""
    from elevens.multiplayer.duel import PLAYERS, Duel

    is_list = is_collection(deals) and not isinstance(deals, range)
    given: list[Any] = list(items_of(deals)) if is_list else [deals]
    if players is not None:
        check_players(players, PLAYERS, "a duel")
        if len(given) == 1 and (first := _number(given[0])) is not None:
            given = [str(first + seat) for seat in range(players)]
    if len(given) == 1:
        positions = _from_source(given, as_choice(game), options, PLAYERS[-1])
    else:
        positions = _from_deals(given, as_choice(game), options)
    if len(positions) < 2:
        other_way = f"a first deal number and {argument('players')} N"
        raise InputError(f"a duel needs two or more deals, or {other_way}")
    if players not in (None, len(positions)):
        raise InputError(
            f"{argument('players')} is {players}, but there are {len(positions)} deals"
        )
    return Duel(positions)


def solve_eleven(
    deal: DealLike, players: int, *, options: ReadOptions = _OPTIONS
) -> "ElevenSolution":
    """Search every line of a deal. Among equally good captures, the lowest card is taken.

    >>> solve_eleven(1, players=3).scores
    (17, 14, 13)
    """
    from elevens.multiplayer.eleven.game import ElevenHand, deck_for
    from elevens.multiplayer.eleven.search import perfect_play

    name, cards = read_cards(deal, deck_for(players), options)
    return perfect_play(ElevenHand.dealt(cards, players), name)


def eleven_game(
    deal: DealLike, players: int, *, hands: int | None = None, options: ReadOptions = _OPTIONS
) -> "ElevenMatch":
    """A match to play: a hand for each player, unless `hands` says. `deal` is the first hand's.

    >>> eleven_game(1, players=3).play_out().scores
    [51, 41, 40]
    """
    from elevens.multiplayer.eleven.game import deck_for
    from elevens.multiplayer.eleven.match import ElevenMatch

    name, cards = read_cards(deal, deck_for(players), options)
    return ElevenMatch(name, cards, players, players if hands is None else hands)


def onze_game(
    deal: DealLike,
    players: int | None = None,
    strategies: str | Iterable[str] = "search",
    *,
    any_suit: bool = False,
    options: ReadOptions = _OPTIONS,
) -> "OnzeGame":
    """Seven rounds to play. `deal` is the first round's, and `strategies` the computers' by seat.

    >>> onze_game(1, players=4).play_out().scores
    [313, 282, 223, 140]
    """
    from elevens.multiplayer.onze.players import strategies_by_seat
    from elevens.multiplayer.onze.rules import DECK
    from elevens.multiplayer.onze.simulate import OnzeGame

    seats = strategies_by_seat(strategies, players)
    name, cards = read_cards(deal, DECK, options)
    return OnzeGame(name, cards, seats, any_suit, _number(deal))


def onze_session(
    deal: DealLike,
    company: "Company | Iterable[str] | None" = None,
    *,
    any_suit: bool = False,
    options: ReadOptions = _OPTIONS,
) -> "OnzeSession":
    """A game to play, undo and save, from the first round's `deal` or from its save.

    `company` has each player's name, or "computer". The default is one person and two computers.

    >>> session = onze_session(1, ["Ann", "computer", "Bob"])
    >>> session.play("draw").seat, session.undo().action, session.steps
    (0, 'draw', [])
    """
    from elevens.multiplayer.company import COMPUTER, Company
    from elevens.multiplayer.onze.rules import DECK, PLAYERS
    from elevens.multiplayer.onze.saved import SavedOnze
    from elevens.multiplayer.onze.session import OnzeSession

    if resumed := _resumed_onze(deal):
        if company is not None or (any_suit and not resumed.game.any_suit):
            raise InputError("a saved game brings its own players and rules, so give it alone")
        return resumed
    if not isinstance(company, Company):
        listed = ["Player 1", COMPUTER, COMPUTER] if company is None else company
        listed = listed.split(",") if isinstance(listed, str) else listed
        company = Company.of(listed, argument("company"))
    check_players(len(company.names), PLAYERS, "Onze")
    name, cards = read_cards(deal, DECK, options)
    return OnzeSession(SavedOnze(name, tuple(cards), any_suit, company, actions=()))


def _resumed_onze(deal: DealLike) -> "OnzeSession | None":
    """The game of Onze that is saved there; None if it is no save, and so may be a deal."""
    from elevens.multiplayer.onze.saved import is_onze_save
    from elevens.multiplayer.onze.session import OnzeSession
    from elevens.reading.saved_game import is_save
    from elevens.running.saves import fields_of, small_file

    if isinstance(deal, Text):
        path, place = None, deal.name
        content = deal.content.encode() if isinstance(deal.content, str) else deal.content
    elif isinstance(deal, str | os.PathLike) and _number(deal) is None:
        path, place = Path(deal), os.fspath(deal)
        content = small_file(path)
    else:
        return None
    try:
        if is_onze_save(content):
            return OnzeSession.resumed(content, path)
        if is_save(fields_of(content)):
            raise DealError(f"this is a saved solitaire, not Onze; {function('play')} opens it")
    except DealError as error:
        raise DealError(f"{place}: {error}" if place else error) from None
    return None


def _number(deal: DealLike) -> int | None:
    """The deal's number, if it is given as that alone."""
    given = deal.content if isinstance(deal, Text) else deal
    if isinstance(given, str) and given.strip().isdecimal() and len(given) < _MOST_DIGITS:
        return int(given)
    return integer(given)


def _from_deals(
    deals: Sequence[DealLike], choice: GameChoice, options: ReadOptions
) -> list[Position]:
    positions = []
    for number, deal in enumerate(deals, 1):
        try:
            positions.append(with_redeals_given(read_start(deal, choice, options)).position)
        except DealError as error:
            raise DealError(f"player {number}'s deal: {error}") from None
    return positions


def _from_source(
    sources: Sequence[DealLike], choice: GameChoice, options: ReadOptions, most: int
) -> list[Position]:
    source = open_sources(sources, choice, options)
    positions: list[Position] = []
    for some in source.chunks(most + 1):
        rules, chunk, size = some.rules, some.deals, len(some.rules.deck)
        if rules != source.rules:
            raise DealError(f"the deals are of several games; choose one with {argument('game')}")
        if len(positions) + chunk.count > most:
            raise InputError(f"a duel is for at most {most} players, and there are more deals")
        if chunk.errors:
            raise DealError(chunk.errors[min(chunk.errors)])
        rows = chunk.rows(rules.deck)
        for row, name in enumerate(map(str, chunk.ids)):
            positions.append(dealt(rules, decode(rows[row * size :][:size])).named(name))
    return positions

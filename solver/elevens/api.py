"""The public functions: each takes its deal and game in any form, and passes on."""

import os
import warnings
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from elevens.cards import Card, encode
from elevens.cards.chunks import CardChunk
from elevens.cards.spelling import as_layout, parse_cards, scan
from elevens.errors import InputError, InputWarning
from elevens.inputs.moves import read_move_list
from elevens.inputs.options import GameChoice, ReadOptions
from elevens.inputs.start import Start, read_position, read_start
from elevens.position import Move, MoveLike, Position
from elevens.replay import Replay
from elevens.replay import check as replay
from elevens.rules.catalog import GameLike
from elevens.rules.model import Rules
from elevens.search import engine
from elevens.search.results import Limits, Solution

if TYPE_CHECKING:
    from elevens.analysis.find import Found
    from elevens.analysis.grades import Grade
    from elevens.analysis.hints import Hint
    from elevens.analysis.odds import Odds
    from elevens.analysis.review import Review
    from elevens.multiplayer.duel import DuelResult

CardsLike = str | Sequence[Card | str | None]
DealLike = int | os.PathLike[str] | CardsLike | Position
MovesLike = str | os.PathLike[str] | Iterable[MoveLike | Sequence[str]]

_LIMITS = Limits()
_OPTIONS = ReadOptions()


def deal(
    source: DealLike, game: GameLike | None = None, *, options: ReadOptions = _OPTIONS
) -> Position:
    """The position that a deal number, cards, a file or a saved game names.

    The game is the one that the source names, or else Elevens.

    >>> [str(card) for card in deal("ms:1").layout[:3]]
    ['JD', '2D', '9H']
    """
    if isinstance(source, Position):
        if game is not None and GameChoice(game).rules() != source.rules:
            raise InputError(f"the position is one of {source.rules.title}, not of that game")
        return source
    named = source if isinstance(source, os.PathLike) else _text(source)
    return _heeded(read_start(named, GameChoice(game), options))


def in_progress(
    layout: CardsLike, stock: CardsLike, game: GameLike = "elevens", *, reserve: CardsLike = ""
) -> Position:
    """A game in progress: its slots (None or "-" where empty) and its stock from the top.

    >>> in_progress("AC - TD", "").removed
    50
    """
    return _heeded(read_position(_text(layout), _text(stock), _text(reserve), GameChoice(game)))


def solve(
    source: DealLike,
    game: GameLike | None = None,
    *,
    verdict_only: bool = False,
    limits: Limits = _LIMITS,
) -> Solution:
    """Decide a deal or position. A lost one gets its best line too, unless `verdict_only`.

    >>> solve(12).winnable
    True
    """
    return engine.solve(deal(source, game), limits, verdict_only=verdict_only)


def check(source: DealLike, moves: MovesLike, game: GameLike | None = None) -> Replay:
    """Play moves, up to the first that is illegal.

    >>> check("ms:1", ["2D 9H", "JD JC"]).first_illegal
    2
    """
    position = deal(source, game)
    return replay(position, _moves(moves, position.rules))


def hint(
    seen: CardsLike | Position,
    game: GameLike | None = None,
    *,
    removed: CardsLike | None = None,
    reserve: CardsLike = "",
    peek: bool = False,
    exact: bool = False,
    limits: Limits = _LIMITS,
) -> "Hint":
    """Rate every legal move of a layout or a position. Only `peek` uses the stock's order.

    `exact` first builds the game's table of exact chances, where it can have one.

    >>> str(hint("A 5 6 7 8 9 9", "fifteens").moves[-1].move)
    'A 6 8'
    """
    from elevens.analysis import hints

    if isinstance(seen, Position):
        if removed is not None or reserve:
            raise InputError("a position already tells what is removed and what is parked")
        return hints.hint(deal(seen, game), limits, peek=peek, exact=exact)
    if peek:
        raise InputError("a layout has no stock to peek at; give a position")
    position = hints.seen_position(
        GameChoice(game).rules(),
        as_layout(scan(_text(seen))),
        None if removed is None else parse_cards(_text(removed)),
        parse_cards(_text(reserve)),
    )
    return hints.hint(position, limits, exact=exact)


def review(
    source: DealLike,
    moves: MovesLike,
    game: GameLike | None = None,
    *,
    exact: bool = False,
    limits: Limits = _LIMITS,
) -> "Review":
    """Find the move that lost a game, and whether the player could have known."""
    from elevens.analysis.review import review as judge

    position = deal(source, game)
    return judge(position, _moves(moves, position.rules), limits, exact=exact)


def grade(
    source: DealLike, game: GameLike | None = None, *, limits: Limits = _LIMITS
) -> "Grade | None":
    """How hard a whole deal is; None unless it is proved winnable."""
    from elevens.analysis.grades import grade_chunk

    position = deal(source, game)
    if len(position.cards) < len(position.rules.deck) or position.reserve:
        raise InputError("only a whole deal has a grade, not a game in progress")
    return grade_chunk(position.rules, CardChunk([""], encode(position.cards)), limits).get(0)


def find(
    count: int,
    game: GameLike = "elevens",
    *,
    grade: str | None = None,
    fair: bool = False,
    first: int = 1,
    max_deals: int | None = None,
    limits: Limits = _LIMITS,
    jobs: int | None = None,
) -> "Iterator[Found]":
    """Yield `count` winnable deals from the number `first` on, or raise SearchEndedError.

    >>> [found.deal for found in find(2)]
    [12, 13]
    """
    from elevens.analysis import find as finding

    wanted = finding.Wanted(count, grade, fair, first, max_deals, limits)
    return finding.find(GameChoice(game).rules(), wanted, jobs=jobs)


def odds(
    game: GameLike = "elevens",
    *,
    deals: int | None = None,
    precision: float | None = None,
    blind: bool = False,
    distribution: bool = False,
    exact: bool = False,
    limits: Limits = _LIMITS,
    jobs: int | None = None,
) -> "Odds":
    """A game's chances: Fractions where they can be counted, and else Estimates.

    >>> round(float(odds("nines").win), 4)
    0.0555
    """
    from elevens.analysis.odds import odds as reckon
    from elevens.analysis.survey import Sample, Workplace

    rules, sample = GameChoice(game).rules(), Sample(deals, precision, limits)
    return reckon(
        rules, sample, Workplace(jobs), blind=blind, distribution=distribution, exact=exact
    )


def duel(
    sources: Iterable[DealLike], game: GameLike | None = None, *, limits: Limits = _LIMITS
) -> "DuelResult":
    """Who removes most cards, when each player has one of these deals.

    >>> duel([10, 12]).winners
    (1,)
    """
    from elevens.multiplayer.duel import duel as judge

    if isinstance(sources, str | os.PathLike):
        raise InputError("a duel takes a list of deals, one for each player")
    return judge([deal(source, game) for source in sources], limits)


def _text(cards: int | CardsLike) -> str:
    if isinstance(cards, int | str):
        return str(cards)
    return " ".join("-" if card is None else str(card) for card in cards)


def _moves(moves: MovesLike, rules: Rules) -> Iterable[MoveLike]:
    if isinstance(moves, str | os.PathLike):
        return read_move_list(moves, _OPTIONS).moves(rules)
    return [move if isinstance(move, Move) else _text(move) for move in moves]


def _heeded(start: Start) -> Position:
    for message in start.warnings:
        warnings.warn(message, InputWarning, stacklevel=3)
    return start.position

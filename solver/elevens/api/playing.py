"""Beginning a game, or taking one up again."""

import os
from pathlib import Path

from elevens.api.redeals import with_redeals_given
from elevens.api.session import Session
from elevens.basics.errors import InputError, TopCardError
from elevens.basics.naming import argument
from elevens.playing.position import Position
from elevens.playing.sight import how_to_give_the_top
from elevens.reading.given import CardsLike, DealLike, MovesLike
from elevens.reading.one import read_position, read_start
from elevens.reading.options import USUAL_READING, GameAsked, ReadOptions, as_choice


def play(
    deal: DealLike | None = None,
    game: GameAsked = None,
    *,
    after: MovesLike | None = None,
    winnable: bool = False,
    grade: str | None = None,
    options: ReadOptions = USUAL_READING,
) -> Session:
    """A session of a deal or a saved game, with the moves of `after` played.

    Without a deal the deal is random: any, a `winnable` one, or one of a `grade`.

    >>> session = play(12, after="TS AD")
    >>> session.position.removed, str(session.undo()), session.position.removed
    (2, 'TS AD', 0)
    """
    choice = as_choice(game)
    if deal is None:
        from elevens.api.dealing import random_number  # `find` is slow to load

        deal = random_number(choice.rules(), winnable, grade)
    elif winnable or grade is not None:
        chosen_by = f"{argument('winnable')} and {argument('grade')}"
        raise InputError(f"{chosen_by} choose the deal, so give no DEAL with them")
    start = with_redeals_given(read_start(deal, choice, options, after))
    return Session(start.before, start.moves, _file_of(deal))


def coach(
    layout: DealLike,
    game: GameAsked = None,
    *,
    removed: CardsLike | None = None,
    reserve: CardsLike = "",
    stock: CardsLike | None = None,
    waste: CardsLike = "",
    stock_size: int | None = None,
    waste_size: int | None = None,
    redeals: int | None = None,
    options: ReadOptions = USUAL_READING,
) -> Session:
    """A session of a game with real cards, from its layout or its save. Nobody knows the stock.

    With piles, the stock's top card follows the layout. In mid-game, give what `hint` takes.

    >>> session = coach("A 10 2 2 3 3 4 4 K")
    >>> str(session.play(session.hint().best, came_up="9 Q"))
    'A T'
    >>> str(session.hint().best), session.position.unseen
    ('9 2', 41)
    """
    seen = read_position(
        layout,
        as_choice(game),
        options,
        in_sight=True,
        removed=removed,
        reserve=reserve,
        waste=waste,
        redeals=redeals,
        stock=stock,
        stock_size=stock_size,
        waste_size=waste_size,
    )
    start = with_redeals_given(seen)
    _check_can_be_followed(start.position)
    return Session(start.before, start.moves, _file_of(layout), real_cards=True)


def _check_can_be_followed(position: Position) -> None:
    """A hint can do with guesses. A whole game must know what shows, and each size."""
    if len(position.alternatives()) > 1:
        sizes = f"{argument('stock_size', 'N')} and {argument('waste_size', 'N')}"
        raise InputError(f"to follow the game from here, give both {sizes}")
    for heap in position.scene().heaps:
        if heap.slot is not None and heap.cards and not (heap.face_down or heap.top):
            raise TopCardError(how_to_give_the_top(position.rules))


def _file_of(source: object) -> Path | None:
    return Path(source) if isinstance(source, str | os.PathLike) else None

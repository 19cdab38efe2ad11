"""The Real cards screen's call. The page sends all that it was told, so any card can change."""

import elevens
from elevens import IllegalMoveError, InputError, Move, Position, Session
from elevens.basics.english import counted
from elevens.basics.errors import TopCardError
from elevens.playing.moves import STOCK, WASTE
from elevens_cli.web.interface.games import faces_among
from elevens_cli.web.interface.playing import advice_view, game_view, move_named, move_view
from elevens_cli.web.interface.request import SEARCH_LIMITS, Reply, Request
from elevens_cli.web.page.table import move_words
from elevens_cli.wording.moves import runs, with_symbols

_MOST_CARDS = 104
_LONGEST_PLAN = 3  # orders to give at a time, which a phone can show


def coach(request: Request) -> Reply:
    """A game with real cards, its advice, and the cards that can still come.

    It begins from a `layout`, and goes on by `moves`, whose `asks` were answered by `came_up`.
    `origins` says, for each slot, which of those lies there, or None for one of the layout.
    """
    try:
        game = _begun(request)
    except TopCardError:
        raise InputError("give “Stock’s top” its card, unless the stock is empty") from None
    cards = request.items("came_up", str)
    origins: list[int | None] = [None] * game.rules.slots
    told = 0
    for number, named in enumerate(request.items("moves", dict), 1):
        try:
            move = move_named(Request(named), game.position)
        except IllegalMoveError as error:
            reason = with_symbols(str(error))
            raise InputError(f"with those cards, move {number} was not legal: {reason}") from None
        coming, asked = game.position.turns_up(move), len(Request(named).items("asks", str))
        if coming != asked:  # else each later card would be taken for another's
            would = f"move {number} would have turned up {counted(coming, 'card')}"
            raise InputError(f"with those counts, {would}, not {asked}; undo it first")
        if not game.rules.has_piles:
            for at, slot in enumerate(move.slots[:coming], told):
                origins[slot] = at
        game.play(move, came_up=" ".join(cards[told : told + coming]))
        told += coming
    position = game.position
    hint = game.hint(limits=SEARCH_LIMITS)
    view, advice, plan = game_view(game), advice_view(hint), _plan_view(position, hint.plan)
    if hint.best is None and not position.won:  # though there may be cards to draw
        view["ending"] = "lost"
    if advice["can_win"] and len(plan) > 1:
        advice["why"] = ""  # it is the reason for the first move alone
    return view | {
        "advice": advice,
        "plan": plan,
        "turn": next((move_view(m, position) for m in position.legal_moves() if m.is_turn), None),
        "unseen": faces_among(position.unseen_cards, game.rules),
        "origins": origins,
    }


def _begun(request: Request) -> Session:
    def told(name: str) -> elevens.Text | None:
        return request.text(name) if request.field(name, str, "").strip() else None

    return elevens.coach(
        request.text("layout"),
        request.game(),
        removed=told("removed"),
        reserve=request.text("reserve"),
        waste=request.text("waste"),
        stock_size=request.typed_number("stock_size", _MOST_CARDS),
        waste_size=request.typed_number("waste_size", _MOST_CARDS),
        redeals=request.typed_number("left", _MOST_CARDS),
    )


def _plan_view(position: Position, plan: tuple[Move, ...]) -> list[Reply]:
    """The plan's first moves, for as long as every card that they take can be marked on the table.

    Draws in a row are one order, whose `words` stand with the first of them.
    """
    views = []
    changed: set[int] = set()  # the places that will show another card by then
    for _, move, times in runs(plan)[:_LONGEST_PLAN]:
        if changed.intersection(move.slots):
            break
        changed.update((STOCK, WASTE) if move.is_turn else move.slots)
        for words in [move_words(move, times), *[""] * (times - 1)]:
            views.append(move_view(move, position) | {"words": words})
            position = position.play(move)
    return views

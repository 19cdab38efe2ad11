"""The Real cards screen's call."""

import elevens
from elevens import Session
from elevens_cli.web.interface.games import faces_among
from elevens_cli.web.interface.playing import advice_view, game_view, rewound
from elevens_cli.web.interface.request import Reply, Request


def coach(request: Request) -> Reply:
    """A game with real cards, its advice, and the cards that can still come.

    It begins from a `layout`. With a `save`, it goes on by the move in `slots`, which turned up
    the cards in `came_up`, or goes back to `keep` moves.
    """
    game = _continued(request) if request.has("save") else _begun(request)
    unseen = faces_among(game.position.unseen_cards, game.rules)
    return game_view(game) | {"advice": advice_view(game), "unseen": unseen}


def _begun(request: Request) -> Session:
    removed = request.text("removed")
    return elevens.coach(
        request.text("layout"),
        request.game(),
        removed=removed if removed.content.strip() else None,
        reserve=request.text("reserve"),
    )


def _continued(request: Request) -> Session:
    game = request.session()
    if request.has("keep"):
        return rewound(game, request)
    move = game.position.move_at(request.items("slots", int))
    game.play(move, came_up=" ".join(request.items("came_up", str)))
    return game

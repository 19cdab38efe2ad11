"""A game for the JavaScript kit."""

import struct
from base64 import b64encode

from elevens.basics.errors import RulesError
from elevens.basics.record import Record, Versions
from elevens.blind.players import player_for
from elevens.blind.slots._policy import Policy
from elevens.blind.slots.player import SlotPlayer
from elevens.reading.options import GameAsked, as_choice
from elevens.rules._packed import PackedGame
from elevens.rules.compiled import CompiledGame, compiled
from elevens.rules.kinds import KindMove
from elevens.rules.slots import SlotRules

FORMAT = 1  # raise it whenever a kit that reads this one would misread the new


def export(game: GameAsked = "elevens") -> Record:
    """The compiled game and its blind player, as JSON values. A game with piles is refused.

    >>> exported = export("thirteens")
    >>> exported["format"], exported["slots"], exported["groups"][0]
    (1, 10, ['A', 'Q'])
    """
    rules = as_choice(game).rules()
    player = player_for(rules)
    if not isinstance(player, SlotPlayer):
        raise RulesError(
            f"{rules.title} cannot be exported: its cards cover cards, "
            "and the kit plays only games whose slots are refilled from a stock"
        )
    policy = player.policy
    return _record(compiled(rules), _counted(policy.game), policy, player.versions)


def _counted(game: PackedGame) -> int:
    """The most cards in a remainder of which the player knows whether it divides, or else -1.

    The kit must know no more than that, or it would choose other moves.
    """
    copies = game.compiled.copies
    core_cards = [kind for kind in game.compiled.core_kinds for _ in range(copies[kind])]
    for size in range(len(core_cards), -1, -1):
        remainder = [core_cards[:size].count(kind) for kind in range(len(copies))]
        if game.divides(remainder) is not None:
            return size
    return -1


def _record(game: CompiledGame, counted: int, policy: Policy, versions: Versions) -> Record:
    """Apps store this, so docs/kit.md fixes each field."""
    rules = game.rules
    assert isinstance(rules, SlotRules)
    return {
        "format": FORMAT,
        **rules.to_dict(),
        "fingerprint": rules.fingerprint,
        "columns": rules.columns or rules.slots,
        "goal": rules.goal,
        "cover": rules.cover,
        "deck": [str(card) for card in rules.deck],
        "faces": {str(card): str(rules.face(card)) for card in rules.deck},
        "groups": [[str(face) for face in group] for group in sorted(rules.groups)],
        "kinds": {str(card): game.kinds.of(card) for card in rules.deck},
        "reserves": [list(reserve) for reserve in game.kinds.reserves],
        "moves": {
            "free": [_move(move) for move in game.free],
            "core": [_move(move) for move in game.core],
            "dropped": [_move(move) for move in game.dropped],
        },
        "can_be_won": game.for_a_win,
        "counted": counted,
        **versions,
        "scoring": _scoring(policy),
    }


def _move(move: KindMove) -> Record:
    if move.parks:
        return {"cards": list(move.cards), "before": move.before, "after": move.after}
    return {"cards": list(move.cards)}


def _scoring(policy: Policy) -> Record:
    weights = policy.weights
    if not any(policy.units):
        return {"worth": list(weights)}
    # A network comes from a file of half floats, so this loses nothing.
    halves = struct.pack(f"<{len(weights)}e", *weights)
    return {"units": list(policy.units), "weights": b64encode(halves).decode()}

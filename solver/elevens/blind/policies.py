"""The quick blind player's weights: learned for some structures of rules, stated for the rest."""

import struct
import tomllib
from array import array
from base64 import b64decode, encodebytes
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

from elevens.blind._policy import FEATURE_LEVELS, Policy
from elevens.blind.views import blind_game
from elevens.rules.compiled import compiled
from elevens.rules.kinds import kinds_of
from elevens.rules.model import Rules

FORMAT = 1
_PLENTY_OF_MOVES = 10  # what they are worth, in empty slots


def structure(rules: Rules) -> str:
    """A name for the kinds, moves, slots and goal. Games that play alike share it."""
    kinds = kinds_of(rules)
    facts = (kinds.copies, kinds.groups, kinds.parked_groups, rules.slots, rules.goal, rules.cover)
    return sha256(repr(facts).encode()).hexdigest()[:16]


def weights_path(rules: Rules) -> Path:
    """Where a network for these rules is, if one has been learned."""
    return Path(__file__).with_name("weights") / f"{structure(rules)}.toml"


def weights_text(weights: Sequence[float], heading: str) -> str:
    """A network as its file holds it: little-endian half floats, in base 64."""
    packed = encodebytes(struct.pack(f"<{len(weights)}e", *weights)).decode()
    return f"# {heading}\nformat = {FORMAT}\nweights = '''\n{packed}'''\n"


@lru_cache(maxsize=8)
def policy_for(rules: Rules) -> Policy:
    """The learned policy for these rules, or else the general one."""
    path = weights_path(rules)
    if not path.exists():
        return general_policy(rules)
    stored = tomllib.loads(path.read_text(encoding="utf-8"))
    if stored["format"] != FORMAT:
        raise ValueError(f"{path} has format {stored['format']}, not {FORMAT}")
    packed = b64decode(stored["weights"])
    return Policy(blind_game(rules), array("f", struct.unpack(f"<{len(packed) // 2}e", packed)))


def general_policy(rules: Rules) -> Policy:
    """Keep moves in hand, room for new cards, useful cards, and a remainder that divides easily.

    The nth card of a kind is worth the share of the groups that need at least n of that kind, so
    awkward cards and duplicates go first.
    """
    core = [move.cards for move in compiled(rules).core]
    needing = Counter(
        (kind, nth) for group in core for kind in set(group) for nth in range(group.count(kind))
    )
    worth: list[float] = []
    for kind, copies in enumerate(kinds_of(rules).copies):
        held = 0.0
        for showing in range(copies + 1):
            worth += [held] * (copies + 1)  # however many are unseen
            held += needing[kind, showing] / max(len(core), 1)
    worth += range(0, -rules.slots - 1, -1)  # each card showing takes the room of a new one
    worth += [0] * (len(rules.deck) + 1)
    worth += [_PLENTY_OF_MOVES * legal / (legal + 2) for legal in range(FEATURE_LEVELS)]
    worth += range(FEATURE_LEVELS)  # each doubling of the ways to divide the remainder
    return Policy(blind_game(rules), array("f", worth))

"""The blind player's weights: learned for some structures of rules, stated for the rest."""

import re
from array import array
from collections import Counter
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from elevens.basics.errors import InputError
from elevens.blind.slots._policy import FEATURE_LEVELS, Policy
from elevens.blind.slots.networks import Network, read_network
from elevens.blind.slots.views import blind_game
from elevens.rules.compiled import compiled
from elevens.rules.model import Rules
from elevens.running.cache import cache_folder

SHIPPED = Path(__file__).with_name("weights")
_PLENTY_OF_MOVES = 10  # what they are worth, in empty slots


class WeightsFile(NamedTuple):
    """A file as it was read: it can neither change under a run, nor be missing on a worker."""

    path: str  # for messages
    content: bytes


def structure(rules: Rules) -> str:
    """A name for the kinds, moves, slots and goal. Games that play alike share it."""
    kinds = rules.kinds
    facts = (kinds.copies, kinds.groups, kinds.parked_groups, rules.slots, rules.goal, rules.cover)
    return sha256(repr(facts).encode()).hexdigest()[:16]


def weights_name(rules: Rules) -> str:
    """The name for a new file of weights: the game's, for people, and then its structure."""
    name = "-".join(re.findall("[a-z0-9]+", rules.name.lower()))[:60] or "game"
    return f"{name}-{structure(rules)}.toml"


def learned_folder() -> Path:
    """Where the networks that the user has learned are kept."""
    return cache_folder() / "weights"


def weights_in(folder: Path, rules: Rules) -> list[Path]:
    """The folder's files for rules of this structure, whatever game they are named after."""
    return sorted(folder.glob(f"*{structure(rules)}.toml"))


def learned_path(rules: Rules) -> Path:
    """Where the user's network for these rules is, or else where it would be learned to."""
    found = weights_in(learned_folder(), rules)
    return found[0] if found else learned_folder() / weights_name(rules)


@lru_cache(maxsize=32)
def shipped_path(rules: Rules) -> Path | None:
    """The network that comes with the library for these rules, if one does."""
    return next(iter(weights_in(SHIPPED, rules)), None)


@lru_cache(maxsize=8)
def shipped_network(rules: Rules) -> Network | None:
    """The network of `shipped_path`."""
    path = shipped_path(rules)
    return network_in(WeightsFile(str(path), path.read_bytes()), rules) if path else None


def learned_file(rules: Rules) -> WeightsFile | None:
    """What the user has learned for these rules, as it is at this moment."""
    if shipped_path(rules) or not (path := learned_path(rules)).is_file():
        return None
    return WeightsFile(str(path), path.read_bytes())


@lru_cache(maxsize=8)
def network_in(file: WeightsFile, rules: Rules) -> Network:
    """The file's network, or InputError if it is damaged."""
    try:
        return read_network(file.content, blind_game(rules))
    except InputError as error:
        raise InputError(f"{file.path}: {error}") from None


@lru_cache(maxsize=8)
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
    for kind, copies in enumerate(rules.kinds.copies):
        held = 0.0
        for showing in range(copies + 1):
            worth += [held] * (copies + 1)  # however many are unseen
            held += needing[kind, showing] / max(len(core), 1)
    worth += range(0, -rules.slots - 1, -1)  # each card showing takes the room of a new one
    worth += [0] * (len(rules.deck) + 1)
    worth += [_PLENTY_OF_MOVES * legal / (legal + 2) for legal in range(FEATURE_LEVELS)]
    worth += range(FEATURE_LEVELS)  # each doubling of the ways to divide the remainder
    return Policy(blind_game(rules), array("f", worth))

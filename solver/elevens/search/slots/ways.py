"""Choose the ways in which a chunk of deals is decided. The choice changes only the speed."""

import os
from functools import lru_cache
from typing import NamedTuple

from elevens.basics.english import joined, quoted
from elevens.basics.errors import InputError
from elevens.rules.compiled import CompiledGame, compiled, compiled_for_most
from elevens.rules.model import Rules
from elevens.search.results import Limits
from elevens.search.slots._circuit import Circuit, make_circuit
from elevens.search.slots._lookups import Lookups
from elevens.search.slots._scan import can_scan

VECTOR_FORMS = ("avx512", "avx2", "portable", "plain", "emulated512")  # the first usable is used

# A sweep takes about 2 ns a deal for each thousand moves between positions. With more moves than
# these, the search is quicker; with fewer than the last, even greedy play does not pay.
MOST_MOVES_FOR_A_WIN = 100_000
MOST_MOVES_FOR_MOST = 400_000
FEWEST_MOVES_FOR_GREED = 20_000
FEWEST_DEALS_TO_SWEEP = 512  # fewer do not repay the making of a circuit

# Neither way searches, so neither can be cut short. A limit below these rules it out.
GREED_LIMITS = Limits(max_nodes=100, max_seconds=1e-6)
# No search of a game with a circuit comes near these, so the same deals are decided in a chunk
# that is swept and in one that is too small to be.
SWEEP_LIMITS = Limits(max_nodes=1_000_000, max_seconds=0.1)

lookups_of = lru_cache(maxsize=32)(Lookups)


class Ways(NamedTuple):
    """What helps the search. With only a `form` of the vector scan, every deal is searched."""

    form: str
    is_greedy: bool = False
    win_circuit: Circuit | None = None
    most_circuit: Circuit | None = None

    @property
    def is_wide(self) -> bool:
        """Whether AVX2 may be used."""
        return self.form.startswith("avx")


def quickest_ways(rules: Rules, deals: int, limits: Limits, wants_most: bool) -> Ways:
    """The ways for a chunk of so many deals."""
    if deals < FEWEST_DEALS_TO_SWEEP or not _allows(limits, SWEEP_LIMITS):
        return Ways(vector_form(), is_greedy=_allows(limits, GREED_LIMITS))
    game = compiled(rules)
    for_a_win = _circuit(game, MOST_MOVES_FOR_A_WIN) if game.for_a_win else None
    for_most = _circuit(compiled_for_most(rules), MOST_MOVES_FOR_MOST) if wants_most else None
    is_greedy = for_a_win is None or for_a_win.moves >= FEWEST_MOVES_FOR_GREED
    return Ways(vector_form(), is_greedy, for_a_win, for_most)


def vector_form() -> str:
    """The form of the vector scan in use: ELEVENS_VECTOR, or else the widest that can run."""
    usable = [form for form in VECTOR_FORMS if can_scan(form)]
    form = os.environ.get("ELEVENS_VECTOR") or usable[0]
    if form not in usable:
        raise InputError(
            f"ELEVENS_VECTOR is {quoted(form)}, but this processor runs {joined(usable, 'or')}"
        )
    return form


def _allows(limits: Limits, needed: Limits) -> bool:
    seconds = limits.max_seconds
    has_time = seconds is None or seconds >= (needed.max_seconds or 0)
    return has_time and limits.max_nodes >= needed.max_nodes


@lru_cache(maxsize=8)
def _circuit(game: CompiledGame, most_moves: int) -> Circuit | None:
    return make_circuit(lookups_of(game), most_moves) if game.core else None

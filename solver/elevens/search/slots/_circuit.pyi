from typing import final

from elevens.search.slots._lookups import Lookups

@final
class Circuit:
    @property
    def moves(self) -> int: ...

def make_circuit(lookups: Lookups, most_moves: int) -> Circuit | None: ...

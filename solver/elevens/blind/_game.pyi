from collections.abc import Sequence
from typing import final

from elevens.search.plan import Plan

@final
class BlindGame:
    def __init__(self, plan: Plan, order: Sequence[int], may_stay: int, to_clear: bool) -> None: ...
    def divides(self, view: tuple[Sequence[int], Sequence[int], int]) -> bool | None: ...

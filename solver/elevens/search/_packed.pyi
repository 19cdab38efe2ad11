from typing import final

from elevens.search.plan import Plan

@final
class PackedPlan:
    def __init__(self, plan: Plan, deck: bytes) -> None: ...
    @property
    def has_remainders(self) -> bool: ...

from typing import final

from elevens.search._packed import PackedPlan
from elevens.search.results import Limits

@final
class Searcher:
    def __init__(
        self, for_a_win: PackedPlan | None, for_most: PackedPlan, limits: Limits, table_bytes: int
    ) -> None: ...
    @property
    def nodes(self) -> int: ...

from collections.abc import Sequence

from elevens.blind._game import BlindGame
from elevens.blind.compiled import View

def exact_chances(
    game: BlindGame, views: Sequence[View], reserves: int, work: int
) -> list[float] | None: ...

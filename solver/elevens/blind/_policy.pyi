from array import array
from typing import final

from elevens.rules._packed import PackedGame

FEATURE_LEVELS: int

@final
class Policy:
    @property
    def game(self) -> PackedGame: ...
    @property
    def weights(self) -> array[float]: ...
    def __init__(self, game: PackedGame, weights: array[float]) -> None: ...

def network_size(game: PackedGame) -> int: ...

from array import array
from typing import final

from elevens.blind._game import BlindGame

FEATURE_LEVELS: int

@final
class Policy:
    @property
    def game(self) -> BlindGame: ...
    @property
    def weights(self) -> array[float]: ...
    def __init__(self, game: BlindGame, weights: array[float]) -> None: ...

def network_size(game: BlindGame) -> int: ...

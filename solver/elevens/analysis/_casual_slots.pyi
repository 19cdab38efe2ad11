from typing import final

from elevens.rules._packed import PackedGame

@final
class CasualSlotPlayer:
    def __init__(self, game: PackedGame, players: int, careless: int, keen: int) -> None: ...
    def winners(self, rows: bytes, seed: int = ...) -> list[int]: ...

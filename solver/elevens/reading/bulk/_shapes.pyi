from array import array
from collections.abc import Callable, Sequence
from typing import TypeVar, final

from elevens.reading.bulk._packer import Packer

_Row = TypeVar("_Row", bound=tuple[int, Sequence[str] | None])

BETWEEN_CELLS: bytes

class Part: ...

@final
class Fixed(Part):
    def __init__(self, text: bytes) -> None: ...

@final
class Cards(Part):
    def __init__(self, packer: Packer, gap: bytes) -> None: ...
    def take(self) -> bytes: ...

@final
class Number(Part):
    def __init__(self, may_be_padded: bool) -> None: ...
    def take(self) -> array[int]: ...

@final
class Words(Part):
    def __init__(
        self,
        shortest: int,
        longest: int,
        closer: bytes,
        is_bare: bool,
        allows: Callable[[str], object] | None,
    ) -> None: ...
    def take(self) -> list[str]: ...

def as_lines(rows: list[_Row]) -> bytes: ...
def match_lines(
    parts: tuple[Part, ...], block: bytes, offset: int, line: int, is_idle: Callable[[bytes], bool]
) -> tuple[array[int], int, int]: ...

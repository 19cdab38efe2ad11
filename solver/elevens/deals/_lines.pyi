from array import array
from typing import final

@final
class Packer:
    def __init__(self, forms: dict[bytes, int], deck: bytes, backwards: bool) -> None: ...
    def pack(self, line: bytes) -> bytes | None: ...
    def pack_block(
        self, block: bytes, first_line: int
    ) -> tuple[bytes, array[int], list[tuple[int, int, int]]]: ...

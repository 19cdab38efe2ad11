from typing import final

@final
class Half:
    def __init__(self, left: bytes, units: tuple[int, ...]) -> None: ...

@final
class Layouts:
    def __init__(self, first: Half, second: Half, filling: tuple[int, ...]) -> None: ...

def release_freed() -> None: ...

from collections.abc import Sequence

def blocked_orders(
    start: Sequence[int],
    showing: Sequence[int],
    draws: Sequence[Sequence[tuple[int, int]]],
    slots: int,
    unseen: int,
) -> list[int]: ...

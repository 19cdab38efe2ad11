def escape_chances(
    rows: bytes,
    copies: bytes,
    groups: list[bytes],
    parked_group: bytes,
    slots: int,
    goal: int,
) -> list[float]: ...

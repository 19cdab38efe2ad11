"""The versions of the quick blind player and of the grading, in results and in stopped runs.

A run's totals count, under a *mark* such as "player 2", how many of its deals that version has
decided. Release 1.0.0 wrote no marks, and had version 1 of both.
"""

from collections.abc import Collection

from elevens.errors import warn
from elevens.running.checkpoint import Checkpoint
from elevens.wording import counted

GRADING_VERSION = 2


def versions(*, blind: bool = False, grade: bool = False) -> dict[str, int]:
    """The version fields of a result in which blind play, or a grade, has a part."""
    fields = {}
    if blind:
        from elevens.blind import players

        fields["player"] = players.PLAYER_VERSION
    if grade:
        fields["grading"] = GRADING_VERSION
    return fields


def mark(name: str, version: int) -> str:
    """The name under which totals count the deals that this version decided."""
    return f"{name} {version}"


def version_in(totals: Checkpoint, name: str, prefix: str = "") -> int:
    """The version of the player or grading under which these totals were saved."""
    start = f"{prefix}{name} "
    marks = (key.removeprefix(start) for key in totals.counts if key.startswith(start))
    return int(next(marks, 1))


def forget_outdated(
    totals: Checkpoint, name: str, version: int, decided: Collection[str], prefix: str = ""
) -> int:
    """Drop the counts named in `decided` if another version made them, and say so.

    Returns how many deals those counts now cover; the caller redoes the others, and adds them to
    the mark. All the names in the totals begin with `prefix`.
    """
    deals, then = totals[f"{prefix}deals"], version_in(totals, name, prefix)
    if not deals:
        return 0
    ours = prefix + mark(name, version)
    if then == version:
        totals.counts = {ours: deals, **totals.counts}  # which adds the mark only if there is none
    else:
        warn(
            f"the checkpoint was made with {mark(name, then)}, and this is {mark(name, version)}: "
            f"its part in {counted(deals, 'deal')} is done again, and the verdicts are kept"
        )
        outdated = {prefix + each for each in (*decided, mark(name, then))}
        kept = {key: count for key, count in totals.counts.items() if key not in outdated}
        totals.counts = {**kept, ours: 0}
    return totals[ours]

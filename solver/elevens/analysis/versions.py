"""The versions of the blind player and of the grading, in results and in stopped runs.

A run's totals count, under a *mark* such as "player 2", how many of its deals that version has
decided. Totals with no mark are from release 1.0.0, which had version 1 of both.
"""

from collections.abc import Collection

from elevens.basics.english import counted
from elevens.basics.errors import warn
from elevens.basics.record import Versions
from elevens.running.checkpoint import Checkpoint

GRADING_VERSION = 3
GRADES = ("easy", "medium", "hard")


def marks(versions: Versions) -> dict[str, str]:
    """The mark of the player and of the grading, whichever have a part.

    >>> marks({"player": 2, "network": "5e", "grading": 2})
    {'player': 'player 2 with network 5e', 'grading': 'grading 2'}
    """
    found = {name: f"{name} {versions[name]}" for name in ("player", "grading") if name in versions}
    if "network" in versions:
        found["player"] += f" with network {versions['network']}"
    return found


def mark_in(totals: Checkpoint, name: str, prefix: str = "") -> str:
    """The mark of the player or grading under which these totals were saved."""
    found = (key for key in totals.counts if key.startswith(f"{prefix}{name} "))
    return next(found, f"{name} 1").removeprefix(prefix)


def forget_outdated(
    totals: Checkpoint, name: str, mark: str, decided: Collection[str], prefix: str = ""
) -> int:
    """Drop the counts named in `decided` if they were made under another mark, and say so.

    Returns how many deals those counts now cover; the caller redoes the others, and adds them to
    the mark. All the names in the totals begin with `prefix`.
    """
    deals, then = totals[f"{prefix}deals"], mark_in(totals, name, prefix)
    if not deals:
        return 0
    ours = prefix + mark
    if then == mark:
        totals.counts = {ours: deals, **totals.counts}  # which adds the mark only if there is none
    else:
        warn(
            f"the checkpoint was made with {then}, and this is {mark}: "
            f"its part in {counted(deals, 'deal')} is done again, and the verdicts are kept"
        )
        outdated = {prefix + each for each in (*decided, then)}
        kept = {key: count for key, count in totals.counts.items() if key not in outdated}
        totals.counts = {**kept, ours: 0}
    return totals[ours]

"""How a batch ended."""

from elevens import Summary
from elevens.basics.english import counted
from elevens_cli import status
from elevens_cli.terminal.streams import error, warn

OPPOSITE = {"winnable": "unwinnable", "unwinnable": "winnable"}


def totals_lines(totals: Summary) -> list[str]:
    """The totals, for people."""
    return totals.text().splitlines()


def report(totals: Summary, expect: str | None) -> int:
    """Say what went wrong, if anything did, and return the exit status."""
    surprises = totals.counts[OPPOSITE[expect]] if expect else 0
    an_error = totals.examples.get("invalid")
    if totals.invalid == 1 and an_error:
        error(an_error)
    elif totals.invalid:
        example = f", among them: {an_error}" if an_error else ""
        error(f"{totals.invalid:,} of {totals.deals:,} entries cannot be read{example}")
    if expect and surprises:
        deal = totals.examples.get(OPPOSITE[expect])
        example = "" if deal is None else f", such as deal {deal}"
        error(f"{counted(surprises, 'deal')} not {expect} as expected{example}")
    if totals.undecided:
        warn(f"{counted(totals.undecided, 'deal')} undecided within the limits")
    if unproved := totals.counts.get("unproved", 0):
        warn_of_unproved(unproved)
    if totals.invalid:
        return status.BAD_INPUT
    if surprises:
        return status.NO
    return status.UNDECIDED if totals.undecided or unproved else status.DONE


def warn_of_unproved(deals: int) -> None:
    """Say that so many deals have no par."""
    warn(f"a limit left the fewest moves of {counted(deals, 'deal')} undecided")

"""Fixed places at which open-ended work may stop.

Work is cut into pieces by the clock. A job that stops only where a *round* ends, at a count like
7,000 or 230,000, still gives the same answer on any machine.
"""

from collections.abc import Iterator

from elevens.cards.chunks import NumberChunk

_SMALLEST = 1000


def rounds(first: int, deals: int) -> Iterator[NumberChunk]:
    """So many deal numbers from `first`, a round at a time."""
    done = 0
    while done < deals:
        yield NumberChunk(first + done, min(_size_from(done), deals - done))
        done += _size_from(done)


def ends_a_round(deals: int) -> bool:
    """Whether a round ends after so many deals."""
    return deals > 0 and deals % _size_from(deals) == 0


def _size_from(deals: int) -> int:
    return max(_SMALLEST, int(10 ** (len(str(deals)) - 2)))

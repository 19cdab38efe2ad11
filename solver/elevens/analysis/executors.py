"""Run one job over many chunks, in order, on this machine's threads or on a Dask cluster."""

import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from typing import TypeVar

from elevens.deals.chunks import CardChunk, Chunk, NumberChunk
from elevens.errors import InputError
from elevens.jobs import ordered_map

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

# A piece is long enough for its overhead to vanish, and so short that all those in flight, which
# a kill would lose, come to well under a second.
_SECONDS_ON_A_THREAD = 0.05
_SECONDS_ON_A_CLUSTER = 0.15
_FIRST_SIZE = 16
_GROWTH = 8  # a small piece may have been easy by luck


def run_chunks(
    work: Callable[[_Item], _Result],
    items: Iterable[_Item],
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Generator[_Result, None, None]:
    """Yield `work(item)` for each item in turn, with a bounded amount of work in flight.

    With a Dask scheduler's address, `work`, the items and the results must be picklable. Close the
    generator (contextlib.closing) to stop the work that is in flight.
    """
    if scheduler is None:
        yield from ordered_map(work, items, jobs)
    else:
        from elevens.analysis.cluster import cluster_map

        yield from cluster_map(work, items, scheduler)


def run_paced(
    work: Callable[[Chunk], _Result],
    chunks: Iterable[Chunk],
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    skip: int = 0,
    largest: int = 2**20,
) -> Generator[tuple[Chunk, _Result], None, None]:
    """Like `run_chunks`, but cut the chunks into pieces that each take a fraction of a second.

    Yields each piece with its result, leaving out the first `skip` deals. Where the cuts fall
    depends on the clock, so what `work` finds for a deal must not depend on its neighbours.
    """
    aim = _SECONDS_ON_A_THREAD if scheduler is None else _SECONDS_ON_A_CLUSTER
    size = min(_FIRST_SIZE, largest)
    sent: deque[Chunk] = deque()

    unreadable: list[Exception] = []

    def readable() -> Iterator[Chunk]:
        try:
            yield from chunks
        except (InputError, OSError) as error:
            unreadable.append(error)  # raised after the pieces in flight, however many they are

    def pieces(skip: int) -> Iterator[Chunk]:
        for chunk in readable():
            start = min(skip, chunk.count)
            skip -= start
            while start < chunk.count:
                sent.append(_part(chunk, start, min(start + size, chunk.count)))
                start += sent[-1].count
                yield sent[-1]

    timed = run_chunks(partial(_timed, work), pieces(skip), jobs=jobs, scheduler=scheduler)
    with closing(timed):
        for seconds, result in timed:
            piece = sent.popleft()
            fitting = int(piece.count * aim / max(seconds, 1e-9))
            size = max(1, min(fitting, max(size, _GROWTH * piece.count), largest))
            yield piece, result
    if unreadable:
        raise unreadable[0]


def _timed(work: Callable[[Chunk], _Result], chunk: Chunk) -> tuple[float, _Result]:
    start = time.perf_counter()
    result = work(chunk)
    return time.perf_counter() - start, result


def _part(chunk: Chunk, start: int, stop: int) -> Chunk:
    if stop - start == chunk.count:
        return chunk
    if isinstance(chunk, NumberChunk):
        return NumberChunk(chunk.first + start, stop - start)
    width = len(chunk.cards) // chunk.count
    return CardChunk(
        chunk.ids[start:stop],
        chunk.cards[start * width : stop * width],
        {row - start: error for row, error in chunk.errors.items() if start <= row < stop},
        {name: cells[start:stop] for name, cells in chunk.extra.items()},
    )

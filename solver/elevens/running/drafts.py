"""A long file is written by way of a draft, which a later run can finish.

The draft of FILE is FILE.partial, and FILE.partial.checkpoint says how much of it is good:
its totals hold the number of those bytes, and their CRC-32.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO
from zlib import crc32

from elevens.errors import DealError, InputError, TooLargeError, warn
from elevens.naming import argument
from elevens.running._checksum import file_crc32
from elevens.running.checkpoint import Checkpoint
from elevens.running.files import blamed_on, check_not_in_use, check_output, put_in_place
from elevens.running.locks import lock, open_to_lock
from elevens.running.temporaries import clear_abandoned, create_locked

# Whether a draft's lines fit its totals. Release 1.0.0 kept no checksum, so this is all we can ask.
LinesAgree = Callable[[Iterable[bytes], Mapping[str, int]], bool]
# Why a stopped run with these totals has to be done again; "" if it can go on.
WhyOutdated = Callable[[Checkpoint], str]

_CHECKSUM = "crc32 of the rows"


@contextmanager
def drafting(
    path: Path,
    job: Mapping[str, object] | None,
    resume: bool,
    pack: Callable[[BinaryIO, BinaryIO], None] | None,
    lines_agree: LinesAgree,
    why_outdated: WhyOutdated | None = None,
) -> Iterator[tuple[BinaryIO, Checkpoint]]:
    """A draft and its totals, for `add_lines`, with which the caller counts "deals".

    The file appears when the block ends well: the draft itself, or what `pack` makes of it. `job`
    is as for a Checkpoint; without one, there is no resuming.
    """
    draft, saved, packed = (
        path.with_name(f"{path.name}.partial{end}") for end in ("", ".checkpoint", ".packed")
    )
    for each in (path, draft, saved, packed):
        check_output(each)
    check_not_in_use(path)
    clear_abandoned(path.parent)
    with blamed_on(path, draft), _open_draft(draft, path) as file:
        totals = _go_back(file, saved, job, resume, lines_agree, why_outdated)
        keep = False
        try:
            with totals:
                yield file, totals
            if pack:
                file.seek(0)
                with create_locked(packed) as target:
                    pack(file, target)
                    put_in_place(target, path)
            else:
                put_in_place(file, path)
        except BaseException as error:
            keep = saved.exists() and not isinstance(error, DealError | TooLargeError)
            if keep and isinstance(error, KeyboardInterrupt):
                advice = f"add {argument('resume', True)} to go on from there"
                warn(f"stopped after {totals['deals']:,} deals; {advice}")
            raise
        finally:
            for each in (packed,) if keep else (packed, saved, draft):
                each.unlink(missing_ok=True)


def add_lines(
    file: BinaryIO, totals: Checkpoint, lines: bytes | bytearray, counts: Mapping[str, int]
) -> None:
    """Write the lines, and count them only once the system has them."""
    file.write(lines)
    file.flush()
    added = {**counts, "bytes": len(lines)}
    if totals.is_saved:  # totals can only be added to, so add the checksum's change
        added[_CHECKSUM] = crc32(lines, totals[_CHECKSUM]) - totals[_CHECKSUM]
    totals.add(added)


def _open_draft(draft: Path, path: Path) -> BinaryIO:
    """The draft of `path`, open and locked. If the lock is refused, it is closed again."""
    try:
        with ExitStack() as on_failure:
            file = on_failure.enter_context(open_to_lock(draft, "a+b"))
            lock(file)
            on_failure.pop_all()
    except BlockingIOError:
        raise InputError(f"{path}: another run is writing this file") from None
    return file


def _go_back(
    draft: BinaryIO,
    saved: Path,
    job: Mapping[str, object] | None,
    resume: bool,
    lines_agree: LinesAgree,
    why_outdated: WhyOutdated | None,
) -> Checkpoint:
    """Cut the draft back to its last checkpoint, or to nothing."""
    if resume and job is not None and draft.seek(0, os.SEEK_END):
        totals = Checkpoint(saved, job)
        why = why_outdated(totals) if why_outdated else ""
        if not why and _cut_back(draft, totals, lines_agree):
            return totals
        why = why or "is not as the stopped run left it"
        warn(f"{draft.name}: {why}, so this run starts afresh")
    saved.unlink(missing_ok=True)
    draft.truncate(0)
    return Checkpoint(None if job is None else saved, job or {})


def _cut_back(draft: BinaryIO, totals: Checkpoint, lines_agree: LinesAgree) -> bool:
    """Drop what was never counted. Returns whether the rest is what the totals describe."""
    size = totals["bytes"]
    if size:
        draft.seek(size - 1)
        if draft.read(1) != b"\n":
            return False
    draft.truncate(size)
    draft.seek(0)
    checksum = file_crc32(draft)
    if not size or _CHECKSUM in totals.counts:
        return checksum == totals[_CHECKSUM]
    draft.seek(0)
    if not lines_agree(draft, totals.counts):
        return False
    totals.add({_CHECKSUM: checksum})
    return True

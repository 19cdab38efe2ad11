"""Write a file whole or not at all, and never over an input."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import IO, BinaryIO
from zlib import crc32

from elevens.errors import InputError
from elevens.running.temporaries import clear_abandoned, create_locked, temporary_path
from elevens.running.terminals import safe_for

# The files read so far, each by its device and inode, so that no second name or link disguises one.
_inputs: ContextVar[set[tuple[int, int]] | None] = ContextVar("inputs", default=None)


@contextmanager
def guarding_inputs() -> Iterator[None]:
    """Within this block, refuse to replace any file that has been read in it."""
    outer = _inputs.get()
    token = _inputs.set(set() if outer is None else outer)
    try:
        yield
    finally:
        _inputs.reset(token)


def note_input(file: IO[bytes] | Path) -> None:
    """Add a file to those that output must not replace. Whatever opens a user's file calls this."""
    if (inputs := _inputs.get()) is not None:
        with suppress(OSError):  # a stream with no file behind it
            state = file.stat() if isinstance(file, Path) else os.fstat(file.fileno())
            inputs.add((state.st_dev, state.st_ino))


def check_output(path: Path, *, over_input: bool = False) -> None:
    """Raise InputError if `path` is no place for a file or, unless `over_input`, is an input."""
    if path.is_dir():
        raise InputError(f"{path}: is a folder; name a file to write")
    if not path.parent.is_dir():
        raise InputError(f"{path}: there is no folder {path.parent}")
    if path.is_file():
        state = path.stat()
        if not over_input and (state.st_dev, state.st_ino) in (_inputs.get() or ()):
            raise InputError(f"{path}: is an input too, and would be overwritten")
        if not os.access(path, os.W_OK):
            raise InputError(f"{path}: is read-only")


def is_stream(path: Path) -> bool:
    """Whether this is a pipe or a device, which can be written to but not replaced."""
    return (
        (path.exists() and not path.is_file())
        or path.parent == Path("/dev/fd")
        or (path in (Path("/dev/stdout"), Path("/dev/stderr")))
    )


@contextmanager
def replacing(
    path: Path | BinaryIO, *, over_input: bool = False, sole_writer: bool = False
) -> Iterator[BinaryIO]:
    """A new file, which takes the place of `path` only if the block ends without an error.

    What a kill leaves is cleared by the next writer in that folder. A `sole_writer`, which may
    save several times a second, does not search the folder: its draft has a fixed name. A stream,
    which cannot be replaced, is simply written to.
    """
    if not isinstance(path, Path):
        yield safe_for(path)
        return
    check_output(path, over_input=over_input)
    if is_stream(path):
        with blamed_on(path), path.open("ab") as file:
            yield safe_for(file)
        return
    target = path.resolve()
    if sole_writer:
        draft = temporary_path(target.parent, crc32(os.fsencode(target.name)))
    else:
        clear_abandoned(target.parent)
        draft = temporary_path(target.parent)
    try:
        with blamed_on(path, draft), create_locked(draft) as file:
            yield file
            put_in_place(file, path)
    finally:
        with suppress(OSError):
            draft.unlink()


def put_in_place(draft: BinaryIO, path: Path) -> None:
    """Rename a finished file, still locked, to `path` in one step. Older permissions are kept."""
    source = Path(draft.name)
    target = path.resolve()  # a symbolic link stays, and its file is replaced
    draft.flush()
    if target.exists():
        os.fsync(draft.fileno())  # or a power cut could take the old file and the new
        with suppress(PermissionError):  # some file systems have no permissions
            source.chmod(target.stat().st_mode)
    if sys.platform == "win32":
        from elevens.running.windows import replace_patiently

        replace_patiently(source, target)
    else:
        source.replace(target)


def check_not_in_use(path: Path) -> None:
    """Raise OSError now, before long work, if Windows would not let the file be replaced."""
    if sys.platform == "win32" and path.exists():
        from elevens.running.windows import replace_patiently

        replace_patiently(path, path)


@contextmanager
def blamed_on(path: Path, stand_in: Path | None = None) -> Iterator[None]:
    """Make an OSError that names no file, or only `stand_in`, name the file that the user knows."""
    try:
        yield
    except OSError as error:
        if error.errno and error.filename in (None, str(stand_in)):
            error.filename = str(path)
        raise

"""Write a file whole or not at all, and never over an input."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO
from zlib import crc32

from elevens.errors import InputError


def files_among(*arguments: str | None) -> list[Path]:
    """Those of a command's arguments that name files, which its output must not replace."""
    return [Path(each) for each in arguments if each and os.path.isfile(each)]  # noqa: PTH113


def check_output(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Raise InputError if `path` is no place for a file, or is one of `inputs` by any name."""
    if path.is_dir():
        raise InputError(f"{path}: is a folder; name a file to write")
    if not path.parent.is_dir():
        raise InputError(f"{path}: there is no folder {path.parent}")
    if path.is_file():
        if any(each.exists() and path.samefile(each) for each in inputs):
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
    path: Path, inputs: Iterable[Path] = (), *, sole_writer: bool = False
) -> Iterator[BinaryIO]:
    """A new file, which takes the place of `path` only if the block ends without an error.

    The draft of a `sole_writer` has a fixed name, so the next run clears what a kill left.
    """
    check_output(path, inputs)
    if is_stream(path):
        with blamed_on(path), path.open("ab") as file:
            yield file
        return
    target = path.resolve()
    tag = f"{crc32(os.fsencode(target.name)):08x}" if sole_writer else os.urandom(6).hex()
    draft = target.with_name(f".elevens-{tag}.tmp")
    try:
        with blamed_on(path, draft):
            draft.unlink(missing_ok=True)
            with draft.open("xb") as file:
                yield file
            put_in_place(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()


def put_in_place(draft: Path, path: Path) -> None:
    """Rename a finished file to `path` in one step, keeping an older file's permissions."""
    target = path.resolve()  # a symbolic link stays, and its file is replaced
    if target.exists():
        with draft.open("rb") as file:
            os.fsync(file.fileno())  # or a power cut could take the old file and the new
        with suppress(PermissionError):  # some file systems have no permissions
            draft.chmod(target.stat().st_mode)
    draft.replace(target)


@contextmanager
def blamed_on(path: Path, stand_in: Path | None = None) -> Iterator[None]:
    """Make an OSError that names no file, or only `stand_in`, name the file that the user knows."""
    try:
        yield
    except OSError as error:
        if error.errno and error.filename in (None, str(stand_in)):
            error.filename = str(path)
        raise

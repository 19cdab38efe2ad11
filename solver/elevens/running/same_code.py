"""Run work on another machine only if that has the very same code, and so gives the same answers.

A version number does not tell, since all checkouts between two releases share one. The package's
sources, rules and weights do. Compiled files differ by machine, so their sources stand for them.
"""

import pickle
import socket
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
_NOT_SOURCES = (".so", ".pyd", ".pyc", ".pyi", ".c", ".html", ".orig", ".rej", "~")


class OtherCodeError(Exception):
    """A worker has other code than the machine that sent the work. The message is its host name."""


def code_digest(package: Path = _PACKAGE) -> str:
    """A hash of the names and contents of the package's files, as they now are."""
    digest = sha256()
    for name in sorted(path.relative_to(package).as_posix() for path in package.rglob("*")):
        path = package / name
        is_hidden = path.name.startswith(".") or "__pycache__" in name
        if path.is_file() and not (is_hidden or name.endswith(_NOT_SOURCES)):
            digest.update(f"{name}\0".encode() + sha256(path.read_bytes()).digest())
    return digest.hexdigest()


LOADED_CODE = code_digest()


def run_if_same(code: str, run: str, pickled: bytes) -> object:
    """On a worker: call the pickled function, if the sender's LOADED_CODE is ours.

    Every task asks, so a worker that joins late is asked too. The function stays pickled until
    then, because other code may not even have its classes.
    """
    # A worker that is upgraded but not restarted has old modules loaded, and new ones to load.
    if not code == LOADED_CODE == _code_on_disk(run):
        raise OtherCodeError(socket.gethostname())
    return pickle.loads(pickled)()


@lru_cache(maxsize=16)
def _code_on_disk(run: str) -> str:
    """The files are read once for each `run`."""
    return code_digest()

"""Read a list of moves."""

import os
import re
import sys
from pathlib import Path

from elevens.position import MoveLike
from elevens.spelling import parse_cards


def read_moves(given: str | os.PathLike[str]) -> tuple[MoveLike, ...]:
    """The moves in a file, in standard input ("-") or in the text itself."""
    text = os.fspath(given)
    if text == "-":
        text = sys.stdin.read()
    elif os.path.isfile(text):  # noqa: PTH113
        text = Path(text).read_text()
    return tuple(parse_cards(part) for part in re.split(r"[\n;,]", text) if part.strip())

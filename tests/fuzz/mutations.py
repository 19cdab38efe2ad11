"""Changes of a whole word or line. After a change of bytes, most JSON is no longer JSON."""

import random
import re

_WORD = re.compile(rb"\w+")
_ITEM = re.compile(rb'"[^"]*":(?:"[^"]*"|\w+|\[[^][]*]|{[^{}]*})|\[[^][]*]|{[^{}]*}|"[^"]*"')
_LINE = re.compile(rb".+")
_IN_SOURCE = re.compile(rb"""(?<=["|(])[A-Za-z#][A-Za-z _:=]{1,16}(?=["|)])""")


class Mutations:
    """Puts in place of a piece, or beside it, another of its kind from the samples.

    The words include those in the strings of the reader's source, so its labels and keys are tried.
    """

    def __init__(self, samples, sources):
        self._chance = random.Random(0)
        self._pieces = {
            kind: [piece for sample in samples for piece in kind.findall(sample)] or [b""]
            for kind in (_WORD, _ITEM, _LINE)
        }
        words = {word for source in sources for word in _IN_SOURCE.findall(source)}
        self._pieces[_WORD] += sorted(words | {b"null", b"??", b"-", b"8..9", b"2024", b"tens"})

    def changed(self, data):
        """The data with one change; None if it has no piece of the kind that was drawn."""
        kind, between = self._chance.choice([(_WORD, b" "), (_ITEM, b","), (_LINE, b"\n")])
        if not (found := list(kind.finditer(data))):
            return None
        old, new = self._chance.choice(found), self._chance.choice(self._pieces[kind])
        piece = self._chance.choice([new, new, old[0] + between + new, new + between + old[0], b""])
        return data[: old.start()] + piece + data[old.end() :]

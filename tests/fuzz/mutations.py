"""Changes of a whole word or line. After a change of bytes, most JSON is no longer JSON."""

import random
import re

_WORD = re.compile(rb"\w+")
_ITEM = re.compile(rb'"[^"]*":(?:"[^"]*"|\w+|\[[^][]*]|{[^{}]*})|\[[^][]*]|{[^{}]*}|"[^"]*"')
_VALUE = re.compile(rb'(?<=[:,[])(?:"[^"]*"|\w+|\[[^][]*])(?=[],}])')
_LINE = re.compile(rb".+")
_KINDS = [(_WORD, b" "), (_ITEM, b","), (_VALUE, b","), (_LINE, b"\n")]  # and what parts two
_FROM_A_SAMPLE = 0.2
_A_STRAY_DEAL = 0.15  # which no reader may drop in silence
_ODD_VALUES = b'null true 0 1 2 -1 1.5 99 "" "AS" "8" [] [[]] [8] {} {"a":{}}'.split()
_IN_SOURCE = re.compile(rb"""(?<=["|(])[A-Za-z#][A-Za-z _:=]{1,16}(?=["|)])""")


class Mutations:
    """Puts in place of a piece, or beside it, another of its kind from the samples.

    The words include those in the strings of the reader's source, so its labels and keys are tried.
    """

    def __init__(self, samples, sources, deal):
        self._deal = deal
        self._samples, self._chance = samples, random.Random()
        self._pieces = {
            kind: [piece for sample in samples for piece in kind.findall(sample)] or [b""]
            for kind in (_WORD, _ITEM, _LINE)
        }
        self._pieces[_VALUE] = _ODD_VALUES
        words = {word for source in sources for word in _IN_SOURCE.findall(source)}
        self._pieces[_WORD] += sorted(words | {b"null", b"??", b"-", b"8..9", b"2024", b"tens"})

    def changed(self, data):
        """The data with one change; or often a sample, since most that is kept is refused early."""
        if self._chance.random() < _FROM_A_SAMPLE or not data:
            data = self._chance.choice(self._samples)
        kind, between = self._chance.choice(_KINDS)
        if not (found := list(kind.finditer(data))):
            return self._nudged(data)
        old, new = self._chance.choice(found), self._chance.choice(self._pieces[kind])
        if self._chance.random() < _A_STRAY_DEAL:
            new = self._chance.choice([b"%b", b"# %b", b'"%b"']) % self._deal
        piece = self._chance.choice([new, new, old[0] + between + new, new + between + old[0], b""])
        return data[: old.start()] + piece + data[old.end() :]

    def _nudged(self, data):
        """With one byte a little higher or lower, so that a number is still a number."""
        at, step = self._chance.randrange(len(data)), self._chance.choice([-2, -1, 1, 2])
        return data[:at] + bytes([(data[at] + step) % 256]) + data[at + 1 :]

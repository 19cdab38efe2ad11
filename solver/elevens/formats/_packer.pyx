"""The reader of the common form: one whole deal a line, in short spellings.

It only ever accepts. A line that it does not know to be a whole deal is left to the Python
readers, which read every form and word every message, so the two cannot disagree about a fault.
"""

cimport cython
from libc.stdint cimport int16_t, uint8_t, uint64_t
from libc.string cimport memchr, memcpy, memset

from array import array

cdef enum:
    FIRST_BARE = 52  # the code of an ace without a suit
    CODES = 65
    NO_CARD = 255
    LONGEST_FORM = 8  # bytes, so that a form is its own 64-bit key
    FORM_BITS = 13
    FORM_SLOTS = 1 << FORM_BITS

cdef bytes SEPARATORS = b" \t,;|\"'"


def count_lines(bytes text not None):
    """How many line feeds there are; `bytes.count` would take as long as reading the deals."""
    cdef const char* at = text
    cdef const char* end = at + len(text)
    cdef Py_ssize_t count = 0
    with nogil:
        at = <const char*>memchr(at, b"\n", end - at)
        while at != NULL:
            count += 1
            at = <const char*>memchr(at + 1, b"\n", end - at - 1)
    return count


def with_line_feeds(bytes text not None):
    """The text with LF in place of each CRLF and each CR."""
    cdef bytearray plain = bytearray(len(text))
    cdef char* target = plain
    cdef const char* at = text
    cdef const char* end = at + len(text)
    cdef const char* stop
    cdef Py_ssize_t size = 0
    with nogil:
        while at < end:
            stop = <const char*>memchr(at, b"\r", end - at)
            if stop == NULL:
                stop = end
            memcpy(target + size, at, stop - at)
            size += stop - at
            if stop < end and (stop + 1 == end or stop[1] != b"\n"):
                target[size] = b"\n"
                size += 1
            at = stop + (stop < end)
    return target[:size]


@cython.final
cdef class Packer:
    """Turns lines into card codes. It is never changed once made, so threads may share it."""

    cdef uint8_t pairs[1 << 16]  # the card of each two-byte form
    cdef uint64_t form_keys[FORM_SLOTS]  # every form, by open addressing; 0 marks a free slot
    cdef uint8_t form_cards[FORM_SLOTS]
    cdef uint8_t separates[256]
    cdef int16_t copies[CODES]  # how many of each card, and of each rank, the deck has
    cdef Py_ssize_t size
    cdef bint backwards

    def __init__(self, dict forms not None, bytes deck not None, bint backwards):
        """`forms` maps each spelling, in UTF-8, to its card's code."""
        cdef uint64_t key
        cdef size_t slot
        if not deck or max(deck) >= FIRST_BARE or len(forms) > FORM_SLOTS // 2:
            raise ValueError("a packer needs a deck of suited cards, and room for its forms")
        self.size, self.backwards = len(deck), backwards
        memset(self.pairs, NO_CARD, sizeof(self.pairs))
        for byte in SEPARATORS:
            self.separates[byte] = True
        for code in deck:
            self.copies[code] += 1
            self.copies[FIRST_BARE + code % 13] += 1
        for form, code in forms.items():
            if not (0 < len(form) <= LONGEST_FORM and 0 <= code < CODES):
                raise ValueError(f"{form!r} cannot be a form of card {code}")
            key = int.from_bytes(form, "big")
            slot = self.find(key)
            self.form_keys[slot], self.form_cards[slot] = key, code
            if len(form) == 2:
                self.pairs[key] = code

    def pack(self, bytes line not None):
        """The codes of the line's deal, or None if it is not plainly a whole one."""
        cdef bytearray cards = bytearray(self.size)
        cdef const uint8_t* start = line
        return bytes(cards) if self.read(start, start + len(line), cards) else None

    def pack_block(self, bytes block not None, uint64_t first_line):
        """Read whole lines, of which the first has this number.

        Returns the deals' codes, their line numbers, and for each other line its offset in the
        block, its number, and how many deals came before it. Empty lines are passed over.
        """
        cdef Py_ssize_t most = len(block) // (2 * self.size - 1) + 1  # a separator after each card
        cdef bytearray cards = bytearray(most * self.size)
        cdef uint8_t* rows = cards
        numbers = array("Q", bytes(8 * most))
        cdef unsigned long long[::1] lines = numbers
        cdef const uint8_t* base = block
        cdef const uint8_t* limit = base + len(block)
        cdef const uint8_t* start = base
        cdef const uint8_t* end
        cdef uint64_t line = first_line
        cdef Py_ssize_t count = 0
        cdef list others = []
        with nogil:
            while start < limit:
                end = <const uint8_t*>memchr(start, b"\n", limit - start)
                if end == NULL:
                    end = limit
                if self.read(start, end, rows + count * self.size):
                    lines[count] = line
                    count += 1
                elif end > start:
                    with gil:
                        others.append((start - base, line, count))
                start = end + (end < limit)
                line += 1
        return (<char*>rows)[:count * self.size], numbers[:count], others

    cdef inline size_t find(self, uint64_t key) noexcept nogil:
        """The slot that holds the key, or the free one in which it belongs."""
        cdef size_t slot = (key * 0x9E3779B97F4A7C15ULL) >> (64 - FORM_BITS)
        while self.form_keys[slot] != key and self.form_keys[slot] != 0:
            slot = (slot + 1) % FORM_SLOTS
        return slot

    cdef bint read(self, const uint8_t* at, const uint8_t* end, uint8_t* cards) noexcept nogil:
        """Write the line's cards, and tell whether they are the deck, with all suits or none."""
        cdef int16_t left[CODES]
        cdef Py_ssize_t count = 0, bare = 0, length, place, size = self.size
        cdef uint64_t key
        cdef size_t slot
        cdef uint8_t card
        memcpy(left, self.copies, sizeof(left))
        while at < end:
            card = NO_CARD
            if end - at > 2 and self.separates[at[2]]:
                card = self.pairs[at[0] << 8 | at[1]]
            if card != NO_CARD:
                at += 3
            elif self.separates[at[0]]:
                at += 1
                continue
            else:
                key = length = 0
                while at < end and not self.separates[at[0]]:
                    if at[0] == 0 or length == LONGEST_FORM:
                        return False
                    key = key << 8 | at[0]
                    at += 1
                    length += 1
                slot = self.find(key)
                if self.form_keys[slot] == 0:
                    return False
                card = self.form_cards[slot]
            if left[card] == 0 or count == size:
                return False
            left[card] -= 1
            bare += card >= FIRST_BARE
            cards[count] = card
            count += 1
        if self.backwards:
            for place in range(count // 2):
                cards[place], cards[count - 1 - place] = cards[count - 1 - place], cards[place]
        return count == size and (bare == 0 or bare == size)

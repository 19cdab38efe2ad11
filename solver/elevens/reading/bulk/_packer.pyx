"""The reader of the common form: one whole deal a line, in short spellings.

It only ever accepts. A line that it does not know to be a whole deal is left to the Python
readers, which read every form and word every message, so the two cannot disagree about a fault.
"""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memchr, memcpy, memset

from array import array

cdef enum:
    CODES = 65
    LONGEST_FORM = 8  # bytes, so that a form is its own 64-bit key
    SPACE = 1  # the kinds of separator, a bit each
    COMMA = 2
    BAR = 4
    OTHER = 8

SEPARATORS = b" \t,;|\"'"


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

    def __init__(self, dict forms not None, bytes deck not None, bint backwards, bint has_rows):
        """`forms` maps each spelling, in UTF-8, to its card's code.

        If the game `has_rows`, then in "AC 2C | 3C 4C" the bar may part two piles, whose cards are
        not dealt in that order. Such a line is no plain deal.
        """
        cdef uint64_t key
        cdef size_t slot
        if not deck or max(deck) >= FIRST_BARE or len(forms) > FORM_SLOTS // 2:
            raise ValueError("a packer needs a deck of suited cards, and room for its forms")
        if {deck.count(code) for code in deck} not in ({1}, {2}) or len(deck) % 4:
            raise ValueError("a packer needs one deck or two, of four suits")
        self.size, self.backwards = len(deck), backwards
        self.has_two_decks = deck.count(deck[0]) == 2
        memset(self.pairs, NO_CARD, sizeof(self.pairs))
        self.marks_of_rows = SPACE | COMMA | BAR if has_rows else 0
        kinds = {ord(" "): SPACE, ord(","): COMMA, ord(";"): BAR, ord("|"): BAR}
        for byte in SEPARATORS:
            self.separates[byte] = kinds.get(byte, OTHER)
        for code in deck:
            self.bit_of[code] = 1 << code
            self.deck_bits |= self.bit_of[code]
            self.rank_copies[code % 13] += 1
        for form, code in forms.items():
            if not (0 < len(form) <= LONGEST_FORM and 0 <= code < CODES):
                raise ValueError(f"{form!r} cannot be a form of card {code}")
            key = int.from_bytes(form, "big")
            slot = self.find(key)
            self.form_keys[slot], self.form_cards[slot] = key, code
            if len(form) == 2:
                self.pairs[pair_at(form)] = code

    def pack(self, bytes line not None):
        """The codes of the line's deal, or None if it is not plainly a whole one."""
        cdef bytearray cards = bytearray(self.size)
        cdef const uint8_t* start = line
        return bytes(cards) if self.read(start, start + len(line), cards) else None

    def pack_codes(self, bytes codes not None):
        """The codes in dealing order, or None if they are not a whole deal with its suits."""
        if len(codes) != self.size or codes[0] >= FIRST_BARE:
            return None
        cdef bytes cards = PyBytes_FromStringAndSize(codes, self.size)
        return cards if self.finish(<uint8_t*>PyBytes_AS_STRING(cards)) else None

    def pack_lines(self, bytes block not None, Py_ssize_t offset, uint64_t line, is_idle):
        """Read from the offset, which follows this line, up to a line that is no deal or empty one.

        A comment is passed over too, if `is_idle` says so of it.
        Returns the deals' codes, their line numbers, and the offset and the line reached.
        """
        if not 0 <= offset <= len(block):
            raise ValueError("lines are read within the block")
        # Each card but the last has a separator after it.
        cdef Py_ssize_t most = (len(block) - offset) // (2 * self.size - 1) + 1
        cdef bytes cards = PyBytes_FromStringAndSize(NULL, most * self.size)
        cdef uint8_t* rows = <uint8_t*>PyBytes_AS_STRING(cards)
        cdef bytes numbers = PyBytes_FromStringAndSize(NULL, most * sizeof(line))
        cdef char* lines = PyBytes_AS_STRING(numbers)
        cdef const uint8_t* base = block
        cdef const uint8_t* limit = base + len(block)
        cdef const uint8_t* start = base + offset
        cdef const uint8_t* end
        cdef Py_ssize_t count = 0, even_length = 3 * self.size - 1
        cdef uint8_t* deal
        cdef bint is_even, is_a_deal
        with nogil:
            while start < limit:
                deal = rows + count * self.size
                is_even = limit - start > even_length and start[even_length] == b"\n"
                if is_even and self.read_evenly_spaced(start, deal):
                    end, is_a_deal = start + even_length, True
                else:
                    end = <const uint8_t*>memchr(start, b"\n", limit - start)
                    end = limit if end == NULL else end
                    is_a_deal = self.read(start, end, deal)
                if end > start and not is_a_deal:
                    with gil:
                        if start[0] not in b"#/" or not is_idle(start[:end - start]):
                            break
                line += 1
                memcpy(lines + count * sizeof(line), &line, sizeof(line))
                count += is_a_deal
                start = end + (end < limit)
        found = array("Q", numbers[:count * sizeof(line)])
        return cards[:count * self.size], found, start - base, line

    cdef bint read(self, const uint8_t* at, const uint8_t* end, uint8_t* cards) noexcept nogil:
        """Write the line's cards, and tell whether they are the deck."""
        cdef Py_ssize_t count = 0
        cdef uint8_t marks = 0, first_marks = 0  # in this gap between cards, and in the first
        while at < end:
            if self.separates[at[0]]:
                marks |= self.separates[at[0]] & self.marks_of_rows
                at += 1
                continue
            if count <= 1:
                first_marks = marks
            if count == self.size or marks != first_marks:
                return False
            marks = 0
            at = self.read_card(at, end, cards + count)
            if at == NULL:
                return False
            count += 1
        return count == self.size and self.finish(cards)

    cdef bint read_evenly_spaced(self, const uint8_t* at, uint8_t* cards) noexcept nogil:
        """The same, more quickly, for `TC 4S AS`: two bytes a card, and one separator throughout.

        The line must have the length for that, and its line feed.
        """
        cdef const uint8_t* next_line = at + 3 * self.size
        cdef uint8_t card, separator = at[2]
        cdef uint8_t* target = cards
        cdef uint64_t seen = 0
        cdef int step
        if not self.separates[separator]:
            return False
        while True:  # four cards at a time, as there are four suits; the line feed ends it
            if at[2] != separator or at[5] != separator or at[8] != separator:
                return False
            for step in range(4):
                card = self.pairs[pair_at(at + 3 * step)]
                seen |= self.bit_of[card]
                target[step] = card
            if at[11] != separator:
                break
            at += 12
            target += 4
        return at + 12 == next_line and self.finish_seen(cards, seen)

    cdef const uint8_t* read_card(
        self, const uint8_t* at, const uint8_t* end, uint8_t* card
    ) noexcept nogil:
        """Write the card of the word that starts here, and return its end; NULL if it is none."""
        cdef const uint8_t* start = at
        cdef uint64_t key = 0
        if end - at > 2 and self.separates[at[2]] and self.pairs[pair_at(at)] != NO_CARD:
            card[0] = self.pairs[pair_at(at)]
            return at + 2
        while at < end and not self.separates[at[0]] and at[0] != CELL_END:
            if at[0] == 0 or at - start == LONGEST_FORM:
                return NULL
            key = key << 8 | at[0]
            at += 1
        cdef size_t slot = self.find(key)
        card[0] = self.form_cards[slot]
        return at if self.form_keys[slot] else NULL

    cdef size_t find(self, uint64_t key) noexcept nogil:
        """The slot that holds the key, or the free one in which it belongs."""
        cdef size_t slot = (key * 0x9E3779B97F4A7C15ULL) >> (64 - FORM_BITS)
        while self.form_keys[slot] != key and self.form_keys[slot] != 0:
            slot = (slot + 1) % FORM_SLOTS
        return slot

    cdef bint finish(self, uint8_t* cards) noexcept nogil:
        """Put a deck's worth of codes in dealing order, and tell whether they are the deck."""
        cdef Py_ssize_t place, last = self.size - 1
        if self.backwards:
            for place in range(self.size // 2):
                cards[place], cards[last - place] = cards[last - place], cards[place]
        return self.are_the_cards(cards) or self.are_the_ranks(cards)

    cdef bint finish_seen(self, uint8_t* cards, uint64_t seen) noexcept nogil:
        """The same, given the `bit_of` each of them, which mostly settles it."""
        cdef bint is_settled = seen == self.deck_bits and not (self.has_two_decks or self.backwards)
        return is_settled or self.finish(cards)

    cdef bint are_the_cards(self, const uint8_t* cards) noexcept nogil:
        """If a deck's worth of codes has each card often enough, it has room for nothing else."""
        cdef uint64_t once = 0, twice = 0
        cdef Py_ssize_t place
        if not self.has_two_decks:
            for place in range(self.size):
                once |= self.bit_of[cards[place]]
            return once == self.deck_bits
        for place in range(self.size):
            twice |= once & self.bit_of[cards[place]]
            once |= self.bit_of[cards[place]]
        return twice == self.deck_bits

    cdef bint are_the_ranks(self, const uint8_t* cards) noexcept nogil:
        """Whether they are the deck with no suit given at all."""
        cdef uint8_t left[13]
        cdef Py_ssize_t place
        memcpy(left, self.rank_copies, sizeof(left))
        for place in range(self.size):
            if not FIRST_BARE <= cards[place] < CODES or left[cards[place] - FIRST_BARE] == 0:
                return False
            left[cards[place] - FIRST_BARE] -= 1
        return True

"""Match lines against the shape of a row. `shapes.py` makes the shape, and has an example."""

cimport cython
from cpython.bytearray cimport PyByteArray_Resize
from cpython.unicode cimport PyUnicode_AsUTF8AndSize, PyUnicode_DecodeUTF8
from libc.stdint cimport UINT64_MAX, uint8_t, uint32_t, uint64_t
from libc.string cimport memchr, memcmp, memcpy, memset

from elevens.reading.bulk._packer cimport CELL_END, Packer, pair_at

from array import array

cdef extern from "Python.h":
    bint PyUnicode_IS_ASCII(object text)

BETWEEN_CELLS = bytes([CELL_END])

cdef enum:
    IN_PLACE_OF_A_LINE_FEED = 0xFE  # in a cell. UTF-8 has no such byte either
    MOST_DIGITS = 20  # of a deal number

cdef uint8_t IN_TEXT[256]
cdef uint8_t STARTS_TEXT[256]
for _byte in range(ord(" "), IN_PLACE_OF_A_LINE_FEED):
    IN_TEXT[_byte] = _byte not in b'"\\=\x7f'  # a quote, an escape, or Excel's hint `sep=`
    STARTS_TEXT[_byte] = IN_TEXT[_byte] and _byte not in b" #/`'"  # padding, a comment, a guard


cdef class Part:
    """One stretch of a line."""

    cdef const uint8_t* match(self, const uint8_t* at, const uint8_t* end) except? NULL:
        """Where the part ends, if it starts here; else NULL."""
        return NULL

    cdef int keep(self) except -1:
        """Keep what was last matched, now that the whole line has."""
        return 0


@cython.final
cdef class Fixed(Part):
    """Just these bytes."""

    cdef bytes text

    def __init__(self, bytes text not None):
        self.text = text

    cdef const uint8_t* match(self, const uint8_t* at, const uint8_t* end) except? NULL:
        cdef Py_ssize_t size = len(self.text)
        if size < 8:
            return _after(<const uint8_t*><const char*>self.text, size, at, end)
        return at + size if end - at >= size and not memcmp(<char*>self.text, at, size) else NULL


@cython.final
cdef class Cards(Part):
    """A whole deck, with the same `gap` between each card and the next."""

    cdef Packer packer
    cdef bytes gap
    cdef uint32_t gap_word, gap_mask  # a short gap's bytes in a word, and which bytes those are
    cdef bytearray found  # the codes of the deals kept, and then room for at least one more
    cdef Py_ssize_t kept  # bytes

    def __init__(self, Packer packer not None, bytes gap not None):
        if not gap:
            raise ValueError("cards need a gap between them")
        self.packer, self.gap, self.found = packer, gap, bytearray(packer.size)
        if len(gap) <= 4:
            memcpy(&self.gap_word, <const char*>gap, len(gap))
            memset(&self.gap_mask, 0xFF, len(gap))

    def take(self):
        """The codes of the deals kept since the last call, one deal after another."""
        size, self.kept = self.kept, 0
        return (<char*>self.found)[:size]

    cdef const uint8_t* match(self, const uint8_t* at, const uint8_t* end) except? NULL:
        cdef uint8_t* cards = <uint8_t*>self.found + self.kept
        cdef const uint8_t* stop = self.match_pairs(at, end, cards)
        return stop if stop != NULL else self.match_any(at, end, cards)

    cdef const uint8_t* match_any(
        self, const uint8_t* at, const uint8_t* end, uint8_t* cards
    ) noexcept:
        cdef const uint8_t* gap = self.gap
        cdef Py_ssize_t place, gap_size = len(self.gap)
        for place in range(self.packer.size):
            if place:
                at = _after(gap, gap_size, at, end)
            if at != NULL:
                at = self.packer.read_card(at, end, cards + place)
            if at == NULL:
                return NULL
        return at if self.packer.finish(cards) else NULL

    cdef const uint8_t* match_pairs(
        self, const uint8_t* at, const uint8_t* end, uint8_t* cards
    ) noexcept:
        """The same, more quickly, for two bytes a card and a short gap."""
        cdef Py_ssize_t place, last = self.packer.size - 1, stride = 2 + len(self.gap)
        cdef const uint8_t* card_of = self.packer.pairs
        cdef const uint64_t* bit_of = self.packer.bit_of
        cdef uint64_t seen = 0
        cdef uint8_t card
        cdef uint32_t word, gap_word = self.gap_word, differences = 0
        if not self.gap_mask or end - at < last * stride + 2:
            return NULL
        for place in range(last):
            card = card_of[pair_at(at)]
            seen |= bit_of[card]
            cards[place] = card
            memcpy(&word, at + 2, sizeof(word))  # at most up to the line feed
            differences |= word ^ gap_word
            at += stride
        cards[last] = card_of[pair_at(at)]
        seen |= bit_of[cards[last]]
        if differences & self.gap_mask or not self.packer.finish_seen(cards, seen):
            return NULL
        return at + 2

    cdef int keep(self) except -1:
        self.kept += self.packer.size
        if self.kept == len(self.found):
            PyByteArray_Resize(self.found, 2 * self.kept)
        return 0


@cython.final
cdef class Number(Part):
    """One of our deal numbers, other than 0."""

    cdef bint may_be_padded  # with zeros
    cdef uint64_t value
    cdef bytearray found

    def __init__(self, bint may_be_padded):
        self.may_be_padded, self.found = may_be_padded, bytearray()

    def take(self):
        """The numbers kept since the last call."""
        found, self.found = self.found, bytearray()
        return array("Q", found)

    cdef const uint8_t* match(self, const uint8_t* at, const uint8_t* end) except? NULL:
        cdef const uint8_t* start = at
        cdef uint64_t digit
        self.value = 0
        while at < end and _is_digit(at[0]):
            digit = at[0] - c"0"
            if self.value > (UINT64_MAX - digit) // 10:
                return NULL
            self.value = 10 * self.value + digit
            at += 1
        if self.value == 0:
            return NULL
        if start[0] == c"0" and not (self.may_be_padded and at - start < MOST_DIGITS):
            return NULL  # PySolFC pads its numbers to just that many
        return at

    cdef int keep(self) except -1:
        memcpy(_grown(self.found, sizeof(uint64_t)), &self.value, sizeof(uint64_t))
        return 0


@cython.final
cdef class Words(Part):
    """Text up to the `closer`, so plain that every reader takes it just as it is written.

    It has from `shortest` to `longest` bytes. If `is_bare`, it is a whole number as JSON has it.
    """

    cdef Py_ssize_t shortest, longest
    cdef bytes closer
    cdef bint is_bare
    cdef object allows  # None, or a further test of the text, to which all digits are alike
    cdef bytes allowed  # the last text to pass it
    cdef str text
    cdef list found

    def __init__(
        self, Py_ssize_t shortest, Py_ssize_t longest, bytes closer not None, bint is_bare, allows
    ):
        self.shortest, self.longest, self.closer = shortest, longest, closer
        self.is_bare, self.allows, self.found = is_bare, allows, []

    def take(self):
        """The cells kept since the last call."""
        found, self.found = self.found, []
        return found

    cdef const uint8_t* match(self, const uint8_t* at, const uint8_t* end) except? NULL:
        cdef const uint8_t* stop = _end_of_digits(at, end) if self.is_bare else self.close(at, end)
        if stop == NULL or not self.shortest <= stop - at <= self.longest:
            return NULL
        self.text = PyUnicode_DecodeUTF8(<const char*>at, stop - at, "surrogateescape")
        if not (PyUnicode_IS_ASCII(self.text) or self.text.isprintable()):
            return NULL  # it is not UTF-8, or has such a thing as a wide space
        if self.allows is None or _differ_only_in_digits(self.allowed, at, stop):
            return stop
        if not self.allows(self.text):
            return NULL
        self.allowed = at[:stop - at]
        return stop

    cdef const uint8_t* close(self, const uint8_t* start, const uint8_t* end) noexcept:
        cdef const uint8_t* at = start
        cdef const uint8_t* closer = self.closer
        while at < end and IN_TEXT[at[0]]:
            if at[0] == closer[0] and _after(closer, len(self.closer), at, end) != NULL:
                break
            at += 1
        if at == start:
            return at
        if not (STARTS_TEXT[start[0]] or (start[0] == c"#" and _is_digit(start[1]))):  # #7 is an id
            return NULL
        if start[at - start - 1] == c" ":
            return NULL
        return at

    cdef int keep(self) except -1:
        self.found.append(self.text)
        return 0


def as_lines(list rows not None):
    """Numbered rows of cells as lines of UTF-8, with `BETWEEN_CELLS`, which no cell can hold."""
    cdef bytearray lines = bytearray()
    cdef const char* text
    cdef uint8_t* target = NULL
    cdef Py_ssize_t at, size = 0
    for _, row in rows:
        for cell in row or ("",):
            text = PyUnicode_AsUTF8AndSize(cell, &size)
            target = _grown(lines, size + 1)
            memcpy(target, text, size)
            if memchr(text, b"\n", size) != NULL:
                for at in range(size):
                    if target[at] == c"\n":
                        target[at] = IN_PLACE_OF_A_LINE_FEED
            target[size] = CELL_END
        target[size] = c"\n"
    return bytes(lines)


def match_lines(
    tuple parts not None, bytes block not None, Py_ssize_t offset, uint64_t line, is_idle
):
    """Let the parts keep what they find from the offset, which follows this line.

    It passes over empty lines and idle comments, and stops at any other line that departs. Returns
    the numbers of the lines that matched, and the offset and the line reached.
    """
    if not 0 <= offset <= len(block) or not all([isinstance(each, Part) for each in parts]):
        raise ValueError("a shape is made of parts, and is matched within the block")
    cdef const uint8_t* base = block
    cdef const uint8_t* end
    cdef bytearray numbers = bytearray(sizeof(line))  # those kept, and then room for one at least
    cdef size_t kept = 0  # bytes
    while True:
        end = <const uint8_t*>memchr(base + offset, b"\n", len(block) - offset)
        if end == NULL:
            break
        if end > base + offset and _matches(parts, base + offset, end):
            line += 1
            memcpy(<char*>numbers + kept, &line, sizeof(line))
            kept += sizeof(line)
            if kept == <size_t>len(numbers):
                PyByteArray_Resize(numbers, 2 * kept)
            for part in parts:
                (<Part>part).keep()
        elif end == base + offset or (base[offset] in b"#/" and is_idle(block[offset:end - base])):
            line += 1
        else:
            break
        offset = end + 1 - base
    return array("Q", numbers[:kept]), offset, line


cdef bint _matches(tuple parts, const uint8_t* at, const uint8_t* end) except -1:
    for part in parts:
        at = (<Part>part).match(at, end)
        if at == NULL:
            return False
    return at == end


cdef inline bint _is_digit(uint8_t byte) noexcept:
    return c"0" <= byte <= c"9"


cdef bint _differ_only_in_digits(bytes text, const uint8_t* at, const uint8_t* end) noexcept:
    if text is None or len(text) != end - at:
        return False
    cdef const uint8_t* other = text
    cdef Py_ssize_t index
    for index in range(end - at):
        if at[index] != other[index] and not (_is_digit(at[index]) and _is_digit(other[index])):
            return False
    return True


cdef const uint8_t* _end_of_digits(const uint8_t* start, const uint8_t* end) noexcept:
    """NULL unless there are some, and no zero leads them."""
    cdef const uint8_t* at = start
    while at < end and _is_digit(at[0]):
        at += 1
    if at == start or (at - start > 1 and start[0] == c"0"):
        return NULL
    return at


cdef uint8_t* _grown(bytearray data, Py_ssize_t more) except NULL:
    """Where so many more bytes go."""
    cdef Py_ssize_t size = len(data)
    PyByteArray_Resize(data, size + more)
    return <uint8_t*>data + size


cdef inline const uint8_t* _after(
    const uint8_t* text, Py_ssize_t size, const uint8_t* at, const uint8_t* end
) noexcept:
    """Where the text ends, if it stands here; else NULL. For so few bytes, `memcmp` is slower."""
    cdef Py_ssize_t index
    if end - at < size:
        return NULL
    for index in range(size):
        if at[index] != text[index]:
            return NULL
    return at + size

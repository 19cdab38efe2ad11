"""The CRC-32 of `zlib`, several times as fast, so that a large input is not slow to recognise.

A CRC is the remainder of the data, taken as a polynomial over bits, divided by a fixed one. Adding
a multiple of that leaves the remainder as it is, and this multiple has only five terms:

    x^300 + x^155 + x^117 + x^89 + 1

Squaring such a polynomial just doubles its powers, so with x^64 for x it is a multiple too, and
the powers count 64-bit words. Adding it cancels one word, and XORs that into the words 145, 183,
211 and 300 further on. So all but the last 300 words can be cancelled, and `zlib` does the rest.
"""

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from zlib import crc32

cdef enum:
    WORD = 8  # bytes
    REACH = 300  # words
    WORDS_AT_ONCE = 1 << 15  # which stay in the processor's cache


def file_crc32(file):
    """The CRC-32 of what is left of a buffered binary file."""
    # The words before the first stay zero, so that they add nothing.
    cdef bytearray memory = bytearray(WORD * (REACH + WORDS_AT_ONCE))
    cdef uint8_t* data = <uint8_t*>memory + WORD * REACH
    cdef uint32_t checksum = 0
    cdef Py_ssize_t size, cancelled
    cdef int byte
    block = memoryview(memory)[WORD * REACH:]
    while size := file.readinto(block):
        cancelled = size // WORD - REACH
        if cancelled <= 0:
            checksum = crc32(block[:size], checksum)
            continue
        for byte in range(4):  # a CRC starts by adding its inverse so far to the first four bytes
            data[byte] ^= <uint8_t>(~checksum >> 8 * byte)
        with nogil:
            _cancel(<uint64_t*>data, cancelled)
        checksum = crc32(block[WORD * cancelled:size], 0xFFFFFFFF)  # whose inverse adds nothing
    return checksum


cdef void _cancel(uint64_t* words, Py_ssize_t count) noexcept nogil:
    """Move the first `count` words into the REACH words that follow them."""
    cdef uint64_t kept[REACH]
    cdef Py_ssize_t at
    for at in range(count):
        words[at] ^= _added_to(words, at)
    # Those that are kept receive from the cancelled words, but pass nothing on.
    memcpy(kept, words + count, sizeof(kept))
    memset(words + count, 0, sizeof(kept))
    for at in range(REACH):
        kept[at] ^= _added_to(words, count + at)
    memcpy(words + count, kept, sizeof(kept))


cdef inline uint64_t _added_to(const uint64_t* words, Py_ssize_t at) noexcept nogil:
    return words[at - 145] ^ words[at - 183] ^ words[at - 211] ^ words[at - 300]

"""The values of results.py, for compiled code."""

cdef enum:
    LOST = 0
    WON = 1
    UNDECIDED = 2
    NOT_KNOWN = 255

"""Exit statuses. Scripts depend on them."""

DONE = 0
NO = 1  # not winnable, an illegal move, or a deal that is not as expected
BAD_INPUT = 2
UNDECIDED = 3
OUR_FAULT = 70
INTERRUPTED = 130
CLOSED_PIPE = 141

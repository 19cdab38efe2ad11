"""Count a search's nodes, hold it to its limits, and let Ctrl-C through."""

from libc.stdint cimport int64_t
from posix.time cimport CLOCK_MONOTONIC, clock_gettime, timespec


cdef enum:
    NODES_PER_LOOK = 4096  # at the time


cdef struct Clock:
    int64_t nodes, max_nodes
    int64_t stop_at, look_at, poll_at  # values of `nodes`
    double max_seconds, deadline, polled


cdef inline double now() noexcept nogil:
    cdef timespec time
    clock_gettime(CLOCK_MONOTONIC, &time)
    return time.tv_sec + 1e-9 * time.tv_nsec


cdef inline int set_limits(Clock* clock, limits) except -1:
    clock.polled = now()
    clock.max_nodes, clock.max_seconds = limits.max_nodes, limits.max_seconds or 0
    return 0


cdef inline void restart(Clock* clock) noexcept nogil:
    """Grant the limits anew."""
    clock.stop_at = clock.nodes + min(clock.max_nodes, <int64_t>1 << 62)
    clock.look_at = min(clock.stop_at, clock.poll_at)
    if clock.max_seconds:
        clock.deadline = now() + clock.max_seconds
        clock.look_at = clock.nodes


cdef inline void stop_within(Clock* clock, int64_t nodes) noexcept nogil:
    """Bring the limit forward, if it lies further off than so many nodes."""
    clock.stop_at = clock.nodes + min(nodes, clock.stop_at - clock.nodes)
    clock.look_at = min(clock.look_at, clock.stop_at)


cdef inline void restart_within(Clock* clock, int64_t nodes) noexcept nogil:
    restart(clock)
    stop_within(clock, nodes)


cdef inline int out_of_limits(Clock* clock) except -1 nogil:
    """To be asked once `nodes` reaches `look_at`."""
    poll_if_due(clock)
    clock.look_at = min(clock.stop_at, clock.nodes + NODES_PER_LOOK)
    if clock.nodes >= clock.stop_at or (clock.max_seconds and now() > clock.deadline):
        clock.look_at = clock.nodes
        return True
    return False


cdef inline int poll_if_due(Clock* clock) except -1 nogil:
    """Raise if the work is no longer wanted. That waits for the GIL: ten times a second at most."""
    if clock.nodes >= clock.poll_at:
        clock.poll_at = clock.nodes + NODES_PER_LOOK
        if now() > clock.polled + 0.1:
            stop_if_asked()
            clock.polled = now()
    return 0


cdef inline int stop_if_asked() except -1 with gil:
    from elevens.running.threads import check_stop
    check_stop()
    return 0

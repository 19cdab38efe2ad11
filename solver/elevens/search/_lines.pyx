"""Whole lines of play: the search's core moves with the free moves put back between them."""

from libc.stdint cimport uint8_t, uint16_t
from libc.string cimport memcpy, memset

from elevens.search._packed cimport Action, Packed
from elevens.search._search cimport LOST, UNDECIDED, WON, Searcher
from elevens.search._types cimport MAX_CARDS, MAX_KINDS, Cards


cdef struct Line:
    uint16_t action[MAX_CARDS]
    int length


def solve_position(
    Searcher searcher not None, bytes kinds not None, int reserve, int to_remove, bint wants_most
):
    """The verdict, the most removed in a lost game (or None), and the line as action numbers."""
    cdef Cards cards
    cdef Line line
    cdef int verdict, deepened = UNDECIDED
    _load(&cards, kinds, len(kinds), reserve, to_remove)
    line.length = 0
    with nogil:
        verdict = _win(searcher, &cards, &line)
        if verdict == LOST and wants_most:
            searcher.start_clock()
            deepened = searcher.deepen(&cards)
            _unfold(&searcher.for_most.c, searcher, cards, &line)
    actions = [line.action[step] for step in range(line.length)]
    return verdict, searcher.most if deepened == LOST else None, actions


def count_only_moves(Searcher searcher not None, bytes rows not None, int size, int goal):
    """For each whole deck of kinds, the moves of its winning line that alone kept the win."""
    cdef Py_ssize_t deal, count = len(rows) // size
    cdef bytearray result = bytearray(count)
    cdef uint8_t* only = result
    cdef const uint8_t* kinds = rows
    cdef Cards cards
    cdef Line line
    cdef int step
    with nogil:
        for deal in range(count):
            _load(&cards, kinds + deal * size, size, 0, goal)
            if _win(searcher, &cards, &line) == WON and searcher.for_most.c.scan.has_core:
                for step in range(line.length):
                    only[deal] += _others_all_lose(searcher, &cards, line.action[step])
                    _take(&searcher.for_most.c, &cards, line.action[step])
            searcher.poll(200)
    return bytes(result)


cdef void _load(
    Cards* cards, const uint8_t* kinds, int count, int reserve, int to_remove
) noexcept nogil:
    memcpy(cards.kind, kinds, count)
    cards.count = count
    cards.reserve = reserve
    cards.to_remove = to_remove


cdef int _win(Searcher searcher, const Cards* cards, Line* line) except -1 nogil:
    """The verdict, and the line if it is a win."""
    searcher.s.keeps_line = True
    searcher.start_clock()
    cdef int verdict = searcher.decide(cards)
    line.length = 0
    if verdict == WON and cards.to_remove > 0:
        _unfold(&searcher.for_a_win.c, searcher, cards[0], line)
    return verdict


cdef int _others_all_lose(Searcher searcher, const Cards* cards, int played) except -1 nogil:
    """Whether there are legal actions besides `played`, and each is proved to lose."""
    cdef const Packed* plan = &searcher.for_a_win.c
    cdef uint8_t showing[MAX_KINDS]
    cdef Cards after
    cdef int number
    cdef bint any_other = False
    _count_layout(plan, cards, showing)
    searcher.s.keeps_line = False
    for number in range(plan.action_count):
        if number == played or not _allows(showing, cards, &plan.actions[number]):
            continue
        any_other = True
        if plan.actions[number].free or plan.actions[number].core:  # the rest never win
            after = cards[0]
            _take(plan, &after, number)
            searcher.start_clock()
            if searcher.decide(&after) != LOST:
                return False
    return any_other


cdef void _unfold(const Packed* plan, Searcher searcher, Cards cards, Line* line) noexcept nogil:
    """Play the searcher's last line, taking every free group first, as the search assumed."""
    cdef int number, step = 0
    line.length = 0
    while cards.to_remove > 0:
        number = _first_free(plan, &cards)
        if number < 0:
            if step == searcher.s.line_length:
                return
            number = searcher.s.line[step]
            step += 1
        _take(plan, &cards, number)
        line.action[line.length] = number
        line.length += 1


cdef int _first_free(const Packed* plan, const Cards* cards) noexcept nogil:
    cdef uint8_t showing[MAX_KINDS]
    cdef int number
    _count_layout(plan, cards, showing)
    for number in range(plan.action_count):
        if plan.actions[number].free and _allows(showing, cards, &plan.actions[number]):
            return number
    return -1


cdef void _count_layout(const Packed* plan, const Cards* cards, uint8_t* showing) noexcept nogil:
    cdef int place
    memset(showing, 0, MAX_KINDS)
    for place in range(min(cards.count, plan.scan.slots)):
        showing[cards.kind[place]] += 1


cdef bint _allows(const uint8_t* showing, const Cards* cards, const Action* action) noexcept nogil:
    cdef int place, alike = 0
    for place in range(action.size):  # equal kinds stand together
        alike = alike + 1 if place and action.kind[place] == action.kind[place - 1] else 1
        if showing[action.kind[place]] < alike:
            return False
    return action.before < 0 or action.before == cards.reserve


cdef void _take(const Packed* plan, Cards* cards, int number) noexcept nogil:
    """Play an action that the layout allows."""
    cdef const Action* action = &plan.actions[number]
    cdef uint8_t wanted[MAX_KINDS]
    cdef int place, kind, kept = 0
    memset(wanted, 0, MAX_KINDS)
    for place in range(action.size):
        wanted[action.kind[place]] += 1
    for place in range(cards.count):
        kind = cards.kind[place]
        if wanted[kind]:
            wanted[kind] -= 1
        else:
            cards.kind[kept] = kind
            kept += 1
    cards.count = kept
    cards.to_remove -= action.size
    if action.before >= 0:
        cards.to_remove += plan.parked[action.after] - plan.parked[action.before]
        cards.reserve = action.after

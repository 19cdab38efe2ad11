"""Whole lines of play: the search's core moves with the free moves put back between them."""

from cpython.object cimport PyObject_GenericSetAttr
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from elevens.rules._packed cimport MAX_CARDS, MAX_KINDS, GameData, PackedMove, legal_word
from elevens.rules._packed cimport lowest_bit, pop_move
from elevens.search._clock cimport Clock, now
from elevens.search._results cimport LOST, NOT_KNOWN, WON
from elevens.search.slots._fewest cimport find_fewest
from elevens.search.slots._fold cimport Folded, fold
from elevens.search.slots._lookups cimport Lookups
from elevens.search.slots._search cimport Searcher
from elevens.search.slots._types cimport Cards, Line, load_cards

from elevens.cards import CARDS_BY_CODE
from elevens.playing.moves import Move


def solve_position(
    Searcher searcher not None, position, bytes kinds not None, int reserve, int to_remove,
    bint wants_most
):
    """The verdict, the most removed in a lost game (or None), and the moves.

    `kinds` are those of the position's layout and stock, and `reserve` is its reserve's number.
    """
    cdef Cards cards
    cdef Line core, line
    cdef int verdict, most = NOT_KNOWN
    load_cards(&cards, kinds, len(kinds), reserve, to_remove)
    cdef Clock* clock = &searcher._search.clock
    cdef double deadline = now() + clock.max_seconds
    with nogil:
        verdict = searcher.decide(&cards, &core)
        if verdict == LOST and wants_most:
            if clock.max_seconds:  # the two searches share it; 0 would mean no limit
                clock.max_seconds = max(deadline - now(), 1e-9)
            most = searcher.most_removed(&cards, &core)
    cdef Lookups lookups = searcher.for_a_win if verdict == WON else searcher.for_most
    line.length = 0
    if to_remove > 0 and (verdict == WON or (verdict == LOST and wants_most)):
        _unfold(&lookups.c.game, cards, &core, &line)
    layout, stock, covers = list(position.layout), position.stock, position.rules.cover
    moves = _in_slots(&lookups.c.game, &line, layout, stock, cards.kind, covers)
    return verdict, None if most == NOT_KNOWN else most, moves


def shortest_win(
    Searcher searcher not None, Lookups lookups not None, position, bytes kinds not None,
    int reserve, int to_remove
):
    """The moves of the shortest win, or None if the searcher's limits run out first.

    It has just won this position by `solve_position`, whose other arguments these are.
    """
    cdef Cards cards
    cdef Line core, line
    cdef bint ended
    load_cards(&cards, kinds, len(kinds), reserve, to_remove)
    with nogil:
        ended = find_fewest(&lookups.c, &cards, &searcher._search.clock, &core)
    if not ended:
        return None
    assert core.length <= MAX_CARDS
    _unfold(&lookups.c.game, cards, &core, &line)
    layout, stock, covers = list(position.layout), position.stock, position.rules.cover
    return _in_slots(&lookups.c.game, &line, layout, stock, cards.kind, covers)


def find_wins(Searcher searcher not None, bytes codes not None, bytes rows not None, rules):
    """For each whole deck, given as codes and as kinds, the moves of its win, if it has one."""
    cdef int size = len(rules.deck), slots = rules.slots, goal = rules.goal
    cdef bint covers = rules.cover
    cdef const uint8_t* kinds = rows
    cdef const GameData* game = &searcher.for_most.c.game
    cdef Py_ssize_t start
    cdef Cards cards
    cdef Line core, line
    wins = []
    for start in range(0, len(rows), size):
        load_cards(&cards, kinds + start, size, 0, goal)
        line.length = 0
        if goal > 0 and searcher.decide(&cards, &core) == WON:
            game = &searcher.for_a_win.c.game
            _unfold(game, cards, &core, &line)
        deck = [CARDS_BY_CODE[code] for code in codes[start : start + size]]
        wins.append(_in_slots(game, &line, deck[:slots], deck[slots:], cards.kind, covers))
    return wins


def folded(Lookups lookups not None, bytes kinds not None):
    """For a reader to try: at each gate, the low word of core cards shown, and the cards freed."""
    cdef Cards cards
    cdef Folded deal
    load_cards(&cards, kinds, len(kinds), 0, len(kinds))
    fold(&deal, &lookups.c, &cards)
    return [(deal.shown[gate], deal.freed[gate]) for gate in range(deal.last_gate + 1)]


def count_only_moves(Searcher searcher not None, bytes rows not None, int size, int goal):
    """For each whole deck of kinds, the moves of its winning line that alone kept the win."""
    cdef Py_ssize_t deal, count = len(rows) // size
    cdef bytearray result = bytearray(count)
    cdef uint8_t* only = result
    cdef const uint8_t* kinds = rows
    cdef Cards cards
    cdef Line core, line
    cdef int step
    with nogil:
        for deal in range(count):
            load_cards(&cards, kinds + deal * size, size, 0, goal)
            if searcher.for_most.c.scan.has_core and searcher.decide(&cards, &core) == WON:
                _unfold(&searcher.for_a_win.c.game, cards, &core, &line)
                for step in range(line.length):
                    only[deal] += _others_all_lose(searcher, &cards, line.move[step])
                    _take(&searcher.for_a_win.c.game, &cards, line.move[step])
            searcher.poll(200)
    return bytes(result)


cdef int _others_all_lose(Searcher searcher, const Cards* cards, int played) except -1 nogil:
    """Whether there are legal moves besides `played`, and each is proved to lose."""
    cdef const GameData* game = &searcher.for_a_win.c.game
    cdef uint64_t legal
    cdef Cards after
    cdef int word, number
    cdef bint any_other = False
    for word in range(game.words):
        legal = _legal_word(game, cards, word)
        while legal:
            number = pop_move(&legal, word)
            if number == played:
                continue
            any_other = True
            if number < game.core_end:  # dropped moves never win
                after = cards[0]
                _take(game, &after, number)
                if searcher.decide(&after, NULL) != LOST:
                    return False
    return any_other


cdef void _unfold(const GameData* game, Cards cards, const Line* core, Line* line) noexcept nogil:
    """Play the core moves, taking every free group first, as the search assumed."""
    cdef uint64_t legal
    cdef int number, step = 0
    line.length = 0
    while cards.to_remove > 0:
        legal = _legal_word(game, &cards, 0) if game.free_end else 0  # free moves are all in word 0
        if legal and lowest_bit(legal) < game.free_end:
            number = lowest_bit(legal)
        elif step < core.length:
            number = core.move[step]
            step += 1
        else:
            return
        _take(game, &cards, number)
        line.move[line.length] = number
        line.length += 1


cdef tuple _in_slots(
    const GameData* game, const Line* line, list layout, stock, const uint8_t* kinds, bint covers
):
    """The line as Moves, each taking the lowest slots that hold its kinds. It alters `layout`."""
    cdef uint8_t showing[MAX_CARDS]  # the kind in each slot; MAX_KINDS in an empty one
    cdef uint8_t wanted[MAX_KINDS + 1]
    cdef const PackedMove* move
    cdef int step, slot, n, slots = len(layout), drawn = 0, in_stock = len(stock)
    assert slots <= MAX_CARDS
    memset(wanted, 0, sizeof(wanted))
    for slot in range(slots):
        showing[slot] = MAX_KINDS
        if layout[slot] is not None:
            showing[slot] = kinds[0]
            kinds += 1  # until only the stock's are left
    moves = []
    for step in range(line.length):
        move = &game.moves[line.move[step]]
        for n in range(move.kinds):
            wanted[move.kind[n]] = move.need[n]
        taken, emptied = [], []
        for slot in range(slots):
            if wanted[showing[slot]]:
                wanted[showing[slot]] -= 1
                taken.append(layout[slot])
                emptied.append(slot)
                showing[slot] = MAX_KINDS
                if drawn < in_stock:
                    layout[slot], showing[slot] = stock[drawn], kinds[drawn]
                    drawn += 1
        verb = "park" if move.reserve >= 0 else "cover" if covers else "remove"
        moves.append(_new_move(tuple(taken), tuple(emptied), verb))
    return tuple(moves)


cdef _new_move(tuple cards, tuple slots, str verb):
    """Move(cards, slots, verb), without the cost of a frozen dataclass's `__init__` in Python."""
    move = object.__new__(Move)
    PyObject_GenericSetAttr(move, "cards", cards)
    PyObject_GenericSetAttr(move, "slots", slots)
    PyObject_GenericSetAttr(move, "verb", verb)
    return move


cdef uint64_t _legal_word(const GameData* game, const Cards* cards, int word) noexcept nogil:
    cdef uint8_t showing[MAX_KINDS]
    cdef int place
    memset(showing, 0, MAX_KINDS)
    for place in range(min(cards.count, game.slots)):
        showing[cards.kind[place]] += 1
    return legal_word(game, showing, cards.reserve, word)


cdef void _take(const GameData* game, Cards* cards, int number) noexcept nogil:
    """Play a legal move."""
    assert (_legal_word(game, cards, number // 64) >> (number % 64)) & 1
    cdef const PackedMove* move = &game.moves[number]
    cdef uint8_t wanted[MAX_KINDS]
    cdef int n, place, kind, kept = 0
    memset(wanted, 0, MAX_KINDS)
    for n in range(move.kinds):
        wanted[move.kind[n]] = move.need[n]
    for place in range(cards.count):
        kind = cards.kind[place]
        if wanted[kind]:
            wanted[kind] -= 1
        else:
            cards.kind[kept] = kind
            kept += 1
    cards.count = kept
    cards.to_remove -= move.size
    if move.reserve >= 0:
        cards.to_remove += game.parked[move.reserve] - game.parked[cards.reserve]
        cards.reserve = move.reserve

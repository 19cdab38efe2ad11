"""How often the casual player wins a deal, found by sending many of them through it together.

`ease.py` describes the player. Players who have removed the same cards are in the same position, so
they form one *party*, which is worked out once. At each turn every party splits among its moves in
proportion to their chances. Say 100 players have three moves, of which the second leaves cards that
cannot all be cleared, that 12% are careless, and that the others take a move 65% of the time:

    move      careless   careful        go on
    first     4          65% of 88      61.2: so 62 one time in five, and else 61
    second    4          none           nobody: those 4 have lost
    third     4          all the rest   34 or 35

Only that rounding is left to chance, so the share who win is much nearer to the true chance than
that of as many separate games. Its random numbers are the same for every deal, and a position is
only counts of kinds, so no slot can have a part in the result.
"""

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memset

from elevens.blind.slots._seen cimport Seen, before_the_deal, is_won, refill, take
from elevens.cards._shuffle cimport next_random, random_below
from elevens.rules._packed cimport MAX_KINDS, MAX_LEGAL, GameData, PackedGame, PackedMove
from elevens.rules._packed cimport list_legal
from elevens.rules._remainders cimport REMAINDER_BITS, divisions

from functools import lru_cache

from elevens.running.threads import check_stop

cdef enum:
    MOST_PLAYERS = 1024
    PLACES = 2 * MOST_PLAYERS  # in the hash table of a turn's parties
    DEALS_BETWEEN_STOPS = 16
    MOST_BITS = 1 << 24  # 2 MB


cdef struct Party:
    Seen seen  # just after its last move, before the refill
    uint64_t taken  # the sum of the marks of the cards that it chose to take
    int players


cdef struct Turn:
    Party parties[MOST_PLAYERS]
    int count
    uint16_t places[PLACES]  # one more than a party's index; 0 is an empty place


@lru_cache(maxsize=4)
def _as_bits(PackedGame game, uint64_t last_key):
    """A bit for each key, set if its remainder divides. Unlike the table, they stay in cache."""
    cdef bytearray bits = bytearray(last_key // 8 + 1)
    cdef uint8_t* at = bits
    cdef uint64_t key
    cdef int place
    for place in range(1 << REMAINDER_BITS):
        key = game.c.remainders[place].key  # an empty place marks the key 0, which does divide
        at[key >> 3] |= 1 << (key & 7)
    return bytes(bits)


@cython.final
cdef class CasualSlotPlayer:
    """So many players of one game, for one thread.

    Out of 100 choices, they make `careless` at random; in the others they take `keen` of every
    100 good moves that they come to.
    """

    cdef PackedGame packed
    cdef const GameData* game
    cdef int players, careless, keen
    cdef Seen fresh
    cdef uint64_t marks[MAX_KINDS]  # a random number for each kind
    cdef uint64_t state  # of the random numbers
    cdef Turn turns[2]
    cdef bytes bits  # of `_as_bits`, if the game has them
    cdef const uint8_t* divides  # their start, or NULL

    def __cinit__(self, PackedGame game not None, int players, int careless, int keen):
        if not (1 <= players <= MOST_PLAYERS and 0 <= careless <= 100 and 0 <= keen <= 100):
            raise ValueError(f"there are 1 to {MOST_PLAYERS} players, with habits in percent")
        self.packed, self.game, self.fresh = game, &game.c, before_the_deal(game)
        self.players, self.careless, self.keen = players, careless, keen
        for kind in range(MAX_KINDS):
            self.marks[kind] = next_random(&self.state)
        if game.has_every_remainder and 0 < self.fresh.key < MOST_BITS:
            self.divides = self.bits = _as_bits(game, self.fresh.key)

    def winners(self, bytes rows not None, uint64_t seed=0):
        """For each deal, a row of kinds: how many of the players win it."""
        cdef Py_ssize_t row, size = self.game.cards
        cdef const uint8_t* cards = rows
        cdef int won
        counts = []
        for row in range(len(rows) // size):
            self.state = seed
            with nogil:
                won = self.play(cards + (row + 1) * size)
            counts.append(won)
            if row % DEALS_BETWEEN_STOPS == 0:
                check_stop()
        return counts

    cdef int play(self, const uint8_t* end) noexcept nogil:
        """How many win the deal whose last card lies just before `end`."""
        cdef Turn* now = &self.turns[0]
        cdef Turn* later = &self.turns[1]
        cdef int n, won = 0
        now.parties[0] = Party(seen=self.fresh, taken=0, players=self.players)
        now.count = 1
        while now.count:
            later.count = 0
            memset(later.places, 0, sizeof(later.places))
            for n in range(now.count):
                won += self.advance(&now.parties[n], end, later)
            now, later = later, now
        return won

    cdef int advance(self, Party* party, const uint8_t* end, Turn* later) noexcept nogil:
        """Take the free groups, and make one choice. Returns the players who have won."""
        cdef const GameData* game = self.game
        cdef int moves[MAX_LEGAL]
        cdef int count
        while not is_won(game, &party.seen):
            refill(game, &party.seen, end)
            count = list_legal(game, party.seen.showing, party.seen.reserve, moves)
            if count and moves[0] < game.free_end:
                take(&game.moves[moves[0]], &party.seen)
                continue
            while count and moves[count - 1] >= game.core_end:  # no win uses these
                count -= 1
            if count:
                self.split(party, moves, count, later)
            return 0
        return party.players

    cdef void split(
        self, const Party* party, const int* moves, int count, Turn* later
    ) noexcept nogil:
        """Share a party out among its legal moves, which come highest cards first."""
        cdef int careless = self.share(party.players, self.careless)
        cdef int careful = party.players - careless
        cdef int n, takers, keen
        # The careless are dealt round the moves like cards, starting anywhere.
        cdef int each = careless // count, spare = careless % count
        cdef int place = random_below(&self.state, count) if spare else 0
        cdef const PackedMove* move
        cdef const PackedMove* last_good = NULL
        for n in range(count):
            takers = each + (1 if place < spare else 0)
            place = place + 1 if place + 1 < count else 0
            move = &self.game.moves[moves[n]]
            if (takers or careful) and self.may_divide(&party.seen, move):
                last_good = move
                keen = self.share(careful, self.keen)
                careful -= keen
                self.send(party, move, takers + keen, later)
            careless -= takers
            if not (careless or careful):  # as is soon so in a small party
                return
        if last_good:
            self.send(party, last_good, careful, later)

    cdef inline int share(self, int players, int percent) noexcept nogil:
        """A share of the players, rounded up or down at random so that it is right on average."""
        return (players * percent + random_below(&self.state, 100)) // 100 if players else 0

    cdef inline bint may_divide(self, const Seen* seen, const PackedMove* move) noexcept nogil:
        """Whether the cards that a move leaves may all be cleared. If not, no play can win."""
        if not move.key:  # this game's remainders are not counted
            return True
        cdef uint64_t key = seen.key - move.key
        if self.divides != NULL:
            return self.divides[key >> 3] >> (key & 7) & 1
        return divisions(self.game, key, seen.core - move.size) != 0

    cdef inline void send(
        self, const Party* party, const PackedMove* move, int players, Turn* later
    ) noexcept nogil:
        """Let so many of a party make a move, and join any others in that position."""
        if not players:
            return
        cdef uint64_t taken = party.taken
        cdef int n, reserve = move.reserve if move.reserve >= 0 else party.seen.reserve
        for n in range(move.kinds):
            taken += self.marks[move.kind[n]] * move.need[n]
        cdef Party* joined
        cdef int place = taken % PLACES
        while later.places[place]:
            joined = &later.parties[later.places[place] - 1]
            if joined.taken == taken and joined.seen.reserve == reserve:
                joined.players += players
                return
            place = (place + 1) % PLACES
        assert later.count < MOST_PLAYERS  # every party has a player
        joined = &later.parties[later.count]
        joined.seen, joined.taken, joined.players = party.seen, taken, players
        take(move, &joined.seen)
        later.count += 1
        later.places[place] = later.count

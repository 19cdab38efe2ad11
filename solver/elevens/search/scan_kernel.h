/* One width of the vector scan. scan.h includes this once for each, with NAMED, WIDTH,
 * VECTOR_PICKS, TARGET and the four operations defined, and COMPACT if speed does not matter.
 *
 * Cards are handled four at a time, which divides every deck; two fours are traced together.
 * Every count is at most 104, so signed bytes hold it. A true comparison is -1.
 */

#define Bytes NAMED(Bytes)
#define Shorts NAMED(Shorts)
#define Words NAMED(Words)
#define Longs NAMED(Longs)
typedef int8_t Bytes __attribute__((vector_size(WIDTH)));
typedef uint16_t Shorts __attribute__((vector_size(WIDTH)));
typedef uint32_t Words __attribute__((vector_size(WIDTH)));
typedef uint64_t Longs __attribute__((vector_size(WIDTH)));

#ifdef COMPACT
#define STEP TARGET static __attribute__((noinline))
#define UNROLL(times) PRAGMA(GCC unroll 1)
#else
#define STEP TARGET static inline __attribute__((always_inline))
#define UNROLL(times) PRAGMA(GCC unroll times)
#endif
#define PRAGMA(words) _Pragma(#words)
#define EACH(n) UNROLL(8) for (int k = 0; k < n; k++)
#define FOUR EACH(4)
#define ALL(value) ((Bytes){0} + (int8_t)(value))
#define HIGH_PRODUCT(a, c) /* of 32-bit lanes */ \
    ((Words)(MULTIPLY_EVEN(a, c) >> 32 | (MULTIPLY_EVEN((Longs)(a) >> 32, c) & 0xFFFFFFFFull << 32)))

/* Word w of spread[k] is the offset of lane 4w + k, whose pick will be byte k of word w. */
STEP void NAMED(spread_offsets)(Words spread[4], const uint16_t *offsets) {
    for (int half = 0; half < 2; half++) {
        uint16_t paired[WIDTH / 2];
        for (int l = 0; l < WIDTH / 2; l++) paired[l] = offsets[2 * l + half];
        memcpy(&spread[half], paired, WIDTH);
        spread[half + 2] = spread[half] >> 16;
        spread[half] &= 0xFFFF;
    }
}

/* The place with which `place` swaps, in each lane's shuffle. */
STEP void NAMED(pick)(
    Bytes *swap, int place, int cards, uint64_t first, const uint16_t *offsets, const Words *spread) {
    uint64_t state = first + GAMMA * (place + 1);
    uint32_t range = cards - place;
    if (!VECTOR_PICKS || state >> 30 != (state + TILE - 1) >> 30) {
        pick_singly((uint8_t *)swap, WIDTH, state, offsets, place, range);
        return;
    }
    /* The lanes' states differ only below bit 30, so the first shift and the product of the high
     * half are shared. The rest is SplitMix64 in 32-bit halves. */
    uint32_t shifted = (uint32_t)(state >> 30);
    uint32_t shared = (uint32_t)((state ^ state >> 30) >> 32) * (uint32_t)MIX1;
    Words packed = {0};
    FOUR {
        Words y = (spread[k] + (uint32_t)state) ^ shifted;
        Words low = y * (uint32_t)MIX1;
        Words high = HIGH_PRODUCT(y, (uint32_t)MIX1) + y * (uint32_t)(MIX1 >> 32) + shared;
        low ^= low >> 27 | high << 5;
        high ^= high >> 27;
        high = HIGH_PRODUCT(low, (uint32_t)MIX2) + low * (uint32_t)(MIX2 >> 32)
             + high * (uint32_t)MIX2;
        high ^= high >> 31;
        packed |= HIGH_PRODUCT(high, range) << 8 * k;
    }
    *swap = (Bytes)packed + ALL(place);
}

/* The places in the fresh deck of `n` cards, dealt from the i-th on. No deck is stored: each card
 * is followed back through the earlier swaps, and came from place s if swap s brought it here.
 * Each step waits for the last, so it takes eight cards to keep the processor busy. */
STEP void NAMED(trace)(Bytes *found, const Bytes *swaps, int i, const int n) {
    Bytes from[8], earlier = ALL(i);
    EACH(n) from[k] = swaps[i + k];
    UNROLL(7) for (int s = n - 2; s >= 0; s--)
        EACH(n) if (k > s) from[k] = WHERE_EQUAL(from[k], swaps[i + s], earlier + ALL(s));
    UNROLL(2) for (int s = i - 1; s >= 0; s--) {
        earlier -= 1;
        EACH(n) from[k] = WHERE_EQUAL(from[k], swaps[s], earlier);
    }
    EACH(n) found[k] = from[k];
}

/* The cards at those places. `runs` is the deck with each run of sixteen stored as its difference
 * from the run before, so that the look-ups of all runs up to a card's own cancel to its entry. */
STEP void NAMED(look_up)(
    Bytes card[4], const Bytes from[4], const ScanRules *rules, const int8_t *runs) {
#ifdef SHUFFLE_BYTES
    Bytes at[4];
    FOUR card[k] = ALL(0), at[k] = from[k];
    for (int run = 0; run < rules->cards; run += 16) FOUR {
        card[k] ^= SHUFFLE_BYTES(runs + run, at[k]);
        at[k] -= 16;
    }
#else
    uint8_t places[4 * WIDTH];
    memcpy(places, from, sizeof places);
    for (int l = 0; l < 4 * WIDTH; l++) places[l] = rules->deck[places[l]];
    memcpy(card, places, sizeof places);
#endif
}

/* The cards that free groups have removed after each of four more cards. A group has left as often
 * as its scarcest member has completed a set; `odd` counts the cards towards a member's next. */
STEP void NAMED(cancel)(
    Bytes freed[4], const Bytes card[4], Bytes *sets, Bytes *odd, const ScanRules *rules) {
    FOUR freed[k] = ALL(0);
    for (int g = 0, m = 0; g < rules->groups; g++) {
        const int size = rules->group_size[g];
        if (rules->member_need[m] == size && !(size & (size - 1))) {
            /* One, two or four of a kind: keep its plain count, and round that down. */
            Bytes kind = ALL(rules->member_kind[m]), count = sets[m];
            FOUR {
                count -= (Bytes)(card[k] == kind);
                freed[k] += count & ALL(-size);
            }
            sets[m++] = count;
            continue;
        }
        Bytes times[4];
        FOUR times[k] = ALL(127);
        for (; m < rules->group_end[g]; m++) {
            Bytes kind = ALL(rules->member_kind[m]), complete = sets[m];
            if (rules->member_need[m] == 1) {
                FOUR {
                    complete -= (Bytes)(card[k] == kind);
                    times[k] = LEAST(times[k], complete);
                }
            } else {
                Bytes need = ALL(rules->member_need[m]), over = odd[m];
                FOUR {
                    over -= (Bytes)(card[k] == kind);
                    Bytes full = (Bytes)(over == need);
                    over &= ~full;
                    complete -= full;
                    times[k] = LEAST(times[k], complete);
                }
                odd[m] = over;
            }
            sets[m] = complete;
        }
        /* No product passes 104, so none carries into the neighbouring byte. */
        FOUR freed[k] += (Bytes)((Shorts)times[k] * (uint16_t)size);
    }
}

TARGET static void NAMED(scan)(
    const ScanRules *rules, uint64_t first, const uint16_t *offsets, int depth, ScanRows *rows) {
    const int cards = rules->cards, has_core = rules->has_core;
    const int members = rules->groups ? rules->group_end[rules->groups - 1] : 0;
    int8_t runs[sizeof rules->deck];
    memcpy(runs, rules->deck, 16);
    for (int i = 16; i < (int)sizeof runs; i++) runs[i] = rules->deck[i] ^ rules->deck[i - 16];

    for (int base = 0; base < LANES; base += WIDTH) {
        Bytes swaps[MAX_CARDS], from[8], sets[MAX_KINDS], odd[MAX_KINDS];
        Bytes ceiling = {0}, alive = ALL(-1), core = {0}, gate = {0};
        Words spread[4];
        NAMED(spread_offsets)(spread, offsets + base);
        for (int m = 0; m < members; m++) sets[m] = odd[m] = ALL(0);

        for (int i = 0; i < depth; i += 4) {
            Bytes card[4], freed[4];
            if (i % 8 == 0) {
                for (int place = i; place < i + 8 && place < depth; place++)
                    NAMED(pick)(&swaps[place], place, cards, first, offsets + base, spread);
                if (i + 8 <= depth) NAMED(trace)(from, swaps, i, 8);
                else NAMED(trace)(from, swaps, i, 4);
            }
            NAMED(look_up)(card, from + i % 8, rules, runs);
            NAMED(cancel)(freed, card, sets, odd, rules);

            /* As `fold` in _fold.pxd. A deal stops once cards that cannot leave fill the layout. */
            FOUR {
                Bytes excess = ALL(i + k + 1 - rules->slots); /* cards dealt beyond the slots */
                if (has_core) {
                    memcpy(&rows->card[i + k][base], &card[k], WIDTH);
                    memcpy(&rows->gate[i + k][base], &gate, WIDTH);
                    /* The next card needs excess + 1 cards gone. If the free ones and `gate` core
                     * cards are too few, it waits at the next gate. */
                    Bytes next_waits = (Bytes)(excess - freed[k] >= gate);
                    gate -= next_waits;
                    core -= (Bytes)(card[k] >= CORE_FLAG);
                }
                Bytes gone = freed[k] + core;
                ceiling ^= (ceiling ^ gone) & alive; /* `gone`, in the lanes still alive */
                alive &= (Bytes)(gone > excess);
            }
            uint64_t living = 0;
            for (int l = 0; l < WIDTH / 8; l++) living |= ((Longs)alive)[l];
            if (!living && !has_core) break;
        }
        if (depth < cards) ceiling |= alive;
        memcpy(&rows->ceiling[base], &ceiling, WIDTH);
    }
}

#undef Bytes
#undef Shorts
#undef Words
#undef Longs
#undef STEP
#undef UNROLL
#undef PRAGMA
#undef EACH
#undef FOUR
#undef ALL
#undef HIGH_PRODUCT
#undef NAMED
#undef WIDTH
#undef VECTOR_PICKS
#undef TARGET
#undef COMPACT

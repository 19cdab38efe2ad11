/* One width of the vector scan. scan.h includes this once for each, with NAMED, WIDTH,
 * VECTOR_PICKS, TARGET and its operations defined, and COMPACT if speed does not matter.
 *
 * Cards are handled four at a time, which divides every deck; two fours are traced together.
 * Every count is at most 104, so signed bytes hold it. A true comparison is -1.
 */

#define Bytes NAMED(Bytes)
#define Shorts NAMED(Shorts)
#define Words NAMED(Words)
#define Longs NAMED(Longs)
typedef int8_t Bytes __attribute__((vector_size(WIDTH), may_alias));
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
#define ROW(row) (*(Bytes *)(column + (row) * ROW_BYTES)) /* of the lanes from `column` on */
#ifndef HIGH_PRODUCT
#define HIGH_PRODUCT(a, c) /* of 32-bit lanes */ \
    HIGH_HALVES(MULTIPLY_EVEN(a, c), MULTIPLY_EVEN((Longs)(a) >> 32, c))
#endif

/* Word w of spread[k] is the offset of lane 4w + k, whose pick will be byte k of word w. */
STEP void NAMED(spread_offsets)(Words spread[4], const int8_t *column) {
    Words low = (Words)ROW(OFFSET_LOW), high = (Words)ROW(OFFSET_HIGH);
    FOUR spread[k] = (low >> 8 * k & 255) | (high >> 8 * k & 255) << 8;
}

/* The place with which `place` swaps, in each lane's shuffle. */
STEP void NAMED(pick)(
    Bytes *swap, int place, int cards, uint64_t first, const int8_t *column, const Words *spread) {
    uint64_t state = first + GAMMA * (place + 1);
    uint32_t range = cards - place;
    // Break (the shared first product): ` || state >> 30 != (state + TILE - 1) >> 30` -> ``
    if (!VECTOR_PICKS || state >> 30 != (state + TILE - 1) >> 30) {
        pick_singly((uint8_t *)swap, WIDTH, state, column, place, range);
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
STEP void NAMED(trace)(Bytes *found, const int8_t *column, int first_swap, int i, const int n) {
    Bytes from[8], earlier = ALL(i);
    EACH(n) from[k] = ROW(first_swap + i + k);
    UNROLL(7) for (int s = n - 2; s >= 0; s--)
        EACH(n) if (k > s)
            from[k] = WHERE_EQUAL(from[k], ROW(first_swap + i + s), earlier + ALL(s));
    UNROLL(2) for (int s = i - 1; s >= 0; s--) {
        earlier -= 1;
        EACH(n) from[k] = WHERE_EQUAL(from[k], ROW(first_swap + s), earlier);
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

/* Deal `n` more cards, four or eight, of numbered deals. */
STEP void NAMED(deal_numbered)(
    Bytes card[8], int8_t *column, int i, int n, const ScanRules *rules, const int8_t *runs,
    uint64_t first) {
    const int first_swap = FIRST_COUNTER + rules->counters;
    Bytes from[8];
    Words spread[4];
    NAMED(spread_offsets)(spread, column);
    for (int place = i; place < i + n; place++)
        NAMED(pick)(&ROW(first_swap + place), place, rules->cards, first, column, spread);
    if (n == 8) NAMED(trace)(from, column, first_swap, i, 8);
    else NAMED(trace)(from, column, first_swap, i, 4);
    for (int done = 0; done < n; done += 4) NAMED(look_up)(card + done, from + done, rules, runs);
}

/* How many sets of member m have turned up, after each of four more cards. Its `counter` keeps
 * that number; where a set is several cards, the next keeps the odd cards towards another. */
STEP void NAMED(count_sets)(
    Bytes sets[4], const Bytes card[4], int8_t *column, int *counter, const ScanRules *rules,
    int m) {
    Bytes kind = ALL(rules->member_kind[m]), complete = ROW(*counter);
    if (rules->member_need[m] == 1) {
        FOUR sets[k] = complete = ONE_MORE_WHERE_EQUAL(complete, card[k], kind);
    } else {
        Bytes need = ALL(rules->member_need[m]), odd = ROW(*counter + 1);
        FOUR {
            odd = ONE_MORE_WHERE_EQUAL(odd, card[k], kind);
            sets[k] = complete = ONE_MORE_WHERE_EQUAL(complete, odd, need);
            odd &= (Bytes)(odd != need);
        }
        ROW(*counter + 1) = odd;
    }
    ROW(*counter) = complete;
    *counter += rules->member_need[m] == 1 ? 1 : 2;
}

/* The cards that free groups have removed after each of four more cards. A group has left as often
 * as its scarcest member has completed a set. */
STEP void NAMED(cancel)(
    Bytes freed[4], const Bytes card[4], int8_t *column, const ScanRules *rules) {
    FOUR freed[k] = ALL(0);
    for (int g = 0, m = 0, counter = FIRST_COUNTER; g < rules->groups; g++) {
        const int size = rules->group_size[g], end = rules->group_end[g];
        if (rules->group_is_plain[g]) {
            /* One, two or four of a kind: keep its plain count, and round that down. */
            Bytes kind = ALL(rules->member_kind[m++]), count = ROW(counter);
            FOUR {
                count = ONE_MORE_WHERE_EQUAL(count, card[k], kind);
                freed[k] += count & ALL(-size);
            }
            ROW(counter++) = count;
            continue;
        }
        if (size == 2) { /* a pair of two kinds: the commonest group, so it has a short way */
            Bytes one = ALL(rules->member_kind[m]), ones = ROW(counter);
            Bytes other = ALL(rules->member_kind[m + 1]), others = ROW(counter + 1);
            FOUR {
                ones = ONE_MORE_WHERE_EQUAL(ones, card[k], one);
                others = ONE_MORE_WHERE_EQUAL(others, card[k], other);
                Bytes pairs = LEAST(ones, others);
                freed[k] += pairs + pairs;
            }
            ROW(counter) = ones, ROW(counter + 1) = others;
            m += 2, counter += 2;
            continue;
        }
        Bytes times[4], sets[4];
        NAMED(count_sets)(times, card, column, &counter, rules, m++);
        while (m < end) {
            NAMED(count_sets)(sets, card, column, &counter, rules, m++);
            FOUR times[k] = LEAST(times[k], sets[k]);
        }
        /* No product passes 104, so none carries into the neighbouring byte. */
        FOUR freed[k] += (Bytes)((Shorts)times[k] * (uint16_t)size);
    }
}

/* Take the deals of one vector `n` cards further, as `fold` in _fold.pxd does. */
STEP void NAMED(fold)(
    const Bytes card[8], int8_t *column, int lane, int i, int n, const ScanRules *rules,
    ScanRows *rows) {
    for (int end = i + n; i < end; i += 4, card += 4) {
        Bytes gone[4], ceiling = ROW(CEILING);
        Bytes excess = ALL(i - rules->slots); /* cards dealt beyond the slots */
        NAMED(cancel)(gone, card, column, rules);
        if (rules->has_core) {
            const int last = FIRST_COUNTER + rules->counters - 1;
            Bytes core = ROW(last - 1), gate = ROW(last);
            FOUR {
                memcpy(&rows->card[i + k][lane], &card[k], WIDTH);
                memcpy(&rows->gate[i + k][lane], &gate, WIDTH);
                /* The next card needs one more than the excess gone. If the free ones and `gate`
                 * core cards are too few, it waits at the next gate. */
                Bytes next_waits = (Bytes)(excess + ALL(k + 1) - gone[k] >= gate);
                gate -= next_waits;
                core -= (Bytes)(card[k] >= CORE_FLAG);
                gone[k] += core;
            }
            ROW(last - 1) = core, ROW(last) = gate;
        }
        /* When no more than the excess has gone, cards that cannot leave fill the layout. The first
         * such excess is the least, and is the ceiling. */
        FOUR {
            excess += 1;
            Bytes goes_on = (Bytes)(gone[k] > excess);
            ceiling = LEAST(ceiling, (excess | goes_on) & ALL(NEVER_BLOCKED));
        }
        ROW(CEILING) = ceiling;
    }
}

/* Close up the first `rows` rows over the deals that are blocked. Returns how many are left. */
STEP int NAMED(close_up)(Row *memory, int rows, int lanes) {
    uint8_t living[TILE + WIDTH] = {0};
    int kept[TILE / 16 + 1];
    list_living(living, kept, memory[CEILING], lanes);
    for (int run = 0; 16 * run < lanes; run++) {
        const int8_t *from = memory[0] + 16 * run;
        int8_t *to = memory[0] + kept[run];
#ifdef SHUFFLE_BYTES
        Bytes order;
        memcpy(&order, living + kept[run], WIDTH);
        UNROLL(4) for (int at = 0; at < rows * ROW_BYTES; at += ROW_BYTES) {
            Bytes packed = SHUFFLE_BYTES(from + at, order);
            memcpy(to + at, &packed, 16);
        }
#else
        for (int l = kept[run]; l < kept[run + 1]; l++, to++)
            for (int at = 0; at < rows * ROW_BYTES; at += ROW_BYTES) to[at] = from[at + living[l]];
#endif
    }
    return kept[(lanes + 15) / 16];
}

TARGET static void NAMED(scan)(
    const ScanRules *restrict rules, const ScanDeals *deals, void *work, ScanRows *rows) {
    Row *memory = work;
    int8_t runs[sizeof rules->deck];
    memcpy(runs, rules->deck, 16);
    for (int i = 16; i < (int)sizeof runs; i++) runs[i] = rules->deck[i] ^ rules->deck[i - 16];

    int lanes = deals->count;
    start_columns(memory, rules, lanes);
    for (int i = 0, n; i < rules->depth && lanes; i += n) {
        n = i == 0 || i + 4 == rules->depth ? 4 : 8; /* many deals are blocked by card 12 */
        for (int lane = 0; lane < lanes; lane += WIDTH) {
            int8_t *column = memory[0] + lane;
            Bytes card[8];
            if (!deals->codes) NAMED(deal_numbered)(card, column, i, n, rules, runs, deals->first);
            else for (int k = 0; k < n; k += 4)
                copy_four((uint8_t *)&card[k], WIDTH, column, i + k, rules, deals->codes, rows);
            NAMED(fold)(card, column, lane, i, n, rules, rows);
        }
        if (!rules->has_core && worth_closing_up(memory[CEILING], lanes, rules->depth - i - n)) {
            report_ceilings(rows, memory, lanes);
            // Break (closing up): `deals->codes ? 0 : i + n` -> `deals->codes ? 0 : i`
            int swaps = deals->codes ? 0 : i + n;
            lanes = NAMED(close_up)(memory, FIRST_COUNTER + rules->counters + swaps, lanes);
        }
    }
    report_ceilings(rows, memory, lanes);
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
#undef ROW
#undef HIGH_PRODUCT
#undef NAMED
#undef WIDTH
#undef VECTOR_PICKS
#undef TARGET
#undef COMPACT

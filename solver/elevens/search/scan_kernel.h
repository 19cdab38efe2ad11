/* One width of the vector scan. scan.h includes this once for each, with KERNEL, WIDTH,
 * VECTOR_PICKS, TARGET and the four operations defined.
 *
 * Cards are handled four at a time, which divides every deck and keeps four chains of work going.
 * Every count is at most 104, so signed bytes hold it. A true comparison is -1.
 */

#define FOUR _Pragma("GCC unroll 4") for (int k = 0; k < 4; k++)
#define ALL(value) ((Bytes){0} + (int8_t)(value))
#define HIGH_PRODUCT(a, c) /* of 32-bit lanes */ \
    ((Words)(MULTIPLY_EVEN(a, c) >> 32 | (MULTIPLY_EVEN((Longs)(a) >> 32, c) & 0xFFFFFFFFull << 32)))

TARGET static void KERNEL(
    const ScanRules *rules, uint64_t first, const uint16_t *offsets, int depth, ScanRows *rows) {
    typedef int8_t Bytes __attribute__((vector_size(WIDTH)));
    typedef uint16_t Shorts __attribute__((vector_size(WIDTH)));
    typedef uint32_t Words __attribute__((vector_size(WIDTH)));
    typedef uint64_t Longs __attribute__((vector_size(WIDTH)));

    const int cards = rules->cards, groups = rules->groups, has_core = rules->has_core;
    const int members = groups ? rules->group_end[groups - 1] : 0;

#ifdef SHUFFLE_BYTES
    /* Each run of sixteen is stored as its difference from the run before, so that the look-ups
     * of all runs up to a card's own cancel to its entry. */
    int8_t runs[sizeof rules->deck];
    memcpy(runs, rules->deck, 16);
    for (int i = 16; i < (int)sizeof runs; i++) runs[i] = rules->deck[i] ^ rules->deck[i - 16];
#endif

    for (int base = 0; base < LANES; base += WIDTH) {
        Bytes swaps[MAX_CARDS], sets[MAX_KINDS], odd[MAX_KINDS];
        Bytes ceiling = {0}, alive = ALL(-1), core = {0}, gate = {0};
        for (int m = 0; m < members; m++) sets[m] = odd[m] = ALL(0);

        /* Word w of offset[k] is that of lane 4w + k, whose pick becomes byte k of word w. */
        Words offset[4];
        for (int half = 0; half < 2; half++) {
            uint16_t paired[WIDTH / 2];
            for (int l = 0; l < WIDTH / 2; l++) paired[l] = offsets[base + 2 * l + half];
            memcpy(&offset[half], paired, WIDTH);
            offset[half + 2] = offset[half] >> 16;
            offset[half] &= 0xFFFF;
        }

        for (int i = 0; i < depth; i += 4) {
            /* 1. The place with which each of these four places swaps. */
            for (int step = i; step < i + 4; step++) {
                uint64_t state = first + GAMMA * (step + 1);
                uint32_t range = cards - step;
                if (VECTOR_PICKS && state >> 30 == (state + TILE - 1) >> 30) {
                    /* The lanes' states differ only below bit 30, so the first shift and the
                     * product of the high half are shared. The rest is SplitMix64 in halves. */
                    uint32_t shifted = (uint32_t)(state >> 30);
                    uint32_t shared = (uint32_t)((state ^ state >> 30) >> 32) * (uint32_t)MIX1;
                    Words packed = {0};
                    FOUR {
                        Words y = (offset[k] + (uint32_t)state) ^ shifted;
                        Words low = y * (uint32_t)MIX1;
                        Words high = HIGH_PRODUCT(y, (uint32_t)MIX1) + y * (uint32_t)(MIX1 >> 32);
                        high += shared;
                        low ^= low >> 27 | high << 5;
                        high ^= high >> 27;
                        high = high * (uint32_t)MIX2 + low * (uint32_t)(MIX2 >> 32);
                        high += HIGH_PRODUCT(low, (uint32_t)MIX2);
                        high ^= high >> 31;
                        packed |= HIGH_PRODUCT(high, range) << 8 * k;
                    }
                    swaps[step] = (Bytes)packed + ALL(step);
                } else {
                    pick_singly((uint8_t *)&swaps[step], WIDTH, state, offsets + base, step, range);
                }
            }

            /* 2. No deck is stored. Follow each card back through the earlier swaps to its place
             * in the fresh deck: it came from place s if swap s brought it to where it is. */
            Bytes from[4], card[4], earlier = ALL(i);
            FOUR from[k] = swaps[i + k];
            _Pragma("GCC unroll 3") for (int s = 2; s >= 0; s--)
                FOUR if (k > s) from[k] = WHERE_EQUAL(from[k], swaps[i + s], earlier + ALL(s));
            _Pragma("GCC unroll 2") for (int s = i - 1; s >= 0; s--) {
                earlier -= 1;
                FOUR from[k] = WHERE_EQUAL(from[k], swaps[s], earlier);
            }
#ifdef SHUFFLE_BYTES
            FOUR card[k] = ALL(0);
            for (int run = 0; run < cards; run += 16) FOUR {
                card[k] ^= SHUFFLE_BYTES(runs + run, from[k]);
                from[k] -= 16;
            }
#else
            uint8_t places[sizeof from];
            memcpy(places, from, sizeof from);
            for (int l = 0; l < (int)sizeof from; l++) places[l] = rules->deck[places[l]];
            memcpy(card, places, sizeof card);
#endif

            /* 3. The cards that free groups remove. A group has left as often as its scarcest
             * member has completed a set. */
            Bytes freed[4];
            FOUR freed[k] = ALL(0);
            for (int g = 0, m = 0; g < groups; g++) {
                const int size = rules->group_size[g];
                if (rules->member_need[m] == size && !(size & (size - 1))) {
                    /* One, two or four of a kind: round its count down. */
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

            /* 4. A deal stops for good once cards that cannot leave fill the layout. */
            FOUR {
                Bytes excess = ALL(i + k + 1 - rules->slots); /* cards dealt beyond the slots */
                if (has_core) {
                    memcpy(&rows->card[i + k][base], &card[k], WIDTH);
                    memcpy(&rows->gate[i + k][base], &gate, WIDTH);
                    gate -= (Bytes)(excess - freed[k] >= gate);
                    core -= (Bytes)(card[k] >= CORE_FLAG);
                }
                Bytes gone = freed[k] + core;
                ceiling ^= (ceiling ^ gone) & alive;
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

#undef FOUR
#undef ALL
#undef HIGH_PRODUCT
#undef KERNEL
#undef WIDTH
#undef VECTOR_PICKS
#undef TARGET

/* What the vector scan is given, and what it finds. */
#ifndef ELEVENS_SCAN_RULES_H
#define ELEVENS_SCAN_RULES_H
#include <stdint.h>

enum { MAX_CARDS = 104, MAX_KINDS = 52, CORE_FLAG = 64 };
enum { LANES = 64, TILE = 2048, STILL_ALIVE = 255 };

typedef struct {
    int cards, slots, groups, has_core;
    uint8_t deck[MAX_CARDS + 8];   /* the fresh deck: each card's kind, plus CORE_FLAG if core */
    uint8_t group_size[MAX_KINDS]; /* cards in each free group */
    uint8_t group_end[MAX_KINDS];  /* where its members end in the next two lists */
    uint8_t member_kind[MAX_KINDS], member_need[MAX_KINDS];
} ScanRules;

/* Rows by place in the deal, a lane a deal. `card` and `gate` are set only if there is a core. */
typedef struct {
    uint8_t ceiling[LANES];         /* most cards removable if every core card could go */
    uint8_t card[MAX_CARDS][LANES]; /* as in `deck` */
    uint8_t gate[MAX_CARDS][LANES]; /* core cards that must go before this one shows */
} ScanRows;

/* Scan the first `depth` cards, a multiple of four, of the deals `first + offsets[lane]`. Offsets
 * are below TILE. A deal that has not stopped short of the deck's end has the ceiling STILL_ALIVE.
 */
typedef void (*scan_function)(
    const ScanRules *rules, uint64_t first, const uint16_t *offsets, int depth, ScanRows *rows);

#endif

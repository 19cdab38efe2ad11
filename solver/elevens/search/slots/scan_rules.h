/* What the vector scan is given, and what it finds. */
#ifndef ELEVENS_SCAN_RULES_H
#define ELEVENS_SCAN_RULES_H
#include <stdint.h>

enum { MAX_CARDS = 104, MAX_KINDS = 52, CORE_FLAG = 64 };
enum { LANES = 64, CROWD = 256, TILE = 1024, NEVER_BLOCKED = 127, STRANGER = 255 };
enum { CROWD_ROW = CROWD + LANES }; /* no power of two, or the rows would fight over the cache */

typedef struct {
    int cards, slots, groups, has_core;
    int depth;                     /* cards to scan, in fours: no deal is blocked further on */
    int counters;                  /* rows that it needs: see scan_columns.h */
    uint8_t kind_of[256];          /* by card code: the kind, plus CORE_FLAG if core; or STRANGER */
    uint8_t deck[MAX_CARDS + 8];   /* the fresh deck, as such kinds */
    uint8_t group_size[MAX_KINDS]; /* cards in each free group */
    uint8_t group_end[MAX_KINDS];  /* where its members end in the next two lists */
    uint8_t member_kind[MAX_KINDS], member_need[MAX_KINDS];
    uint8_t group_is_plain[MAX_KINDS]; /* it is one, two, four or eight cards of one kind */
} ScanRules;

/* At most TILE deals; in a game with a core, at most CROWD. */
typedef struct {
    int count;
    uint64_t first;       /* the first of their numbers */
    const uint8_t *codes; /* or else, unless this is NULL, their cards: whole decks in a row */
} ScanDeals;

/* `card` and `gate` are set only if there is a core. Each has a row for each place in the deal. */
typedef struct {
    uint8_t ceiling[TILE];          /* by deal; NEVER_BLOCKED if every card would be dealt */
    uint8_t card[MAX_CARDS][CROWD_ROW]; /* as in `deck` */
    uint8_t gate[MAX_CARDS][CROWD_ROW]; /* core cards that must go before this one shows */
    int has_stranger;               /* set if a card that was given is not of this deck */
} ScanRows; /* kept at an address that LANES divides */

/* `memory` has SCAN_BYTES, at an address that LANES divides. It need not be cleared. */
typedef void (*scan_function)(
    const ScanRules *rules, const ScanDeals *deals, void *memory, ScanRows *rows);

#endif

/* A hasty player of games with piles, which shares no code or habit with the one behind ease.

   It looks at the open cards in a random order, and takes the first that can leave, with the partner
   that lies highest in the layout. It draws only when it can take nothing that the goal asks for, or
   now and then by oversight. It has no foresight.

   hasty_player PLAYS SUM REDEALS GOAL SLOTS COVERS... reads decks of 52 ranks, and prints how many
   games of each it wins. Pairs make SUM, and a rank equal to it leaves alone. The first GOAL cards
   must go. COVERS has, for each slot, a bit for each slot that lies on it. */

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { DECK = 52, OVERSIGHTS_IN_100 = 5 };

static int sum, redeals, goal, slots, rank[DECK];
static uint64_t covers[DECK], state = 88172645463325252u;

static int below(int size) {
    state ^= state << 13, state ^= state >> 7, state ^= state << 17;
    return (int)((state >> 32) * size >> 32);
}

/* The cards to take from those that show, which are in the order of their places; or none. */
static uint64_t removal(const int *shown, int count) {
    int waiting[DECK];
    for (int n = 0; n < count; n++) waiting[n] = shown[n];
    for (int left = count; left; left--) {
        int at = below(left), card = waiting[at];
        waiting[at] = waiting[left - 1];
        if (rank[card] == sum) return 1ull << card;
        for (int n = 0; n < count && card < goal; n++)
            if (shown[n] != card && rank[shown[n]] + rank[card] == sum)
                return 1ull << card | 1ull << shown[n];
    }
    return 0;
}

static int wins(void) {
    uint64_t left = (1ull << DECK) - 1;
    int cursor = slots, passes = redeals;
    while (left & ((1ull << goal) - 1)) {
        int shown[DECK], count = 0, waste;
        while (cursor < DECK && !(left >> cursor & 1)) cursor++;
        for (waste = cursor - 1; waste >= slots && !(left >> waste & 1);) waste--;
        for (int slot = 0; slot < slots; slot++)
            if (left >> slot & 1 && !(covers[slot] & left)) shown[count++] = slot;
        if (waste >= slots) shown[count++] = waste;
        if (cursor < DECK) shown[count++] = cursor;
        uint64_t taken = cursor < DECK && below(100) < OVERSIGHTS_IN_100 ? 0 : removal(shown, count);
        if (taken) left ^= taken;
        else if (cursor < DECK) cursor++;
        else if (passes--) cursor = slots;
        else return 0;
    }
    return 1;
}

int main(int argc, char **argv) {
    if (argc < 6 || argc != 6 + atoi(argv[5])) return 2;
    int plays = atoi(argv[1]);
    sum = atoi(argv[2]), redeals = atoi(argv[3]), goal = atoi(argv[4]), slots = atoi(argv[5]);
    for (int slot = 0; slot < slots; slot++) covers[slot] = strtoull(argv[6 + slot], NULL, 10);
    for (;;) {
        int won = 0;
        for (int card = 0; card < DECK; card++)
            if (scanf("%d", &rank[card]) != 1) return 0;
        for (int play = 0; play < plays; play++) won += wins();
        printf("%d\n", won);
    }
}

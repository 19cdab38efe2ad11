/* The limit of the vector scan: nanoseconds for one of its random picks, with nothing else done.
 *
 *   cc -O3 -I solver -o random_numbers benchmarks/random_numbers.c
 *   ./random_numbers avx2
 */
#include <stdio.h>
#include <time.h>

#include "elevens/search/slots/scan.h"

enum { DEALS = 1 << 23, CARDS = 52 };

#define TIMER(form, width, target)                                                   \
    target static void time_##form(const int8_t *column) {                           \
        Words_##form spread[4];                                                      \
        Bytes_##form swaps[CARDS];                                                   \
        spread_offsets_##form(spread, column);                                       \
        for (uint64_t first = 1; first <= DEALS; first += width) {                   \
            for (int place = 0; place < CARDS; place++)                              \
                pick_##form(&swaps[place], place, CARDS, first, column, spread);     \
            __asm__ volatile("" : : "r"(swaps) : "memory"); /* the picks are used */ \
        }                                                                            \
    }

TIMER(plain, 16, )
#ifdef SCAN_X86
TIMER(portable, 16, __attribute__((target("sse4.1"))))
TIMER(avx2, 32, __attribute__((target("avx2"))))
TIMER(avx512, 64, __attribute__((target("avx512f,avx512bw"))))
#elif defined(SCAN_PORTABLE)
TIMER(portable, 16, )
#endif

int main(int argc, char **argv) {
    static Row memory[FIRST_COUNTER] __attribute__((aligned(LANES)));
    start_columns(memory, &(ScanRules){0}, LANES);
    scan_function form = argc == 2 ? find_form(argv[1]) : NULL;
    clock_t start = clock();
    if (form == scan_plain) time_plain(memory[0]);
#ifdef SCAN_PORTABLE
    else if (form == scan_portable) time_portable(memory[0]);
#endif
#ifdef SCAN_X86
    else if (form == scan_avx2) time_avx2(memory[0]);
    else if (form == scan_avx512) time_avx512(memory[0]);
#endif
    else return 2;
    printf("%.4f\n", 1e9 * (clock() - start) / CLOCKS_PER_SEC / DEALS / CARDS);
    return 0;
}

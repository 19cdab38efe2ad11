/* Which vectors an x86-64 processor has.
 *
 * This asks the processor itself. In Zig's C, `__builtin_cpu_supports` says no to everything, so a
 * build that trusted it would give the right answers at a quarter of the speed.
 */
#ifndef ELEVENS_PROCESSOR_H
#define ELEVENS_PROCESSOR_H
#if defined(__x86_64__)
#include <cpuid.h>

enum { SSE2_VECTORS = 1, SSE41_VECTORS, AVX2_VECTORS, AVX512_VECTORS };

/* The registers that the system keeps safe between threads. No others may be used. */
enum { AVX_REGISTERS = 0x06, AVX512_REGISTERS = 0xE6 };

static int has_all(unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; }

static int ask_for_vectors(void) {
    unsigned eax, ebx, ecx, edx, registers;
    if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) || !has_all(ecx, bit_SSSE3 | bit_SSE4_1))
        return SSE2_VECTORS;
    if (!has_all(ecx, bit_OSXSAVE | bit_AVX)) return SSE41_VECTORS;
    __asm__ volatile("xgetbv" : "=a"(registers), "=d"(edx) : "c"(0));
    if (!__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx)) return SSE41_VECTORS;
    if (!has_all(registers, AVX_REGISTERS) || !has_all(ebx, bit_AVX2)) return SSE41_VECTORS;
    if (!has_all(registers, AVX512_REGISTERS) || !has_all(ebx, bit_AVX512F | bit_AVX512BW))
        return AVX2_VECTORS;
    return AVX512_VECTORS;
}

/* Asked once, since asking is slow in a virtual machine. Every caller holds Python's lock. */
static int widest_vectors(void) {
    static int widest;
    if (!widest) widest = ask_for_vectors();
    return widest;
}

static int has_sse41(void) { return widest_vectors() >= SSE41_VECTORS; }
static int has_avx2(void) { return widest_vectors() >= AVX2_VECTORS; }
static int has_avx512(void) { return widest_vectors() >= AVX512_VECTORS; }

#endif
#endif

/* The vector scan: deal many deals at once, one in each byte lane, and cancel their free groups
 * card by card. That decides a game without choices, and prepares the search of others.
 *
 * scan_kernel.h holds the logic, once. It is compiled here for each width, with a few operations
 * that have an instruction of their own where the processor offers one.
 */
#ifndef ELEVENS_SCAN_H
#define ELEVENS_SCAN_H
#include <stdint.h>
#include <string.h>

#include "elevens/processor.h"
#include "scan_columns.h"

#define GAMMA 0x9E3779B97F4A7C15ull
#define MIX1 0xBF58476D1CE4E5B9ull
#define MIX2 0x94D049BB133111EBull

/* For each lane, `least` plus the number below `range` that SplitMix64 gives in its state. */
static void pick_singly(
    uint8_t *picks, int lanes, uint64_t state, const int8_t *column, int least, uint32_t range) {
    for (int lane = 0; lane < lanes; lane++) {
        uint64_t z = state + offset_of(column + lane);
        __asm__("" : "+r"(z)); /* keeps it in a plain register, which multiplies faster */
        z = (z ^ z >> 30) * MIX1;
        z = (z ^ z >> 27) * MIX2;
        picks[lane] = (uint8_t)(least + (((z ^ z >> 31) >> 32) * range >> 32));
    }
}

/* The operations in plain C. Without SHUFFLE_BYTES, the kernel looks cards up one by one. */
#define MULTIPLY_EVEN(a, c) (((Longs)(a) & 0xFFFFFFFFu) * (uint64_t)(c))
#define WHERE_EQUAL(a, b, then) ((a) ^ (((a) ^ (then)) & (Bytes)((a) == (b))))
#define HIGH_HALVES(even, odd) ((Words)((even) >> 32 | ((odd) & 0xFFFFFFFFull << 32)))
#define ONE_MORE_WHERE_EQUAL(n, a, b) ((n) - (Bytes)((a) == (b)))
#define LEAST(a, b) ((b) ^ (((a) ^ (b)) & (Bytes)((a) < (b))))

#define NAMED(name) name##_plain
#define WIDTH 16
#define VECTOR_PICKS 0
#define TARGET
#include "scan_kernel.h"

#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
/* The AVX-512 logic without its instructions, so that any machine tests it. Its vectors are taken
 * apart byte by byte, so unrolled it would be a third of the whole project's time to compile. */
#define SCAN_EMULATED 1
#define SHUFFLE_BYTES(table, at) ({ /* of sixteen entries; a negative place gives 0 */ \
    int8_t found_[WIDTH];                                                              \
    memcpy(found_, &(at), WIDTH);                                                      \
    for (int l_ = 0; l_ < WIDTH; l_++) found_[l_] = found_[l_] < 0 ? 0 : (table)[found_[l_] & 15]; \
    Bytes all_;                                                                        \
    memcpy(&all_, found_, WIDTH);                                                      \
    all_; })
#define NAMED(name) name##_emulated
#define WIDTH 64
#define VECTOR_PICKS 1
#define TARGET __attribute__((cold))
#define COMPACT
#include "scan_kernel.h"
#endif

#undef MULTIPLY_EVEN
#undef WHERE_EQUAL
#undef HIGH_HALVES
#undef LEAST
#undef SHUFFLE_BYTES

/* The portable form: the 128-bit vectors of ARM, WebAssembly or x86. Compilers do not find these
 * instructions by themselves. The first two look up 0 for any place past 15, hence their mask. */
#if defined(__aarch64__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define SCAN_PORTABLE 1
#include <arm_neon.h>
#define HIGH_PRODUCT(a, c) ((Words)vuzp2q_u32(                    \
    (uint32x4_t)vmull_n_u32(vget_low_u32((uint32x4_t)(a)), c), \
    (uint32x4_t)vmull_high_n_u32((uint32x4_t)(a), c)))
#define WHERE_EQUAL(a, b, then) \
    ((Bytes)vbslq_s8((uint8x16_t)((a) == (b)), (int8x16_t)(then), (int8x16_t)(a)))
#define LEAST(a, b) ((Bytes)vminq_s8((int8x16_t)(a), (int8x16_t)(b)))
#define SHUFFLE_BYTES(table, at) \
    ((Bytes)vqtbl1q_s8(vld1q_s8((const int8_t *)(table)), (uint8x16_t)((at) & (int8_t)0x8F)))
#define TARGET

#elif defined(__wasm_simd128__)
#define SCAN_PORTABLE 1
#include <wasm_simd128.h>
#define HIGH_PRODUCT(a, c) ((Words)wasm_i32x4_shuffle(                  \
    wasm_u64x2_extmul_low_u32x4((v128_t)(a), wasm_u32x4_splat(c)), \
    wasm_u64x2_extmul_high_u32x4((v128_t)(a), wasm_u32x4_splat(c)), 1, 3, 5, 7))
#define WHERE_EQUAL(a, b, then) \
    ((Bytes)wasm_v128_bitselect((v128_t)(then), (v128_t)(a), (v128_t)((a) == (b))))
#define LEAST(a, b) ((Bytes)wasm_i8x16_min((v128_t)(a), (v128_t)(b)))
#define SHUFFLE_BYTES(table, at) \
    ((Bytes)wasm_i8x16_swizzle(wasm_v128_load(table), (v128_t)((at) & (int8_t)0x8F)))
#define TARGET

#elif defined(__x86_64__)
#define SCAN_PORTABLE has_sse41()
#define SCAN_X86 1
#include <immintrin.h>

/* Left alone, GCC finishes one long chain of products before it starts the next: a tenth slower. */
#ifdef __clang__
#define INTERLEAVED
#else
#define INTERLEAVED __attribute__((optimize("schedule-insns", "sched-pressure")))
#endif

#define MULTIPLY_EVEN(a, c) ((Longs)_mm_mul_epu32((__m128i)(a), _mm_set1_epi32((int)(c))))
#define WHERE_EQUAL(a, b, then) \
    ((Bytes)_mm_blendv_epi8((__m128i)(a), (__m128i)(then), (__m128i)((a) == (b))))
#define HIGH_HALVES(even, odd) \
    ((Words)_mm_blend_epi16((__m128i)((even) >> 32), (__m128i)(odd), 0xCC))
#define LEAST(a, b) ((Bytes)_mm_min_epi8((__m128i)(a), (__m128i)(b)))
#define SHUFFLE_BYTES(table, at) \
    ((Bytes)_mm_shuffle_epi8(_mm_loadu_si128((const __m128i *)(table)), (__m128i)(at)))
#define TARGET __attribute__((target("sse4.1"))) INTERLEAVED
#endif

#ifdef SCAN_PORTABLE
#define NAMED(name) name##_portable
#define WIDTH 16
#define VECTOR_PICKS 1
#include "scan_kernel.h"
#undef MULTIPLY_EVEN
#undef WHERE_EQUAL
#undef HIGH_HALVES
#undef LEAST
#undef SHUFFLE_BYTES
#endif

#ifdef SCAN_X86
#define MULTIPLY_EVEN(a, c) ((Longs)_mm256_mul_epu32((__m256i)(a), _mm256_set1_epi32((int)(c))))
#define WHERE_EQUAL(a, b, then) \
    ((Bytes)_mm256_blendv_epi8((__m256i)(a), (__m256i)(then), (__m256i)((a) == (b))))
#define HIGH_HALVES(even, odd) \
    ((Words)_mm256_blend_epi32((__m256i)((even) >> 32), (__m256i)(odd), 0xAA))
#define LEAST(a, b) ((Bytes)_mm256_min_epi8((__m256i)(a), (__m256i)(b)))
#define SHUFFLE_BYTES(table, at) ((Bytes)_mm256_shuffle_epi8( \
    _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)(table))), (__m256i)(at)))
#define NAMED(name) name##_avx2
#define WIDTH 32
#define VECTOR_PICKS 1
#define TARGET __attribute__((target("avx2"))) INTERLEAVED
#include "scan_kernel.h"
#undef MULTIPLY_EVEN
#undef WHERE_EQUAL
#undef HIGH_HALVES
#undef LEAST
#undef SHUFFLE_BYTES

#define MULTIPLY_EVEN(a, c) ((Longs)_mm512_mul_epu32((__m512i)(a), _mm512_set1_epi32((int)(c))))
#define WHERE_EQUAL(a, b, then) ((Bytes)_mm512_mask_mov_epi8( \
    (__m512i)(a), _mm512_cmpeq_epi8_mask((__m512i)(a), (__m512i)(b)), (__m512i)(then)))
#define HIGH_HALVES(even, odd) \
    ((Words)_mm512_mask_shuffle_epi32((__m512i)(odd), 0x5555, (__m512i)(even), _MM_PERM_DDBB))
#undef ONE_MORE_WHERE_EQUAL
#define ONE_MORE_WHERE_EQUAL(n, a, b) ((Bytes)_mm512_mask_sub_epi8( \
    (__m512i)(n), _mm512_cmpeq_epi8_mask((__m512i)(a), (__m512i)(b)), (__m512i)(n), \
    _mm512_set1_epi8(-1)))
#define LEAST(a, b) ((Bytes)_mm512_min_epi8((__m512i)(a), (__m512i)(b)))
#define SHUFFLE_BYTES(table, at) ((Bytes)_mm512_shuffle_epi8( \
    _mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i *)(table))), (__m512i)(at)))
#define NAMED(name) name##_avx512
#define WIDTH 64
#define VECTOR_PICKS 1
#define TARGET __attribute__((target("avx512f,avx512bw"))) INTERLEAVED
#include "scan_kernel.h"
#endif

/* NULL if this processor cannot run the form. */
static scan_function find_form(const char *name) {
#ifdef SCAN_X86
    if (!strcmp(name, "avx512") && has_avx512()) return scan_avx512;
    if (!strcmp(name, "avx2") && has_avx2()) return scan_avx2;
#endif
#ifdef SCAN_EMULATED
    if (!strcmp(name, "emulated512")) return scan_emulated;
#endif
#ifdef SCAN_PORTABLE
    if (!strcmp(name, "portable") && SCAN_PORTABLE) return scan_portable;
#endif
    /* Without those instructions, the plain form serves as the portable one. */
    return strcmp(name, "portable") && strcmp(name, "plain") ? NULL : scan_plain;
}

#endif

// CUDA's SIMD intrinsics, which treat a word as two halves or as four bytes.
#pragma once

#include "sim/device_math.hpp"
#include "sim/vector_types.hpp"

namespace sim {
// One part of a word, as a number.
SIM_DEVICE int part_of(unsigned word, int at, int bits, bool is_signed) {
  const unsigned top = word << (32 - bits - at);
  return is_signed ? static_cast<int>(top) >> (32 - bits) : static_cast<int>(top >> (32 - bits));
}
SIM_DEVICE int clamp_part(int value, int bits, bool is_signed) {
  const int lowest = is_signed ? -(1 << (bits - 1)) : 0;
  return min(max(value, lowest), lowest + (1 << bits) - 1);
}
}  // namespace sim

// `part` is an expression in a and b. `join` adds it to the result.
#define SIM_BY_PARTS(name, kBits, kSigned, part, join)        \
  SIM_DEVICE unsigned name(unsigned left, unsigned right) {   \
    constexpr int bits = kBits;                               \
    constexpr bool is_signed = kSigned;                       \
    unsigned result = 0;                                      \
    for (int at = 0; at < 32; at += bits) {                   \
      const int a = sim::part_of(left, at, bits, is_signed),  \
                b = sim::part_of(right, at, bits, is_signed); \
      const unsigned value = (part) & ((1 << bits) - 1);      \
      result += (join);                                       \
    }                                                         \
    return result;                                            \
  }
#define SIM_JOINED(name, is_signed, part, join) \
  SIM_BY_PARTS(name##2, 16, is_signed, part, join) SIM_BY_PARTS(name##4, 8, is_signed, part, join)
#define SIM_SIMD(name, is_signed, part) SIM_JOINED(name, is_signed, part, value << at)
#define SIM_EITHER_SIGN(name, part) SIM_SIMD(name##s, true, part) SIM_SIMD(name##u, false, part)
#define SIM_COMPARISON(name, test) \
  SIM_EITHER_SIGN(__vcmp##name, -(test)) SIM_EITHER_SIGN(__vset##name, test)

SIM_SIMD(__vadd, false, a + b)
SIM_SIMD(__vsub, false, a - b)
SIM_SIMD(__vaddss, true, sim::clamp_part(a + b, bits, is_signed))
SIM_SIMD(__vaddus, false, sim::clamp_part(a + b, bits, is_signed))
SIM_SIMD(__vsubss, true, sim::clamp_part(a - b, bits, is_signed))
SIM_SIMD(__vsubus, false, sim::clamp_part(a - b, bits, is_signed))
SIM_SIMD(__vhaddu, false, (a + b) >> 1)
SIM_EITHER_SIGN(__vavg, (a + b + (a + b >= 0)) >> 1)
SIM_EITHER_SIGN(__vabsdiff, abs(a - b))
SIM_EITHER_SIGN(__vmin, min(a, b))
SIM_EITHER_SIGN(__vmax, max(a, b))
SIM_JOINED(__vsads, true, abs(a - b), value)
SIM_JOINED(__vsadu, false, abs(a - b), value)
SIM_SIMD(__vcmpeq, false, -(a == b))
SIM_SIMD(__vcmpne, false, -(a != b))
SIM_SIMD(__vseteq, false, a == b)
SIM_SIMD(__vsetne, false, a != b)
SIM_COMPARISON(lt, a < b)
SIM_COMPARISON(le, a <= b)
SIM_COMPARISON(gt, a > b)
SIM_COMPARISON(ge, a >= b)

#define SIM_OF_ONE_WORD(parts)                                                       \
  SIM_DEVICE unsigned __vneg##parts(unsigned a) { return __vsub##parts(0, a); }      \
  SIM_DEVICE unsigned __vnegss##parts(unsigned a) { return __vsubss##parts(0, a); }  \
  SIM_DEVICE unsigned __vabs##parts(unsigned a) { return __vabsdiffs##parts(0, a); } \
  SIM_DEVICE unsigned __vabsss##parts(unsigned a) { return __vmaxs##parts(a, __vnegss##parts(a)); }
SIM_OF_ONE_WORD(2)
SIM_OF_ONE_WORD(4)

// Each adds the products of two or four pairs of parts to `sum`.
#define SIM_DOT_PRODUCTS(T, is_signed)                                                   \
  SIM_DEVICE T __dp4a(T a, T b, T sum) {                                                 \
    for (int at = 0; at < 32; at += 8)                                                   \
      sum += sim::part_of(a, at, 8, is_signed) * sim::part_of(b, at, 8, is_signed);      \
    return sum;                                                                          \
  }                                                                                      \
  SIM_DEVICE T __dp2a_lo(T a, T b, T sum) {                                              \
    for (int at = 0; at < 16; at += 8)                                                   \
      sum += sim::part_of(a, 2 * at, 16, is_signed) * sim::part_of(b, at, 8, is_signed); \
    return sum;                                                                          \
  }                                                                                      \
  SIM_DEVICE T __dp2a_hi(T a, T b, T sum) { return __dp2a_lo(a, b >> 16, sum); }
#define SIM_VECTOR_DOT_PRODUCTS(T, Halves, Bytes)                                          \
  SIM_DEVICE T __dp4a(Bytes a, Bytes b, T sum) {                                           \
    return sum + a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;                            \
  }                                                                                        \
  SIM_DEVICE T __dp2a_lo(Halves a, Bytes b, T sum) { return sum + a.x * b.x + a.y * b.y; } \
  SIM_DEVICE T __dp2a_hi(Halves a, Bytes b, T sum) { return sum + a.x * b.z + a.y * b.w; }
SIM_DOT_PRODUCTS(int, true)
SIM_DOT_PRODUCTS(unsigned, false)
SIM_VECTOR_DOT_PRODUCTS(int, short2, char4)
SIM_VECTOR_DOT_PRODUCTS(unsigned, ushort2, uchar4)

#undef SIM_VECTOR_DOT_PRODUCTS
#undef SIM_DOT_PRODUCTS
#undef SIM_OF_ONE_WORD
#undef SIM_COMPARISON
#undef SIM_EITHER_SIGN
#undef SIM_SIMD
#undef SIM_JOINED
#undef SIM_BY_PARTS

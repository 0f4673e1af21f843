// The two 16-bit formats, to and from double, which holds every value of both.
#pragma once

#include <type_traits>

#include "sim/maths_calls.hpp"

SIM_BEGIN_BOTH

namespace sim {

// The sum if a double can hold it, and otherwise its neighbour whose last bit is 1. Direction that
// to a narrower format gives what rounding the exact sum would.
inline double sum_for_narrowing(double a, double b) {
  const double sum = a + b, of_b = sum - a, lost = (a - (sum - of_b)) + (b - of_b);
  const auto bits = __builtin_bit_cast(long long, sum);
  if (lost == 0 || __builtin_isnan(lost) || (bits & 1) != 0) return sum;
  return __builtin_bit_cast(double, (lost > 0) == (sum > 0) ? bits + 1 : bits - 1);
}

template <class T>
double for_narrowing(T value) {
  if constexpr (std::is_integral_v<T> && sizeof(T) == 8) {
    const T low = value & 0xffffffff;
    return sum_for_narrowing(static_cast<double>(value - low), static_cast<double>(low));
  } else {
    return static_cast<double>(value);
  }
}

// As PTX converts: a value out of range gives the nearest end, and NaN gives 0 or the top bit.
template <class T>
T clamped_to(double value) {
  constexpr int kBits = 8 * sizeof(T);
  constexpr T kLeast = std::is_signed_v<T> ? T(1ULL << (kBits - 1)) : T(0), kMost = T(~kLeast);
  if (__builtin_isnan(value)) return kBits == 64 ? T(1ULL << 63) : T(0);
  if (value <= static_cast<double>(kLeast)) return kLeast;
  return value >= static_cast<double>(kMost) ? kMost : static_cast<T>(value);
}

// A NaN loses to a number, and -0 is below 0.
inline double larger(double a, double b) {
  return a > b || __builtin_isnan(b) || (a == b && __builtin_bit_cast(long long, b) < 0) ? a : b;
}
inline double smaller(double a, double b) { return -larger(-a, -b); }
// To the range from 0 to 1. A NaN becomes 0.
inline double saturated(double value) { return value > 1 ? 1 : larger(value, 0); }

// Of a float's bits. A tie goes away from 0.
inline unsigned nearest_tf32(unsigned bits) {
  return (bits << 1 >= 0xff000000 ? bits : bits + 0x1000) & ~0x1fffU;
}

template <int kFractionBits>
struct NarrowFormat {
  using Wide = unsigned long long;
  static constexpr int kBias = (1 << (14 - kFractionBits)) - 1;
  static constexpr int kDropped = 52 - kFractionBits;
  static constexpr Wide kInfinity = 0x7fff >> kFractionBits << kFractionBits;
  static constexpr Wide kRebias = Wide{1023 - kBias} << 52;

  static double widen(unsigned short bits) {
    const Wide size = bits & 0x7fffU, sign = Wide{bits & 0x8000U} << 48;
    if (size >= kInfinity)
      return __builtin_bit_cast(double, sign | size << kDropped | Wide{0x7ff} << 52);
    if (size >> kFractionBits != 0)
      return __builtin_bit_cast(double, sign | ((size << kDropped) + kRebias));
    const Wide step = Wide{1024 - kBias - kFractionBits} << 52;
    return static_cast<double>(size) * __builtin_bit_cast(double, sign | step);
  }

  // To the nearest, and from a tie to the even one. Every NaN becomes 0x7fff, as in CUDA.
  static unsigned short narrow(double value) {
    if (__builtin_isnan(value)) return 0x7fff;
    const Wide bits = __builtin_bit_cast(Wide, value), sign = bits >> 48 & 0x8000,
               size = bits << 1 >> 1;
    const int below_normal = 1024 - kBias - static_cast<int>(size >> 52);
    if (below_normal > kFractionBits + 1) return sign;
    constexpr Wide kOne = Wide{1} << 52;
    const Wide exact = below_normal > 0 ? size % kOne | kOne : size - kRebias;
    const int shift = kDropped + (below_normal > 0 ? below_normal : 0);
    const Wide rounded = (exact + (Wide{1} << (shift - 1)) - 1 + (exact >> shift & 1)) >> shift;
    return sign | (rounded < kInfinity ? rounded : kInfinity);
  }

  static unsigned short narrow(double value, Direction rounding) {
    const unsigned short nearest = narrow(value);
    const double found = widen(nearest);
    if (rounding == Direction::kNearest || found == value || __builtin_isnan(value)) return nearest;
    const bool wants_larger_size = rounding == (value > 0 ? Direction::kUp : Direction::kDown);
    const bool has_larger_size = (found > value) == (value > 0);
    return nearest + int{wants_larger_size} - int{has_larger_size};
  }
};

using HalfFormat = NarrowFormat<10>;
using BfloatFormat = NarrowFormat<7>;

}  // namespace sim

SIM_END_BOTH

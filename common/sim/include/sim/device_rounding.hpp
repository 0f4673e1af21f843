// CUDA's arithmetic that rounds towards zero, down or up. device_math.hpp has rounding to nearest.
#pragma once

#include "sim/maths_calls.hpp"

#define SIM_ROUNDED(T, name, direction, op, a, b, c, ...)                           \
  SIM_DEVICE T name(__VA_ARGS__) {                                                  \
    return sim_rounded_##T(sim::Direction::direction, sim::RoundedOp::op, a, b, c); \
  }
#define SIM_ROUNDED_ARITHMETIC(T, letter, end, direction)                       \
  SIM_ROUNDED(T, __##letter##add##end, direction, kAdd, a, b, 0, T a, T b)      \
  SIM_ROUNDED(T, __##letter##sub##end, direction, kAdd, a, -b, 0, T a, T b)     \
  SIM_ROUNDED(T, __##letter##mul##end, direction, kMultiply, a, b, 0, T a, T b) \
  SIM_ROUNDED(T, __##letter##div##end, direction, kDivide, a, b, 0, T a, T b)   \
  SIM_ROUNDED(T, __##letter##rcp##end, direction, kDivide, 1, x, 0, T x)        \
  SIM_ROUNDED(T, __##letter##sqrt##end, direction, kRoot, x, 0, 0, T x)
#define SIM_NARROWED(name, From, direction, high, low) \
  SIM_DEVICE float name(From x) { return sim_narrowed_sum(sim::Direction::direction, high, low); }
// Each half of a 64-bit integer is exact as a double.
#define SIM_FROM_64_BITS(name, From, end, direction)                                              \
  SIM_NARROWED(name##2float##end, From, direction, (x >> 32) * 0x1p32, x & 0xffffffff)            \
  SIM_ROUNDED(double, name##2double##end, direction, kAdd, (x >> 32) * 0x1p32, x & 0xffffffff, 0, \
              From x)
#define SIM_DIRECTION(end, direction)                                                       \
  SIM_ROUNDED_ARITHMETIC(float, f, end, direction)                                          \
  SIM_ROUNDED_ARITHMETIC(double, d, end, direction)                                         \
  SIM_ROUNDED(float, __fmaf##end, direction, kFma, a, b, c, float a, float b, float c)      \
  SIM_ROUNDED(float, __fmaf_ieee##end, direction, kFma, a, b, c, float a, float b, float c) \
  SIM_ROUNDED(double, __fma##end, direction, kFma, a, b, c, double a, double b, double c)   \
  SIM_NARROWED(__double2float##end, double, direction, x, 0)                                \
  SIM_NARROWED(__int2float##end, int, direction, x, 0)                                      \
  SIM_NARROWED(__uint2float##end, unsigned, direction, x, 0)                                \
  SIM_FROM_64_BITS(__ll, long long, end, direction)                                         \
  SIM_FROM_64_BITS(__ull, unsigned long long, end, direction)

SIM_DIRECTION(_rz, kToZero)
SIM_DIRECTION(_rd, kDown)
SIM_DIRECTION(_ru, kUp)

#undef SIM_DIRECTION
#undef SIM_FROM_64_BITS
#undef SIM_NARROWED
#undef SIM_ROUNDED_ARITHMETIC
#undef SIM_ROUNDED

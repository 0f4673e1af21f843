// The maths that CUDA adds to <math.h>. The fast intrinsics are as exact as the ordinary functions.
#pragma once

#include "sim/device_rounding.hpp"
#include "sim/standard_library.hpp"

// With mixed signs, both become unsigned, as in CUDA.
#define SIM_MIN_MAX(Result, A, B)                                                    \
  SIM_BOTH inline Result min(A a, B b) {                                             \
    return static_cast<Result>(a) < static_cast<Result>(b) ? static_cast<Result>(a)  \
                                                           : static_cast<Result>(b); \
  }                                                                                  \
  SIM_BOTH inline Result max(A a, B b) {                                             \
    return static_cast<Result>(a) > static_cast<Result>(b) ? static_cast<Result>(a)  \
                                                           : static_cast<Result>(b); \
  }
#define SIM_INTEGER_MIN_MAX(Signed, Unsigned) \
  SIM_MIN_MAX(Signed, Signed, Signed)         \
  SIM_MIN_MAX(Unsigned, Unsigned, Unsigned)   \
  SIM_MIN_MAX(Unsigned, Signed, Unsigned)     \
  SIM_MIN_MAX(Unsigned, Unsigned, Signed)

namespace sim {
// These conversions clamp on purpose, so they earn no warning. For NaN, see lower/arithmetic.cpp.
template <class Integer, class Real>
SIM_DEVICE Integer saturate_to(Real whole) {
  using Unsigned = std::make_unsigned_t<Integer>;
  constexpr Unsigned kTopBit = Unsigned{1} << (8 * sizeof(Integer) - 1);
  constexpr Integer kLowest = std::is_signed_v<Integer> ? kTopBit : 0, kHighest = ~kLowest;
  if (__builtin_isnan(whole)) return sizeof(Real) == 4 && sizeof(Integer) == 4 ? 0 : kTopBit;
  if (whole <= static_cast<Real>(kLowest)) return kLowest;
  return whole >= static_cast<Real>(kHighest) ? kHighest : static_cast<Integer>(whole);
}

// Reducing the argument first keeps whole and half turns exact.
SIM_BOTH inline double sin_pi(double x) {
  const double turn = remainder(x, 2.0);
  return sin(M_PI * (fabs(turn) > 0.5 ? copysign(1.0, turn) - turn : turn));
}
SIM_BOTH inline double cos_pi(double x) { return sin_pi(0.5 - fabs(remainder(x, 2.0))); }
}  // namespace sim

SIM_INTEGER_MIN_MAX(int, unsigned int)
SIM_INTEGER_MIN_MAX(long, unsigned long)
SIM_INTEGER_MIN_MAX(long long, unsigned long long)
#undef SIM_INTEGER_MIN_MAX
#undef SIM_MIN_MAX
SIM_BOTH inline float min(float a, float b) { return fminf(a, b); }
SIM_BOTH inline float max(float a, float b) { return fmaxf(a, b); }
SIM_BOTH inline double min(double a, double b) { return fmin(a, b); }
SIM_BOTH inline double max(double a, double b) { return fmax(a, b); }
SIM_BOTH inline double min(float a, double b) { return fmin(double{a}, b); }
SIM_BOTH inline double max(float a, double b) { return fmax(double{a}, b); }
SIM_BOTH inline double min(double a, float b) { return fmin(a, double{b}); }
SIM_BOTH inline double max(double a, float b) { return fmax(a, double{b}); }
SIM_BOTH inline unsigned umin(unsigned a, unsigned b) { return min(a, b); }
SIM_BOTH inline unsigned umax(unsigned a, unsigned b) { return max(a, b); }
SIM_BOTH inline long long llmin(long long a, long long b) { return min(a, b); }
SIM_BOTH inline long long llmax(long long a, long long b) { return max(a, b); }
SIM_BOTH inline unsigned long long ullmin(unsigned long long a, unsigned long long b) {
  return min(a, b);
}
SIM_BOTH inline unsigned long long ullmax(unsigned long long a, unsigned long long b) {
  return max(a, b);
}

// glibc declares these names, some only in recent versions, so macros steer round its declarations.
#define __expf SIM_RENAMED(__expf)
#define __exp10f SIM_RENAMED(__exp10f)
#define __logf SIM_RENAMED(__logf)
#define __log2f SIM_RENAMED(__log2f)
#define __log10f SIM_RENAMED(__log10f)
#define __sinf SIM_RENAMED(__sinf)
#define __cosf SIM_RENAMED(__cosf)
#define __tanf SIM_RENAMED(__tanf)
#define __tanhf SIM_RENAMED(__tanhf)
#define __powf SIM_RENAMED(__powf)
#define __sincosf SIM_RENAMED(__sincosf)
#define sincosf SIM_RENAMED(sincosf)
#define sincos SIM_RENAMED(sincos)
#define rsqrtf SIM_RENAMED(rsqrtf)
#define rsqrt SIM_RENAMED(rsqrt)
#define sinpif SIM_RENAMED(sinpif)
#define cospif SIM_RENAMED(cospif)
#define sinpi SIM_RENAMED(sinpi)
#define cospi SIM_RENAMED(cospi)

SIM_BOTH inline float rsqrtf(float x) { return 1.0F / sqrtf(x); }
SIM_BOTH inline float rsqrt(float x) { return rsqrtf(x); }
template <class T>
SIM_BOTH inline double rsqrt(T x) {
  return 1.0 / sqrt(static_cast<double>(x));
}

// As in CUDA, each has a version for floats under its own name too.
#define SIM_FUNCTION(name, value)                                                        \
  SIM_BOTH inline double name(double x) { return value; }                                \
  SIM_BOTH inline float name##f(float x) { return static_cast<float>(name(double{x})); } \
  template <class T, std::enable_if_t<std::is_same_v<T, float>, int> = 0>                \
  SIM_BOTH float name(T x) {                                                             \
    return name##f(x);                                                                   \
  }
SIM_FUNCTION(rcbrt, 1.0 / cbrt(x))
SIM_FUNCTION(erfinv, sim_inverse_erf(x))
SIM_FUNCTION(erfcinv, sim_inverse_erfc(x))
SIM_FUNCTION(erfcx, sim_scaled_erfc(x))
SIM_FUNCTION(normcdf, 0.5 * erfc(-x * M_SQRT1_2))
SIM_FUNCTION(normcdfinv, sim_inverse_erfc(2 * x) * -M_SQRT2)
SIM_FUNCTION(sinpi, sim::sin_pi(x))
SIM_FUNCTION(cospi, sim::cos_pi(x))
#undef SIM_FUNCTION

SIM_BOTH inline void sincospi(double x, double* sine, double* cosine) {
  *sine = sinpi(x);
  *cosine = cospi(x);
}
SIM_BOTH inline void sincospif(float x, float* sine, float* cosine) {
  *sine = sinpif(x);
  *cosine = cospif(x);
}
// Unlike the C library's, their stores are seen by the checks.
SIM_BOTH inline void sincos(double x, double* sine, double* cosine) {
  *sine = sin(x);
  *cosine = cos(x);
}
SIM_BOTH inline void sincosf(float x, float* sine, float* cosine) {
  *sine = sinf(x);
  *cosine = cosf(x);
}
SIM_BOTH inline void sincos(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }
SIM_BOTH inline void sincospi(float x, float* sine, float* cosine) { sincospif(x, sine, cosine); }

#define SIM_NORMS(T, f)                                                                  \
  SIM_DEVICE T rhypot##f(T x, T y) { return 1 / hypot##f(x, y); }                        \
  SIM_DEVICE T norm3d##f(T x, T y, T z) { return hypot##f(hypot##f(x, y), z); }          \
  SIM_DEVICE T rnorm3d##f(T x, T y, T z) { return 1 / norm3d##f(x, y, z); }              \
  SIM_DEVICE T norm4d##f(T x, T y, T z, T w) { return hypot##f(norm3d##f(x, y, z), w); } \
  SIM_DEVICE T rnorm4d##f(T x, T y, T z, T w) { return 1 / norm4d##f(x, y, z, w); }      \
  SIM_DEVICE T norm##f(int count, const T* sides) {                                      \
    T length = 0;                                                                        \
    for (int i = 0; i < count; ++i) length = hypot##f(length, sides[i]);                 \
    return length;                                                                       \
  }                                                                                      \
  SIM_DEVICE T rnorm##f(int count, const T* sides) { return 1 / norm##f(count, sides); }
SIM_NORMS(float, f)
SIM_NORMS(double, )
#undef SIM_NORMS

SIM_DEVICE float __expf(float x) { return expf(x); }
SIM_DEVICE float __exp10f(float x) { return exp10f(x); }
SIM_DEVICE float __logf(float x) { return logf(x); }
SIM_DEVICE float __log2f(float x) { return log2f(x); }
SIM_DEVICE float __log10f(float x) { return log10f(x); }
SIM_DEVICE float __sinf(float x) { return sinf(x); }
SIM_DEVICE float __cosf(float x) { return cosf(x); }
SIM_DEVICE float __tanf(float x) { return tanf(x); }
SIM_DEVICE float __tanhf(float x) { return tanhf(x); }
SIM_DEVICE float __powf(float x, float y) { return powf(x, y); }
SIM_DEVICE void __sincosf(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }
SIM_DEVICE float __saturatef(float x) { return x > 0.0F ? (x < 1.0F ? x : 1.0F) : 0.0F; }
SIM_DEVICE double fdivide(double a, double b) { return a / b; }
SIM_DEVICE float fdividef(float a, float b) { return a / b; }
SIM_DEVICE float __fdividef(float a, float b) { return a / b; }
SIM_DEVICE float __fadd_rn(float a, float b) { return a + b; }
SIM_DEVICE float __fsub_rn(float a, float b) { return a - b; }
SIM_DEVICE float __fmul_rn(float a, float b) { return a * b; }
SIM_DEVICE float __fdiv_rn(float a, float b) { return a / b; }
SIM_DEVICE float __fmaf_rn(float a, float b, float c) { return fmaf(a, b, c); }
SIM_DEVICE float __fmaf_ieee_rn(float a, float b, float c) { return fmaf(a, b, c); }
SIM_DEVICE float __frcp_rn(float x) { return 1.0F / x; }
SIM_DEVICE float __fsqrt_rn(float x) { return sqrtf(x); }
SIM_DEVICE float __frsqrt_rn(float x) { return static_cast<float>(rsqrt(double{x})); }
SIM_DEVICE double __dadd_rn(double a, double b) { return a + b; }
SIM_DEVICE double __dmul_rn(double a, double b) { return a * b; }
SIM_DEVICE double __dsub_rn(double a, double b) { return a - b; }
SIM_DEVICE double __ddiv_rn(double a, double b) { return a / b; }
SIM_DEVICE double __drcp_rn(double x) { return 1.0 / x; }
SIM_DEVICE double __dsqrt_rn(double x) { return sqrt(x); }
SIM_DEVICE double __fma_rn(double a, double b, double c) { return fma(a, b, c); }

#define SIM_ROUNDINGS(name, From, To)                                        \
  SIM_DEVICE To name##_rn(From x) { return sim::saturate_to<To>(rint(x)); }  \
  SIM_DEVICE To name##_rz(From x) { return sim::saturate_to<To>(trunc(x)); } \
  SIM_DEVICE To name##_rd(From x) { return sim::saturate_to<To>(floor(x)); } \
  SIM_DEVICE To name##_ru(From x) { return sim::saturate_to<To>(ceil(x)); }
SIM_ROUNDINGS(__float2int, float, int)
SIM_ROUNDINGS(__float2uint, float, unsigned)
SIM_ROUNDINGS(__float2ll, float, long long)
SIM_ROUNDINGS(__double2int, double, int)
SIM_ROUNDINGS(__double2uint, double, unsigned)
SIM_ROUNDINGS(__double2ll, double, long long)
SIM_ROUNDINGS(__float2ull, float, unsigned long long)
SIM_ROUNDINGS(__double2ull, double, unsigned long long)
#undef SIM_ROUNDINGS
SIM_DEVICE float __int2float_rn(int x) { return static_cast<float>(x); }
SIM_DEVICE float __uint2float_rn(unsigned x) { return static_cast<float>(x); }
SIM_DEVICE float __ll2float_rn(long long x) { return static_cast<float>(x); }
SIM_DEVICE float __ull2float_rn(unsigned long long x) { return static_cast<float>(x); }
SIM_DEVICE double __int2double_rn(int x) { return x; }
SIM_DEVICE double __uint2double_rn(unsigned x) { return x; }
SIM_DEVICE double __ll2double_rn(long long x) { return static_cast<double>(x); }
SIM_DEVICE double __ull2double_rn(unsigned long long x) { return static_cast<double>(x); }
SIM_DEVICE float __double2float_rn(double x) { return static_cast<float>(x); }
SIM_DEVICE int __float_as_int(float x) { return __builtin_bit_cast(int, x); }
SIM_DEVICE unsigned __float_as_uint(float x) { return __builtin_bit_cast(unsigned, x); }
SIM_DEVICE float __int_as_float(int x) { return __builtin_bit_cast(float, x); }
SIM_DEVICE float __uint_as_float(unsigned x) { return __builtin_bit_cast(float, x); }
SIM_DEVICE long long __double_as_longlong(double x) { return __builtin_bit_cast(long long, x); }
SIM_DEVICE double __longlong_as_double(long long x) { return __builtin_bit_cast(double, x); }
SIM_DEVICE int __double2hiint(double x) { return static_cast<int>(__double_as_longlong(x) >> 32); }
SIM_DEVICE int __double2loint(double x) { return static_cast<int>(__double_as_longlong(x)); }
SIM_DEVICE double __hiloint2double(int high, int low) {
  return __builtin_bit_cast(double,
                            static_cast<sim::Bits>(high) << 32 | static_cast<unsigned>(low));
}

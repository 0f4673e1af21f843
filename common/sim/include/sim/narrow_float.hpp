// Defines a 16-bit type, its pair, and their conversions, for cuda_fp16.h and cuda_bf16.h. Each
// sets:
//   SIM_ONE, SIM_PAIR, SIM_RAW, SIM_RAW_PAIR   the types
//   SIM_OTHER                                  the other 16-bit type
//   SIM_FORMAT                                 a NarrowFormat
//   SIM_NAME(before, after)                    a function's name, with the type's between the two
// This file is included once for each type.

SIM_BEGIN_BOTH

struct SIM_RAW {
  unsigned short x;
};
struct alignas(4) SIM_RAW_PAIR {
  unsigned short x, y;
};

struct SIM_OTHER;

struct SIM_ONE {
  SIM_ONE() = default;
  constexpr SIM_ONE(const SIM_RAW& raw) : __x(raw.x) {}
  template <class T, class = std::enable_if_t<std::is_arithmetic_v<T> || std::is_enum_v<T>>>
  SIM_ONE(T value) : __x(SIM_FORMAT::narrow(sim::for_narrowing(value))) {}
  explicit SIM_ONE(SIM_OTHER other);

  SIM_ONE& operator=(const SIM_RAW& raw) {
    __x = raw.x;
    return *this;
  }
  void operator=(const SIM_RAW& raw) volatile { __x = raw.x; }
  operator SIM_RAW() const { return {__x}; }
  operator SIM_RAW() const volatile { return {__x}; }

  // As in CUDA there are several, so that mixing it with a float needs a cast.
  operator float() const { return static_cast<float>(SIM_FORMAT::widen(__x)); }
  constexpr operator bool() const { return (__x & 0x7fff) != 0; }
#define SIM_CONVERSION(T) \
  operator T() const { return sim::clamped_to<T>(SIM_FORMAT::widen(__x)); }
  SIM_CONVERSION(char)
  SIM_CONVERSION(signed char)
  SIM_CONVERSION(unsigned char)
  SIM_CONVERSION(short)
  SIM_CONVERSION(unsigned short)
  SIM_CONVERSION(int)
  SIM_CONVERSION(unsigned)
  SIM_CONVERSION(long)
  SIM_CONVERSION(unsigned long)
  SIM_CONVERSION(long long)
  SIM_CONVERSION(unsigned long long)
#undef SIM_CONVERSION
  explicit operator double() const { return SIM_FORMAT::widen(__x); }

 protected:
  unsigned short __x;  // libcu++ knows it by this name
};

struct alignas(4) SIM_PAIR {
  SIM_PAIR() = default;
  constexpr SIM_PAIR(const SIM_ONE& low, const SIM_ONE& high) : x(low), y(high) {}
  constexpr SIM_PAIR(SIM_RAW_PAIR raw) : x(SIM_RAW{raw.x}), y(SIM_RAW{raw.y}) {}
  operator SIM_RAW_PAIR() const { return __builtin_bit_cast(SIM_RAW_PAIR, *this); }

  SIM_ONE x, y;
};

inline unsigned short SIM_NAME(__, _as_ushort)(SIM_ONE a) { return a.operator SIM_RAW().x; }
inline short SIM_NAME(__, _as_short)(SIM_ONE a) { return short(a.operator SIM_RAW().x); }
inline SIM_ONE SIM_NAME(__ushort_as_, )(unsigned short bits) { return SIM_RAW{bits}; }
inline SIM_ONE SIM_NAME(__short_as_, )(short bits) {
  return SIM_RAW{static_cast<unsigned short>(bits)};
}

inline float SIM_NAME(__, 2float)(SIM_ONE a) { return a; }
inline SIM_ONE SIM_NAME(__float2, )(float a) { return a; }
inline SIM_ONE SIM_NAME(__double2, )(double a) { return a; }
inline signed char SIM_NAME(__, 2char_rz)(SIM_ONE a) { return a; }
inline unsigned char SIM_NAME(__, 2uchar_rz)(SIM_ONE a) { return a; }

#define SIM_ROUNDED(T, prefix, suffix, rounding)                                         \
  inline SIM_ONE SIM_NAME(prefix, suffix)(T a) {                                         \
    return SIM_RAW{SIM_FORMAT::narrow(sim::for_narrowing(a), sim::Direction::rounding)}; \
  }
#define SIM_FROM(T, prefix)             \
  SIM_ROUNDED(T, prefix, _rn, kNearest) \
  SIM_ROUNDED(T, prefix, _rz, kToZero)  \
  SIM_ROUNDED(T, prefix, _rd, kDown)    \
  SIM_ROUNDED(T, prefix, _ru, kUp)
#define SIM_WHOLE(T, name, suffix, round)                 \
  SIM_DEVICE T SIM_NAME(__, 2##name##suffix)(SIM_ONE a) { \
    return sim::clamped_to<T>(round(double(a)));          \
  }
#define SIM_INTEGER(T, name) \
  SIM_FROM(T, __##name##2)   \
  inline T SIM_NAME(__, 2##name##_rz)(SIM_ONE a) { return a; }
#define SIM_INTEGERS(X)     \
  X(short, short)           \
  X(unsigned short, ushort) \
  X(int, int) X(unsigned, uint) X(long long, ll) X(unsigned long long, ull)
SIM_FROM(float, __float2)
SIM_INTEGERS(SIM_INTEGER)

inline SIM_PAIR SIM_NAME(make_, 2)(SIM_ONE low, SIM_ONE high) { return {low, high}; }
inline SIM_PAIR SIM_NAME(__halves2, 2)(SIM_ONE low, SIM_ONE high) { return {low, high}; }
inline SIM_PAIR SIM_NAME(__floats2, 2_rn)(float low, float high) { return {low, high}; }
inline SIM_PAIR SIM_NAME(__float2, 2_rn)(float a) { return {a, a}; }
inline SIM_PAIR SIM_NAME(__float22, 2_rn)(float2 a) { return {a.x, a.y}; }
inline float2 SIM_NAME(__, 22float2)(SIM_PAIR a) { return {a.x, a.y}; }
inline SIM_ONE SIM_NAME(__low2, )(SIM_PAIR a) { return a.x; }
inline SIM_ONE SIM_NAME(__high2, )(SIM_PAIR a) { return a.y; }
inline SIM_PAIR SIM_NAME(__low2, 2)(SIM_PAIR a) { return {a.x, a.x}; }
inline SIM_PAIR SIM_NAME(__high2, 2)(SIM_PAIR a) { return {a.y, a.y}; }
inline SIM_PAIR SIM_NAME(__lows2, 2)(SIM_PAIR a, SIM_PAIR b) { return {a.x, b.x}; }
inline SIM_PAIR SIM_NAME(__highs2, 2)(SIM_PAIR a, SIM_PAIR b) { return {a.y, b.y}; }
inline float __low2float(SIM_PAIR a) { return a.x; }
inline float __high2float(SIM_PAIR a) { return a.y; }
inline SIM_PAIR __lowhigh2highlow(SIM_PAIR a) { return {a.y, a.x}; }

SIM_END_BOTH

#if defined(__clang__) && defined(__CUDA__)
#define SIM_WHOLES(T, name) \
  SIM_WHOLE(T, name, _rn, rint) SIM_WHOLE(T, name, _rd, floor) SIM_WHOLE(T, name, _ru, ceil)
SIM_INTEGERS(SIM_WHOLES)
#undef SIM_WHOLES
#endif

#undef SIM_INTEGERS
#undef SIM_INTEGER
#undef SIM_WHOLE
#undef SIM_FROM
#undef SIM_ROUNDED

#include "sim/narrow_arithmetic.hpp"

#undef SIM_ONE
#undef SIM_PAIR
#undef SIM_RAW
#undef SIM_RAW_PAIR
#undef SIM_OTHER
#undef SIM_FORMAT
#undef SIM_NAME

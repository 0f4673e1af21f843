// The operators and functions of a 16-bit type and its pair, for narrow_float.hpp. Each works in
// double, and then rounds.

SIM_BEGIN_BOTH

#define SIM_OF_TWO(name, pair_name, result)   \
  inline SIM_ONE name(SIM_ONE a, SIM_ONE b) { \
    const auto x = double(a), y = double(b);  \
    return (result);                          \
  }                                           \
  inline SIM_PAIR pair_name(SIM_PAIR a, SIM_PAIR b) { return {name(a.x, b.x), name(a.y, b.y)}; }
#define SIM_OPERATOR(op, assign, name, pair_name)                                               \
  SIM_OF_TWO(name, pair_name, x op y)                                                           \
  inline SIM_ONE operator op(const SIM_ONE& a, const SIM_ONE& b) { return name(a, b); }         \
  inline SIM_PAIR operator op(const SIM_PAIR& a, const SIM_PAIR& b) { return pair_name(a, b); } \
  inline SIM_ONE& operator assign(SIM_ONE& a, const SIM_ONE& b) { return a = a op b; }          \
  inline SIM_PAIR& operator assign(SIM_PAIR& a, const SIM_PAIR& b) { return a = a op b; }
#define SIM_ARITHMETIC(op, assign, name)    \
  SIM_OPERATOR(op, assign, name, name##2)   \
  SIM_OF_TWO(name##_rn, name##2_rn, x op y) \
  SIM_OF_TWO(name##_sat, name##2_sat, sim::saturated(x op y))
SIM_ARITHMETIC(+, +=, __hadd)
SIM_ARITHMETIC(-, -=, __hsub)
SIM_ARITHMETIC(*, *=, __hmul)
SIM_OPERATOR(/, /=, __hdiv, __h2div)
SIM_OF_TWO(__hmax, __hmax2, sim::larger(x, y))
SIM_OF_TWO(__hmin, __hmin2, sim::smaller(x, y))
SIM_OF_TWO(__hmax_nan, __hmax2_nan, __builtin_isunordered(x, y) ? x + y : sim::larger(x, y))
SIM_OF_TWO(__hmin_nan, __hmin2_nan, __builtin_isunordered(x, y) ? x + y : sim::smaller(x, y))
#undef SIM_ARITHMETIC
#undef SIM_OPERATOR
#undef SIM_OF_TWO

#define SIM_TEST(name, result)                                                            \
  inline bool __h##name(SIM_ONE a, SIM_ONE b) {                                           \
    const auto x = double(a), y = double(b);                                              \
    return (result);                                                                      \
  }                                                                                       \
  inline bool __hb##name##2(SIM_PAIR a, SIM_PAIR b) {                                     \
    return __h##name(a.x, b.x) && __h##name(a.y, b.y);                                    \
  }                                                                                       \
  inline SIM_PAIR __h##name##2(SIM_PAIR a, SIM_PAIR b) {                                  \
    return {__h##name(a.x, b.x), __h##name(a.y, b.y)};                                    \
  }                                                                                       \
  inline unsigned __h##name##2_mask(SIM_PAIR a, SIM_PAIR b) {                             \
    return (__h##name(a.x, b.x) ? 0xffffU : 0) | (__h##name(a.y, b.y) ? 0xffff0000U : 0); \
  }
// A NaN fails each test, but passes those whose names end in u.
#define SIM_COMPARISON(op, name, of_operator)                                                    \
  SIM_TEST(name, !__builtin_isunordered(x, y) && x op y)                                         \
  SIM_TEST(name##u, __builtin_isunordered(x, y) || x op y)                                       \
  inline bool operator op(const SIM_ONE& a, const SIM_ONE& b) { return __h##of_operator(a, b); } \
  inline bool operator op(const SIM_PAIR& a, const SIM_PAIR& b) {                                \
    return __hb##of_operator##2(a, b);                                                           \
  }
SIM_COMPARISON(==, eq, eq)
SIM_COMPARISON(!=, ne, neu)
SIM_COMPARISON(<, lt, lt)
SIM_COMPARISON(<=, le, le)
SIM_COMPARISON(>, gt, gt)
SIM_COMPARISON(>=, ge, ge)
#undef SIM_COMPARISON
#undef SIM_TEST

inline bool __hisnan(SIM_ONE a) { return __builtin_isnan(double(a)); }
inline SIM_PAIR __hisnan2(SIM_PAIR a) { return {__hisnan(a.x), __hisnan(a.y)}; }
inline int __hisinf(SIM_ONE a) { return __builtin_isinf_sign(double(a)); }

#define SIM_OF_ONE(sides, name, pair_name, result) \
  sides SIM_ONE name(SIM_ONE a) {                  \
    const auto x = double(a);                      \
    return (result);                               \
  }                                                \
  sides SIM_PAIR pair_name(SIM_PAIR a) { return {name(a.x), name(a.y)}; }
SIM_OF_ONE(inline, __hneg, __hneg2, -x)
SIM_OF_ONE(inline, __habs, __habs2, __builtin_fabs(x))

#define SIM_UNARY_OPERATORS(T, negate, ...)                  \
  inline T operator+(const T& a) { return a; }               \
  inline T operator-(const T& a) { return negate(a); }       \
  inline T& operator++(T& a) { return a += T(__VA_ARGS__); } \
  inline T& operator--(T& a) { return a -= T(__VA_ARGS__); } \
  inline T operator++(T& a, int) {                           \
    const T old = a;                                         \
    ++a;                                                     \
    return old;                                              \
  }                                                          \
  inline T operator--(T& a, int) {                           \
    const T old = a;                                         \
    --a;                                                     \
    return old;                                              \
  }
SIM_UNARY_OPERATORS(SIM_ONE, __hneg, 1)
SIM_UNARY_OPERATORS(SIM_PAIR, __hneg2, 1, 1)
#undef SIM_UNARY_OPERATORS

SIM_END_BOTH

// As in CUDA, the rest are for the device alone.
#if defined(__clang__) && defined(__CUDA__)
#define SIM_FUSED(suffix, result)                                                \
  SIM_DEVICE SIM_ONE __hfma##suffix(SIM_ONE a, SIM_ONE b, SIM_ONE c) {           \
    const double sum = sim::sum_for_narrowing(double(a) * double(b), double(c)); \
    return (result);                                                             \
  }                                                                              \
  SIM_DEVICE SIM_PAIR __hfma2##suffix(SIM_PAIR a, SIM_PAIR b, SIM_PAIR c) {      \
    return {__hfma##suffix(a.x, b.x, c.x), __hfma##suffix(a.y, b.y, c.y)};       \
  }
SIM_FUSED(, sum)
SIM_FUSED(_sat, sim::saturated(sum))
SIM_FUSED(_relu, sum <= 0 ? 0 : sum)
#undef SIM_FUSED

// a b + c, in complex numbers.
SIM_DEVICE SIM_PAIR __hcmadd(SIM_PAIR a, SIM_PAIR b, SIM_PAIR c) {
  return __hfma2({-a.y, a.y}, {b.y, b.x}, __hfma2({a.x, a.x}, b, c));
}

#define SIM_FUNCTION(name, result) SIM_OF_ONE(SIM_DEVICE, h##name, h2##name, result)
SIM_FUNCTION(sqrt, sqrt(x))
SIM_FUNCTION(rsqrt, 1 / sqrt(x))
SIM_FUNCTION(rcp, 1 / x)
SIM_FUNCTION(exp, exp(x))
SIM_FUNCTION(exp2, exp2(x))
SIM_FUNCTION(exp10, pow(10.0, x))
SIM_FUNCTION(log, log(x))
SIM_FUNCTION(log2, log2(x))
SIM_FUNCTION(log10, log10(x))
SIM_FUNCTION(sin, sin(x))
SIM_FUNCTION(cos, cos(x))
SIM_FUNCTION(tanh, tanh(x))
SIM_FUNCTION(tanh_approx, tanh(x))
SIM_FUNCTION(floor, floor(x))
SIM_FUNCTION(ceil, ceil(x))
SIM_FUNCTION(trunc, trunc(x))
SIM_FUNCTION(rint, rint(x))
#undef SIM_FUNCTION

#define SIM_SHUFFLE(T, name, Operand)                                            \
  SIM_DEVICE T name(unsigned mask, T value, Operand operand, int width = 32) {   \
    return sim::from_bits<T>(                                                    \
        name(mask, static_cast<unsigned>(sim::to_bits(value)), operand, width)); \
  }
#define SIM_EXCHANGES(T)                                                              \
  SIM_SHUFFLE(T, __shfl_sync, int)                                                    \
  SIM_SHUFFLE(T, __shfl_up_sync, unsigned)                                            \
  SIM_SHUFFLE(T, __shfl_down_sync, unsigned)                                          \
  SIM_SHUFFLE(T, __shfl_xor_sync, int)                                                \
  SIM_DEVICE T atomicAdd(T* address, T value) {                                       \
    const unsigned kind = sim::atomic_kind(sim::AtomicOp::kUpdate, sizeof(T), 0);     \
    const T old = sim::from_bits<T>(sim_device_begin_atomic(nullptr, address, kind)); \
    sim_device_finish_atomic(nullptr, address, kind, sim::to_bits(old + value));      \
    return old;                                                                       \
  }
SIM_EXCHANGES(SIM_ONE)
SIM_EXCHANGES(SIM_PAIR)
#undef SIM_EXCHANGES
#undef SIM_SHUFFLE
#endif

#undef SIM_OF_ONE

// The exact functions of half and bfloat16, each on every triple of some awkward values. The inputs
// are a, b and c, the pairs p, q and r, the float f and the integer n.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cstring>
#include <vector>

#include "digest.cuh"

// clang-format off
#define FUNCTIONS(X, T) \
  X(a + b) X(a - b) X(a * b) X(-a) X(a < b) X(a != b) X(p * q) X(p != q) X(p <= q) X(++p) X(a--) \
  X(__hadd_rn(a, b)) X(__hsub_sat(a, b)) X(__hmul2_sat(p, q)) X(__hadd2_sat(p, q)) \
  X(__hfma(a, b, c)) X(__hfma2_sat(p, q, r)) X(__hfma_relu(a, b, c)) X(__hcmadd(p, q, r)) \
  X(__habs(a)) X(__hneg2(p)) X(__hdiv(a, b)) \
  X(__hmax(a, b)) X(__hmin2(p, q)) X(__hmax_nan(a, b)) X(__hmin2_nan(p, q)) \
  X(__hne(a, b)) X(__hltu(a, b)) X(__hge2(p, q)) X(__hequ2(p, q)) X(__hgt2_mask(p, q)) \
  X(__hbneu2(p, q)) X(__hisnan2(p)) X(__hisinf(a)) \
  X(hfloor(a)) X(hceil(a)) X(h2trunc(p)) X(hrint(a)) \
  X(__lows2##T##2(p, q)) X(__highs2##T##2(p, q)) X(__lowhigh2highlow(p)) X(__##T##2##T##2(a)) \
  X(__float2##T(f)) X(__float2##T##_rz(f)) X(__float2##T##_rd(f)) X(__float2##T##_ru(f)) \
  X(__ll2##T##_rn(n)) X(__ull2##T##_ru(n)) X(__int2##T##_rd(n)) X(__uint2##T##_rz(n)) \
  X(__short2##T##_rn(n)) X(__ushort2##T##_rd(n)) X(decltype(a)(n)) \
  X(__##T##2int_rn(a)) X(__##T##2uint_ru(a)) X(__##T##2short_rd(a)) X(__##T##2ushort_rz(a)) \
  X(__##T##2ll_rz(a)) X(__##T##2ull_rn(a)) X(__##T##2char_rz(a)) X(__##T##2uchar_rz(a)) \
  X(int(a)) X(short(a)) X(bool(a)) X(__half(a)) X(__nv_bfloat16(a))
// clang-format on

constexpr int kValues = 12, kTriples = kValues * kValues * kValues;

struct Inputs {
  unsigned short bits[kValues];
  float reals[kValues];
  long long integers[kValues];
};

template <class T>
__device__ std::uint64_t bits_of(T value) {
  std::uint64_t bits = 0;
  memcpy(&bits, &value, sizeof value);
  return bits;
}

#define RUN(expression)                   \
  {                                       \
    [[maybe_unused]] auto a = first;      \
    [[maybe_unused]] auto p = first_pair; \
    *results = bits_of(expression);       \
    results += kTriples;                  \
  }
#define NAME(expression) #expression,
#define FAMILY(T, One, Pair)                                                             \
  __global__ void on_##T(Inputs in, std::uint64_t* results) {                            \
    const unsigned x = blockIdx.x, y = threadIdx.x / kValues, z = threadIdx.x % kValues; \
    const One first = __ushort_as_##T(in.bits[x]), b = __ushort_as_##T(in.bits[y]),      \
              c = __ushort_as_##T(in.bits[z]);                                           \
    const Pair first_pair{first, b}, q{b, c}, r{c, first};                               \
    const float f = in.reals[x];                                                         \
    const long long n = in.integers[x];                                                  \
    results += blockIdx.x * blockDim.x + threadIdx.x;                                    \
    FUNCTIONS(RUN, T)                                                                    \
  }                                                                                      \
  const std::vector<const char*> T##_texts{FUNCTIONS(NAME, T)};
FAMILY(half, __half, __half2)
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 800
FAMILY(bfloat16, __nv_bfloat16, __nv_bfloat162)
#else
__global__ void on_bfloat16(Inputs, std::uint64_t*) {}
const std::vector<const char*> bfloat16_texts;
#endif

int main(int count, char**) {
  Inputs inputs{
      {0, 0x8000, 0x3c01, 0xbe00, 0x4100, 0x3555, 0x8001, 0x5cb3, 0x7bff, 0xfc00, 0x7e00, 0x3c00},
      {-0.0F, 0.1F, -0.1F, 2049, -259, 65520, -7e4F, 3.4e38F, 1e-40F, -1e-7F, INFINITY, NAN},
      {0, -1, 257, -259, 2049, 40000, -65520, 0x1010001, 0x7fffffff, 0x1010000000000001,
       -0x1010000000000001, 0x7fffffffffffffff}};
  print_digests<kValues>(on_half, half_texts, inputs, count > 1);
  const unsigned short bfloats[kValues] = {0,      0x8000, 0x3f81, 0xbfc0, 0x4020, 0x3eab,
                                           0x8001, 0x4396, 0x7f7f, 0xff80, 0x7fc0, 0x3f80};
  std::memcpy(inputs.bits, bfloats, sizeof bfloats);
  print_digests<kValues>(on_bfloat16, bfloat16_texts, inputs, count > 1);
}

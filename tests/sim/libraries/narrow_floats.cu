// expect: ok
// half and bfloat16 round to the nearest, and from a tie to the even one, on both sides.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cmath>

#include "require.cuh"

struct Rounding {
  float value;
  unsigned short as_half, as_bfloat;
};

__global__ void round_each(Rounding* cases) {
  Rounding& own = cases[threadIdx.x];
  own.as_half = __half_as_ushort(__float2half(own.value));
  own.as_bfloat = __bfloat16_as_ushort(__float2bfloat16(own.value));
}

__global__ void calculate(half* total, float* results) {
  atomicAdd(total, __shfl_xor_sync(0xffffffff, __int2half_rn(static_cast<int>(threadIdx.x)), 1));
  if (threadIdx.x != 0) return;
  const half2 pair =
      __hfma2(__floats2half2_rn(2, 3), __float2half2_rn(4), __floats2half2_rn(1, -1));
  results[0] = __low2float(pair);
  results[1] = __high2float(pair);
  results[2] = half(2048.0F) + half(1.0F);
  results[3] = __hmax(__hneg(half(3.0F)), half(1.0F) / half(4.0F));
  results[4] = __nv_bfloat16(256.0F) + __nv_bfloat16(3.0F);
}

// Gives each function's error at 3, over its value.
template <class T>
__device__ void find_errors(float* errors) {
  volatile T kept;
  kept = T(3);
  const T x = const_cast<T&>(kept);
  const T found[] = {hsqrt(x), hrsqrt(x), hrcp(x),   hexp(x), hexp2(x), hexp10(x),
                     hlog(x),  hlog2(x),  hlog10(x), hsin(x), hcos(x)};
  const float exact[] = {sqrtf(3), 1 / sqrtf(3), 1 / 3.0F,  expf(3), 8,      1000,
                         logf(3),  log2f(3),     log10f(3), sinf(3), cosf(3)};
  for (int i = 0; i < 11; ++i) errors[i] = fabsf(static_cast<float>(found[i]) / exact[i] - 1);
}

__global__ void approximate(float* errors) {
  find_errors<half>(errors);
  find_errors<nv_bfloat16>(errors + 11);
}

__global__ void add_pairs(half2* halves, nv_bfloat162* bfloats) {
  atomicAdd(halves, __shfl_down_sync(0xffffffff, __ldg(halves + 1), 1));
  atomicAdd(bfloats, __floats2bfloat162_rn(1, -2));
  atomicAdd(&bfloats[1].y, CUDART_ONE_BF16);
}

int main() {
  const std::vector<Rounding> cases{
      {1.0F, 0x3c00, 0x3f80},     {-0.0F, 0x8000, 0x8000},    {2049.0F, 0x6800, 0x4500},
      {2051.0F, 0x6802, 0x4500},  {257.0F, 0x5c04, 0x4380},   {259.0F, 0x5c0c, 0x4382},
      {65519.0F, 0x7bff, 0x4780}, {65520.0F, 0x7c00, 0x4780}, {0x1p-25F, 0, 0x3300},
      {0x1.8p-25F, 1, 0x3340},    {0x1.8p-24F, 2, 0x33c0},    {-0x1.ffcp-15F, 0x8400, 0xb880}};
  std::vector<Rounding> blank(cases.size());
  for (size_t i = 0; i < cases.size(); ++i) blank[i].value = cases[i].value;
  const OnDevice<Rounding> rounded(blank);
  round_each<<<1, cases.size()>>>(rounded.data());
  const std::vector<Rounding> found = rounded.read();
  for (size_t i = 0; i < cases.size(); ++i) {
    REQUIRE(found[i].as_half == cases[i].as_half && found[i].as_bfloat == cases[i].as_bfloat);
  }

  for (unsigned short bits = 0; bits <= 0x7f80; ++bits) {
    const float wide = __bfloat162float(__ushort_as_bfloat16(bits));
    REQUIRE(__bfloat16_as_ushort(__float2bfloat16(wide)) == bits);
    if (bits > 0x7c00) continue;
    REQUIRE(__half_as_ushort(__float2half(__half2float(__ushort_as_half(bits)))) == bits);
  }

  const OnDevice<half> total(std::vector<half>(2, half(0.0F)));
  const OnDevice<float> results(5);
  calculate<<<1, 32>>>(total.data(), results.data());
  REQUIRE(__half2float(total.read()[0]) == 31 * 16);
  REQUIRE(results.read() == std::vector<float>{9, 11, 2048, 0.25F, 260});

  const OnDevice<float> errors(22);
  approximate<<<1, 1>>>(errors.data());
  // One unit in the last place.
  for (int i = 0; i < 22; ++i) REQUIRE(errors.read()[i] <= (i < 11 ? 0x1p-10F : 0x1p-7F));

  const OnDevice<half2> halves(std::vector<half2>(2, half2(1, 2)));
  const OnDevice<nv_bfloat162> bfloats(2);
  add_pairs<<<1, 32>>>(halves.data(), bfloats.data());
  REQUIRE(halves.read()[0] == half2(33, 66));
  REQUIRE(bfloats.read() == std::vector<nv_bfloat162>{{32, -64}, {0, 32}});
}

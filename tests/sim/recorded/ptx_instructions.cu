// PTX's exact instructions, each on every triple of some awkward values. The inputs are a, b and c
// (32 bits), A, B and C (64) and h, i and j (16). The result is d, D or k.
#include <cmath>
#include <cstring>
#include <vector>

#include "digest.cuh"

// clang-format off
#define ON_INTEGERS(X) \
  X("add.sat.s32 d, a, b") X("sub.sat.s32 d, a, b") X("abs.s32 d, a") X("neg.s64 D, A") \
  X("add.cc.u32 x, a, b; addc.cc.u32 y, b, c; addc.u32 d, 0, 0; mov.b64 D, {x, y}") \
  X("sub.cc.u32 x, a, b; subc.cc.u32 y, b, c; subc.u32 d, 0, 0; mov.b64 D, {x, y}") \
  X("add.cc.u64 D, A, B; addc.u64 D, D, C") \
  X("mad.lo.cc.u32 x, a, b, c; madc.hi.cc.u32 y, a, b, c; addc.u32 d, 0, 0; mov.b64 D, {x, y}") \
  X("mul.hi.s64 D, A, B") X("mad.wide.s32 D, a, b, C") X("mad.hi.u32 d, a, b, c") \
  X("mul.wide.u16 d, h, i") X("mul24.lo.s32 d, a, b") X("mul24.hi.u32 d, a, b") \
  X("mad24.lo.u32 d, a, b, c") X("sad.s32 d, a, b, c") X("min.s16 k, h, i") X("max.u64 D, A, B") \
  X("dp4a.u32.s32 d, a, b, c") X("dp4a.s32.s32 d, a, b, c") \
  X("popc.b64 d, A") X("clz.b32 d, a") X("clz.b64 d, A") X("brev.b32 d, a") X("cnot.b32 d, a") \
  X("bfind.u32 d, a") X("bfind.s32 d, a") X("bfind.shiftamt.s64 d, A") \
  X("bfe.u32 d, a, b, c") X("bfe.s32 d, a, b, c") X("bfi.b32 d, a, 0x5a5a5a5a, b, c") \
  X("and.b32 x, b, 255; and.b32 y, c, 255; bfe.s64 D, A, x, y") \
  X("bmsk.clamp.b32 d, a, b") X("bmsk.wrap.b32 d, a, b") \
  X("shl.b32 d, a, b") X("shr.s32 d, a, b") X("shr.u64 D, A, b") X("shr.s16 k, h, b") \
  X("shf.l.wrap.b32 d, a, b, c") X("shf.r.wrap.b32 d, a, b, c") \
  X("shf.l.clamp.b32 d, a, b, c") X("shf.r.clamp.b32 d, a, b, c") X("prmt.b32 d, a, b, c") \
  X("lop3.b32 d, a, b, c, 0xe8") X("lop3.b32 d, a, b, c, 0xd4") \
  X("setp.lo.u32 p, a, b; selp.b32 d, 1, 2, p") X("setp.hs.u64 p, A, B; selp.b32 d, 1, 2, p") \
  X("setp.ne.b32 p, c, 0; setp.lt.and.s32 p|q, a, b, !p; selp.b32 d, 1, 2, p; selp.b16 k, 1, 2, q") \
  X("and.b32 x, a, 7; again: add.u32 d, d, b; sub.s32 x, x, 1; setp.gt.s32 p, x, 0; @p bra again") \
  X("mov.u32 d, WARP_SZ") X("mov.b64 {_, d}, A") \
  X("cvt.s64.s32 D, a") X("cvt.s32.s8 d, a") X("cvt.sat.u8.s32 d, a") X("cvt.sat.s16.u64 k, A") \
  X("cvt.rn.f32.s32 d, a") X("cvt.rz.f32.u64 d, A") X("cvt.rm.f64.s64 D, A") \
  X("cvt.rp.f32.s32 d, a") X("cvt.rn.f16.s32 k, a") X("cvt.rz.bf16.s64 k, A")

#define GIVING_REALS(X) \
  X("add.f32 d, a, b") X("add.rz.f32 d, a, b") X("sub.rm.f32 d, a, b") X("mul.rp.f32 d, a, b") \
  X("add.ftz.sat.f32 d, a, b") X("mul.ftz.f32 d, a, b") X("fma.rn.f32 d, a, b, c") \
  X("fma.rz.ftz.f32 d, a, b, c") X("mad.rn.sat.f32 d, a, b, c") X("fma.rm.f64 D, A, B, C") \
  X("div.rn.f32 d, a, b") X("div.rp.f64 D, A, B") X("rcp.rn.f32 d, a") X("rcp.rz.f64 D, A") \
  X("sqrt.rn.f32 d, a") X("sqrt.rp.f64 D, A") X("abs.f32 d, a") X("neg.ftz.f32 d, a") \
  X("min.f32 d, a, b") X("max.f64 D, A, B") X("max.NaN.f32 d, a, b") X("copysign.f32 d, a, b") \
  X("add.f32 d, a, 0f3fc00000") X("mul.f32 d, a, 0.1") X("add.f64 D, A, 1e+2") \
  X("cvt.f64.f32 D, a") X("cvt.rn.f32.f64 d, A") X("cvt.rz.f32.f64 d, A") \
  X("cvt.rni.f32.f32 d, a") X("cvt.rmi.f64.f64 D, A") X("cvt.sat.f32.f32 d, a")

#define FROM_REALS(X) \
  X("cvt.rni.s32.f32 d, a") X("cvt.rzi.u32.f32 d, a") X("cvt.rmi.s64.f32 D, a") \
  X("cvt.rpi.s32.f64 d, A") X("cvt.rpi.ftz.s32.f32 d, a") X("cvt.rni.u64.f64 D, A") \
  X("cvt.rni.sat.s8.f32 d, a") X("cvt.rzi.u16.f32 k, a") X("cvt.rzi.s16.f64 k, A") \
  X("cvt.rn.f16.f32 k, a") X("cvt.rz.f16.f32 k, a") X("cvt.rm.f16.f32 k, a") \
  X("cvt.rp.bf16.f32 k, a") X("cvt.rn.f16x2.f32 d, a, b") X("cvt.rn.relu.bf16x2.f32 d, a, b") \
  X("cvt.rna.tf32.f32 d, a") \
  X("setp.ltu.f32 p, a, b; selp.b32 d, 1, 2, p") X("setp.ne.f64 p, A, B; selp.b32 d, 1, 2, p") \
  X("setp.nan.f32 p, a, b; selp.b32 d, 1, 2, p") X("setp.eq.ftz.f32 p, a, b; selp.b32 d, 1, 2, p")

#define ON_HALVES(X) \
  X("add.f16 k, h, i") X("sub.f16x2 d, a, b") X("mul.rn.f16x2 d, a, b") X("add.sat.f16 k, h, i") \
  X("fma.rn.f16x2 d, a, b, c") X("fma.rn.relu.f16 k, h, i, j") X("fma.rn.bf16x2 d, a, b, c") \
  X("add.bf16 k, h, i") X("mul.ftz.f16 k, h, i") X("neg.f16x2 d, a") X("abs.bf16 k, h") \
  X("min.f16x2 d, a, b") X("max.NaN.bf16 k, h, i") X("cvt.f32.f16 d, h") X("cvt.f32.bf16 d, h") \
  X("cvt.rni.s32.f16 d, h") X("cvt.rzi.f16.f16 k, h") \
  X("setp.gt.f16 p, h, i; selp.b32 d, 1, 2, p")
// clang-format on

constexpr int kValues = 14, kTriples = kValues * kValues * kValues;

struct Inputs {
  std::uint64_t wide[kValues];
  unsigned word[kValues];
};

#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 900
#define RUN(text)                                                                                  \
  asm("{ .reg .b16 h, i, j, k; .reg .b32 a, b, c, d, x, y; .reg .b64 A, B, C, D; .reg .pred p, q;" \
      "mov.b32 a, %3; mov.b32 b, %4; mov.b32 c, %5; mov.b64 A, %6; mov.b64 B, %7; mov.b64 C, %8;"  \
      "mov.b32 {h, k}, a; mov.b32 {i, k}, b; mov.b32 {j, k}, c;"                                   \
      "mov.b16 k, 0; mov.b32 d, 0; mov.b64 D, 0;" text                                             \
      "; mov.b16 %0, k; mov.b32 %1, d; mov.b64 %2, D; }"                                           \
      : "=h"(narrow), "=r"(word), "=l"(wide)                                                       \
      : "r"(a), "r"(b), "r"(c), "l"(wide_a), "l"(wide_b), "l"(wide_c));                            \
  *results = joined(narrow, word, wide, gives_reals);                                              \
  results += kTriples;
#else
#define RUN(text)
#endif

// A CPU's NaNs have other bits than a GPU's.
__device__ std::uint64_t joined(unsigned short narrow, unsigned word, std::uint64_t wide,
                                bool gives_reals) {
  if (gives_reals && (word << 1 > 0xff000000 || wide << 1 > 0xffe0000000000000)) return ~0ULL;
  return wide ^ word ^ std::uint64_t{narrow} << 32;
}

#define NAME(text) text,
#define FAMILY(name, LIST, has_real_results)                                             \
  __global__ void name(Inputs in, std::uint64_t* results) {                              \
    constexpr bool gives_reals = has_real_results;                                       \
    const unsigned x = blockIdx.x, y = threadIdx.x / kValues, z = threadIdx.x % kValues; \
    const unsigned a = in.word[x], b = in.word[y], c = in.word[z];                       \
    const std::uint64_t wide_a = in.wide[x], wide_b = in.wide[y], wide_c = in.wide[z];   \
    unsigned short narrow;                                                               \
    unsigned word;                                                                       \
    std::uint64_t wide;                                                                  \
    results += blockIdx.x * blockDim.x + threadIdx.x;                                    \
    LIST(RUN)                                                                            \
  }                                                                                      \
  const std::vector<const char*> name##_texts{LIST(NAME)};
FAMILY(on_integers, ON_INTEGERS, false)
FAMILY(giving_reals, GIVING_REALS, true)
FAMILY(from_reals, FROM_REALS, false)
FAMILY(on_halves, ON_HALVES, false)

int main(int count, char**) {
  const Inputs integers{
      {0, 1, 5, 255, 65520, 0x7fffffff, 0x80000000, 0x100000001, 0x0123456789abcdef,
       0x7fffffffffffffff, 0x8000000000000000, 0xfedcba9876543211, ~4ULL, ~0ULL},
      {0, 1, 5, 12, 31, 32, 33, 300, 0x10000, 0x12345678, 0x7fffffff, 0x80000000, 0xfedcba98, ~0U}};
  const double values[kValues] = {0.0,   -0.0, 1,     -1.5,  2.5,  0.1,       -1.0 / 3,
                                  300.7, 7e4,  -3e38, 1e-40, 1e-7, -INFINITY, NAN};
  Inputs reals;
  for (int i = 0; i < kValues; ++i) {
    const auto single = static_cast<float>(values[i]);
    std::memcpy(&reals.wide[i], &values[i], sizeof(double));
    std::memcpy(&reals.word[i], &single, sizeof single);
  }
  const Inputs halves{
      {},
      {0x80000000, 0x00008000, 0x3f803c00, 0x3c013f81, 0xbfc0be00, 0x00018001, 0x3555b555,
       0x7bff7f7f, 0x7c00fc00, 0xff807f80, 0x7fff7fff, 0x41004248, 0x040003ff, 0x3fc03800}};
  print_digests<kValues>(on_integers, on_integers_texts, integers, count > 1);
  print_digests<kValues>(giving_reals, giving_reals_texts, reals, count > 1);
  print_digests<kValues>(from_reals, from_reals_texts, reals, count > 1);
  print_digests<kValues>(on_halves, on_halves_texts, halves, count > 1);
}

// expect: ok
// Inline PTX: arithmetic, predicates and shuffles; and a tile by cp.async, ldmatrix and mma.
#include <cuda_fp16.h>

#include <cmath>

#include "require.cuh"

constexpr int kResults = 6;

__global__ void scalars(unsigned* results) {
  unsigned lane, below, field, sum, joined, high;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  asm("mov.u32 %0, %%lanemask_lt;" : "=r"(below));
  asm("bfe.u32 %0, %1, 4, 8;" : "=r"(field) : "r"(0xabcdU + lane * 16));
  asm("bfi.b32 %0, %1, %2, 8, 4;" : "=r"(joined) : "r"(lane), "r"(0xffffU));
  asm("mul.hi.u32 %0, %1, 0x80000000;" : "=r"(high) : "r"(lane));
  sum = lane;
  asm volatile(
      "{ .reg .u32 other; .reg .pred is_inside;\n"
      "  shfl.sync.up.b32 other|is_inside, %0, 1, 0, 0xffffffff;\n"
      "  @is_inside add.u32 %0, %0, other; }"
      : "+r"(sum));
  unsigned* own = results + size_t{kResults} * threadIdx.x;
  asm volatile("st.global.v2.u32 [%0], {%1, %2};" ::"l"(__cvta_generic_to_global(own)), "r"(lane),
               "r"(below)
               : "memory");
  asm volatile("st.global.u32 [%0+8], %1;" ::"l"(__cvta_generic_to_global(own)), "r"(field)
               : "memory");
  own[3] = joined;
  own[4] = high;
  own[5] = sum;
}

// Gives the sum of 3 * lane + 1, the largest lane - 40, and the lanes below 5.
__global__ void gather(int* results) {
  asm volatile(
      "{ .reg .s32 value, old; .reg .pred is_low;\n"
      "  mad.lo.s32 value, %1, 3, 1;  red.relaxed.gpu.add.s32 [%0], value;\n"
      "  sub.s32 value, %1, 40;       atom.max.s32 old, [%0+4], value;\n"
      "  setp.lt.s32 is_low, value, -35;\n"
      "  vote.sync.ballot.b32 value, is_low, 0xffffffff;\n"
      "  @!is_low exit;\n"
      "  atom.exch.b32 old, [%0+8], value; }" ::"l"(results),
      "r"(threadIdx.x)
      : "memory");
}

__global__ void powers_of_two(float* values) {
  float& value = values[threadIdx.x];
  asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(value) : "f"(value));
}

__global__ void approximate(float* results) {
  asm("rcp.approx.f32 %0, %7; sqrt.approx.ftz.f32 %1, %7; rsqrt.approx.f32 %2, %7;"
      "sin.approx.f32 %3, %7; cos.approx.f32 %4, %7; lg2.approx.f32 %5, %7; tanh.approx.f32 %6, %7;"
      : "=f"(results[0]), "=f"(results[1]), "=f"(results[2]), "=f"(results[3]), "=f"(results[4]),
        "=f"(results[5]), "=f"(results[6])
      : "f"(results[7]));
}

// The carry, and a declared register, last from one statement to the next.
__global__ void add_long_numbers(unsigned* words) {
  asm volatile(".reg .pred has_wrapped;");
  asm volatile("add.cc.u32 %0, %0, %1;" : "+r"(words[0]) : "r"(words[3]));
  asm volatile("addc.cc.u32 %0, %0, 0;" : "+r"(words[1]));
  asm volatile("addc.u32 %0, %0, 0;" : "+r"(words[2]));
  asm volatile("setp.eq.u32 has_wrapped, %0, 0;" ::"r"(words[1]));
  asm volatile("@!has_wrapped bra done%=; mov.u32 %0, 99; done%=:" : "+r"(words[3]));
}

__global__ void cooperate(unsigned* results) {
  asm volatile(
      "{ .reg .b32 t<4>; .reg .pred p;\n"
      "  and.b32 t0, %1, 3;      match.any.sync.b32 t1, t0, -1;\n"
      "  setp.eq.u32 p, t0, 0;   bar.red.popc.u32 t2, 0, p;\n"
      "  vote.sync.uni.pred p, p, -1;  selp.b32 t3, 1, 2, p;\n"
      "  red.global.inc.u32 [%0+12], 9;  atom.global.dec.u32 t0, [%0+16], 6;\n"
      "  mov.b32 t0, 0x40003c00;  red.global.add.noftz.f16x2 [%0+20], t0;\n"
      "  setp.eq.u32 p, %1, 1;\n"
      "  @p st.global.cs.v2.u32 [%0], {t1, t2};  @p st.global.wt.u32 [%0+8], t3;\n"
      "  @p ld.global.nc.L1::no_allocate.L2::128B.s8 t0, [%0+24];  @p st.u32 [%0+28], t0; }" ::"l"(
          results),
      "r"(threadIdx.x)
      : "memory");
}

__device__ unsigned in_shared(const void* pointer) {
  return static_cast<unsigned>(__cvta_generic_to_shared(pointer));
}

// d is 16 by 8, a is 16 by 16, and b is 16 by 8. All are stored by rows, and b follows a.
__global__ void multiply(const half* inputs, float* d) {
  __shared__ __align__(16) half tiles[384];
  const size_t lane = threadIdx.x;
  for (size_t at = 8 * lane; at < 384; at += 256) {
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(in_shared(tiles + at)),
                 "l"(__cvta_generic_to_global(inputs + at))
                 : "memory");
    asm volatile("cp.async.commit_group; cp.async.wait_group 0;" ::: "memory");
#else
    for (size_t i = at; i < at + 8; ++i) tiles[i] = inputs[i];
#endif
  }
  __syncthreads();
  unsigned a[4], b[2];
  float sums[4] = {1, 1, 1, 1};
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(a[0]), "=r"(a[1]), "=r"(a[2]), "=r"(a[3])
               : "r"(in_shared(tiles + lane % 16 * 16 + lane / 16 * 8))
               : "memory");
  asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {%0, %1}, [%2];"
               : "=r"(b[0]), "=r"(b[1])
               : "r"(in_shared(tiles + 256 + lane % 16 * 8))
               : "memory");
  // The product is added twice: in two steps of 8, and then in one of 16 where the card has that.
  for (size_t step = 0; step < 4; ++step) {
#if __CUDA_ARCH__ >= 800
    if (step == 2) {
      asm volatile(
          "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, "
          "{%8,%9}, {%0,%1,%2,%3};"
          : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
          : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
      break;
    }
#endif
    asm volatile(
        "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5}, {%6}, "
        "{%0,%1,%2,%3};"
        : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
        : "r"(a[step % 2 * 2]), "r"(a[step % 2 * 2 + 1]), "r"(b[step % 2]));
  }
  for (size_t i = 0; i < 4; ++i) d[(lane / 4 + i / 2 * 8) * 8 + lane % 4 * 2 + i % 2] = sums[i];
}

int input_at(int place) { return place * place % 13 - 6; }

int main() {
  const OnDevice<unsigned> results(size_t{32} * kResults);
  scalars<<<1, 32>>>(results.data());
  std::vector<unsigned> expected;
  for (unsigned lane = 0; lane < 32; ++lane) {
    expected.insert(expected.end(), {lane, (1U << lane) - 1, 0xbc + lane, 0xf0ff | lane % 16 << 8,
                                     lane / 2, lane == 0 ? 0 : 2 * lane - 1});
  }
  REQUIRE(results.read() == expected);

  const OnDevice<int> gathered(std::vector<int>{0, -100, 0});
  gather<<<1, 32>>>(gathered.data());
  REQUIRE(gathered.read() == std::vector<int>{3 * 496 + 32, -9, 31});

  const OnDevice<float> powers(std::vector<float>{0, 3, -2, -130, -INFINITY});
  powers_of_two<<<1, 5>>>(powers.data());
  REQUIRE(powers.read() == std::vector<float>{1, 8, 0.25f, 0, 0});

  const OnDevice<float> approximations(std::vector<float>(8, 2));
  approximate<<<1, 1>>>(approximations.data());
  const double exact[] = {0.5, sqrt(2.0), sqrt(0.5), sin(2.0), cos(2.0), 1, tanh(2.0)};
  // PTX promises only 11 bits of tanh.
  for (int i = 0; i < 7; ++i)
    REQUIRE(fabs(approximations.read()[i] - exact[i]) < (i < 6 ? 1e-5 : 1e-3));

  using Words = std::vector<unsigned>;
  const OnDevice<unsigned> words(Words{~0U, ~0U, 5, 2}), shared(Words{0, 0, 0, 0, 0, 0, 0xfe, 0});
  add_long_numbers<<<1, 1>>>(words.data());
  REQUIRE(words.read() == Words{1, 0, 6, 99});
  cooperate<<<1, 64>>>(shared.data());
  REQUIRE(shared.read() == Words{0x22222222, 16, 2, 4, 6, 0x58005400, 0xfe, ~1U});

  std::vector<half> values(384);
  for (int i = 0; i < 384; ++i) values[i] = __int2half_rn(input_at(i));
  const OnDevice<half> inputs(values);
  const OnDevice<float> d(128);
  multiply<<<1, 32>>>(inputs.data(), d.data());
  const std::vector<float> found = d.read();
  for (int i = 0; i < 128; ++i) {
    int sum = 0;
    for (int k = 0; k < 16; ++k) sum += input_at(i / 8 * 16 + k) * input_at(256 + k * 8 + i % 8);
    REQUIRE(found[i] == static_cast<float>(1 + 2 * sum));
  }
}

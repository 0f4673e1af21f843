// What each atomic leaves behind, and what it returns.
#include <algorithm>
#include <cuda/atomic>
#include <numeric>

#include "tests/sim/faults.hpp"

namespace {

constexpr int kBlocks = 5, kThreads = 60, kTotal = kBlocks * kThreads;

struct Totals {
  int sum = 0, difference = 0, least = 1000, greatest = -1000;
  unsigned all = ~0U, any = 0, odd = 0, up = 0, down = 0, by_swap = 0, by_reference = 0;
  unsigned long long wide = 0;
  float single = 0;
  double twice = 0;
};

__global__ void accumulate(Totals* totals) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  atomicAdd(&totals->sum, i);
  atomicSub(&totals->difference, 2);
  atomicMin(&totals->least, i - 7);
  atomicMax(&totals->greatest, i - 7);
  atomicAnd(&totals->all, ~(1U << i % 8));
  atomicOr(&totals->any, 1U << i % 8);
  atomicXor(&totals->odd, 1U << i % 8);
  atomicInc(&totals->up, 6);
  atomicDec(&totals->down, 6);
  atomicAdd(&totals->wide, 1ULL << 33);
  atomicAdd(&totals->single, 0.5F);
  atomicAdd(&totals->twice, 0.25);
  unsigned seen = 0;
  for (unsigned expected = 1; seen != expected;) {
    expected = seen;
    seen = atomicCAS(&totals->by_swap, expected, expected + 3);
  }
  cuda::atomic_ref<unsigned, cuda::thread_scope_device>(totals->by_reference)
      .fetch_add(2, cuda::memory_order_relaxed);
}

__global__ void draw_tickets(int* counter, int* tickets) {
  __shared__ int drawn, first;
  if (threadIdx.x == 0) drawn = 0;
  __syncthreads();
  const int within_block = atomicAdd(&drawn, 1);
  __syncthreads();
  if (threadIdx.x == 0) first = atomicAdd(counter, drawn);
  __syncthreads();
  tickets[blockIdx.x * blockDim.x + threadIdx.x] = first + within_block;
}

__global__ void pass_parcel(int* slots) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  slots[i] = atomicExch(&slots[kTotal], i + 1);
}

template <class Vector>
__device__ Vector add_vector(Vector* sum, Vector value) {
#if __CUDA_ARCH__ >= 900
  return atomicAdd(sum, value);
#else
  float* elements = &value.x;
  for (unsigned i = 0; i < sizeof value / sizeof(float); ++i)
    elements[i] = atomicAdd(&sum->x + i, elements[i]);
  return value;
#endif
}

__global__ void add_vectors(float2* pair, float4* four, int* tickets) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  tickets[i] = static_cast<int>(add_vector(pair, {2, 1}).y);
  tickets[kTotal + i] = kTotal + static_cast<int>(add_vector(four, {1, 2, 3, 4}).w) / 4;
}

std::vector<int> sorted(std::vector<int> values) {
  std::sort(values.begin(), values.end());
  return values;
}

std::vector<int> numbers_below(int count) {
  std::vector<int> values(count);
  std::iota(values.begin(), values.end(), 0);
  return values;
}

}  // namespace

TEST_CASE("atomics lose no update") {
  DeviceBuffer<Totals> device(std::vector<Totals>(1));
  require_silence([&] { accumulate<<<kBlocks, kThreads>>>(device.data()); });
  const Totals totals = device.download()[0];
  CHECK(totals.sum == kTotal * (kTotal - 1) / 2);
  CHECK(totals.difference == -2 * kTotal);
  CHECK(totals.least == -7);
  CHECK(totals.greatest == kTotal - 8);
  CHECK(totals.all == ~0xffU);
  CHECK(totals.any == 0xffU);
  CHECK(totals.odd == 0xf0U);  // 300 = 37 * 8 + 4
  CHECK(totals.up == kTotal % 7);
  CHECK(totals.down == 7 - kTotal % 7);
  CHECK(totals.wide == (1ULL << 33) * kTotal);
  CHECK(totals.single == 0.5F * kTotal);
  CHECK(totals.twice == 0.25 * kTotal);
  CHECK(totals.by_swap == 3 * kTotal);
  CHECK(totals.by_reference == 2 * kTotal);
}

TEST_CASE("atomics return each old value once") {
  DeviceBuffer<int> counter(zeros<int>(1)), tickets(kTotal), slots(zeros<int>(kTotal + 1));
  require_silence([&] {
    draw_tickets<<<kBlocks, kThreads>>>(counter.data(), tickets.data());
    pass_parcel<<<kBlocks, kThreads>>>(slots.data());
  });
  CHECK(sorted(tickets.download()) == numbers_below(kTotal));
  CHECK(sorted(slots.download()) == numbers_below(kTotal + 1));
}

TEST_CASE("atomicAdd on a vector updates each element") {
  DeviceBuffer<float2> pairs(zeros<float2>(1));
  DeviceBuffer<float4> fours(zeros<float4>(1));
  DeviceBuffer<int> tickets(std::size_t{2} * kTotal);
  require_silence(
      [&] { add_vectors<<<kBlocks, kThreads>>>(pairs.data(), fours.data(), tickets.data()); });
  const float2 pair = pairs.download()[0];
  const float4 four = fours.download()[0];
  CHECK(std::vector<float>{pair.x, pair.y} == std::vector<float>{2 * kTotal, kTotal});
  CHECK(std::vector<float>{four.x, four.y, four.z, four.w} ==
        std::vector<float>{kTotal, 2 * kTotal, 3 * kTotal, 4 * kTotal});
  CHECK(sorted(tickets.download()) == numbers_below(2 * kTotal));
}

// expect: ok
// NVIDIA's own Thrust and CUB, on sizes that leave partial tiles, raise no alarm.
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>

#include <cub/block/block_reduce.cuh>

#include "require.cuh"

constexpr int kCount = 10000, kThreads = 128;

struct IsOdd {
  __device__ bool operator()(int x) const { return x % 2 == 1; }
};

__global__ void scramble(int* numbers, int* total) {
  using Reduce = cub::BlockReduce<int, kThreads>;
  __shared__ Reduce::TempStorage scratch;
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < kCount) numbers[i] = numbers[i] * 7919 % kCount;
  const int sum = Reduce(scratch).Sum(i < kCount ? numbers[i] : 0);
  if (threadIdx.x == 0) atomicAdd(total, sum);
}

// In a kernel, one thread does all of an algorithm. CUB knows half's order, and its limits.
__global__ void look_at_ends(const int* numbers, int* total, float* extreme) {
  using Reduce = cub::BlockReduce<half, 32>;
  __shared__ Reduce::TempStorage scratch;
  half own[4] = {-3, -static_cast<int>(threadIdx.x) - 2, cuda::std::numeric_limits<half>::lowest(),
                 -9};
  const half largest = Reduce(scratch).Reduce(own, cuda::maximum<>{});
  if (threadIdx.x != 0) return;
  *extreme = largest + cuda::std::numeric_limits<half>::epsilon();
  *total = thrust::reduce(thrust::device, numbers, numbers + 5);
}

int main() {
  thrust::device_vector<int> numbers(kCount), odd(kCount);
  const OnDevice<int> total(1);
  thrust::sequence(numbers.begin(), numbers.end());
  scramble<<<(kCount + kThreads - 1) / kThreads, kThreads>>>(numbers.data().get(), total.data());
  REQUIRE(total.read()[0] == kCount * (kCount - 1) / 2);
  REQUIRE(thrust::reduce(numbers.begin(), numbers.end()) == total.read()[0]);
  const thrust::device_vector<float> halves(kCount, 0.5f);
  REQUIRE(thrust::reduce(halves.begin(), halves.end()) == 0.5f * kCount);

  thrust::sort(numbers.begin(), numbers.end());
  const OnDevice<float> extreme(1);
  look_at_ends<<<1, 32>>>(numbers.data().get(), total.data(), extreme.data());
  REQUIRE(total.read()[0] == 10 && extreme.read()[0] == -2 + 0x1p-10F);
  const auto end = thrust::copy_if(numbers.begin(), numbers.end(), odd.begin(), IsOdd{});
  REQUIRE(end - odd.begin() == kCount / 2);
  thrust::inclusive_scan(odd.begin(), end, odd.begin());
  std::vector<int> squares(kCount / 2);
  thrust::copy(odd.begin(), end, squares.begin());
  for (int i = 0; i < kCount / 2; ++i) REQUIRE(squares[i] == (i + 1) * (i + 1));

  // More tiles than can be resident at once.
  thrust::device_vector<int> ones(50 * kCount, 1);
  thrust::inclusive_scan(ones.begin(), ones.end(), ones.begin());
  REQUIRE(ones.back() == 50 * kCount);
}

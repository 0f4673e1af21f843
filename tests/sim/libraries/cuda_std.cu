// expect: ok
// The parts of libcu++ that stand in for std:: in a kernel.
#include <cuda/barrier>
#include <cuda/cmath>
#include <cuda/semaphore>
#include <cuda/std/array>
#include <cuda/std/bit>
#include <cuda/std/chrono>
#include <cuda/std/cmath>
#include <cuda/std/limits>
#include <cuda/std/numeric>
#include <cuda/std/span>

#include "require.cuh"

__global__ void use_each(int* out, int five) {
  cuda::std::array<int, 3> cells{1, five, 2 * five};
  const auto last = cuda::std::span<int>(cells).last(2);
  out[0] = cuda::std::accumulate(last.begin(), last.end(), 0);
  out[1] = cuda::std::numeric_limits<short>::max() - five;
  out[2] = cuda::ceil_div(five, 2);
  out[3] = cuda::std::popcount(static_cast<unsigned>(five));
  out[4] = static_cast<int>(cuda::std::sqrt(five * five));
}

__global__ void give_up_waiting(int* out) {
  const cuda::std::chrono::microseconds moment(20);
  alignas(8) __shared__ char storage[sizeof(cuda::barrier<cuda::thread_scope_block>)];
  auto* const barrier = new (storage) cuda::barrier<cuda::thread_scope_block>(2);
  out[0] = barrier->try_wait_for(barrier->arrive(), moment);
  out[1] = barrier->try_wait_for(barrier->arrive(), moment);
  cuda::binary_semaphore<cuda::thread_scope_block> lock(1);
  out[2] = lock.try_acquire_for(moment);
  out[3] = lock.try_acquire_for(moment);
}

int main() {
  const OnDevice<int> out(5);
  use_each<<<1, 1>>>(out.data(), 5);
  REQUIRE(out.read() == std::vector<int>{15, 32762, 3, 2, 5});
  const OnDevice<int> successes(4);
  give_up_waiting<<<1, 1>>>(successes.data());
  REQUIRE(successes.read() == std::vector<int>{0, 1, 1, 0});
}

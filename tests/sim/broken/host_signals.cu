// The host and the device tell each other of their progress, with no call that waits.
// One kernel waits for ever: never run on a real GPU.
#include <thread>

#include "tests/sim/faults.hpp"

namespace {

__global__ void put_one(int* cell) { *cell = 1; }
__global__ void await(const volatile int* latch) {
  while (*latch == 0) continue;
}
__global__ void peek(const volatile int* latch, int* out) { *out = *latch; }
__global__ void count(int* total, bool with_host) {
  with_host ? atomicAdd_system(total, 1) : atomicAdd(total, 1);
}

}  // namespace

TEST_CASE("a callback may hand a result to another thread") {
  int* cell = nullptr;
  REQUIRE(cudaMallocHost(&cell, sizeof(int)) == cudaSuccess);
  int seen = 0;
  const auto read = [&] { seen = *cell; };
  const auto issue = [&](bool has_callback) {
    cudaDeviceSynchronize();
    put_one<<<1, 1>>>(cell);
    if (has_callback)
      cudaLaunchHostFunc(
          nullptr, [](void* /*data*/) {}, nullptr);
  };
  require_silence([&] { issue(true), std::thread(read).join(); });
  CHECK(seen == 1);
  require_fault("warning missing-sync", "unless the callback", [&] { issue(true), read(); });
  require_fault("missing-sync", "before it has waited",
                [&] { issue(false), std::thread(read).join(); });
  cudaFreeHost(cell);
}

TEST_CASE("a kernel that waits for the host is refused, and not called a deadlock") {
  int* latch = nullptr;
  REQUIRE(cudaMallocHost(&latch, sizeof(int)) == cudaSuccess);
  *latch = 0;
  require_fault("unsupported", "waits for the host", [&] { await<<<1, 1>>>(latch); });
  cudaFreeHost(latch);
}

TEST_CASE("the host may share a volatile word, or an atomic of the system's scope, with a kernel") {
  int* word = nullptr;
  REQUIRE(cudaMallocHost(&word, sizeof(int)) == cudaSuccess);
  *word = 0;
  DeviceBuffer<int> out(1);
  const auto swap_on_host = [&] { __sync_val_compare_and_swap(word, *word, 7); };
  require_silence([&] { peek<<<1, 1>>>(word, out.data()), swap_on_host(); });
  require_silence([&] { count<<<1, 1>>>(word, true), swap_on_host(); });
  require_fault("missing-sync", "before it has waited",
                [&] { count<<<1, 1>>>(word, false), swap_on_host(); });
  cudaFreeHost(word);
}

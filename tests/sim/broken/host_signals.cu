// The host and the device tell each other of their progress, with no call that waits.
// One kernel waits for ever: never run on a real GPU.
#include <cuda/atomic>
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

__global__ void count_locally(int* out) {
  int own = 0;
  *out = atomicAdd_system(&own, 1);
}
__global__ void count_for_device(int* total) {
  cuda::atomic_ref<int, cuda::thread_scope_device>(*total).fetch_add(1);
}

enum class Telling { kRelease, kRelaxed, kSystemFence, kDeviceFence };

__global__ void tell(int* result, int* flag, Telling how) {
  *result = 5;
  const cuda::atomic_ref<int> told(*flag);
  if (how == Telling::kRelease) return told.store(1, cuda::memory_order_release);
  if (how == Telling::kRelaxed) return told.store(1, cuda::memory_order_relaxed);
  how == Telling::kSystemFence ? __threadfence_system() : __threadfence();
  *static_cast<volatile int*>(flag) = 1;
}
__global__ void count_in_ptx(int* total) {
  int seen = 0;
  asm volatile("ld.volatile.s32 %0, [%1];" : "=r"(seen) : "l"(total) : "memory");
  asm volatile("red.sys.add.s32 [%0], %1;" ::"l"(total), "r"(seen) : "memory");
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
  require_silence([&] { count_in_ptx<<<1, 1>>>(word), swap_on_host(); });
  require_fault("missing-sync", "before it has waited",
                [&] { count<<<1, 1>>>(word, false), swap_on_host(); });
  require_fault("missing-sync", "before it has waited",
                [&] { count_for_device<<<1, 1>>>(word), swap_on_host(); });
  require_fault("invalid-call", "local", [&] { count_locally<<<1, 1>>>(out.data()); });
  cudaFreeHost(word);
}

TEST_CASE("the host may read a kernel's results once it has seen a flag that releases them") {
  int* words = nullptr;
  REQUIRE(cudaMallocHost(&words, 2 * sizeof(int)) == cudaSuccess);
  int seen = 0;
  const auto hand_over = [&](Telling how, bool looks_at_flag) {
    cudaDeviceSynchronize();
    words[0] = words[1] = seen = 0;
    tell<<<1, 1>>>(&words[0], &words[1], how);
    const cuda::atomic_ref<int> flag(words[1]);
    while (looks_at_flag && flag.load(cuda::memory_order_acquire) == 0) continue;
    seen = words[0];
  };
  for (const Telling how : {Telling::kRelease, Telling::kSystemFence}) {
    require_silence([&] { hand_over(how, true); });
    CHECK(seen == 5);
    require_fault("missing-sync", "before it has waited", [&] { hand_over(how, false); });
  }
  for (const Telling how : {Telling::kRelaxed, Telling::kDeviceFence}) {
    require_fault("missing-sync", "before it has waited", [&] { hand_over(how, true); });
  }
  cudaFreeHost(words);
}

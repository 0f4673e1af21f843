// Mistakes with wide tiles, barriers and pipelines; libraries/ has their correct twins.
// Some would hang, so this is never run on a real GPU.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#include <cuda/barrier>
#include <cuda/latch>
#include <cuda/pipeline>
#include <cuda/semaphore>

#include "tests/sim/faults.hpp"

namespace cg = cooperative_groups;

namespace {

constexpr int kThreads = 128;
constexpr auto kBlock = cuda::thread_scope_block;

enum class Slip {
  kNone,
  kLeaves,
  kStrays,
  kOwnSource,
  kNoInit,
  kLateInit,
  kNoWait,
  kNoSecondMeeting,
  kArrivesTwice,
  kBrokenPromise,
  kEarlyRelease,
  kNoRelease,
  kNoAcquire,
};

__global__ void swap_in_tile(int* out, int partner_bit, Slip slip) {
  __shared__ cg::block_tile_memory<kThreads> scratch;
  __shared__ int cells[kThreads];
  const auto tile = cg::tiled_partition<64>(cg::this_thread_block(scratch));
  const int t = threadIdx.x;
  if (slip == Slip::kLeaves && t >= 100) return;
  if (slip == Slip::kStrays && t >= 96) cg::reduce(tile, t, cg::plus<int>());
  if (slip == Slip::kOwnSource) tile.shfl(t, t % 2);
  for (int round = 0; round < 2; ++round) {
    cells[t] = t;
    tile.sync();
    out[t] = cells[t ^ partner_bit];
    if (slip != Slip::kNoSecondMeeting) tile.sync();
  }
}

__global__ void cut_tiles(unsigned size) { cg::tiled_partition(cg::this_thread_block(), size); }

__global__ void sync_grid_by_base() {
  const cg::thread_group group = cg::this_grid();
  group.sync();
}

__global__ void swap_at_barrier(int* out, Slip slip) {
  __shared__ cuda::barrier<kBlock> barrier;
  __shared__ int cells[kThreads];
  const int t = threadIdx.x;
  if (t == 0 && slip != Slip::kNoInit) init(&barrier, kThreads);
  if (slip != Slip::kLateInit) __syncthreads();
  if (slip == Slip::kLeaves && t >= 125) return;
  for (int round = 0; round < 2; ++round) {
    cells[t] = t;
    auto token = barrier.arrive(slip == Slip::kArrivesTwice ? 3 : 1);
    if (slip == Slip::kNoWait) out[t] = cells[t ^ 64];
    barrier.wait(std::move(token));
    out[t] = cells[t ^ 64];
    if (slip != Slip::kNoSecondMeeting) barrier.arrive_and_wait();
  }
}

__global__ void copy_at_barrier(int* numbers, Slip slip, int first = 0) {
  __shared__ cuda::barrier<kBlock> barrier;
  __shared__ __align__(16) int staged[kThreads];
  if (threadIdx.x == 0) init(&barrier, kThreads);
  __syncthreads();
  const cuda::aligned_size_t<16> bytes(sizeof staged - (slip == Slip::kBrokenPromise ? 4 : 0));
  cuda::memcpy_async(cg::this_thread_block(), staged, numbers + first, bytes, barrier);
  auto token = barrier.arrive();
  slip == Slip::kNoWait ? __syncthreads() : barrier.wait(std::move(token));
  numbers[threadIdx.x] = staged[threadIdx.x];
}

__global__ void run_pipeline(const int* numbers, int* out, Slip slip) {
  __shared__ cuda::pipeline_shared_state<kBlock, 1> state;
  __shared__ int staged[kThreads];
  auto pipeline = cuda::make_pipeline(cg::this_thread_block(), &state);
  for (int round = 0; round < 2; ++round) {
    if (slip != Slip::kNoAcquire) pipeline.producer_acquire();
    cuda::memcpy_async(cg::this_thread_block(), staged, numbers, sizeof staged, pipeline);
    pipeline.producer_commit();
    slip == Slip::kNoWait ? __syncthreads() : pipeline.consumer_wait();
    if (slip == Slip::kEarlyRelease) pipeline.consumer_release();
    out[threadIdx.x] = staged[threadIdx.x ^ 64];
    if (slip != Slip::kEarlyRelease && slip != Slip::kNoRelease) pipeline.consumer_release();
  }
}

__global__ void run_own_pipeline(int* numbers, int waits) {
  __shared__ int staged[2];
  auto pipeline = cuda::make_pipeline();
  for (int i = 0; i < 2; ++i) {
    cuda::memcpy_async(&staged[i], &numbers[i], sizeof(int), pipeline);
    pipeline.producer_commit();
  }
  for (int i = 0; i < waits; ++i) pipeline.consumer_wait();
  numbers[0] = staged[1];
}

struct Gate {
  cuda::counting_semaphore<cuda::thread_scope_device> places;
  cuda::binary_semaphore<cuda::thread_scope_device> lock;
  cuda::latch<cuda::thread_scope_device> latch;
  int count;
};

__global__ void set_up(Gate* gate, int places) { new (gate) Gate{{places}, {1}, {4}, 0}; }
__global__ void count_inside(Gate* gate) {
  gate->places.acquire();
  ++gate->count;
  gate->places.release();
}
__global__ void release_lock(Gate* gate) { gate->lock.release(); }
__global__ void wait_at_latch(Gate* gate) { gate->latch.arrive_and_wait(); }

// For a mistake that shows in more ways than one.
void require_mention(const std::string& phrase, const std::function<void()>& work) {
  const std::string reports = reports_of(course::faults_of(work));
  INFO(reports);
  CHECK(reports.find(phrase) != std::string::npos);
}

}  // namespace

TEST_CASE("a wide tile orders its own threads, and needs them all") {
  DeviceBuffer<int> out(kThreads);
  const auto run = [&](int bit, Slip slip, int threads = kThreads) {
    return [&out, bit, slip, threads] { swap_in_tile<<<1, threads>>>(out.data(), bit, slip); };
  };
  require_silence(run(32, Slip::kNone));
  require_fault("race", "cells[", run(64, Slip::kNone));
  require_fault("race", "cells[", run(32, Slip::kNoSecondMeeting));
  require_fault("divergent-barrier", "thread (100,0,0) has left", run(1, Slip::kLeaves));
  require_fault("divergent-barrier", "never makes the same call", run(1, Slip::kStrays));
  require_fault("divergent-barrier", "block ends after 96", run(1, Slip::kNone, 96));
  require_fault("invalid-call", "the same rank", run(1, Slip::kOwnSource));
  require_fault("invalid-call", "block_tile_memory", run(1, Slip::kNone, 2 * kThreads));
  require_fault("invalid-call", "1, 2, 4, 8, 16 or 32", [] { cut_tiles<<<1, kThreads>>>(64); });
  require_fault("invalid-call", "a grid as a thread_group", [] { sync_grid_by_base<<<2, 1>>>(); });
}

TEST_CASE("a barrier orders one phase at a time") {
  DeviceBuffer<int> out(kThreads);
  const auto run = [&](Slip slip) {
    return [&out, slip] { swap_at_barrier<<<1, kThreads>>>(out.data(), slip); };
  };
  require_silence(run(Slip::kNone));
  require_fault("race", "cells[", run(Slip::kNoWait));
  require_fault("race", "cells[", run(Slip::kNoSecondMeeting));
  require_fault("deadlock", "lacks 3 arrivals", run(Slip::kLeaves));
  require_fault("invalid-call", "arrives more often", run(Slip::kArrivesTwice));
  require_mention("has not been set up", run(Slip::kNoInit));
  require_mention("barrier", run(Slip::kLateInit));
}

TEST_CASE("a copy must be waited for at its barrier or pipeline") {
  DeviceBuffer<int> numbers(zeros<int>(kThreads + 1)), out(kThreads);
  const auto copy = [&](Slip slip, int first = 0) {
    return
        [&numbers, slip, first] { copy_at_barrier<<<1, kThreads>>>(numbers.data(), slip, first); };
  };
  require_silence(copy(Slip::kNone));
  require_fault("missing-sync", "before the asynchronous copy", copy(Slip::kNoWait));
  require_fault("invalid-call", "no multiple", copy(Slip::kBrokenPromise));
  require_fault("misaligned", "16-byte access", copy(Slip::kNone, 1));

  const auto run = [&](Slip slip) {
    return [&, slip] { run_pipeline<<<1, kThreads>>>(numbers.data(), out.data(), slip); };
  };
  require_silence(run(Slip::kNone));
  require_fault("deadlock", "lacks 128 arrivals", run(Slip::kNoRelease));
  require_mention("before the asynchronous copy", run(Slip::kNoWait));
  require_mention("staged[", run(Slip::kEarlyRelease));
  require_mention("staged[", run(Slip::kNoAcquire));
  require_silence([&] { run_own_pipeline<<<1, 1>>>(numbers.data(), 2); });
  require_fault("missing-sync", "staged[1]",
                [&] { run_own_pipeline<<<1, 1>>>(numbers.data(), 1); });
}

TEST_CASE("semaphores and latches") {
  DeviceBuffer<char> memory(sizeof(Gate));
  auto* const gate = reinterpret_cast<Gate*>(memory.data());
  const auto run = [gate](void (*kernel)(Gate*), int blocks, int places = 1) {
    return [=] {
      set_up<<<1, 1>>>(gate, places);
      kernel<<<blocks, 1>>>(gate);
    };
  };
  require_silence(run(count_inside, 20));
  require_fault("race", "writes", run(count_inside, 20, 2));
  require_fault("deadlock", "no running thread", run(count_inside, 2, 0));
  require_fault("invalid-call", "past its maximum", run(release_lock, 1));
  require_silence(run(wait_at_latch, 4));
  require_fault("deadlock", "no running thread", run(wait_at_latch, 3));
  require_fault("invalid-call", "past zero", run(wait_at_latch, 5));
}

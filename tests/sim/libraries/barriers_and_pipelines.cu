// expect: ok
// libcu++'s barriers, pipelines, latches, semaphores and atomics, and CUDA's __mbarrier_ calls.
#include <cooperative_groups.h>
#include <cuda_awbarrier.h>
#include <cuda_pipeline.h>

#include <cuda/barrier>
#include <cuda/latch>
#include <cuda/pipeline>
#include <cuda/semaphore>
#include <numeric>

#include "expect.cuh"

// nvcc warns that nothing constructs a shared barrier; init does.
#pragma nv_diag_suppress static_var_with_dynamic_init

namespace cg = cooperative_groups;

constexpr int kThreads = 64, kBlocks = 6, kBatches = 7;
constexpr auto kBlock = cuda::thread_scope_block;
constexpr auto kDevice = cuda::thread_scope_device;

// Each round, the last thread that is left drops out.
__global__ void shift_and_drop() {
  __shared__ cuda::barrier<kBlock> barrier;
  __shared__ int cells[kThreads];
  const int t = threadIdx.x;
  if (t == 0) init(&barrier, kThreads);
  __syncthreads();
  for (int left = kThreads; left > kThreads - kBatches; --left) {
    cells[t] = left * t;
    auto token = barrier.arrive();
    barrier.wait(std::move(token));
    EXPECT(cells[left - 1 - t] == left * (left - 1 - t));
    if (t == left - 1) return barrier.arrive_and_drop();
    barrier.arrive_and_wait();
  }
}

struct SumCells {
  int* cells;
  __device__ void operator()() const {
    for (int i = 1; i < kThreads; ++i) cells[kThreads] += cells[i];
  }
};

__global__ void sum_on_completion() {
  using Barrier = cuda::barrier<kBlock, SumCells>;
  __shared__ alignas(8) char storage[sizeof(Barrier)];
  __shared__ int cells[kThreads + 1];
  auto* const barrier = reinterpret_cast<Barrier*>(storage);
  if (threadIdx.x == 0) {
    cells[kThreads] = 0;
    init(barrier, kThreads, SumCells{cells});
  }
  __syncthreads();
  for (int round = 1; round <= 3; ++round) {
    cells[threadIdx.x] = 1;
    barrier->arrive_and_wait();
    EXPECT(cells[kThreads] == round * (kThreads - 1));
  }
}

__global__ void copy_with_barriers(const int* numbers) {
  __shared__ cuda::barrier<kBlock> barrier;
  __shared__ __mbarrier_t primitive;
  __shared__ alignas(int4) int staged[kThreads];
  const cg::thread_block block = cg::this_thread_block();
  const int t = threadIdx.x, far = kThreads - 1 - t;
  if (t == 0) {
    init(&barrier, kThreads);
    __mbarrier_init(&primitive, kThreads);
  }
  block.sync();
  for (int first = 0; first < kBatches * kThreads; first += kThreads) {
    const int* const batch = numbers + first;
    if (first % 3 == 0) {
      cuda::memcpy_async(block, staged, batch, cuda::aligned_size_t<16>(sizeof staged), barrier);
    } else if (first % 3 == 1) {
      cuda::memcpy_async(&staged[t], &batch[t], sizeof(int), barrier);
    } else {
      cuda::memcpy_async(block, static_cast<void*>(staged), batch, sizeof staged, barrier);
    }
    barrier.arrive_and_wait();
    EXPECT(staged[far] == first + far);
    barrier.arrive_and_wait();
  }
  __pipeline_memcpy_async(&staged[t], &numbers[t], sizeof(int));
  __pipeline_arrive_on(&primitive);
  const __mbarrier_token_t token = __mbarrier_arrive(&primitive);
  while (!__mbarrier_test_wait(&primitive, token)) {
  }
  EXPECT(staged[far] == far);
  EXPECT(__mbarrier_test_wait_parity(&primitive, false));
  EXPECT(!__mbarrier_test_wait_parity(&primitive, true));
}

__global__ void run_pipelines(const int* numbers) {
  __shared__ cuda::pipeline_shared_state<kBlock, 2> common, split;
  __shared__ int staged[3][2][kThreads];
  const cg::thread_block block = cg::this_thread_block();
  const int t = threadIdx.x, far = kThreads - 1 - t;
  const auto batch = [=](int number) { return numbers + number * kThreads; };

  auto own = cuda::make_pipeline();
  auto shared = cuda::make_pipeline(block, &common);
  for (int fetched = 0, used = 0; used < kBatches; ++used) {
    for (; fetched < kBatches && fetched < used + 2; ++fetched) {
      own.producer_acquire();
      cuda::memcpy_async(&staged[0][fetched % 2][t], batch(fetched) + t, sizeof(int), own);
      own.producer_commit();
    }
    used == 0 ? cuda::pipeline_consumer_wait_prior<1>(own) : own.consumer_wait();
    EXPECT(staged[0][used % 2][t] == used * kThreads + t);
    own.consumer_release();
  }
  for (int fetched = 0, used = 0; used < kBatches; ++used) {
    for (; fetched < kBatches && fetched < used + 2; ++fetched) {
      shared.producer_acquire();
      cuda::memcpy_async(block, staged[1][fetched % 2], batch(fetched), sizeof staged[1][0],
                         shared);
      shared.producer_commit();
    }
    shared.consumer_wait();
    EXPECT(staged[1][used % 2][far] == used * kThreads + far);
    shared.consumer_release();
  }

  const auto warp = cg::tiled_partition<32>(block);
  const auto role = t < 32 ? cuda::pipeline_role::producer : cuda::pipeline_role::consumer;
  auto relay = cuda::make_pipeline(block, &split, role);
  for (int number = 0; number < kBatches; ++number) {
    if (role == cuda::pipeline_role::producer) {
      relay.producer_acquire();
      cuda::memcpy_async(warp, staged[2][number % 2], batch(number), sizeof staged[2][0], relay);
      relay.producer_commit();
    } else {
      relay.consumer_wait();
      EXPECT(staged[2][number % 2][far] == number * kThreads + far);
      relay.consumer_release();
    }
  }
}

struct Meeting {
  cuda::barrier<kDevice> barrier{kBlocks};
  cuda::latch<kDevice> latch{kBlocks};
  cuda::binary_semaphore<kDevice> lock{1};
  cuda::counting_semaphore<kDevice> done{0};
  int cells[kBlocks] = {}, count = 0;
};

__global__ void set_up(Meeting* meeting) { new (meeting) Meeting; }

// So few blocks of one thread are all resident at once.
__global__ void meet(Meeting* meeting) {
  const int own = blockIdx.x, far = kBlocks - 1 - own;
  meeting->cells[own] = own;
  meeting->barrier.arrive_and_wait();
  EXPECT(meeting->cells[far] == far);
  meeting->latch.arrive_and_wait();
  meeting->cells[own] = 0;
  meeting->lock.acquire();
  ++meeting->count;
  meeting->lock.release();
  meeting->done.release();
  if (own != 0) return;
  for (int i = 0; i < kBlocks; ++i) meeting->done.acquire();
  EXPECT(meeting->count == kBlocks && !meeting->done.try_acquire() && meeting->latch.try_wait());
}

// No lane waits for another: nvcc may make a warp meet while one of them holds the semaphore.
__global__ void take_places() {
  __shared__ cuda::counting_semaphore<kBlock> places;
  if (threadIdx.x == 0) new (&places) cuda::counting_semaphore<kBlock>(5);
  __syncthreads();
  EXPECT(__syncthreads_count(places.try_acquire()) == 5);
}

// Returns 0, or the line that failed.
__host__ __device__ int try_atomics(int* cells) {
  cuda::atomic<int*, cuda::thread_scope_thread> cursor(cells);
  if (cursor.fetch_add(2) != cells || --cursor != cells + 1) return __LINE__;
  cuda::atomic<float> real(1.5f);
  if (real.fetch_max(2.5f) != 1.5f || real.fetch_min(-1) != 2.5f || (real += 3) != 2)
    return __LINE__;
  cuda::std::atomic_uchar small(255);
  if (cuda::std::atomic_fetch_add(&small, uint8_t{2}) != 255 || small.load() != 1) return __LINE__;
  cuda::std::atomic_flag flag{};
  if (flag.test_and_set() || !flag.test_and_set()) return __LINE__;
  const cuda::atomic_ref<int, kDevice> cell(cells[0]);
  cell = 4;
  cell.wait(3);
  cell.notify_all();
  int expected = 3;
  if (cell.compare_exchange_strong(expected, 9) || expected != 4) return __LINE__;
  cuda::std::barrier<> alone(1);
  alone.arrive_and_wait();
  cuda::counting_semaphore<kDevice> empty{};
  if (empty.try_acquire()) return __LINE__;
  return 0;
}

__global__ void use_atomics(int* cells) { atomicMax(&failed_line, try_atomics(cells)); }

int main() {
  std::vector<int> numbers(kBatches * kThreads);
  std::iota(numbers.begin(), numbers.end(), 0);
  const OnDevice<int> on_device(numbers);
  shift_and_drop<<<kBlocks, kThreads>>>();
  sum_on_completion<<<kBlocks, kThreads>>>();
  copy_with_barriers<<<kBlocks, kThreads>>>(on_device.data());
  run_pipelines<<<kBlocks, kThreads>>>(on_device.data());

  const OnDevice<char> memory(sizeof(Meeting));
  auto* const meeting = reinterpret_cast<Meeting*>(memory.data());
  set_up<<<1, 1>>>(meeting);
  meet<<<kBlocks, 1>>>(meeting);

  take_places<<<kBlocks, kThreads>>>();
  use_atomics<<<1, 1>>>(on_device.data());
  REQUIRE(try_atomics(numbers.data()) == 0);
  require_expectations_met();
}

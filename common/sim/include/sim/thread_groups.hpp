// Cooperative groups' grids and blocks, and thread_group, which can stand for a block or a part of
// a warp.
#pragma once

#include "cuda/atomic"
#include "cuda_runtime.h"

SIM_BEGIN_BOTH

namespace sim {

inline unsigned threads_in_block() { return blockDim.x * blockDim.y * blockDim.z; }
inline unsigned rank_in_block() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
inline unsigned lane_number() { return rank_in_block() % 32; }
inline unsigned rank_among(unsigned lanes) {
  return __builtin_popcount(lanes & ((1U << lane_number()) - 1));
}

}  // namespace sim

namespace cooperative_groups {

class thread_group {
 public:
  static constexpr cuda::thread_scope thread_scope = cuda::thread_scope_device;

  unsigned long long num_threads() const {
    return is_block() ? sim::threads_in_block() : __builtin_popcount(lanes_);
  }
  unsigned long long size() const { return num_threads(); }
  unsigned long long thread_rank() const {
    return is_block() ? sim::rank_in_block() : sim::rank_among(lanes_);
  }
  void sync() const { is_block() ? __syncthreads() : __syncwarp(lanes_); }

  // The simulator's own: those of the group's threads that are in this warp.
  unsigned sim_lanes() const {
    if (!is_block()) return lanes_;
    const unsigned rest = sim::threads_in_block() - sim::rank_in_block() / 32 * 32;
    return rest < 32 ? (1U << rest) - 1 : ~0U;
  }

 protected:
  enum class Kind : unsigned { kGrid, kBlock, kLanes };
  explicit thread_group(Kind kind, unsigned lanes = 0) : kind_(kind), lanes_(lanes) {}

 private:
  // CUDA 13 compiles this, but a grid overwrites the field that says what kind of group it is.
  bool is_block() const {
    if (kind_ == Kind::kGrid) {
      sim_device_misuse(
          nullptr, "uses a grid as a thread_group, which on a GPU has no threads and never waits",
          "take a grid_group, or make the group's type a template parameter");
    }
    return kind_ == Kind::kBlock;
  }

  Kind kind_;
  unsigned lanes_;
};

// An H100 keeps its own scratch memory for wide tiles, so this is empty there too.
template <unsigned kMaxBlockSize = 1024>
struct alignas(8) block_tile_memory {};

class thread_block : public thread_group {
 public:
  static constexpr cuda::thread_scope thread_scope = cuda::thread_scope_block;
  struct arrival_token {};

  static void sync() { __syncthreads(); }
  // CUDA too leaves all the work to the second half.
  arrival_token barrier_arrive() const { return {}; }
  void barrier_wait(arrival_token&& /*token*/) const { sync(); }

  static unsigned thread_rank() { return sim::rank_in_block(); }
  static unsigned num_threads() { return sim::threads_in_block(); }
  static unsigned size() { return num_threads(); }
  static dim3 group_index() { return blockIdx; }
  static dim3 thread_index() { return threadIdx; }
  static dim3 dim_threads() { return blockDim; }
  static dim3 group_dim() { return blockDim; }

 private:
  thread_block() : thread_group(Kind::kBlock) {}
  friend thread_block this_thread_block();
};

inline thread_block this_thread_block() { return {}; }

template <unsigned kMaxBlockSize>
thread_block this_thread_block(block_tile_memory<kMaxBlockSize>& /*scratch*/) {
  if (thread_block::size() > kMaxBlockSize) {
    sim_device_misuse(nullptr, "is in a larger block than its block_tile_memory allows",
                      "give block_tile_memory the size of the largest block that is launched");
  }
  return this_thread_block();
}

class grid_group : public thread_group {
 public:
  using arrival_token = unsigned;

  static bool is_valid() { return sim_device_is_cooperative(nullptr); }
  static dim3 dim_blocks() { return gridDim; }
  static dim3 group_dim() { return gridDim; }
  static dim3 block_index() { return blockIdx; }
  static dim3 dim_threads() {
    return {gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z};
  }
  static dim3 thread_index() {
    return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
            blockIdx.z * blockDim.z + threadIdx.z};
  }
  static unsigned long long num_blocks() { return 1ULL * gridDim.x * gridDim.y * gridDim.z; }
  static unsigned long long block_rank() {
    return (1ULL * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  static unsigned long long num_threads() { return num_blocks() * thread_block::size(); }
  static unsigned long long size() { return num_threads(); }
  static unsigned long long thread_rank() {
    return block_rank() * thread_block::size() + thread_block::thread_rank();
  }

  // One thread of each block arrives for it. Together they add kRound, which flips the top bit.
  static arrival_token barrier_arrive() {
    if (!is_valid()) sim_device_lacks_cooperation(nullptr);
    __syncthreads();
    if (thread_block::thread_rank() != 0) return 0;
    __threadfence();
    return atomicAdd(arrivals(), block_rank() == 0 ? kRound - (num_blocks() - 1) : 1);
  }
  static void barrier_wait(arrival_token&& before) {
    if (thread_block::thread_rank() == 0) {
      while (((before ^ atomicAdd(arrivals(), 0)) & kRound) == 0) {
      }
      __threadfence();
    }
    __syncthreads();
  }
  static void sync() { barrier_wait(barrier_arrive()); }

 private:
  static constexpr unsigned kRound = 0x80000000;
  SIM_DECLARE static unsigned* arrivals() {
    static __device__ unsigned grid_barrier;
    return &grid_barrier;
  }

  grid_group() : thread_group(Kind::kGrid) {}
  friend grid_group this_grid();
};

inline grid_group this_grid() { return {}; }

}  // namespace cooperative_groups

SIM_END_BOTH

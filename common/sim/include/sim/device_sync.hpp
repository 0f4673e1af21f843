// Barriers, fences, shuffles and votes.
#pragma once

#include "sim/device_calls.hpp"
#include "sim/standard_library.hpp"

#define __syncthreads SIM_RENAMED(__syncthreads)
SIM_DEVICE void __syncthreads() { sim_device_barrier(nullptr, false); }
SIM_DEVICE int __syncthreads_count(int predicate) {
  return sim_device_barrier(nullptr, predicate != 0);
}
SIM_DEVICE int __syncthreads_or(int predicate) { return __syncthreads_count(predicate) != 0; }
SIM_DEVICE int __syncthreads_and(int predicate) { return __syncthreads_count(!predicate) == 0; }
SIM_DEVICE void __syncwarp(unsigned mask = 0xffffffffU) { sim_device_sync_warp(nullptr, mask); }

SIM_DEVICE void __threadfence_block() {
  sim_device_fence(nullptr, sim::kBothWays | sim::kBlockScope);
}
SIM_DEVICE void __threadfence() { sim_device_fence(nullptr, sim::kBothWays); }
SIM_DEVICE void __threadfence_system() {
  sim_device_fence(nullptr, sim::kBothWays | sim::kSystemScope);
}
SIM_DEVICE void __nanosleep(unsigned /*nanoseconds*/) { sim_device_sleep(nullptr); }
SIM_DEVICE long long clock64() { return sim_device_clock(nullptr); }
SIM_DEVICE clock_t clock() noexcept { return clock64(); }
[[noreturn]] SIM_DEVICE void __trap() { sim_device_trap(nullptr); }

// A launch never starts before the last has ended.
SIM_DEVICE void cudaGridDependencySynchronize() {}
SIM_DEVICE void cudaTriggerProgrammaticLaunchCompletion() {}

SIM_DEVICE unsigned __activemask() { return sim_device_active_lanes(nullptr); }

#define SIM_WARP_CALL(Result, name, op, T, bits)                                         \
  SIM_DEVICE Result name(unsigned mask, T value) {                                       \
    return static_cast<Result>(sim_device_vote(nullptr, sim::WarpOp::op, mask, (bits))); \
  }
SIM_WARP_CALL(unsigned, __ballot_sync, kBallot, int, value != 0)
SIM_WARP_CALL(int, __any_sync, kAny, int, value != 0)
SIM_WARP_CALL(int, __all_sync, kAll, int, value != 0)
SIM_WARP_CALL(int, __reduce_add_sync, kAdd, int, int64_t{value})
SIM_WARP_CALL(int, __reduce_min_sync, kMin, int, int64_t{value})
SIM_WARP_CALL(int, __reduce_max_sync, kMax, int, int64_t{value})
SIM_WARP_CALL(unsigned, __reduce_add_sync, kAdd, unsigned, value)
SIM_WARP_CALL(unsigned, __reduce_min_sync, kMin, unsigned, value)
SIM_WARP_CALL(unsigned, __reduce_max_sync, kMax, unsigned, value)
SIM_WARP_CALL(unsigned, __reduce_and_sync, kAnd, unsigned, value)
SIM_WARP_CALL(unsigned, __reduce_or_sync, kOr, unsigned, value)
SIM_WARP_CALL(unsigned, __reduce_xor_sync, kXor, unsigned, value)

#define SIM_SHUFFLE(T, name, op, Operand)                                                       \
  SIM_DEVICE T name(unsigned mask, T value, Operand operand, int width = 32) {                  \
    return sim::from_bits<T>(sim_device_shuffle(nullptr, sim::WarpOp::op, mask,                 \
                                                sim::to_bits(value), static_cast<int>(operand), \
                                                width, 0));                                     \
  }
#define SIM_WARP_EXCHANGES(T)                                                         \
  SIM_SHUFFLE(T, __shfl_sync, kShuffle, int)                                          \
  SIM_SHUFFLE(T, __shfl_up_sync, kShuffleUp, unsigned)                                \
  SIM_SHUFFLE(T, __shfl_down_sync, kShuffleDown, unsigned)                            \
  SIM_SHUFFLE(T, __shfl_xor_sync, kShuffleXor, int)                                   \
  SIM_WARP_CALL(unsigned, __match_any_sync, kMatchAny, T, sim::to_bits(value))        \
  SIM_DEVICE unsigned __match_all_sync(unsigned mask, T value, int* all_equal) {      \
    const auto lanes = static_cast<unsigned>(                                         \
        sim_device_vote(nullptr, sim::WarpOp::kMatchAll, mask, sim::to_bits(value))); \
    *all_equal = lanes != 0;                                                          \
    return lanes;                                                                     \
  }
SIM_WARP_EXCHANGES(int)
SIM_WARP_EXCHANGES(unsigned)
SIM_WARP_EXCHANGES(long)
SIM_WARP_EXCHANGES(unsigned long)
SIM_WARP_EXCHANGES(long long)
SIM_WARP_EXCHANGES(unsigned long long)
SIM_WARP_EXCHANGES(float)
SIM_WARP_EXCHANGES(double)
#undef SIM_WARP_EXCHANGES
#undef SIM_SHUFFLE
#undef SIM_WARP_CALL

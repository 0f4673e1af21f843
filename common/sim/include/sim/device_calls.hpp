// The calls that CUDA's device functions make into the runtime. Each passes a null site, which
// lower/ replaces with the site of the call.
#pragma once

#include <stddef.h>

#include "sim/qualifiers.hpp"

namespace sim {

// This is uint64_t, which nvcc leaves a program to include for itself.
using Bits = __UINT64_TYPE__;

struct Site;

enum class WarpOp : unsigned {
  kSync,
  kShuffle,
  kShuffleUp,
  kShuffleDown,
  kShuffleXor,
  kBallot,
  kAny,
  kAll,
  kMatchAny,
  kMatchAll,
  kAdd,
  kMin,
  kMax,
  kAnd,
  kOr,
  kXor,
};

// What a fence or an atomic orders, and for whom.
constexpr unsigned kAcquires = 1, kReleases = 2, kBothWays = kAcquires | kReleases, kBlockScope = 4;
// An atomic that is only a way to read, such as a load or the adding of 0.
constexpr unsigned kOnlyReads = 8;
// Unlike CUDA's atomic functions, libcu++'s work on a thread's own variables too.
constexpr unsigned kMayBeLocal = 32;
// An atomic that the host may take part in, or a fence that orders for the host too.
constexpr unsigned kSystemScope = 64;

// What a thread does at a barrier whose arriving and waiting are separate steps.
enum class PhaseStep : unsigned {
  kArrive,
  kBindCopies,  // the phase will not end before the asynchronous copies that it has begun
  kPass,        // it sees that the phase has ended
};
// Phases are numbered round and round.
constexpr unsigned kPhaseNumbers = 4;

// kCompare is an update that depends on a comparison: compare-and-swap, minimum and maximum.
enum class AtomicOp : unsigned { kLoad, kStore, kExchange, kUpdate, kCompare };

// A byte each for the flags above, the operation and the size.
SIM_BOTH constexpr unsigned atomic_kind(AtomicOp op, unsigned bytes, unsigned flags) {
  return flags | static_cast<unsigned>(op) << 8 | bytes << 16;
}

template <size_t kBytes>
struct Unsigned;
template <>
struct Unsigned<1> {
  using Type = unsigned char;
};
template <>
struct Unsigned<2> {
  using Type = unsigned short;
};
template <>
struct Unsigned<4> {
  using Type = unsigned;
};
template <>
struct Unsigned<8> {
  using Type = sim::Bits;
};

template <class T>
SIM_BOTH sim::Bits to_bits(T value) {
  return __builtin_bit_cast(typename Unsigned<sizeof(T)>::Type, value);
}
template <class T>
SIM_BOTH T from_bits(sim::Bits bits) {
  return __builtin_bit_cast(T, static_cast<typename Unsigned<sizeof(T)>::Type>(bits));
}

}  // namespace sim

extern "C" {
// Returns how many threads voted true.
SIM_DECLARE int sim_device_barrier(sim::Site* site, bool vote);
// Waits for the thread's tile of several warps. A shuffle returns the value of the rank `source`.
SIM_DECLARE sim::Bits sim_device_join_tile(sim::Site* site, sim::WarpOp op, unsigned size,
                                           sim::Bits value, unsigned source);
// These only tell the checks. The barrier's state is in the program's memory.
SIM_DECLARE void sim_device_step_in_phase(sim::Site* site, const void* barrier, unsigned phase,
                                          sim::PhaseStep step);
SIM_DECLARE void sim_device_await_arrivals(sim::Site* site, const void* barrier, unsigned missing);

SIM_DECLARE bool sim_device_is_cooperative(sim::Site* site);
SIM_DECLARE void sim_device_lacks_cooperation(sim::Site* site);

// Each waits for the lanes in `mask`. A shuffle's tag says whether its value was ever set.
SIM_DECLARE void sim_device_sync_warp(sim::Site* site, unsigned mask);
SIM_DECLARE sim::Bits sim_device_vote(sim::Site* site, sim::WarpOp op, unsigned mask,
                                      sim::Bits value);
SIM_DECLARE sim::Bits sim_device_shuffle(sim::Site* site, sim::WarpOp op, unsigned mask,
                                         sim::Bits value, int operand, int width,
                                         unsigned char tag);
SIM_DECLARE unsigned sim_device_active_lanes(sim::Site* site);

// No other thread runs between these two. The first returns the old value.
SIM_DECLARE sim::Bits sim_device_begin_atomic(sim::Site* site, const void* address, unsigned kind);
SIM_DECLARE void sim_device_finish_atomic(sim::Site* site, void* address, unsigned kind,
                                          sim::Bits value);
// Checks the place of a whole vector, whose elements are then updated one by one.
SIM_DECLARE void sim_device_check_vector_atomic(sim::Site* site, const void* address, size_t bytes);
SIM_DECLARE void sim_device_fence(sim::Site* site, unsigned flags);

// Takes `taken` bytes, and fills the rest with zeros.
SIM_DECLARE void sim_device_copy_async(sim::Site* site, void* to, const void* from, size_t bytes,
                                       size_t taken);
SIM_DECLARE void sim_device_commit_copies(sim::Site* site);
SIM_DECLARE void sim_device_wait_for_copies(sim::Site* site, size_t latest_groups);

SIM_DECLARE size_t sim_device_to_shared_address(sim::Site* site, const void* pointer);
SIM_DECLARE void* sim_device_from_shared_address(sim::Site* site, size_t address);
SIM_DECLARE bool sim_device_is_shared(sim::Site* site, const void* address);
SIM_DECLARE bool sim_device_is_constant(sim::Site* site, const void* address);
SIM_DECLARE bool sim_device_is_local(sim::Site* site, const void* address);
SIM_DECLARE void sim_device_read_cached(sim::Site* site, const volatile void* pointer,
                                        size_t bytes);
SIM_DECLARE void sim_device_sleep(sim::Site* site);
SIM_DECLARE long long sim_device_clock(sim::Site* site);
[[noreturn]] SIM_DECLARE void sim_device_trap(sim::Site* site);
// Reports an invalid call. `deed` follows the thread's name.
[[noreturn]] SIM_DECLARE void sim_device_misuse(sim::Site* site, const char* deed,
                                                const char* cure);
[[noreturn]] SIM_DECLARE void sim_device_assertion_fails(sim::Site* site, const char* condition);
}

// The state of a running launch, its resident blocks and their threads.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <unordered_set>
#include <vector>

#include "core/modules.hpp"
#include "core/schedule.hpp"
#include "sim/device_calls.hpp"
#include "sim/runtime_types.hpp"

// What a program reads as threadIdx, blockIdx, blockDim and gridDim, and the rest of what compiled
// code reads without a call.
extern "C" {
extern uint3 sim_built_in_thread_index, sim_built_in_block_index;
extern dim3 sim_built_in_block_size, sim_built_in_grid_size;
extern std::uint32_t sim_settled_stamp;
extern std::uint8_t sim_shuffled_tag;
}

namespace sim {

struct Block;
struct Worker;
class Observer;

struct SpinState {
  unsigned idle_polls = 0;
  unsigned samples = 0;
  std::uint64_t sampled_at = 0;  // these two are values of Launch::changes
  std::uint64_t stuck_at = 0;
  std::uint64_t snapshot = 0;
  const Line* barrier_line = nullptr;  // where it last found a shared barrier's phase unfinished
  unsigned missing_arrivals = 0;
};

struct WarpCall {
  WarpOp op = WarpOp::kSync;
  unsigned mask = 0;
  int operand = 0;
  int width = 0;
  std::uint64_t value = 0;
  std::uint8_t tag = 0, result_tag = 0;
  std::uint64_t result = 0;
};

struct Thread {
  Worker* worker = nullptr;          // null unless started and not yet finished
  const char* last_frame = nullptr;  // where on its stack it was last suspended
  Block* block = nullptr;
  uint3 index{};
  unsigned rank = 0;
  unsigned seat = 0;  // its number among all resident threads
  unsigned steps = 0;
  Site* paused_at = nullptr;
  Address last_global_load = 0;  // since it last gave way
  std::size_t stack_bytes = 0;   // that its calls would take on a GPU
  SpinState spin;
  WarpCall call;

  unsigned lane() const { return rank % kWarpSize; }
  unsigned lane_bit() const { return 1U << lane(); }
  unsigned warp() const { return rank / kWarpSize; }
};

struct Warp {
  unsigned live = 0;     // each a mask of lanes
  unsigned waiting = 0;  // in a shuffle, a vote or __syncwarp
  unsigned asking = 0;   // in __activemask
  unsigned in_tile = 0;  // waiting for a tile of several warps
};

struct Block {
  std::uint32_t id = 0;  // counts from 1, in starting order
  unsigned slot = 0;     // which of the resident blocks it is
  uint3 index{};
  std::vector<Thread> threads;
  std::array<Warp, kMaxBlockThreads / kWarpSize> warps;
  std::vector<Thread*> ready;   // the last runs next
  std::vector<Thread*> paused;  // ready again on the block's next turn
  std::vector<Thread*> at_barrier;
  unsigned live = 0;
  int votes = 0, last_votes = 0;
  bool has_run = false;
  std::vector<char> saved_shared;
  // Those of the launch's listeners that still want its plain accesses to shared memory.
  std::vector<Observer*> shared_listeners;

  Thread& thread_at(unsigned warp, unsigned lane) { return threads[warp * kWarpSize + lane]; }
};

struct Launch {
  const Kernel& kernel;
  dim3 grid, block;
  std::size_t dynamic_bytes;
  Place place;
  void** arguments;
  Schedule schedule;
  int stream;

  bool is_cooperative = false;
  std::vector<Region*> shared{};
  std::vector<Observer*> listeners{};
  std::unordered_set<const Site*> faulty_sites{};
  bool has_absent_lanes = false;  // a shuffle from a lane that has left has been reported
  bool may_skip_reads = true;     // of settled words
  std::uint64_t changes = 1;      // writes and exits: anything that could end a wait
  bool saw_polling = false;       // these two describe the present pass over the resident blocks
  bool saw_life = false;
  std::uint64_t finished_blocks = 0;
  std::uint64_t finished_threads = 0;
  std::unordered_set<const Site*> passed_barriers{};
  std::uint64_t passed_barrier_count = 0;  // for a signal handler, which must not read the set
  volatile bool is_overdue = false;        // set by a signal handler
  bool is_abandoned = false;
  cudaError_t error = cudaSuccess;

  std::uint64_t block_count() const { return std::uint64_t{grid.x} * grid.y * grid.z; }
  unsigned thread_count() const { return block.x * block.y * block.z; }
  // 0 unless that parameter is a pointer or a reference.
  Address pointer_argument(std::size_t index) const {
    const bool is_pointer = kernel.code.parameters[index].element_bytes != 0;
    return is_pointer ? *static_cast<const Address*>(arguments[index]) : 0;
  }
  void listen(Observer* observer) { listeners.push_back(observer); }
};

inline Launch* current_launch = nullptr;
inline Thread* current_thread = nullptr;
// Other host threads go on with their own work meanwhile.
inline thread_local bool is_launching_thread = false;

// The watchdog may stop a thread only in the kernel's own code, where the runtime's data are whole.
inline bool is_in_kernel_code = false;
inline void set_in_kernel_code(bool is_in) {
  std::atomic_signal_fence(std::memory_order_seq_cst);
  is_in_kernel_code = is_in;
  std::atomic_signal_fence(std::memory_order_seq_cst);
}

// Every call from a kernel into the runtime opens one.
class RuntimeScope {
 public:
  RuntimeScope() { set_in_kernel_code(false); }
  RuntimeScope(const RuntimeScope&) = delete;
  RuntimeScope& operator=(const RuntimeScope&) = delete;
  ~RuntimeScope() { set_in_kernel_code(true); }
};

// Sites are numbered from 1, as they are first asked about.
unsigned give_id(Site& site);
inline unsigned id_of(Site& site) { return site.id != 0 ? site.id : give_id(site); }
const Site& site_with_id(unsigned id);

inline uint3 index_in(dim3 size, std::uint64_t number) {
  return {static_cast<unsigned>(number % size.x), static_cast<unsigned>(number / size.x % size.y),
          static_cast<unsigned>(number / size.x / size.y)};
}

template <class Visit>
void for_each_lane(unsigned lanes, Visit visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(static_cast<unsigned>(__builtin_ctz(lanes)));
}

}  // namespace sim

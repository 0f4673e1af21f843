// Which accesses of one launch are ordered before which. Two are ordered if they are by the same
// thread, or by a chain of barriers, phases, __syncwarp calls, and releases that meet acquires.
#pragma once

#include <map>
#include <unordered_map>

#include "checks/history.hpp"

namespace sim {

class Ordering {
 public:
  void begin_launch();
  void begin_block(const Block& block);
  void begin_turn(const Block& block);
  void pass_barrier(const Block& block);
  void sync_warp(const Block& block, unsigned warp, unsigned lanes);
  void arrive(const Thread& thread, const Phase& phase);
  void pass(const Thread& thread, const Phase& phase);
  void fence(const Thread& thread, unsigned flags);
  void read_atomic(const Access& access);
  void write_atomic(const Access& access);

  // All of these are about the running block.
  std::uint32_t now() const { return time_; }
  // Older records are out of date: shared memory begins afresh with each block, and the rest with
  // each launch.
  std::uint32_t start_of(bool is_shared) const { return is_shared ? block_start_ : launch_start_; }
  // 0 for a record from before this launch.
  std::uint32_t block_of(Record record) const {
    return record.time < launch_start_ ? 0 : block_at_time_[record.time - launch_start_];
  }

  // The cases that need no search.
  [[gnu::always_inline]] bool is_plainly_ordered(Record earlier, const Thread& thread,
                                                 bool is_shared) const {
    if (earlier.time < (is_shared ? barrier_time_ : launch_start_)) return true;
    if (!is_shared && block_of(earlier) != thread.block->id) return false;
    if (earlier.time < barrier_time_ || earlier.rank() == thread.rank) return true;
    return has_synced_part_ &&
           (follows_warp_sync(earlier, thread) || follows_phase(earlier, thread));
  }
  bool has_acquired(const Thread& thread, Record earlier) {
    return holds(threads_[thread.seat].knowledge.acquired, earlier);
  }
  // Whether a fence is all that is missing.
  bool has_observed(const Thread& thread, Record earlier) {
    return holds(threads_[thread.seat].knowledge.observed, earlier);
  }
  bool has_acquired_anything(const Thread& thread) const {
    return threads_[thread.seat].knowledge.acquired != 0;
  }

 private:
  struct Knowledge {
    History acquired = 0;  // ordered before whatever this thread does next
    History observed = 0;  // seen through a relaxed atomic, and acquired at the next fence
    History released = 0;  // what this thread's next atomic write passes on
  };
  // What the threads that have arrived in a phase pass on to those that wait for it.
  struct Arrivals {
    std::uint64_t number = 0;
    std::uint32_t block = 0, first_time = 0;  // of the first arrival
    Knowledge knowledge;
    std::vector<std::uint32_t> times;  // of that block's threads, by rank; these save a search
  };
  struct ThreadState {
    Knowledge knowledge;
    History released_to_block = 0;
    History observed_in_block = 0;  // the part of `observed` that a block's fence can acquire
    unsigned warp_sync_lanes = 0;
    std::uint32_t warp_sync_time = 0;
    std::uint32_t passed_first_time = 0;  // tells whether `passed` has since been reused
    const Arrivals* passed = nullptr;
  };
  struct BlockState {
    std::uint32_t start_time = 0, barrier_time = 0;
    bool has_new_knowledge = false;
    Knowledge knowledge;  // what all its threads had at the last barrier
  };

  bool follows_warp_sync(Record earlier, const Thread& thread) const {
    const ThreadState& state = threads_[thread.seat];
    return earlier.time < state.warp_sync_time && earlier.rank() / kWarpSize == thread.warp() &&
           (state.warp_sync_lanes >> earlier.rank() % kWarpSize & 1) != 0;
  }
  bool follows_phase(Record earlier, const Thread& thread) const {
    const ThreadState& state = threads_[thread.seat];
    return state.passed != nullptr && state.passed->first_time == state.passed_first_time &&
           earlier.time < state.passed->times[earlier.rank()];
  }
  Arrivals& arrivals_in(const Phase& phase, const Block& block);
  std::uint32_t tick(const Block& block);
  bool holds(History history, Record earlier) {
    return graph_.holds(history, {block_of(earlier), earlier.time, earlier.rank()});
  }
  History join(History a, History b) { return graph_.join(a, b, time_); }
  void join_into(Knowledge& all, const Knowledge& one, const Knowledge& counted_already);
  History release(const Block& block, unsigned warp, unsigned lanes, History acquired);
  History release(const Thread& thread);

  std::uint32_t time_ = 0;  // advances at each turn, barrier and release, through all launches
  std::uint32_t launch_start_ = 0, block_start_ = 0, barrier_time_ = 0;
  bool has_synced_part_ = false;  // of a block
  std::vector<std::uint32_t> block_at_time_;
  std::vector<ThreadState> threads_;
  std::array<BlockState, kMaxResidentBlocks> blocks_;
  HistoryGraph graph_;

  // What reading an atomic variable passes on: to anyone, and to the threads of one block.
  struct Published {
    History history = 0;
    std::uint32_t last_block = 0;
  };
  std::unordered_map<Address, Published> published_;
  std::map<std::pair<std::uint32_t, Address>, History> published_in_block_;
  // By a block's slot and a barrier's address: the open phase, and the one before it.
  std::map<std::pair<unsigned, Address>, std::array<Arrivals, 2>> phases_;
};

}  // namespace sim

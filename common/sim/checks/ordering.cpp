#include "checks/ordering.hpp"

namespace sim {

void Ordering::begin_launch() {
  launch_start_ = time_ + 1;
  has_synced_part_ = false;
  block_at_time_.clear();
  graph_ = {};
  published_ = {};
  published_in_block_.clear();
  phases_.clear();
}

std::uint32_t Ordering::tick(const Block& block) {
  block_at_time_.push_back(block.id);
  return ++time_;
}

void Ordering::begin_block(const Block& block) {
  const std::uint32_t start = tick(block);
  blocks_[block.slot] = {start, start, false, {}};
  threads_.resize(std::max<std::size_t>(threads_.size(), block.threads.back().seat + 1));
  std::fill_n(threads_.begin() + block.threads.front().seat, block.threads.size(), ThreadState{});
}

void Ordering::begin_turn(const Block& block) {
  if (block_at_time_.back() != block.id) tick(block);
  block_start_ = blocks_[block.slot].start_time;
  barrier_time_ = blocks_[block.slot].barrier_time;
}

void Ordering::join_into(Knowledge& all, const Knowledge& one, const Knowledge& counted_already) {
  for (const auto part : {&Knowledge::acquired, &Knowledge::observed, &Knowledge::released}) {
    if (one.*part != counted_already.*part) all.*part = join(all.*part, one.*part);
  }
}

History Ordering::release(const Block& block, unsigned warp, unsigned lanes, History acquired) {
  return graph_.add({tick(block), {acquired, 0}, block.id, barrier_time_, warp, lanes});
}

History Ordering::release(const Thread& thread) {
  return release(*thread.block, thread.warp(), thread.lane_bit(),
                 threads_[thread.seat].knowledge.acquired);
}

void Ordering::pass_barrier(const Block& block) {
  BlockState& state = blocks_[block.slot];
  barrier_time_ = state.barrier_time = tick(block);
  if (!std::exchange(state.has_new_knowledge, false)) return;
  Knowledge all = state.knowledge, previous = state.knowledge;
  for (const Thread* thread : block.at_barrier) {
    join_into(all, threads_[thread->seat].knowledge, previous);
    previous = threads_[thread->seat].knowledge;
  }
  // NVIDIA's own last-block reduction has only a barrier between its atomic and its reads.
  all.acquired = join(all.acquired, std::exchange(all.observed, 0));
  state.knowledge = all;
  for (const Thread* thread : block.at_barrier) threads_[thread->seat].knowledge = all;
}

void Ordering::sync_warp(const Block& block, unsigned warp, unsigned lanes) {
  ThreadState* const first = &threads_[block.threads[std::size_t{warp} * kWarpSize].seat];
  Knowledge all, previous;
  for_each_lane(lanes, [&](unsigned lane) {
    join_into(all, first[lane].knowledge, previous);
    previous = first[lane].knowledge;
  });
  all.acquired = release(block, warp, lanes, all.acquired);
  for_each_lane(lanes, [&](unsigned lane) {
    first[lane].knowledge = all;
    first[lane].warp_sync_lanes = lanes;
    first[lane].warp_sync_time = time_;
  });
  blocks_[block.slot].has_new_knowledge = has_synced_part_ = true;
}

Ordering::Arrivals& Ordering::arrivals_in(const Phase& phase, const Block& block) {
  const unsigned slot = phase.is_of_block ? block.slot : kMaxResidentBlocks;
  return phases_[{slot, phase.barrier}][phase.number % 2];
}

void Ordering::arrive(const Thread& thread, const Phase& phase) {
  const Block& block = *thread.block;
  Knowledge given = threads_[thread.seat].knowledge;
  given.acquired = release(thread);
  Arrivals& arrivals = arrivals_in(phase, block);
  if (arrivals.block == 0 || arrivals.number != phase.number ||
      (phase.is_of_block && arrivals.block != block.id)) {
    arrivals = {
        phase.number, block.id, time_, {}, std::vector<std::uint32_t>(block.threads.size())};
  }
  join_into(arrivals.knowledge, given, {});
  if (arrivals.block == block.id) arrivals.times[thread.rank] = time_;
}

// Only that phase counts, even if a faster thread has arrived in the next.
void Ordering::pass(const Thread& thread, const Phase& phase) {
  const Block& block = *thread.block;
  const Arrivals& arrivals = arrivals_in(phase, block);
  if (phase.is_of_block && arrivals.block != block.id) return;
  ThreadState& state = threads_[thread.seat];
  join_into(state.knowledge, arrivals.knowledge, {});
  blocks_[block.slot].has_new_knowledge = has_synced_part_ = true;
  if (arrivals.block != block.id) return;
  state.passed = &arrivals;
  state.passed_first_time = arrivals.first_time;
}

void Ordering::fence(const Thread& thread, unsigned flags) {
  ThreadState& state = threads_[thread.seat];
  Knowledge& knowledge = state.knowledge;
  const bool is_for_block = (flags & kBlockScope) != 0;
  if ((flags & kAcquires) != 0) {
    const History seen =
        std::exchange(is_for_block ? state.observed_in_block : knowledge.observed, 0);
    knowledge.acquired = join(knowledge.acquired, seen);
  }
  if ((flags & kReleases) != 0)
    (is_for_block ? state.released_to_block : knowledge.released) = release(thread);
  blocks_[thread.block->slot].has_new_knowledge = true;
}

// An acquire of block scope takes only what its own block has released.
void Ordering::read_atomic(const Access& access) {
  const Block& block = *access.thread.block;
  ThreadState& state = threads_[access.thread.seat];
  const auto learn = [&](History history, bool is_from_block) {
    const bool acquires =
        (access.flags & kAcquires) != 0 && (is_from_block || (access.flags & kBlockScope) == 0);
    History& learnt = acquires ? state.knowledge.acquired : state.knowledge.observed;
    learnt = join(learnt, history);
    if (!acquires && is_from_block)
      state.observed_in_block = join(state.observed_in_block, history);
    blocks_[block.slot].has_new_knowledge = true;
  };
  if (const auto found = published_.find(access.address()); found != published_.end()) {
    learn(found->second.history, found->second.last_block == block.id);
  }
  const auto found = published_in_block_.find({block.id, access.address()});
  if (found != published_in_block_.end()) learn(found->second, true);
}

void Ordering::write_atomic(const Access& access) {
  const Thread& thread = access.thread;
  History to_device = threads_[thread.seat].knowledge.released;
  History to_block = threads_[thread.seat].released_to_block;
  if ((access.flags & kReleases) != 0) to_device = release(thread);
  // A shared variable has one address in every block, but only its own block can read it.
  if (access.region.space == Space::kShared || (access.flags & kBlockScope) != 0) {
    to_block = join(to_block, std::exchange(to_device, 0));
  }
  if (to_device != 0) {
    Published& published = published_[access.address()];
    published = {join(published.history, to_device), thread.block->id};
  }
  if (to_block != 0) {
    History& published = published_in_block_[{thread.block->id, access.address()}];
    published = join(published, to_block);
  }
}

}  // namespace sim

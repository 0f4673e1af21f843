#include "core/tiles.hpp"

#include "core/describe.hpp"
#include "core/fibers.hpp"
#include "core/scheduler.hpp"

namespace sim {
namespace {

// The ranks of the tile that a thread waits for. The block may end sooner.
struct Tile {
  explicit Tile(const Thread& member) : size(member.call.width), first(member.rank / size * size) {}

  unsigned size, first;
};

// The first rank that has not made the same call as `waiter`, or else the tile's end.
unsigned first_absent(const Thread& waiter) {
  const Tile tile(waiter);
  const Block& block = *waiter.block;
  unsigned rank = tile.first;
  for (; rank < std::min<std::size_t>(tile.first + tile.size, block.threads.size()); ++rank) {
    const Thread& other = block.threads[rank];
    if ((block.warps[other.warp()].in_tile & other.lane_bit()) == 0 ||
        other.call.width != waiter.call.width || other.call.op != waiter.call.op) {
      break;
    }
  }
  return rank;
}

bool is_whole(const Thread& waiter) {
  const Tile tile(waiter);
  const unsigned end = tile.first + tile.size;
  for (unsigned warp = tile.first / kWarpSize; warp < end / kWarpSize; ++warp) {
    if (waiter.block->warps[warp].in_tile != ~0U) return false;
  }
  return first_absent(waiter) == end;
}

// To the checks, each meeting is a new phase of a barrier that only this tile has.
void release_tile(Block& block, Tile tile) {
  static std::uint64_t meetings = 0;
  const Phase phase{Address{tile.first} + tile.size / 2, true, ++meetings};
  Thread* const first = &block.threads[tile.first];
  std::vector<Thread*> others;
  for (Thread* thread = first; thread != first + tile.size; ++thread) {
    announce(&Observer::on_phase_step, *thread, phase, PhaseStep::kArrive);
    thread->call.result = first[thread->call.operand].call.value;
    block.warps[thread->warp()].in_tile = 0;
  }
  for (Thread* thread = first; thread != first + tile.size; ++thread) {
    announce(&Observer::on_phase_step, *thread, phase, PhaseStep::kPass);
    if (thread != current_thread) others.push_back(thread);
  }
  ++sim_settled_stamp;
  make_ready(block, others);
}

}  // namespace

void report_stranded_tile(Block& block) {
  unsigned warp = 0;
  while (block.warps[warp].in_tile == 0) ++warp;
  const Thread& waiter = block.thread_at(warp, __builtin_ctz(block.warps[warp].in_tile));
  const std::string waits = text(who(waiter), " waits for its tile of ", waiter.call.width);
  const unsigned rank = first_absent(waiter);
  if (rank == block.threads.size()) {
    return report_in_kernel({Kind::kDivergentBarrier, place_of(*waiter.paused_at),
                             text(waits, ", but the block ends after ", rank, " threads"),
                             "make the block's size a multiple of the tile's"});
  }
  const Thread& absent = block.threads[rank];
  const bool has_left = (block.warps[absent.warp()].live & absent.lane_bit()) == 0;
  Report fault(Kind::kDivergentBarrier, place_of(*waiter.paused_at),
               text(waits, ", but thread ", dim3(absent.index),
                    has_left ? " has left the kernel" : " never makes the same call"),
               "every thread of the tile must make this call: guard the work with an if, and "
               "leave the call outside it");
  if (!has_left) fault.other_party = {place_of(*absent.paused_at), "it waits here instead"};
  report_in_kernel(fault);
}

extern "C" std::uint64_t sim_device_join_tile(Site* site, WarpOp op, unsigned size,
                                              std::uint64_t value, unsigned source) {
  const RuntimeScope scope;
  Thread& thread = *current_thread;
  thread.call = {op, 0, static_cast<int>(source), static_cast<int>(size), value};
  thread.paused_at = site;
  thread.block->warps[thread.warp()].in_tile |= thread.lane_bit();
  is_whole(thread) ? release_tile(*thread.block, Tile(thread)) : suspend_thread();
  return thread.call.result;
}

}  // namespace sim

// Block barriers and warp collectives; programs reach them through sim/device_calls.hpp.
#pragma once

#include "core/threads.hpp"

namespace sim {

constexpr bool is_shuffle(WarpOp op) { return op >= WarpOp::kShuffle && op <= WarpOp::kShuffleXor; }
// The lane whose value this one gets from a shuffle.
unsigned source_lane(const WarpCall& call, unsigned lane);

// An exited thread counts as having arrived, so its exit may release those who wait.
void leave_barriers(Thread& thread);

// For a block whose threads all wait, which takes a warp's or a tile's call that cannot complete.
void report_stranded_lanes(Block& block);

}  // namespace sim

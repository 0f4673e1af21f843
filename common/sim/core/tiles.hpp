// Tiles of several warps, which wait for one another and exchange values.
#pragma once

#include "core/threads.hpp"

namespace sim {

// For a block whose threads all wait, none of them in a warp call.
void report_stranded_tile(Block& block);

}  // namespace sim

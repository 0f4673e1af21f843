// The calls that mma.h makes into the runtime.
#pragma once

#include "sim/device_calls.hpp"

namespace sim {

// One of a lane's elements, and its place in a matrix that is taken row by row.
struct TileCell {
  double value;
  unsigned place;
};

}  // namespace sim

extern "C" {
// Waits for the warp.
SIM_DECLARE void sim_device_check_tile(sim::Site* site, const void* first, size_t pitch);
// Each lane has an equal share of each matrix.
SIM_DECLARE void sim_device_multiply_tiles(sim::Site* site, unsigned m, unsigned n, unsigned k,
                                           const sim::TileCell* a, const sim::TileCell* b,
                                           sim::TileCell* sums);
}

// The order of B's columns in a tile, when C must be stored a float at a time.
#pragma once

#include <cuda_runtime.h>

// begin: interleave
// Lane l of eight reads places 4l to 4l + 3 of every 32, and should get columns l, l + 8, l + 16
// and l + 24.
__device__ inline int place_of_column(unsigned col) {
  return col / 32 * 32 + col % 8 * 4 + col % 32 / 8;
}

__device__ inline int column_in_place(unsigned place) {
  return place / 32 * 32 + place % 32 / 4 + place % 4 * 8;
}
// end: interleave

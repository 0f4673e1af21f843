#pragma once

#include "split_k.cuh"
#include "tiles.hpp"

// For the tiles that are not interior ones. A slice must be of whole steps.
void launch_small_tiles(Kernel kernel, Input a, Input b, Output c, Slices slices,
                        cudaStream_t stream);

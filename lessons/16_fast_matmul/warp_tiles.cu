#include "warp_tiles.cuh"

#include "double_buffer.cuh"
#include "rungs.cuh"

void multiply_warp_tiles(const float* a, const float* b, float* c, int m, int n, int k) {
  launch_double_buffer<WarpLayout<128, 8>>(a, b, c, m, n, k);
}

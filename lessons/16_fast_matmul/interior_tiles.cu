#include "interior_tiles.cuh"

template <int Height>
void multiply_inside_tiles(const float* a, const float* b, float* c, int m, int n, int k) {
  launch_interior_tiles<Height, StepByStep, Order::kRowByRow>(a, b, c, m, n, k);
}

template void multiply_inside_tiles<64>(const float*, const float*, float*, int, int, int);
template void multiply_inside_tiles<128>(const float*, const float*, float*, int, int, int);

#include "prefetch.cuh"

template <int Height>
void multiply_read_ahead(const float* a, const float* b, float* c, int m, int n, int k) {
  launch_interior_tiles<Height, Prefetch, Order::kRowByRow>(a, b, c, m, n, k);
}

template void multiply_read_ahead<96>(const float*, const float*, float*, int, int, int);
template void multiply_read_ahead<128>(const float*, const float*, float*, int, int, int);

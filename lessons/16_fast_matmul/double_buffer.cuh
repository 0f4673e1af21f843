// The next step's tiles are on their way while this step's are multiplied.
#pragma once

#include "parts.cuh"

// begin: kernel
template <typename Layout>
__global__ void __launch_bounds__(Layout::kThreads, 2)
    matmul_double_buffer(Input a, Input b, Output c) {
  __shared__ Tiles<Layout> tiles[2];
  const Cell corner = tile_corner(c, Layout::kHeight, Layout::kWidth);
  Loader<Layout> loader;
  Sums<Layout> sums;

  loader.fetch(a, b, corner, 0);
  for (int start = 0, now = 0; start < a.cols; start += Layout::kDepth, now ^= 1) {
    loader.stash(tiles[now]);
    loader.fetch(a, b, corner, start + Layout::kDepth);  // not needed until the next stash
    __syncthreads();  // tiles[now] is full, and everyone has finished with the other
    sums.multiply(tiles[now]);
  }
  sums.store(c, corner);
}
// end: kernel

template <typename Layout>
void launch_double_buffer(const float* a, const float* b, float* c, int m, int n, int k) {
  const int tiles = count_tiles(m, n, Layout::kHeight, Layout::kWidth);
  if (tiles == 0) return;
  matmul_double_buffer<Layout><<<tiles, Layout::kThreads>>>({a, m, k}, {b, k, n}, {c, m, n});
  CUDA_CHECK(cudaGetLastError());
}

// expect: misaligned
// prints: a tile whose leading dimension is no multiple of 16 bytes
// prints: a tile that starts at no multiple of 16 bytes
// prints: does not give tensor cores the tile that lane 0 of its warp does
// prints: a row that is not in shared memory
#include <mma.h>

namespace wmma = nvcuda::wmma;

__global__ void store(float* cells, unsigned start, unsigned per_lane, unsigned leading) {
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums;
  wmma::fill_fragment(sums, 0.0F);
  float* first = cells + start + per_lane * threadIdx.x;
  if (start != 0) return wmma::store_matrix_sync(first, sums, leading, wmma::mem_col_major);
  wmma::store_matrix_sync(first, sums, leading, wmma::mem_row_major);  // <- here
}

__global__ void load_from_global(float* cells) {
  unsigned pair;
  asm volatile("ldmatrix.sync.aligned.m8n8.x1.b16 {%0}, [%1];" : "=r"(pair) : "l"(cells));
}

int main() {
  float* cells;
  cudaMalloc(&cells, 1024 * sizeof(float));
  store<<<1, 32>>>(cells, 0, 0, 17);
  store<<<1, 32>>>(cells, 1, 0, 16);
  store<<<1, 32>>>(cells, 0, 8, 16);
  load_from_global<<<1, 32>>>(cells);
  cudaDeviceSynchronize();
}

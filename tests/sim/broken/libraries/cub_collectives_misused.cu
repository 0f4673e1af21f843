// expect: uninitialized-read
// prints: expects a block of \(128,1,1\), but the block is \(64,1,1\)
// prints: expects a block of \(256,1,1\), but the block is \(96,1,1\)
// prints: expects a block of \(64,2,1\), but the block is \(64,1,1\)
// prints: invalid-call: [^:]*gives CUB a TempStorage of its own
// prints: the right uses gave 96, 96 and 32
#include <cstdio>
#include <cub/block/block_load.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>

// These look like the mistakes below, and must get no report.
__global__ void right_uses(int* out) {
  using ByWarps = cub::BlockReduce<int, 1024>;
  using Raking = cub::BlockReduce<int, 1024, cub::BLOCK_REDUCE_RAKING>;
  using DirectLoad = cub::BlockLoad<int, 96, 1>;
  __shared__ ByWarps::TempStorage by_warps;
  __shared__ Raking::TempStorage raking;
  DirectLoad::TempStorage unused;
  cub::WarpReduce<int>::TempStorage also_unused;
  const int threads = static_cast<int>(blockDim.x);
  int zero[1];
  DirectLoad(unused).Load(out + 3, zero);
  const int first = ByWarps(by_warps).Sum(1 + zero[0], threads);
  const int second = Raking(raking).Sum(1, threads);
  const int third = cub::WarpReduce<int>(also_unused).Sum(1);
  if (threadIdx.x != 0) return;
  out[0] = first;
  out[1] = second;
  out[2] = third;
}

__global__ void sum_for_128(int* out) {
  using Reduce = cub::BlockReduce<int, 128>;
  __shared__ Reduce::TempStorage scratch;
  const int sum = Reduce(scratch).Sum(1);  // <- here
  if (threadIdx.x == 0) *out = sum;
}

__global__ void scan_for_256_in_cubs_storage(int* out) {
  cub::BlockScan<int, 256>().InclusiveSum(1, out[threadIdx.x]);
}

__global__ void sum_for_two_rows(int* out) {
  using Reduce = cub::BlockReduce<int, 64, cub::BLOCK_REDUCE_WARP_REDUCTIONS, 2>;
  __shared__ Reduce::TempStorage scratch;
  const int sum = Reduce(scratch).Sum(1);
  if (threadIdx.x == 0) *out = sum;
}

__global__ void sum_with_local_storage(int* out) {
  using Reduce = cub::BlockReduce<int, 128>;
  Reduce::TempStorage scratch;
  const int sum = Reduce(scratch).Sum(1);
  if (threadIdx.x == 0) *out = sum;
}

int main() {
  int *out, sums[3] = {};
  cudaMalloc(&out, 128 * sizeof(int));
  cudaMemset(out, 0, 128 * sizeof(int));
  right_uses<<<1, 96>>>(out);
  cudaMemcpy(sums, out, sizeof sums, cudaMemcpyDeviceToHost);
  std::printf("the right uses gave %d, %d and %d\n", sums[0], sums[1], sums[2]);
  sum_for_128<<<1, 64>>>(out);
  scan_for_256_in_cubs_storage<<<1, 96>>>(out);
  sum_for_two_rows<<<1, 64>>>(out);
  sum_with_local_storage<<<1, 128>>>(out);
  cudaFree(out);
}

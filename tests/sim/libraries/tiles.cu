// expect: ok
// Tiles of every width, their collectives and partitions, and the rest of a grid's interface.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include <numeric>

#include "expect.cuh"

namespace cg = cooperative_groups;

constexpr int kThreads = 256;
using BlockTotal = cuda::atomic_ref<int, cuda::thread_scope_block>;

template <class Tile>
__device__ void check_collectives(const Tile& tile, int* cells) {
  const int size = tile.size(), rank = tile.thread_rank(), first = threadIdx.x - rank;
  const int sum = size * (size - 1) / 2;
  EXPECT(tile.shfl(threadIdx.x + 0.5, size - 3) == first + size - 2.5);
  EXPECT(tile.any(rank == size - 2) && !tile.any(0) && tile.all(7) && !tile.all(rank != 1));
  EXPECT(cg::reduce(tile, rank, cg::plus<int>()) == sum);
  EXPECT(cg::reduce(tile, 1.0f * (first + rank), cg::less<float>()) == first);
  EXPECT(cg::inclusive_scan(tile, rank) == rank * (rank + 1) / 2);
  EXPECT(cg::exclusive_scan(tile, rank + 1, cg::greater<int>()) == rank);
  EXPECT(cg::invoke_one_broadcast(
             tile, [](int x) { return x + 1; }, first) == first + 1);

  int* const own = cells + first;
  own[rank] = rank;
  tile.sync();
  EXPECT(own[size - 1 - rank] == size - 1 - rank);
  cg::sync(tile);
  cg::invoke_one(tile, [=] { own[0] = own[1] = own[2] = 5; });
  tile.sync();
  EXPECT(cg::inclusive_scan_update(tile, BlockTotal(own[0]), 2) == 7 + 2 * rank);
  EXPECT(cg::exclusive_scan_update(tile, BlockTotal(own[1]), 3) == 5 + 3 * rank);
  cg::reduce_update_async(tile, BlockTotal(own[2]), rank, cg::plus<int>());
  cg::reduce_store_async(tile, &own[3], rank, cg::greater<int>());
  tile.sync();
  EXPECT(own[0] == 5 + 2 * size && own[1] == 5 + 3 * size && own[2] == 5 + sum);
  EXPECT(own[3] == size - 1);
  tile.sync();
}

__global__ void use_tiles() {
  __shared__ cg::block_tile_memory<kThreads> scratch;
  __shared__ int cells[3][kThreads];
  const cg::thread_block block = cg::this_thread_block(scratch);
  const auto half = cg::tiled_partition<128>(block);
  const cg::thread_block_tile<64> quarter = cg::tiled_partition<64>(half);
  const auto eight = cg::tiled_partition<8>(quarter);
  EXPECT(half.meta_group_rank() == threadIdx.x / 128 && half.meta_group_size() == 2);
  EXPECT(quarter.meta_group_rank() == threadIdx.x / 64 % 2 && quarter.meta_group_size() == 2);
  EXPECT(eight.meta_group_rank() == threadIdx.x / 8 % 8 && eight.meta_group_size() == 8);
  check_collectives(half, cells[0]);
  check_collectives(eight, cells[1]);
  // A tile does not wait for the others.
  if (quarter.meta_group_rank() == 1) check_collectives(quarter, cells[2]);
}

struct Odd {
  double real;
  char letters[3];
};

__device__ unsigned long long place_in(cg::thread_group& group) {
  group.sync();
  return group.size() * 1000 + cg::thread_rank(group);
}

__global__ void split_warps() {
  cg::thread_block block = cg::this_thread_block();
  cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
  const unsigned lane = warp.thread_rank();
  cg::thread_group four = cg::tiled_partition(warp, 4);
  EXPECT(place_in(block) == 64000 + threadIdx.x && place_in(warp) == 32000 + lane);
  EXPECT(place_in(four) == 4000 + lane % 4);
  EXPECT(cg::group_size(cg::this_thread()) == 1 && cg::this_thread().thread_rank() == 0);

  const Odd next = warp.shfl_xor(Odd{1.0 * lane, {'a', 'b', static_cast<char>(lane)}}, 1);
  EXPECT(next.real == (lane ^ 1) && next.letters[2] == static_cast<char>(lane ^ 1));

  // The lanes that say true are second, even when they include lane 0.
  const bool is_third = lane % 3 == 0;
  const cg::coalesced_group side = cg::binary_partition(warp, is_third);
  EXPECT(side.size() == (is_third ? 11U : 21U) && side.meta_group_size() == 2);
  EXPECT(side.meta_group_rank() == (is_third ? 1U : 0U));
  EXPECT(cg::binary_partition(warp, true).meta_group_size() == 1);
  EXPECT(cg::tiled_partition(side, 8).meta_group_rank() == side.thread_rank() / 8);
  EXPECT(cg::labeled_partition(warp, 9 - lane / 8).meta_group_rank() == lane / 8);
  EXPECT(side.match_any(side.thread_rank() / 4) % 16 == (side.thread_rank() < 4 ? 15U : 0U));
  int are_equal = 0;
  EXPECT(side.match_all(7, are_equal) == (1U << side.size()) - 1 && are_equal != 0);
}

__global__ void stage(const int* numbers) {
  __shared__ int staged[2][100];
  const cg::thread_block block = cg::this_thread_block();
  cg::memcpy_async(block, staged[0], 100, numbers, 70);
  cg::memcpy_async(block, staged[1], numbers + 70, sizeof staged[1]);
  cg::wait_prior<1>(block);
  EXPECT(staged[0][69 - threadIdx.x] == 69 - static_cast<int>(threadIdx.x));
  cg::wait(block);
  EXPECT(staged[1][99 - threadIdx.x] == 169 - static_cast<int>(threadIdx.x));
}

__global__ void meet_in_halves(int* cells) {
  const cg::grid_group grid = cg::this_grid();
  const cg::thread_block block = cg::this_thread_block();
  EXPECT(grid.dim_threads().x == 16 && grid.dim_threads().y == 12 && grid.num_blocks() == 6);
  EXPECT(grid.thread_index().y == blockIdx.y * 4 + threadIdx.y);
  const int rank = static_cast<int>(grid.thread_rank());
  cells[rank] = -rank;
  grid.barrier_wait(grid.barrier_arrive());
  EXPECT(cells[191 - rank] == rank - 191);
  cg::sync(grid);
  cells[rank] = rank;
  block.barrier_wait(block.barrier_arrive());
  EXPECT(cells[rank ^ 31] == (rank ^ 31));
}

int main() {
  std::vector<int> numbers(192);
  std::iota(numbers.begin(), numbers.end(), 0);
  const OnDevice<int> cells(numbers);
  use_tiles<<<5, kThreads>>>();
  split_warps<<<1, 64>>>();
  stage<<<1, 64>>>(cells.data());
  int* first = cells.data();
  void* arguments[] = {static_cast<void*>(&first)};
  REQUIRE_OK(cudaLaunchCooperativeKernel(reinterpret_cast<void*>(meet_in_halves), dim3(2, 3),
                                         dim3(8, 4), arguments));
  require_expectations_met();
}

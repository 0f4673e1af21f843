// Small tiles for a small, narrow or unaligned C. Where fewer threads than a block cover the tile,
// the block has several such layers, each with its own part of every step along K.
#include "small_tiles.cuh"

#include "parts.cuh"
#include "tile_share.cuh"

constexpr int kSmallTileThreads = 128;

// Adds up the layers' sums, with neighbouring threads at neighbouring cells of C.
template <int Count, int Layers, int Height, int Width>
__device__ void store_total(const float (&layers)[Layers][Height][Width], Output c, Cell corner) {
#pragma unroll 4
  for (int cell = threadIdx.x * Count; cell < Height * Width; cell += kSmallTileThreads * Count) {
    const int y = cell / Width, x = cell % Width;
    Floats<Count> total = floats_at<Count>(&layers[0][y][x]);
    for (int from = 1; from < Layers; ++from) {
      const Floats<Count> part = floats_at<Count>(&layers[from][y][x]);
      for (int s = 0; s < Count; ++s) total.v[s] += part.v[s];
    }
    if (c.has(corner.row + y, corner.col + x)) {
      store_floats(c.at(corner.row + y, corner.col + x), total);
    }
  }
}

// In a wide C, neighbouring blocks go down a column of tiles. They then read the same part of B at
// the same time, and only one of them waits for it to reach the L2 cache.
__device__ inline Cell corner_along_short_side(Output c, int height, int width) {
  if (c.rows >= c.cols) return tile_corner(c, height, width);
  const int tile = blockIdx.x, down = course::ceil_div(c.rows, height);
  return {tile % down * height, tile / down * width};
}

// A thread has Rows x Cols outputs, and few enough registers for Blocks blocks to share an SM.
template <int Height, int Width, int Depth, int Rows, int Cols, int Blocks>
__global__ void __launch_bounds__(kSmallTileThreads, Blocks)
    matmul_small_tiles(Input a, Input b, Output c, Slices slices) {
  constexpr int kDown = Height / Rows, kAcross = Width / Cols;
  constexpr int kLayers = kSmallTileThreads / (kDown * kAcross), kEach = Depth / kLayers;
  static_assert(kEach % 4 == 0, "A is read four columns at a time");
  struct Step {
    float a[Height][Depth + 4], b[Depth][Width];
  };
  union alignas(float4) Memory {
    Step steps[2];
    float layers[kLayers][Height][Width];  // once the last step is over
  };
  __shared__ Memory memory;

  const Cell corner = corner_along_short_side(c, Height, Width);
  const int layer = threadIdx.x / (kDown * kAcross);
  // Its rows are kDown apart. If it has two patches of columns, they are half the tile apart.
  const int row = threadIdx.x / kAcross % kDown, col = threadIdx.x % kAcross * 4;
  TileShare<Height, Depth, kSmallTileThreads> of_a(a);
  TileShare<Depth, Width, kSmallTileThreads> of_b(b);
  const auto fetch = [&](int start) {
    of_a.fetch({corner.row, start});
    of_b.fetch({start, corner.col});
  };

  float sums[Rows][Cols] = {};
  const int end = slices.end(a.cols);
  fetch(slices.begin());
  for (int start = slices.begin(), now = 0; start < end; start += Depth, now ^= 1) {
    Step& step = memory.steps[now];
    of_a.stash(step.a);
    of_b.stash(step.b);
    if (start + Depth < end) fetch(start + Depth);
    __syncthreads();  // this step is full, and everyone has finished with the other
#pragma unroll
    for (int four = 0; four < kEach; four += 4) {
      const int i = layer * kEach + four;
      Floats<4> rows[Rows];
      for (int r = 0; r < Rows; ++r) rows[r] = floats_at<4>(&step.a[row + r * kDown][i]);
#pragma unroll
      for (int j = 0; j < 4; ++j) {
        float from_a[Rows], from_b[Cols];
        for (int r = 0; r < Rows; ++r) from_a[r] = rows[r].v[j];
        read_patches(from_b, &step.b[i + j][col], Width / 2);
        add_serpentine(sums, from_a, from_b);
      }
    }
  }

  __syncthreads();  // the steps are free
#pragma unroll
  for (int r = 0; r < Rows; ++r) {
    for (int s = 0; s < Cols; s += 4) {
      Floats<4> patch;
      for (int j = 0; j < 4; ++j) patch.v[j] = in_another_register(sums[r][s + j]);
      store_floats(&memory.layers[layer][row + r * kDown][col + s / 4 * Width / 2], patch);
    }
  }
  __syncthreads();  // every layer has handed in its sums

  c = slices.output(c);
  if (has_aligned_rows(c)) return store_total<4>(memory.layers, c, corner);
  store_total<1>(memory.layers, c, corner);
}

template <Kernel Which>
static void launch(Input a, Input b, Output c, Slices slices, cudaStream_t stream) {
  constexpr Tile kTile = tile_of(Which);
  const dim3 grid(count_tiles(c.rows, c.cols, kTile.height, kTile.width), slices.count);
  matmul_small_tiles<kTile.height, kTile.width, kTile.step, kTile.rows, kTile.cols, kTile.resident>
      <<<grid, kSmallTileThreads, 0, stream>>>(a, b, c, slices);
  CUDA_CHECK(cudaGetLastError());
}

void launch_small_tiles(Kernel kernel, Input a, Input b, Output c, Slices slices,
                        cudaStream_t stream) {
  switch (kernel) {
    case Kernel::k128x64:
      return launch<Kernel::k128x64>(a, b, c, slices, stream);
    case Kernel::k64x64:
      return launch<Kernel::k64x64>(a, b, c, slices, stream);
    case Kernel::k64x64Shallow:
      return launch<Kernel::k64x64Shallow>(a, b, c, slices, stream);
    case Kernel::k32x64:
      return launch<Kernel::k32x64>(a, b, c, slices, stream);
    case Kernel::k32x64Shallow:
      return launch<Kernel::k32x64Shallow>(a, b, c, slices, stream);
    case Kernel::k64x32:
      return launch<Kernel::k64x32>(a, b, c, slices, stream);
    case Kernel::k16x64:
      return launch<Kernel::k16x64>(a, b, c, slices, stream);
    case Kernel::k128x16:
      return launch<Kernel::k128x16>(a, b, c, slices, stream);
    default:
      return launch<Kernel::k16x16>(a, b, c, slices, stream);
  }
}

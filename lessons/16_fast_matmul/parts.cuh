// The kernel of vector_loads.cu cut into parts, which the later rungs put together in other ways.
#pragma once

#include "floats.cuh"
#include "interleave.cuh"
#include "outer_product.cuh"

// A Layout says how large a block's tiles are, and which outputs each thread has.
// begin: plain-layout
struct PlainLayout {
  static constexpr int kThreads = 256;
  static constexpr int kHeight = 128, kWidth = 128, kDepth = 8;  // of a block's tiles
  static constexpr int kRows = 8, kCols = 8;                     // of a thread's outputs
  static constexpr int kRowGap = 64, kColGap = 64;               // between its 4 x 4 patches

  __device__ static Cell first_patch(int t) { return {t / 16 * 4, t % 16 * 4}; }
};
// end: plain-layout

template <typename Layout>
struct alignas(float4) Tiles {
  float a[Layout::kDepth][Layout::kHeight + 4];  // transposed, and padded by one float4
  float b[Layout::kDepth][Layout::kWidth];
};

// One thread's share of a step's tiles, in registers on its way to shared memory.
template <typename Layout>
class Loader {
 public:
  __device__ void fetch(Input a, Input b, Cell corner, int start) {
#pragma unroll
    for (int v = 0; v < kVectors; ++v) {
      const Cell in_a = place(v, Layout::kDepth), in_b = place(v, Layout::kWidth);
      a_[v] = float4_or_zeros(a, corner.row + in_a.row, start + in_a.col);
      b_[v] = float4_or_zeros(b, start + in_b.row, corner.col + in_b.col);
    }
  }

  __device__ void stash(Tiles<Layout>& tiles) const {
#pragma unroll
    for (int v = 0; v < kVectors; ++v) {
      const Cell in_a = place(v, Layout::kDepth), in_b = place(v, Layout::kWidth);
      tiles.a[in_a.col][in_a.row] = a_[v].x;
      tiles.a[in_a.col + 1][in_a.row] = a_[v].y;
      tiles.a[in_a.col + 2][in_a.row] = a_[v].z;
      tiles.a[in_a.col + 3][in_a.row] = a_[v].w;
      *reinterpret_cast<float4*>(&tiles.b[in_b.row][in_b.col]) = b_[v];
    }
  }

 private:
  static_assert(Layout::kHeight == Layout::kWidth, "a thread loads as much of A as of B");
  static constexpr int kVectors = Layout::kWidth * Layout::kDepth / (4 * Layout::kThreads);

  // Where this thread's float4 number v lies in a tile with `cols` columns.
  __device__ static Cell place(int v, int cols) {
    const int cell = 4 * (v * Layout::kThreads + threadIdx.x);
    return {cell / cols, cell % cols};
  }

  float4 a_[kVectors], b_[kVectors];
};

// Fills `values` from a row of a tile, with one float4 from each patch.
template <int Count>
__device__ void read_patches(float (&values)[Count], const float* first, std::size_t gap) {
#pragma unroll
  for (int v = 0; v < Count / 4; ++v) {
    const float4 four = load_float4(first + v * gap);
    values[4 * v] = four.x;
    values[4 * v + 1] = four.y;
    values[4 * v + 2] = four.z;
    values[4 * v + 3] = four.w;
  }
}

// What a thread needs from the tiles for one outer product.
template <typename Layout>
struct Operands {
  float from_a[Layout::kRows], from_b[Layout::kCols];

  __device__ void read(const Tiles<Layout>& tiles, int i) {
    const Cell patch = Layout::first_patch(threadIdx.x);
    read_patches(from_a, &tiles.a[i][patch.row], Layout::kRowGap);
    read_patches(from_b, &tiles.b[i][patch.col], Layout::kColGap);
  }
};

// One thread's outputs.
template <typename Layout, Order ProductOrder = Order::kRowByRow>
class Sums {
 public:
  __device__ void add(const Operands<Layout>& operands) {
    if constexpr (ProductOrder == Order::kSerpentine) {
      add_serpentine(sums_, operands.from_a, operands.from_b);
    } else {
      add_outer_product(sums_, operands.from_a, operands.from_b);
    }
  }

  __device__ void multiply(const Tiles<Layout>& tiles) {
#pragma unroll
    for (int i = 0; i < Layout::kDepth; ++i) {
      Operands<Layout> operands;
      operands.read(tiles, i);
      add(operands);
    }
  }

  // For a tile that begins at `corner`. Leaves out whatever is above or to the left of `from`.
  template <int Count = 1, bool Interleaved = false>
  __device__ void store(Output c, Cell corner, Cell from = {0, 0}) const {
    const Cell patch = Layout::first_patch(threadIdx.x);
#pragma unroll
    for (int r = 0; r < Layout::kRows; ++r) {
      const int row = corner.row + patch.row + r / 4 * Layout::kRowGap + r % 4;
#pragma unroll
      for (int s = 0; s < Layout::kCols; s += Count) {
        const int place = patch.col + s / 4 * Layout::kColGap + s % 4;
        const int col = corner.col + (Interleaved ? column_in_place(place) : place);
        Floats<Count> piece;
        for (int j = 0; j < Count; ++j) {
          piece.v[j] = Count > 1 ? in_another_register(sums_[r][s + j]) : sums_[r][s + j];
        }
        if (row >= from.row && col >= from.col && c.has(row, col)) {
          store_floats(c.at(row, col), piece);
        }
      }
    }
  }

 private:
  float sums_[Layout::kRows][Layout::kCols] = {};
};

// Every tile lies wholly inside its matrix, so the main loop has no guards.
#pragma once

#include "floats.cuh"
#include "parts.cuh"
#include "rungs.cuh"
#include "split_k.cuh"
#include "warp_tiles.cuh"

// Like Loader, but it walks along K by itself, and moves Count floats to a load.
template <typename Layout, int Count>
class InteriorLoader {
 public:
  static constexpr bool kInterleaved = Count == 1;

  __device__ InteriorLoader(Input a, Input b, Cell corner)
      : next_a_(a.at(corner.row + in_a().row, in_a().col)),
        next_b_(b.at(in_b().row, corner.col + in_b().col)),
        a_cols_(a.cols),
        b_cols_(b.cols) {}

  // begin: fetch
  // Takes the next `depth` columns of A and rows of B, and zeros for the rest of the step.
  __device__ void fetch(int depth = Layout::kDepth) {
    const bool whole = depth == Layout::kDepth;
#pragma unroll
    for (int p = 0; p < kPiecesOfA; ++p) {
      a_[p] = whole || in_a().col < depth ? piece_at(next_a_ + p * a_cols_ * kRowsApart) : Piece{};
    }
#pragma unroll
    for (int p = 0; p < kPiecesOfB; ++p) {
      b_[p] =
          whole || in_b().row < depth ? piece_at(next_b_ + p * std::size_t{kColsApart}) : Piece{};
    }
    next_a_ += depth;
    next_b_ += depth * b_cols_;
  }
  // end: fetch

  __device__ void stash(Tiles<Layout>& tiles) const {
#pragma unroll
    for (int p = 0; p < kPiecesOfA; ++p) {
      const int row = in_a().row + p * kRowsApart;
      for (int j = 0; j < Count; ++j) tiles.a[in_a().col + j][row] = a_[p].v[j];
    }
#pragma unroll
    for (int p = 0; p < kPiecesOfB; ++p) {
      const int col = in_b().col + p * kColsApart;
      store_floats(&tiles.b[in_b().row][kInterleaved ? place_of_column(col) : col], b_[p]);
    }
  }

 private:
  using Piece = Floats<Count>;

  // A thread's pieces of A lie one below another, and its pieces of B side by side.
  static constexpr int kRowsApart = Layout::kThreads * Count / Layout::kDepth;
  static constexpr int kColsApart = kRowsApart;
  static constexpr int kPiecesOfA = Layout::kHeight / kRowsApart;
  static constexpr int kPiecesOfB = Layout::kWidth / kColsApart;
  static_assert(Layout::kHeight % kRowsApart == 0 && Layout::kWidth % kColsApart == 0);

  __device__ static Cell first_piece(int cols) {
    const int cell = threadIdx.x * Count;
    return {cell / cols, cell % cols};
  }
  __device__ static Cell in_a() { return first_piece(Layout::kDepth); }
  __device__ static Cell in_b() { return first_piece(kColsApart); }
  __device__ static Piece piece_at(const float* p) { return *reinterpret_cast<const Piece*>(p); }

  const float *next_a_, *next_b_;
  std::size_t a_cols_, b_cols_;
  Piece a_[kPiecesOfA], b_[kPiecesOfB];
};

// The loop of double_buffer.cuh. The first step's values have been fetched.
struct StepByStep {
  template <typename Layout, int Count, Order ProductOrder>
  __device__ static void run(int steps, InteriorLoader<Layout, Count>& loader, Tiles<Layout>* tiles,
                             Sums<Layout, ProductOrder>& sums) {
    for (int left = steps, now = 0; left > 0; --left, now ^= 1) {
      loader.stash(tiles[now]);
      if (left > 1) loader.fetch();
      __syncthreads();  // tiles[now] is full, and everyone has finished with the other
      sums.multiply(tiles[now]);
    }
  }
};

template <typename Layout, int Count, typename Loop, Order ProductOrder, int Blocks>
__global__ void __launch_bounds__(Layout::kThreads, Blocks)
    matmul_interior_tiles(Input a, Input b, Output c, Slices slices) {
  const int depth = slices.end(a.cols) - slices.begin();
  a.data += slices.begin();
  b.data = b.at(slices.begin(), 0);

  // begin: kernel
  __shared__ Tiles<Layout> tiles[2];
  const Cell home = tile_corner(c, Layout::kHeight, Layout::kWidth);
  const Cell corner{min(home.row, c.rows - Layout::kHeight),
                    min(home.col, c.cols - Layout::kWidth)};
  InteriorLoader<Layout, Count> loader(a, b, corner);
  Sums<Layout, ProductOrder> sums;

  const int steps = course::ceil_div(depth, Layout::kDepth);
  loader.fetch(depth - (steps - 1) * Layout::kDepth);  // the short step comes first
  Loop::run(steps, loader, tiles, sums);
  sums.template store<Count, decltype(loader)::kInterleaved>(slices.output(c), corner, home);
  // end: kernel
}

// C must hold a whole tile, and a slice's depth must be a multiple of 4.
template <int Height, typename Loop, Order ProductOrder>
void launch_interior_tiles(Input a, Input b, Output c, Slices slices, cudaStream_t stream) {
  using Deep = WarpLayout<Height, 16>;
  using Shallow = WarpLayout<Height, 8>;  // single loads need more addresses, and so more registers
  constexpr int kBlocks = Height == 96 ? 3 : 2;  // unasked, it takes just too many registers for 3

  const dim3 grid(count_tiles(c.rows, c.cols, Height, Deep::kWidth), slices.count);
  if (has_aligned_rows(a) && has_aligned_rows(b) && has_aligned_rows(c)) {
    matmul_interior_tiles<Deep, 4, Loop, ProductOrder, kBlocks>
        <<<grid, Deep::kThreads, 0, stream>>>(a, b, c, slices);
  } else {
    matmul_interior_tiles<Shallow, 1, Loop, ProductOrder, kBlocks>
        <<<grid, Shallow::kThreads, 0, stream>>>(a, b, c, slices);
  }
  CUDA_CHECK(cudaGetLastError());
}

template <int Height, typename Loop, Order ProductOrder>
void launch_interior_tiles(const float* a, const float* b, float* c, int m, int n, int k) {
  if (m < Height || n < 128 || k == 0) return multiply_warp_tiles(a, b, c, m, n, k);
  launch_interior_tiles<Height, Loop, ProductOrder>({a, m, k}, {b, k, n}, {c, m, n}, one_slice(k),
                                                    nullptr);
}

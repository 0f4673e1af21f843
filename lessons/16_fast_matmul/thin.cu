// Products so thin that no value of the large matrix is used more than a few times. They are
// memory-bound, so they have no shared tiles: they read it once, with coalesced loads.
#include "thin.cuh"

#include "floats.cuh"
#include "split_k.cuh"
#include "team_sum.cuh"

// A thread has Rows x 4 outputs: one float4 in each row, or four floats that lie `across` apart.
// Neighbouring threads read along a row of B, and the members of a team take its rows in turn.
template <int Rows, int Count>
__global__ void __launch_bounds__(kTeamBlock)
    matmul_few_rows(Input a, Input b, Output c, Slices slices, int members) {
  // begin: few-rows
  const int across = kTeamBlock / members, member = threadIdx.x / across;
  const Cell corner = tile_corner(c, Rows, across * 4);
  const int col = corner.col + threadIdx.x % across * Count;

  float sums[Rows * 4] = {};
  const int end = col < c.cols ? slices.end(a.cols) : 0;
#pragma unroll(Count == 4 ? 8 : 4)
  for (int i = slices.begin() + member; i < end; i += members) {
    Floats<4> from_b;
    if constexpr (Count == 4) {
      from_b = floats_at<4>(b.at(i, col));
    } else {
      for (int s = 0; s < 4; ++s) from_b.v[s] = *b.at(i, min(col + s * across, b.cols - 1));
    }
    for (int r = 0; r < Rows; ++r) {
      const float from_a = *a.at(min(corner.row + r, a.rows - 1), i);
      for (int s = 0; s < 4; ++s) sums[r * 4 + s] += from_a * from_b.v[s];
    }
  }
  sum_over_team(sums, member, members, across);
  // end: few-rows

  c = slices.output(c);
  for (int r = 0; r < Rows; ++r) {
    for (int s = 0; s < 4; s += Count) {
      Floats<Count> piece;
      for (int j = 0; j < Count; ++j) piece.v[j] = sums[r * 4 + s + j];
      const Cell cell{corner.row + r, col + s * across};
      if (member == 0 && c.has(cell.row, cell.col)) store_floats(c.at(cell.row, cell.col), piece);
    }
  }
}

// A thread has Rows x Cols outputs, where C has no more than Cols columns. The members of a team
// are neighbours, and read along a row of A.
template <int Rows, int Cols>
__global__ void __launch_bounds__(kTeamBlock)
    matmul_few_columns(Input a, Input b, Output c, Slices slices, int members) {
  const int teams = kTeamBlock / members, member = threadIdx.x % members;
  const int first_row = blockIdx.x * teams * Rows + threadIdx.x / members;

  float sums[Rows * Cols] = {};
  const int end = slices.end(a.cols);
#pragma unroll 4
  for (int i = slices.begin() + member; i < end; i += members) {
    float from_b[Cols];
    for (int s = 0; s < Cols; ++s) from_b[s] = *b.at(i, min(s, b.cols - 1));
    for (int r = 0; r < Rows; ++r) {
      const float from_a = *a.at(min(first_row + r * teams, a.rows - 1), i);
      for (int s = 0; s < Cols; ++s) sums[r * Cols + s] += from_a * from_b[s];
    }
  }
  sum_over_team(sums, member, members, 1);

  c = slices.output(c);
  for (int r = 0; r < Rows; ++r) {
    const int row = first_row + r * teams;
    for (int s = 0; s < Cols; ++s) {
      if (member == 0 && c.has(row, s)) *c.at(row, s) = sums[r * Cols + s];
    }
  }
}

template <int Rows>
static void launch_rows(Input a, Input b, Output c, Slices slices, int members,
                        cudaStream_t stream) {
  const dim3 grid(count_tiles(c.rows, c.cols, Rows, kTeamBlock / members * 4), slices.count);
  if (has_aligned_rows(b) && has_aligned_rows(c)) {
    matmul_few_rows<Rows, 4><<<grid, kTeamBlock, 0, stream>>>(a, b, c, slices, members);
  } else {
    matmul_few_rows<Rows, 1><<<grid, kTeamBlock, 0, stream>>>(a, b, c, slices, members);
  }
  CUDA_CHECK(cudaGetLastError());
}

template <int Cols>
static void launch_columns(Input a, Input b, Output c, Slices slices, int members,
                           cudaStream_t stream) {
  const dim3 grid(course::ceil_div(c.rows, kTeamBlock / members * 4), slices.count);
  matmul_few_columns<4, Cols><<<grid, kTeamBlock, 0, stream>>>(a, b, c, slices, members);
  CUDA_CHECK(cudaGetLastError());
}

void launch_few_rows(Input a, Input b, Output c, Slices slices, int members, cudaStream_t stream) {
  if (c.rows == 1) return launch_rows<1>(a, b, c, slices, members, stream);
  launch_rows<4>(a, b, c, slices, members, stream);
}

void launch_few_columns(Input a, Input b, Output c, Slices slices, int members,
                        cudaStream_t stream) {
  if (c.cols == 1) return launch_columns<1>(a, b, c, slices, members, stream);
  launch_columns<4>(a, b, c, slices, members, stream);
}

// One thread's share of a Rows x Cols tile, in registers on its way to shared memory.
#pragma once

#include "floats.cuh"

// It moves float4s where the matrix's rows allow that, and otherwise single floats. All the threads
// of a launch take the same branch.
template <int Rows, int Cols, int Threads>
class TileShare {
 public:
  __device__ explicit TileShare(Input matrix) : matrix_(matrix), wide_(has_aligned_rows(matrix)) {}

  __device__ void fetch(Cell corner) { wide_ ? fetch_by<4>(corner) : fetch_by<1>(corner); }

  template <int Pitch>
  __device__ void stash(float (&tile)[Rows][Pitch]) const {
    wide_ ? stash_by<4>(tile) : stash_by<1>(tile);
  }

 private:
  // A thread's pieces lie one below another. A small tile leaves some threads with none.
  template <int Count>
  struct Pieces {
    static constexpr int kRowsApart = Threads * Count / Cols;
    static constexpr int kCount = course::ceil_div(Rows, kRowsApart);
    static_assert(Threads * Count % Cols == 0 && (kCount == 1 || Rows % kRowsApart == 0));

    int row = threadIdx.x * Count / Cols, col = threadIdx.x * Count % Cols;

    __device__ bool exist() const { return kRowsApart <= Rows || row < Rows; }
  };

  template <int Count>
  __device__ void fetch_by(Cell corner) {
    const Pieces<Count> mine;
    const Cell first{corner.row + mine.row, corner.col + mine.col};
    const int rows_left = mine.exist() && first.col < matrix_.cols ? matrix_.rows - first.row : 0;
    const float* from = matrix_.at(first.row, first.col);
#pragma unroll
    for (int p = 0; p < mine.kCount; ++p) {
      const Floats<Count> piece =
          p * mine.kRowsApart < rows_left ? floats_at<Count>(from) : Floats<Count>{};
      for (int j = 0; j < Count; ++j) values_[p * Count + j] = piece.v[j];
      from += mine.kRowsApart * static_cast<std::size_t>(matrix_.cols);
    }
  }

  template <int Count, int Pitch>
  __device__ void stash_by(float (&tile)[Rows][Pitch]) const {
    const Pieces<Count> mine;
    if (!mine.exist()) return;
#pragma unroll
    for (int p = 0; p < mine.kCount; ++p) {
      Floats<Count> piece;
      for (int j = 0; j < Count; ++j) piece.v[j] = values_[p * Count + j];
      store_floats(&tile[mine.row + p * mine.kRowsApart][mine.col], piece);
    }
  }

  Input matrix_;
  bool wide_;
  float values_[Pieces<4>::kCount * 4];
};

// Checks and carries out copies and fills. One of a single row has a height and a depth of 1.
#pragma once

#include <cstddef>

#include "api/capture.hpp"

namespace sim {

struct Rows {
  const void* first;
  std::size_t pitch;
  std::size_t slice_pitch = 0;
};

struct Transfer {
  const char* call;
  Rows to;
  std::size_t width, height;
  cudaStream_t stream = nullptr;
  bool is_async = false;
  std::size_t depth = 1;

  bool is_empty() const { return width == 0 || height == 0 || depth == 0; }
};

// The low bytes of `value`, over and over.
struct FillPattern {
  int value;
  unsigned bytes = 1;
};

cudaError_t copy(const Transfer& transfer, Rows from, cudaMemcpyKind kind);
cudaError_t fill(const Transfer& transfer, FillPattern pattern);

// For a graph, which checks its buffers again at each launch.
cudaError_t check_copy(const Transfer& transfer, Rows from, cudaMemcpyKind kind);
cudaError_t check_fill(const Transfer& transfer);
Operation copy_node(const Transfer& transfer, Rows from, cudaMemcpyKind kind);
Operation fill_node(const Transfer& transfer, FillPattern pattern);

}  // namespace sim

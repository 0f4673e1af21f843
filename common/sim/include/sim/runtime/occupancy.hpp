// How many blocks of a kernel a multiprocessor can hold. The flags concern only a cache.
#pragma once

#include "sim/runtime/kernels.hpp"

constexpr unsigned cudaOccupancyDefault = 0, cudaOccupancyDisableCachingOverride = 1;

extern "C" {
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel,
                                                          int block_size, size_t dynamic_bytes);
cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t* dynamic_bytes, const void* kernel,
                                                      int blocks, int block_size);
}

template <class Kernel>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Kernel kernel,
                                                          int block_size, size_t dynamic_bytes) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(
      blocks, reinterpret_cast<const void*>(kernel), block_size, dynamic_bytes);
}
template <class Kernel>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, Kernel kernel,
                                                                   int block_size,
                                                                   size_t dynamic_bytes,
                                                                   unsigned /*flags*/) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, block_size, dynamic_bytes);
}
template <class Kernel>
cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t* dynamic_bytes, Kernel* kernel,
                                                      int blocks, int block_size) {
  return cudaOccupancyAvailableDynamicSMemPerBlock(
      dynamic_bytes, reinterpret_cast<const void*>(kernel), blocks, block_size);
}

// The largest block size among those that keep most threads resident.
template <class Kernel, class BytesForSize>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int* min_grid_size, int* block_size,
                                                           Kernel kernel,
                                                           BytesForSize dynamic_bytes,
                                                           int size_limit = 0) {
  int multiprocessors = 0;
  cudaError_t error = cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0);
  cudaFuncAttributes attributes{};
  if (error == cudaSuccess) error = cudaFuncGetAttributes(&attributes, kernel);
  if (size_limit <= 0 || size_limit > attributes.maxThreadsPerBlock)
    size_limit = attributes.maxThreadsPerBlock;
  int most_threads = 0;
  *min_grid_size = *block_size = 0;
  for (int size = size_limit; size > 0 && error == cudaSuccess; size = (size - 1) / 32 * 32) {
    int blocks = 0;
    error =
        cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, size, dynamic_bytes(size));
    if (blocks * size > most_threads) {
      most_threads = blocks * size;
      *block_size = size;
      *min_grid_size = blocks * multiprocessors;
    }
  }
  return error;
}
template <class Kernel, class BytesForSize>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(int* min_grid_size,
                                                                    int* block_size, Kernel kernel,
                                                                    BytesForSize dynamic_bytes,
                                                                    int size_limit = 0,
                                                                    unsigned /*flags*/ = 0) {
  return cudaOccupancyMaxPotentialBlockSizeVariableSMem(min_grid_size, block_size, kernel,
                                                        dynamic_bytes, size_limit);
}
template <class Kernel>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* min_grid_size, int* block_size, Kernel kernel,
                                               size_t dynamic_bytes = 0, int size_limit = 0) {
  return cudaOccupancyMaxPotentialBlockSizeVariableSMem(
      min_grid_size, block_size, kernel, [=](int) { return dynamic_bytes; }, size_limit);
}
template <class Kernel>
cudaError_t cudaOccupancyMaxPotentialBlockSizeWithFlags(int* min_grid_size, int* block_size,
                                                        Kernel kernel, size_t dynamic_bytes = 0,
                                                        int size_limit = 0,
                                                        unsigned /*flags*/ = 0) {
  return cudaOccupancyMaxPotentialBlockSize(min_grid_size, block_size, kernel, dynamic_bytes,
                                            size_limit);
}

// The recursive filter and the prefix sum, each in one launch that reads its input once.
//
// `in` and `out` are in device memory, may be the same, and need only a float's alignment. They
// hold up to 2^30 values, all finite. `scratch` is device memory aligned to 8 bytes; each call
// clears it, so one allocation serves any number of calls that do not overlap in time.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>

// 32 bytes for each tile of 5,888 values, and 32 more. Fewer than 16 values need none.
std::size_t single_pass_scratch_bytes(int values);

// Along each row: y[0] = x[0], and y[i] = (1 - a) * x[i] + a * y[i - 1], where 0 <= a <= 1.
void filter_single_pass(const float* in, float* out, int width, int height, double a, void* scratch,
                        cudaStream_t stream = nullptr);

// Inclusive. The additions are grouped as the blocks happen to meet, so rounding can differ from
// run to run.
void prefix_sum_single_pass(const float* in, float* out, int n, void* scratch,
                            cudaStream_t stream = nullptr);

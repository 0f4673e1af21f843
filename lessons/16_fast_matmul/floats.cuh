#pragma once

#include "float4_loads.cuh"

// A float or a float4 that can be indexed. Its alignment lets one instruction move it.
template <int Count>
struct alignas(Count * sizeof(float)) Floats {
  float v[Count];
};

template <int Count>
__device__ Floats<Count> floats_at(const float* p) {
  return *reinterpret_cast<const Floats<Count>*>(p);
}

template <int Count>
__device__ void store_floats(float* p, Floats<Count> floats) {
  *reinterpret_cast<Floats<Count>*>(p) = floats;
}

// begin: another-register
// The compiler must keep this addition, which turns -0 into 0, so the result can have a register of
// its own.
__device__ inline float in_another_register(float sum) { return sum + 0.0f; }
// end: another-register

// Whether every row begins where a float4 may.
template <typename T>
__host__ __device__ bool has_aligned_rows(Matrix<T> matrix) {
  return is_aligned(matrix.data) && matrix.cols % 4 == 0;
}

#!/usr/bin/env bash
# Tests OpenMP in a .cu file. Usage: openmp.sh PATH_OF_SIM_NVCC
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cat >"$scratch/openmp.cu" <<'CUDA'
// Each of OpenMP's threads launches a kernel in a stream of its own.
#include <omp.h>

#include "libraries/require.cuh"

__global__ void put(int* cell, int value) { *cell = value; }

int main() {
  const OnDevice<int> cells(3);
#pragma omp parallel num_threads(3)
  {
    cudaStream_t stream = nullptr;
    REQUIRE_OK(cudaStreamCreate(&stream));
    put<<<1, 1, 0, stream>>>(cells.data() + omp_get_thread_num(), omp_get_num_threads());
    REQUIRE_OK(cudaStreamSynchronize(stream));
    REQUIRE_OK(cudaStreamDestroy(stream));
  }
  REQUIRE(cells.read() == std::vector<int>{3, 3, 3});
}
CUDA
"$1" -I "$(dirname "$0")" -Xcompiler -fopenmp -run -o "$scratch/openmp" "$scratch/openmp.cu"

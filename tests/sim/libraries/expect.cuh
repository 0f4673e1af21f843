// A check inside a kernel, which lets the thread go on so that no other waits for it in vain.
#pragma once

#include "require.cuh"

static __device__ int failed_line;

#define EXPECT(...) ((__VA_ARGS__) ? 0 : atomicMax(&failed_line, __LINE__))

static void require_expectations_met() {
  int line = 0;
  REQUIRE_OK(cudaGetLastError());
  REQUIRE_OK(cudaMemcpyFromSymbol(&line, failed_line, sizeof line));
  require(line == 0, "what a kernel expects", line);
}

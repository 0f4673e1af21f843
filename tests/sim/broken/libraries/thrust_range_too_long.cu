// expect: invalid-call
// prints: CUB is given 4 bytes of temporary storage, but needs [0-9]+
// prints: too_long.cu:19: error: out-of-bounds
// prints: make each range, output and temporary storage long enough
// Both faults are found inside the library, and are reported at the call.
#include <thrust/execution_policy.h>
#include <thrust/fill.h>

#include <cub/device/device_reduce.cuh>

int main() {
  int *numbers, *sum;
  void* storage;
  size_t bytes = 4;
  cudaMalloc(&numbers, 100);
  cudaMalloc(&sum, sizeof(int));
  cudaMalloc(&storage, bytes);
  cub::DeviceReduce::Sum(storage, bytes, numbers, sum, 1 << 20);  // <- here
  thrust::fill(thrust::device, numbers, numbers + 100, 7);
}

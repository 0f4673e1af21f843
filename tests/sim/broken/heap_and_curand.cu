// Mistakes with a kernel's heap, and with cuRAND.
#include <curand_kernel.h>

#include "tests/sim/faults.hpp"

namespace {

__global__ void make(int** block, int count) { *block = new int[count]; }
__global__ void set(int** block, int index) { (*block)[index] = 1; }
__global__ void get(int** block, int* out) { *out = (*block)[1]; }
__global__ void drop(int** block) { delete[] * block; }

__global__ void seed(curandState* states) { curand_init(1, threadIdx.x, 0, &states[threadIdx.x]); }
__global__ void roll(curandState* states, int stride, float* out) {
  out[threadIdx.x] = curand_uniform(&states[threadIdx.x * stride]);
}

}  // namespace

TEST_CASE("a block from a kernel's new is checked as any buffer is") {
  DeviceBuffer<int*> block(1);
  DeviceBuffer<int> out(1);
  require_silence([&] { make<<<1, 1>>>(block.data(), 4), set<<<1, 1>>>(block.data(), 3); });
  require_fault("out-of-bounds", "heap_and_curand.cu:9", [&] { set<<<1, 1>>>(block.data(), 4); });
  require_fault("uninitialized-read", "nothing has written",
                [&] { get<<<1, 1>>>(block.data(), out.data()); });
  require_fault("race", "heap_and_curand.cu:9", [&] { set<<<1, 2>>>(block.data(), 0); });
  require_fault("invalid-copy", "kernel's malloc", [&] { cudaMemset(block.download()[0], 0, 4); });
  require_silence([&] { drop<<<1, 1>>>(block.data()); });
  require_fault("use-after-free", "has been freed", [&] { set<<<1, 1>>>(block.data(), 0); });
  require_fault("use-after-free", "already free", [&] { drop<<<1, 1>>>(block.data()); });
  require_silence([&] { make<<<1, 1>>>(block.data(), 1); });
  require_fault("invalid-call", "the host frees", [&] { cudaFree(block.download()[0]); });
}

TEST_CASE("each thread needs a cuRAND state of its own, and a seeded one") {
  DeviceBuffer<curandState> states(2), unseeded(1);
  DeviceBuffer<float> out(2);
  require_silence(
      [&] { seed<<<1, 2>>>(states.data()), roll<<<1, 2>>>(states.data(), 1, out.data()); });
  require_fault("race", "heap_and_curand.cu:15",
                [&] { roll<<<1, 2>>>(states.data(), 0, out.data()); });
  require_fault("uninitialized-read", "heap_and_curand.cu:15",
                [&] { roll<<<1, 1>>>(unseeded.data(), 1, out.data()); });
}

TEST_CASE("cuRAND's calls from the host") {
  curandGenerator_t generator = nullptr;
  REQUIRE(curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT) == CURAND_STATUS_SUCCESS);
  DeviceBuffer<float> out(4);
  float on_host[4];
  require_silence([&] { curandGenerateUniform(generator, out.data(), 4); });
  require_fault("out-of-bounds", "not of bytes",
                [&] { curandGenerateUniform(generator, out.data(), 16); });
  require_fault("host-pointer", "not device memory",
                [&] { curandGenerateUniform(generator, on_host, 4); });
  require_fault("invalid-call", "2 at a time",
                [&] { curandGenerateNormal(generator, out.data(), 3, 0, 1); });
  curandDestroyGenerator(generator);
  require_fault("invalid-call", "destroyed",
                [&] { curandGenerateUniform(generator, out.data(), 4); });
}

// The API calls that describe a kernel, and set its attributes.
#include "api/call.hpp"

namespace sim {
namespace {

constexpr int kNominalRegistersPerThread = 32;

cudaError_t with_kernel(const char* call, const void* function, Body<Kernel&> body) {
  return api_call([&] {
    if (Kernel* kernel = device().modules.find_kernel(function)) return body(*kernel);
    return refuse(
        cudaErrorInvalidDeviceFunction,
        {Kind::kInvalidCall, here(), text(call, " is given something that is not a kernel"),
         "pass the name of a __global__ function"});
  });
}

cudaError_t set_carveout(Kernel& kernel, int percentage) {
  if (percentage < cudaSharedmemCarveoutDefault || percentage > cudaSharedmemCarveoutMaxShared) {
    return refuse(cudaErrorInvalidValue, {Kind::kInvalidCall, here(),
                                          text("a carve-out of ", percentage, " is out of range"),
                                          "give it as a percentage, and not in bytes"});
  }
  kernel.carveout = percentage;
  return cudaSuccess;
}

// As in CUDA, this takes no notice of __launch_bounds__.
int resident_blocks(const Kernel& kernel, unsigned block_size, std::size_t dynamic_bytes) {
  if (block_size > kMaxBlockThreads || dynamic_bytes > kernel.max_dynamic_bytes()) return 0;
  return static_cast<int>(resident_blocks_per_multiprocessor(
      block_size, kernel.code.static_shared_bytes + dynamic_bytes));
}

}  // namespace

extern "C" {

// There is no cache to configure, and banks have one width.
cudaError_t cudaFuncSetCacheConfig(const void* kernel, cudaFuncCache /*preference*/) {
  return with_kernel("cudaFuncSetCacheConfig", kernel, [](Kernel&) { return cudaSuccess; });
}

cudaError_t cudaFuncSetSharedMemConfig(const void* kernel, cudaSharedMemConfig /*banks*/) {
  return with_kernel("cudaFuncSetSharedMemConfig", kernel, [](Kernel&) { return cudaSuccess; });
}

cudaError_t cudaFuncGetName(const char** name, const void* kernel) {
  return with_kernel("cudaFuncGetName", kernel, [=](Kernel& found) {
    return answer("cudaFuncGetName", name, found.code.symbol);
  });
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel) {
  return with_kernel("cudaFuncGetAttributes", kernel, [=](Kernel& found) {
    cudaFuncAttributes known{};
    known.sharedSizeBytes = found.code.static_shared_bytes;
    known.maxThreadsPerBlock = static_cast<int>(found.code.max_threads);
    known.maxDynamicSharedSizeBytes = static_cast<int>(found.max_dynamic_bytes());
    known.preferredShmemCarveout = found.carveout;
    known.numRegs = kNominalRegistersPerThread;
    known.ptxVersion = known.binaryVersion = 10 * kComputeMajor;
    return answer("cudaFuncGetAttributes", attributes, known);
  });
}

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
  return with_kernel("cudaFuncSetAttribute", kernel, [=](Kernel& found) {
    if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) return set_carveout(found, value);
    if (value < 0 || value + found.code.static_shared_bytes > kMaxSharedBytes) {
      return refuse(cudaErrorInvalidValue,
                    {Kind::kInvalidLaunch, here(),
                     text("a block cannot have ", value, " bytes of dynamic shared memory"),
                     text("static and dynamic together may take ", kMaxSharedBytes)});
    }
    found.dynamic_shared_limit = value;
    return cudaSuccess;
  });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel,
                                                          int block_size, size_t dynamic_bytes) {
  const char* call = "cudaOccupancyMaxActiveBlocksPerMultiprocessor";
  return with_kernel(call, kernel, [=](Kernel& found) {
    if (block_size <= 0) return cudaErrorInvalidValue;
    return answer(call, blocks, resident_blocks(found, block_size, dynamic_bytes));
  });
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t* dynamic_bytes, const void* kernel,
                                                      int blocks, int block_size) {
  const char* call = "cudaOccupancyAvailableDynamicSMemPerBlock";
  return with_kernel(call, kernel, [=](Kernel& found) {
    if (block_size <= 0 || blocks <= 0 || resident_blocks(found, block_size, 0) < blocks)
      return cudaErrorInvalidValue;
    // As in CUDA, this leaves out what each block has reserved.
    const std::size_t share = kSharedBytesPerMultiprocessor / blocks / 128 * 128;
    return answer(call, dynamic_bytes,
                  std::min(found.max_dynamic_bytes(), share - found.code.static_shared_bytes));
  });
}

}  // extern "C"
}  // namespace sim

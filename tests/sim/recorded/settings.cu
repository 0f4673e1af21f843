// The settings of the card, of kernels, of streams and of pools, and the calls about peers.
#include <cstdint>

#include "probe.cuh"

__global__ void idle() {}
__host__ __device__ int bytes_for(int block_size) { return 100 * block_size; }

int attribute(cudaDeviceAttr which) {
  int value = -1;
  cudaDeviceGetAttribute(&value, which, 0);
  return value;
}

void card() {
  unsigned flags = 0;
  CALL(cudaGetDeviceFlags(&flags));
  SHOW(flags);
  CALL(cudaSetDeviceFlags(cudaDeviceScheduleSpin | cudaDeviceScheduleYield));
  CALL(cudaSetDeviceFlags(256));
  CALL(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync));
  CALL(cudaGetDeviceFlags(&flags));
  SHOW(flags);
  CALL(cudaInitDevice(1, 0, 0));
  cudaFuncCache cache{};
  CALL(cudaDeviceSetCacheConfig(cudaFuncCachePreferL1));
  CALL(cudaDeviceGetCacheConfig(&cache));
  SHOW(cache);

  for (int limit = cudaLimitMallocHeapSize; limit <= cudaLimitMaxL2FetchGranularity; ++limit) {
    size_t value = 0;
    CALL(cudaDeviceGetLimit(&value, static_cast<cudaLimit>(limit)));
    SHOW(limit, value);
  }
  size_t heap = 0;
  CALL(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 32 << 20));
  CALL(cudaDeviceGetLimit(&heap, cudaLimitMallocHeapSize));
  SHOW(heap);
  CALL(cudaDeviceSetLimit(cudaLimitDevRuntimeSyncDepth, 4));
  CALL(cudaDeviceSetLimit(cudaLimitMaxL2FetchGranularity, 256));
  CALL(cudaDeviceSetLimit(cudaLimitPersistingL2CacheSize, size_t{1} << 30));
  CALL(cudaCtxResetPersistingL2Cache());

  // The limits of textures and surfaces lie in these ranges.
  const int ranges[][2] = {{21, 30}, {42, 43}, {45, 49}, {51, 72}};
  for (const auto& range : ranges) {
    for (int number = range[0]; number <= range[1]; ++number)
      std::printf(" %d", attribute(static_cast<cudaDeviceAttr>(number)));
    std::printf("\n");
  }
  SHOW(attribute(cudaDevAttrMaxAccessPolicyWindowSize));
  SHOW(attribute(cudaDevAttrConcurrentManagedAccess));
}

void peers() {
  int value = -1;
  CALL(cudaDeviceCanAccessPeer(&value, 0, 0));
  SHOW(value);
  CALL(cudaDeviceCanAccessPeer(&value, 0, 1));
  CALL(cudaDeviceEnablePeerAccess(0, 0));
  CALL(cudaDeviceEnablePeerAccess(1, 0));
  CALL(cudaDeviceDisablePeerAccess(0));
  CALL(cudaDeviceGetP2PAttribute(&value, cudaDevP2PAttrAccessSupported, 0, 0));
  char* bytes = nullptr;
  cudaMalloc(&bytes, 8);
  cudaMemset(bytes, 1, 4);
  CALL(cudaMemcpyPeer(bytes + 4, 0, bytes, 0, 4));
  CALL(cudaMemcpyPeer(bytes + 4, 1, bytes, 0, 4));
  cudaMemcpy(&value, bytes + 4, 4, cudaMemcpyDeviceToHost);
  SHOW(value);
}

void kernels() {
  cudaFuncAttributes known{};
  cudaFuncGetAttributes(&known, idle);
  SHOW(known.preferredShmemCarveout);
  CALL(cudaFuncSetAttribute(idle, cudaFuncAttributePreferredSharedMemoryCarveout, 100));
  cudaFuncGetAttributes(&known, idle);
  SHOW(known.preferredShmemCarveout);
  const char* name = "";
  CALL(cudaFuncGetName(&name, idle));
  std::puts(name);
  for (int blocks = 1; blocks <= 16; blocks *= 4) {
    size_t bytes = 0;
    CALL(cudaOccupancyAvailableDynamicSMemPerBlock(&bytes, idle, blocks, 128));
    SHOW(blocks, bytes);
  }
  int grid = 0, block = 0;
  cudaOccupancyMaxPotentialBlockSizeVariableSMem(&grid, &block, idle, bytes_for);
  SHOW(block, grid / attribute(cudaDevAttrMultiProcessorCount));
}

void streams() {
  int least = 1, greatest = 1, priority = 1;
  unsigned flags = 0;
  cudaDeviceGetStreamPriorityRange(&least, &greatest);
  cudaStream_t urgent, plain;
  CALL(cudaStreamCreateWithPriority(&urgent, cudaStreamNonBlocking, -100));
  cudaStreamGetPriority(urgent, &priority);
  cudaStreamGetFlags(urgent, &flags);
  SHOW(least, greatest, priority, flags);

  cudaStreamAttrValue value{};
  cudaAccessPolicyWindow& window = value.accessPolicyWindow;
  const cudaStreamAttrID policy = cudaStreamAttributeAccessPolicyWindow;
  window = {nullptr, 4096, 0.5f, cudaAccessPropertyPersisting, cudaAccessPropertyPersisting};
  cudaMalloc(&window.base_ptr, 4096);
  CALL(cudaStreamSetAttribute(urgent, policy, &value));
  window.missProp = cudaAccessPropertyStreaming;
  CALL(cudaStreamSetAttribute(urgent, policy, &value));
  window.hitRatio = 60;
  CALL(cudaStreamSetAttribute(urgent, policy, &value));
  window.hitRatio = 1;
  window.num_bytes = size_t{1} << 30;
  CALL(cudaStreamSetAttribute(urgent, policy, &value));
  CALL(cudaStreamSetAttribute(urgent, cudaLaunchAttributeCooperative, &value));
  cudaStreamCreate(&plain);
  CALL(cudaStreamCopyAttributes(plain, urgent));
  CALL(cudaStreamGetAttribute(plain, policy, &value));
  cudaStreamGetPriority(plain, &priority);
  SHOW(window.num_bytes, window.hitRatio, priority);
}

void pools() {
  cudaMemPoolProps properties{};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location = {cudaMemLocationTypeDevice, 0};
  cudaMemPool_t pool, current;
  CALL(cudaMemPoolCreate(&pool, &properties));
  CALL(cudaDeviceSetMemPool(0, pool));
  char *first = nullptr, *second = nullptr;
  cudaMallocAsync(&first, 4096, nullptr);
  cudaMallocAsync(&second, 1024, pool, nullptr);
  cudaFreeAsync(first, nullptr);
  cudaDeviceSynchronize();
  std::uint64_t used = 0, peak = 0;
  int reuses = -1;
  cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemCurrent, &used);
  cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemHigh, &peak);
  cudaMemPoolGetAttribute(pool, cudaMemPoolReuseAllowOpportunistic, &reuses);
  SHOW(used, peak, reuses);
  CALL(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrUsedMemHigh, &peak));
  CALL(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrUsedMemCurrent, &used));
  cudaMemAccessDesc access{properties.location, cudaMemAccessFlagsProtReadWrite};
  CALL(cudaMemPoolSetAccess(pool, &access, 1));
  access.flags = cudaMemAccessFlagsProtNone;
  CALL(cudaMemPoolSetAccess(pool, &access, 1));
  cudaFreeAsync(second, nullptr);
  cudaDeviceSynchronize();
  CALL(cudaMemPoolDestroy(pool));
  cudaDeviceGetMemPool(&current, 0);
  cudaDeviceGetDefaultMemPool(&pool, 0);
  SHOW(current == pool);
}

int main() {
  card();
  peers();
  kernels();
  streams();
  pools();
}

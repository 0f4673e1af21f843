// Choosing the card, asking about it, and its settings.
#pragma once

#include "sim/runtime/device_attributes.hpp"
#include "sim/runtime_types.hpp"

constexpr unsigned cudaDeviceScheduleAuto = 0, cudaDeviceScheduleSpin = 1,
                   cudaDeviceScheduleYield = 2, cudaDeviceScheduleBlockingSync = 4,
                   cudaDeviceBlockingSync = 4, cudaDeviceScheduleMask = 7, cudaDeviceMapHost = 8,
                   cudaDeviceLmemResizeToMax = 16, cudaDeviceSyncMemops = 128, cudaDeviceMask = 255;
constexpr unsigned cudaInitDeviceFlagsAreValid = 1, cudaPeerAccessDefault = 0;

enum cudaFuncCache {
  cudaFuncCachePreferNone,
  cudaFuncCachePreferShared,
  cudaFuncCachePreferL1,
  cudaFuncCachePreferEqual,
};

enum cudaSharedMemConfig {
  cudaSharedMemBankSizeDefault,
  cudaSharedMemBankSizeFourByte,
  cudaSharedMemBankSizeEightByte
};

enum cudaComputeMode {
  cudaComputeModeDefault,
  cudaComputeModeExclusive,
  cudaComputeModeProhibited,
  cudaComputeModeExclusiveProcess
};

enum cudaLimit {
  cudaLimitStackSize,
  cudaLimitPrintfFifoSize,
  cudaLimitMallocHeapSize,
  cudaLimitDevRuntimeSyncDepth,
  cudaLimitDevRuntimePendingLaunchCount,
  cudaLimitMaxL2FetchGranularity,
  cudaLimitPersistingL2CacheSize
};

enum cudaDeviceP2PAttr {
  cudaDevP2PAttrPerformanceRank = 1,
  cudaDevP2PAttrAccessSupported,
  cudaDevP2PAttrNativeAtomicSupported,
  cudaDevP2PAttrCudaArrayAccessSupported
};

struct CUuuid_st {
  char bytes[16];
};
using cudaUUID_t = CUuuid_st;

struct cudaDeviceProp {
  char name[256];
  size_t totalGlobalMem, totalConstMem, memPitch;
  size_t sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor;
  size_t reservedSharedMemPerBlock, textureAlignment;
  int major, minor, multiProcessorCount, warpSize;
  int regsPerBlock, regsPerMultiprocessor;
  int maxThreadsPerBlock, maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor;
  int maxThreadsDim[3], maxGridSize[3];
  int l2CacheSize, memoryBusWidth, asyncEngineCount, concurrentKernels;
  int integrated, canMapHostMemory, unifiedAddressing, managedMemory, concurrentManagedAccess;
  int cooperativeLaunch, ECCEnabled, tccDriver, pciDomainID, pciBusID, pciDeviceID;
  int streamPrioritiesSupported, computePreemptionSupported, pageableMemoryAccess, isMultiGpuBoard;
  int globalL1CacheSupported, localL1CacheSupported, hostRegisterSupported;
  int hostRegisterReadOnlySupported, canUseHostPointerForRegisteredMem, hostNativeAtomicSupported;
  int pageableMemoryAccessUsesHostPageTables, directManagedMemAccessFromHost;
  int persistingL2CacheMaxSize, accessPolicyMaxWindowSize, memoryPoolsSupported;

  size_t texturePitchAlignment, surfaceAlignment;
  int maxTexture1D, maxTexture2D[2], maxTexture3D[3], maxTexture3DAlt[3], maxTextureCubemap;
  int maxTexture1DLayered[2], maxTexture2DLayered[3], maxTextureCubemapLayered[2];
  int maxTexture2DLinear[3], maxTexture2DGather[2], maxTexture1DMipmap, maxTexture2DMipmap[2];
  int maxSurface1D, maxSurface2D[2], maxSurface3D[3], maxSurfaceCubemap;
  int maxSurface1DLayered[2], maxSurface2DLayered[3], maxSurfaceCubemapLayered[2];

  // The simulated card has none of these.
  cudaUUID_t uuid;
  char luid[8];
  unsigned luidDeviceNodeMask, gpuPciDeviceID, gpuPciSubsystemID;
  unsigned memoryPoolSupportedHandleTypes, gpuDirectRDMAFlushWritesOptions;
  int gpuDirectRDMASupported, gpuDirectRDMAWritesOrdering, timelineSemaphoreInteropSupported;
  int sparseCudaArraySupported, deferredMappingCudaArraySupported, ipcEventSupported;
  int clusterLaunch, unifiedFunctionPointers, multiGpuBoardGroupID, mpsEnabled;
  int deviceNumaConfig, deviceNumaId, hostNumaId, hostNumaMultinodeIpcSupported;
};

extern "C" {
cudaError_t cudaGetDeviceCount(int* count);
cudaError_t cudaGetDevice(int* device);
cudaError_t cudaSetDevice(int device);
cudaError_t cudaSetDeviceFlags(unsigned flags);
cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device);
cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device);
cudaError_t cudaRuntimeGetVersion(int* version);
cudaError_t cudaDriverGetVersion(int* version);
cudaError_t cudaDeviceSynchronize();
cudaError_t cudaDeviceReset();
cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value);
cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit);
cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference);
cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* preference);
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig banks);
cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* banks);
cudaError_t cudaGetDeviceFlags(unsigned* flags);
cudaError_t cudaInitDevice(int device, unsigned device_flags, unsigned flags);
cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* wanted);
cudaError_t cudaDeviceGetPCIBusId(char* name, int room, int device);
cudaError_t cudaCtxResetPersistingL2Cache();

// There is one card, so these answer as CUDA does when it has no peer.
cudaError_t cudaDeviceCanAccessPeer(int* can_access, int device, int peer);
cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags);
cudaError_t cudaDeviceDisablePeerAccess(int peer);
cudaError_t cudaDeviceGetP2PAttribute(int* value, cudaDeviceP2PAttr attribute, int from, int to);
}

// The API calls that describe the card.
#include <climits>
#include <cstdio>

#include "api/call.hpp"

namespace sim {
namespace {

// The simulator has no clock or bus. These are plausible, so that formulas stay finite.
constexpr int kNominalClockKilohertz = 1'000'000;
constexpr int kNominalBusBits = 64;
constexpr int kRegistersPerMultiprocessor = 65536;

void set_all(int* limits, std::initializer_list<int> values) {
  std::copy(values.begin(), values.end(), limits);
}

void add_texture_limits(cudaDeviceProp& card) {
  card.textureAlignment = card.surfaceAlignment = kTextureAlignment;
  card.texturePitchAlignment = kTexturePitchAlignment;
  card.maxTexture1D = 131072;
  card.maxSurface1D = card.maxTextureCubemap = card.maxSurfaceCubemap = 32768;
  for (int* limits : {card.maxTexture2D, card.maxSurface2D}) set_all(limits, {131072, 65536});
  for (int* limits : {card.maxTexture3D, card.maxSurface3D}) set_all(limits, {16384, 16384, 16384});
  for (int* limits : {card.maxTexture1DLayered, card.maxSurface1DLayered})
    set_all(limits, {32768, 2048});
  for (int* limits : {card.maxTexture2DLayered, card.maxSurface2DLayered})
    set_all(limits, {32768, 32768, 2048});
  for (int* limits : {card.maxTextureCubemapLayered, card.maxSurfaceCubemapLayered})
    set_all(limits, {32768, 2046});
  set_all(card.maxTexture3DAlt, {8192, 8192, 32768});
  set_all(card.maxTexture2DLinear, {131072, 65000, 2097120});
  set_all(card.maxTexture2DGather, {32768, 32768});
}

std::optional<std::size_t> attribute_of(const cudaDeviceProp& card, cudaDeviceAttr attribute) {
#define SIM_ANSWER(name, number, answer) \
  if (attribute == (number)) return answer;
  SIM_DEVICE_ATTRIBUTES(SIM_ANSWER)
#undef SIM_ANSWER
  return std::nullopt;
}

}  // namespace

cudaDeviceProp device_properties() {
  cudaDeviceProp card{};
  std::snprintf(card.name, sizeof card.name, "Grid of One CPU simulator");
  card.totalGlobalMem = kDeviceMemoryBytes;
  card.totalConstMem = kMaxConstantBytes;
  card.memPitch = INT_MAX;
  card.sharedMemPerBlock = kMaxStaticSharedBytes;
  card.sharedMemPerBlockOptin = kMaxSharedBytes;
  card.sharedMemPerMultiprocessor = kSharedBytesPerMultiprocessor;
  card.reservedSharedMemPerBlock = kReservedSharedBytes;
  card.major = kComputeMajor;
  card.multiProcessorCount = kMultiprocessors;
  card.warpSize = kWarpSize;
  card.regsPerBlock = card.regsPerMultiprocessor = kRegistersPerMultiprocessor;
  card.maxThreadsPerBlock = kMaxBlockThreads;
  card.maxThreadsPerMultiProcessor = kThreadsPerMultiprocessor;
  card.maxBlocksPerMultiProcessor = kBlocksPerMultiprocessor;
  const auto set_sides = [](int* sides, dim3 limit) {
    for (const unsigned side : {limit.x, limit.y, limit.z}) *sides++ = static_cast<int>(side);
  };
  set_sides(card.maxThreadsDim, kMaxBlock);
  set_sides(card.maxGridSize, kMaxGrid);
  card.l2CacheSize = kCacheBytes;
  card.persistingL2CacheMaxSize = kMaxPersistingBytes;
  card.accessPolicyMaxWindowSize = kMaxPolicyWindowBytes;
  card.memoryBusWidth = kNominalBusBits;
  card.asyncEngineCount = 2;
  card.concurrentKernels = card.canMapHostMemory = card.unifiedAddressing = card.managedMemory = 1;
  card.cooperativeLaunch = card.hostRegisterSupported = card.streamPrioritiesSupported = 1;
  card.concurrentManagedAccess = card.memoryPoolsSupported = card.computePreemptionSupported = 1;
  card.globalL1CacheSupported = card.localL1CacheSupported = 1;
  card.canUseHostPointerForRegisteredMem = card.hostRegisterReadOnlySupported = 1;
  card.deviceNumaId = -1;
  add_texture_limits(card);
  return card;
}

}  // namespace sim

cudaError_t cudaRuntimeGetVersion(int* version) {
  return sim::answer("cudaRuntimeGetVersion", version, CUDART_VERSION);
}

cudaError_t cudaDriverGetVersion(int* version) {
  return sim::answer("cudaDriverGetVersion", version, CUDART_VERSION);
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  return sim::answer("cudaGetDeviceProperties", properties, sim::device_properties(), device);
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  return sim::query_call([=] {
    const auto found = sim::attribute_of(sim::device_properties(), attribute);
    if (!found) return cudaErrorInvalidValue;
    return sim::answer("cudaDeviceGetAttribute", value, static_cast<int>(*found), device);
  });
}

cudaError_t cudaDeviceGetPCIBusId(char* name, int room, int device) {
  return sim::query_call([=] {
    if (name == nullptr) return sim::refuse_null("cudaDeviceGetPCIBusId");
    if (device != 0) return cudaErrorInvalidDevice;
    const cudaDeviceProp card = sim::device_properties();
    const int length = std::snprintf(name, std::max(room, 0), "%04X:%02X:%02X.0", card.pciDomainID,
                                     card.pciBusID, card.pciDeviceID);
    return length < room ? cudaSuccess : cudaErrorInvalidValue;
  });
}

// Memory pools. A pool only decides how soon memory goes back to the system. Here it goes back at
// once, so a pool reserves just what is in use.
#include <cstdint>
#include <map>

#include "api/call.hpp"
#include "core/describe.hpp"

namespace sim {
namespace {

struct Pool {
  std::map<cudaMemPoolAttr, std::uint64_t> attributes{
      {cudaMemPoolReuseFollowEventDependencies, 1},
      {cudaMemPoolReuseAllowOpportunistic, 1},
      {cudaMemPoolReuseAllowInternalDependencies, 1}};
  std::vector<const Region*> allocations;

  // Brings the attributes that measure it up to date.
  void measure() {
    allocations.erase(std::remove_if(allocations.begin(), allocations.end(),
                                     [](const Region* region) { return region->is_freed; }),
                      allocations.end());
    std::uint64_t used = 0;
    for (const Region* region : allocations) used += region->bytes;
    attributes[cudaMemPoolAttrUsedMemCurrent] = attributes[cudaMemPoolAttrReservedMemCurrent] =
        used;
    for (const cudaMemPoolAttr peak : {cudaMemPoolAttrUsedMemHigh, cudaMemPoolAttrReservedMemHigh})
      attributes[peak] = std::max(attributes[peak], used);
  }
};

// A handle is a pool's number.
constexpr Address kDefaultPool = 1;

struct Pools {
  std::map<Address, Pool> live{{kDefaultPool, {}}};
  Address latest = kDefaultPool, current = kDefaultPool;
};

Pools& pools() { return lasting<Pools>(); }

cudaMemPool_t pool_handle(Address number) { return reinterpret_cast<cudaMemPool_t>(number); }

cudaError_t refuse_pool(const char* call, const char* problem, const char* cure) {
  return refuse(cudaErrorInvalidValue,
                {Kind::kInvalidCall, here(), text(call, " ", problem), cure});
}

cudaError_t with_pool(const char* call, cudaMemPool_t pool, Body<Pool&> body) {
  return api_call([&] {
    const auto found = pools().live.find(address_of(pool));
    if (found != pools().live.end()) return body(found->second);
    return refuse_pool(call, "is given a pool that does not exist",
                       "use one from cudaMemPoolCreate, before it is destroyed");
  });
}

cudaError_t refuse_device(const char* call) {
  return refuse_pool(call, "is asked for memory that is not there",
                     "ask for device 0, with an allocType of cudaMemAllocationTypePinned");
}

bool is_this_card(cudaMemLocation location) {
  return location.type == cudaMemLocationTypeDevice && location.id == 0;
}

// These are ints, and the other attributes have 64 bits.
bool is_switch(cudaMemPoolAttr attribute) { return attribute < cudaMemPoolAttrReleaseThreshold; }

cudaError_t allocate_from(const char* call, void** pointer, std::size_t bytes, cudaMemPool_t pool,
                          cudaStream_t stream) {
  return with_pool(call, pool, [=](Pool& found) {
    if (const cudaError_t error = allocate_in_order(call, pointer, bytes, stream)) return error;
    if (bytes != 0) found.allocations.push_back(find_region(address_of(*pointer)));
    found.measure();
    return cudaSuccess;
  });
}

}  // namespace

extern "C" {

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int device) {
  const char* call = "cudaDeviceGetDefaultMemPool";
  return api_call([=] {
    return device != 0 ? refuse_device(call) : answer(call, pool, pool_handle(kDefaultPool));
  });
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t* pool, int device) {
  const char* call = "cudaDeviceGetMemPool";
  return api_call([=] {
    return device != 0 ? refuse_device(call) : answer(call, pool, pool_handle(pools().current));
  });
}

cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t pool) {
  return with_pool("cudaDeviceSetMemPool", pool, [=](Pool&) {
    if (device != 0) return refuse_device("cudaDeviceSetMemPool");
    pools().current = address_of(pool);
    return cudaSuccess;
  });
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t* pool, const cudaMemPoolProps* properties) {
  return api_call([=] {
    if (pool == nullptr || properties == nullptr) return refuse_null("cudaMemPoolCreate");
    if (properties->allocType != cudaMemAllocationTypePinned || !is_this_card(properties->location))
      return refuse_device("cudaMemPoolCreate");
    pools().live[++pools().latest] = {};
    *pool = pool_handle(pools().latest);
    return cudaSuccess;
  });
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) {
  return with_pool("cudaMemPoolDestroy", pool, [=](Pool&) {
    if (address_of(pool) == kDefaultPool)
      return refuse_pool("cudaMemPoolDestroy", "is given the default pool",
                         "destroy only the pools that you create");
    if (address_of(pool) == pools().current) pools().current = kDefaultPool;
    pools().live.erase(address_of(pool));
    return cudaSuccess;
  });
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
  const char* call = "cudaMemPoolSetAttribute";
  return with_pool(call, pool, [=](Pool& found) {
    if (value == nullptr) return refuse_null(call);
    const std::uint64_t wanted = is_switch(attribute) ? *static_cast<const unsigned*>(value)
                                                      : *static_cast<const std::uint64_t*>(value);
    const bool is_peak =
        attribute == cudaMemPoolAttrUsedMemHigh || attribute == cudaMemPoolAttrReservedMemHigh;
    if (is_peak ? wanted != 0 : attribute > cudaMemPoolAttrReleaseThreshold)
      return refuse_pool(call, "is told to change a measurement",
                         "only a peak can be set, and only to 0");
    found.attributes[attribute] = wanted;
    found.measure();
    return cudaSuccess;
  });
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
  const char* call = "cudaMemPoolGetAttribute";
  return with_pool(call, pool, [=](Pool& found) {
    found.measure();
    const std::uint64_t known = found.attributes[attribute];
    return is_switch(attribute) ? answer(call, static_cast<int*>(value), static_cast<int>(known))
                                : answer(call, static_cast<std::uint64_t*>(value), known);
  });
}

cudaError_t cudaMemPoolSetAccess(cudaMemPool_t pool, const cudaMemAccessDesc* wishes,
                                 size_t count) {
  return with_pool("cudaMemPoolSetAccess", pool, [=](Pool&) {
    const bool changes_nothing =
        std::all_of(wishes, wishes + count, [](const cudaMemAccessDesc& wish) {
          return is_this_card(wish.location) && wish.flags == cudaMemAccessFlagsProtReadWrite;
        });
    return changes_nothing ? cudaSuccess : cudaErrorInvalidDevice;
  });
}

cudaError_t cudaMemPoolGetAccess(cudaMemAccessFlags* flags, cudaMemPool_t pool,
                                 cudaMemLocation* location) {
  const char* call = "cudaMemPoolGetAccess";
  return with_pool(call, pool, [=](Pool&) {
    if (location == nullptr || !is_this_card(*location)) return refuse_device(call);
    return answer(call, flags, cudaMemAccessFlagsProtReadWrite);
  });
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t /*keep*/) {
  return with_pool("cudaMemPoolTrimTo", pool, [](Pool&) { return cudaSuccess; });
}

cudaError_t cudaMallocAsync(void** pointer, size_t bytes, cudaStream_t stream) {
  const DeviceLock lock(device().mutex);
  return allocate_from("cudaMallocAsync", pointer, bytes, pool_handle(pools().current), stream);
}

cudaError_t cudaMallocFromPoolAsync(void** pointer, size_t bytes, cudaMemPool_t pool,
                                    cudaStream_t stream) {
  return allocate_from("cudaMallocFromPoolAsync", pointer, bytes, pool, stream);
}

}  // extern "C"
}  // namespace sim

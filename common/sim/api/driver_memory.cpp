// The driver's calls that allocate, copy and fill.
#include "api/driver_call.hpp"
#include "api/transfers.hpp"

namespace sim {
namespace {

// The context owns what `allocate` gives, and frees it when it is destroyed.
template <class Pointer>
CUresult allocate_in_context(const char* call, Pointer* pointer, std::size_t bytes,
                             Body<void**> allocate) {
  return driver_call(call, [&] {
    if (pointer == nullptr) return refuse_null(call);
    if (bytes == 0) {
      return refuse_call(CUDA_ERROR_INVALID_VALUE, text(call, " asks for no bytes"),
                         "skip the allocation when there is nothing to hold");
    }
    void* made = nullptr;
    if (const cudaError_t error = allocate(&made)) return error;
    current_context().allocations.insert(address_of(made));
    *pointer = reinterpret_cast<Pointer>(made);
    return cudaSuccess;
  });
}

CUresult free_in_context(const char* call, void* pointer, cudaError_t (*release)(void*)) {
  return driver_call(call, [=] {
    const cudaError_t error = release(pointer);
    if (error == cudaSuccess) current_context().allocations.erase(address_of(pointer));
    return error;
  });
}

// With a stream, each of these two is asynchronous.
CUresult copy_bytes(const char* call, void* to, const void* from, std::size_t bytes,
                    cudaMemcpyKind kind, std::optional<CUstream> stream = {}) {
  const Transfer transfer{
      call, {to, bytes}, bytes, 1, stream.value_or(nullptr), stream.has_value()};
  return driver_call(call, [&] {
    return bytes == 0 ? cudaSuccess : copy(transfer, {from, bytes}, kind);
  });
}

CUresult fill_elements(const char* call, CUdeviceptr to, FillPattern pattern, std::size_t count,
                       std::optional<CUstream> stream = {}) {
  return driver_call(call, [&] {
    if (count == 0) return cudaSuccess;
    if (to % pattern.bytes != 0) {
      return refuse(cudaErrorInvalidValue,
                    {Kind::kMisaligned, here(),
                     text(call, " is given an address that is no multiple of ", pattern.bytes),
                     "a CUdeviceptr counts in bytes, so multiply an index by the element's size"});
    }
    const std::size_t bytes = std::min(count, SIZE_MAX / pattern.bytes) * pattern.bytes;
    return fill(
        {call, {pointer_to(to), bytes}, bytes, 1, stream.value_or(nullptr), stream.has_value()},
        pattern);
  });
}

}  // namespace

extern "C" {

CUresult cuMemAlloc(CUdeviceptr* pointer, size_t bytes) {
  return allocate_in_context(__func__, pointer, bytes, [=](void** made) {
    return allocate_on_device("cuMemAlloc", made, bytes);
  });
}

CUresult cuMemAllocPitch(CUdeviceptr* pointer, size_t* pitch, size_t width, size_t height,
                         unsigned element_bytes) {
  return allocate_in_context(__func__, pointer, std::min(width, height), [=](void** made) {
    if (element_bytes == 4 || element_bytes == 8 || element_bytes == 16)
      return ::cudaMallocPitch(made, pitch, width, height);
    return refuse_call(CUDA_ERROR_INVALID_VALUE,
                       text("cuMemAllocPitch takes no elements of ", element_bytes, " bytes"),
                       "give 4, 8 or 16");
  });
}

CUresult cuMemAllocManaged(CUdeviceptr* pointer, size_t bytes, unsigned flags) {
  return allocate_in_context(__func__, pointer, bytes,
                             [=](void** made) { return ::cudaMallocManaged(made, bytes, flags); });
}

CUresult cuMemHostAlloc(void** pointer, size_t bytes, unsigned flags) {
  if (bytes == 0) return driver_call(__func__, [=] { return ::cudaHostAlloc(pointer, 0, flags); });
  return allocate_in_context(__func__, pointer, bytes,
                             [=](void** made) { return ::cudaHostAlloc(made, bytes, flags); });
}

CUresult cuMemAllocHost(void** pointer, size_t bytes) {
  return ::cuMemHostAlloc(pointer, bytes, 0);
}

CUresult cuMemFree(CUdeviceptr pointer) {
  return free_in_context(__func__, pointer_to(pointer), ::cudaFree);
}

CUresult cuMemFreeHost(void* pointer) { return free_in_context(__func__, pointer, ::cudaFreeHost); }

CUresult cuMemHostGetDevicePointer(CUdeviceptr* device_pointer, void* host_pointer,
                                   unsigned flags) {
  return driver_call(__func__, [=] {
    void* found = nullptr;
    if (const cudaError_t error = ::cudaHostGetDevicePointer(&found, host_pointer, flags))
      return error;
    return answer<CUdeviceptr>("cuMemHostGetDevicePointer", device_pointer, address_of(found));
  });
}

CUresult cuMemGetInfo(size_t* free_bytes, size_t* total_bytes) {
  return driver_call(__func__, [=] { return ::cudaMemGetInfo(free_bytes, total_bytes); });
}

CUresult cuMemGetAddressRange(CUdeviceptr* base, size_t* bytes, CUdeviceptr pointer) {
  return driver_call(__func__, [=] {
    const Region* region = find_region(pointer);
    if (region == nullptr || !region->holds(pointer, 1)) return cudaErrorSymbolNotFound;
    if (base != nullptr) *base = region->begin;
    if (bytes != nullptr) *bytes = region->bytes;
    return cudaSuccess;
  });
}

CUresult cuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t bytes) {
  return copy_bytes(__func__, pointer_to(to), pointer_to(from), bytes, cudaMemcpyDefault);
}

CUresult cuMemcpyHtoD(CUdeviceptr to, const void* from, size_t bytes) {
  return copy_bytes(__func__, pointer_to(to), from, bytes, cudaMemcpyHostToDevice);
}

CUresult cuMemcpyDtoH(void* to, CUdeviceptr from, size_t bytes) {
  return copy_bytes(__func__, to, pointer_to(from), bytes, cudaMemcpyDeviceToHost);
}

CUresult cuMemcpyDtoD(CUdeviceptr to, CUdeviceptr from, size_t bytes) {
  return copy_bytes(__func__, pointer_to(to), pointer_to(from), bytes, cudaMemcpyDeviceToDevice);
}

CUresult cuMemsetD8(CUdeviceptr to, unsigned char value, size_t count) {
  return fill_elements(__func__, to, {value, 1}, count);
}

CUresult cuMemsetD16(CUdeviceptr to, unsigned short value, size_t count) {
  return fill_elements(__func__, to, {value, 2}, count);
}

CUresult cuMemsetD32(CUdeviceptr to, unsigned value, size_t count) {
  return fill_elements(__func__, to, {static_cast<int>(value), 4}, count);
}

CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream) {
  return copy_bytes(__func__, pointer_to(to), pointer_to(from), bytes, cudaMemcpyDefault, stream);
}

CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void* from, size_t bytes, CUstream stream) {
  return copy_bytes(__func__, pointer_to(to), from, bytes, cudaMemcpyHostToDevice, stream);
}

CUresult cuMemcpyDtoHAsync(void* to, CUdeviceptr from, size_t bytes, CUstream stream) {
  return copy_bytes(__func__, to, pointer_to(from), bytes, cudaMemcpyDeviceToHost, stream);
}

CUresult cuMemcpyDtoDAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream) {
  return copy_bytes(__func__, pointer_to(to), pointer_to(from), bytes, cudaMemcpyDeviceToDevice,
                    stream);
}

CUresult cuMemsetD8Async(CUdeviceptr to, unsigned char value, size_t count, CUstream stream) {
  return fill_elements(__func__, to, {value, 1}, count, stream);
}

CUresult cuMemsetD16Async(CUdeviceptr to, unsigned short value, size_t count, CUstream stream) {
  return fill_elements(__func__, to, {value, 2}, count, stream);
}

CUresult cuMemsetD32Async(CUdeviceptr to, unsigned value, size_t count, CUstream stream) {
  return fill_elements(__func__, to, {static_cast<int>(value), 4}, count, stream);
}

}  // extern "C"
}  // namespace sim

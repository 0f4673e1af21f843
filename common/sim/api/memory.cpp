// The API calls that allocate, free and register memory.
#include "api/call.hpp"
#include "api/capture.hpp"
#include "core/crashes.hpp"
#include "core/describe.hpp"
#include "core/host_accesses.hpp"

namespace sim {
namespace {

constexpr std::size_t kPitchAlignment = 512;

// With a GPU, the host crashes here.
void stop_if_on_device(const char* call, Address result) {
  const Region* region = find_region(result);
  if (region == nullptr || region->is_host_visible() || !region->holds(result, 1)) return;
  Report fault(
      Kind::kDevicePointer, here(),
      text(call, " is told to put its pointer in device memory, which the host cannot write"),
      "keep the pointer on the host, and then copy it over with cudaMemcpy; for a matrix, one flat "
      "array is simpler");
  add_region_notes(fault, *region);
  end_program(fault);
}

cudaError_t allocate_for(
    const char* call, Space space, void** pointer, std::size_t bytes,
    const std::function<void(Region&)>& then = [](Region&) {}) {
  if (pointer != nullptr && bytes == 0) {
    *pointer = nullptr;
    return cudaSuccess;
  }
  return api_call([&] {
    if (pointer == nullptr) return refuse_null(call);
    stop_if_on_device(call, address_of(pointer));
    *pointer = nullptr;
    if (const cudaError_t error = forbid_in_strict_capture(call)) return error;
    Region* region = device().allocate(space, bytes);
    if (region == nullptr) {
      const Report fault(
          Kind::kOutOfMemory, here(),
          text(call, " asks for ", bytes, " bytes, and the simulated card has ",
               device().arena.free_device_bytes(), " free"),
          "look for a negative or overflowed size, or for buffers that are never freed; "
          "if the failure is expected, clear it with cudaGetLastError()");
      if (kChecked) hold_report(Hold::kMayBeHandled, fault);
      return cudaErrorMemoryAllocation;
    }
    catch_crashes();
    *pointer = reinterpret_cast<void*>(region->begin);
    then(*region);
    return cudaSuccess;
  });
}

// With a stream, the memory is freed in that stream's order.
cudaError_t free_for(const char* call, bool wants_pinned, void* pointer, Stream* stream = nullptr) {
  if (pointer == nullptr) return cudaSuccess;
  Region* region = find_region(address_of(pointer));
  const bool is_allocation = region != nullptr && region->origin == Origin::kAllocated;
  if (is_allocation && region->is_freed) {
    Report fault(Kind::kUseAfterFree, here(), text(call, " frees memory that is already free"),
                 kFreedCure);
    add_region_notes(fault, *region);
    return refuse(cudaErrorInvalidValue, fault);
  }
  if (!is_allocation || (region->space == Space::kPinned) != wants_pinned) {
    return refuse(
        cudaErrorInvalidValue,
        {is_allocation && wants_pinned ? Kind::kDevicePointer : Kind::kHostPointer, here(),
         text(call, " is given a pointer that did not come from ",
              wants_pinned ? "cudaMallocHost" : "cudaMalloc"),
         "pair cudaMalloc with cudaFree, cudaMallocHost with cudaFreeHost, and malloc "
         "with free; the pointer takes no &"});
  }
  if (region->begin != address_of(pointer)) {
    return refuse(cudaErrorInvalidValue,
                  {Kind::kInvalidCall, here(),
                   text(call, " is given a pointer into the middle of an allocation"),
                   "keep the pointer that the allocation returned, and free that"});
  }
  if (stream != nullptr) {
    device().submit(
        {*stream, call, nullptr, [&] { announce(&Observer::on_ordered_free, *region); }});
  }
  device().deallocate(*region);
  return cudaSuccess;
}

cudaError_t wait_and_free(const char* call, bool wants_pinned, void* pointer) {
  return api_call([=] {
    if (const cudaError_t error = forbid_in_strict_capture(call)) return error;
    if (pointer != nullptr) device().wait();
    return free_for(call, wants_pinned, pointer);
  });
}

}  // namespace

cudaError_t allocate_on_device(const char* call, void** pointer, std::size_t bytes) {
  return allocate_for(call, Space::kGlobal, pointer, bytes);
}

cudaError_t allocate_in_order(const char* call, void** pointer, std::size_t bytes,
                              cudaStream_t stream) {
  return with_stream(stream, [=](Stream& queue) {
    stop_if_capturing(stream, call);
    return allocate_for(call, Space::kGlobal, pointer, bytes, [&](Region& region) {
      device().submit(
          {queue, call, nullptr, [&] { announce(&Observer::on_ordered_allocate, region); }});
    });
  });
}

}  // namespace sim

using sim::api_call;
using sim::Kind;
using sim::Space;

cudaError_t cudaMalloc(void** pointer, size_t bytes) {
  return sim::allocate_for("cudaMalloc", Space::kGlobal, pointer, bytes);
}

cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
  return api_call([=] {
    if (pitch == nullptr) return sim::refuse_null("cudaMallocPitch");
    *pitch = height == 0 ? 0 : sim::round_up(width, sim::kPitchAlignment);
    size_t bytes = 0;
    if ((height != 0 && *pitch < width) || __builtin_mul_overflow(*pitch, height, &bytes))
      bytes = SIZE_MAX;
    return sim::allocate_for("cudaMallocPitch", Space::kGlobal, pointer, bytes,
                             [=](sim::Region& region) {
                               region.pitch = *pitch;
                               region.row_bytes = width;
                             });
  });
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* pointer, cudaExtent extent) {
  if (pointer == nullptr) return api_call([] { return sim::refuse_null("cudaMalloc3D"); });
  *pointer = {nullptr, 0, extent.width, extent.height};
  size_t rows = 0;
  if (__builtin_mul_overflow(extent.height, extent.depth, &rows)) rows = SIZE_MAX;
  return cudaMallocPitch(&pointer->ptr, &pointer->pitch, extent.width, rows);
}

cudaError_t cudaMallocManaged(void** pointer, size_t bytes, unsigned /*flags*/) {
  return sim::allocate_for("cudaMallocManaged", Space::kManaged, pointer, bytes);
}

cudaError_t cudaMallocHost(void** pointer, size_t bytes) {
  return sim::allocate_for("cudaMallocHost", Space::kPinned, pointer, bytes);
}

// With unified addressing all pinned memory is mapped and portable, whatever the flags say.
cudaError_t cudaHostAlloc(void** pointer, size_t bytes, unsigned flags) {
  if (flags >= 2 * cudaHostAllocWriteCombined)
    return api_call([=] { return sim::refuse_flags("cudaHostAlloc", flags); });
  return sim::allocate_for("cudaHostAlloc", Space::kPinned, pointer, bytes);
}

cudaError_t cudaFree(void* pointer) { return sim::wait_and_free("cudaFree", false, pointer); }

cudaError_t cudaFreeHost(void* pointer) {
  return sim::wait_and_free("cudaFreeHost", true, pointer);
}

cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream) {
  return api_call([=] {
    sim::Stream* queue = sim::device().timeline.find(stream);
    sim::stop_if_capturing(stream, "cudaFreeAsync");
    return queue == nullptr ? sim::refuse_stream()
                            : sim::free_for("cudaFreeAsync", false, pointer, queue);
  });
}

cudaError_t cudaHostRegister(void* pointer, size_t bytes, unsigned flags) {
  return api_call([=] {
    if (flags >= 2 * cudaHostRegisterReadOnly) return sim::refuse_flags("cudaHostRegister", flags);
    const sim::Address begin = sim::address_of(pointer);
    if (pointer == nullptr || bytes == 0) {
      return sim::refuse(cudaErrorInvalidValue,
                         {Kind::kInvalidCall, sim::here(), "cudaHostRegister is given no memory",
                          "pass a host buffer and its size in bytes"});
    }
    if (const sim::Region* known = sim::find_region_in({begin, bytes})) {
      return sim::refuse(known->origin == sim::Origin::kRegistered
                             ? cudaErrorHostMemoryAlreadyRegistered
                             : cudaErrorInvalidValue,
                         {Kind::kInvalidCall, sim::here(), "CUDA knows some of this memory already",
                          "register ordinary host memory, and only once"});
    }
    sim::Region& region =
        sim::add_region(Space::kPinned, sim::Origin::kRegistered, begin, bytes, 0);
    region.allocated_at = sim::here();
    ++sim::device().activity.registered;
    sim::watch_host_accesses({begin, bytes});
    sim::announce(&sim::Observer::on_allocate, region);
    return cudaSuccess;
  });
}

cudaError_t cudaHostUnregister(void* pointer) {
  return api_call([=] {
    sim::Region* region = sim::find_region(sim::address_of(pointer));
    if (region == nullptr || region->origin != sim::Origin::kRegistered ||
        region->begin != sim::address_of(pointer)) {
      return sim::refuse(region == nullptr && pointer != nullptr ? cudaErrorHostMemoryNotRegistered
                                                                 : cudaErrorInvalidValue,
                         {Kind::kInvalidCall, sim::here(), "this memory is not registered",
                          "pass the pointer that cudaHostRegister was given, once"});
    }
    sim::device().wait();
    sim::announce(&sim::Observer::on_free, *region);
    ++sim::device().activity.unregistered;
    sim::retire_region(*region);
    sim::forget_region(*region);
    return cudaSuccess;
  });
}

cudaError_t cudaHostGetDevicePointer(void** device_pointer, void* host_pointer, unsigned flags) {
  return api_call([=] {
    if (flags != 0) return sim::refuse_flags("cudaHostGetDevicePointer", flags);
    if (device_pointer == nullptr) return sim::refuse_null("cudaHostGetDevicePointer");
    const sim::Region* region = sim::find_region(sim::address_of(host_pointer));
    if (region == nullptr || !region->is_host_visible() || region->is_freed) {
      return sim::refuse(cudaErrorInvalidValue,
                         {Kind::kHostPointer, sim::here(), "this host memory is not pinned",
                          "allocate it with cudaHostAlloc, or pin it with cudaHostRegister"});
    }
    *device_pointer = host_pointer;
    return cudaSuccess;
  });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
  return sim::query_call([=] {
    if (attributes == nullptr) return sim::refuse_null("cudaPointerGetAttributes");
    void* const address = const_cast<void*>(pointer);
    const sim::Region* region = sim::find_region(sim::address_of(pointer));
    if (region == nullptr || !region->holds(sim::address_of(pointer), 1)) {
      *attributes = {cudaMemoryTypeUnregistered, -2, nullptr, address};
    } else if (region->is_host_visible()) {
      const bool is_pinned = region->space == Space::kPinned;
      *attributes = {is_pinned ? cudaMemoryTypeHost : cudaMemoryTypeManaged, 0, address, address};
    } else {
      *attributes = {cudaMemoryTypeDevice, 0, address, nullptr};
    }
    return cudaSuccess;
  });
}

cudaError_t cudaMemGetInfo(size_t* free_bytes, size_t* total_bytes) {
  return api_call([=] {
    if (free_bytes != nullptr) *free_bytes = sim::device().arena.free_device_bytes();
    if (total_bytes != nullptr) *total_bytes = sim::kDeviceMemoryBytes;
    return cudaSuccess;
  });
}

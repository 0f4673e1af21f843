// Says what is wrong with a pointer that points to nothing valid.
#include <cstring>

#include "core/describe.hpp"
#include "core/fibers.hpp"
#include "platform/pages.hpp"

// The linker marks where the program's constants, its tables of virtual functions among them, lie.
extern "C" char __executable_start, __data_start;

namespace sim {
namespace {

constexpr Address kNullPageBytes = Address{1} << 20;

// An unsigned index that goes below zero comes out just below 2^32.
bool has_wrapped(const Region& region, const BadAccess& access) {
  constexpr std::size_t kWrap = std::size_t{1} << 32, kNear = std::size_t{1} << 20;
  const Site* site = access.site;
  if (site == nullptr || (site->parameter < 0 && site->variable == nullptr)) return false;
  const bool is_variable = site->variable != nullptr;
  const Address begin =
      is_variable ? region.begin : current_launch->pointer_argument(site->parameter);
  const std::size_t element =
      is_variable ? site->variable->element_bytes
                  : current_launch->kernel.code.parameters[site->parameter].element_bytes;
  return kWrap - 1 - (access.address - begin) / element < kNear;
}

const char* overrun_cure(const Region& region, const BadAccess& access) {
  if (has_wrapped(region, access)) return kUnsignedIndexCure;
  if (region.origin != Origin::kDeclared) {
    if (access.site != nullptr && access.site->is_in_library != 0) {
      return "Thrust and CUB never resize anything: make each range, output and temporary storage "
             "long enough";
    }
    return "guard the index, as in if (i < n), and allocate n * sizeof(element) bytes";
  }
  return region.variable == nullptr || region.variable->address == nullptr
             ? "give the launch the array's size in bytes: <<<blocks, threads, bytes>>>"
             : "make the array large enough for every thread and any halo, or guard the index";
}

Report outside_region(const std::string& subject, const BadAccess& access, const Region& region) {
  const std::string element = element_at(region, access.address, access.site);
  Report fault = region.is_freed
                     ? Report(Kind::kUseAfterFree, access.place,
                              text(subject, " ", element, ", which has been freed"), kFreedCure)
                     : Report(Kind::kOutOfBounds, access.place,
                              text(subject, " ", element, ", but ",
                                   extent_of(region, access.address, access.site)),
                              overrun_cure(region, access));
  add_region_notes(fault, region);
  return fault;
}

Report through_null(const std::string& subject, const Place& place) {
  return {Kind::kNullPointer, place, text(subject, " memory through a null pointer"),
          "allocate the buffer first, and check that the allocation succeeded; cudaMalloc needs "
          "the & of this very pointer, not of a copy"};
}

// The parameter that the pointer came from, or else the one that points nearest below it.
std::optional<std::size_t> likely_parameter(const BadAccess& access) {
  if (access.site != nullptr && access.site->parameter >= 0) return access.site->parameter;
  std::optional<std::size_t> nearest;
  for (std::size_t i = 0; i < current_launch->kernel.code.parameter_count; ++i) {
    const Address begin = current_launch->pointer_argument(i);
    if (begin == 0 || access.address - begin >= kDeviceMemoryBytes) continue;
    if (!nearest || begin > current_launch->pointer_argument(*nearest)) nearest = i;
  }
  return nearest;
}

Report in_host_memory(const std::string& subject, const BadAccess& access) {
  const char* usual_cure =
      "a kernel needs pointers from cudaMalloc, and so do any pointers inside the data";
  if (const auto index = likely_parameter(access)) {
    const Parameter& parameter = current_launch->kernel.code.parameters[*index];
    const std::string name = parameter.name;
    if (parameter.is_reference != 0) {
      return {
          Kind::kHostPointer, access.place,
          text(subject, " ", name, ", but the reference ", name, " points to host memory"),
          "a kernel's parameter cannot refer to a host variable: drop the & to pass it by value, "
          "or for a result pass a pointer from cudaMalloc"};
    }
    const auto offset =
        static_cast<std::ptrdiff_t>(access.address - current_launch->pointer_argument(*index));
    return {
        Kind::kHostPointer, access.place,
        text(subject, " ", name, "[", offset / static_cast<std::ptrdiff_t>(parameter.element_bytes),
             "], but ", name, " points to host memory"),
        usual_cure};
  }
  if (access.address >= address_of(&__executable_start) &&
      access.address < address_of(&__data_start)) {
    return {Kind::kHostPointer, access.place,
            text(subject, " one of the host's constants, by an address that came inside an object"),
            "an object made on the host holds host addresses, for its virtual functions and its "
            "strings: make it in a kernel, or copy only plain data"};
  }
  Report fault(Kind::kHostPointer, access.place, text(subject, " memory that is not the device's"),
               usual_cure);
  if (!is_mapped(access.address, 1)) {
    fault.cure +=
        ". This is no address at all: look for a pointer that was never set, or for numbers that "
        "are read as pointers, as when a 2-D array is passed as a T**";
  } else if (std::strstr(current_launch->kernel.code.name, "(lambda") != nullptr) {
    fault.cure += ". A lambda reaches members through the host's this: capture [*this]";
  }
  return fault;
}

Report describe_device_access(const BadAccess& access) {
  const std::string subject = text(who(*current_thread), " ", access.verb);
  if (access.meant != nullptr) return outside_region(subject, access, *access.meant);
  const auto parameter = likely_parameter(access);
  const Address pointer = parameter ? current_launch->pointer_argument(*parameter) : access.address;
  if (pointer < kNullPageBytes) return through_null(subject, access.place);
  for (const Address address : {access.address, pointer}) {
    if (const Region* region = find_region(address))
      return outside_region(subject, access, *region);
  }
  if (is_in_thread_stack(access.address)) {
    return {Kind::kOutOfBounds, access.place, text(subject, " local memory that is not its own"),
            "keep within local arrays, and share data through __shared__ or global memory"};
  }
  if (device().arena.range().holds(access.address) || access.address == kUnknownAddress) {
    return {Kind::kOutOfBounds, access.place, text(subject, " memory far outside every allocation"),
            "look for an index that is negative, overflowed or never set"};
  }
  return in_host_memory(subject, access);
}

Report describe_host_access(const BadAccess& access) {
  const std::string subject = text("the host ", access.verb);
  if (access.address < kNullPageBytes) return through_null(subject, access.place);
  const Region* region = find_region(access.address);
  if (region == nullptr) {
    return {Kind::kCrash, access.place, text(subject, " memory that it does not own"),
            "look for an overrun of a host buffer, or a pointer that was never set"};
  }
  if (region->is_freed || region->is_host_visible())
    return outside_region(subject, access, *region);
  Report fault(
      Kind::kDevicePointer, access.place,
      text(subject, " ", element_at(*region, access.address), ", which is device memory"),
      region->origin == Origin::kDeclared
          ? "reach it with cudaMemcpyToSymbol and cudaMemcpyFromSymbol"
          : "copy the data with cudaMemcpy and use the copy; free the buffer with cudaFree");
  add_region_notes(fault, *region);
  return fault;
}

class Pointers final : public Observer {
 public:
  void on_bad_access(const BadAccess& access) override {
    report_in_kernel(describe_device_access(access));
  }

  void on_bad_host_access(const BadAccess& access, bool can_go_on) override {
    if (!can_go_on) end_program(describe_host_access(access));
    report(describe_host_access(access));
  }

  void on_launch_begin(Launch& launch) override {
    for (std::size_t i = 0; i < launch.kernel.code.parameter_count; ++i) {
      const auto stand_in = device().modules.find_stand_in(launch.pointer_argument(i));
      if (!stand_in || stand_in->region->is_host_visible()) continue;
      report({Kind::kHostPointer, launch.place,
              text("the argument ", launch.kernel.code.parameters[i].name,
                   " is the host's address for ", stand_in->region->variable->name,
                   ", which is not its address on the device"),
              "use the variable by name inside the kernel, or get a pointer from "
              "cudaGetSymbolAddress"});
      launch.is_abandoned = true;
      launch.error = cudaErrorIllegalAddress;
    }
  }
};

SIM_OBSERVER(Pointers)

}  // namespace
}  // namespace sim

// What PTX sees of the device: its special registers, and its 32-bit addresses in shared memory.
#include "core/threads.hpp"
#include "sim/ptx_calls.hpp"

namespace sim {
namespace {

// Shared arrays are variables of the program, and so lie within 2 GiB of any other.
Address shared_origin() {
  return address_of(&sim_settled_stamp) / kSharedAlignment * kSharedAlignment;
}

}  // namespace

extern "C" {

std::uint64_t sim_device_special_register(Site* site, unsigned which) {
  const Thread& thread = *current_thread;
  const Launch& launch = *current_launch;
  const unsigned lane = thread.lane_bit();
  unsigned index = 0;
#define SIM_REGISTER_VALUE(text, value) \
  if (which == index++) return (value);
  SIM_SPECIAL_REGISTERS(SIM_REGISTER_VALUE)
#undef SIM_REGISTER_VALUE
  return 0;
}

std::size_t sim_device_to_shared_address(Site* /*site*/, const void* pointer) {
  return static_cast<std::uint32_t>(address_of(pointer) - shared_origin());
}

void* sim_device_from_shared_address(Site* /*site*/, std::size_t address) {
  return reinterpret_cast<void*>(shared_origin() + static_cast<std::int32_t>(address));
}

}  // extern "C"
}  // namespace sim

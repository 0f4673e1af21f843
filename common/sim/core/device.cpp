#include "core/device.hpp"

#include <cstdio>

#include "core/host_accesses.hpp"
#include "core/observer.hpp"

namespace sim {

void Device::submit(const Command& command) {
  timeline.advance(command.stream);
  if (failure != cudaSuccess) return;  // a failed device runs nothing more
  recheck_host_accesses();
  announce(&Observer::on_command_begin, command);
  command.run();
  announce(&Observer::on_command_end, command);
}

void Device::wait_for(const Clock& clock) {
  timeline.note_wait(clock);
  announce(&Observer::on_wait, timeline.awaited());
  flush_output();
  sticky = failure;
}

void Device::flush_output() {
  std::fwrite(output.data(), 1, output.size(), stdout);
  output.clear();
}

Region* Device::allocate(Space space, std::size_t bytes) {
  Region* region = arena.allocate(space, bytes);
  if (region == nullptr) return nullptr;
  region->allocated_at = here();
  watch_host_accesses(arena.range());
  ++activity.allocations;
  if (space != Space::kPinned) activity.allocated_device_bytes += bytes;
  announce(&Observer::on_allocate, *region);
  return region;
}

void Device::deallocate(Region& region) {
  announce(&Observer::on_free, region);
  arena.deallocate(region);
  recheck_host_accesses();
  ++activity.frees;
}

void Device::reset() {
  wait();
  announce(&Observer::on_shutdown);
  heap = {};
  while (!arena.live().empty()) deallocate(*arena.live().begin()->second);
  modules.reset();
  timeline.destroy_all();
  settings = {};
  stack_bytes = kDefaultStackBytes;
  failure = sticky = cudaSuccess;
}

}  // namespace sim

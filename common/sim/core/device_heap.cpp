#include "core/device_heap.hpp"

#include "core/crashes.hpp"
#include "core/describe.hpp"
#include "platform/pages.hpp"

namespace sim {

extern "C" {

// A GPU spends some of the heap on keeping track of its blocks, so there it runs out sooner.
void* sim_device_malloc(Site* site, std::size_t bytes) {
  const RuntimeScope scope;
  DeviceHeap& heap = device().heap;
  const std::size_t limit = device().settings.limits.at(cudaLimitMallocHeapSize);
  if (heap.bytes > limit || bytes > limit - heap.bytes) return nullptr;
  Region* block = device().arena.allocate(Space::kGlobal, bytes);
  if (block == nullptr) return nullptr;
  // It stays open: thousands of blocks that opened one by one would use up the process's mappings.
  block->is_open = set_open(whole_pages(block->with_gaps().begin, block->with_gaps().bytes), true);
  block->allocated_at = place_of(*site);
  heap.blocks.insert(block);
  heap.bytes += bytes;
  announce(&Observer::on_allocate, *block);
  return reinterpret_cast<void*>(block->begin);
}

void sim_device_free(Site* site, void* pointer) {
  if (pointer == nullptr) return;
  const RuntimeScope scope;
  Region* block = find_region(address_of(pointer));
  if (block == nullptr || block->begin != address_of(pointer) ||
      device().heap.blocks.erase(block) == 0) {
    const bool is_freed = block != nullptr && block->is_freed;
    Report fault(is_freed ? Kind::kUseAfterFree : Kind::kInvalidCall, place_of(*site),
                 text(who(*current_thread), " frees memory that ",
                      is_freed ? "is already free" : "did not come from a kernel's malloc or new"),
                 is_freed ? "let one thread free it, once"
                          : "free what cudaMalloc gave with cudaFree, on the host");
    if (block != nullptr) add_region_notes(fault, *block);
    stop_for(fault, cudaErrorLaunchFailure);
  }
  device().heap.bytes -= block->bytes;
  announce(&Observer::on_free, *block);
  device().arena.deallocate(*block);
  block->freed_at = place_of(*site);
}

}  // extern "C"
}  // namespace sim

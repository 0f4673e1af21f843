#include "core/accesses.hpp"

#include "core/describe.hpp"
#include "core/polling.hpp"

namespace sim {
namespace {

// How often a thread gives way between a global load and a store, so that racy code goes wrong.
constexpr unsigned kUpdatesPerPause = 2;
constexpr unsigned kStoresPerPause = 16;

const Region* region_meant_by(const Site& site) {
  if (site.variable != nullptr) return site.variable->region;
  if (site.parameter < 0) return nullptr;
  const Address pointer = current_launch->pointer_argument(site.parameter);
  const Region* region = find_region(pointer);
  return region != nullptr && pointer - region->begin <= region->bytes ? region : nullptr;
}

void pause_before_store(Thread& thread, Address address) {
  const Address loaded = std::exchange(thread.last_global_load, 0);
  if (loaded == 0 || current_launch->listeners.empty()) return;
  if (current_launch->schedule.one_in(loaded == address ? kUpdatesPerPause : kStoresPerPause))
    give_way();
}

template <AccessKind kKind>
[[gnu::always_inline]] inline void announce_access(Site& site, Address address, std::size_t bytes) {
  const RuntimeScope scope;
  Region* region = region_for(site, address, bytes, site.alignment, kKind);
  if (region == nullptr) return;
  Thread& thread = *current_thread;
  if (region->space != Space::kShared) {
    if (kKind == AccessKind::kWrite) pause_before_store(thread, address);
    if (kKind == AccessKind::kRead) thread.last_global_load = address;
    if (kKind == AccessKind::kRead && region->has_quiet_reads) return;
  } else if (current_launch->listeners.empty() && current_launch->may_skip_reads && bytes == 4) {
    region->settled[(address - region->begin) / 4] = sim_settled_stamp;
  }
  if (kKind == AccessKind::kWrite) ++current_launch->changes;
  const Access access{thread, site, *region, address - region->begin, bytes, kKind};
  for (Observer* listener : region->space == Space::kShared ? thread.block->shared_listeners
                                                            : current_launch->listeners) {
    listener->on_access(access);
  }
}

template <AccessKind kKind>
[[gnu::noinline]] void announce_range(Site* site, Address address, std::size_t bytes) {
  if (bytes != 0) announce_access<kKind>(*site, address, bytes);
}

template <AccessKind kKind>
[[gnu::noinline]] void pause_and_announce(Site* site, Address address) {
  // A thread that waits on a shared word must go on being seen to wait.
  current_launch->may_skip_reads = false;
  pause_in_loop(site);
  announce_range<kKind>(site, address, site->bytes);
}

// In global memory, volatile is how older code writes a relaxed atomic. In shared memory it is how
// older code relies on warps running in step, which they no longer do.
[[gnu::noinline]] const void* announce_volatile(Site* site, Address address, bool is_write) {
  const RuntimeScope scope;
  const void* source = reinterpret_cast<const void*>(address);
  const AccessKind plain = is_write ? AccessKind::kWrite : AccessKind::kRead;
  Region* region = region_for(*site, address, site->bytes, site->alignment, plain);
  if (region == nullptr) return source;
  if (is_write) {
    ++current_launch->changes;
    current_thread->spin.idle_polls = 0;
  }
  const AccessKind atomic = is_write ? AccessKind::kAtomicWrite : AccessKind::kAtomicRead;
  const Access access{*current_thread,
                      *site,
                      *region,
                      address - region->begin,
                      site->bytes,
                      region->space == Space::kShared ? plain : atomic,
                      is_write ? 0 : kSeesValue | kOnlyReads,
                      true};
  tell_listeners<&Observer::on_access>(access);
  if (!is_write) tell_listeners<&Observer::on_relaxed_load>(access, source);
  return source;
}

}  // namespace

Region* locate(Site& site, Address address, std::size_t bytes, AccessKind kind) {
  if (current_stack.holds(address)) return nullptr;
  Region* region = find_region(address);
  const Region* meant = region_meant_by(site);
  const bool is_astray = region == nullptr || (meant != nullptr && meant != region);
  if (!is_astray && region->holds(address, bytes)) {
    announce(&Observer::on_new_region, site, *region);
    return site.region = region;
  }
  tell_listeners<&Observer::on_stray_access>(site, address, kind, is_astray ? meant : region);
  const bool is_harmless = !is_astray && !region->is_freed && bytes <= region->gap / 2 &&
                           region->with_gaps().holds(address + bytes - 1);
  if (is_first_fault_at(site) || !is_harmless) {
    // Of an access that straddles the end, the last byte is the one to name.
    const bool straddles = !is_astray && region->holds(address, 1);
    announce(&Observer::on_bad_access,
             BadAccess{place_of(site), straddles ? address + bytes - 1 : address, verb_for(kind),
                       &site, meant});
  }
  if (!is_harmless) abandon_launch(cudaErrorIllegalAddress);
  return nullptr;
}

void stop_misaligned(const Site& site, Address address, std::size_t alignment) {
  report_in_kernel(
      {Kind::kMisaligned, place_of(site),
       text(who(*current_thread), " makes a ", alignment, "-byte access at ",
            element_at(*find_region(address), address, &site), ", ",
            count_of(address % alignment, "byte"), " past a multiple of ", alignment),
       "start wide accesses at a multiple of their size, and take the odd elements one by one"});
  abandon_launch(cudaErrorMisalignedAddress);
}

void stop_constant_write(const Site& site, const Region& region, Address address) {
  report_in_kernel(
      {Kind::kInvalidCall, place_of(site),
       text(who(*current_thread), " writes ", element_at(region, address), ", which is ",
            region.space == Space::kConstant ? "__constant__" : "const"),
       "only the host can set constant memory, with cudaMemcpyToSymbol"});
  abandon_launch(cudaErrorIllegalAddress);
}

extern "C" {

void sim_device_read(Site* site, Address address) {
  if (is_due_to_pause(*current_thread)) return pause_and_announce<AccessKind::kRead>(site, address);
  announce_access<AccessKind::kRead>(*site, address, site->bytes);
}

void sim_device_write(Site* site, Address address) {
  if (is_due_to_pause(*current_thread))
    return pause_and_announce<AccessKind::kWrite>(site, address);
  announce_access<AccessKind::kWrite>(*site, address, site->bytes);
}

void sim_device_read_range(Site* site, Address address, std::size_t bytes) {
  announce_range<AccessKind::kRead>(site, address, bytes);
}

void sim_device_write_range(Site* site, Address address, std::size_t bytes) {
  announce_range<AccessKind::kWrite>(site, address, bytes);
}

// Returns where to load from.
const void* sim_device_read_volatile(Site* site, Address address) {
  if (!current_stack.holds(address)) poll(site);
  return announce_volatile(site, address, false);
}

void sim_device_write_volatile(Site* site, Address address) {
  announce_volatile(site, address, true);
}

// The plain read that follows is what finds a bad address.
void sim_device_read_cached(Site* site, const volatile void* pointer, std::size_t bytes) {
  if (!kChecked) return;
  const RuntimeScope scope;
  const Address address = address_of(pointer);
  Region* region = site->region->holds(address, bytes) ? site->region : find_region(address);
  if (region == nullptr || !region->holds(address, bytes)) return;
  site->region = region;
  tell_listeners<&Observer::on_cached_read>(
      Access{*current_thread, *site, *region, address - region->begin, bytes, AccessKind::kRead});
}

bool sim_device_is_shared(Site* /*site*/, const void* address) {
  const RuntimeScope scope;
  const Region* region = find_region(address_of(address));
  return region != nullptr && region->space == Space::kShared;
}

bool sim_device_is_constant(Site* /*site*/, const void* address) {
  const RuntimeScope scope;
  const Region* region = find_region(address_of(address));
  return region != nullptr && region->space == Space::kConstant;
}

bool sim_device_is_local(Site* /*site*/, const void* address) {
  return current_stack.holds(address_of(address));
}

}  // extern "C"
}  // namespace sim

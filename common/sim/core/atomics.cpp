// Atomics, fences, and the other calls in which a thread may give way to others.
#include <cstring>

#include "core/accesses.hpp"
#include "core/describe.hpp"
#include "core/polling.hpp"

namespace sim {
namespace {

constexpr unsigned kAtomicsPerReshuffle = 8;
constexpr long long kTicksPerClockRead = 1000;

// The parts of an atomic_kind.
unsigned flags_in(unsigned kind) { return kind & 0xff; }
std::size_t bytes_in(unsigned kind) { return kind >> 16; }
AccessKind access_in(unsigned kind) {
  const auto op = static_cast<AtomicOp>(kind >> 8 & 0xff);
  if (op == AtomicOp::kLoad) return AccessKind::kAtomicRead;
  if (op == AtomicOp::kCompare) return AccessKind::kAtomicCompare;
  return op == AtomicOp::kUpdate ? AccessKind::kAtomicUpdate : AccessKind::kAtomicWrite;
}

template <class Word>
std::uint64_t load_word(const void* address) {
  return *static_cast<const volatile Word*>(address);
}

std::uint64_t load_value(const void* address, std::size_t bytes) {
  if (bytes == 4) return load_word<std::uint32_t>(address);
  if (bytes == 8) return load_word<std::uint64_t>(address);
  return bytes == 2 ? load_word<std::uint16_t>(address) : load_word<std::uint8_t>(address);
}

// The atomic under way has read an earlier value, which must not be written back.
bool has_read_stale_value = false;

void announce_atomic(Site& site, const void*& source, unsigned kind) {
  const Address address = address_of(source);
  Thread& thread = *current_thread;
  if (current_launch->schedule.one_in(kAtomicsPerReshuffle)) give_way();
  if (access_in(kind) == AccessKind::kAtomicWrite) delay_publication();
  if (current_stack.holds(address)) {
    if ((kind & kMayBeLocal) != 0) return;
    report_in_kernel({Kind::kInvalidCall, place_of(site),
                      text(who(thread), " uses an atomic on a local variable"),
                      "atomics work only on global and shared memory"});
    abandon_launch(cudaErrorIllegalAddress);
  }
  const std::size_t bytes = bytes_in(kind);
  Region* region = region_for(site, address, bytes, bytes, access_in(kind));
  if (region == nullptr) return;
  // A plain store acquires nothing, but an exchange does.
  const bool is_store = static_cast<AtomicOp>(kind >> 8 & 0xff) == AtomicOp::kStore;
  const Access access{thread,
                      site,
                      *region,
                      address - region->begin,
                      bytes,
                      access_in(kind),
                      flags_in(kind) | (is_store ? 0 : kSeesValue)};
  tell_listeners<&Observer::on_access>(access);
  if ((kind & kOnlyReads) == 0) return;
  tell_listeners<&Observer::on_relaxed_load>(access, source);
  has_read_stale_value = address_of(source) != address;
}

[[gnu::noinline]] bool changes_value(void* address, unsigned kind, std::uint64_t value) {
  if (kChecked && std::exchange(has_read_stale_value, false)) return false;
  if (value == load_value(address, bytes_in(kind))) return false;
  std::memcpy(address, &value, bytes_in(kind));
  ++current_launch->changes;
  current_thread->spin.idle_polls = 0;
  return true;
}

}  // namespace

extern "C" {

std::uint64_t sim_device_begin_atomic(Site* site, const void* address, unsigned kind) {
  const RuntimeScope scope;
  if (kChecked) announce_atomic(*site, address, kind);
  return load_value(address, bytes_in(kind));
}

void sim_device_finish_atomic(Site* site, void* address, unsigned kind, std::uint64_t value) {
  if (!changes_value(address, kind, value)) return poll(site);
  if (is_due_to_pause(*current_thread)) pause_in_loop(site);
}

void sim_device_check_vector_atomic(Site* site, const void* address, std::size_t bytes) {
  // A local variable is reported by the first element's atomic.
  if (!kChecked || current_stack.holds(address_of(address))) return;
  const RuntimeScope scope;
  const Region* region =
      region_for(*site, address_of(address), bytes, bytes, AccessKind::kAtomicUpdate);
  if (region == nullptr || region->space != Space::kShared) return;
  report_in_kernel(
      {Kind::kInvalidCall, place_of(*site),
       text(who(*current_thread), " uses atomicAdd on a vector in shared memory"),
       "it takes a float2 or a float4 only in global memory: add each element by itself"});
  abandon_launch(cudaErrorIllegalAddress);
}

void sim_device_fence(Site* /*site*/, unsigned flags) {
  const RuntimeScope scope;
  tell_listeners<&Observer::on_fence>(*current_thread, flags);
}

void sim_device_sleep(Site* site) { poll(site); }

// It measures nothing; it only moves forwards, repeatably, and fast enough to end a timed wait.
long long sim_device_clock(Site* /*site*/) {
  static long long ticks = 0;
  ++current_launch->changes;
  return ticks += kTicksPerClockRead;
}

}  // extern "C"
}  // namespace sim

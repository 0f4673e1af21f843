// What the device announces. A check is a class in checks/ that overrides some of these, and ends
// its file with SIM_OBSERVER(Class). The fast build announces only bad accesses.
#pragma once

#include <string_view>

#include "core/device.hpp"
#include "core/threads.hpp"

namespace sim {

enum class AccessKind : unsigned char {
  kRead,
  kWrite,
  kAtomicRead,
  kAtomicWrite,
  kAtomicUpdate,
  kAtomicCompare
};

constexpr bool is_atomic(AccessKind kind) { return kind >= AccessKind::kAtomicRead; }
constexpr bool writes(AccessKind kind) {
  return kind != AccessKind::kRead && kind != AccessKind::kAtomicRead;
}
constexpr bool reads(AccessKind kind) {
  return kind != AccessKind::kWrite && kind != AccessKind::kAtomicWrite;
}
constexpr bool conflict(AccessKind a, AccessKind b) {
  return (writes(a) || writes(b)) && !(is_atomic(a) && is_atomic(b));
}

// Beside the flags of sim/device_calls.hpp: the access learns the value that was there.
constexpr unsigned kSeesValue = 16;

// A valid access by the running thread, which is about to be made.
struct Access {
  Thread& thread;
  Site& site;
  Region& region;
  std::size_t offset, bytes;
  AccessKind kind;
  unsigned flags = 0;  // of an atomic: see sim/device_calls.hpp
  bool is_volatile = false;

  Address address() const { return region.begin + offset; }
};

// An access to memory that the accessor may not use.
struct BadAccess {
  Place place;
  Address address;  // kUnknownAddress if the processor does not say
  const char* verb;
  const Site* site = nullptr;
  const Region* meant = nullptr;  // what its pointer was derived from, if that is known
};
constexpr Address kUnknownAddress = ~Address{0};

// One end of a row that is copied or filled.
struct Span {
  Region* region;  // null for pageable memory
  Address begin;
};

// The earlier access of a race.
struct Rival {
  std::uint64_t block;  // its number in the grid
  unsigned rank;
  const Site& site;
  Address address;
  AccessKind kind;
  Space space;
};

// One round of a barrier whose arriving and waiting are separate steps.
struct Phase {
  Address barrier;
  bool is_of_block;  // each block has its own barrier at that address
  std::uint64_t number;
};

struct Report;
using SiteCounters = std::vector<std::pair<const Site*, Counters>>;

class Observer {
 public:
  Observer() = default;
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;
  virtual ~Observer() = default;

  virtual void on_allocate(Region& /*region*/) {}
  virtual void on_free(Region& /*region*/) {}
  // For cudaMallocAsync and cudaFreeAsync, inside their commands.
  virtual void on_ordered_allocate(Region& /*region*/) {}
  virtual void on_ordered_free(Region& /*region*/) {}
  virtual void on_command_begin(const Command& /*command*/) {}
  virtual void on_command_end(const Command& /*command*/) {}
  virtual void on_copy(Span /*to*/, const Span* /*from, unless it is a fill*/,
                       std::size_t /*bytes*/) {}
  // cuBLAS reads an operand. Its writes are announced as fills.
  virtual void on_library_read(Span /*from*/, std::size_t /*bytes*/, const std::string& /*name*/) {}
  virtual void on_wait(const Clock& /*awaited*/) {}
  // Before a reset, and when the program ends.
  virtual void on_shutdown() {}
  // Returns false if something that was owed could not be written.
  virtual bool on_exit() { return true; }

  virtual void on_call_end(cudaError_t /*error*/) {}
  virtual void on_last_error_read(cudaError_t /*error*/) {}
  // Lowers `room` if the host's buffer is known to end sooner.
  virtual void on_host_buffer(Address /*begin*/, std::size_t& /*room*/) {}
  virtual void on_host_access(const Region& /*region*/, AddressRange /*bytes*/,
                              AccessKind /*kind*/) {}
  virtual void on_bad_host_access(const BadAccess& /*access*/, bool /*can_go_on*/) {}

  virtual void on_launch_begin(Launch& /*launch*/) {}
  virtual void on_launch_end(Launch& /*launch*/) {}
  // A site touches another region than it last did.
  virtual void on_new_region(const Site& /*site*/, const Region& /*region*/) {}
  virtual void on_bad_access(const BadAccess& /*access*/) {}
  virtual void on_barrier(Block& /*block*/) {}
  virtual void on_phase_step(Thread& /*thread*/, const Phase& /*phase*/, PhaseStep /*step*/) {}
  virtual void on_absent_lane(const Thread& /*reader*/, unsigned /*source*/) {}
  virtual void on_printf(const Site& /*site*/, std::string_view /*conversion*/) {}

  // For a replay. A suspicion is a fault in a kernel, as it is found; it may yet be withdrawn.
  virtual void on_suspicion(const Report& /*fault*/) {}
  virtual void on_bad_subscript(const Site& /*site*/, std::int64_t /*index*/) {}  // just before it
  virtual void on_rival(const Rival& /*rival*/) {}                                // just after it
  virtual void on_counted(Launch& /*launch*/, const SiteCounters& /*counters*/) {}

  // These are frequent, so only an observer that has called Launch::listen gets them.
  // Asked of each allocation that the launch is certain not to write.
  virtual bool needs_reads_of_input(const Region& /*region*/) { return true; }
  virtual void on_block_begin(Block& /*block*/) {}
  virtual void on_turn(Block& /*block*/) {}
  virtual void on_turn_end(Block& /*block*/) {}
  virtual void on_block_end(Block& /*block*/) {}
  virtual void on_access(const Access& /*access*/) {}
  virtual void on_stray_access(const Site& /*site*/, Address /*address*/, AccessKind /*kind*/,
                               const Region* /*meant*/) {}
  // After on_access, for a volatile or atomic load. It may point `source` at an earlier value.
  virtual void on_relaxed_load(const Access& /*access*/, const void*& /*source*/) {}
  virtual void on_cached_read(const Access& /*access*/) {}
  virtual void on_fence(Thread& /*thread*/, unsigned /*flags*/) {}
  virtual void on_warp_call(Block& /*block*/, unsigned /*warp*/, unsigned /*lanes*/) {}
};

struct Observers {
  std::vector<Observer*> all;
};

// They are made before the program's own static objects.
#define SIM_OBSERVER(Class)                                \
  [[gnu::constructor(101)]] void add_##Class() {           \
    lasting<Observers>().all.push_back(&lasting<Class>()); \
  }

template <class... Parameters, class... Arguments>
void announce_in_any_build(void (Observer::*event)(Parameters...), Arguments&&... arguments) {
  for (Observer* observer : lasting<Observers>().all) (observer->*event)(arguments...);
}

template <class Event, class... Arguments>
void announce(Event event, Arguments&&... arguments) {
  if (kChecked) announce_in_any_build(event, arguments...);
}

template <auto kEvent, class... Arguments>
[[gnu::always_inline]] inline void tell_listeners(Arguments&&... arguments) {
  if (!kChecked) return;
  for (Observer* observer : current_launch->listeners) (observer->*kEvent)(arguments...);
}

}  // namespace sim

// Asynchronous copies to shared memory. Each is made at once, but its bytes may not be used until
// its thread has waited for it; and for other threads it counts as written only then. A copy
// that is bound to a barrier's phase counts as written on binding, and ends when someone passes.
#include <cstring>

#include "core/describe.hpp"
#include "core/fibers.hpp"

extern "C" void sim_device_read_range(sim::Site* site, sim::Address address, std::size_t bytes);
extern "C" void sim_device_write_range(sim::Site* site, sim::Address address, std::size_t bytes);

namespace sim {
namespace {

constexpr std::size_t kWidestCopy = 16;

class AsyncCopies final : public Observer {
 public:
  void on_launch_end(Launch& /*launch*/) override { blocks_.clear(); }

  // It hears only of the shared memory of blocks that have begun a copy.
  void on_access(const Access& access) override {
    const auto& flying = blocks_[access.thread.block->slot].flying;
    const auto copy = flying.lower_bound(access.address() + access.bytes);
    if (copy == flying.begin()) return;
    const auto& [begin, last] = *std::prev(copy);
    if (begin + last.bytes <= access.address() || !is_first_fault_at(access.site)) return;
    Report fault(Kind::kMissingSync, place_of(access.site),
                 text(who(access.thread), " ", verb_for(access.kind), " ",
                      element_at(access.region, access.address(), &access.site),
                      " before the asynchronous copy to it has been waited for"),
                 "wait for the copy's barrier or pipeline; or commit it and wait for it, as with "
                 "__pipeline_wait_prior or cp.async.wait_group, and then call __syncthreads()");
    fault.other_party = {place_of(*last.site), "the copy begins here"};
    report_in_kernel(fault);
  }

  void on_phase_step(Thread& thread, const Phase& phase, PhaseStep step) override {
    const auto block = blocks_.find(thread.block->slot);
    if (block == blocks_.end() || step == PhaseStep::kArrive) return;
    auto& phases = block->second.bound[phase.barrier];
    if (step == PhaseStep::kBindCopies) {
      Tickets& unbound = own_queue().unbound;
      phases[phase.number].insert(phases[phase.number].end(), unbound.begin(), unbound.end());
      return unbound.clear();
    }
    // Every phase but the next is over, whether or not anyone waited for it.
    for (unsigned number = 0; number < kPhaseNumbers; ++number) {
      if (number != (phase.number + 1) % kPhaseNumbers) finish(std::exchange(phases[number], {}));
    }
  }

  void begin(Site& site, Address to, std::size_t bytes) {
    Block& block = *current_thread->block;
    auto& listeners = block.shared_listeners;
    if (std::count(listeners.begin(), listeners.end(), this) == 0) {
      listeners.insert(listeners.begin(), this);
      blocks_[block.slot] = {};
    }
    blocks_[block.slot].flying[to] = {&site, bytes, ++copies_};
    own_queue().open.push_back({to, copies_});
    own_queue().unbound.push_back({to, copies_});
  }

  void commit() { own_queue().groups.push_back(std::exchange(own_queue().open, {})); }

  // Ends the running thread's copies, but for its latest groups, and returns where they went.
  std::vector<AddressRange> finish_all_but(std::size_t latest) {
    std::vector<AddressRange> finished;
    for (auto& groups = own_queue().groups; groups.size() > latest; groups.erase(groups.begin())) {
      for (const AddressRange copy : finish(groups.front())) finished.push_back(copy);
    }
    return finished;
  }

 private:
  struct Copy {
    const Site* site;
    std::size_t bytes;
    std::uint64_t number;
  };
  // A copy may be waited for in two ways, and after the first another may take its place.
  using Tickets = std::vector<std::pair<Address, std::uint64_t>>;
  struct Queue {
    Tickets open, unbound;
    std::vector<Tickets> groups;
  };
  struct BlockCopies {
    std::map<Address, Copy> flying;
    std::map<unsigned, Queue> queues;                             // by rank
    std::map<Address, std::array<Tickets, kPhaseNumbers>> bound;  // by barrier
  };

  std::vector<AddressRange> finish(const Tickets& tickets) {
    std::vector<AddressRange> finished;
    auto& flying = blocks_[current_thread->block->slot].flying;
    for (const auto& [to, number] : tickets) {
      const auto copy = flying.find(to);
      if (copy == flying.end() || copy->second.number != number) continue;
      finished.push_back({to, copy->second.bytes});
      flying.erase(copy);
    }
    return finished;
  }

  Queue& own_queue() { return blocks_[current_thread->block->slot].queues[current_thread->rank]; }

  std::map<unsigned, BlockCopies> blocks_;  // by slot
  std::uint64_t copies_ = 0;
};

SIM_OBSERVER(AsyncCopies)

void check_copy(Site* site, void* to, const void* from, std::size_t bytes, std::size_t taken) {
  const bool is_size_valid = (bytes == 4 || bytes == 8 || bytes == kWidestCopy) && taken <= bytes;
  if (!is_size_valid || !sim_device_is_shared(site, to)) {
    const RuntimeScope scope;
    report_in_kernel(
        {Kind::kInvalidCopy, place_of(*site),
         text(who(*current_thread), " begins an asynchronous copy of ", count_of(bytes, "byte"),
              is_size_valid ? " to memory that is not shared" : ""),
         "copy 4, 8 or 16 bytes from global memory to shared; the destination comes first"});
    abandon_launch(cudaErrorIllegalAddress);
  }
  site->alignment = bytes;
  sim_device_read_range(site, address_of(from), taken);
  sim_device_write_range(site, address_of(to), bytes);
  const RuntimeScope scope;
  if (device().conditions.tracks_accesses)
    lasting<AsyncCopies>().begin(*site, address_of(to), bytes);
}

}  // namespace

extern "C" {

void sim_device_copy_async(Site* site, void* to, const void* from, std::size_t bytes,
                           std::size_t taken) {
  if (kChecked) check_copy(site, to, from, bytes, taken);
  std::memset(to, 0, bytes);
  if (taken != 0) std::memcpy(to, from, taken);
}

void sim_device_commit_copies(Site* /*site*/) {
  const RuntimeScope scope;
  if (kChecked) lasting<AsyncCopies>().commit();
}

void sim_device_wait_for_copies(Site* site, std::size_t latest_groups) {
  if (!kChecked) return;
  set_in_kernel_code(false);
  for (const AddressRange copy : lasting<AsyncCopies>().finish_all_but(latest_groups)) {
    sim_device_write_range(site, copy.begin, copy.bytes);
  }
  set_in_kernel_code(true);
}

}  // extern "C"
}  // namespace sim

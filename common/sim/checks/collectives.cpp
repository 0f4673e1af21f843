// Checks the storage and the block that a program gives to one of CUB's block collectives.
#include "checks/collectives.hpp"

#include <map>

#include "core/describe.hpp"
#include "core/fibers.hpp"

namespace sim {
namespace {

class Collectives final : public Observer {
 public:
  void on_launch_begin(Launch& /*launch*/) override { forget(); }
  void forget() { too_large_.clear(); }

  void add_too_large(AddressRange storage, dim3 block) {
    too_large_[storage.begin] = {storage, block};
  }

  std::optional<dim3> block_expected_at(const Access& access) const {
    const Variable* variable = access.region.variable;
    const bool is_cubs_own =
        variable != nullptr && std::string_view(variable->name) == "private_storage";
    for (const auto& [begin, collective] : too_large_) {
      if (begin == 0 ? is_cubs_own : collective.first.holds(access.address()))
        return collective.second;
    }
    return std::nullopt;
  }

 private:
  std::map<Address, std::pair<AddressRange, dim3>> too_large_;
};

SIM_OBSERVER(Collectives)

}  // namespace

std::optional<dim3> larger_block_expected_at(const Access& access) {
  return lasting<Collectives>().block_expected_at(access);
}

// A reduction that is told how many threads take part may have a smaller block.
extern "C" void sim_device_counted_collective(Site* /*site*/) {
  const RuntimeScope scope;
  lasting<Collectives>().forget();
}

extern "C" void sim_device_collective(Site* site, Address storage, std::size_t bytes, unsigned x,
                                      unsigned y, unsigned z) {
  const RuntimeScope scope;
  const dim3 block = current_launch->block;
  if (block.x < x || block.y < y || block.z < z)
    lasting<Collectives>().add_too_large({storage, bytes}, dim3(x, y, z));
  // A collective that needs no storage has an empty struct, of one byte.
  const bool shares_values = bytes > 1 && x * y * z > 1;
  if (!shares_values || !current_stack.holds(storage) || !is_first_fault_at(*site)) return;
  report_in_kernel({Kind::kInvalidCall, place_of(*site),
                    text(who(*current_thread),
                         " gives CUB a TempStorage of its own, which no other thread can see"),
                    "declare it __shared__, so that the whole block has one"});
}

}  // namespace sim

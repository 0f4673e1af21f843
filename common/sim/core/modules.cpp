#include "core/modules.hpp"

#include <cstring>

extern "C" {
alignas(
    sim::kSharedAlignment) char sim_dynamic_shared[sim::kMaxSharedBytes + 2 * sim::kSharedGapBytes];
std::uint32_t sim_dynamic_settled[sim::kMaxSharedBytes / 4 + 1];
}

namespace sim {

Modules::Modules()
    : dynamic_(add_region(Space::kShared, Origin::kDeclared,
                          address_of(sim_dynamic_shared + kSharedGapBytes), kMaxSharedBytes,
                          kSharedGapBytes)) {
  dynamic_.settled = sim_dynamic_settled;
}

void Modules::add(const ModuleCode& module) {
  latest = &module;
  for (std::size_t i = 0; i < module.variable_count; ++i) {
    Variable& variable = *module.variables[i];
    if (variable.region != nullptr) continue;  // files that are linked together share a module
    if (variable.address == nullptr) {
      variable.region = &dynamic_;
      continue;
    }
    const bool is_shared = variable.space == Space::kShared;
    Region& region = add_region(variable.space, Origin::kDeclared, address_of(variable.address),
                                variable.bytes, is_shared ? kSharedGapBytes : 0);
    region.variable = &variable;
    region.settled = variable.settled;
    variable.region = &region;
    has_managed_variables_ |= variable.space == Space::kManaged;
    if (is_shared || variable.space == Space::kLiteral) continue;
    const char* first = static_cast<const char*>(variable.address);
    const char* last = first + variable.bytes;
    while (last != first && last[-1] == 0) --last;
    first_values_[&region].assign(first, last);
  }
}

void Modules::add_kernel(const ModuleCode& module, const void* host_function, const char* symbol) {
  for (std::size_t i = 0; i < module.kernel_count; ++i) {
    if (std::strcmp(module.kernels[i].symbol, symbol) == 0) {
      kernels_.emplace(host_function, Kernel{module.kernels[i]});
    }
  }
}

void Modules::add_stand_in(const ModuleCode& module, Address stand_in, const char* symbol) {
  for (std::size_t i = 0; i < module.variable_count; ++i) {
    const Variable& variable = *module.variables[i];
    if (std::strcmp(variable.symbol, symbol) == 0 && variable.space != Space::kLiteral) {
      stand_ins_.emplace(stand_in, variable.region);
    }
  }
}

Kernel* Modules::find_kernel(const void* host_function) {
  const auto found = kernels_.find(host_function);
  return found == kernels_.end() ? nullptr : &found->second;
}

std::optional<StandIn> Modules::find_stand_in(Address address) const {
  const auto after = stand_ins_.upper_bound(address);
  if (after == stand_ins_.begin()) return std::nullopt;
  const auto& [begin, region] = *std::prev(after);
  if (address - begin >= region->bytes) return std::nullopt;
  return StandIn{region, address - begin};
}

std::vector<Region*> Modules::shared_regions_for(const Kernel& kernel, std::size_t dynamic_bytes) {
  std::vector<Region*> regions;
  dynamic_.bytes = dynamic_bytes;
  dynamic_.variable = nullptr;
  for (std::size_t i = 0; i < kernel.code.shared_count; ++i) {
    const Variable& variable = *kernel.code.shared[i];
    if (variable.region != &dynamic_) {
      regions.push_back(variable.region);
    } else if (dynamic_.variable == nullptr) {
      dynamic_.variable = &variable;
    }
  }
  regions.push_back(&dynamic_);
  return regions;
}

void Modules::reset() {
  for (auto& [function, kernel] : kernels_) {
    kernel.dynamic_shared_limit.reset();
    kernel.carveout = -1;
  }
  for (const auto& [region, value] : first_values_) {
    char* bytes = reinterpret_cast<char*>(region->begin);
    std::fill(std::copy(value.begin(), value.end(), bytes), bytes + region->bytes, 0);
  }
}

}  // namespace sim

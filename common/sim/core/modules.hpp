// The kernels and variables that the program's files have registered.
#pragma once

#include <map>
#include <optional>

#include "core/regions.hpp"

namespace sim {

struct Kernel {
  const KernelCode& code;
  std::optional<std::size_t> dynamic_shared_limit{};  // from cudaFuncSetAttribute
  int carveout = -1;                                  // likewise

  std::size_t max_dynamic_bytes() const {
    return dynamic_shared_limit.value_or(kMaxStaticSharedBytes - code.static_shared_bytes);
  }
};

// To the host, a device variable's name is a variable of its own, which only stands for the other.
struct StandIn {
  Region* region;
  std::size_t offset;
};

class Modules {
 public:
  Modules();

  void add(const ModuleCode& module);
  void add_kernel(const ModuleCode& module, const void* host_function, const char* symbol);
  void add_stand_in(const ModuleCode& module, Address stand_in, const char* symbol);

  Kernel* find_kernel(const void* host_function);
  std::optional<StandIn> find_stand_in(Address address) const;

  bool has_managed_variables() const { return has_managed_variables_; }

  // The kernel's shared arrays, and last its dynamic shared memory.
  std::vector<Region*> shared_regions_for(const Kernel& kernel, std::size_t dynamic_bytes);

  // Puts every variable and attribute back as it was when the program started.
  void reset();

  const ModuleCode* latest = nullptr;  // the last that was added

 private:
  std::map<const void*, Kernel> kernels_;
  std::map<Address, Region*> stand_ins_;
  std::map<Region*, std::vector<char>> first_values_;  // without their trailing zeros
  Region& dynamic_;
  bool has_managed_variables_ = false;
};

}  // namespace sim

#include "lower/kernels.hpp"

#include <algorithm>

#include "lower/debug_info.hpp"
#include "lower/memory_uses.hpp"
#include "lower/types.hpp"

namespace sim::lower {
namespace {

constexpr std::uint64_t kMaxBlockThreads = 1024;

// Up to LLVM 19, what is known of a kernel is in this list; since, it is on the function.
std::uint64_t annotation(const Module& module, Value function, const std::string& key) {
  Values nodes(LLVMGetNamedMetadataNumOperands(module, "nvvm.annotations"));
  LLVMGetNamedMetadataOperands(module, "nvvm.annotations", nodes.data());
  for (const Value node : nodes) {
    const Values parts = operands_of_node(node);
    if (parts[0] == function && text_of_node(parts[1]) == key) {
      return LLVMConstIntGetZExtValue(parts[2]);
    }
  }
  return 0;
}

std::uint64_t launch_bound(const Module& module, Value function) {
  const std::string key = "nvvm.maxntid";
  std::uint64_t bound = annotation(module, function, "maxntidx");
  if (const LLVMAttributeRef stated = LLVMGetStringAttributeAtIndex(
          function, LLVMAttributeFunctionIndex, key.data(), key.size())) {
    unsigned length = 0;
    bound = std::stoull(LLVMGetStringAttributeValue(stated, &length));
  }
  return bound == 0 ? kMaxBlockThreads : std::min(bound, kMaxBlockThreads);
}

void add_reachable(Value global, std::set<Value>& found) {
  if (!found.insert(global).second) return;
  for (const Value user : LLVMIsAFunction(global) ? instructions_of(global) : Values{global}) {
    for (const Value next : globals_in(user)) add_reachable(next, found);
  }
}

// The pointers that an instruction writes through. Null stands for any.
Values written_by(const Module& module, Value instruction) {
  if (LLVMIsACallInst(instruction) && !LLVMIsAMemIntrinsic(instruction)) {
    const Value callee = LLVMGetCalledValue(instruction);
    if (name_of(callee) == "sim_device_begin_atomic") return {operand(instruction, 1)};
    const bool is_known = LLVMIsAFunction(callee) &&
                          (LLVMIsDeclaration(callee) || starts_with(name_of(callee), "sim."));
    return is_known ? Values{} : Values{nullptr};
  }
  Values pointers;
  for (const MemoryUse& use : memory_uses(module, instruction)) {
    if (use.writes) pointers.push_back(use.pointer);
  }
  return pointers;
}

std::uint64_t written_parameters(const Module& module, Value kernel) {
  constexpr std::uint64_t kAll = ~std::uint64_t{0};
  if (LLVMCountParams(kernel) >= 64) return kAll;
  std::uint64_t written = 0;
  for (const Value instruction : instructions_of(kernel)) {
    for (const Value pointer : written_by(module, instruction)) {
      const Value origin = pointer == nullptr ? nullptr : origin_of(pointer);
      if (origin == nullptr) return kAll;
      for (unsigned i = 0; i < LLVMCountParams(kernel); ++i) {
        if (LLVMGetParam(kernel, i) == origin && !local_bytes(module, origin))
          written |= std::uint64_t{1} << i;
      }
    }
  }
  return written;
}

// Each thread gets its own bitwise copy of the arguments, as on a GPU.
Value add_entry(const Module& module, const Kernel& kernel) {
  const Value function = kernel.function;
  const Value entry = module.function("entry." + kernel.symbol, LLVMVoidType(), {pointer_type()});
  LLVMSetLinkage(entry, LLVMInternalLinkage);
  const Builder builder(module, LLVMAppendBasicBlock(entry, ""));
  Values arguments;
  for (unsigned i = 0; i < LLVMCountParams(function); ++i) {
    const Value slot = builder.byte_at(LLVMGetParam(entry, 0), number(i * sizeof(void*)));
    const Value address = builder.load(pointer_type(), slot);
    const Value parameter = LLVMGetParam(function, i);
    arguments.push_back(
        local_bytes(module, parameter) ? address : builder.load(LLVMTypeOf(parameter), address));
  }
  const Value call = builder.call(function, arguments);
  for (unsigned i = 1; i <= arguments.size(); ++i) {
    for (const char* name : {"byval", "align", "signext", "zeroext"}) {
      if (auto* attribute = attribute_of(function, i, name))
        LLVMAddCallSiteAttribute(call, i, attribute);
    }
  }
  LLVMBuildRetVoid(builder);
  return entry;
}

Value describe_parameter(const Module& module, Value function, unsigned index) {
  const Value parameter = LLVMGetParam(function, index);
  const bool is_pointer = LLVMGetTypeKind(LLVMTypeOf(parameter)) == LLVMPointerTypeKind &&
                          !local_bytes(module, parameter);
  const bool is_reference = is_pointer && attribute_of(function, index + 1, "dereferenceable");
  const auto stated =
      local_bytes(module, parameter) ? attribute_of(function, index + 1, "align") : nullptr;
  const std::uint64_t alignment =
      stated != nullptr ? LLVMGetEnumAttributeValue(stated) : module.size_of(LLVMTypeOf(parameter));
  return record({module.add_string(source_name(parameter)),
                 number(parameter_bytes(module, function, index)),
                 number(is_pointer ? element_bytes_of(function, index) : 0), number(is_reference),
                 module.add_string(parameter_type_json(function, index)), number(alignment)});
}

}  // namespace

std::vector<Kernel> find_kernels(const Module& module) {
  std::vector<Kernel> kernels;
  for (const Value function : module.functions()) {
    if (LLVMGetFunctionCallConv(function) == LLVMPTXKernelCallConv ||
        annotation(module, function, "kernel") != 0) {
      kernels.push_back({function, name_of(function), launch_bound(module, function)});
    }
  }
  return kernels;
}

std::set<Value> reachable_from(Value function) {
  std::set<Value> found;
  add_reachable(function, found);
  return found;
}

std::uint64_t static_shared_bytes(const Module& module, Value function) {
  const std::set<Value> used = reachable_from(function);
  std::uint64_t bytes = 0;
  for (const Value global : module.globals()) {
    if (used.count(global) == 0 || !is_shared(global) || LLVMIsDeclaration(global)) continue;
    const std::uint64_t alignment = std::max(LLVMGetAlignment(global), 1U);
    bytes = (bytes + alignment - 1) / alignment * alignment +
            module.size_of(LLVMGlobalGetValueType(global));
  }
  return bytes;
}

std::uint64_t parameter_bytes(const Module& module, Value function, unsigned index) {
  const Value parameter = LLVMGetParam(function, index);
  return local_bytes(module, parameter).value_or(module.size_of(LLVMTypeOf(parameter)));
}

std::uint64_t frame_bytes(const Module& module, Value function) {
  std::uint64_t bytes = 0;
  for (const Value instruction : instructions_of(function)) {
    if (LLVMIsAAllocaInst(instruction)) bytes += local_bytes(module, instruction).value_or(0);
  }
  return bytes;
}

Value describe_kernel(const Module& module, const Kernel& kernel, const Variables& variables) {
  const std::set<Value> used = reachable_from(kernel.function);
  std::uint64_t local = 0;
  Values parameters, shared;
  for (unsigned i = 0; i < LLVMCountParams(kernel.function); ++i) {
    parameters.push_back(describe_parameter(module, kernel.function, i));
    local += parameter_bytes(module, kernel.function, i);
  }
  for (const DeviceVariable& variable : variables.all()) {
    if (variable.space == Space::kShared && used.count(variable.global) != 0) {
      shared.push_back(variable.table);
    }
  }
  bool orders_without_barriers = false, can_signal = false;
  for (const Value global : used) {
    if (!LLVMIsAFunction(global)) continue;
    local += frame_bytes(module, global);
    const std::string name = name_of(global);
    orders_without_barriers |= name == "sim_device_sync_warp" || name == "sim_device_fence" ||
                               name == "sim_device_begin_atomic";
    can_signal |= name == "sim_device_begin_atomic" || name == "sim_device_write_volatile";
  }
  // The template arguments of a library's kernel would fill a screen.
  std::string name = source_name(kernel.function);
  if (is_in_library(kernel.function)) name = name.substr(0, name.find('<'));
  return record({module.add_string(kernel.symbol), module.add_string(name),
                 add_entry(module, kernel), module.add_array(parameters), number(parameters.size()),
                 module.add_array(shared), number(shared.size()),
                 number(static_shared_bytes(module, kernel.function)), number(local),
                 number(kernel.max_threads), number(orders_without_barriers), number(can_signal),
                 number(written_parameters(module, kernel.function)),
                 number(is_in_library(kernel.function))});
}

}  // namespace sim::lower

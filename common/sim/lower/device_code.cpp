// The order of the steps from the device's IR to code that runs one thread on the CPU.
#include <llvm-c/Comdat.h>

#include "lower/debug_info.hpp"
#include "lower/debugger.hpp"
#include "lower/kernels.hpp"
#include "lower/lower.hpp"
#include "lower/passes.hpp"
#include "lower/refusals.hpp"

namespace sim::lower {
namespace {

// What a call takes of a GPU thread's stack, beyond its variables: a lower bound.
constexpr std::uint64_t kCallBytes = 16;

// Nothing of the device's may meet its namesake in the host's half, or in another file.
void make_private(Value global) {
  LLVMSetLinkage(global, LLVMInternalLinkage);
  LLVMSetVisibility(global, LLVMDefaultVisibility);
  LLVMSetComdat(global, nullptr);
}

// The runtime's versions of these take a site first.
void redirect_library_calls(const Module& module, Value function) {
  const Type pointer = pointer_type();
  for (const Value call : instructions_of(function)) {
    const std::string callee = callee_of(call);
    if (callee.empty() || !LLVMIsDeclaration(LLVMGetCalledValue(call))) continue;
    const Builder builder(module, call);
    if (callee == "vprintf") {
      const Value print =
          module.function("sim_device_printf", LLVMInt32Type(), {pointer, pointer, pointer});
      replace_instruction(
          call, builder.call(print, {null_pointer(), operand(call, 0), operand(call, 1)}));
    } else if (callee == "malloc" || starts_with(callee, "_Znw") || starts_with(callee, "_Zna")) {
      const Value allocate =
          module.function("sim_device_malloc", pointer, {pointer, LLVMInt64Type()});
      replace_instruction(call, builder.call(allocate, {null_pointer(), operand(call, 0)}));
    } else if (callee == "free" || starts_with(callee, "_Zdl") || starts_with(callee, "_Zda")) {
      builder.call("sim_device_free", {null_pointer(), operand(call, 0)});
      LLVMInstructionEraseFromParent(call);
    }
  }
}

// As on a GPU, every function that can be is inlined. So each call of a helper has its own barriers
// and its own requests.
void inline_into_kernels(const Module& module, const std::vector<Kernel>& kernels,
                         const Qualifiers& qualifiers, Mode mode) {
  for (const Value function : module.functions()) {
    for (const char* name :
         {"target-cpu", "target-features", "frame-pointer", "noinline", "optnone"}) {
      remove_attribute(function, name);
    }
    add_attribute(function, "uwtable", 2);
    add_attribute(function, "alwaysinline");
    make_private(function);
    LLVMSetSection(function, "sim_device_code");  // see checks/calls.cpp
    redirect_library_calls(module, function);
    if (mode.is_for_debugger) {
      mirror_variables(module, function);
      mark_calls(module, function);
    }
    if (mode.is_checked && !is_in_library(function)) {
      mark_unset_variables(module, function);
      announce_collectives(module, function);
    }
  }
  for (const Kernel& kernel : kernels) {
    remove_attribute(kernel.function, "alwaysinline");
    LLVMSetLinkage(kernel.function, LLVMExternalLinkage);
    LLVMSetFunctionCallConv(kernel.function, LLVMCCallConv);
  }
  // The host may use a variable that no kernel does.
  for (const auto& [variable, words] : qualifiers) {
    LLVMSetLinkage(variable, LLVMExternalLinkage);
    LLVMSetComdat(variable, nullptr);
  }
  module.run_passes("globaldce,function(mem2reg),always-inline,globaldce,function(mem2reg)");
}

void give_sites_to_runtime_calls(Sites& sites, Value function) {
  for (const Value call : instructions_of(function)) {
    if (starts_with(callee_of(call), "sim_device_") && operand(call, 0) == null_pointer()) {
      LLVMSetOperand(call, 0, sites.add(call));
    }
  }
}

// Only recursion and calls through pointers are left by now, and only they need a stack on a GPU.
void meter_stack(const Module& module, Sites& sites, Value function, Mode mode) {
  if (starts_with(name_of(function), "sim.")) return;
  for (const Value call : instructions_of(function)) {
    if (!LLVMIsACallInst(call) || starts_with(callee_of(call), "sim")) continue;
    const Value callee = LLVMGetCalledValue(call);
    if (LLVMIsAInlineAsm(callee) || (LLVMIsAFunction(callee) && LLVMIsDeclaration(callee)))
      continue;
    // For the debugger, a frame holds variables that would otherwise be in registers.
    const bool counts_frame = callee == function && !mode.is_for_debugger;
    const std::uint64_t bytes = kCallBytes + (counts_frame ? frame_bytes(module, callee) : 0);
    const Value site = sites.add(call, {bytes});
    Builder(module, call).call("sim_device_enter", {site, callee});
    Builder(module, LLVMGetNextInstruction(call)).call("sim_device_leave", {site});
  }
}

// A GPU's memory has no types, and programs for one count on that.
void drop_alias_information(Value function) {
  const unsigned scalar = LLVMGetMDKindID("tbaa", 4),
                 aggregate = LLVMGetMDKindID("tbaa.struct", 11);
  for (const Value instruction : instructions_of(function)) {
    LLVMSetMetadata(instruction, scalar, nullptr);
    LLVMSetMetadata(instruction, aggregate, nullptr);
  }
  // Other threads run in the middle of a kernel, which __restrict__ would let LLVM overlook.
  const unsigned no_alias = LLVMGetEnumAttributeKindForName("noalias", 7);
  for (unsigned i = 1; i <= LLVMCountParams(function); ++i) {
    LLVMRemoveEnumAttributeAtIndex(function, i, no_alias);
  }
}

void export_tables(const Module& module, const Values& kernels, const Variables& variables) {
  Values tables;
  for (const DeviceVariable& variable : variables.all()) {
    tables.push_back(variable.table);
    if (variable.space != Space::kManaged) continue;
    const Value address = module.add_global(variable.storage, true);
    rename(address, kManagedPrefix + variable.symbol);
    LLVMSetLinkage(address, LLVMExternalLinkage);
  }
  const Value all = module.add_global(record({module.add_array(kernels), number(kernels.size()),
                                              module.add_array(tables), number(tables.size())}),
                                      true);
  rename(all, kModuleSymbol);
  LLVMSetLinkage(all, LLVMExternalLinkage);
}

}  // namespace

void lower_device_code(const Module& module, Mode mode) {
  const bool is_checked = mode.is_checked;
  Qualifiers qualifiers = take_qualifiers(module);
  refuse_host_only_code(module, qualifiers);
  for (const Value function : module.functions()) qualifiers.erase(function);
  if (const Value kept = LLVMGetNamedGlobal(module, "llvm.compiler.used")) LLVMDeleteGlobal(kept);
  const std::vector<Kernel> kernels = find_kernels(module);
  inline_into_kernels(module, kernels, qualifiers, mode);
  translate_ptx(module);
  refuse_device_code(module, kernels, qualifiers);

  const Values own_globals = module.globals();
  const Variables variables(module, qualifiers);
  Sites sites(module);
  for (const Value function : module.functions()) {
    if (is_checked) check_unset_values(module, sites, function);
    give_sites_to_runtime_calls(sites, function);
    use_gpu_arithmetic(module, sites, function, is_checked);
    if (is_checked) check_subscripts(module, sites, function, "sim_device_bad_subscript");
  }
  if (is_checked) hook_device_accesses(module, sites, variables);
  for (const Value function : module.functions()) drop_alias_information(function);
  if (is_checked) {
    // nvcc too turns recursion into a loop where it can.
    module.run_passes(mode.is_for_debugger ? "function(tailcallelim)"
                                           : "function(sroa,simplifycfg,tailcallelim)");
    for (const Value function : module.functions()) meter_stack(module, sites, function, mode);
  }

  Values described;
  for (const Kernel& kernel : kernels)
    described.push_back(describe_kernel(module, kernel, variables));
  export_tables(module, described, variables);
  for (const Value global : own_globals) {
    if (!LLVMIsDeclaration(global)) make_private(global);
  }
  for (const Kernel& kernel : kernels) make_private(kernel.function);
  if (mode.is_for_debugger) describe_shared_memory(module, variables);
  variables.move_to_storage();
  if (mode.is_for_debugger) {
    module.run_passes("always-inline,globaldce");
    hide_library_lines(module);
  } else if (is_checked) {
    module.run_passes(
        "always-inline,globaldce,function(simplifycfg,early-cse,loop-mssa(loop-rotate,licm),"
        "correlated-propagation,simplifycfg,adce)");
  }
}

}  // namespace sim::lower

// Joins the host's half to the device's, and lets the checks see what the host does.
#include <llvm-c/Comdat.h>

#include <set>

#include "lower/debug_info.hpp"
#include "lower/lower.hpp"
#include "lower/memory_uses.hpp"
#include "lower/passes.hpp"
#include "lower/refusals.hpp"

namespace sim::lower {
namespace {

Values calls_of(const Module& module, const char* name) {
  const Value function = LLVMGetNamedFunction(module, name);
  return function == nullptr ? Values{} : users_of(function);
}

// Both sides use the device's copy of a __managed__ variable.
void share_managed_variable(const Module& module, Value stand_in, const std::string& address) {
  const Value replacement = module.external(address + ".host", LLVMGlobalGetValueType(stand_in));
  if (stand_in != replacement) LLVMReplaceAllUsesWith(stand_in, replacement);
}

// Returns the host's stand-ins for device variables, which only name them to the runtime.
std::set<Value> connect_to_device(const Module& module, const Module& device) {
  for (const Value call : calls_of(module, "__cudaRegisterFatBinary")) {
    LLVMSetOperand(call, 0, module.external(kModuleSymbol, LLVMInt8Type()));
  }
  std::set<Value> stand_ins;
  for (const Value call : calls_of(module, "__cudaRegisterVar")) {
    const Value stand_in = origin_of(operand(call, 1));
    const std::string address = kManagedPrefix + string_in(origin_of(operand(call, 2)));
    if (LLVMGetNamedGlobal(device, address.c_str()) != nullptr) {
      share_managed_variable(module, stand_in, address);
    } else {
      stand_ins.insert(stand_in);
    }
  }
  return stand_ins;
}

void hook_access(const Module& module, const std::set<Value>& stand_ins, const MemoryUse& use) {
  const Value origin = origin_of(use.pointer);
  const bool is_plain_global = origin != nullptr && LLVMIsAGlobalVariable(origin) &&
                               !starts_with(name_of(origin), kManagedPrefix);
  if (stand_ins.count(origin) == 0 && (is_plain_global || local_bytes(module, origin))) return;
  const Builder builder(module, use.instruction);
  const std::string hook = use.writes ? "sim_host_write" : "sim_host_read";
  if (origin != nullptr && LLVMIsAGlobalVariable(origin)) {
    builder.call(hook + "_symbol", {use.pointer, builder.to_number(use.bytes)});
    return;
  }
  const Type word = LLVMInt64Type();
  const Value begin = builder.load(word, module.external("sim_watched_begin", word));
  const Value bytes = builder.load(word, module.external("sim_watched_bytes", word));
  const Value offset = LLVMBuildSub(builder, builder.to_number(use.pointer), begin, "");
  builder.call_if(builder.compare(LLVMIntULT, offset, bytes), hook, use.pointer, use.bytes);
}

// Tells the next copy the size of each local variable that it is given.
void state_extents(const Module& module, Value call) {
  for (unsigned i = 0; i < LLVMGetNumArgOperands(call); ++i) {
    if (LLVMTypeOf(operand(call, i)) != pointer_type()) continue;
    const Value origin = origin_of(operand(call, i));
    if (const auto bytes = local_bytes(module, origin)) {
      Builder(module, call).call("sim_host_variable", {origin, number(*bytes)});
    }
  }
}

bool reads_clock(Value call) {
  static const std::set<std::string> kClocks = {"clock",
                                                "clock_gettime",
                                                "gettimeofday",
                                                "omp_get_wtime",
                                                "std::chrono::_V2::steady_clock::now()",
                                                "std::chrono::_V2::system_clock::now()"};
  return kClocks.count(source_name(LLVMGetCalledValue(call))) != 0;
}

void hook_function(const Module& module, const std::set<Value>& stand_ins, Value function) {
  for (const Value instruction : instructions_of(function)) {
    for (const MemoryUse& use : memory_uses(module, instruction))
      hook_access(module, stand_ins, use);
    const std::string callee = callee_of(instruction);
    if (callee.empty() || !LLVMIsDeclaration(LLVMGetCalledValue(instruction))) continue;
    if (starts_with(callee, "cudaMemcpy") || starts_with(callee, "cuMemcpy"))
      state_extents(module, instruction);
    if (reads_clock(instruction)) Builder(module, instruction).call("sim_host_reads_clock", {});
  }
}

}  // namespace

void lower_host_code(const Module& module, const Module& device, Mode mode) {
  take_qualifiers(module);
  refuse_host_code(module);
  const std::set<Value> stand_ins = connect_to_device(module, device);
  if (!mode.is_checked) return;

  Sites sites(module);
  for (const Value function : module.functions()) {
    check_subscripts(module, sites, function, "sim_host_bad_subscript");
  }
  // Enough to put variables in registers, and too little to lose a line or an access that matters.
  module.run_passes(mode.is_for_debugger ? "elim-avail-extern,globaldce"
                                         : "always-inline,function(sroa,simplifycfg),cgscc(inline,"
                                           "function(sroa,early-cse,simplifycfg)),"
                                           "elim-avail-extern,globaldce");
  for (const Value function : module.functions()) hook_function(module, stand_ins, function);
  module.run_passes(mode.is_for_debugger ? "always-inline"
                                         : "always-inline,globaldce,function(simplifycfg)");
}

void list_host_variables(const Module& module) {
  Values extents;
  for (const Value global : module.globals()) {
    const bool is_own = LLVMGetLinkage(global) == LLVMExternalLinkage ||
                        LLVMGetLinkage(global) == LLVMInternalLinkage;
    if (!is_own || LLVMIsDeclaration(global) || LLVMIsThreadLocal(global) ||
        LLVMTypeOf(global) != pointer_type() || LLVMGetComdat(global) != nullptr)
      continue;
    extents.push_back(record({global, number(module.size_of(LLVMGlobalGetValueType(global)))}));
  }
  if (extents.empty()) return;
  const Value table = module.add_array(extents);
  LLVMSetGlobalConstant(table, 0);
  LLVMSetSection(table, "sim_host_variables");
  LLVMSetAlignment(table, alignof(void*));
}

}  // namespace sim::lower

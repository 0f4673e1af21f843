#include <llvm-c/Analysis.h>
#include <llvm-c/Linker.h>
#include <llvm-c/Support.h>
#include <llvm-c/Target.h>

#include <iterator>
#include <stdexcept>

#include "build_settings.hpp"
#include "lower/lower.hpp"

namespace sim::lower {
namespace {

LLVMTargetMachineRef target_machine(Mode mode) {
  // Calls that are merged lose their lines.
  const char* options[] = {"sim", "-enable-tail-merge=0", "-simplifycfg-sink-common=0"};
  LLVMParseCommandLineOptions(std::size(options), options, nullptr);
  LLVMInitializeAllTargetInfos();
  LLVMInitializeAllTargets();
  LLVMInitializeAllTargetMCs();
  LLVMInitializeAllAsmPrinters();
  LLVMInitializeAllAsmParsers();
  const char* triple = LLVMNormalizeTargetTriple(settings::kTarget);
  LLVMTargetRef target = nullptr;
  char* problem = nullptr;
  if (LLVMGetTargetFromTriple(triple, &target, &problem)) throw std::runtime_error(problem);
  const auto level = mode.is_checked ? LLVMCodeGenLevelLess : LLVMCodeGenLevelAggressive;
  return LLVMCreateTargetMachine(target, triple, "generic", "",
                                 mode.is_for_debugger ? LLVMCodeGenLevelNone : level, LLVMRelocPIC,
                                 LLVMCodeModelDefault);
}

// A GPU's function widens a narrow result to 32 bits. One of the runtime's need not.
void distrust_narrow_results(const Module& device) {
  for (Value callee = LLVMGetFirstFunction(device); callee; callee = LLVMGetNextFunction(callee)) {
    if (!LLVMIsDeclaration(callee)) continue;
    for (const std::string widening : {"zeroext", "signext"}) {
      const unsigned kind = LLVMGetEnumAttributeKindForName(widening.data(), widening.size());
      LLVMRemoveEnumAttributeAtIndex(callee, LLVMAttributeReturnIndex, kind);
      for (const Value call : users_of(callee)) {
        if (LLVMIsACallInst(call) && LLVMGetCalledValue(call) == callee)
          LLVMRemoveCallSiteEnumAttribute(call, LLVMAttributeReturnIndex, kind);
      }
    }
  }
}

// The names that joined the halves must not reach the linker, since every file has them.
void close_joints(const Module& module) {
  for (const Value global : module.globals()) {
    const std::string name = name_of(global);
    if (name != kModuleSymbol && !starts_with(name, kManagedPrefix)) continue;
    if (LLVMIsDeclaration(global)) continue;
    LLVMSetLinkage(global, LLVMInternalLinkage);
    if (const Value on_host = LLVMGetNamedGlobal(module, (name + ".host").c_str())) {
      LLVMReplaceAllUsesWith(on_host, LLVMGetInitializer(global));
    }
  }
}

}  // namespace

void write_object(const Job& job) {
  const LLVMTargetMachineRef machine = target_machine(job.mode);
  const auto [device, host] = link_units(job.units, machine);
  lower_device_code(device, job.mode);
  distrust_narrow_results(device);
  lower_host_code(host, device, job.mode);
  if (LLVMLinkModules2(host, device)) throw std::runtime_error("cannot join host and device code");
  close_joints(host);

  char* problem = nullptr;
  if (LLVMVerifyModule(host, LLVMReturnStatusAction, &problem)) throw std::runtime_error(problem);
  host.run_passes(job.mode.is_checked ? "globaldce" : "default<O3>");
  if (job.mode.is_checked) list_host_variables(host);
  if (LLVMTargetMachineEmitToFile(machine, host, const_cast<char*>(job.object.c_str()),
                                  LLVMObjectFile, &problem)) {
    throw std::runtime_error(problem);
  }
}

}  // namespace sim::lower

// Keeps a kernel's variables where a debugger can find them.
#include "lower/debugger.hpp"

#include <llvm-c/DebugInfo.h>
#include <llvm/Config/llvm-config.h>

#include <algorithm>

#include "lower/debug_info.hpp"
#include "lower/memory_uses.hpp"

namespace sim::lower {
namespace {

// DWARF's numbers.
constexpr std::uint64_t kAddConstant = 0x23;
constexpr unsigned kFloatEncoding = 4, kSignedEncoding = 5;

bool is_only_loaded_and_stored(Value variable) {
  const Values users = users_of(variable);
  return std::all_of(users.begin(), users.end(), [variable](Value user) {
    return LLVMIsALoadInst(user) || (LLVMIsAStoreInst(user) && operand(user, 0) != variable);
  });
}

unsigned description_kind() { return LLVMGetMDKindID("dbg", 3); }

// clang's description gives the address in a GPU's terms, which gdb cannot follow.
void describe_storage([[maybe_unused]] LLVMDIBuilderRef builder,
                      [[maybe_unused]] const DeviceVariable& variable) {
#if LLVM_VERSION_MAJOR >= 17
  std::size_t count = 0;
  LLVMValueMetadataEntry* entries = LLVMGlobalCopyAllMetadata(variable.global, &count);
  for (unsigned i = 0; i < count; ++i) {
    if (LLVMValueMetadataEntriesGetKind(entries, i) != description_kind()) continue;
    const Value description = LLVMMetadataAsValue(LLVMGetGlobalContext(),
                                                  LLVMValueMetadataEntriesGetMetadata(entries, i));
    std::uint64_t past_gap[] = {kAddConstant, kSharedGapBytes};
    LLVMReplaceMDNodeOperandWith(description, 1,
                                 LLVMDIBuilderCreateExpression(builder, past_gap, 2));
    LLVMGlobalSetMetadata(globals_in(variable.storage)[0], description_kind(),
                          LLVMValueAsMetadata(description));
  }
  LLVMDisposeValueMetadataEntries(entries);
#endif
}

// clang does not describe an extern array at all, so it appears as a pointer of the same name.
void describe_as_pointer(const Module& module, LLVMDIBuilderRef builder, LLVMMetadataRef unit,
                         const DeviceVariable& variable) {
  Type element = LLVMGlobalGetValueType(variable.global);
  while (LLVMGetTypeKind(element) == LLVMArrayTypeKind) element = LLVMGetElementType(element);
  const bool is_real = element == LLVMFloatType() || element == LLVMDoubleType();
  if (!is_real && LLVMGetTypeKind(element) != LLVMIntegerTypeKind) element = LLVMInt8Type();
  const std::uint64_t bits = 8 * module.size_of(element);
  const std::string type =
      is_real ? (bits == 32 ? "float" : "double") : "int" + std::to_string(bits) + "_t";
  const LLVMMetadataRef number_type =
      LLVMDIBuilderCreateBasicType(builder, type.data(), type.size(), bits,
                                   is_real ? kFloatEncoding : kSignedEncoding, LLVMDIFlagZero);
  const std::string name = source_name(variable.global);
  const Value pointer = module.add_global(variable.storage, true);
  // Nothing uses it, so only such a linkage keeps it.
  rename(pointer, "sim.dynamic." + variable.symbol);
  LLVMSetLinkage(pointer, LLVMWeakAnyLinkage);
  LLVMGlobalSetMetadata(
      pointer, description_kind(),
      LLVMDIBuilderCreateGlobalVariableExpression(
          builder, unit, name.data(), name.size(), "", 0, LLVMDIScopeGetFile(unit), 0,
          LLVMDIBuilderCreatePointerType(builder, number_type, 8 * sizeof(void*), 0, 0, "", 0), 0,
          LLVMDIBuilderCreateExpression(builder, nullptr, 0), nullptr, 0));
}

}  // namespace

// The checks need variables in registers, and gdb needs them in memory. So the code gets a new
// variable, and the one that is described gets a copy of each value.
void mirror_variables(const Module& module, Value function) {
  for (const Value shown : instructions_of(function)) {
    if (!LLVMIsAAllocaInst(shown) || !LLVMIsAConstantInt(operand(shown, 0)) ||
        !is_only_loaded_and_stored(shown))
      continue;
    const std::string name = name_of(shown);
    rename(shown, name + ".shown");
    const Value working =
        LLVMBuildAlloca(Builder(module, shown), LLVMGetAllocatedType(shown), name.c_str());
    LLVMSetAlignment(working, LLVMGetAlignment(shown));
    for (const Value user : users_of(shown)) {
      const bool is_store = LLVMIsAStoreInst(user) != nullptr;
      LLVMSetOperand(user, is_store ? 1 : 0, working);
      if (!is_store) continue;
      const Value copy = LLVMBuildStore(Builder(module, user), operand(user, 0), shown);
      LLVMSetAlignment(copy, LLVMGetAlignment(user));
      LLVMSetVolatile(as_bookkeeping(copy), 1);
    }
  }
}

void mark_calls(const Module& module, Value function) {
  Value mark = nullptr;
  for (const Value call : instructions_of(function)) {
    const Value callee = LLVMIsACallInst(call) ? LLVMGetCalledValue(call) : nullptr;
    if (!LLVMIsAFunction(callee) || LLVMIsDeclaration(callee) || is_in_library(callee)) continue;
    if (mark == nullptr) {
      const Value first = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function));
      mark = LLVMBuildAlloca(Builder(module, first), LLVMInt8Type(), "call.mark");
    }
    const Value store = LLVMBuildStore(Builder(module, call), LLVMConstNull(LLVMInt8Type()), mark);
    LLVMSetVolatile(as_bookkeeping(store), 1);
  }
}

void hide_library_lines(const Module& module) {
  for (const Value function : module.functions()) {
    for (const Value instruction : instructions_of(function)) {
      // Up to LLVM 18, a call describes each variable, and must stay in the variable's scope.
      if (!starts_with(callee_of(instruction), "llvm.dbg.")) move_to_program_line(instruction);
    }
  }
}

void describe_shared_memory(const Module& module, const Variables& variables) {
  const LLVMDIBuilderRef builder = LLVMCreateDIBuilder(module);
  const std::string title = "dynamic shared memory";
  const LLVMMetadataRef unit = LLVMDIBuilderCreateCompileUnit(
      builder, LLVMDWARFSourceLanguageC_plus_plus,
      LLVMDIBuilderCreateFile(builder, title.data(), title.size(), "", 0), "", 0, 0, "", 0, 0, "",
      0, LLVMDWARFEmissionFull, 0, 0, 0, "", 0, "", 0);
  for (const DeviceVariable& variable : variables.all()) {
    if (variable.is_dynamic()) {
      describe_as_pointer(module, builder, unit, variable);
    } else if (variable.space == Space::kShared) {
      describe_storage(builder, variable);
    }
  }
  LLVMDIBuilderFinalize(builder);
  LLVMDisposeDIBuilder(builder);
}

}  // namespace sim::lower

// Turns each asm statement into a function, instruction by instruction, which is then inlined.
#include <algorithm>
#include <set>

#include "lower/passes.hpp"
#include "lower/ptx_step.hpp"
#include "lower/reasons.hpp"

namespace sim::lower {
namespace {

std::string operand_name(std::size_t index) { return "$" + std::to_string(index); }

// Returns how many of the statement's operands are outputs, which come first.
unsigned bind_operands(const Builder& entry, ptx::Registers& registers, Value function,
                       const ptx::Words& constraints) {
  unsigned outputs = 0;
  for (std::size_t i = 0; i < constraints.size(); ++i) {
    const std::string& constraint = constraints[i];
    if (constraint.find('*') != std::string::npos) throw ptx::Unsupported{"an operand in memory"};
    // A number ties an input to that output.
    if (std::isdigit(constraint[0]) != 0)
      registers.bind(operand_name(i), registers["$" + constraint]);
    const Value variable = registers[operand_name(i)];
    if (constraint[0] == '=') {
      ++outputs;
    } else {
      LLVMBuildStore(entry, ptx::bits_of(entry, LLVMGetParam(function, i - outputs)), variable);
    }
  }
  return outputs;
}

void add_instruction(const ptx::Step& step, Value function) {
  for (const std::string& label : step.instruction.labels) {
    LLVMBuildBr(step.builder, step.labels.at(label));
    LLVMPositionBuilderAtEnd(step.builder, step.labels.at(label));
  }
  if (step.instruction.name.empty()) return;
  const ptx::Translate translate = ptx::translation_of(step.instruction);
  if (step.instruction.guard.empty()) return translate(step);
  const LLVMBasicBlockRef guarded = LLVMAppendBasicBlock(function, ""),
                          after = LLVMAppendBasicBlock(function, "");
  LLVMBuildCondBr(step.builder, step.read(step.instruction.guard, ptx::kPredicate), guarded, after);
  LLVMPositionBuilderAtEnd(step.builder, guarded);
  translate(step);
  LLVMBuildBr(step.builder, after);
  LLVMPositionBuilderAtEnd(step.builder, after);
}

void return_outputs(const Builder& builder, ptx::Registers& registers, Type type, unsigned count) {
  Values outputs;
  for (unsigned i = 0; i < count; ++i) {
    outputs.push_back(ptx::value_of(builder,
                                    builder.load(LLVMInt64Type(), registers[operand_name(i)]),
                                    count == 1 ? type : LLVMStructGetTypeAtIndex(type, i)));
  }
  if (count == 0) LLVMBuildRetVoid(builder);
  if (count == 1) LLVMBuildRet(builder, outputs[0]);
  if (count > 1) LLVMBuildAggregateRet(builder, outputs.data(), count);
}

// The variables of the `lasting` registers are its last parameters.
void write_body(const Module& module, Value function, Type result, const ptx::Statement& statement,
                const ptx::Words& lasting) {
  const Builder entry(module, LLVMAppendBasicBlock(function, ""));
  const LLVMBasicBlockRef first = LLVMAppendBasicBlock(function, "");
  const Builder builder(module, first);
  ptx::Registers registers(entry);
  const unsigned outputs = bind_operands(entry, registers, function, statement.constraints);
  unsigned parameter = LLVMCountParams(function) - lasting.size();
  for (const std::string& name : lasting) registers.bind(name, LLVMGetParam(function, parameter++));
  std::map<std::string, LLVMBasicBlockRef> labels;
  for (const ptx::Instruction& instruction : statement.instructions) {
    for (const std::string& label : instruction.labels) {
      if (!labels.emplace(label, LLVMAppendBasicBlock(function, "")).second)
        throw ptx::Unsupported{"two labels named " + label};
    }
  }
  for (const ptx::Instruction& instruction : statement.instructions)
    add_instruction({module, builder, registers, labels, instruction}, function);
  return_outputs(builder, registers, result, outputs);
  LLVMBuildBr(entry, first);
}

bool is_asm(Value instruction) {
  return LLVMIsACallInst(instruction) && LLVMIsAInlineAsm(LLVMGetCalledValue(instruction));
}

// The registers that one statement leaves for another are variables of the calling function.
class Translations {
 public:
  explicit Translations(const Module& module) : module_(module) {}

  void learn(Value call) {
    const Value text = LLVMGetCalledValue(call);
    if (statements_.count(text) != 0) return;
    const ptx::Words& declared = (statements_[text] = ptx::parse(text)).lasting_registers;
    lasting_.insert(declared.begin(), declared.end());
  }

  void replace(Value call) {
    const Value text = LLVMGetCalledValue(call);
    const ptx::Statement& statement = statements_.at(text);
    // A blank one only holds the optimiser back. Others may hold just braces or declarations.
    if (statement.instructions.empty() && statement.constraints.empty()) {
      if (!statement.is_blank) LLVMInstructionEraseFromParent(call);
      return;
    }
    Values arguments;
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); ++i)
      arguments.push_back(operand(call, i));
    const ptx::Words lasting = lasting_in(statement);
    for (const std::string& name : lasting) arguments.push_back(variable_for(call, name));
    if (functions_.count(text) == 0) {
      std::vector<Type> types;
      for (const Value argument : arguments) types.push_back(LLVMTypeOf(argument));
      const Value function = LLVMAddFunction(
          module_, "ptx", LLVMFunctionType(LLVMTypeOf(call), types.data(), types.size(), 0));
      LLVMSetLinkage(function, LLVMInternalLinkage);
      add_attribute(function, "alwaysinline");
      write_body(module_, function, LLVMTypeOf(call), statement, lasting);
      functions_[text] = function;
    }
    replace_instruction(call, Builder(module_, call).call(functions_[text], arguments));
  }

  void inline_all() const {
    if (functions_.empty()) return;
    module_.run_passes(std::string("function(mem2reg),always-inline,globaldce") +
                       (variables_.empty() ? "" : ",function(mem2reg)"));
  }

 private:
  ptx::Words lasting_in(const ptx::Statement& statement) const {
    ptx::Words used;
    for (const std::string& name : lasting_) {
      if (std::any_of(statement.instructions.begin(), statement.instructions.end(),
                      [&](const ptx::Instruction& one) { return one.uses(name); }))
        used.push_back(name);
    }
    return used;
  }

  Value variable_for(Value call, const std::string& name) {
    const Value caller = LLVMGetBasicBlockParent(LLVMGetInstructionParent(call));
    Value& variable = variables_[{caller, name}];
    if (variable != nullptr) return variable;
    const Builder entry(module_, LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(caller)));
    return variable = ptx::Registers(entry)[name];
  }

  const Module& module_;
  std::map<Value, ptx::Statement> statements_;
  std::map<Value, Value> functions_;
  std::set<std::string> lasting_{ptx::kCarry};
  std::map<std::pair<Value, std::string>, Value> variables_;
};

void return_at_exits(const Module& module, Reasons& reasons) {
  const Value marker = LLVMGetNamedFunction(module, ptx::kExitMarker);
  for (const Value call : marker == nullptr ? Values{} : users_of(marker)) {
    // Only a kernel is left with external linkage.
    if (LLVMGetLinkage(LLVMGetBasicBlockParent(LLVMGetInstructionParent(call))) !=
        LLVMExternalLinkage) {
      reasons.add(call,
                  "the simulator cannot run PTX's exit in a recursive or virtual function; this "
                  "needs a GPU");
      continue;
    }
    LLVMBuildRetVoid(Builder(module, call));
    LLVMInstructionEraseFromParent(LLVMGetNextInstruction(call));
    LLVMInstructionEraseFromParent(call);
  }
}

}  // namespace

void translate_ptx(const Module& module) {
  Reasons reasons;
  Values calls;
  for (const Value caller : module.functions()) {
    const Values code = instructions_of(caller);
    std::copy_if(code.begin(), code.end(), std::back_inserter(calls), is_asm);
  }
  Translations translations(module);
  for (const Value call : calls) translations.learn(call);
  for (const Value call : calls) {
    try {
      translations.replace(call);
    } catch (const ptx::Unsupported& unsupported) {
      reasons.add(call, "the simulator cannot run inline PTX with " + unsupported.what +
                            "; this needs a GPU");
    }
  }
  reasons.raise();
  translations.inline_all();
  return_at_exits(module, reasons);
  reasons.raise();
}

}  // namespace sim::lower

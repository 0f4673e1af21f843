// What one PTX instruction has to work with while it is turned into IR.
#pragma once

#include <map>
#include <set>

#include "lower/ptx_text.hpp"
#include "sim/ptx_calls.hpp"

namespace sim::lower::ptx {

// Such as .s32 or .f64.
struct Scalar {
  char kind;  // b, u, s or f
  unsigned bits;

  bool is_real() const { return kind == 'f'; }
  bool is_signed() const { return kind == 's'; }
  Type integer() const { return LLVMIntType(bits); }
  Type type() const;
};
constexpr Scalar kWord{'u', 32}, kLong{'u', 64}, kPredicate{'u', 1};

inline Value word(unsigned value) { return LLVMConstInt(LLVMInt32Type(), value, 0); }
Value bits_of(const Builder& builder, Value value, bool is_signed = false);
Value value_of(const Builder& builder, Value bits, Type type);

// Every register is a variable of 64 bits, made when it is first named.
class Registers {
 public:
  explicit Registers(const Builder& entry) : entry_(entry) {}
  Value operator[](const std::string& name);
  void bind(const std::string& name, Value variable) { all_[name] = variable; }
  bool has(const std::string& name) const { return all_.count(name) != 0; }
  bool is_lasting(const std::string& name) const {
    return has(name) && LLVMIsAArgument(all_.at(name)) != nullptr;
  }
  // Judged by what this statement has written to it.
  bool is_predicate(const std::string& name) const { return predicates_.count(name) != 0; }
  void mark_predicate(const std::string& name) { predicates_.insert(name); }
  Value scratch(unsigned words) const {
    return LLVMBuildAlloca(entry_, LLVMArrayType(LLVMInt64Type(), words), "");
  }

 private:
  const Builder& entry_;
  std::map<std::string, Value> all_;
  std::set<std::string> predicates_;
};

struct Step {
  const Module& module;
  const Builder& builder;
  Registers& registers;
  const std::map<std::string, LLVMBasicBlockRef>& labels;
  const Instruction& instruction;

  [[noreturn]] void refuse() const { throw Unsupported{instruction.name}; }
  bool has(const std::string& part) const { return instruction.has(part); }
  // The types in the instruction's name, counted from its end.
  Scalar scalar(unsigned from_end = 0) const;
  // Those of its numbers, in order. It refuses if there is none.
  std::vector<NumberFormat> formats() const;
  const Words& words(std::size_t operand) const;

  Value read(const std::string& name, Scalar as) const;
  void write(const std::string& name, Value value, bool is_signed = false) const;
  Value in(std::size_t operand, Scalar as) const;
  Value in(std::size_t operand) const { return in(operand, scalar()); }
  void out(Value value) const { write(words(0)[0], value); }
  Value address(std::size_t operand, bool is_shared) const;

  Value apply(LLVMOpcode opcode, Value a, Value b) const {
    return LLVMBuildBinOp(builder, opcode, a, b, "");
  }
  Value resized(Value value, unsigned bits, bool is_signed = false) const {
    return LLVMBuildIntCast2(builder, value, LLVMIntType(bits), is_signed ? 1 : 0, "");
  }
  // Calls sim_device_`name`, with a site first.
  Value call(const std::string& name, Type result, Values arguments) const;
};

// Stands for `exit` until that has been inlined into its kernel, and can be a return.
constexpr const char* kExitMarker = "sim.exit";

using Translate = void (*)(const Step&);

// ptx_integers.cpp
void multiply_integers(const Step& step);
void add_with_carry(const Step& step);
void add_difference(const Step& step);
void add_byte_products(const Step& step);
void shift_bits(const Step& step);
void funnel_shift(const Step& step);
void permute_bytes(const Step& step);
void look_up_logic(const Step& step);
void bit_field(const Step& step);
void bit_mask(const Step& step);
void find_top_bit(const Step& step);
// ptx_reals.cpp
void calculate(const Step& step);
void convert_number(const Step& step);
void set_predicate(const Step& step);
Value real_sum(const Step& step, Value a, Value b);  // all three as bits
// ptx_memory.cpp
void load(const Step& step);
void store(const Step& step);
void update(const Step& step);
void fence(const Step& step);
void convert_address(const Step& step);
void copy_async(const Step& step);
// ptx_warps.cpp
void shuffle_lanes(const Step& step);
void vote(const Step& step);
void match_lanes(const Step& step);
void reduce_lanes(const Step& step);
void barrier(const Step& step);
void multiply_matrices(const Step& step);
void move_matrices(const Step& step);
void transpose_matrix(const Step& step);
// ptx_table.cpp: throws if the instruction, or any part of its name, is unknown.
Translate translation_of(const Instruction& instruction);

}  // namespace sim::lower::ptx

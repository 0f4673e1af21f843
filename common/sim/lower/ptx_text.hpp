// Splits the text of an asm statement into PTX's instructions.
#pragma once

#include <string>
#include <vector>

#include "lower/ir.hpp"

namespace sim::lower::ptx {

// What the simulator cannot run. It is thrown, and becomes a refusal at the statement's line.
struct Unsupported {
  std::string what;
};

using Words = std::vector<std::string>;

// The flag of add.cc and its kin, as a register.
constexpr const char* kCarry = "CC.CF";

struct Instruction {
  Words labels;       // that stand before it
  std::string guard;  // "p" or "!p"
  std::string name;   // "ld.relaxed.gpu.v2.u32", or empty after a last label
  Words parts;        // of the name
  // Each is one word, or those of {a, b}, of a|p, or of [base+offset].
  std::vector<Words> operands;

  bool has(const std::string& part) const;
  bool uses(const std::string& register_name) const;
};

struct Statement {
  std::vector<Instruction> instructions;  // without declarations
  Words lasting_registers;                // declared for later statements to use
  Words constraints;                      // without clobbers
  bool is_blank = false;
};

Statement parse(Value inline_asm);

}  // namespace sim::lower::ptx

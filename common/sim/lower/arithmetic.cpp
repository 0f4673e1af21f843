#include <algorithm>
#include <cmath>

#include "lower/passes.hpp"

namespace sim::lower {
namespace {

Value is_outside(const Builder& builder, Value real, unsigned bits, bool is_signed) {
  const Value wide = LLVMBuildFPExt(builder, real, LLVMDoubleType(), "");
  const double above = std::ldexp(1.0, static_cast<int>(is_signed ? bits - 1 : bits));
  const double below = is_signed ? std::min(-above - 1, std::nextafter(-above, -INFINITY)) : -1;
  const auto is = [&](LLVMRealPredicate predicate, double bound) {
    return LLVMBuildFCmp(builder, predicate, wide, LLVMConstReal(LLVMDoubleType(), bound), "");
  };
  return LLVMBuildOr(builder, is(LLVMRealULE, below), is(LLVMRealOGE, above), "");
}

// A GPU clamps to 32 or 64 bits, and cuts that down for a narrower type. NaN gives 0 from a float
// to 32 bits, and otherwise the top bit alone.
void convert(const Module& module, Sites& sites, Value cast, bool is_checked) {
  const Builder builder(module, cast);
  const bool is_signed = opcode_of(cast) == LLVMFPToSI;
  const Value real = operand(cast, 0);
  const unsigned bits = LLVMGetIntTypeWidth(LLVMTypeOf(cast)), wide_bits = std::max(bits, 32U);
  const Type wide = LLVMIntType(wide_bits);
  if (is_checked) {
    const Value shown = LLVMBuildFPExt(builder, real, LLVMDoubleType(), "");
    builder.call_if(is_outside(builder, real, bits, is_signed), "sim_device_bad_conversion",
                    sites.add(cast, {bits, 1, is_signed ? "signed" : "unsigned"}),
                    LLVMBuildBitCast(builder, shown, LLVMInt64Type(), ""));
  }
  Value whole = builder.intrinsic(is_signed ? "llvm.fptosi.sat" : "llvm.fptoui.sat",
                                  {wide, LLVMTypeOf(real)}, {real});
  if (wide_bits == 64 || LLVMTypeOf(real) == LLVMDoubleType()) {
    whole = builder.select(LLVMBuildFCmp(builder, LLVMRealUNO, real, real, ""),
                           LLVMConstInt(wide, 1ULL << (wide_bits - 1) % 64, 0), whole);
  }
  replace_instruction(cast, LLVMBuildTrunc(builder, whole, LLVMTypeOf(cast), ""));
}

// lrint, lround and their kin round, and then clamp as any conversion does.
void round_and_convert(const Module& module, Sites& sites, Value call) {
  const std::string callee = callee_of(call);
  if (callee.empty() || !LLVMIsDeclaration(LLVMGetCalledValue(call))) return;
  for (const std::string rounding : {"rint", "round"}) {
    for (const std::string prefix : {"l", "ll", "llvm.l", "llvm.ll"}) {
      if (!starts_with(callee, (prefix + rounding).c_str())) continue;
      const Builder builder(module, call);
      const Value real = operand(call, 0);
      const Value whole = builder.intrinsic("llvm." + rounding, {LLVMTypeOf(real)}, {real});
      const Value cast = LLVMBuildFPToSI(builder, whole, LLVMTypeOf(call), "");
      replace_instruction(call, cast);
      return convert(module, sites, cast, false);
    }
  }
}

// A GPU shifts every bit out, where a CPU would take the amount modulo the width.
void shift(const Module& module, Value instruction) {
  const Type type = LLVMTypeOf(instruction);
  const Value amount = operand(instruction, 1);
  const unsigned bits = LLVMGetIntTypeWidth(type);
  if (LLVMIsAConstantInt(amount) && LLVMConstIntGetZExtValue(amount) < bits) return;
  const Builder builder(module, instruction);
  const Value most = LLVMConstInt(type, bits - 1, 0);
  const Value fits = builder.compare(LLVMIntULE, amount, most);
  const Value shifted = LLVMBuildBinOp(builder, opcode_of(instruction), operand(instruction, 0),
                                       builder.select(fits, amount, most), "");
  replace_instruction(instruction, opcode_of(instruction) == LLVMAShr
                                       ? shifted
                                       : builder.select(fits, shifted, LLVMConstNull(type)));
}

// Neither division by zero nor the lowest number over -1 stops a GPU.
void divide(const Module& module, Sites& sites, Value instruction) {
  const Type type = LLVMTypeOf(instruction);
  const Value top = operand(instruction, 0), bottom = operand(instruction, 1);
  if (LLVMIsAConstantInt(bottom) && LLVMConstIntGetSExtValue(bottom) > 0) return;
  const LLVMOpcode opcode = opcode_of(instruction);
  const bool is_quotient = opcode == LLVMSDiv || opcode == LLVMUDiv;
  const Builder builder(module, instruction);
  const Value zero = LLVMConstNull(type), minus_one = LLVMConstAllOnes(type);
  const Value by_zero = builder.compare(LLVMIntEQ, bottom, zero);
  const Value negates = opcode == LLVMSDiv || opcode == LLVMSRem
                            ? builder.compare(LLVMIntEQ, bottom, minus_one)
                            : LLVMConstNull(LLVMInt1Type());
  builder.call_if(by_zero, "sim_device_division_by_zero", sites.add(instruction), number(0));
  const Value safe =
      builder.select(LLVMBuildOr(builder, by_zero, negates, ""), LLVMConstInt(type, 1, 0), bottom);
  Value result = LLVMBuildBinOp(builder, opcode, top, safe, "");
  if (is_quotient) result = builder.select(negates, LLVMBuildNeg(builder, top, ""), result);
  replace_instruction(instruction, builder.select(by_zero, is_quotient ? minus_one : top, result));
}

}  // namespace

void use_gpu_arithmetic(const Module& module, Sites& sites, Value function, bool is_checked) {
  for (const Value instruction : instructions_of(function)) {
    if (LLVMGetTypeKind(LLVMTypeOf(instruction)) != LLVMIntegerTypeKind) continue;
    switch (opcode_of(instruction)) {
      case LLVMFPToSI:
      case LLVMFPToUI:
        convert(module, sites, instruction, is_checked);
        break;
      case LLVMCall:
        round_and_convert(module, sites, instruction);
        break;
      case LLVMShl:
      case LLVMLShr:
      case LLVMAShr:
        shift(module, instruction);
        break;
      case LLVMSDiv:
      case LLVMUDiv:
      case LLVMSRem:
      case LLVMURem:
        divide(module, sites, instruction);
        break;
      default:
        break;
    }
  }
}

}  // namespace sim::lower

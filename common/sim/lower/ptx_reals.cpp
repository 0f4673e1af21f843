// PTX's conversions and comparisons, and whatever it does to real numbers that IR has no word for.
// The runtime works those out, in core/ptx_reals.cpp.
#include <algorithm>

#include "lower/ptx_step.hpp"
#include "sim/device_calls.hpp"

namespace sim::lower::ptx {
namespace {

constexpr NumberFormat kDoubleFormat{NumberFormat::kDouble, 64};

RealForm form_of(const Step& step, const std::string& name, NumberFormat to, NumberFormat from) {
  const Words names{
#define SIM_INSTRUCTION_NAME(text, value) (text),
      SIM_REAL_INSTRUCTIONS(SIM_INSTRUCTION_NAME)
#undef SIM_INSTRUCTION_NAME
  };
  RealForm form{to, from, 0, 0, 0};
  form.instruction = std::find(names.begin(), names.end(), name) - names.begin();
  const Words roundings{"rn", "rz", "rm", "rp"}, flags{"ftz", "sat", "relu", "NaN"};
  for (std::size_t i = 0; i < roundings.size(); ++i) {
    if (step.has(roundings[i]) || step.has(roundings[i] + "i")) form.rounding = i;
    if (step.has(roundings[i] + "i")) form.flags |= RealForm::kToWhole;
  }
  for (std::size_t i = 0; i < flags.size(); ++i) form.flags |= step.has(flags[i]) ? 1 << i : 0;
  return form;
}

Value calculation(const Step& step, RealForm form, Values operands) {
  const Type bits = LLVMInt64Type();
  operands.resize(3, number(0));
  operands.insert(operands.begin(), number(to_bits(form)));
  return step.builder.call(step.module.function("sim_calculate", bits, {bits, bits, bits, bits}),
                           operands);
}

// A pair of 16-bit numbers comes whole.
Value operand_bits(const Step& step, std::size_t operand, NumberFormat format) {
  const bool is_c_type = format.kind >= NumberFormat::kFloat;
  return bits_of(step.builder, step.in(operand, is_c_type ? Scalar{'f', format.bits} : kLong));
}

bool is_on_pairs(const Step& step) { return step.has("f16x2") || step.has("bf16x2"); }

Value pair_of(const Step& step, Value low, Value high) {
  return step.apply(LLVMOr, low, step.apply(LLVMShl, high, number(16)));
}

struct Comparison {
  const char* name;
  LLVMIntPredicate of_unsigned, of_signed;
  LLVMRealPredicate of_reals, or_unordered;
};
constexpr Comparison kComparisons[] = {{"eq", LLVMIntEQ, LLVMIntEQ, LLVMRealOEQ, LLVMRealUEQ},
                                       {"ne", LLVMIntNE, LLVMIntNE, LLVMRealONE, LLVMRealUNE},
                                       {"lt", LLVMIntULT, LLVMIntSLT, LLVMRealOLT, LLVMRealULT},
                                       {"le", LLVMIntULE, LLVMIntSLE, LLVMRealOLE, LLVMRealULE},
                                       {"gt", LLVMIntUGT, LLVMIntSGT, LLVMRealOGT, LLVMRealUGT},
                                       {"ge", LLVMIntUGE, LLVMIntSGE, LLVMRealOGE, LLVMRealUGE}};

Value compare_reals(const Step& step) {
  const NumberFormat format = step.formats()[0];
  const auto widened = [&](std::size_t operand) {
    const Value bits = calculation(step, form_of(step, "cvt", kDoubleFormat, format),
                                   {operand_bits(step, operand, format)});
    return value_of(step.builder, bits, LLVMDoubleType());
  };
  LLVMRealPredicate predicate = step.has("nan") ? LLVMRealUNO : LLVMRealORD;
  for (const Comparison& comparison : kComparisons) {
    if (step.has(comparison.name)) predicate = comparison.of_reals;
    if (step.has(comparison.name + std::string("u"))) predicate = comparison.or_unordered;
  }
  return LLVMBuildFCmp(step.builder, predicate, widened(1), widened(2), "");
}

Value compare_integers(const Step& step) {
  const Words of_unsigned{"eq", "ne", "lo", "ls", "hi", "hs"};
  for (std::size_t i = 0; i < of_unsigned.size(); ++i) {
    const Comparison& comparison = kComparisons[i];
    if (!step.has(comparison.name) && !step.has(of_unsigned[i])) continue;
    return step.builder.compare(
        step.scalar().is_signed() ? comparison.of_signed : comparison.of_unsigned, step.in(1),
        step.in(2));
  }
  step.refuse();
}

}  // namespace

Value real_sum(const Step& step, Value a, Value b) {
  const RealForm form = form_of(step, "add", step.formats()[0], step.formats()[0]);
  const auto high = [&](Value pair) { return step.apply(LLVMLShr, pair, number(16)); };
  const Value low = calculation(step, form, {a, b});
  return is_on_pairs(step) ? pair_of(step, low, calculation(step, form, {high(a), high(b)})) : low;
}

void calculate(const Step& step) {
  const NumberFormat format = step.formats()[0];
  const RealForm form = form_of(step, step.instruction.parts[0], format, format);
  const bool is_extreme = step.has("min") || step.has("max");
  if (step.instruction.operands.size() > (is_extreme ? 3 : 4)) step.refuse();
  Values lows, highs;
  for (std::size_t i = 1; i < step.instruction.operands.size(); ++i) {
    lows.push_back(operand_bits(step, i, format));
    highs.push_back(step.apply(LLVMLShr, lows.back(), number(16)));
  }
  const Value low = calculation(step, form, lows);
  step.out(is_on_pairs(step) ? pair_of(step, low, calculation(step, form, highs)) : low);
}

void convert_number(const Step& step) {
  const std::vector<NumberFormat> formats = step.formats();
  if (formats.size() != 2) step.refuse();
  const auto converted = [&](std::size_t operand) {
    return calculation(step, form_of(step, "cvt", formats[0], formats[1]),
                       {operand_bits(step, operand, formats[1])});
  };
  step.out(is_on_pairs(step) ? pair_of(step, converted(2), converted(1)) : converted(1));
}

// A second target gets the opposite, and each may be combined with a third operand.
void set_predicate(const Step& step) {
  const bool is_real = step.has("bf16") || step.scalar().is_real();
  Value holds = is_real ? compare_reals(step) : compare_integers(step);
  const Value other = step.instruction.operands.size() > 3 ? step.in(3, kPredicate) : nullptr;
  LLVMOpcode join = step.has("and") ? LLVMAnd : LLVMOr;
  if (step.has("xor")) join = LLVMXor;
  for (const std::string& target : step.words(0)) {
    step.write(target, other == nullptr ? holds : step.apply(join, holds, other));
    holds = LLVMBuildNot(step.builder, holds, "");
  }
}

}  // namespace sim::lower::ptx

// PTX's arithmetic on integers and its work on bits. arithmetic.cpp later makes a shift by too much
// do as on a GPU.
#include "lower/ptx_step.hpp"

namespace sim::lower::ptx {
namespace {

Value like(Value other, std::uint64_t value) { return LLVMConstInt(LLVMTypeOf(other), value, 0); }

Value at_most(const Step& step, Value value, unsigned most) {
  return step.builder.intrinsic("llvm.umin", {LLVMTypeOf(value)}, {value, like(value, most)});
}

Value low_ones(const Step& step, Value count) {
  return LLVMBuildNot(step.builder, step.apply(LLVMShl, LLVMConstAllOnes(LLVMTypeOf(count)), count),
                      "");
}

// Of twice the width, with the half that the instruction asks for at the bottom.
Value product_of(const Step& step) {
  const Scalar scalar = step.scalar();
  const bool is_short = step.has("mul24") || step.has("mad24");
  const auto factor = [&](std::size_t operand) {
    const Value given = step.resized(step.in(operand), is_short ? 24 : scalar.bits);
    return step.resized(given, 2 * scalar.bits, scalar.is_signed());
  };
  const Value product = step.apply(LLVMMul, factor(1), factor(2));
  const unsigned high = is_short ? 16 : scalar.bits;
  return step.has("hi") ? step.apply(LLVMLShr, product, like(product, high)) : product;
}

// The 64 bits of operands 2 and 1.
Value joined_words(const Step& step) {
  return step.apply(LLVMOr, bits_of(step.builder, step.in(1)),
                    step.apply(LLVMShl, bits_of(step.builder, step.in(2)), number(32)));
}

}  // namespace

void multiply_integers(const Step& step) {
  const Value product = product_of(step);
  if (step.has("mul") || step.has("mul24")) return step.out(product);
  step.out(step.apply(LLVMAdd, product, step.in(3, {'u', 2 * step.scalar().bits})));
}

void add_with_carry(const Step& step) {
  const std::string& name = step.instruction.parts[0];
  const unsigned bits = step.scalar().bits;
  const bool multiplies = starts_with(name, "mad");
  const LLVMOpcode opcode = starts_with(name, "sub") ? LLVMSub : LLVMAdd;
  const Value first = multiplies ? step.resized(product_of(step), bits) : step.in(1);
  Value sum = step.apply(opcode, step.resized(first, 2 * bits),
                         step.resized(step.in(multiplies ? 3 : 2), 2 * bits));
  if (name.back() == 'c')
    sum = step.apply(opcode, sum, step.resized(step.read(kCarry, kPredicate), 2 * bits));
  step.out(step.resized(sum, bits));
  if (step.has("cc")) step.write(kCarry, step.apply(LLVMLShr, sum, like(sum, bits)));
}

void add_difference(const Step& step) {
  const Value a = step.in(1), b = step.in(2);
  const Value is_less =
      step.builder.compare(step.scalar().is_signed() ? LLVMIntSLT : LLVMIntULT, a, b);
  step.out(step.apply(
      LLVMAdd, step.in(3),
      step.builder.select(is_less, step.apply(LLVMSub, b, a), step.apply(LLVMSub, a, b))));
}

void add_byte_products(const Step& step) {
  Value sum = step.in(3);
  for (unsigned at = 0; at < 32; at += 8) {
    const auto byte = [&](std::size_t operand) {
      const Value bits = step.resized(step.apply(LLVMLShr, step.in(operand), word(at)), 8);
      return step.resized(bits, 32, step.scalar(2 - operand).is_signed());
    };
    sum = step.apply(LLVMAdd, sum, step.apply(LLVMMul, byte(1), byte(2)));
  }
  step.out(sum);
}

void shift_bits(const Step& step) {
  const Scalar scalar = step.scalar();
  const Value amount = step.resized(at_most(step, step.in(2, kWord), scalar.bits), scalar.bits);
  const LLVMOpcode right = scalar.is_signed() ? LLVMAShr : LLVMLShr;
  step.out(step.apply(step.has("shl") ? LLVMShl : right, step.in(1), amount));
}

void funnel_shift(const Step& step) {
  Value amount =
      step.has("wrap") ? step.apply(LLVMAnd, step.in(3), word(31)) : at_most(step, step.in(3), 32);
  if (step.has("l")) amount = step.apply(LLVMSub, word(32), amount);
  step.out(step.apply(LLVMLShr, joined_words(step), bits_of(step.builder, amount)));
}

// Each 4 bits of the selector choose a byte, or with their top bit set, its sign.
void permute_bytes(const Step& step) {
  const Value bytes = joined_words(step), selector = bits_of(step.builder, step.in(3));
  Value result = word(0);
  for (unsigned i = 0; i < 4; ++i) {
    const Value choice = step.apply(LLVMLShr, selector, number(4ULL * i));
    const Value place = step.apply(LLVMMul, step.apply(LLVMAnd, choice, number(7)), number(8));
    const Value byte = step.resized(step.apply(LLVMLShr, bytes, place), 8);
    const Value chosen =
        step.builder.select(step.resized(step.apply(LLVMLShr, choice, number(3)), 1),
                            step.apply(LLVMAShr, byte, like(byte, 7)), byte);
    result = step.apply(LLVMOr, result, step.apply(LLVMShl, step.resized(chosen, 32), word(8 * i)));
  }
  step.out(result);
}

void look_up_logic(const Step& step) {
  Value result = word(0);
  for (unsigned row = 0; row < 8; ++row) {
    const Value entry = step.resized(step.apply(LLVMLShr, step.in(4), word(row)), 1);
    Value term = step.resized(entry, 32, true);
    for (unsigned input = 1; input <= 3; ++input) {
      const Value flips = word((row >> (3 - input) & 1) != 0 ? 0 : ~0U);
      term = step.apply(LLVMAnd, term, step.apply(LLVMXor, step.in(input), flips));
    }
    result = step.apply(LLVMOr, result, term);
  }
  step.out(result);
}

// bfe and bfi, whose last two operands give a field's first bit and its length.
void bit_field(const Step& step) {
  const std::size_t last = step.has("bfe") ? 3 : 4;
  const Scalar scalar = step.scalar();
  const Value first = step.resized(step.in(last - 1, {'u', 8}), scalar.bits),
              length = step.resized(step.in(last, {'u', 8}), scalar.bits);
  if (step.has("bfe")) {
    const LLVMOpcode right = scalar.is_signed() ? LLVMAShr : LLVMLShr;
    const Value spare =
        step.apply(LLVMSub, like(length, scalar.bits), at_most(step, length, scalar.bits));
    return step.out(
        step.apply(right, step.apply(LLVMShl, step.apply(right, step.in(1), first), spare), spare));
  }
  const Value changes = step.apply(LLVMXor, step.apply(LLVMShl, step.in(1), first), step.in(2));
  const Value field = step.apply(LLVMShl, low_ones(step, length), first);
  step.out(step.apply(LLVMXor, step.in(2), step.apply(LLVMAnd, changes, field)));
}

void bit_mask(const Step& step) {
  const Value kept = word(step.has("wrap") ? 31 : ~0U);
  step.out(step.apply(LLVMShl, low_ones(step, step.apply(LLVMAnd, step.in(2), kept)),
                      step.apply(LLVMAnd, step.in(1), kept)));
}

// Of a signed number, the top bit that differs from its sign.
void find_top_bit(const Step& step) {
  const Scalar scalar = step.scalar();
  Value bits = step.in(1);
  if (scalar.is_signed())
    bits = step.apply(LLVMXor, bits, step.apply(LLVMAShr, bits, like(bits, scalar.bits - 1)));
  const Value zeros = step.resized(
      step.builder.intrinsic("llvm.ctlz", {scalar.type()}, {bits, LLVMConstNull(LLVMInt1Type())}),
      32);
  if (step.has("clz")) return step.out(zeros);
  const Value place = step.apply(LLVMSub, word(scalar.bits - 1), zeros);
  step.out(
      step.has("shiftamt")
          ? step.builder.select(step.builder.compare(LLVMIntEQ, place, word(~0U)), place, zeros)
          : place);
}

}  // namespace sim::lower::ptx

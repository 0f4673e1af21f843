// PTX's instructions in which threads work together.
#include <algorithm>

#include "lower/ptx_step.hpp"
#include "sim/device_calls.hpp"

namespace sim::lower::ptx {
namespace {

Value code_of(WarpOp op) { return word(static_cast<unsigned>(op)); }

Value vote_on(const Step& step, WarpOp op, Value value) {
  return step.call("vote", LLVMInt64Type(), {code_of(op), step.in(2, kWord), value});
}

// The runtime takes a list of registers, and gives one back, in an array of 64-bit words.
Value scratch_word(const Step& step, Value scratch, std::size_t index) {
  return step.builder.byte_at(scratch, number(index * sizeof(Bits)));
}

void give_registers(const Step& step, std::size_t operand, Scalar as, Value scratch,
                    std::size_t first = 0) {
  for (const std::string& name : step.words(operand)) {
    LLVMBuildStore(step.builder, bits_of(step.builder, step.read(name, as)),
                   scratch_word(step, scratch, first++));
  }
}

void take_results(const Step& step, Value scratch) {
  std::size_t index = 0;
  for (const std::string& name : step.words(0))
    step.write(name, step.builder.load(LLVMInt64Type(), scratch_word(step, scratch, index++)));
}

}  // namespace

// The source lane is worked out as in PTX's manual.
void shuffle_lanes(const Step& step) {
  const auto low_bits = [&](Value value) { return step.apply(LLVMAnd, value, word(31)); };
  const Value lane = step.read("%laneid", kWord), operand = low_bits(step.in(2)),
              bounds = step.in(3);
  const Value segment = low_bits(step.apply(LLVMLShr, bounds, word(8)));
  const auto in_segment = [&](Value place) {
    return step.apply(LLVMOr, step.apply(LLVMAnd, lane, segment),
                      step.apply(LLVMAnd, place, LLVMBuildNot(step.builder, segment, "")));
  };
  Value source = in_segment(operand);
  if (step.has("up")) source = step.apply(LLVMSub, lane, operand);
  if (step.has("down")) source = step.apply(LLVMAdd, lane, operand);
  if (step.has("bfly")) source = step.apply(LLVMXor, lane, operand);
  const Value is_in_range = step.builder.compare(step.has("up") ? LLVMIntSGE : LLVMIntSLE, source,
                                                 in_segment(low_bits(bounds)));
  step.out(step.call(
      "shuffle", LLVMInt64Type(),
      {code_of(WarpOp::kShuffle), step.in(4), bits_of(step.builder, step.in(1)),
       step.builder.select(is_in_range, source, lane), word(32), LLVMConstNull(LLVMInt8Type())}));
  if (step.words(0).size() > 1) step.write(step.words(0)[1], is_in_range);
}

void vote(const Step& step) {
  WarpOp op = step.has("any") ? WarpOp::kAny : WarpOp::kAll;
  if (step.has("ballot")) op = WarpOp::kBallot;
  const Value choice = bits_of(step.builder, step.in(1, kPredicate));
  if (!step.has("uni")) return step.out(vote_on(step, op, choice));
  step.out(LLVMBuildIsNotNull(step.builder, vote_on(step, WarpOp::kMatchAll, choice), ""));
}

void match_lanes(const Step& step) {
  const Value lanes = vote_on(step, step.has("any") ? WarpOp::kMatchAny : WarpOp::kMatchAll,
                              bits_of(step.builder, step.in(1)));
  step.out(lanes);
  if (step.words(0).size() > 1)
    step.write(step.words(0)[1], LLVMBuildIsNotNull(step.builder, lanes, ""));
}

void reduce_lanes(const Step& step) {
  for (const auto& [name, op] : {std::pair{"add", WarpOp::kAdd},
                                 {"min", WarpOp::kMin},
                                 {"max", WarpOp::kMax},
                                 {"and", WarpOp::kAnd},
                                 {"or", WarpOp::kOr},
                                 {"xor", WarpOp::kXor}}) {
    if (step.has(name))
      step.out(vote_on(step, op, bits_of(step.builder, step.in(1), step.scalar().is_signed())));
  }
}

// Only the whole block's barrier, and a warp's.
void barrier(const Step& step) {
  if (step.has("warp")) {
    step.call("sync_warp", LLVMVoidType(), {step.in(0, kWord)});
  } else if (step.has("red") && step.instruction.operands.size() == 3) {
    const Value choice = step.in(2, kPredicate);
    const Value count =
        step.call("barrier", LLVMInt32Type(),
                  {step.has("and") ? LLVMBuildNot(step.builder, choice, "") : choice});
    step.out(step.has("popc")
                 ? count
                 : step.builder.compare(step.has("and") ? LLVMIntEQ : LLVMIntNE, count, word(0)));
  } else if (step.instruction.operands.size() == 1) {
    step.call("barrier", LLVMInt32Type(), {LLVMConstNull(LLVMInt1Type())});
  } else {
    throw Unsupported{step.instruction.name + " for part of a block"};
  }
}

void multiply_matrices(const Step& step) {
  constexpr unsigned kMostWords = 10;
  const std::vector<NumberFormat> formats = step.formats();
  const std::string& name = step.instruction.name;
  unsigned m = 0, k = 0;
  for (const std::string& part : step.instruction.parts) {
    const std::size_t middle = part.find("n8k");
    if (middle == std::string::npos) continue;
    m = std::stoul(part.substr(1));
    k = std::stoul(part.substr(middle + 3));
  }
  if (formats.size() != 4 || name.find(".row.col") == std::string::npos) step.refuse();
  const auto words_for = [](unsigned elements, NumberFormat format) {
    return elements / 32 * std::min<unsigned>(format.bits, 32) / 32;
  };
  const unsigned counts[] = {words_for(m * 8, formats[0]), words_for(m * k, formats[1]),
                             words_for(k * 8, formats[2]), words_for(m * 8, formats[3])};
  if (counts[1] + counts[2] + counts[3] > kMostWords) step.refuse();
  const Value scratch = step.registers.scratch(kMostWords);
  for (std::size_t operand = 0, first = 0; operand < 4; ++operand) {
    const NumberFormat format = formats[operand];
    if (step.words(operand).size() != counts[operand]) step.refuse();
    if (operand == 0) continue;
    give_registers(step, operand,
                   format.kind >= NumberFormat::kFloat ? Scalar{'f', format.bits} : kWord, scratch,
                   first);
    first += counts[operand];
  }
  const MmaFormats all{formats[0], formats[1], formats[2], formats[3]};
  step.call("mma", LLVMVoidType(),
            {word(m), word(k), number(to_bits(all)), word(step.has("satfinite") ? 1 : 0), scratch});
  take_results(step, scratch);
}

// ldmatrix and stmatrix.
void move_matrices(const Step& step) {
  const bool loads = step.has("ldmatrix");
  const std::size_t count = step.words(loads ? 0 : 1).size();
  if (!step.has("x" + std::to_string(count))) step.refuse();
  const Value scratch = step.registers.scratch(count),
              row = step.address(loads ? 1 : 0, step.has("shared") || step.has("shared::cta"));
  if (!loads) give_registers(step, 1, kWord, scratch);
  step.call(loads ? "load_matrices" : "store_matrices", LLVMVoidType(),
            {row, word(count), word(step.has("trans") ? 1 : 0), scratch});
  if (loads) take_results(step, scratch);
}

void transpose_matrix(const Step& step) {
  step.out(step.call("transpose_matrix", LLVMInt32Type(), {step.in(1, kWord)}));
}

}  // namespace sim::lower::ptx

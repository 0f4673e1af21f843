// PTX's loads, stores, atomics, fences and asynchronous copies.
#include "lower/memory_uses.hpp"
#include "lower/ptx_step.hpp"
#include "sim/device_calls.hpp"

namespace sim::lower::ptx {
namespace {

bool is_in_shared(const Step& step) { return step.has("shared") || step.has("shared::cta"); }
bool is_atomic_access(const Step& step) {
  return step.has("relaxed") || step.has("acquire") || step.has("release");
}

unsigned order_of(const Step& step) {
  return (step.has("acquire") ? kAcquires : 0) | (step.has("release") ? kReleases : 0) |
         (step.has("acq_rel") ? kBothWays : 0) | (step.has("cta") ? kBlockScope : 0) |
         (step.has("sys") ? kSystemScope : 0);
}

Value begin_atomic(const Step& step, Value address, unsigned kind) {
  return step.call("begin_atomic", LLVMInt64Type(), {address, word(kind)});
}

void finish_atomic(const Step& step, Value address, unsigned kind, Value value) {
  step.call("finish_atomic", LLVMVoidType(), {address, word(kind), bits_of(step.builder, value)});
}

// The runtime's atomics have at most 8 bytes, so one of 16 is announced in halves. The value itself
// moves whole, with no other thread between.
Value load_atomically(const Step& step, Value address, unsigned bytes) {
  const unsigned kind =
      atomic_kind(AtomicOp::kLoad, std::min(bytes, 8U), order_of(step) | kOnlyReads);
  Value bits = begin_atomic(step, address, kind);
  Value whole = value_of(step.builder, bits, LLVMIntType(8 * bytes));
  if (bytes > 8) {
    whole = as_bookkeeping(step.builder.load(LLVMTypeOf(whole), address));
    begin_atomic(step, step.builder.byte_at(address, number(8)), kind);
    bits = begin_atomic(step, address, kind);
  }
  finish_atomic(step, address, kind, bits);
  return whole;
}

void store_atomically(const Step& step, Value address, unsigned bytes, Value whole) {
  const unsigned kind = atomic_kind(AtomicOp::kStore, std::min(bytes, 8U), order_of(step));
  begin_atomic(step, address, kind);
  if (bytes > 8) {
    const Value upper = step.builder.byte_at(address, number(8));
    begin_atomic(step, upper, kind);
    const Value high = step.apply(LLVMLShr, whole, LLVMConstInt(LLVMTypeOf(whole), 64, 0));
    as_bookkeeping(LLVMBuildStore(step.builder, bits_of(step.builder, high), upper));
  }
  finish_atomic(step, address, kind, whole);
}

// Numbers of 16 bits, and their pairs, go as plain bits.
Scalar updated_type(const Step& step) {
  if (!step.has("noftz")) return step.scalar();
  return {'b', step.has("f16") || step.has("bf16") ? 16U : 32U};
}

Value updated(const Step& step, Value old, Value value) {
  const Scalar scalar = updated_type(step);
  if (step.has("add") && step.has("noftz"))
    return real_sum(step, bits_of(step.builder, old), bits_of(step.builder, value));
  if (step.has("add")) return step.apply(scalar.is_real() ? LLVMFAdd : LLVMAdd, old, value);
  if (scalar.is_real() || step.has("noftz")) step.refuse();
  if (step.has("inc")) {
    return step.builder.select(step.builder.compare(LLVMIntUGE, old, value), word(0),
                               step.apply(LLVMAdd, old, word(1)));
  }
  if (step.has("dec")) {
    const Value less = step.apply(LLVMSub, old, word(1));
    return step.builder.select(step.builder.compare(LLVMIntUGE, less, value), value, less);
  }
  if (step.has("and")) return step.apply(LLVMAnd, old, value);
  if (step.has("or")) return step.apply(LLVMOr, old, value);
  if (step.has("xor")) return step.apply(LLVMXor, old, value);
  if (step.has("exch")) return value;
  if (step.has("cas"))
    return step.builder.select(step.builder.compare(LLVMIntEQ, old, value), step.in(3), old);
  const Value is_less =
      step.builder.compare(scalar.is_signed() ? LLVMIntSLT : LLVMIntULT, value, old);
  return step.has("min") ? step.builder.select(is_less, value, old)
                         : step.builder.select(is_less, old, value);
}

}  // namespace

void load(const Step& step) {
  const Scalar scalar = step.scalar();
  const Words& targets = step.words(0);
  const unsigned bits = scalar.bits * targets.size();
  const Value address = step.address(1, is_in_shared(step));
  const Value whole = is_atomic_access(step) ? load_atomically(step, address, bits / 8)
                                             : step.builder.load(LLVMIntType(bits), address);
  if (step.has("volatile")) LLVMSetVolatile(whole, 1);
  for (std::size_t i = 0; i < targets.size(); ++i) {
    const Value part =
        step.apply(LLVMLShr, whole, LLVMConstInt(LLVMTypeOf(whole), i * scalar.bits, 0));
    step.write(targets[i], value_of(step.builder, part, scalar.integer()), scalar.is_signed());
  }
}

void store(const Step& step) {
  const Scalar scalar = step.scalar();
  const Words& sources = step.words(1);
  const unsigned bits = scalar.bits * sources.size();
  const Type type = LLVMIntType(bits);
  Value whole = LLVMConstNull(type);
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const Value part =
        value_of(step.builder, bits_of(step.builder, step.read(sources[i], scalar)), type);
    whole = step.apply(LLVMOr, whole,
                       step.apply(LLVMShl, part, LLVMConstInt(type, i * scalar.bits, 0)));
  }
  const Value address = step.address(0, is_in_shared(step));
  if (is_atomic_access(step)) return store_atomically(step, address, bits / 8, whole);
  LLVMSetVolatile(LLVMBuildStore(step.builder, whole, address), step.has("volatile") ? 1 : 0);
}

// atom, and red, which has no result.
void update(const Step& step) {
  const std::size_t first = step.has("atom") ? 1 : 0;
  AtomicOp op = step.has("exch") ? AtomicOp::kExchange : AtomicOp::kUpdate;
  if (step.has("cas") || step.has("min") || step.has("max")) op = AtomicOp::kCompare;
  const Scalar scalar = updated_type(step);
  const unsigned kind = atomic_kind(op, scalar.bits / 8, order_of(step));
  const Value address = step.address(first, is_in_shared(step)), value = step.in(first + 1, scalar);
  const Value old = value_of(step.builder, begin_atomic(step, address, kind), scalar.type());
  finish_atomic(step, address, kind, updated(step, old, value));
  if (step.has("atom")) step.out(old);
}

void fence(const Step& step) {
  step.call("fence", LLVMVoidType(), {word(kBothWays | order_of(step))});
}

void convert_address(const Step& step) {
  if (step.has("to") && is_in_shared(step))
    return step.out(step.call("to_shared_address", LLVMInt64Type(), {step.address(1, false)}));
  step.out(step.address(1, is_in_shared(step)));
}

void copy_async(const Step& step) {
  const Type nothing = LLVMVoidType();
  const auto size = [&](std::size_t operand) {
    return bits_of(step.builder, step.in(operand, kWord));
  };
  if (step.has("commit_group") || step.has("wait_all")) step.call("commit_copies", nothing, {});
  if (step.has("wait_group") || step.has("wait_all"))
    step.call("wait_for_copies", nothing, {step.has("wait_all") ? number(0) : size(0)});
  if (!is_in_shared(step)) return;
  const std::size_t last = step.instruction.operands.size() - (step.has("L2::cache_hint") ? 2 : 1);
  const std::string& source_size = step.words(last)[0];
  if (step.registers.is_lasting(source_size)) step.refuse();
  Value taken = size(last);
  // A predicate in that place says to take nothing.
  if (step.registers.is_predicate(source_size))
    taken = step.builder.select(step.in(last, kPredicate), number(0), size(2));
  step.call("copy_async", nothing, {step.address(0, true), step.address(1, false), size(2), taken});
}

}  // namespace sim::lower::ptx

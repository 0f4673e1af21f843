#include "lower/ptx_step.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>

namespace sim::lower::ptx {
namespace {

Value literal(const Step& step, const std::string& text, Scalar as) {
  const bool is_real_in_hex =
      text.size() > 2 && text[0] == '0' && std::string("fFdD").find(text[1]) != std::string::npos;
  char* end = nullptr;
  Value value = nullptr;
  if (is_real_in_hex) {
    const Scalar given{'f', std::tolower(text[1]) == 'f' ? 32U : 64U};
    value = value_of(step.builder, number(std::strtoull(&text[2], &end, 16)), given.type());
  } else if (as.is_real()) {
    value = LLVMConstReal(as.type(), std::strtod(text.c_str(), &end));
  } else {
    value = number(std::strtoull(text.c_str(), &end, 0));
  }
  if (*end != 0 && end != std::string("U")) throw Unsupported{text};
  return as.is_real() ? LLVMBuildFPCast(step.builder, value, as.type(), "")
                      : value_of(step.builder, bits_of(step.builder, value), as.type());
}

}  // namespace

Type Scalar::type() const {
  if (!is_real()) return integer();
  return bits == 32 ? LLVMFloatType() : LLVMDoubleType();
}

Value bits_of(const Builder& builder, Value value, bool is_signed) {
  const LLVMTypeKind kind = LLVMGetTypeKind(LLVMTypeOf(value));
  if (kind == LLVMPointerTypeKind) return builder.to_number(value);
  if (kind == LLVMFloatTypeKind || kind == LLVMDoubleTypeKind) {
    value = LLVMBuildBitCast(builder, value, LLVMIntType(kind == LLVMFloatTypeKind ? 32 : 64), "");
  } else if (kind != LLVMIntegerTypeKind) {
    throw Unsupported{"an operand that is no number"};
  }
  return LLVMBuildIntCast2(builder, value, LLVMInt64Type(), is_signed ? 1 : 0, "");
}

Value value_of(const Builder& builder, Value bits, Type type) {
  const LLVMTypeKind kind = LLVMGetTypeKind(type);
  if (kind == LLVMPointerTypeKind) return LLVMBuildIntToPtr(builder, bits, type, "");
  if (kind == LLVMIntegerTypeKind) return LLVMBuildIntCast2(builder, bits, type, 0, "");
  if (kind != LLVMFloatTypeKind && kind != LLVMDoubleTypeKind)
    throw Unsupported{"an operand that is no number"};
  return LLVMBuildBitCast(
      builder, value_of(builder, bits, LLVMIntType(kind == LLVMFloatTypeKind ? 32 : 64)), type, "");
}

Value Registers::operator[](const std::string& name) {
  Value& variable = all_[name];
  if (variable == nullptr) {
    variable = LLVMBuildAlloca(entry_, LLVMInt64Type(), "");
    LLVMBuildStore(entry_, number(0), variable);
  }
  return variable;
}

Scalar Step::scalar(unsigned from_end) const {
  for (auto part = instruction.parts.rbegin(); part != instruction.parts.rend(); ++part) {
    const bool is_sized = part->size() > 1 &&
                          std::string("busf").find((*part)[0]) != std::string::npos &&
                          std::isdigit((*part)[1]) != 0;
    if ((!is_sized && *part != "pred") || from_end-- != 0) continue;
    return is_sized ? Scalar{(*part)[0], static_cast<unsigned>(std::stoul(part->substr(1)))}
                    : kPredicate;
  }
  refuse();
}

std::vector<NumberFormat> Step::formats() const {
  static const std::map<std::string, NumberFormat> reals{
      {"f16", {NumberFormat::kHalf, 16}},    {"f16x2", {NumberFormat::kHalf, 16}},
      {"bf16", {NumberFormat::kBfloat, 16}}, {"bf16x2", {NumberFormat::kBfloat, 16}},
      {"tf32", {NumberFormat::kTf32, 32}},   {"f32", {NumberFormat::kFloat, 32}},
      {"f64", {NumberFormat::kDouble, 64}}};
  std::vector<NumberFormat> found;
  for (const std::string& part : instruction.parts) {
    if (reals.count(part) != 0) found.push_back(reals.at(part));
    if ((part[0] != 's' && part[0] != 'u') || std::isdigit(part[1]) == 0) continue;
    found.push_back({part[0] == 's' ? NumberFormat::kSigned : NumberFormat::kUnsigned,
                     static_cast<unsigned char>(std::stoul(part.substr(1)))});
  }
  if (found.empty()) refuse();
  return found;
}

Value Step::in(std::size_t operand, Scalar as) const {
  if (words(operand).size() != 1) throw Unsupported{"an expression in " + instruction.name};
  return read(words(operand)[0], as);
}

const Words& Step::words(std::size_t operand) const {
  if (operand >= instruction.operands.size() || instruction.operands[operand].empty()) refuse();
  return instruction.operands[operand];
}

Value Step::read(const std::string& name, Scalar as) const {
  if (name[0] == '!') return LLVMBuildNot(builder, read(name.substr(1), as), "");
  if (name[0] == '-' || std::isdigit(name[0]) != 0) return literal(*this, name, as);
  if (registers.has(name))
    return value_of(builder, builder.load(LLVMInt64Type(), registers[name]), as.type());
  const Words special{
#define SIM_REGISTER_NAME(text, value) (text),
      SIM_SPECIAL_REGISTERS(SIM_REGISTER_NAME)
#undef SIM_REGISTER_NAME
  };
  const auto found = std::find(special.begin(), special.end(), name);
  if (found == special.end()) throw Unsupported{name};
  return value_of(builder,
                  call("special_register", LLVMInt64Type(), {word(found - special.begin())}),
                  as.type());
}

void Step::write(const std::string& name, Value value, bool is_signed) const {
  if (LLVMTypeOf(value) == LLVMInt1Type()) registers.mark_predicate(name);
  LLVMBuildStore(builder, bits_of(builder, value, is_signed), registers[name]);
}

Value Step::address(std::size_t operand, bool is_shared) const {
  const Words& terms = words(operand);
  if (terms.size() > 2) throw Unsupported{"an expression in " + instruction.name};
  Value place = read(terms[0], kLong);
  if (terms.size() > 1)
    place =
        apply(LLVMAdd, place, LLVMBuildSExt(builder, read(terms[1], kWord), LLVMInt64Type(), ""));
  if (is_shared) return call("from_shared_address", pointer_type(), {place});
  return value_of(builder, place, pointer_type());
}

Value Step::call(const std::string& name, Type result, Values arguments) const {
  arguments.insert(arguments.begin(), null_pointer());
  std::vector<Type> types;
  for (const Value argument : arguments) types.push_back(LLVMTypeOf(argument));
  return builder.call(module.function("sim_device_" + name, result, types), arguments);
}

}  // namespace sim::lower::ptx

// PTX's conversions and arithmetic on real numbers, in every format and rounding. An approximate
// instruction is as exact as the C library.
#include "core/ptx_reals.hpp"

#include <algorithm>
#include <cmath>

#include "core/rounding.hpp"

namespace sim {
namespace {

template <class T>
T rounded_to(const volatile long double value, Direction rounding) {
  if (rounding == Direction::kNearest) return static_cast<T>(value);
  return in_direction(rounding, [&] { return static_cast<T>(value); });
}

long double nearby_integer(long double value, Direction rounding) {
  if (rounding == Direction::kNearest) return std::rint(value);
  if (rounding == Direction::kToZero) return std::trunc(value);
  return rounding == Direction::kDown ? std::floor(value) : std::ceil(value);
}

template <class T, class Fused>
T result_of(RealForm form, const long double (&operands)[3], Fused fused) {
  const volatile T a = operands[0], b = operands[1], c = operands[2];
  return in_direction(static_cast<Direction>(form.rounding), [&]() -> T {
    unsigned index = 0;
#define SIM_RESULT(name, value) \
  if (form.instruction == index++) return (value);
    SIM_REAL_INSTRUCTIONS(SIM_RESULT)
#undef SIM_RESULT
    return 0;
  });
}

long double calculated(RealForm form, const long double (&operands)[3]) {
  const auto fused = [](auto a, auto b, auto c) { return std::fma(a, b, c); };
  if (form.instruction == 0) return operands[0];
  if (form.to.kind == NumberFormat::kFloat) return result_of<float>(form, operands, fused);
  if (form.to.kind == NumberFormat::kDouble) return result_of<double>(form, operands, fused);
  return result_of<double>(
      form, operands, [](double a, double b, double c) { return sum_for_narrowing(a * b, c); });
}

// A conversion flushes only floats.
long double flushed_if_tiny(long double value, RealForm form, NumberFormat format) {
  long double least = 0;
  if (format.kind == NumberFormat::kFloat) least = 0x1p-126;
  if (form.instruction != 0 && format.kind == NumberFormat::kHalf) least = 0x1p-14;
  if (form.instruction != 0 && format.kind == NumberFormat::kBfloat) least = 0x1p-126;
  if (form.instruction != 0 && format.kind == NumberFormat::kDouble) least = 0x1p-1022;
  return (form.flags & RealForm::kFtz) != 0 && std::fabs(value) < least ? 0 * value : value;
}

}  // namespace

long double decode_number(std::uint64_t bits, NumberFormat format) {
  const unsigned spare = 64 - format.bits;
  switch (format.kind) {
    case NumberFormat::kSigned:
      return static_cast<std::int64_t>(bits << spare) >> spare;
    case NumberFormat::kUnsigned:
      return bits << spare >> spare;
    case NumberFormat::kHalf:
      return HalfFormat::widen(bits);
    case NumberFormat::kBfloat:
      return BfloatFormat::widen(bits);
    case NumberFormat::kTf32:
      return from_bits<float>(bits & ~0x1fffU);
    case NumberFormat::kFloat:
      return from_bits<float>(bits);
    default:
      return from_bits<double>(bits);
  }
}

std::uint64_t encode_number(long double value, NumberFormat format, Direction rounding) {
  if (!format.is_real()) {
    const bool is_signed = format.kind == NumberFormat::kSigned;
    const long double above = std::ldexp(1.0L, format.bits - (is_signed ? 1 : 0));
    value = std::clamp(value, is_signed ? -above : 0, above - 1);
    return value < 0 ? static_cast<std::int64_t>(value) : static_cast<std::uint64_t>(value);
  }
  if (format.kind == NumberFormat::kDouble) return to_bits(rounded_to<double>(value, rounding));
  if (format.kind == NumberFormat::kFloat)
    return std::isnan(value) ? 0x7fffffff : to_bits(rounded_to<float>(value, rounding));
  const auto most = static_cast<double>(value);
  const double near =
      most == value ? most : sum_for_narrowing(most, static_cast<double>(value - most));
  return format.kind == NumberFormat::kHalf ? HalfFormat::narrow(near, rounding)
                                            : BfloatFormat::narrow(near, rounding);
}

extern "C" std::uint64_t sim_calculate(std::uint64_t form_bits, std::uint64_t a, std::uint64_t b,
                                       std::uint64_t c) {
  const auto form = from_bits<RealForm>(form_bits);
  // These two only move bits, and so keep a NaN's.
  if (form.to.kind == NumberFormat::kTf32) return nearest_tf32(a);
  if (form.from.kind == NumberFormat::kBfloat && form.to.kind == NumberFormat::kFloat &&
      form.flags == 0)
    return a << 16;
  const auto rounding = static_cast<Direction>(form.rounding);
  const auto has = [&](RealForm::Flag flag) { return (form.flags & flag) != 0; };
  const auto input = [&](std::uint64_t bits) {
    return flushed_if_tiny(decode_number(bits, form.from), form, form.from);
  };
  const long double operands[] = {input(a), input(b), input(c)};
  long double value = flushed_if_tiny(calculated(form, operands), form, form.to);
  if (has(RealForm::kKeepsNan) && std::isunordered(operands[0], operands[1])) value = NAN;
  if (has(RealForm::kToWhole)) value = nearby_integer(value, rounding);
  if (has(RealForm::kRelu) && value <= 0) value = 0;
  if (has(RealForm::kSat) && form.to.is_real()) value = saturated(static_cast<double>(value));
  if (std::isnan(value) && !form.to.is_real()) {
    if (form.to.bits != 64 && form.from.bits != 64) return 0;
    return (form.to.kind == NumberFormat::kSigned ? ~0ULL : 1) << (form.to.bits - 1);
  }
  return encode_number(value, form.to, rounding);
}

}  // namespace sim

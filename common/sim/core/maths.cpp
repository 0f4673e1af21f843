// Directed rounding, and the error functions that the C library lacks.
#include <cmath>

#include "core/rounding.hpp"

namespace sim {
namespace {

template <class Real>
Real rounded(Direction direction, RoundedOp op, volatile Real a, volatile Real b, volatile Real c) {
  return in_direction(direction, [&]() -> Real {
    if (op == RoundedOp::kAdd) return a + b;
    if (op == RoundedOp::kMultiply) return a * b;
    if (op == RoundedOp::kDivide) return a / b;
    return op == RoundedOp::kRoot ? std::sqrt(a) : std::fma(a, b, c);
  });
}

// Newton's method; `step` gives the correction at x.
template <class Step>
double refined(double x, Step step) {
  for (int i = 0; i < 20; ++i) {
    const double change = step(x);
    x += change;
    if (std::fabs(change) <= 1e-10 * std::fabs(x)) break;
  }
  return x;
}

}  // namespace

extern "C" {

float sim_rounded_float(Direction direction, RoundedOp op, float a, float b, float c) {
  return rounded<float>(direction, op, a, b, c);
}

double sim_rounded_double(Direction direction, RoundedOp op, double a, double b, double c) {
  return rounded<double>(direction, op, a, b, c);
}

// Rounding twice in one direction is the same as rounding once.
float sim_narrowed_sum(Direction direction, double high, double low) {
  const volatile double sum =
      low == 0 ? high : rounded<double>(direction, RoundedOp::kAdd, high, low, 0);
  return in_direction(direction, [&] { return static_cast<float>(sum); });
}

double sim_scaled_erfc(double x) {
  if (!(x > 10)) {
    const double square = x * x, power = std::exp(square);
    return std::isinf(power) ? power : power * (1 + std::fma(x, x, -square)) * std::erfc(x);
  }
  // Laplace's continued fraction, which holds where erfc itself would underflow.
  double denominator = x;
  for (int k = 20; k > 0; --k) denominator = x + 0.5 * k / denominator;
  return 0.5 * M_2_SQRTPI / denominator;
}

double sim_inverse_erf(double y) {
  if (!(std::fabs(y) <= 0.5)) return std::copysign(sim_inverse_erfc(1 - std::fabs(y)), y);
  if (y == 0) return y;
  return refined(y, [y](double x) { return (y - std::erf(x)) * std::exp(x * x) / M_2_SQRTPI; });
}

double sim_inverse_erfc(double y) {
  if (!(y >= 0 && y <= 2)) return NAN;
  if (y == 0) return INFINITY;
  if (y > 1.5) return -sim_inverse_erfc(2 - y);
  if (y >= 0.5) return sim_inverse_erf(1 - y);
  // In the tail, the logarithm of erfc is nearly a parabola.
  const double wanted = std::log(y);
  return refined(std::sqrt(-wanted), [wanted](double x) {
    const double scaled = sim_scaled_erfc(x);
    return (std::log(scaled) - x * x - wanted) * scaled / M_2_SQRTPI;
  });
}

}  // extern "C"
}  // namespace sim

// cuBLAS's plane rotations: Givens's, and the modified kind, which keeps its scales apart.
#include <array>
#include <cmath>

#include "api/blas_handles.hpp"

namespace sim::blas {
namespace {

// The numbers of a routine that takes and gives only single ones.
struct Scalars {
  Call call;
  bool are_on_device;

  double get(const void* at) const {
    return are_on_device ? load(call.name, vector("an input", at, call.scalar_type, 1, 1))[0]
                         : load_from_host(call.name, at, call.scalar_type);
  }
  void set(void* at, double value) const {
    are_on_device ? store(call.name, vector("a result", at, call.scalar_type, 1, 1), {value})
                  : store_on_host(call.name, at, call.scalar_type, value);
  }
};

cublasStatus_t with_scalars(const Call& call, const std::function<void(const Scalars&)>& routine) {
  return with_context(call.handle, [&](Context& context) {
    if (context.has_device_scalars()) return issue(call, context, [=] { routine({call, true}); });
    routine({call, false});
    return cudaSuccess;
  });
}

// 2 by 2, by columns.
using Turn = std::array<double, 4>;

void apply_turn(const Call& call, const Turn& turn, const Matrix& x, const Matrix& y) {
  Numbers xs = load(call.name, x), ys = load(call.name, y);
  for (std::size_t i = 0; i < xs.size(); ++i) {
    const double old_x = xs[i];
    xs[i] = turn[0] * old_x + turn[2] * ys[i];
    ys[i] = turn[1] * old_x + turn[3] * ys[i];
  }
  store(call.name, x, xs);
  store(call.name, y, ys);
}

// A modified rotation is stored as one of these, and then a Turn, of which some cells are implied.
constexpr double kIdentity = -2, kAllGiven = -1, kUnitDiagonal = 0, kUnitCorners = 1;

bool is_given(double form, std::size_t cell) {
  return form != kIdentity && (form < 0 || (form > 0) == (cell == 0 || cell == 3));
}

// Brings a scale between 4096 to the powers of -2 and 2, and returns what its row must be times.
double rescale(double& scale) {
  constexpr double kStep = 4096, kMost = kStep * kStep;
  double factor = 1;
  while (std::isnormal(scale) && (std::fabs(scale) <= 1 / kMost || std::fabs(scale) >= kMost)) {
    const double step = std::fabs(scale) > 1 ? kStep : 1 / kStep;
    scale /= step * step;
    factor *= step;
  }
  return factor;
}

struct Modified {
  double d1, d2, x;
  double form = kAllGiven;
  Turn turn{};
};

// Takes (x sqrt(d1), y sqrt(d2)) to the first axis. Where nothing can, the result is all zeros.
Modified modified_rotation(double d1, double d2, double x, double y) {
  if (d1 < 0) return {};
  if (d2 * y == 0) return {d1, d2, x, kIdentity};
  Modified made{};
  if (std::fabs(d1 * x * x) > std::fabs(d2 * y * y)) {
    const double below = -y / x, above = d2 * y / (d1 * x), growth = 1 - above * below;
    made = {d1 / growth, d2 / growth, x * growth, kUnitDiagonal, {1, below, above, 1}};
  } else if (d2 > 0) {
    const double first = d1 * x / (d2 * y), last = x / y, growth = 1 + first * last;
    made = {d2 / growth, d1 / growth, y * growth, kUnitCorners, {first, -1, 1, last}};
  }
  const double of_rows[] = {rescale(made.d1), rescale(made.d2)};
  if (of_rows[0] != 1 || of_rows[1] != 1) made.form = kAllGiven;
  made.x *= of_rows[0];
  for (std::size_t cell = 0; cell < 4; ++cell) made.turn[cell] *= of_rows[cell % 2];
  return made;
}

}  // namespace

cublasStatus_t rotate(Call call, Matrix x, Matrix y, const void* cosine, const void* sine) {
  return with_context(call.handle, [&](Context& context) {
    if (x.columns <= 0) return cudaSuccess;
    const Factor c = factor_at(call, context, cosine), s = factor_at(call, context, sine);
    return issue(call, context, [=] { apply_turn(call, {c(), -s(), s(), c()}, x, y); });
  });
}

cublasStatus_t rotate_modified(Call call, Matrix x, Matrix y, const void* stored) {
  return with_context(call.handle, [&](Context& context) {
    if (x.columns <= 0) return cudaSuccess;
    std::array<Factor, 5> parts;
    for (std::size_t i = 0; i < parts.size(); ++i)
      parts[i] = factor_at(call, context, static_cast<const char*>(stored) + i * bytes_of(x.type));
    return issue(call, context, [=] {
      const double form = parts[0]();
      Turn turn{1, -1, 1, 1};
      for (std::size_t cell = 0; cell < 4; ++cell) {
        if (is_given(form, cell)) turn[cell] = parts[cell + 1]();
      }
      if (form != kIdentity) apply_turn(call, turn, x, y);
    });
  });
}

// Leaves the length in a, and in b one number from which both c and s can be had.
cublasStatus_t make_rotation(Call call, void* a, void* b, void* cosine, void* sine) {
  return with_scalars(call, [=](const Scalars& scalars) {
    const double x = scalars.get(a), y = scalars.get(b);
    const bool is_flat = std::fabs(x) > std::fabs(y);
    const double length = std::copysign(std::hypot(x, y), is_flat ? x : y);
    const double c = length == 0 ? 1 : x / length, s = length == 0 ? 0 : y / length;
    scalars.set(a, length);
    const double of_steep = c == 0 ? 1 : 1 / c;
    scalars.set(b, is_flat || length == 0 ? s : of_steep);
    scalars.set(cosine, c);
    scalars.set(sine, s);
  });
}

cublasStatus_t make_modified_rotation(Call call, void* d1, void* d2, void* x, const void* y,
                                      void* stored) {
  return with_scalars(call, [=](const Scalars& scalars) {
    const Modified made =
        modified_rotation(scalars.get(d1), scalars.get(d2), scalars.get(x), scalars.get(y));
    scalars.set(d1, made.d1);
    scalars.set(d2, made.d2);
    scalars.set(x, made.x);
    scalars.set(stored, made.form);
    for (std::size_t cell = 0; cell < 4; ++cell) {
      if (!is_given(made.form, cell)) continue;
      scalars.set(static_cast<char*>(stored) + (cell + 1) * bytes_of(call.scalar_type),
                  made.turn[cell]);
    }
  });
}

}  // namespace sim::blas

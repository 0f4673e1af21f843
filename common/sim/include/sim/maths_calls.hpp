// The arithmetic that the runtime does for CUDA's maths functions.
#pragma once

#include "sim/device_calls.hpp"

namespace sim {

enum class Direction : unsigned { kNearest, kToZero, kDown, kUp };
enum class RoundedOp : unsigned { kFma, kAdd, kMultiply, kDivide, kRoot };

}  // namespace sim

extern "C" {
// Each rounds once, in the given direction.
SIM_DECLARE float sim_rounded_float(sim::Direction direction, sim::RoundedOp op, float a, float b,
                                    float c);
SIM_DECLARE double sim_rounded_double(sim::Direction direction, sim::RoundedOp op, double a,
                                      double b, double c);
// The sum high + low, which can hold any double or any 64-bit integer exactly.
SIM_DECLARE float sim_narrowed_sum(sim::Direction direction, double high, double low);

SIM_BOTH double sim_inverse_erf(double y);
SIM_BOTH double sim_inverse_erfc(double y);
SIM_BOTH double sim_scaled_erfc(double x);
}

// Arithmetic that rounds in a chosen direction.
#pragma once

#include <cfenv>

#include "sim/maths_calls.hpp"

namespace sim {

// The compiler takes no notice of the rounding mode. So `compute` must read volatile operands,
// which keeps the arithmetic between the two changes.
template <class Compute>
auto in_direction(Direction direction, Compute compute) {
  constexpr int kModes[] = {FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD};
  const int usual = std::fegetround();
  std::fesetround(kModes[static_cast<unsigned>(direction)]);
  const volatile auto result = compute();
  std::fesetround(usual);
  return result;
}

}  // namespace sim

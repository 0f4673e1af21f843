// What cuRAND's two interfaces share: XORWOW, Sobol's sequence, and the ways from bits to numbers.
// The constants are those that make a seed give the same numbers as on a GPU.
#pragma once

#include <math.h>

#include "sim/maths_calls.hpp"
#include "sim/vector_types.hpp"

// Moves XORWOW's five words on by `subsequences` * 2^67 + `steps`.
extern "C" SIM_BOTH void sim_skip_xorwow(unsigned* words, sim::Bits subsequences, sim::Bits steps);

namespace sim::rng {

// Marsaglia's generator: five words that are shifted and mixed, and a counter.
struct Xorwow {
  static constexpr unsigned kCounterStep = 362437;
  unsigned d, v[5];

  SIM_BOTH static Xorwow seeded(Bits seed) {
    const unsigned low = (static_cast<unsigned>(seed) ^ 0xaad26b49U) * 1099087573U;
    const unsigned high = (static_cast<unsigned>(seed >> 32) ^ 0xf7dcefddU) * 2591861531U;
    return {6615241 + low + high,
            {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low}};
  }
  SIM_BOTH unsigned next() {
    const unsigned oldest = v[0] ^ v[0] >> 2, newest = v[4];
    for (int i = 0; i < 4; ++i) v[i] = v[i + 1];
    v[4] = newest ^ newest << 4 ^ oldest ^ oldest << 1;
    return v[4] + (d += kCounterStep);
  }
  // The runtime gets a copy, so that the checks see the accesses to the state.
  SIM_BOTH void skip(Bits subsequences, Bits steps) {
    unsigned words[] = {v[0], v[1], v[2], v[3], v[4]};
    sim_skip_xorwow(words, subsequences, steps);
    for (int i = 0; i < 5; ++i) v[i] = words[i];
    d += kCounterStep * static_cast<unsigned>(steps);
  }
};

// Point `index` of one dimension: the direction numbers that its Gray code picks.
template <class Word>
SIM_BOTH Word sobol_point(const Word* directions, Word index) {
  Word point = 0;
  for (Word gray = index ^ index >> 1; gray != 0; gray &= gray - 1)
    point ^= directions[__builtin_ctzll(gray)];
  return point;
}

// Each is above 0 and at most 1.
SIM_BOTH inline float unit_float(unsigned bits) {
  return static_cast<float>(bits) * 0x1p-32F + 0x1p-33F;
}
SIM_BOTH inline float unit_float(unsigned long long bits) {
  return unit_float(static_cast<unsigned>(bits >> 32));
}
SIM_BOTH inline double unit_double(unsigned bits) { return (bits + 1.0) * 0x1p-32; }
SIM_BOTH inline double unit_double(unsigned long long bits) {
  return static_cast<double>(bits >> 11) * 0x1p-53 + 0x1p-54;
}
template <class Engine>
SIM_BOTH double fine_unit_double(Engine& engine) {
  const unsigned long long low = engine.next(), high = engine.next();
  return unit_double((low ^ high << 21) << 11);
}

// Two normal numbers from two uniform ones, by the Box-Muller transform.
template <class Engine>
SIM_BOTH float2 normal_floats(Engine& engine) {
  const float radius = sqrtf(-2 * logf(unit_float(engine.next())));
  const float angle = static_cast<float>(2 * M_PI) * unit_float(engine.next());
  return {radius * sinf(angle), radius * cosf(angle)};
}
template <class Engine>
SIM_BOTH double2 normal_doubles(Engine& engine) {
  const double radius = sqrt(-2 * log(fine_unit_double(engine)));
  const double angle = 2 * M_PI * fine_unit_double(engine);
  return {radius * sin(angle), radius * cos(angle)};
}

// A quasirandom point must keep its place, so it goes through the inverse of the distribution.
template <class Word>
SIM_BOTH double normal_quantile(Word bits) {
  const bool is_high = bits > static_cast<Word>(~bits);
  const Word from_end = is_high ? ~bits : bits;
  const double tail = sizeof(Word) == 4 ? (from_end + 0.5) * 0x1p-32 : unit_double(from_end);
  return (is_high ? M_SQRT2 : -M_SQRT2) * sim_inverse_erfc(2 * tail);
}

}  // namespace sim::rng

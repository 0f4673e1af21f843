#include "api/random_tables.hpp"

#include <algorithm>
#include <array>

#include "platform/basics.hpp"
#include "sim/random_numbers.hpp"

namespace sim::rng {
namespace {

// XORWOW's step is linear in the bits of its words, so any number of steps is a matrix: row i is
// what becomes of bit i alone.
using Words = std::array<unsigned, 5>;
using Jump = std::array<Words, 160>;
constexpr int kSubsequenceBits = 67;

Words after(const Jump& jump, const Words& words) {
  Words sum{};
  for (int i = 0; i < 5; ++i) {
    for (unsigned rest = words[i]; rest != 0; rest &= rest - 1) {
      const Words& row = jump[32 * i + __builtin_ctz(rest)];
      for (int j = 0; j < 5; ++j) sum[j] ^= row[j];
    }
  }
  return sum;
}

struct Jumps {
  Jumps() {
    for (int bit = 0; bit < 160; ++bit) {
      Xorwow lone{};
      lone.v[bit / 32] = 1U << bit % 32;
      lone.next();
      std::copy_n(lone.v, 5, by_power[0][bit].begin());
    }
    for (std::size_t power = 1; power < by_power.size(); ++power) {
      const Jump& half = by_power[power - 1];
      for (int bit = 0; bit < 160; ++bit) by_power[power][bit] = after(half, half[bit]);
    }
  }

  std::array<Jump, kSubsequenceBits + 64> by_power;  // of 2
};

// Polynomials have a bit for each coefficient.
int degree_of(unsigned polynomial) { return 31 - __builtin_clz(polynomial); }

unsigned power_of_x(unsigned exponent, unsigned modulus) {
  const unsigned top = 1U << degree_of(modulus);
  const auto times_x = [=](unsigned a) { return (a << 1 & top) != 0 ? a << 1 ^ modulus : a << 1; };
  unsigned power = 1;
  for (int bit = degree_of(exponent); bit >= 0; --bit) {
    unsigned square = 0;
    for (unsigned rest = power, term = power; rest != 0; rest >>= 1, term = times_x(term))
      square ^= (rest & 1) * term;
    power = (exponent >> bit & 1) != 0 ? times_x(square) : square;
  }
  return power;
}

// Whether the powers of x go through every remainder but 0.
bool is_primitive(unsigned polynomial) {
  const unsigned period = (1U << degree_of(polynomial)) - 1;
  if (power_of_x(period, polynomial) != 1) return false;
  for (unsigned factor = 3; factor * factor <= period; factor += 2) {
    if (period % factor == 0 &&
        (power_of_x(factor, polynomial) == 1 || power_of_x(period / factor, polynomial) == 1))
      return false;
  }
  return true;
}

// Sobol's construction leaves each dimension's first few numbers free. cuRAND takes them from Joe
// and Kuo's tables; here they are drawn at random, so only the first two dimensions are the same.
struct SobolTables {
  void extend(unsigned dimensions) {
    for (; filled < dimensions; ++filled) {
      unsigned long long* row = wide[filled];
      const int degree = filled == 0 ? 64 : degree_of(next_polynomial());
      for (int i = 0; i < 64; ++i) {
        if (i < degree) {
          row[i] = (filled == 0 ? 1ULL : choices.next() | 1ULL) << (63 - i);
        } else {
          row[i] = row[i - degree] >> degree;
          for (int k = 1; k <= degree; ++k) row[i] ^= (polynomial >> (degree - k) & 1) * row[i - k];
        }
        if (i < 32) narrow[filled][i] = row[i] >> 32;
      }
    }
  }
  unsigned next_polynomial() {
    do polynomial += 2;
    while (!is_primitive(polynomial));
    return polynomial;
  }

  Xorwow choices = Xorwow::seeded(0);
  unsigned filled = 0, polynomial = 1;
  curandDirectionVectors32_t narrow[kSobolDimensions];
  curandDirectionVectors64_t wide[kSobolDimensions];
};

}  // namespace

curandDirectionVectors32_t* sobol_directions_32(unsigned dimensions) {
  lasting<SobolTables>().extend(dimensions);
  return lasting<SobolTables>().narrow;
}

curandDirectionVectors64_t* sobol_directions_64(unsigned dimensions) {
  lasting<SobolTables>().extend(dimensions);
  return lasting<SobolTables>().wide;
}

extern "C" void sim_skip_xorwow(unsigned* words, Bits subsequences, Bits steps) {
  Words state;
  std::copy_n(words, 5, state.begin());
  for (const auto& [count, lowest] : {std::pair{steps, 0}, {subsequences, kSubsequenceBits}}) {
    for (Bits rest = count; rest != 0; rest &= rest - 1)
      state = after(lasting<Jumps>().by_power[lowest + __builtin_ctzll(rest)], state);
  }
  std::copy(state.begin(), state.end(), words);
}

}  // namespace sim::rng

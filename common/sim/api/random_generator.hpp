// A cuRAND generator's state, and the numbers that it draws, in a GPU's order.
#pragma once

#include <utility>
#include <vector>

#include "api/random_tables.hpp"
#include "sim/random_numbers.hpp"

namespace sim::rng {

// cuRAND deals its draws out to this many subsequences in turn.
constexpr std::size_t kLanes = 4096;

enum class Shape { kBits, kUniform, kNormal, kLogNormal };

struct Distribution {
  Shape shape;
  double mean = 0, deviation = 1;

  bool is_normal() const { return shape >= Shape::kNormal; }
  double scaled(double normal) const {
    return shape == Shape::kLogNormal ? exp(mean + deviation * normal) : mean + deviation * normal;
  }
};

// Every pseudorandom type is XORWOW here.
struct Generator {
  curandRngType_t type;
  bool is_on_host;
  cudaStream_t stream = nullptr;
  Bits seed = 0, offset = 0, drawn = 0;
  unsigned dimensions = 1;
  std::vector<Xorwow> lanes{};

  bool is_quasi() const { return type >= CURAND_RNG_QUASI_DEFAULT; }
  curandStatus_t restart() {
    drawn = 0;
    lanes.clear();
    return CURAND_STATUS_SUCCESS;
  }
  Xorwow& next_lane() {
    while (lanes.size() < kLanes) {
      const Bits lane = lanes.size();
      lanes.push_back(Xorwow::seeded(seed));
      lanes.back().skip(lane, offset / kLanes + (lane < offset % kLanes ? 1 : 0));
    }
    return lanes[(offset + drawn++) % kLanes];
  }
};

template <class T>
void fill_pseudo(Generator& generator, Distribution wanted, T* out, std::size_t count) {
  for (const T* end = out + count; out != end;) {
    Xorwow& lane = generator.next_lane();
    if (wanted.shape == Shape::kBits) {
      *out++ = lane.next();
    } else if (wanted.shape == Shape::kUniform) {
      *out++ = sizeof(T) == 4 ? unit_float(lane.next()) : fine_unit_double(lane);
    } else {
      const auto put = [&](auto pair) {
        *out++ = wanted.scaled(pair.x), *out++ = wanted.scaled(pair.y);
      };
      sizeof(T) == 4 ? put(normal_floats(lane)) : put(normal_doubles(lane));
    }
  }
}

// All the points of one dimension come together.
template <class T, class Word>
void fill_dimension(const Word* directions, Word first, Distribution wanted, T* out,
                    std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    const Word bits = sobol_point<Word>(directions, first + i);
    out[i] = wanted.shape == Shape::kBits ? bits
             : wanted.is_normal()         ? wanted.scaled(normal_quantile(bits))
             : sizeof(T) == 4             ? unit_float(bits)
                                          : unit_double(bits);
  }
}

template <class T>
void draw(Generator& generator, Distribution wanted, T* out, std::size_t count) {
  if (!generator.is_quasi()) return fill_pseudo(generator, wanted, out, count);
  const unsigned dimensions = generator.dimensions;
  const std::size_t points = count / dimensions;
  const unsigned long long first =
      generator.offset + std::exchange(generator.drawn, generator.drawn + points);
  for (unsigned i = 0; i < dimensions; ++i, out += points) {
    generator.type == CURAND_RNG_QUASI_SOBOL64
        ? fill_dimension(sobol_directions_64(dimensions)[i], first, wanted, out, points)
        : fill_dimension(sobol_directions_32(dimensions)[i], static_cast<unsigned>(first), wanted,
                         out, points);
  }
}

}  // namespace sim::rng

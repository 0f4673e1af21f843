// The tables behind cuRAND's generators. They are computed when first needed.
#pragma once

#include "curand.h"

namespace sim::rng {

constexpr unsigned kSobolDimensions = 20000;

// At least the first `dimensions` rows are filled. The tables never move.
curandDirectionVectors32_t* sobol_directions_32(unsigned dimensions);
curandDirectionVectors64_t* sobol_directions_64(unsigned dimensions);

}  // namespace sim::rng

// The values of PTX's types.
#pragma once

#include <cstdint>

#include "sim/ptx_calls.hpp"

namespace sim {

// Of the lowest bits. A long double holds every value of every format.
long double decode_number(std::uint64_t bits, NumberFormat format);
// A value that an integer format cannot hold gives its nearest end.
std::uint64_t encode_number(long double value, NumberFormat format, Direction rounding);

}  // namespace sim

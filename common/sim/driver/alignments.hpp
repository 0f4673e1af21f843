// nvcc takes `__shared__ alignas(16) float tile[8]`. clang takes only C's _Alignas in that place.
#pragma once

#include <string>

namespace sim::driver {

// Respells each alignas that follows a memory space's keyword.
std::string respell_alignas(std::string source);

}  // namespace sim::driver

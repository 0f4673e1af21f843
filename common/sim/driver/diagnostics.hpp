// Puts clang's errors about CUDA into words that say the cure.
#pragma once

#include <string>

namespace sim::driver {

// Messages that are not about CUDA are left as they are.
std::string with_cures(const std::string& log);
// For the host compiler's, which stay as they are unless the program needs what the simulator
// lacks.
std::string with_refusals(const std::string& log);

}  // namespace sim::driver

// nvcc takes asm("mov.u32 %0, %laneid;" : ...), where clang wants %%laneid.
#pragma once

#include <string>

namespace sim::driver {

// The source with each such % doubled. Its lines keep their numbers.
std::string escape_register_names(std::string source);

}  // namespace sim::driver

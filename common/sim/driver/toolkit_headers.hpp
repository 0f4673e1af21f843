// Keeps a CUDA toolkit's headers out of a simulated program. They declare what the simulator does
// not define, and would fail in a flood of errors, or worse, compile.
#pragma once

#include "driver/processes.hpp"

namespace sim::driver {

// To follow `flags`. They have the compiler list the headers that it reads, and search any folder
// of a toolkit last, so that it cannot hide the simulator's headers.
Command flags_against_toolkit(const Command& flags);

struct Inspection {
  std::string log;      // without that list
  std::string refusal;  // one line, if a header is a toolkit's or is one that the simulator lacks
};
Inspection inspect_headers(const fs::path& source, const std::string& log);

}  // namespace sim::driver

// Compiles for NVRTC.
#pragma once

namespace sim::driver {

// Reads a RunTimeRequest, and prints the module and the diagnostics. Returns the exit status.
int compile_at_run_time();

}  // namespace sim::driver

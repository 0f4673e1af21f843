// What a host program may ask of the simulator beyond CUDA's own API.
#pragma once

#include <functional>
#include <vector>

#include "../../../base/recording.hpp"

namespace sim {

// False in the fast build, which neither checks nor counts.
bool checks_enabled();

// Runs `work`, waits for the device, and returns what it did. Counting is off at other times.
Recording record(const std::function<void()>& work);

// Runs `work`, waits for the device, and returns its faults, which are then neither printed nor
// held against the exit status. A fault that the program cannot go on from still ends it.
std::vector<Fault> collect_faults(const std::function<void()>& work);

// The same in two halves, for the hooks of a test framework.
void begin_faults();
std::vector<Fault> end_faults();

// In place of begin_faults: the faults are also printed, and held against the exit status.
void watch_faults();

// Runs `work` under these conditions, and waits for the device.
void run_under(const Conditions& conditions, const std::function<void()>& work);

// Where GRID_SIM_TRACE asks for a replay's trace, these forget what has run so far, and write it
// now instead of at exit. Only a fault will then make the exit write another.
void restart_trace();
void save_trace();

}  // namespace sim

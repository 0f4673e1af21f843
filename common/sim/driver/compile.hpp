// Compiles a .cu file: clang's device pass and host pass side by side, and then the lowering.
#pragma once

#include "driver/processes.hpp"
#include "lower/unit.hpp"

namespace sim::driver {

// The build calls this once, and again when a header of the simulator's changes.
bool precompile_headers(const ScratchFolder& scratch);

// `flags` go to clang; -MF among them names a list of the files read, and -g builds for the
// debugger. Prints the diagnostics.
bool compile(const ScratchFolder& scratch, const fs::path& source, const fs::path& object,
             const Command& flags);

// Runs the host compiler's `command` on a file that is not CUDA. Prints the diagnostics.
bool compile_for_host(const ScratchFolder& scratch, const fs::path& source, const Command& command);

// compile() in two steps, for files whose device code is linked together. `unit` names two files in
// the scratch folder.
bool compile_relocatable(const ScratchFolder& scratch, const fs::path& source,
                         const lower::Unit& unit, const Command& flags);
bool write_object(const std::vector<lower::Unit>& units, const fs::path& object,
                  const Command& flags);

}  // namespace sim::driver

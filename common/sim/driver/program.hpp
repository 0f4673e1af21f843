// Builds a whole program from .cu files, C++ files, objects and libraries.
#pragma once

#include "driver/processes.hpp"

namespace sim::driver {

struct Recipe {
  std::vector<fs::path> files;
  Command flags;                    // for every source file
  Command link_flags;               // these follow the files
  bool links_device_code = false;   // across the .cu files, as nvcc's -rdc=true does
  bool takes_all_for_cuda = false;  // as nvcc's -x cu does

  // Any file that is not plainly C, C++, an object or a library.
  bool is_cuda(const fs::path& file) const;
};

// These print the diagnostics. An object whose device code is still to be linked is of a kind that
// only build_program can read.
bool build_object(const ScratchFolder& scratch, const Recipe& recipe, const fs::path& source,
                  const fs::path& object);
bool build_program(const ScratchFolder& scratch, const Recipe& recipe, const fs::path& program);
// The text of a module for cuModuleLoad. Empty if the source does not compile.
std::string build_module(const ScratchFolder& scratch, Recipe recipe, const fs::path& source);

}  // namespace sim::driver

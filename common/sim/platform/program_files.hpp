// Tells the program's own source files from the simulator's and the system's.
#pragma once

#include <unistd.h>

#include <climits>
#include <string>
#include <string_view>

#include "build_settings.hpp"

namespace sim {

inline bool is_program_file(std::string_view path) {
  if (path.empty() || path[0] != '/') return false;
  for (const char* folder : {settings::kIncludeFolder, settings::kLibraryFolder, "/usr/include/",
                             "/usr/local/include/", "/usr/lib/", "/usr/bin/"}) {
    if (path.rfind(folder, 0) == 0) return false;
  }
  return path.find("/include/c++/") == std::string_view::npos &&
         path.find("-linux-gnu/include/") == std::string_view::npos &&  // a cross compiler's
         path.find(settings::kInstalledFolder) == std::string_view::npos;
}

// Relative, if it lies below the current folder.
inline std::string shown_path(const std::string& file) {
  char folder[PATH_MAX];
  if (getcwd(folder, sizeof folder) == nullptr) return file;
  const std::string prefix = std::string(folder) + '/';
  return file.rfind(prefix, 0) == 0 ? file.substr(prefix.size()) : file;
}

}  // namespace sim

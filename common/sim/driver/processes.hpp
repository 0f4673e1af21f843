// Runs the compilers, and cleans up after them.
#pragma once

#include <sys/types.h>

#include <csignal>
#include <filesystem>
#include <string>
#include <vector>

namespace sim::driver {

namespace fs = std::filesystem;
using Command = std::vector<std::string>;

inline Command operator+(Command command, const Command& more) {
  command.insert(command.end(), more.begin(), more.end());
  return command;
}

// The names have spaces between them.
inline bool is_among(const std::string& word, const std::string& names) {
  return word.find(' ') == std::string::npos &&
         (' ' + names + ' ').find(' ' + word + ' ') != std::string::npos;
}

// While it exists, Ctrl-C stops only the children, and reaches us once the folder has gone.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  fs::path operator/(const std::string& name) const { return path_ / name; }
  // With a `log`, the child's standard error goes there.
  pid_t start(Command command, const fs::path& log = {}) const;

 private:
  fs::path path_;
  sigset_t usual_mask_{};
};

bool succeeds(pid_t child);
std::vector<char*> argument_vector(Command& command);
std::string contents_of(const fs::path& file);
void write_file(const fs::path& file, const std::string& contents);

}  // namespace sim::driver

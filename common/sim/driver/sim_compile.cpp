// Stands before the C++ compiler in a build's command: sim-compile g++ FLAGS... -o OBJECT -c
// SOURCE. It compiles a .cu file itself, with those of the flags that apply, and passes any other
// file on. sim-compile --precompile prepares the headers that every .cu file starts with, and
// sim-compile --run-time compiles for NVRTC.
#include <algorithm>
#include <iostream>

#include "driver/compile.hpp"
#include "driver/run_time.hpp"

using sim::driver::Command;

namespace {

std::string value_of(const Command& command, const std::string& flag) {
  const auto found = std::find(command.begin(), command.end() - 1, flag);
  return found == command.end() - 1 ? "" : found[1];
}

Command flags_for_clang(const Command& command) {
  Command flags;
  for (auto word = command.begin(); word + 1 < command.end(); ++word) {
    const auto starts = [&](const char* start) { return word->rfind(start, 0) == 0; };
    if (*word == "-isystem" || *word == "-MT" || *word == "-MF") {
      flags.insert(flags.end(), {word[0], word[1]});
      ++word;
    } else if (starts("-I") || starts("-D") || starts("-U") || starts("-W") || starts("-std=") ||
               *word == "-MD" || *word == "-w") {
      flags.push_back(*word);
    }
  }
  // As in CMake's Debug build.
  const auto level = std::find_if(command.rbegin(), command.rend(),
                                  [](const std::string& word) { return word.rfind("-O", 0) == 0; });
  if ((level == command.rend() || *level == "-O0") &&
      std::find(command.begin(), command.end(), "-g") != command.end())
    flags.emplace_back("-g");
  return flags;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc == 2 && argv[1] == std::string("--precompile")) {
    return precompile_headers(sim::driver::ScratchFolder()) ? 0 : 1;
  }
  if (argc == 2 && argv[1] == std::string("--run-time")) return sim::driver::compile_at_run_time();
  if (argc < 3)
    throw std::runtime_error("usage: sim-compile COMPILER FLAGS... -o OBJECT -c SOURCE");
  const Command command(argv + 1, argv + argc);
  const std::filesystem::path source = value_of(command, "-c");
  const sim::driver::ScratchFolder scratch;
  if (source.extension() != ".cu") return compile_for_host(scratch, source, command) ? 0 : 1;
  return compile(scratch, source, value_of(command, "-o"), flags_for_clang(command)) ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "sim-compile: " << error.what() << '\n';
  return 1;
}

// Compiles a CUDA program for the simulator and runs it.
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <iostream>
#include <string>
#include <vector>

// Its regular expressions would double the time that this file takes to compile.
#define CXXOPTS_NO_REGEX
// A comma is part of a name, or of a macro's value.
#define CXXOPTS_VECTOR_DELIMITER '\0'
#include <cxxopts.hpp>

#include "../../base/source_files.hpp"
#include "driver/folders.hpp"
#include "driver/program.hpp"

namespace {

using namespace sim::driver;

constexpr int kCompileFailure = 1;
constexpr int kUsageFailure = 2;

// Returns the program as an open file that no longer has a name, or -1 if it did not compile.
int build(const Recipe& recipe) {
  const ScratchFolder scratch;
  const fs::path program = scratch / "program";
  return build_program(scratch, recipe, program) ? open(program.c_str(), O_RDONLY | O_CLOEXEC) : -1;
}

// Returns only if the program cannot be started.
void become(int program, const std::string& name, const Command& arguments) {
  const Command emulator(std::begin(sim::settings::kEmulator), std::end(sim::settings::kEmulator));
  if (emulator[0].empty()) {
    Command command = Command{name} + arguments;
    fexecve(program, argument_vector(command).data(), environ);
    return;
  }
  // The copy stays open in the emulator.
  Command command = emulator + Command{"/dev/fd/" + std::to_string(dup(program))} + arguments;
  execvp(command[0].c_str(), argument_vector(command).data());
}

int debug(Recipe recipe, const Command& arguments) {
  const ScratchFolder scratch;
  const fs::path program = scratch / "program";
  recipe.flags.emplace_back("-g");
  if (!build_program(scratch, recipe, program)) return kCompileFailure;
  const fs::path script = folders().scripts / "sim_gdb.sh";
  const bool has_run = succeeds(scratch.start(Command{"bash", script, program} + arguments));
  std::signal(SIGINT, SIG_IGN);  // any Ctrl-C was meant for gdb
  return has_run ? 0 : kUsageFailure;
}

void check_csv_path(const fs::path& csv, const std::vector<fs::path>& files) {
  std::error_code ignored;
  const auto is_csv = [&](const fs::path& file) { return fs::equivalent(csv, file, ignored); };
  if (std::any_of(files.begin(), files.end(), is_csv) || base::is_source_file(csv)) {
    throw std::runtime_error("--counters-csv would write over a source file: " + csv.string());
  }
  const fs::path folder = fs::absolute(csv, ignored).parent_path();
  if (csv.empty() || fs::is_directory(csv) ||
      access(fs::exists(csv) ? csv.c_str() : folder.c_str(), W_OK) != 0) {
    throw std::runtime_error("cannot write " + csv.string());
  }
}

cxxopts::Options describe_options() {
  cxxopts::Options options("./learn try", "Runs a CUDA program on the simulator.");
  options.positional_help("FILE... [-- program arguments]");
  auto add = options.add_options();
  add("I", "Look for headers in this folder too", cxxopts::value<Command>(), "DIR");
  add("D", "Define a macro", cxxopts::value<Command>(), "NAME[=VALUE]");
  add("library", "Link this library too", cxxopts::value<Command>(), "FILE");
  add("counters", "Print memory counters for each launch and line");
  add("counters-csv", "Write a row of counters for each launch", cxxopts::value<std::string>(),
      "OUT");
  add("debug", "Run it under gdb, as ./learn debug does");
  add("seed", "Seed the order of blocks and threads", cxxopts::value<std::string>(), "N");
  add("h,help", "Print this help");
  add("file", "", cxxopts::value<Command>());
  options.parse_positional("file");
  return options;
}

Command values_of(const cxxopts::ParseResult& flags, const std::string& name) {
  return flags.count(name) == 0 ? Command{} : flags[name].as<Command>();
}

Recipe read_recipe(const cxxopts::ParseResult& flags) {
  Recipe recipe;
  int cuda_files = 0;
  for (const fs::path file : values_of(flags, "file")) {
    if (!fs::is_regular_file(file)) {
      throw std::runtime_error("cannot read " + file.string() +
                               (recipe.files.empty() ? "" : "; a program's arguments go after --"));
    }
    // A pattern such as src/* brings the headers too, and may name a file twice.
    const std::string extension = file.extension();
    const auto is_same = [&file](const fs::path& other) { return fs::equivalent(file, other); };
    if (extension == ".h" || extension == ".hpp" || extension == ".cuh" ||
        std::any_of(recipe.files.begin(), recipe.files.end(), is_same))
      continue;
    recipe.files.push_back(file);
    if (recipe.is_cuda(file)) ++cuda_files;
  }
  if (recipe.files.empty()) throw std::runtime_error("name one or more .cu and .cpp files");
  recipe.links_device_code = cuda_files > 1;
  recipe.link_flags = values_of(flags, "library");
  recipe.flags = {"-Wall"};
  for (const std::string& macro : values_of(flags, "D")) recipe.flags.push_back("-D" + macro);
  for (const fs::path folder : values_of(flags, "I") + Command{sim::settings::kRepositoryRoot}) {
    if (!fs::is_directory(folder))
      throw std::runtime_error("-I names no folder: " + folder.string());
    recipe.flags.push_back("-I" + fs::absolute(folder).lexically_normal().string());
  }
  return recipe;
}

// cxxopts takes only letters and digits in a word such as -DSIZE=4, so such a flag becomes two.
Command with_values_apart(char** begin, char** end) {
  Command words;
  for (const std::string& word : Command(begin, end)) {
    const bool is_joined =
        word.size() > 2 && (word.rfind("-D", 0) == 0 || word.rfind("-I", 0) == 0);
    words = words + (is_joined ? Command{word.substr(0, 2), word.substr(2)} : Command{word});
  }
  return words;
}

// The runtime takes its settings from the environment, and checks them itself.
void export_settings(const cxxopts::ParseResult& flags, const std::vector<fs::path>& files) {
  if (flags.count("seed") != 0) setenv("GRID_SIM_SEED", flags["seed"].as<std::string>().c_str(), 1);
  if (flags.count("counters") != 0) setenv("GRID_SIM_COUNTERS", "1", 1);
  if (flags.count("counters-csv") != 0) {
    const fs::path csv = flags["counters-csv"].as<std::string>();
    check_csv_path(csv, files);
    setenv("GRID_SIM_COUNTERS_CSV", fs::absolute(csv).c_str(), 1);
  }
}

}  // namespace

int main(int argc, char** argv) try {
  char** const end = argv + argc;
  char** const dashes = std::find(argv, end, std::string("--"));
  cxxopts::Options options = describe_options();
  Command words = with_values_apart(argv, dashes);
  const cxxopts::ParseResult flags =
      options.parse(static_cast<int>(words.size()), argument_vector(words).data());
  if (flags.count("help") != 0) {
    std::cout << options.help();
    return 0;
  }
  const Recipe recipe = read_recipe(flags);
  export_settings(flags, recipe.files);

  const Command arguments(dashes == end ? end : dashes + 1, end);
  if (flags.count("debug") != 0) return debug(recipe, arguments);
  const int program = build(recipe);
  if (program < 0) return kCompileFailure;
  become(program, recipe.files[0].stem(), arguments);
  throw std::runtime_error(std::string("cannot start the program: ") + strerror(errno));
} catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << '\n';
  return kUsageFailure;
}

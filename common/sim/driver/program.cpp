#include "driver/program.hpp"

#include <algorithm>
#include <fstream>
#include <set>

#include "driver/compile.hpp"
#include "driver/folders.hpp"
#include "platform/module_image.hpp"

namespace sim::driver {
namespace {

// A relocatable object is a line with this mark, whether it is for the debugger and the size of the
// device's half; and then both halves.
constexpr const char* kRelocatableMark = "sim-relocatable";

bool is_compiled(const fs::path& file) {
  return std::set<fs::path>{".o", ".obj", ".a", ".so"}.count(file.extension()) != 0;
}

bool compile_host_source(const ScratchFolder& scratch, const fs::path& source,
                         const fs::path& object, const Command& flags) {
  const bool is_c = source.extension() == ".c";
  // For the reasons behind the line tables' flags, see CMakeLists.txt.
  Command command{
      settings::kLinker,      "-x",       is_c ? "c" : "c++", "-gdwarf-4", "-g1",
      "-falign-functions=64", "-isystem", folders().include,  "-isystem",  folders().libraries};
  command.insert(command.end(), std::begin(settings::kHostFlags), std::end(settings::kHostFlags));
  if (!is_c) command.emplace_back("-std=c++17");
  if (!settings::kIsChecked) command.emplace_back("-O2");
  std::copy_if(flags.begin(), flags.end(), std::back_inserter(command),
               [is_c](const std::string& flag) { return !is_c || flag.rfind("-std=", 0) != 0; });
  return compile_for_host(
      scratch, source,
      command + Command{"-c", fs::absolute(source).lexically_normal(), "-o", object});
}

bool uses_openmp(const Recipe& recipe) {
  return std::count(recipe.link_flags.begin(), recipe.link_flags.end(), "-fopenmp") != 0;
}

// clang's code calls LLVM's OpenMP library, which serves g++'s code too.
Command openmp_library() {
  const fs::path folder = (fs::path(settings::kClangHeaders) / "../../..").lexically_normal();
  return {"-L" + folder.string(), "-lomp", "-Xlinker", "-rpath", "-Xlinker", folder};
}

// False if the object is an ordinary one.
bool unpack(const fs::path& object, const lower::Unit& unit, Command& flags) {
  std::ifstream in(object, std::ios::binary);
  std::string mark;
  bool is_for_debugger = false;
  std::size_t device_bytes = 0;
  if (!(in >> mark >> is_for_debugger >> device_bytes) || mark != kRelocatableMark) return false;
  const std::string halves(std::istreambuf_iterator<char>(in.ignore()), {});
  if (halves.size() <= device_bytes) throw std::runtime_error(object.string() + " is cut short");
  write_file(unit.device_bitcode, halves.substr(0, device_bytes));
  write_file(unit.host_bitcode, halves.substr(device_bytes));
  if (is_for_debugger) flags.emplace_back("-g");
  return true;
}

}  // namespace

bool Recipe::is_cuda(const fs::path& file) const {
  const bool is_host = std::set<fs::path>{".cpp", ".cc", ".cxx", ".c"}.count(file.extension()) != 0;
  return !is_compiled(file) && (takes_all_for_cuda || !is_host);
}

bool build_object(const ScratchFolder& scratch, const Recipe& recipe, const fs::path& source,
                  const fs::path& object) {
  const Command flags = recipe.flags + (uses_openmp(recipe) ? Command{"-fopenmp"} : Command{});
  if (!recipe.is_cuda(source)) return compile_host_source(scratch, source, object, flags);
  if (!recipe.links_device_code) return compile(scratch, source, object, flags);
  const lower::Unit unit{scratch / "unit.device", scratch / "unit.host"};
  if (!compile_relocatable(scratch, source, unit, flags)) return false;
  const bool is_for_debugger = std::count(recipe.flags.begin(), recipe.flags.end(), "-g") != 0;
  const std::string device = contents_of(unit.device_bitcode);
  write_file(object, kRelocatableMark + std::string(is_for_debugger ? " 1 " : " 0 ") +
                         std::to_string(device.size()) + "\n" + device +
                         contents_of(unit.host_bitcode));
  return true;
}

bool build_program(const ScratchFolder& scratch, const Recipe& recipe, const fs::path& program) {
  // The linker keeps the first copy of an inline function, which should be the checked one.
  Command checked, others, lowering_flags;
  std::vector<lower::Unit> units;
  for (std::size_t i = 0; i < recipe.files.size(); ++i) {
    const fs::path& file = recipe.files[i];
    const std::string stem = scratch / (std::to_string(i) + "-" + file.stem().string());
    const fs::path object = is_compiled(file) ? fs::absolute(file) : fs::path(stem + ".o");
    if (!is_compiled(file) && !build_object(scratch, recipe, file, object)) return false;
    const lower::Unit unit{stem + ".device", stem + ".host"};
    if (unpack(object, unit, lowering_flags)) {
      units.push_back(unit);
    } else {
      (recipe.is_cuda(file) ? checked : others).push_back(object);
    }
  }
  if (!units.empty()) {
    checked.push_back(scratch / "cuda.o");
    if (!write_object(units, checked.back(), lowering_flags)) return false;
  }
  if (uses_openmp(recipe) && fs::exists(fs::path(settings::kClangHeaders) / "omp.h"))
    others = others + openmp_library();
  // Nothing names a check, which registers itself; so the whole runtime is linked. A module that
  // the program loads calls it too.
  const Command runtime =
      Command{"-rdynamic", "-Wl,--whole-archive", folders().runtime, "-Wl,--no-whole-archive"} +
      Command(std::begin(settings::kLinkFlags), std::end(settings::kLinkFlags));
  return succeeds(scratch.start(Command{settings::kLinker, "-o", program} + checked + others +
                                recipe.link_flags + runtime));
}

std::string build_module(const ScratchFolder& scratch, Recipe recipe, const fs::path& source) {
  recipe.takes_all_for_cuda = true;
  recipe.links_device_code = false;
  const fs::path object = scratch / "module.o", library = scratch / "module.so";
  // -Bsymbolic keeps its kernels and variables apart from the program's of the same names.
  const bool is_built = build_object(scratch, recipe, source, object) &&
                        succeeds(scratch.start({settings::kLinker, "-shared", "-Wl,-Bsymbolic",
                                                "-o", library, object}));
  return is_built ? module_image(contents_of(library)) : "";
}

}  // namespace sim::driver

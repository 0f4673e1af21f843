// What the compiler tells the runtime about a program. lower/ writes these tables into each object
// file, and core/ reads them. Every field is a pointer or a 64-bit number.
#pragma once

#include <cstddef>
#include <cstdint>

namespace sim {

struct Region;

constexpr std::size_t kMaxStaticSharedBytes = std::size_t{48} * 1024;
constexpr std::size_t kMaxSharedBytes = std::size_t{227} * 1024;
constexpr std::size_t kMaxConstantBytes = std::size_t{64} * 1024;
constexpr std::size_t kMaxArgumentBytes = 32764;
// Shared arrays have this much unused space on each side, so that an overrun harms nothing.
constexpr std::size_t kSharedGapBytes = std::size_t{64} * 1024;
constexpr std::size_t kSharedAlignment = 1024;

// kLiteral is a string or a const array: bounded, but neither counted nor raced on.
enum class Space : std::uint64_t { kGlobal, kConstant, kShared, kPinned, kManaged, kLiteral };

// A line of the program's own, and the line that called its function.
struct Line {
  const char* file;
  std::uint64_t number;
  const Line* caller;
};

struct Variable {
  const char* symbol;  // as the host's code registers it
  const char* name;
  void* address;           // null for extern __shared__
  std::uint32_t* settled;  // for shared memory: see Region::settled
  Space space;
  std::uint64_t bytes;
  std::uint64_t alignment;  // as declared
  std::uint64_t element_bytes;
  std::uint64_t extents[3];  // 0 beyond the array's rank
  Region* region;            // set by the runtime
  const char* type;          // as lower/types.hpp describes it
};

// One instruction of a kernel, after its device functions have been inlined, as on a GPU.
struct Site {
  Region* region;            // the last that it touched
  const Line* line;          // null if it has none in the program's own files
  const Variable* variable;  // the variable that its pointer comes from, if that is certain
  std::int64_t parameter;    // or the kernel's parameter; else -1
  std::uint64_t bytes;       // of an access; for a subscript, the size of its dimension
  std::uint64_t alignment;
  const char* name;
  std::uint64_t id;             // set by the runtime
  std::uint64_t is_in_library;  // it is in the code of CUB or Thrust
  std::uint64_t is_write_back;  // it reads a word only in order to set a bit-field in it
};

struct Parameter {
  const char* name;
  std::uint64_t bytes;
  std::uint64_t element_bytes;  // 0 unless it is a pointer or a reference
  std::uint64_t is_reference;
  const char* type;  // as lower/types.hpp describes it
  std::uint64_t alignment;
};

struct KernelCode {
  const char* symbol;
  const char* name;
  void (*run_thread)(void** arguments);
  const Parameter* parameters;
  std::uint64_t parameter_count;
  const Variable* const* shared;
  std::uint64_t shared_count;
  std::uint64_t static_shared_bytes;
  std::uint64_t local_bytes;
  std::uint64_t max_threads;
  std::uint64_t orders_without_barriers;  // it has a __syncwarp, a fence or an atomic
  std::uint64_t can_signal;               // it has an atomic or a volatile store
  // A bit for each parameter that it may write through; all of them, if that is not certain.
  std::uint64_t written_parameters;
  std::uint64_t is_in_library;  // it is CUB's or Thrust's
};

struct ModuleCode {
  const KernelCode* kernels;
  std::uint64_t kernel_count;
  Variable* const* variables;
  std::uint64_t variable_count;
};

// Which unset value a thread has used. Higher numbers index the lines of Site::name.
constexpr unsigned kUnsetByShuffle = 1, kFirstUnsetName = 2;

}  // namespace sim

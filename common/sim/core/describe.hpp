// Puts threads, addresses and launches in the program's own terms.
#pragma once

#include <string>

#include "core/observer.hpp"
#include "report/faults.hpp"

namespace sim {

// "thread (5,0,0) of block (2,0,0)"
std::string who(const Thread& thread);

const char* verb_for(AccessKind access);

// "tile[2][3]", "out[1000]", or failing a name "byte 64 of a 4000-byte allocation".
std::string element_at(const Region& region, Address address, const Site* site = nullptr);
// "out has 1000 elements", for the array that element_at names.
std::string extent_of(const Region& region, Address address, const Site* site = nullptr);

constexpr const char* kUnsignedIndexCure =
    "threadIdx and its kin are unsigned, so an index below 0 wraps round, and >= 0 is always true: "
    "put the index in an int before subtracting";

constexpr const char* kFreedCure =
    "free a buffer once, after its last use; an object that frees in its destructor must not be "
    "copied, even into a launch";

inline std::string stream_name(int number) {
  if (device().timeline.is_graph_branch(number)) return "a branch of a graph";
  return number == 0 ? "the default stream" : text("stream ", number);
}

// "blur<<<(4,2,1), 256>>>"
std::string launch_text(const Kernel& kernel, dim3 grid, dim3 block);

// Adds where the region was allocated and freed, if it was.
void add_region_notes(Report& fault, const Region& region);

// Adds a note on the present launch.
Report with_launch(Report fault);
void report_in_kernel(const Report& fault);
// True once for each site in each launch, which saves making the same report for every thread.
bool is_first_fault_at(const Site& site);

}  // namespace sim

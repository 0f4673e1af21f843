// From points in a running program to its own lines.
#pragma once

#include <string>
#include <vector>

#include "platform/basics.hpp"
#include "sim/compiled.hpp"

namespace sim {

// A point in the program. Taking one is cheap; only a report looks its lines up.
struct Place {
  std::vector<Address> code;   // one address in each active function, innermost first
  const Line* line = nullptr;  // or what the compiler has already said
};

// After code has been loaded, whose lines are not yet known.
void forget_debug_information();

Place here();
inline Place place_of(const Site& site) { return {{}, site.line}; }

struct SourceLine {
  std::string file;  // relative, if it lies below the current folder
  int line = 0;

  std::string label() const { return line == 0 ? "simulator" : file + ':' + std::to_string(line); }
};

// Innermost first, without the simulator's or the system's headers. Never empty.
std::vector<SourceLine> program_lines(const Place& place);
inline std::string label_of(const Place& place) { return program_lines(place).front().label(); }
// A buffer class in a C++ header does the allocating, but its user's line is the one that helps.
std::string label_outside_headers(const Place& place);

}  // namespace sim

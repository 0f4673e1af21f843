// The changes that are made to a function, one to a file.
#pragma once

#include "lower/sites.hpp"
#include "lower/variables.hpp"

namespace sim::lower {

// ptx.cpp: replaces inline PTX with IR, or refuses it.
void translate_ptx(const Module& module);

// arithmetic.cpp: conversions, shifts and divisions give what a GPU gives, where C++ promises
// nothing.
void use_gpu_arithmetic(const Module& module, Sites& sites, Value function, bool is_checked);

// subscripts.cpp: calls `report` before an access whose index is outside its array's dimension.
void check_subscripts(const Module& module, Sites& sites, Value function, const char* report);

// collectives.cpp: announces each of CUB's block collectives that the function makes. It runs
// before inlining.
void announce_collectives(const Module& module, Value function);

// unset_values.cpp: the first runs before variables move to registers, and the second after.
void mark_unset_variables(const Module& module, Value function);
void check_unset_values(const Module& module, Sites& sites, Value function);

// accesses.cpp: announces every access that is not to a local variable, and bounds those that are.
void hook_device_accesses(const Module& module, Sites& sites, const Variables& variables);

}  // namespace sim::lower

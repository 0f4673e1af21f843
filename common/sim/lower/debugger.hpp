// What only a build for the debugger needs.
#pragma once

#include "lower/variables.hpp"

namespace sim::lower {

// Runs before variables move to registers.
void mirror_variables(const Module& module, Value function);
// Runs before inlining. Otherwise a breakpoint on a call's line could lie after the call.
void mark_calls(const Module& module, Value function);
// Runs last. Otherwise gdb could not break at a line such as __syncthreads().
void hide_library_lines(const Module& module);
// Runs before Variables::move_to_storage.
void describe_shared_memory(const Module& module, const Variables& variables);

}  // namespace sim::lower

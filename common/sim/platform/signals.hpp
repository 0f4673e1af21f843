// Signal handlers that may never return, and a timer of the calling thread's CPU time.
#pragma once

#include <csignal>
#include <initializer_list>

#include "platform/basics.hpp"

namespace sim {

constexpr int kTickSignal = SIGVTALRM;

using SignalHandler = void (*)(int signal, siginfo_t* details, void* context);
// The handler runs on a stack of its own, in each thread that has called this.
void handle_signals(std::initializer_list<int> signals, SignalHandler handler);

// Sends kTickSignal to the calling thread this often. 0 stops it.
void set_ticks_per_second(unsigned ticks);

// Runs the handler once, after this many seconds by the clock. It may be called from a handler.
void after_seconds(unsigned seconds, SignalHandler handler);

// Whether a fault at this address means that the main thread's stack has run out.
bool is_below_main_stack(Address address);

}  // namespace sim

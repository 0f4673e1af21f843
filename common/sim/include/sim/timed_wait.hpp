// The waits of libcu++ that give up after a while.
#pragma once

#include <time.h>

#include "sim/qualifiers.hpp"

SIM_BEGIN_BOTH

namespace sim {

template <class Duration>
double seconds_in(const Duration& duration) {
  return static_cast<double>(duration.count()) * Duration::period::num / Duration::period::den;
}

// A kernel has no real time. Each try lets all other threads run, and stands for a microsecond.
template <class Try>
bool succeeds_within(double seconds, Try attempt) {
#ifdef __CUDA_ARCH__
  constexpr double kSecondsPerTry = 1e-6;
  constexpr unsigned kMostTries = 10000;
  for (unsigned tries = 0; !attempt(); ++tries) {
    if (tries == kMostTries || tries * kSecondsPerTry >= seconds) return false;
  }
#else
  const auto now = [] {
    timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
  };
  for (const double end = now() + seconds; !attempt();) {
    if (now() >= end) return false;
  }
#endif
  return true;
}

}  // namespace sim

SIM_END_BOTH

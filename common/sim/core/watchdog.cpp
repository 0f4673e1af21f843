#include "core/watchdog.hpp"

#include <unistd.h>

#include <cstdio>
#include <cstring>

#include "core/crashes.hpp"
#include "core/device.hpp"
#include "core/threads.hpp"
#include "platform/environment.hpp"
#include "platform/signals.hpp"

namespace sim {
namespace {

constexpr unsigned kTicksPerSecond = 50;
constexpr unsigned kTicksBeforeProgress = 2 * kTicksPerSecond;
constexpr unsigned kTicksPerProgress = kTicksPerSecond / 2;
constexpr unsigned kTicksBeforeAdvice = 8 * kTicksPerSecond;

struct LaunchWatch {
  std::uint64_t ticks = 0;
  std::uint64_t ticks_without_milestone = 0;
  std::uint64_t milestones = 0;
  bool shows_progress = false;
} watched;

std::uint64_t ticks_in_all_launches = 0;

bool write_error(const char* line) { return write(STDERR_FILENO, line, std::strlen(line)) > 0; }

void clear_progress() {
  if (std::exchange(watched.shows_progress, false)) write_error("\033[K");
}

void show_progress(const Launch& launch) {
  char line[128];
  std::snprintf(line, sizeof line, "\r\033[Ksimulating %.40s: %lu of %lu blocks, %lu s\r",
                launch.kernel.code.name, launch.finished_blocks, launch.block_count(),
                watched.ticks / kTicksPerSecond);
  watched.shows_progress = write_error(line);
}

// Outside the kernel's own code, it leaves the stopping to the next switch of threads.
void on_tick(int /*signal*/, siginfo_t* /*details*/, void* /*context*/) {
  if (!is_launching_thread) return;
  Launch& launch = *current_launch;
  if (kChecked && device().conditions.tracks_accesses &&
      ++ticks_in_all_launches == kTicksBeforeAdvice) {
    clear_progress();
    write_error(
        "simulator: note: this is taking long, because every access is checked. For a large input, "
        "use --fast\n");
  }
  if (++watched.ticks >= kTicksBeforeProgress && watched.ticks % kTicksPerProgress == 0 &&
      isatty(STDERR_FILENO) != 0) {
    show_progress(launch);
  }
  // An endless loop can reach only so many of either.
  const std::uint64_t milestones = launch.finished_threads + launch.passed_barrier_count;
  if (std::exchange(watched.milestones, milestones) != milestones)
    watched.ticks_without_milestone = 0;
  const std::uint64_t limit = environment().timeout_seconds;
  launch.is_overdue = ++watched.ticks_without_milestone / kTicksPerSecond >= limit && limit != 0;
  if (launch.is_overdue && is_in_kernel_code) report_timeout();
}

}  // namespace

Watchdog::Watchdog() {
  catch_crashes();
  handle_signals({kTickSignal}, on_tick);
  watched = {};
  set_ticks_per_second(kTicksPerSecond);
}

Watchdog::~Watchdog() {
  set_ticks_per_second(0);
  clear_progress();
}

[[gnu::noinline]] void report_timeout() {
  set_in_kernel_code(false);
  stop_for(
      {Kind::kDeadlock, here(),
       text("no thread has finished for ", environment().timeout_seconds,
            " s, and the kernel is still in this loop"),
       "make sure that the loop can end; if it is merely long, raise GRID_SIM_TIMEOUT (seconds)"},
      cudaErrorLaunchTimeout);
}

}  // namespace sim

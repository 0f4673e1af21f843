#include "sim/inspect.hpp"

#include <cstring>

#include "api/call.hpp"

namespace sim {
namespace {

struct HostCallLog {
  std::vector<std::vector<HostCall>> recordings;  // they nest
};

HostActivity activity_since(const HostActivity& start) {
  using Counts = std::array<std::uint64_t, sizeof(HostActivity) / sizeof(std::uint64_t)>;
  Counts counts = __builtin_bit_cast(Counts, device().activity);
  const Counts before = __builtin_bit_cast(Counts, start);
  for (std::size_t i = 0; i < counts.size(); ++i) counts[i] -= before[i];
  return __builtin_bit_cast(HostActivity, counts);
}

// Runs the program's code, waits for the device, and calls `finish`, whether or not it throws.
template <class Finish>
auto run_then(const std::function<void()>& work, Finish finish) {
  const auto conclude = [&finish] {
    const DeviceLock lock(device().mutex);
    device().wait();
    return finish();
  };
  try {
    work();
  } catch (...) {
    conclude();
    throw;
  }
  return conclude();
}

struct Errors {
  cudaError_t failure, sticky, last;
};

void enter_fault_scope(bool also_prints) {
  lasting<std::vector<Errors>>().push_back({device().failure, device().sticky, last_error});
  begin_collecting_faults(also_prints);
}

std::vector<Fault> leave_fault_scope() {
  const Errors before = lasting<std::vector<Errors>>().back();
  lasting<std::vector<Errors>>().pop_back();
  // A failure that would poison a GPU for good lasts only to the end of the scope.
  if (std::exchange(device().failure, before.failure) != before.failure) {
    device().sticky = before.sticky;
    last_error = before.last;
  }
  return end_collecting_faults();
}

}  // namespace

bool checks_enabled() { return kChecked; }

void record_host_call(const HostActivity& before) {
  auto& recordings = lasting<HostCallLog>().recordings;
  if (!kChecked || recordings.empty()) return;
  if (std::memcmp(&before, &device().activity, sizeof before) == 0) return;
  const HostCall call{label_outside_headers(here()), activity_since(before)};
  for (std::vector<HostCall>& calls : recordings) calls.push_back(call);
}

Recording record(const std::function<void()>& work) {
  const HostActivity start = device().activity;
  std::vector<LaunchRecord>& launches = device().recorded_launches;
  const auto first = static_cast<std::ptrdiff_t>(launches.size());
  auto& recordings = lasting<HostCallLog>().recordings;
  recordings.emplace_back();
  ++device().recordings;
  return run_then(work, [&] {
    Recording recording{{launches.begin() + first, launches.end()},
                        kChecked ? activity_since(start) : HostActivity{},
                        std::move(recordings.back())};
    recordings.pop_back();
    if (--device().recordings == 0) launches.clear();
    return recording;
  });
}

void begin_faults() { enter_fault_scope(false); }

void watch_faults() { enter_fault_scope(true); }

std::vector<Fault> end_faults() {
  return run_then([] {}, leave_fault_scope);
}

std::vector<Fault> collect_faults(const std::function<void()>& work) {
  begin_faults();
  return run_then(work, leave_fault_scope);
}

void run_under(const Conditions& conditions, const std::function<void()>& work) {
  const Conditions outer = std::exchange(device().conditions, conditions);
  run_then(work, [&] { device().conditions = outer; });
}

}  // namespace sim

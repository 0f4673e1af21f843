// The simulated card: its memory, its code, its queue of work and its state of health.
#pragma once

#include <functional>
#include <mutex>
#include <string>

#include "core/arena.hpp"
#include "core/device_heap.hpp"
#include "core/modules.hpp"
#include "core/streams.hpp"
#include "sim/inspect.hpp"
#include "sim/runtime/device.hpp"

namespace sim {

// One piece of work in a stream: a launch, a copy, a fill, or an allocation in stream order.
struct Command {
  Stream& stream;
  std::string description;  // "the kernel blur", "cudaMemcpyAsync"
  const Place* place;       // null if it is the present call
  std::function<void()> run;
  bool is_callback = false;
};

// A program may set these and read them back. They change nothing here.
struct DeviceSettings {
  unsigned flags = cudaDeviceMapHost;
  cudaFuncCache cache = cudaFuncCachePreferNone;
  std::map<cudaLimit, std::size_t> limits{{cudaLimitPrintfFifoSize, 8 << 20},
                                          {cudaLimitMallocHeapSize, 8 << 20},
                                          {cudaLimitDevRuntimePendingLaunchCount, 2048},
                                          {cudaLimitMaxL2FetchGranularity, 64},
                                          {cudaLimitPersistingL2CacheSize, 0}};
};

struct Device {
  // Host threads take turns. Whichever holds this also runs the kernels that it launches.
  std::recursive_mutex mutex;

  Arena arena;
  DeviceHeap heap;
  Modules modules;
  Timeline timeline;
  Conditions conditions;
  DeviceSettings settings;
  std::size_t stack_bytes = kDefaultStackBytes;

  bool has_been_called = false;  // which starts the driver, as cuInit does

  cudaError_t failure = cudaSuccess;  // a kernel failed; the host learns of it when it waits
  cudaError_t sticky = cudaSuccess;   // and from then on most calls return it

  std::string output;  // from printf, until the host next waits
  Place output_from;

  HostActivity activity;                        // kept at all times
  int recordings = 0;                           // how many calls of sim::record are under way
  std::vector<LaunchRecord> recorded_launches;  // by the counters, meanwhile

  void submit(const Command& command);
  void wait_for(const Clock& clock);
  void wait() { wait_for(timeline.issued()); }
  void flush_output();

  Region* allocate(Space space, std::size_t bytes);
  void deallocate(Region& region);
  void reset();
};

inline Device& device() { return lasting<Device>(); }

using DeviceLock = std::lock_guard<std::recursive_mutex>;

}  // namespace sim

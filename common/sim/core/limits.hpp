// The simulated card: an H100's limits, on four multiprocessors and 4 GiB.
#pragma once

#include <algorithm>
#include <cstddef>

#include "platform/basics.hpp"
#include "sim/compiled.hpp"
#include "sim/vector_types.hpp"

namespace sim {

constexpr unsigned kWarpSize = 32;
constexpr unsigned kMaxBlockThreads = 1024;
constexpr dim3 kMaxBlock{1024, 1024, 64};
constexpr dim3 kMaxGrid{2147483647, 65535, 65535};
constexpr unsigned kMultiprocessors = 4;
constexpr unsigned kThreadsPerMultiprocessor = 2048;
constexpr unsigned kBlocksPerMultiprocessor = 32;
constexpr unsigned kMaxResidentBlocks = kMultiprocessors * kBlocksPerMultiprocessor;
constexpr std::size_t kReservedSharedBytes = 1024;
constexpr std::size_t kSharedBytesPerMultiprocessor = kMaxSharedBytes + kReservedSharedBytes;
constexpr std::size_t kDeviceMemoryBytes = std::size_t{4} << 30;
constexpr std::size_t kDefaultStackBytes = 1024, kMaxStackBytes = std::size_t{512} << 10;
constexpr int kComputeMajor = 9;
constexpr std::size_t kTextureAlignment = 512, kTexturePitchAlignment = 32;
constexpr std::size_t kMaxLinearTexels = std::size_t{1} << 28;
// There is no cache, but programs size their work by these.
constexpr std::size_t kCacheBytes = std::size_t{1} << 20, kMaxPersistingBytes = kCacheBytes / 8 * 5;
constexpr std::size_t kMaxPolicyWindowBytes = std::size_t{128} << 20;

// Registers never limit it: the simulator cannot know how many nvcc would use.
constexpr unsigned resident_blocks_per_multiprocessor(unsigned threads, std::size_t shared_bytes) {
  const std::size_t by_threads = kThreadsPerMultiprocessor / round_up(threads, kWarpSize);
  const std::size_t by_shared =
      kSharedBytesPerMultiprocessor / (round_up(shared_bytes, 128) + kReservedSharedBytes);
  return std::min({std::size_t{kBlocksPerMultiprocessor}, by_threads, by_shared});
}

}  // namespace sim

// The memory behind malloc and new in a kernel. Each block is a region of its own, so it is checked
// as a buffer from cudaMalloc is.
#pragma once

#include <set>

#include "core/regions.hpp"

namespace sim {

struct DeviceHeap {
  std::set<const Region*> blocks;
  std::size_t bytes = 0;
};

}  // namespace sim

// The simulator's stand-in for cooperative groups' asynchronous copies.
#pragma once

#include "cooperative_groups.h"
#include "cuda_pipeline.h"
#include "sim/group_copy.hpp"

namespace cooperative_groups {

template <class Group, class T, class Size>
SIM_DEVICE void memcpy_async(const Group& group, T* to, const T* from, const Size& bytes) {
  sim::copy_together<sim::kAlignmentOf<T, Size>>(group, to, from, sim::checked_size(bytes));
  __pipeline_commit();
}

// This form counts elements, and copies the fewer.
template <class Group, class T, class Room, class Count>
SIM_DEVICE void memcpy_async(const Group& group, T* to, const Room& room, const T* from,
                             const Count& count) {
  const size_t elements = size_t(room) < size_t(count) ? size_t(room) : size_t(count);
  sim::copy_together<sim::kAlignmentOf<T, Count>>(group, to, from, elements * sizeof(T));
  __pipeline_commit();
}

template <unsigned kLatest, class Group>
SIM_DEVICE void wait_prior(const Group& group) {
  __pipeline_wait_prior(kLatest);
  group.sync();
}

template <class Group>
SIM_DEVICE void wait(const Group& group) {
  wait_prior<0>(group);
}

}  // namespace cooperative_groups

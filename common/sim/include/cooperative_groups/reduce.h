// The simulator's stand-in for cooperative groups' reductions over a tile or a coalesced group.
#pragma once

#include "cooperative_groups/scan.h"

SIM_BEGIN_BOTH

namespace cooperative_groups {

template <unsigned kSize, class Parent, class T, class Combine>
T reduce(const thread_block_tile<kSize, Parent>& tile, T value, Combine combine) {
  sim::check_operator(value, combine);
  if constexpr (kSize > 32) {
    value = sim::gather_from_warps<kSize>(reduce(sim::part_of_warp<32>(), value, combine));
    return reduce(sim::part_of_warp<kSize / 32>(), value, combine);
  } else {
    for (unsigned bit = kSize / 2; bit > 0; bit /= 2) {
      value = combine(value, tile.shfl_xor(value, bit));
    }
    return value;
  }
}

template <class T, class Combine>
T reduce(const coalesced_group& group, T value, Combine combine) {
  if (group.size() == 32) return reduce(sim::part_of_warp<32>(), value, combine);
  return group.shfl(inclusive_scan(group, value, combine), group.size() - 1);
}

template <class Group, class Atomic, class T, class Combine>
void reduce_update_async(const Group& group, const Atomic& total, T value, Combine combine) {
  value = reduce(group, value, combine);
  if (group.thread_rank() == 0) sim::combine_into(total, value, combine);
}

template <class Group, class Atomic, class T, class Combine>
void reduce_store_async(const Group& group, Atomic&& total, T value, Combine combine) {
  value = reduce(group, value, combine);
  if (group.thread_rank() != 0) return;
  if constexpr (std::is_pointer_v<std::decay_t<Atomic>>) {
    *total = value;
  } else {
    total.store(value, cuda::memory_order_relaxed);
  }
}

}  // namespace cooperative_groups

SIM_END_BOTH

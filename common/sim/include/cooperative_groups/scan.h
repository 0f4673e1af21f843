// The simulator's stand-in for cooperative groups' scans over a tile or a coalesced group.
#pragma once

#include "cooperative_groups.h"

SIM_BEGIN_BOTH

namespace sim {

template <class Group>
inline constexpr bool kIsWideTile = false;
template <unsigned kSize, class Parent>
inline constexpr bool kIsWideTile<cooperative_groups::thread_block_tile<kSize, Parent>> =
    kSize > 32;

template <unsigned kSize>
cooperative_groups::thread_block_tile<kSize> part_of_warp() {
  return cooperative_groups::thread_block_tile<kSize>(32);
}

template <class T, class Combine>
void check_operator(T& value, Combine& combine) {
  static_assert(std::is_same_v<std::decay_t<decltype(combine(value, value))>, T>,
                "the operator must return the type of the value, as plus<float> does for a float");
}

template <class Lanes, class T, class Combine>
T scan_lanes(const Lanes& lanes, T value, Combine& combine) {
  check_operator(value, combine);
  for (unsigned delta = 1; delta < lanes.size(); delta *= 2) {
    const T before = lanes.shfl_up(value, delta);
    if (lanes.thread_rank() >= delta) value = combine(value, before);
  }
  return value;
}

// Combines the totals of a wide tile's earlier warps. In the first warp the result means nothing.
template <unsigned kSize, class T, class Combine>
T before_warp(T scanned, Combine& combine) {
  const auto warps = part_of_warp<kSize / 32>();
  const T totals = scan_lanes(warps, gather_from_warps<kSize>(scanned), combine);
  return warps.shfl(totals, static_cast<int>(rank_in_block() % kSize / 32) - 1);
}

// One relaxed atomic, which returns the old value.
template <class Atomic, class T, class Combine>
T combine_into(const Atomic& total, T value, Combine& combine) {
  static_assert(std::is_same_v<typename Atomic::value_type, T>,
                "the atomic must hold the type of the value");
  return total.sim_apply(AtomicOp::kUpdate, cuda::memory_order_relaxed,
                         [&](T old) { return combine(old, value); });
}

// Adds the group's total to `total`, and tells every thread what was there.
template <class Group, class Atomic, class T, class Combine>
T take_offset(const Group& group, const Atomic& total, T scanned, Combine& combine) {
  const unsigned last = group.size() - 1;
  if (group.thread_rank() == last) scanned = combine_into(total, scanned, combine);
  return group.shfl(scanned, last);
}

}  // namespace sim

namespace cooperative_groups {

template <class Group, class T, class Combine = plus<T>>
T inclusive_scan(const Group& group, T value, Combine combine = {}) {
  if constexpr (sim::kIsWideTile<Group>) {
    value = sim::scan_lanes(sim::part_of_warp<32>(), value, combine);
    const T before = sim::before_warp<Group::size()>(value, combine);
    return group.thread_rank() < 32 ? value : combine(value, before);
  } else {
    return sim::scan_lanes(group, value, combine);
  }
}

template <class Group, class T, class Combine = plus<T>>
T exclusive_scan(const Group& group, T value, Combine combine = {}) {
  value = inclusive_scan(group, value, combine);
  if constexpr (sim::kIsWideTile<Group>) {
    value = sim::exchange_in_tile<Group::size()>(value, (group.thread_rank() - 1) % group.size());
  } else {
    value = group.shfl_up(value, 1);
  }
  return group.thread_rank() == 0 ? T{} : value;
}

template <class Group, class Atomic, class T, class Combine = plus<T>>
T inclusive_scan_update(const Group& group, const Atomic& total, T value, Combine combine = {}) {
  value = inclusive_scan(group, value, combine);
  return combine(sim::take_offset(group, total, value, combine), value);
}

template <class Group, class Atomic, class T, class Combine = plus<T>>
T exclusive_scan_update(const Group& group, const Atomic& total, T value, Combine combine = {}) {
  const T before = exclusive_scan(group, value, combine);
  const bool is_first = group.thread_rank() == 0;
  const T offset =
      sim::take_offset(group, total, is_first ? value : combine(value, before), combine);
  // Within a warp, CUDA gives the first thread the offset combined with T{}.
  return is_first && sim::kIsWideTile<Group> ? offset : combine(offset, before);
}

}  // namespace cooperative_groups

SIM_END_BOTH

// Cooperative groups' coalesced groups: any set of a warp's lanes.
#pragma once

#include "sim/thread_groups.hpp"

SIM_BEGIN_BOTH

namespace sim {

// Groups shuffle a struct a word at a time.
template <class T>
T shuffle_words(WarpOp op, unsigned mask, T value, int operand, int width) {
  static_assert(std::is_trivially_copyable_v<T> && sizeof(T) <= 32,
                "a group shuffles only a trivially copyable type of up to 32 bytes");
  unsigned words[(sizeof(T) + 3) / 4] = {};
  __builtin_memcpy(words, &value, sizeof(T));
  for (unsigned& word : words)
    word = sim_device_shuffle(nullptr, op, mask, word, operand, width, 0);
  __builtin_memcpy(static_cast<void*>(&value), words, sizeof(T));
  return value;
}

}  // namespace sim

namespace cooperative_groups {

class coalesced_group : public thread_group {
 public:
  static constexpr cuda::thread_scope thread_scope = cuda::thread_scope_block;

  explicit coalesced_group(unsigned mask, unsigned meta_rank = 0, unsigned meta_size = 1)
      : thread_group(Kind::kLanes, mask), meta_rank_(meta_rank), meta_size_(meta_size) {}

  unsigned num_threads() const { return __builtin_popcount(sim_lanes()); }
  unsigned size() const { return num_threads(); }
  unsigned thread_rank() const { return sim::rank_among(sim_lanes()); }
  unsigned meta_group_rank() const { return meta_rank_; }
  unsigned meta_group_size() const { return meta_size_; }

  void sync() const { __syncwarp(sim_lanes()); }
  int any(int predicate) const { return __any_sync(sim_lanes(), predicate); }
  int all(int predicate) const { return __all_sync(sim_lanes(), predicate); }
  unsigned ballot(int predicate) const { return by_rank(__ballot_sync(sim_lanes(), predicate)); }
  template <class T>
  unsigned match_any(T value) const {
    return by_rank(__match_any_sync(sim_lanes(), value));
  }
  template <class T>
  unsigned match_all(T value, int& all_equal) const {
    return by_rank(__match_all_sync(sim_lanes(), value, &all_equal));
  }
  template <class T>
  T shfl(T value, unsigned rank) const {
    return sim::shuffle_words(sim::WarpOp::kShuffle, sim_lanes(), value,
                              __builtin_ctz(sim_lanes_from(rank % size())), 32);
  }
  template <class T>
  T shfl_up(T value, unsigned delta) const {
    return shfl(value, thread_rank() - (delta <= thread_rank() ? delta : 0));
  }
  template <class T>
  T shfl_down(T value, unsigned delta) const {
    return shfl(value, thread_rank() + (delta < size() - thread_rank() ? delta : 0));
  }

  // The simulator's own: the lanes of this rank and above.
  unsigned sim_lanes_from(unsigned rank) const {
    unsigned lanes = sim_lanes();
    for (; rank > 0; --rank) lanes &= lanes - 1;
    return lanes;
  }

 private:
  unsigned by_rank(unsigned lanes) const {
    unsigned ranks = 0;
    for (unsigned rest = sim_lanes(), bit = 1; rest != 0; rest &= rest - 1, bit *= 2) {
      if ((lanes & rest & -rest) != 0) ranks |= bit;
    }
    return ranks;
  }

  unsigned meta_rank_, meta_size_;
};

inline coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }

inline coalesced_group tiled_partition(const coalesced_group& parent, unsigned size) {
  if (size == 0 || size > 32 || (size & (size - 1)) != 0) {
    sim_device_misuse(nullptr, "asks at run time for tiles of a size that CUDA does not offer",
                      "the size must be 1, 2, 4, 8, 16 or 32; a wider tile needs "
                      "tiled_partition<SIZE>(parent)");
  }
  if (parent.size() <= size) return parent;
  const unsigned tile = parent.thread_rank() / size;
  return coalesced_group(
      parent.sim_lanes_from(tile * size) ^ parent.sim_lanes_from((tile + 1) * size), tile,
      (parent.size() + size - 1) / size);
}

inline thread_group tiled_partition(const thread_group& parent, unsigned size) {
  return tiled_partition(coalesced_group(parent.sim_lanes()), size);
}

inline coalesced_group binary_partition(const coalesced_group& parent, bool predicate) {
  const unsigned chosen = __ballot_sync(parent.sim_lanes(), predicate);
  const unsigned others = parent.sim_lanes() ^ chosen;
  if (chosen == 0 || others == 0) return coalesced_group(parent.sim_lanes());
  return coalesced_group(predicate ? chosen : others, predicate ? 1 : 0, 2);
}

template <class Label>
coalesced_group labeled_partition(const coalesced_group& parent, Label label) {
  static_assert(std::is_integral_v<Label> || std::is_pointer_v<Label>,
                "a label must be an integer or a pointer");
  if constexpr (std::is_same_v<Label, bool>) return binary_partition(parent, label);
  const unsigned lanes = __match_any_sync(parent.sim_lanes(), (unsigned long long)label);
  const unsigned first = lanes & -lanes;
  const unsigned leaders = __ballot_sync(parent.sim_lanes(), first == 1U << sim::lane_number());
  return coalesced_group(lanes, __builtin_popcount(leaders & (first - 1)),
                         __builtin_popcount(leaders));
}

}  // namespace cooperative_groups

SIM_END_BOTH

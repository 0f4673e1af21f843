// Cooperative groups' tiles, whose size is known when compiling: parts of a warp, and wide tiles of
// several warps.
#pragma once

#include "sim/lane_groups.hpp"

SIM_BEGIN_BOTH

namespace sim {

template <unsigned kSize>
class NarrowTile : public cooperative_groups::thread_group {
 public:
  NarrowTile() : thread_group(Kind::kLanes, mask()) {}

  static void sync() { __syncwarp(mask()); }
  int any(int predicate) const { return __any_sync(mask(), predicate); }
  int all(int predicate) const { return __all_sync(mask(), predicate); }
  unsigned ballot(int predicate) const { return __ballot_sync(mask(), predicate) >> first_lane(); }
  template <class T>
  unsigned match_any(T value) const {
    return __match_any_sync(mask(), value) >> first_lane();
  }
  template <class T>
  unsigned match_all(T value, int& all_equal) const {
    return __match_all_sync(mask(), value, &all_equal) >> first_lane();
  }
  template <class T>
  T shfl(T value, int rank) const {
    return shuffle_words(WarpOp::kShuffle, mask(), value, rank, kSize);
  }
  template <class T>
  T shfl_up(T value, unsigned delta) const {
    return shuffle_words(WarpOp::kShuffleUp, mask(), value, static_cast<int>(delta), kSize);
  }
  template <class T>
  T shfl_down(T value, unsigned delta) const {
    return shuffle_words(WarpOp::kShuffleDown, mask(), value, static_cast<int>(delta), kSize);
  }
  template <class T>
  T shfl_xor(T value, unsigned bits) const {
    return shuffle_words(WarpOp::kShuffleXor, mask(), value, static_cast<int>(bits), kSize);
  }

 private:
  static unsigned first_lane() { return lane_number() / kSize * kSize; }
  static unsigned mask() { return 0xffffffffU >> (32 - kSize) << first_lane(); }
};

// Each thread gets the value of the one that it names.
template <unsigned kSize, class T>
T exchange_in_tile(T value, unsigned source) {
  static_assert(sizeof(T) <= sizeof(Bits),
                "a tile wider than a warp takes values of up to 8 bytes");
  Bits bits = 0;
  __builtin_memcpy(&bits, &value, sizeof(T));
  bits = sim_device_join_tile(nullptr, WarpOp::kShuffle, kSize, bits, source);
  __builtin_memcpy(static_cast<void*>(&value), &bits, sizeof(T));
  return value;
}

// Lane i gets the value of the last lane of the tile's warp i, counting round.
template <unsigned kSize, class T>
T gather_from_warps(T value) {
  return exchange_in_tile<kSize>(value, lane_number() % (kSize / 32) * 32 + 31);
}

template <unsigned kSize>
class WideTile {
 public:
  void sync() const { sim_device_join_tile(nullptr, WarpOp::kSync, kSize, 0, 0); }
  int any(int predicate) const {
    return __any_sync(~0U, gather_from_warps<kSize>(__any_sync(~0U, predicate)));
  }
  int all(int predicate) const { return !any(!predicate); }
  template <class T>
  T shfl(T value, unsigned rank) const {
    if (rank >= kSize || exchange_in_tile<kSize>(rank, 0) != rank) {
      sim_device_misuse(nullptr, "shuffles from a rank of its own choice in a wide tile",
                        "in a tile of more than 32, every thread must name the same rank, and "
                        "one that the tile has; exchange other values through shared memory");
    }
    return exchange_in_tile<kSize>(value, rank);
  }
};

}  // namespace sim

namespace cooperative_groups {

template <unsigned kSize, class Parent = void>
class thread_block_tile
    : public std::conditional_t<(kSize > 32), sim::WideTile<kSize>, sim::NarrowTile<kSize>> {
  static_assert(kSize > 0 && kSize <= 1024 && (kSize & (kSize - 1)) == 0,
                "a tile's size must be a power of two, and at most 1024");

 public:
  static constexpr cuda::thread_scope thread_scope = cuda::thread_scope_block;

  explicit thread_block_tile(unsigned parent_size) : parent_size_(parent_size) {}
  template <class OtherParent>
  thread_block_tile(const thread_block_tile<kSize, OtherParent>& other)
      : parent_size_(other.meta_group_size() * kSize) {}

  static constexpr unsigned num_threads() { return kSize; }
  static constexpr unsigned size() { return kSize; }
  static unsigned thread_rank() { return sim::rank_in_block() % kSize; }
  unsigned meta_group_rank() const { return sim::rank_in_block() % parent_size_ / kSize; }
  unsigned meta_group_size() const { return (parent_size_ + kSize - 1) / kSize; }

 private:
  unsigned parent_size_;
};

template <unsigned kSize, class Parent>
thread_block_tile<kSize, Parent> tiled_partition(const Parent& parent) {
  if constexpr (!std::is_same_v<Parent, thread_block>) {
    static_assert(kSize < Parent::size(), "a tile is cut from a block, or from a larger tile");
  }
  // On an H100 the parent's threads meet here, to clear the tiles' barriers.
  if (kSize > 32) parent.sync();
  return thread_block_tile<kSize, Parent>(parent.size());
}

inline thread_block_tile<1> this_thread() { return thread_block_tile<1>(1); }

template <unsigned kSize, class Parent, class Label>
coalesced_group labeled_partition(const thread_block_tile<kSize, Parent>& parent, Label label) {
  static_assert(kSize <= 32, "only a tile of up to 32 threads can be split by a label");
  return labeled_partition(coalesced_group(parent.sim_lanes()), label);
}

template <unsigned kSize, class Parent>
coalesced_group binary_partition(const thread_block_tile<kSize, Parent>& parent, bool predicate) {
  return labeled_partition(parent, predicate);
}

}  // namespace cooperative_groups

SIM_END_BOTH

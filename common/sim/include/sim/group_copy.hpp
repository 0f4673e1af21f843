// The copy behind each memcpy_async, whose work a group of threads shares.
#pragma once

#include "sim/atomic_ref.hpp"

SIM_BEGIN_BOTH

namespace cuda {

template <size_t kAlignment>
struct aligned_size_t {
  static constexpr size_t align = kAlignment;
  size_t value;

  explicit constexpr aligned_size_t(size_t bytes) : value(bytes) {}
  constexpr operator size_t() const { return value; }
};

}  // namespace cuda

namespace sim {

// What the type of the elements and that of the size promise of both pointers.
template <class T, class Size>
inline constexpr size_t kAlignmentOf = alignof(std::conditional_t<std::is_void_v<T>, char, T>);
template <class T, size_t kPromised>
inline constexpr size_t kAlignmentOf<T, cuda::aligned_size_t<kPromised>> =
    kPromised > kAlignmentOf<T, size_t> ? kPromised : kAlignmentOf<T, size_t>;

inline size_t checked_size(size_t bytes) { return bytes; }
template <size_t kAlignment>
size_t checked_size(cuda::aligned_size_t<kAlignment> bytes) {
  require_of_call(bytes % kAlignment == 0,
                  "copies a number of bytes that is no multiple of its aligned_size_t's alignment",
                  "promise only an alignment that the size and both pointers have");
  return bytes;
}

struct LoneThread {
  unsigned thread_rank() const { return 0; }
  unsigned size() const { return 1; }
};

// Only whole words that go to shared memory can be asynchronous.
template <size_t kAlignment, class Group>
void copy_together(const Group& group, void* to, const void* from, size_t bytes) {
#ifdef __CUDA_ARCH__
  const bool is_in_words = kAlignment >= 4 || ((size_t)to | (size_t)from | bytes) % 4 == 0;
  const bool is_async = is_in_words && sim_device_is_shared(nullptr, to);
  const size_t step = kAlignment > 16 ? 16 : kAlignment >= 4 ? kAlignment : is_async ? 4 : 1;
  for (size_t at = group.thread_rank() * step; at < bytes; at += group.size() * step) {
    const size_t piece = bytes - at < step ? bytes - at : step;
    if (is_async && piece == step) {
      sim_device_copy_async(nullptr, (char*)to + at, (const char*)from + at, step, step);
    } else {
      __builtin_memcpy((char*)to + at, (const char*)from + at, piece);
    }
  }
#else
  if (group.thread_rank() == 0) __builtin_memcpy(to, from, bytes);
#endif
}

}  // namespace sim

SIM_END_BOTH

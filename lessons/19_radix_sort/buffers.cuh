// Which memory each pass of a sort reads and writes.
#pragma once

#include <stdexcept>

#include "radix_sort.cuh"

// The first pass writes the spare buffer, so that an even number of passes ends in `out`.
template <typename T>
struct PingPong {
  const T* in;
  T* spare;
  T* out;

  __host__ __device__ T* to(int pass) const { return pass % 2 == 0 ? spare : out; }
  __host__ __device__ const T* from(int pass) const { return pass == 0 ? in : to(pass - 1); }
};

template <typename Key>
struct Buffers {
  int n;
  PingPong<Key> keys;
  PingPong<unsigned> values;  // `in` is null if there are none
  int* counts;                // the rest of the scratch memory
};

// Checks a sort's arguments, and says whether it has values.
template <typename Key>
bool check_sizes(span<const Key> in, span<Key> out, Values values, span<unsigned> scratch,
                 std::size_t (*scratch_words)(std::size_t, bool)) {
  const std::size_t n = in.size();
  const bool has_values = !values.in.empty() || !values.out.empty();
  if (n > kMostKeys) throw std::invalid_argument("a sort takes at most a billion keys");
  if (out.size() != n || (has_values && (values.in.size() != n || values.out.size() != n))) {
    throw std::invalid_argument("a sort's inputs and outputs differ in size");
  }
  if (scratch.size() < scratch_words(n, has_values)) {
    throw std::invalid_argument("a sort's scratch memory is smaller than radix_sort.cuh asks for");
  }
  return has_values;
}

// The scratch memory holds `key_words` for the spare keys, then any spare values, then the counts.
template <typename Key>
Buffers<Key> share_out(span<const Key> in, span<Key> out, Values values, span<unsigned> scratch,
                       std::size_t key_words) {
  unsigned* spare_values = scratch.data() + key_words;
  return {static_cast<int>(in.size()),
          {in.data(), reinterpret_cast<Key*>(scratch.data()), out.data()},
          {values.in.empty() ? nullptr : values.in.data(), spare_values, values.out.data()},
          reinterpret_cast<int*>(spare_values + values.in.size())};
}

// For a sort whose spare buffer holds whole keys.
template <typename Key>
Buffers<Key> buffers_for(span<const Key> in, span<Key> out, Values values, span<unsigned> scratch) {
  check_sizes(in, out, values, scratch, sort_scratch_words);
  return share_out(in, out, values, scratch, in.size());
}

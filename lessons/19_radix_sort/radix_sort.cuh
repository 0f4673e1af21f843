// Sorts in rising order. Every span is in device memory. An `out` may be the very same span as its
// `in`, but no others may overlap, and that is not checked. Each call queues its work in `stream`
// and returns. It throws std::invalid_argument if the spans differ in size, if there are over
// kMostKeys keys, or if `scratch` is too small.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cuda/std/span>

using cuda::std::span;

template <typename Buffer>
auto span_of(Buffer& buffer) {
  return span(buffer.data(), buffer.size());
}

constexpr int kMostKeys = 1'000'000'000;  // a descriptor has 30 bits for its count

// What travels with the keys, one for each. Leave both empty to sort the keys alone.
struct Values {
  span<const unsigned> in;
  span<unsigned> out;
};

// Scratch memory enough for any of these sorts: the other ping-pong buffers, and the counts.
std::size_t sort_scratch_words(std::size_t n, bool has_values);

// All that onesweep_tuned needs. It is less than the size of the keys and values, and 0 for up to
// 8,192 of them.
std::size_t tuned_scratch_words(std::size_t n, bool has_values);

// Wrong on purpose: its passes are not stable.
void sort_by_atomics(span<const unsigned> in, span<unsigned> out, span<unsigned> scratch,
                     cudaStream_t stream);

// A bit a pass.
void sort_by_splits(span<const unsigned> in, span<unsigned> out, span<unsigned> scratch,
                    cudaStream_t stream);

// A digit a pass, by histogram, scan and scatter.
enum class Scatter { kDirect, kReordered };
void sort_by_digits(span<const unsigned> in, span<unsigned> out, Scatter scatter,
                    span<unsigned> scratch, cudaStream_t stream);

// Key is unsigned, int or float. Equal keys keep their order, and -0.0f comes before 0.0f. A NaN
// goes beyond the infinity of its own sign.
template <typename Key>
void onesweep(span<const Key> in, span<Key> out, Values values, span<unsigned> scratch,
              cudaStream_t stream);

// The same, as FASTER.md tunes it.
template <typename Key>
void onesweep_tuned(span<const Key> in, span<Key> out, Values values, span<unsigned> scratch,
                    cudaStream_t stream);

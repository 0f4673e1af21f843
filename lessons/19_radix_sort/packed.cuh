// The tuned sort's spare buffer, which keeps three bytes of each key. FASTER.md explains how.
#pragma once

#include <climits>
#include <cstddef>
#include <cstdint>

#include "tile.cuh"

// Room is kept for a multiple of 128 keys, so that each array starts as aligned as the buffer does.
__host__ __device__ inline std::size_t packed_room(std::size_t n) { return (n + 127) / 128 * 128; }
inline std::size_t packed_words(std::size_t n) { return packed_room(n) / 4 * 3; }

struct Packed {
  __device__ Packed(void* spare, int n)
      : halves(static_cast<std::uint16_t*>(spare)),
        digits(reinterpret_cast<std::uint8_t*>(halves + packed_room(n))) {}

  std::uint16_t* halves;  // bytes 2 and 3 of each key
  std::uint8_t* digits;   // byte 1
};

// begin: pack
// As store_tile, for a tile that is sorted by byte 0. That byte is dropped.
template <int Items>
__device__ void store_packed(Packed out, int count, const unsigned* sorted, const int* offsets,
                             int (&places)[Items]) {
#pragma unroll
  for (int k = 0; k < Items; ++k) {
    const int slot = k * kThreads + threadIdx.x;
    const unsigned key = sorted[slot];
    places[k] = slot + offsets[digit_of(key, 0)];
    if (slot < count) {
      out.halves[places[k]] = key >> 16;
      out.digits[places[k]] = key >> 8;
    }
  }
}

// As load_tile, but each key comes back with its halves swapped, and 0 for the dropped byte.
template <int Items>
__device__ void load_packed(Packed in, int first, int count, unsigned (&keys)[Items]) {
  const std::uint16_t* halves = in.halves + first;
  const std::uint8_t* digits = in.digits + first;
#pragma unroll
  for (int k = 0; k < Items; ++k) {
    const int i = index_in_tile<Items>(k);
    keys[k] = i < count ? unsigned{digits[i]} << 24 | halves[i] : kPadding << 24;
  }
}
// end: pack

// begin: restore
// Sets byte 2 of each key to the number of the bucket that it lay in: the last one that starts at
// or before its place. Thread d brings the start of bucket d.
template <int Items>
__device__ void restore_digits(int start, int first, int count, unsigned (&keys)[Items]) {
  __shared__ int starts[2 * kRadix];
  starts[threadIdx.x] = start;
  starts[kRadix + threadIdx.x] = INT_MAX;  // a step may overshoot the last bucket
  const int lowest = __syncthreads_count(start <= first) - 1;
  const int highest = __syncthreads_count(start < first + count) - 1;
  for (unsigned& key : keys) key += lowest << 16;

  const int place = first + index_in_tile<Items>(0);  // key k is k rows further on
#pragma unroll 1
  for (int step = kRadix / 2; step > 0; step /= 2) {
    if (step > highest - lowest) continue;
#pragma unroll
    for (int k = 0; k < Items; ++k) {
      const int digit = digit_of(keys[k], 2) + step;
      keys[k] += starts[digit] - place <= k * kWarp ? step << 16 : 0;
    }
  }
}
// end: restore

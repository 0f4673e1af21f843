// Onesweep, tuned. FASTER.md explains each change.
#include "packed.cuh"
#include "sweep.cuh"
#include "tile.cuh"

namespace {

// A thread that has values to move must remember two more numbers for each key.
__host__ __device__ constexpr int items_for(bool has_values) { return has_values ? 18 : 32; }

// begin: count
// Column c of `counts` is copy c % kCopies of the histogram for pass c / kCopies.
template <typename Key>
__global__ void count_in_columns(const Key* in, int n, int* histograms) {
  constexpr int kCopies = kWarp / kPasses;
  __shared__ int counts[kRadix][kWarp];
  const int lane = threadIdx.x % kWarp, digit = threadIdx.x;
  for (int step = 0; step < kWarp; ++step) counts[digit][(lane + step) % kWarp] = 0;
  __syncthreads();  // the counts are clear

  for (int first = blockIdx.x * kTile; first < n; first += gridDim.x * kTile) {
    unsigned keys[kItems];
    load_tile(in + first, n - first, keys);
    for (int step = 0; step < kPasses; ++step) {
      const int column = (lane + step * kCopies) % kWarp;
      for (const unsigned key : keys)
        atomicAdd(&counts[digit_of(key, column / kCopies)][column], 1);
    }
  }
  __syncthreads();  // they are complete

  for (int pass = 0; pass < kPasses; ++pass) {
    int total = 0;
    for (int c = 0; c < kCopies; ++c) total += counts[digit][pass * kCopies + (lane + c) % kCopies];
    atomicAdd(&histograms[pass * kRadix + digit], total);
  }
}
// end: count

// begin: peers
// The lanes whose digit has the same value as this lane's in the given bit.
__device__ unsigned agree_on(unsigned bit, int digit) {
  unsigned lanes = 0;
  asm volatile(
      "{ .reg .pred set;"
      "  and.b32 %0, %1, %2;"
      "  setp.ne.u32 set, %0, 0;"                    // set = (digit & bit) != 0
      "  vote.sync.ballot.b32 %0, set, 0xFFFFFFFF;"  // lanes = __ballot_sync(kAllLanes, set)
      "  @!set not.b32 %0, %0; }"                    // if (!set) lanes = ~lanes
      : "=r"(lanes)
      : "r"(digit), "r"(bit));
  return lanes;
}

__device__ unsigned peers_by_ballots(int digit) {
  unsigned peers = kAllLanes;
#pragma unroll
  for (int b = 0; b < kDigitBits; ++b) peers &= agree_on(1U << b, digit);
  return peers;
}
// end: peers

// begin: take-slot
// `next` holds, for each digit, the slot of this warp's next key with that digit.
__device__ int take_slot(int digit, int* next) {
  const int lane = threadIdx.x % kWarp;
  const unsigned lanes_below = (1U << lane) - 1, lanes_above = ~1U << lane;
  const unsigned peers = peers_by_ballots(digit);
  const int slot = next[digit] + __popc(peers & lanes_below);
  __syncwarp();  // every peer has read `next`
  if ((peers & lanes_above) == 0) next[digit] = slot + 1;
  __syncwarp();  // the next row will read the new one
  return slot;
}
// end: take-slot

// begin: sweep
// A whole tile gets a copy of the work in which the count is a constant, and so needs no guards.
template <int Whole, typename Work>
__device__ void with_count(int count, Work work) {
  if (count == Whole) {
    work(Whole);
  } else {
    work(count);
  }
}

template <typename Key, bool HasValues, int Items = items_for(HasValues)>
__global__ void __launch_bounds__(kThreads, HasValues ? 3 : 4)
    sweep_tuned(Buffers<Key> buffers, Sweep sweep) {
  constexpr int kWhole = kThreads * Items;
  __builtin_assume(threadIdx.x < kThreads);  // or the compiler cannot drop the guards
  __shared__ unsigned sorted[kWhole];
  __shared__ int next[kWarps][kRadix], offsets[kRadix];
  const int pass = sweep.pass, digit = threadIdx.x, warp = threadIdx.x / kWarp;
  const Packed spare(buffers.keys.spare, buffers.n);
  const bool packs = pass % 2 == 0;
  const int byte = packs ? 0 : 3;  // where this pass finds its digit
  const int earlier_start = packs ? 0 : sweep.starts[digit - kRadix];  // asked for early

  for (auto& counts : next) counts[digit] = 0;
  const int tile = take_ticket(sweep.next_ticket);  // its barrier also ends the clearing
  const int first = tile * kWhole, count = min(buffers.n - first, kWhole);

  unsigned keys[Items];
  with_count<kWhole>(count, [&](int count) {
    if (packs) {
      load_tile(buffers.keys.from(pass) + first, count, keys);
    } else {
      load_packed(spare, first, count, keys);
    }
  });
  if (!packs) restore_digits(earlier_start, first, count, keys);
  for (const unsigned key : keys) atomicAdd(&next[warp][digit_of(key, byte)], 1);
  __syncthreads();  // every warp has counted all its keys

  int size = 0;
  for (const auto& counts : next) size += counts[digit];
  publish(sweep.descriptors[tile][digit], kAggregate | size);
  const int start = counts_to_slots(next, size);
  const int offset = sweep.starts[digit] - start;

  int slots[Items], places[Items];
#pragma unroll
  for (int k = 0; k < Items; ++k) {
    slots[k] = take_slot(__byte_perm(keys[k], 0, 0x4440 + byte), next[warp]);
    sorted[slots[k]] = keys[k];
  }

  offsets[digit] = offset + look_back(sweep.descriptors, tile, digit, size);
  __syncthreads();  // the tile is sorted, and every digit's offset is there

  with_count<kWhole>(count, [&](int count) {
    if (packs) {
      store_packed(spare, count, sorted, offsets, places);
    } else {
      store_tile(buffers.keys.out, count, sorted, offsets, byte, places);
    }
  });
  if constexpr (HasValues) {
    move_values(buffers.values.from(pass) + first, buffers.values.to(pass), count, sorted, slots,
                places);
  }
}
// end: sweep

constexpr int kMostInOneBlock = 8192;

// out[i] = in[order[i]], where `out` may be `in`.
template <typename T>
__device__ void gather_in_block(const T* in, T* out, const std::uint16_t* order, int n) {
  constexpr int kEach = kMostInOneBlock / kThreads;
  T held[kEach] = {};
#pragma unroll
  for (int k = 0; k < kEach; ++k) {
    const int i = k * kThreads + threadIdx.x;
    if (i < n) held[k] = in[order[i]];
  }
  __syncthreads();  // all of `in` has been read
#pragma unroll
  for (int k = 0; k < kEach; ++k) {
    const int i = k * kThreads + threadIdx.x;
    if (i < n) out[i] = held[k];
  }
}

// begin: one-block
template <typename Key>
__global__ void sort_in_one_block(const Key* in, Key* out, const unsigned* values_in,
                                  unsigned* values_out, int n) {
  __shared__ std::uint16_t orders[2][kMostInOneBlock];
  __shared__ int next[kWarps][kRadix];
  const int digit = threadIdx.x, lane = threadIdx.x % kWarp, warp = threadIdx.x / kWarp;
  const int stretch = (n + kThreads - 1) / kThreads * kWarp;
  const int begin = warp * stretch + lane, end = begin + stretch;
  for (int i = begin; i < end; i += kWarp) orders[0][i] = i;

  for (int pass = 0; pass < kPasses; ++pass) {
    const std::uint16_t* from = orders[pass % 2];
    std::uint16_t* to = orders[1 - pass % 2];
    const auto digit_at = [&](int i) {
      return digit_of(i < n ? to_bits(in[from[i]]) : kPadding, pass);
    };
    for (auto& counts : next) counts[digit] = 0;
    __syncthreads();  // the counts are clear
    for (int i = begin; i < end; i += kWarp) atomicAdd(&next[warp][digit_at(i)], 1);
    __syncthreads();  // every warp has counted all its keys

    int size = 0;
    for (const auto& counts : next) size += counts[digit];
    counts_to_slots(next, size);
    for (int i = begin; i < end; i += kWarp) to[take_slot(digit_at(i), next[warp])] = from[i];
    __syncthreads();  // the new order is whole, and the slots are finished with
  }
  gather_in_block(in, out, orders[0], n);
  if (values_in != nullptr) gather_in_block(values_in, values_out, orders[0], n);
}
// end: one-block

}  // namespace

// begin: scratch
std::size_t tuned_scratch_words(std::size_t n, bool has_values) {
  if (n <= kMostInOneBlock) return 0;
  const std::size_t keys_per_tile = std::size_t{kThreads} * items_for(has_values);
  const std::size_t tiles = (n + keys_per_tile - 1) / keys_per_tile;
  const std::size_t counts = (tiles + kPasses) * kRadix + 1;  // descriptors, histograms and ticket
  return packed_words(n) + (has_values ? n : 0) + counts;
}
// end: scratch

template <typename Key>
void onesweep_tuned(span<const Key> in, span<Key> out, Values values, span<unsigned> scratch,
                    cudaStream_t stream) {
  const bool has_values = check_sizes(in, out, values, scratch, tuned_scratch_words);
  const int n = static_cast<int>(in.size());
  if (n == 0) return;
  if (n <= kMostInOneBlock) {
    sort_in_one_block<<<1, kThreads, 0, stream>>>(
        in.data(), out.data(), has_values ? values.in.data() : nullptr, values.out.data(), n);
    CUDA_CHECK(cudaGetLastError());
    return;
  }
  queue_sweeps(share_out(in, out, values, scratch, packed_words(n)), count_in_columns<Key>,
               has_values ? sweep_tuned<Key, true> : sweep_tuned<Key, false>,
               kThreads * items_for(has_values), stream);
}

template void onesweep_tuned(span<const unsigned>, span<unsigned>, Values, span<unsigned>,
                             cudaStream_t);
template void onesweep_tuned(span<const int>, span<int>, Values, span<unsigned>, cudaStream_t);
template void onesweep_tuned(span<const float>, span<float>, Values, span<unsigned>, cudaStream_t);

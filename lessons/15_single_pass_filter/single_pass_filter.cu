#include <type_traits>

#include "common/ceil_div.hpp"
#include "common/cuda_check.hpp"
#include "look_back.cuh"
#include "single_pass_filter.cuh"
#include "ticket.cuh"
#include "tile.cuh"
#include "variants.cuh"

// Each variant keeps what the ones before it brought.
template <Variant V>
using DescriptorOf =
    std::conditional_t <
    V<Variant::kOneWord, FlagDescriptor,
      std::conditional_t<V == Variant::kOneWord, WordDescriptor, SectorDescriptor>>;

template <Variant V>
__device__ float find_carry(DescriptorOf<V>* descriptors, int tile, Affine aggregate) {
  if (V == Variant::kChain) return chain(descriptors, tile, aggregate);
  if (V == Variant::kLookBack) return look_back(descriptors, tile, aggregate);
  return warp_look_back(descriptors, tile, aggregate);
}

template <int Threads, Variant V>
__global__ void scan_in_one_pass(const float* in, float* out, Line line, int* next_ticket,
                                 DescriptorOf<V>* descriptors) {
  // begin: kernel
  constexpr int kTile = Threads * kItems;
  __shared__ __align__(16) float cells[kTile];
  __shared__ float carry;

  const int tile = take_ticket(next_ticket);
  const int first = tile * kTile;
  const int count = min(kTile, line.values - first);
  load_tile<Threads, V>(cells, in + first, count);
  Items items(cells + threadIdx.x * kItems, first + threadIdx.x * kItems, line);
  __syncthreads();  // a thread's items were loaded by other threads

  const Affine map = items.map();
  const Affine before = before_in_block(map);
  if (threadIdx.x / kWarp == Threads / kWarp - 1) {  // the last thread knows the whole tile's map
    const float y = find_carry<V>(descriptors, tile, compose(before, map));
    if (is_last_lane()) carry = y;
  }
  __syncthreads();  // the carry has arrived

  items.filter(apply(before, carry));
  __syncthreads();  // a thread's items will be stored by other threads
  store_tile<Threads, V>(out + first, cells, count);
  // end: kernel
}

namespace {

// The scratch memory holds the ticket counter, in a sector of its own, and then the descriptors.
constexpr std::size_t kCounterBytes = sizeof(SectorDescriptor);

// Fewer values than this are smaller than a counter and a descriptor, and do without them.
constexpr int kFewestWithScratch = (kCounterBytes + sizeof(SectorDescriptor)) / sizeof(float);

__global__ void scan_in_one_thread(const float* in, float* out, Line line) {
  float y = 0;
  for (int i = 0; i < line.values; ++i) {
    y = i % line.width == 0 ? in[i] : apply({line.fade, line.gain * in[i]}, y);
    out[i] = y;
  }
}

template <int Threads, Variant V>
void launch(const float* in, float* out, Line line, void* scratch, cudaStream_t stream) {
  if (line.values == 0) return;
  if (line.values < kFewestWithScratch) {
    scan_in_one_thread<<<1, 1, 0, stream>>>(in, out, line);
    CUDA_CHECK(cudaGetLastError());
    return;
  }
  const int tiles = course::ceil_div(line.values, Threads * kItems);
  int* next_ticket = static_cast<int*>(scratch);
  auto* descriptors =
      reinterpret_cast<DescriptorOf<V>*>(static_cast<char*>(scratch) + kCounterBytes);
  CUDA_CHECK(cudaMemsetAsync(scratch, 0, kCounterBytes + tiles * sizeof *descriptors, stream));
  scan_in_one_pass<Threads, V>
      <<<tiles, Threads, 0, stream>>>(in, out, line, next_ticket, descriptors);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace

template <int Threads>
std::size_t SinglePass<Threads>::scratch_bytes(int values) {
  static_assert(sizeof(SectorDescriptor) >= sizeof(FlagDescriptor));
  if (values < kFewestWithScratch) return 0;
  return kCounterBytes + course::ceil_div(values, kTile) * sizeof(SectorDescriptor);
}

template <int Threads>
void SinglePass<Threads>::run(Variant variant, const float* in, float* out, Line line,
                              void* scratch, cudaStream_t stream) {
  switch (variant) {
    case Variant::kChain:
      return launch<Threads, Variant::kChain>(in, out, line, scratch, stream);
    case Variant::kLookBack:
      return launch<Threads, Variant::kLookBack>(in, out, line, scratch, stream);
    case Variant::kWarpLookBack:
      return launch<Threads, Variant::kWarpLookBack>(in, out, line, scratch, stream);
    case Variant::kOneWord:
      return launch<Threads, Variant::kOneWord>(in, out, line, scratch, stream);
    case Variant::kOwnSector:
      return launch<Threads, Variant::kOwnSector>(in, out, line, scratch, stream);
    case Variant::kFloat4:
      return launch<Threads, Variant::kFloat4>(in, out, line, scratch, stream);
  }
}

template struct SinglePass<>;
template struct SinglePass<32>;

std::size_t single_pass_scratch_bytes(int values) { return SinglePass<>::scratch_bytes(values); }

void filter_single_pass(const float* in, float* out, int width, int height, double a, void* scratch,
                        cudaStream_t stream) {
  SinglePass<>::run(Variant::kFloat4, in, out, filter_line(width, height, a), scratch, stream);
}

void prefix_sum_single_pass(const float* in, float* out, int n, void* scratch,
                            cudaStream_t stream) {
  SinglePass<>::run(Variant::kFloat4, in, out, prefix_sum_line(n), scratch, stream);
}

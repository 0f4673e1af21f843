// The last rungs, which choose the kernel that suits the shape and the card.
#include "fast_matmul.cuh"

#include <initializer_list>

#include "plan.hpp"
#include "prefetch.cuh"
#include "rungs.cuh"
#include "small_tiles.cuh"
#include "thin.cuh"

// begin: choice
int best_tile_height(int m, int n, int sms) {
  // The busiest SM sets the time. A tile costs its rows, and a little more whatever its height.
  const auto cost = [&](int height) {
    return course::ceil_div(count_tiles(m, n, height, 128), sms) * (height + 8.0);
  };
  int best = 64;
  for (const int height : {96, 128}) {
    if (height <= m && cost(height) <= cost(best)) best = height;
  }
  return best;
}
// end: choice

void multiply_serpentine(const float* a, const float* b, float* c, int m, int n, int k) {
  launch_interior_tiles<128, Prefetch, Order::kSerpentine>(a, b, c, m, n, k);
}

static int count_sms() {
  int device = 0, sms = 0;
  CUDA_CHECK(cudaGetDevice(&device));
  CUDA_CHECK(cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, device));
  return sms;
}

void multiply_fitted(const float* a, const float* b, float* c, int m, int n, int k) {
  switch (best_tile_height(m, n, count_sms())) {
    case 64:  // with only 8 x 8 outputs a thread, prefetching did not pay
      return launch_interior_tiles<64, StepByStep, Order::kSerpentine>(a, b, c, m, n, k);
    case 96:
      return launch_interior_tiles<96, Prefetch, Order::kSerpentine>(a, b, c, m, n, k);
    default:
      return multiply_serpentine(a, b, c, m, n, k);
  }
}

void multiply_by_plan(const Plan& plan, const float* a_data, const float* b_data, float* c_data,
                      int m, int n, int k, cudaStream_t stream) {
  const Input a{a_data, m, k}, b{b_data, k, n};
  const Output c{c_data, m, n};
  with_slices(c, k, plan.depth, stream, [&](Slices slices) {
    switch (plan.kernel) {
      case Kernel::kFewRows:
        return launch_few_rows(a, b, c, slices, plan.members, stream);
      case Kernel::kFewColumns:
        return launch_few_columns(a, b, c, slices, plan.members, stream);
      case Kernel::k128x128:
        return launch_interior_tiles<128, Prefetch, Order::kSerpentine>(a, b, c, slices, stream);
      case Kernel::k96x128:
        return launch_interior_tiles<96, Prefetch, Order::kSerpentine>(a, b, c, slices, stream);
      case Kernel::k64x128:
        return launch_interior_tiles<64, StepByStep, Order::kSerpentine>(a, b, c, slices, stream);
      default:
        return launch_small_tiles(plan.kernel, a, b, c, slices, stream);
    }
  });
}

void multiply_fast(const float* a, const float* b, float* c, int m, int n, int k) {
  multiply_fast(a, b, c, m, n, k, nullptr);
}

void multiply_fast(const float* a, const float* b, float* c, int m, int n, int k,
                   cudaStream_t stream) {
  if (m == 0 || n == 0) return;
  const ProductShape shape{m, n, k, is_aligned(a) && k % 4 == 0,
                           is_aligned(b) && is_aligned(c) && n % 4 == 0};
  multiply_by_plan(plan_product(shape, count_sms()), a, b, c, m, n, k, stream);
}

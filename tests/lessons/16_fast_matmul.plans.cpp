#include <algorithm>
#include <cmath>

#include "lessons/16_fast_matmul/cpu.hpp"
#include "lessons/16_fast_matmul/rungs.cuh"
#include "tests/support/lesson_test.hpp"
#include "tests/support/own_stream.hpp"

using namespace course;

namespace {

// With small whole numbers every sum is exact, so a single dropped term shows.
void require_exact(Plan plan, int m, int n, int k) {
  CAPTURE(static_cast<int>(plan.kernel), plan.depth, plan.members, m, n, k);
  const GuardedBuffer<float> a(random_whole_floats(cells(m, k), 1, 1, 9));
  const GuardedBuffer<float> b(random_whole_floats(cells(k, n), 2, 1, 9));
  GuardedBuffer<float> c(cells(m, n));
  run_in_own_stream([&](cudaStream_t stream) {
    multiply_by_plan(plan, a.data(), b.data(), c.data(), m, n, k, stream);
  });
  const Reference reference(a.initial(), b.initial(), m, n, k);
  std::vector<double> expected(cells(m, n));
  for (int i = 0; i < m * n; ++i) expected[i] = reference.element(i / n, i % n);
  REQUIRE_RIGHT(compare(c.download(), expected));
}

}  // namespace

TEST_CASE("every tile is right in slices of K, with ragged edges and a short last slice") {
  for (const Kernel kernel : {Kernel::k128x128, Kernel::k96x128, Kernel::k64x128}) {
    require_exact({kernel, 16, 1}, 129, 132, 20);
    require_exact({kernel, 16, 1}, 128, 129, 17);
  }
}

TEST_CASE("every small tile is right whichever of A and B have aligned rows") {
  for (const Tile& tile : kTiles) {
    if (is_interior(tile)) continue;
    const int step = tile.step;
    require_exact({tile.kernel, 3 * step, 1}, tile.height + 1, 12, 3 * step + 4);
    require_exact({tile.kernel, step + 3, 1}, 9, tile.width + 4, step + 3);
    require_exact({tile.kernel, 4, 1}, tile.height + 1, tile.height + tile.width + 3, 4);
    require_exact({tile.kernel, step, 1}, 5, 7, step + 1);
  }
}

TEST_CASE("each kernel finds its own line in the table of tiles") {
  for (const Tile& tile : kTiles) REQUIRE(tile_of(tile.kernel).kernel == tile.kernel);
}

TEST_CASE("the thin kernels are right for any team, and for many slices") {
  for (const int members : {1, 8, 256}) {
    for (const int few : {1, 3, 4}) {
      require_exact({Kernel::kFewRows, 300, members}, few, 12, 300);
      require_exact({Kernel::kFewColumns, 256, members}, 13, few, 300);
    }
    require_exact({Kernel::kFewRows, 8, members}, 9, 5, 19);
    require_exact({Kernel::kFewRows, 3, members}, 2, 131, 3);
  }
  require_exact({Kernel::kFewRows, 3, 1}, 3, 1031, 3);
  require_exact({Kernel::kFewColumns, 3, 1}, 1031, 3, 3);
  require_exact({Kernel::kFewColumns, 2, 2}, 5, 2, 101);
}

TEST_CASE("a plan fits its kernel, and its scratch memory is no larger than A and B") {
  const std::vector<int> sides{1, 3, 8, 9, 63, 128, 1000, 4096, 50257, 1 << 24};
  for (const int m : sides) {
    for (const int n : sides) {
      for (const int k : sides) {
        CAPTURE(m, n, k);
        const Plan plan = plan_product({m, n, k, k % 4 == 0, n % 4 == 0}, 132);
        const double slices = std::ceil(1.0 * k / plan.depth);
        REQUIRE((slices - 1) * m * n <= (1.0 * m + n) * k);
        REQUIRE(slices <= 65535);
        if (plan.kernel == Kernel::kFewColumns) REQUIRE(n <= 4);
        if (plan.kernel == Kernel::k128x128) REQUIRE(std::min(m, n) >= 128);
      }
    }
  }
}

TEST_CASE("thin products get thin kernels, and only a small C is split") {
  REQUIRE(plan_product({1, 4096, 4096, true, true}, 132).kernel == Kernel::kFewRows);
  REQUIRE(plan_product({4096, 1, 4096, true, false}, 132).kernel == Kernel::kFewColumns);
  REQUIRE(plan_product({4096, 4096, 4096, true, true}, 132).depth == 4096);
  REQUIRE(plan_product({128, 128, 32768, true, true}, 132).depth < 32768 / 30);
}

TEST_CASE("large tiles are passed over when their last wave would be half empty") {
  // 384 of them, where the card holds 264.
  REQUIRE(plan_product({8192, 768, 3072, true, true}, 132).kernel != Kernel::k128x128);
  REQUIRE(plan_product({4096, 4096, 4096, true, true}, 132).kernel == Kernel::k128x128);
}

TEST_CASE("planned products of random shapes are right on a GPU", "[large]" GPU_ONLY) {
  const std::vector<float> logs = random_floats(600, 7, 0, 10);
  for (std::size_t i = 0; i < logs.size(); i += 3) {
    const int unit = i % 2 == 0 ? 1 : 4;
    const auto side = [&](float log) {
      return unit * static_cast<int>(std::exp2(log) / unit + 0.9);
    };
    const int m = side(logs[i]), n = side(logs[i + 1]),
              k = side(logs[i + 2]) * (m * n < 5000 ? 41 : 1);
    require_exact(plan_product({m, n, k, k % 4 == 0, n % 4 == 0}, 132), m, n, k);
  }
}

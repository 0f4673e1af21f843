#include <algorithm>
#include <cmath>

#include "bench/bench.hpp"
#include "lessons/16_fast_matmul/cpu.hpp"
#include "lessons/16_fast_matmul/fast_matmul.cuh"

#ifdef GRID_HAVE_CUBLAS
#include "bench/cublas_peer.hpp"
#endif

using namespace course;

namespace {

struct Shape {
  int m, n, k;
};

// Every product takes its A and its B from the start of these.
struct Operands {
  static constexpr std::size_t kSize = std::size_t{8192} * 8192;
  std::vector<float> a = random_floats(kSize, 1), b = random_floats(kSize, 2);
  DeviceBuffer<float> device_a{a}, device_b{b};
};

// The corners and seeded samples: a whole row of a deep product would take the CPU too long.
Comparison check_samples(const Operands& in, const DeviceBuffer<float>& c, Shape shape) {
  constexpr int kSamples = 400;
  std::vector<int> rows = random_ints(kSamples, 3, 0, shape.m - 1);
  std::vector<int> cols = random_ints(kSamples, 4, 0, shape.n - 1);
  rows.insert(rows.end(), {0, 0, shape.m - 1, shape.m - 1});
  cols.insert(cols.end(), {0, shape.n - 1, 0, shape.n - 1});
  Comparison comparison;
  for (std::size_t sample = 0; sample < rows.size(); ++sample) {
    const int row = rows[sample], col = cols[sample];
    double sum = 0;
    for (int i = 0; i < shape.k; ++i) {
      sum += double{in.a[cells(row, shape.k) + i]} * in.b[cells(i, shape.n) + col];
    }
    const std::size_t cell = cells(row, shape.n) + col;
    float got = 0;
    CUDA_CHECK(cudaMemcpy(&got, c.data() + cell, sizeof got, cudaMemcpyDeviceToHost));
    comparison.add(cell, got, sum, tolerance_at_depth(shape.k));
  }
  return comparison;
}

Contest product(const std::string& job, const Operands& in, DeviceBuffer<float>& c, Shape shape) {
  const int m = shape.m, n = shape.n, k = shape.k;
  const float *a = in.device_a.data(), *b = in.device_b.data();
  c = DeviceBuffer<float>(cells(m, n));

  Contest contest(job, format("%d x %d x %d", m, n, k));
  contest.flops = 2.0 * m * n * k;
  contest.reset = [&c] { c.poison(); };
  contest.check = [&in, &c, shape] { return check_samples(in, c, shape); };
  contest.ours = [=, &c] { multiply_fast(a, b, c.data(), m, n, k); };
  contest.peer = "cuBLAS";
#ifdef GRID_HAVE_CUBLAS
  contest.theirs = [=, &c] {
    // cuBLAS reads matrices column after column, so it is given B first.
    const float one = 1, zero = 0;
    check_cublas(cublasSgemm(cublas(), CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, b, n, a, k, &zero,
                             c.data(), n));
  };
#endif
  return contest;
}

// Each side is 2 to a random power of up to 16, and in every other shape a multiple of 4. Products
// that take little longer than a launch, or that do not fit in Operands, are passed over.
std::vector<Shape> random_shapes(std::size_t count) {
  std::vector<Shape> shapes;
  for (unsigned seed = 1; shapes.size() < count; ++seed) {
    const int unit = shapes.size() % 2 == 0 ? 1 : 4;
    const auto side = [&](float power) {
      return unit * static_cast<int>(std::ceil(std::exp2(power) / unit));
    };
    const std::vector<float> powers = random_floats(3, seed, 0, 16);
    const int m = side(powers[0]), n = side(powers[1]), k = side(powers[2]);
    const double work = 1.0 * m * n * k;
    const std::size_t largest = std::max({cells(m, n), cells(m, k), cells(k, n)});
    if (work >= 1e7 && work <= 1e10 && largest <= Operands::kSize) shapes.push_back({m, n, k});
  }
  return shapes;
}

int run(int argc, char** argv) {
  Bench bench("16_fast_matmul", argc, argv);
  const Operands in;
  DeviceBuffer<float> c(0);
  const auto square = [&](const std::string& job, int side, double target = 0) {
    Contest contest = product(job, in, c, {side, side, side});
    contest.target = target;
    bench.run(contest);
  };
  square("matmul", 4096, 0.95);
  square("matmul_ragged", 4097, 1.00);
  square("matmul_1000", 1000);
  // A tenth of the elements.
  square("matmul_tenth", 1296);
  square("matmul_ragged_tenth", 1297);

  Sweep sweep(bench, "matmul", "multiply-adds");
  const auto family = [&](const std::string& job, std::initializer_list<Shape> shapes) {
    for (const Shape shape : shapes) {
      sweep.run(product(job, in, c, shape), 1.0 * shape.m * shape.n * shape.k);
    }
  };
  for (const int side : {256, 512, 777, 1024, 1500, 2048, 3000, 8192}) {
    family("square", {{side, side, side}});
  }
  family("transformer", {{8192, 768, 3072},
                         {2048, 2304, 768},
                         {512, 11008, 4096},
                         {197, 768, 3072},
                         {1024, 50257, 768}});
  family("few rows", {{1, 4096, 4096}, {1, 50257, 768}, {8, 4096, 4096}, {32, 4096, 4096}});
  family("few columns", {{4096, 1, 4096}, {60000, 10, 784}, {4096, 64, 4096}});
  family("deep", {{256, 256, 65536}, {64, 64, 65536}});
  family("shallow", {{4096, 4096, 32}, {3, 160000, 3}, {3, 12000000, 3}});
  sweep.add_mean("matmul_sweep", 0.95);
  sweep.add_worst("matmul_worst", 0.70);

  Sweep random_sweep(bench, "matmul_random", "multiply-adds");
  for (const Shape shape : random_shapes(200)) {
    random_sweep.run(product("random", in, c, shape), 1.0 * shape.m * shape.n * shape.k);
  }
  random_sweep.add_mean("matmul_random_sweep");
  random_sweep.add_worst("matmul_random_worst");
  return bench.finish();
}

}  // namespace

int main(int argc, char** argv) { return run_lesson(run, argc, argv); }

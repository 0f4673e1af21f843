#include "lessons/15_single_pass_filter/single_pass_filter.cuh"

#include <algorithm>
#include <cmath>
#include <optional>

#include "lessons/15_single_pass_filter/cpu.hpp"
#include "lessons/15_single_pass_filter/faster.cuh"
#include "lessons/15_single_pass_filter/plain_sum.cuh"
#include "lessons/15_single_pass_filter/variants.cuh"
#include "tests/lessons/15_single_pass_filter_check.cuh"
#include "tests/support/lesson_test.hpp"
#include "tests/support/own_stream.hpp"

using namespace course;

namespace {

using Small = SinglePass<32>;
using Full = SinglePass<>;

constexpr double kEveryA[] = {0, 0.5, 0.99, 0.9999, 1};

std::vector<float> noise(int pixels, unsigned seed = 1) {
  return random_floats(pixels, seed, 0, 255);
}

// Exact in any order, and with a sum for each tile that is seldom zero.
std::vector<float> terms(int n, unsigned seed = 2) { return random_whole_floats(n, seed, -99, 99); }

// The scratch memory starts as poison, so a variant that did not clear it would fail.
template <typename Pass>
std::vector<float> scanned(Variant variant, const std::vector<float>& values, Line line,
                           bool in_place = false) {
  GuardedBuffer<float> in(values), separate(in_place ? 0 : values.size());
  GuardedBuffer<float>& out = in_place ? in : separate;
  GuardedBuffer<unsigned char> scratch(Pass::scratch_bytes(line.values));
  Pass::run(variant, in.data(), out.data(), line, scratch.data());
  scratch.download();  // throws if its margins were written
  return out.download();
}

template <typename Pass>
void require_filter(Variant variant, const std::vector<float>& pixels, int width, double a,
                    bool in_place = false) {
  const int height = static_cast<int>(pixels.size()) / width;
  CAPTURE(variant, Pass::kTile, width, height, a, in_place);
  const auto out = scanned<Pass>(variant, pixels, filter_line(width, height, a), in_place);
  REQUIRE_RIGHT(check_single_pass_filter(pixels, out, width, a, Pass::kTile));
}

template <typename Pass>
void require_sums(Variant variant, int n) {
  CAPTURE(variant, Pass::kTile, n);
  const std::vector<float> values = terms(n);
  REQUIRE_RIGHT(check_exact_sums(values, scanned<Pass>(variant, values, prefix_sum_line(n))));
}

// The picture starts `in_shift` floats into its buffer. Without an `out_shift`, it works in place.
void require_tuned_filter(int width, int height, double a, int in_shift,
                          std::optional<int> out_shift) {
  const int n = width * height, shift = out_shift.value_or(in_shift);
  CAPTURE(width, height, a, in_shift, shift, out_shift.has_value());
  GuardedBuffer<float> in(noise(in_shift + n)), separate(noise(shift + n, 2));
  GuardedBuffer<float>& out = out_shift ? separate : in;
  GuardedBuffer<unsigned char> scratch(single_pass_scratch_bytes(n));
  run_in_own_stream([&](cudaStream_t stream) {
    filter_by_rows(in.data() + in_shift, out.data() + shift, width, height, a, scratch.data(),
                   stream);
  });
  const std::vector<float> all = out.download();
  REQUIRE(std::equal(all.begin(), all.begin() + shift, out.initial().begin()));
  REQUIRE_RIGHT(check_single_pass_filter({in.initial().begin() + in_shift, in.initial().end()},
                                         {all.begin() + shift, all.end()}, width, a, Full::kTile));
}

std::vector<int> plain_sums(const std::vector<int>& values, Method method, bool in_place = false) {
  const int n = static_cast<int>(values.size());
  GuardedBuffer<int> in(values), separate(in_place ? 0 : n), scratch(plain_sum_scratch_ints(n));
  GuardedBuffer<int>& out = in_place ? in : separate;
  plain_prefix_sum(in.data(), out.data(), n, method, scratch.data());
  scratch.download();  // throws if its margins were written
  return out.download();
}

// Inputs on the device, with what is needed to check the scan of any stretch of them.
template <typename T>
class Pool {
 public:
  Pool(const std::vector<T>& values, double keep, double gain)
      : values_(values.begin(), values.end()),
        whole_(values.size()),
        device_values_(values),
        device_whole_(values.size()),
        device_decay_(values.size()) {
    std::vector<double> decay(values.size());
    double y = 0, power = 1;
    for (std::size_t i = 0; i < values.size(); ++i) {
      whole_[i] = y = keep * y + gain * values[i];
      decay[i] = power;
      power = power < 1e-30 ? 0 : power * keep;  // subnormal numbers are slow
    }
    device_whole_.upload(whole_);
    device_decay_.upload(decay);
  }

  const T* input(int start) const { return device_values_.data() + start; }

  ExpectedScan from(int start, double tolerance = 0) const {
    return {device_whole_.data() + start, device_decay_.data(), values_[start] - whole_[start],
            tolerance};
  }

 private:
  std::vector<double> values_, whole_;
  DeviceBuffer<T> device_values_;
  DeviceBuffer<double> device_whole_, device_decay_;
};

// A fault in the hand-over may show once in many runs, and a stale descriptor only if the input
// changes. So each round scans another stretch of a pool, and every value of it is checked.
void require_right_again_and_again(int rounds, int longest) {
  constexpr int kStride = 1028;
  const int size = longest + rounds * kStride;
  const double a = 0.9999, tolerance = single_pass_tolerance(longest, a, Full::kTile).absolute;
  const Pool<float> pixels(random_whole_floats(size, 5, 0, 255), a, 1 - a);
  const Pool<float> floats(random_whole_floats(size, 6, -255, 255), 1, 1);
  const Pool<int> ints(random_ints(size, 7, -255, 255), 1, 1);
  DeviceBuffer<float> out(longest);
  DeviceBuffer<int> int_out(longest), plain_scratch(plain_sum_scratch_ints(longest)), counter(1);
  DeviceBuffer<char> scratch(Full::scratch_bytes(longest));

  for (int round = 0; round < rounds; ++round) {
    CAPTURE(round);
    const int start = round * kStride, n = longest - round;
    plain_prefix_sum(ints.input(start), int_out.data(), n, Method::kLookBack, plain_scratch.data());
    REQUIRE(count_wrong(int_out.data(), n, ints.from(start), counter.data()) == 0);

    for (const Variant variant : {Variant::kLookBack, Variant::kWarpLookBack, Variant::kOneWord,
                                  Variant::kOwnSector, Variant::kFloat4}) {
      CAPTURE(variant);
      Full::run(variant, floats.input(start), out.data(), prefix_sum_line(n), scratch.data());
      REQUIRE(count_wrong(out.data(), n, floats.from(start), counter.data()) == 0);
      Full::run(variant, pixels.input(start), out.data(), filter_line(n, 1, a), scratch.data());
      REQUIRE(count_wrong(out.data(), n, pixels.from(start, tolerance), counter.data()) == 0);
    }
  }
}

}  // namespace

TEST_CASE("the plain sums are exact at every edge of a tile, in place or not") {
  const std::vector<int> x{3, 1, 4, 1, 5}, sums{3, 4, 8, 9, 14};
  std::vector<int> out(5);
  sum_on_cpu(x.data(), out.data(), 5);
  REQUIRE(out == sums);
  REQUIRE(check_int_sums(x, x).wrong == 4);
  for (const Method method : {Method::kChain, Method::kLookBack}) {
    REQUIRE(plain_sums(x, method) == sums);
    for (const int n : {0, 1, kPlainTile - 1, kPlainTile, kPlainTile + 1, 11 * kPlainTile + 3}) {
      CAPTURE(method, n);
      const std::vector<int> values = random_ints(n, 8, -99, 99);
      REQUIRE_RIGHT(check_int_sums(values, plain_sums(values, method, n % 2 == 1)));
    }
  }
}

TEST_CASE("the CPU loop, the checks and every variant give the rows of a worked example") {
  const std::vector<float> x{16, 0, 32, 12, 48, 0, 16, 0};
  const std::vector<float> two_rows{16, 8, 20, 16, 48, 24, 20, 10};
  const std::vector<float> sums{16, 16, 48, 60, 108, 108, 124, 124};
  std::vector<float> out(8);
  scan_on_cpu(x.data(), out.data(), 4, 2, 0.5, 0.5);
  REQUIRE(out == two_rows);
  scan_on_cpu(x.data(), out.data(), 8, 1, 1, 1);
  REQUIRE(out == sums);
  REQUIRE_RIGHT(check_single_pass_filter(x, two_rows, 4, 0.5, Full::kTile));
  REQUIRE(check_single_pass_filter(x, x, 4, 0.5, Full::kTile).wrong == 6);
  REQUIRE_RIGHT(check_exact_sums(x, sums));
  REQUIRE(check_exact_sums(x, x).wrong == 7);
  const auto twice = [](const std::vector<float>& once) {
    std::vector<float> both = once;
    both.insert(both.end(), once.begin(), once.end());
    return both;
  };
  for (const NamedVariant& named : kVariants) {
    REQUIRE(scanned<Full>(named.variant, x, filter_line(4, 2, 0.5)) == two_rows);
    REQUIRE(scanned<Full>(named.variant, x, prefix_sum_line(8)) == sums);
    // Eight values get one thread. Sixteen get the variant's own kernel.
    REQUIRE(scanned<Full>(named.variant, twice(x), filter_line(4, 4, 0.5)) == twice(two_rows));
  }
}

TEST_CASE("prefix sums are exact at every edge of a thread's items, a tile and a look-back") {
  for (const NamedVariant& named : kVariants) {
    for (const int edge : {1, 16, kItems, Small::kTile, 2 * Small::kTile}) {
      for (const int n : {edge - 1, edge, edge + 1}) require_sums<Small>(named.variant, n);
    }
    require_sums<Small>(named.variant, 70 * Small::kTile + 3);
    require_sums<Full>(named.variant, 2 * Full::kTile + 1);
  }
  for (const int n : {Full::kTile - 1, Full::kTile, Full::kTile + 1}) {
    require_sums<Full>(Variant::kFloat4, n);
  }
}

TEST_CASE("the filter is right for every a, in place or not") {
  for (const NamedVariant& named : kVariants) {
    for (const double a : kEveryA) {
      require_filter<Small>(named.variant, noise(2 * 2503), 2503, a);
      require_filter<Small>(named.variant, noise(3001), 3001, a, true);
    }
  }
}

TEST_CASE("rows may start anywhere in a thread's items or a tile") {
  for (const int width : {1, 2, 7, kItems - 1, kItems, kItems + 1, Small::kTile - 1, Small::kTile,
                          Small::kTile + 1}) {
    require_filter<Small>(Variant::kFloat4, noise(width * (3000 / width)), width, 0.99);
  }
}

TEST_CASE("the first pixel is still felt forty tiles later") {
  const int width = 40 * Small::kTile;
  std::vector<float> pixels = random_floats(width, 3, 0, 1);
  pixels[0] = 255;
  for (const double a : {0.9999, 0.999999, 1.0}) {
    require_filter<Small>(Variant::kFloat4, pixels, width, a);
  }
}

TEST_CASE("the public calls take any alignment, and reuse their scratch memory") {
  const int width = Full::kTile / 2 + 5, n = 2 * width;
  DeviceBuffer<char> scratch(single_pass_scratch_bytes(n));
  for (const auto& [in_shift, out_shift] : {std::pair{0, 1}, {2, 0}, {3, 3}}) {
    CAPTURE(in_shift, out_shift);
    const GuardedBuffer<float> in(random_whole_floats(in_shift + n, 4, 0, 255));
    const std::vector<float> values(in.initial().begin() + in_shift, in.initial().end());
    GuardedBuffer<float> out(out_shift + n);
    const auto result = [&, shift = out_shift] {
      const std::vector<float> all = out.download();
      REQUIRE(std::all_of(all.begin(), all.begin() + shift, [](float x) { return std::isnan(x); }));
      return std::vector<float>(all.begin() + shift, all.end());
    };
    filter_single_pass(in.data() + in_shift, out.data() + out_shift, width, 2, 0.99,
                       scratch.data());
    REQUIRE_RIGHT(check_single_pass_filter(values, result(), width, 0.99, Full::kTile));
    prefix_sum_single_pass(in.data() + in_shift, out.data() + out_shift, n, scratch.data());
    REQUIRE_RIGHT(check_exact_sums(values, result()));
  }
}

TEST_CASE("the public calls work in the stream that they are given") {
  const int n = Full::kTile + 7;
  const GuardedBuffer<float> in(random_whole_floats(n, 4, 0, 255));
  GuardedBuffer<float> filtered(n), sums(n);
  GuardedBuffer<unsigned char> scratch(single_pass_scratch_bytes(n));
  run_in_own_stream([&](cudaStream_t stream) {
    filter_single_pass(in.data(), filtered.data(), n, 1, 0.99, scratch.data(), stream);
    prefix_sum_single_pass(in.data(), sums.data(), n, scratch.data(), stream);
  });
  REQUIRE_RIGHT(check_single_pass_filter(in.initial(), filtered.download(), n, 0.99, Full::kTile));
  REQUIRE_RIGHT(check_exact_sums(in.initial(), sums.download()));
}

TEST_CASE("the tuned filter is right for every a, in place or not") {
  for (const double a : kEveryA) {
    require_tuned_filter(1601, 5, a, 0, 0);
    require_tuned_filter(1600, 2, a, 2, std::nullopt);
  }
  require_tuned_filter(16381, 1, 0.999999, 3, 3);
}

TEST_CASE("the tuned filter is right at every edge of a warp's pixels, and of its rule") {
  filter_by_rows(nullptr, nullptr, 0, 3, 0.99, nullptr);
  filter_by_rows(nullptr, nullptr, 600, 0, 0.99, nullptr);
  for (const int width : {1, 255, 256, 257, 509, 510, 511, 512, 513}) {
    for (const int shift : {0, 1}) require_tuned_filter(width, 4, 0.99, shift, shift);
  }
  require_tuned_filter(600, 3, 0.99, 1, 2);
  for (const int width : {16383, 16384, 16388}) require_tuned_filter(width, 2, 0.9999, 0, 0);
  require_tuned_filter(16384, 1, 0.9999, 1, 1);
}

TEST_CASE("scratch memory is never more than the input, and under 1% from 2,000 values up") {
  for (int n = 0; n < 2000; ++n) REQUIRE(single_pass_scratch_bytes(n) <= n * sizeof(float));
  for (const int n : {2000, Full::kTile + 1, 1 << 26, 1 << 30}) {
    REQUIRE(single_pass_scratch_bytes(n) < n * sizeof(float) / 100);
  }
}

TEST_CASE("one row of 2^26 is right on a GPU", "[large]" GPU_ONLY) {
  require_filter<Full>(Variant::kFloat4, noise(1 << 26), 1 << 26, 0.9999, true);
}

TEST_CASE("the check on the device counts a wrong value wherever it is") {
  const Pool<float> pool({9, 16, 0, 32, 12}, 0.5, 0.5);
  DeviceBuffer<int> counter(1);
  const auto wrong_in = [&](const std::vector<float>& out) {
    return count_wrong(DeviceBuffer<float>(out).data(), 4, pool.from(1, 0.25), counter.data());
  };
  REQUIRE(wrong_in({16, 8, 20, 16}) == 0);
  REQUIRE(wrong_in({16, 8, 20.25f, 16.5f}) == 1);
  REQUIRE(wrong_in({15, NAN, 20, 17}) == 3);
}

TEST_CASE("each look-back is right twice over, with fresh inputs") {
  require_right_again_and_again(2, Full::kTile + 100);
}

// More tiles than the card holds at once.
TEST_CASE("each look-back is right a thousand times over on a GPU, with fresh inputs",
          "[large]" GPU_ONLY) {
  require_right_again_and_again(1000, 1 << 23);
}

#include "lessons/19_radix_sort/radix_sort.cuh"

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstring>
#include <functional>
#include <limits>
#include <stdexcept>
#include <utility>

#include "lessons/19_radix_sort/cpu.hpp"
#include "lessons/19_radix_sort/pixel_sort.hpp"
#include "tests/support/lesson_test.hpp"
#include "tests/support/own_stream.hpp"

using namespace course;

namespace {

using Words = std::vector<unsigned>;
using Sort = void (*)(span<const unsigned>, span<unsigned>, span<unsigned>, cudaStream_t);

// The tiles of the plain kernels, and of the tuned one without values and with them.
constexpr int kTile = 4096, kTunedTile = 8192, kTunedPairsTile = 4608;
constexpr int kMostInOneBlock = 8192;  // beyond this, the tuned sort packs its keys

template <Scatter Kind>
void by_digits(span<const unsigned> in, span<unsigned> out, span<unsigned> scratch,
               cudaStream_t stream) {
  sort_by_digits(in, out, Kind, scratch, stream);
}

template <typename Key>
auto sweeper(bool is_tuned) {
  return is_tuned ? onesweep_tuned<Key> : onesweep<Key>;
}

template <bool IsTuned>
void by_sweeps(span<const unsigned> in, span<unsigned> out, span<unsigned> scratch,
               cudaStream_t stream) {
  sweeper<unsigned>(IsTuned)(in, out, {}, scratch, stream);
}

constexpr Sort kDigitSorts[] = {by_digits<Scatter::kDirect>, by_digits<Scatter::kReordered>,
                                by_sweeps<false>, by_sweeps<true>};

// Whether it is tuned, and for how many keys: plain, in one block, and packed.
constexpr std::pair<bool, int> kWaysToSort[] = {
    {false, 1009}, {true, 1009}, {true, kMostInOneBlock}};

std::size_t scratch_words(bool is_tuned, std::size_t n, bool has_values) {
  return is_tuned ? tuned_scratch_words(n, has_values) : sort_scratch_words(n, has_values);
}

template <typename To, typename From>
std::vector<To> same_bits(const std::vector<From>& from) {
  std::vector<To> to(from.size());
  std::memcpy(to.data(), from.data(), from.size() * sizeof(From));
  return to;
}

// Every sort runs in a stream of its own, and in scratch memory of exactly the size asked for.
Words result_of(Sort sort, const Words& keys) {
  GuardedBuffer<unsigned> in(keys), out(keys.size());
  GuardedBuffer<unsigned> scratch(scratch_words(sort == by_sweeps<true>, keys.size(), false));
  run_in_own_stream(
      [&](auto stream) { sort(span_of(in), span_of(out), span_of(scratch), stream); });
  REQUIRE_RIGHT(check_equal(in.download(), keys));
  REQUIRE_NOTHROW(scratch.download());  // its margins are untouched
  return out.download();
}

void require_sorts(Sort sort, const Words& keys) {
  CAPTURE(keys.size());
  REQUIRE_RIGHT(check_equal(result_of(sort, keys), sorted_copy(keys)));
}

// In place, and in scratch memory that holds what looks like descriptors.
template <typename Key, typename Less = std::less<Key>>
void require_stable(bool is_tuned, const std::vector<Key>& unsorted, Less less = {}) {
  const int n = static_cast<int>(unsorted.size());
  CAPTURE(is_tuned, n);
  GuardedBuffer<Key> keys(unsorted);
  GuardedBuffer<unsigned> order(indices(n));
  GuardedBuffer<unsigned> scratch(
      random_keys(static_cast<int>(scratch_words(is_tuned, n, true)), 9));
  sweeper<Key>(is_tuned)(span_of(keys), span_of(keys), {span_of(order), span_of(order)},
                         span_of(scratch), nullptr);

  Words expected_order = indices(n);
  std::stable_sort(expected_order.begin(), expected_order.end(),
                   [&](unsigned a, unsigned b) { return less(unsorted[a], unsorted[b]); });
  std::vector<Key> expected(n);
  for (int i = 0; i < n; ++i) expected[i] = unsorted[expected_order[i]];
  REQUIRE_RIGHT(check_equal(order.download(), expected_order));
  REQUIRE_RIGHT(check_equal(same_bits<unsigned>(keys.download()), same_bits<unsigned>(expected)));
  REQUIRE_NOTHROW(scratch.download());
}

// As radix_sort.cuh promises: by sign first, and within a sign with NaN the furthest from zero.
bool float_order(float a, float b) {
  if (std::signbit(a) != std::signbit(b)) return std::signbit(a);
  if (std::signbit(a)) std::swap(a, b);
  return !std::isnan(a) && (std::isnan(b) || std::abs(a) < std::abs(b));
}

}  // namespace

TEST_CASE("the CPU loop agrees with std::sort") {
  Words keys = random_keys(GENERATE(0, 1, 2, 10'007), 1);
  const Words sorted = sorted_copy(keys);
  std::sort(keys.begin(), keys.end());
  REQUIRE(sorted == keys);
}

TEST_CASE("the checks refuse what is not the stable sort") {
  REQUIRE_FALSE(check_equal({1, 3}, {1, 2}).ok());
  const std::vector<float> keys{5, 2, 5}, sorted{2, 5, 5};
  REQUIRE(check_pairs(keys, sorted, {1, 0, 2}).ok());
  for (const Words& order : {Words{1, 2, 0}, Words{1, 0, 0}, Words{0, 1, 2}, Words{1, 0, 3}}) {
    REQUIRE_FALSE(check_pairs(keys, sorted, order).ok());
  }
  REQUIRE_FALSE(check_pairs(keys, keys, {0, 1, 2}).ok());
}

TEST_CASE("the loop with atomics keeps every key, but orders only their top digits") {
  const Words keys = random_keys(5000, 1);
  const Words result = result_of(sort_by_atomics, keys);
  REQUIRE(sorted_copy(result) == sorted_copy(keys));
  REQUIRE(std::is_sorted(result.begin(), result.end(),
                         [](unsigned a, unsigned b) { return a >> 24 < b >> 24; }));
  if (simulator_checks()) REQUIRE_FALSE(std::is_sorted(result.begin(), result.end()));
}

TEST_CASE("splits sort at the edges of a block") {
  require_sorts(sort_by_splits, random_keys(GENERATE(1, 33, 255, 256, 257, 769), 1));
}

TEST_CASE("digits sort at the edges of a tile") {
  const int which = GENERATE(0, 1, 2, 3);
  CAPTURE(which);
  const int tile = which == 3 ? kTunedTile : kTile;
  for (const int n : {1, tile - 1, tile, tile + 1})
    require_sorts(kDigitSorts[which], random_keys(n, 1));
}

TEST_CASE("real keys that equal the padding are kept, over three tiles") {
  Words keys = random_keys(2 * kTile + 37, 2, 0x01800301);
  for (unsigned& key : keys) key = ~key;
  for (const Sort sort : kDigitSorts) require_sorts(sort, keys);
}

TEST_CASE("values stay with their keys, and equal keys stay in order") {
  const bool is_tuned = GENERATE(false, true);
  const int tile = is_tuned ? kTunedPairsTile : kTile;
  require_stable(is_tuned, random_keys(2 * tile + 1, 3, 0x80100401));
  require_stable(is_tuned, Words(tile, UINT_MAX));
}

TEST_CASE("the tuned sort's scratch memory is smaller than its inputs") {
  const bool has_values = GENERATE(false, true);
  const auto fits = [&](std::size_t n) {
    const std::size_t words = tuned_scratch_words(n, has_values);
    if (n <= kMostInOneBlock) return words == 0;
    return words < (has_values ? 2 * n : n) && words <= sort_scratch_words(n, has_values);
  };
  std::size_t n = 0;
  while (n < kMostKeys && fits(n)) n += n < 100'000 ? 1 : n / 1000;
  REQUIRE(n >= kMostKeys);
  REQUIRE(fits(kMostKeys));
}

TEST_CASE("one block sorts pairs at the edges of a warp and of a row") {
  require_stable(true, random_keys(GENERATE(1, 31, 33, 255, 256, 257), 3, 0x80100401));
}

TEST_CASE("a packed key gets its digit back, however the buckets fall on the tiles") {
  const auto order = GENERATE(sim::BlockOrder::kFirstToLast, sim::BlockOrder::kLastToFirst);
  sim::Conditions conditions{order};
  conditions.tracks_accesses = false;  // the other cases look for races
  // Byte 0 has a bucket that ends with the first tile, one of a single key, and one that fills the
  // last tile, with empty ones between. Byte 2 has only its first and last.
  Words keys = random_keys(2 * kTunedTile + 1, 10, 0xFF00FF00);
  for (int i = 0; i < 2 * kTunedTile + 1; ++i) {
    keys[i] |= (i % 2 == 1 ? 7 : i == 100 ? 8 : 200) | (i % 3 == 0 ? 0xFF0000 : 0);
  }
  under_conditions(conditions, [&] { require_sorts(by_sweeps<true>, keys); });
}

TEST_CASE("signed keys sort") {
  const auto [is_tuned, n] = kWaysToSort[GENERATE(0, 1, 2)];
  std::vector<int> keys = random_ints(n, 4, INT_MIN, INT_MAX);
  keys.insert(keys.begin() + 500, {INT_MAX, 0, -1, INT_MIN, 1, INT_MAX, -1});
  require_stable(is_tuned, keys);
}

TEST_CASE("floats sort, with zeros, subnormals, infinities and NaNs of both signs") {
  using Limits = std::numeric_limits<float>;
  const auto [is_tuned, n] = kWaysToSort[GENERATE(0, 1, 2)];
  std::vector<float> keys = random_floats(n, 5, -100, 100);
  for (const float key :
       {0.0f, Limits::quiet_NaN(), Limits::infinity(), Limits::denorm_min(), Limits::max(), 0.0f}) {
    keys.insert(keys.begin() + 500, {key, -key});
  }
  require_stable(is_tuned, keys, float_order);
}

TEST_CASE("a look-back is right when it must go back many tiles") {
  const bool is_tuned = GENERATE(false, true);
  // Late stores leave every tile with only its aggregate. The other cases look for races.
  sim::Conditions full{sim::BlockOrder::kLastToFirst, true};
  full.tracks_accesses = false;
  under_conditions(full, [&] {
    require_sorts(is_tuned ? by_sweeps<true> : by_sweeps<false>,
                  random_keys(is_tuned ? 10 * kTunedTile + 1 : 4 * kTile + 1, 6));
  });
}

TEST_CASE("no keys need no work, and bad arguments are refused") {
  constexpr int kKeys = kMostInOneBlock + 1;  // so that every sort needs scratch memory
  GuardedBuffer<unsigned> buffer(kKeys), room(sort_scratch_words(kKeys, true));
  const span<unsigned> keys = span_of(buffer), scratch = span_of(room);
  for (const Sort sort : {sort_by_atomics, sort_by_splits, kDigitSorts[0], kDigitSorts[1],
                          kDigitSorts[2], kDigitSorts[3]}) {
    REQUIRE_NOTHROW(sort({}, {}, scratch, nullptr));
    REQUIRE_THROWS_AS(sort(keys, keys.first(7), scratch, nullptr), std::invalid_argument);
    const std::size_t needed = scratch_words(sort == by_sweeps<true>, kKeys, false);
    REQUIRE_THROWS_AS(sort(keys, keys, scratch.first(needed - 1), nullptr), std::invalid_argument);
    const span<unsigned> too_many(keys.data(), std::size_t{kMostKeys} + 1);
    const span<unsigned> enough(scratch.data(), sort_scratch_words(too_many.size(), false));
    REQUIRE_THROWS_AS(sort(too_many, too_many, enough, nullptr), std::invalid_argument);
  }
  for (const Values& values : {Values{keys, {}}, Values{{}, keys}, Values{keys.first(7), keys}}) {
    for (const auto sort : {sweeper<unsigned>(false), sweeper<unsigned>(true)}) {
      REQUIRE_THROWS_AS(sort(keys, keys, values, scratch, nullptr), std::invalid_argument);
    }
  }
}

TEST_CASE("two sorts put each row of a picture in order of brightness") {
  const Image picture = test_picture(67, 19);
  const SortedPixels sorted = sort_pixels(picture);
  REQUIRE(sorted.by_brightness.bytes == sort_pixels_on_cpu(picture, 67 * 19).bytes);
  REQUIRE(sorted.by_row.bytes == sort_pixels_on_cpu(picture, 67).bytes);
  REQUIRE(sorted.by_row.bytes != picture.bytes);
}

TEST_CASE("millions of keys sort on a GPU", "[large]" GPU_ONLY) {
  const Words keys = random_keys(5'000'011, 7, GENERATE(~0U, 0x00FF0003U, 0U));
  require_sorts(sort_by_splits, keys);
  for (const Sort sort : kDigitSorts) require_sorts(sort, keys);
}

TEST_CASE("a million pairs sort on a GPU", "[large]" GPU_ONLY) {
  const bool is_tuned = GENERATE(false, true);
  require_stable(is_tuned, random_whole_floats(1'000'003, 8, -5000, 5000));
  require_stable(is_tuned, random_ints(1'000'003, 8, -300'000, 300'000));
}

TEST_CASE("the tuned sort is right at many sizes on a GPU", "[large]" GPU_ONLY) {
  const unsigned mask = GENERATE(~0U, 0x0F810F81U, 0xFF00FF00U);
  for (int n = 2; n < 400'000; n += n / 3 + 1) {
    require_sorts(by_sweeps<true>, random_keys(n, n, mask));
    require_stable(true, random_keys(n, n, mask));
  }
}

TEST_CASE("signed and float keys sort without values on a GPU", "[large]" GPU_ONLY) {
  const auto require_alone = [](auto keys, bool is_tuned) {
    using Key = typename decltype(keys)::value_type;
    GuardedBuffer<Key> in(keys), out(keys.size());
    GuardedBuffer<unsigned> scratch(scratch_words(is_tuned, keys.size(), false));
    sweeper<Key>(is_tuned)(span_of(in), span_of(out), {}, span_of(scratch), nullptr);
    std::sort(keys.begin(), keys.end());
    REQUIRE((out.download() == keys));
  };
  const bool is_tuned = GENERATE(false, true);
  require_alone(random_ints(100'003, 8, INT_MIN, INT_MAX), is_tuned);
  require_alone(random_floats(100'003, 8, -1e30f, 1e30f), is_tuned);
}

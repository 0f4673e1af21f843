#include "bench/bench.hpp"
#include "lessons/19_radix_sort/cpu.hpp"
#include "lessons/19_radix_sort/radix_sort.cuh"

#ifdef GRID_HAVE_CUB
#include <cub/device/device_radix_sort.cuh>
#endif

using namespace course;

namespace {

// Hands `run` the contest for these keys. Neither side changes its input, which a later run would
// otherwise find sorted.
void sort_keys(const std::string& job, const std::vector<unsigned>& keys,
               const std::function<void(Contest&)>& run) {
  const int n = static_cast<int>(keys.size());
  const std::vector<unsigned> expected = sorted_copy(keys);
  std::vector<unsigned> result(n);
  const DeviceBuffer<unsigned> in(keys);
  DeviceBuffer<unsigned> out(n), scratch(tuned_scratch_words(n, false));

  Contest contest(job, format("%d", n));
  contest.bytes = 2.0 * out.bytes();
  contest.reset = [&] { out.poison(); };
  contest.check = [&] {
    out.download(result);
    return check_equal(result, expected);
  };
  contest.ours = [&] {
    onesweep_tuned<unsigned>(span_of(in), span_of(out), {}, span_of(scratch), nullptr);
  };
  contest.peer = "CUB";
#ifdef GRID_HAVE_CUB
  std::size_t bytes = 0;
  const auto theirs = [&](void* their_scratch) {
    CUDA_CHECK(cub::DeviceRadixSort::SortKeys(their_scratch, bytes, in.data(), out.data(), n));
  };
  theirs(nullptr);
  DeviceBuffer<char> their_scratch(bytes);
  contest.theirs = [&] { theirs(their_scratch.data()); };
#endif
  run(contest);
}

void sort_pairs(Bench& bench, int n) {
  const std::vector<float> keys = random_floats(n, 1, -1000, 1000);
  const DeviceBuffer<float> in(keys);
  const DeviceBuffer<unsigned> numbers(indices(n));
  DeviceBuffer<float> out(n);
  DeviceBuffer<unsigned> order(n), scratch(tuned_scratch_words(n, true));

  Contest contest("sort_pairs", format("%d floats with values", n));
  contest.bytes = 2.0 * (out.bytes() + order.bytes());
  contest.reset = [&] {
    out.poison();
    order.poison();
  };
  contest.check = [&] { return check_pairs(keys, out.download(), order.download()); };
  contest.ours = [&] {
    onesweep_tuned<float>(span_of(in), span_of(out), {span_of(numbers), span_of(order)},
                          span_of(scratch), nullptr);
  };
  contest.peer = "CUB";
#ifdef GRID_HAVE_CUB
  std::size_t bytes = 0;
  const auto theirs = [&](void* their_scratch) {
    CUDA_CHECK(cub::DeviceRadixSort::SortPairs(their_scratch, bytes, in.data(), out.data(),
                                               numbers.data(), order.data(), n));
  };
  theirs(nullptr);
  DeviceBuffer<char> their_scratch(bytes);
  contest.theirs = [&] { theirs(their_scratch.data()); };
#endif
  bench.run(contest);
}

int run(int argc, char** argv) {
  Bench bench("19_radix_sort", argc, argv);
  sort_keys("sort", random_keys(1 << 26, 1), [&](Contest& contest) {
    contest.target = 0.95;
    bench.run(contest);
  });
  sort_keys("sort_below_16", random_keys(1 << 24, 1, 15),
            [&](Contest& contest) { bench.run(contest); });
  sort_pairs(bench, 1 << 24);

  Sweep sweep(bench, "sort", "keys");
  for (const int n : {1'000, 10'000, 100'000, 1'000'000, 10'000'000}) {
    sort_keys("sort", random_keys(n, 1), [&](Contest& contest) { sweep.run(contest, n); });
  }
  sweep.add_mean("sort_sweep");
  sweep.add_worst("sort_worst");
  return bench.finish();
}

}  // namespace

int main(int argc, char** argv) { return run_lesson(run, argc, argv); }

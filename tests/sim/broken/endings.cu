// Hangs and crashes in a kernel end in a report with a line, in the fast build too.
#include <ctime>

#include "tests/sim/faults.hpp"

namespace {

__global__ void store_one(int* out) { *out = 1; }
__global__ void divide(int* out, int by) { *out = 7 / by; }
__global__ void check_thread(unsigned limit) { assert(threadIdx.x < limit); }
__global__ void release(int* block) { delete block; }

__global__ void count_in_twos(unsigned* out, unsigned target) {
  volatile unsigned count = 0;
  while (count != target) count = count + 2;
  *out = count;
}

__global__ void count_tries(int* flag, int* tries) {
  while (atomicAdd(flag, 0) == 0) ++tries[threadIdx.x];
}

__device__ void count_to(unsigned target) {
  for (volatile unsigned count = 0; count < target;) count = count + 1;
}

__global__ void work_in_stages(unsigned each) {
  count_to(each), __syncthreads();
  count_to(each), __syncthreads();
  count_to(each), __syncthreads();
  count_to(each), __syncthreads();
  count_to(each);
}

__global__ void meet_for_ever(unsigned* out) {
  for (volatile unsigned count = 0; count != 1; count = count + 2) __syncthreads();
  *out = 1;
}

__device__ int descend(int* out, int depth) {
  if (depth == 0) return 0;
  volatile int kept = depth;
  *out = descend(out, depth - 1);
  return kept;
}
__global__ void recurse(int* out, int depth) { descend(out, depth); }

// The report must be located in this file, and the device must work again afterwards.
void require_ending(const std::string& kind, const std::function<void()>& work) {
  const std::vector<sim::Fault> faults = course::faults_of(work);
  INFO(reports_of(faults));
  REQUIRE(faults.size() == 1);
  CHECK(faults[0].kind == kind);
  CHECK(faults[0].report.find("endings.cu:") < faults[0].report.find(": error: "));
  DeviceBuffer<int> out(1);
  require_silence([&] { store_one<<<1, 1>>>(out.data()); });
  CHECK(out.download()[0] == 1);
}

}  // namespace

TEST_CASE("crashes") {
  DeviceBuffer<int> out(1);
  require_silence([&] {
    divide<<<1, 1>>>(out.data(), 2);
    recurse<<<1, 1>>>(out.data(), 10);
    check_thread<<<1, 32>>>(32);
  });
  require_ending("null-pointer", [] { store_one<<<2, 32>>>(nullptr); });
  require_ending("division-by-zero", [&] { divide<<<1, 1>>>(out.data(), 0); });
  require_ending("stack-overflow", [&] { recurse<<<1, 1>>>(out.data(), -1); });
  require_ending("assert", [] { check_thread<<<1, 32>>>(31); });
  require_ending("invalid-call", [&] { release<<<1, 1>>>(out.data()); });
}

// CMakeLists.txt shortens the time limit.
TEST_CASE("endless loops") {
  DeviceBuffer<unsigned> out(1);
  DeviceBuffer<int> flag(zeros<int>(1)), tries(zeros<int>(8));
  require_silence([&] { count_in_twos<<<1, 1>>>(out.data(), 1000); });
  require_ending("deadlock", [&] { count_in_twos<<<1, 1>>>(out.data(), 1001); });
  require_ending("deadlock", [&] { count_tries<<<1, 8>>>(flag.data(), tries.data()); });
  require_ending("deadlock", [&] { meet_for_ever<<<1, 2>>>(out.data()); });
}

TEST_CASE("a long kernel is not stopped while it reaches new barriers") {
  // It grows until the whole is over the limit of a second, when a stage is still far under it.
  double seconds = 0;
  for (unsigned each = 100000; seconds < 1.2; each *= seconds < 0.1 ? 4 : 1.4 / seconds) {
    const std::clock_t start = std::clock();
    require_silence([&] { work_in_stages<<<1, 1>>>(each); });
    seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  }
}

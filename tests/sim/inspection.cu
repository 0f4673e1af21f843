// sim::record, sim::collect_faults and sim::run_under.
#include <stdexcept>

#include "tests/sim/faults.hpp"

namespace {

__constant__ int table[32];

template <class T>
__global__ void copy_each(const T* in, T* out) {
  out[threadIdx.x] = in[threadIdx.x];
}

template <class T>
__global__ void read_shared(T* out, int stride) {
  __shared__ T cells[64];
  for (int i = threadIdx.x; i < 64; i += 32) cells[i] = T{};
  __syncthreads();
  out[threadIdx.x] = cells[threadIdx.x * stride];
}

__global__ void read_table(int* out, int distinct) {
  out[threadIdx.x] = table[threadIdx.x % distinct];
}

__global__ void look_up(const int* indices, int* out) {
  out[threadIdx.x] = table[indices[threadIdx.x]];
}
__global__ void add_clamped(const int* in, int* out) {
  out[threadIdx.x] = in[threadIdx.x] + in[min(threadIdx.x, 31U)];
}

__device__ int load(const int* from) { return *from; }
__global__ void load_in_two_branches(const int* in, int* out) {
  out[threadIdx.x] = threadIdx.x % 2 == 0 ? load(in) : load(in + 1);
}

__global__ void sum_in_thread_zero(const int* in, int* total) {
  __shared__ int count;
  if (threadIdx.x == 0) {
    count = 0;
    for (int i = 0; i < 10; ++i) atomicAdd(total, in[i]);
  }
  __syncthreads();
  atomicAdd(&count, __shfl_xor_sync(0xffffffffU, 1, 1));
}

__global__ void write_first(int* out) { *out = 1; }

__global__ void list_arrivals(int* count, int* blocks) {
  blocks[atomicAdd(count, 1)] = static_cast<int>(blockIdx.x);
}

// Each block sees how many others have begun and not ended.
__global__ void count_company(int* running, int* most) {
  atomicMax(most, atomicAdd(running, 1) + 1);
  for (int i = 0; i < 2; ++i) __nanosleep(1);
  atomicSub(running, 1);
}

__global__ void wait_for_previous(int* done) {
  while (blockIdx.x > 0 && atomicAdd(&done[blockIdx.x - 1], 0) == 0) continue;
  atomicExch(&done[blockIdx.x], 1);
}

sim::Conditions untracked(sim::BlockOrder order = sim::BlockOrder::kShuffled) {
  sim::Conditions conditions;
  conditions.order = order;
  conditions.tracks_accesses = false;
  return conditions;
}

constexpr int kLoadLine = __LINE__ + 2;
__global__ void load_then_store(const int* in, int* out) {
  const int value = in[threadIdx.x];
  out[threadIdx.x] = value;
}

sim::Counters counters_of(const std::function<void()>& work) {
  const sim::Recording recording = sim::record(work);
  REQUIRE(recording.launches.size() == 1);
  return recording.launches[0].counters;
}

}  // namespace

TEST_CASE("a struct moves in pieces as wide as its alignment") {
  DeviceBuffer<float3> in(zeros<float3>(32)), out(32);
  const sim::Counters floats = counters_of([&] { copy_each<<<1, 32>>>(in.data(), out.data()); });
  CHECK(floats.global_load_requests == 3);
  CHECK(floats.global_load_sectors == 36);
  CHECK(floats.global_store_bytes == 32 * sizeof(float3));

  DeviceBuffer<uchar4> pixels(zeros<uchar4>(64));
  const sim::Counters bytes =
      counters_of([&] { copy_each<<<1, 32>>>(pixels.data(), pixels.data() + 32); });
  CHECK(bytes.global_load_requests == 1);
  CHECK(bytes.global_load_sectors == 4);
}

TEST_CASE("wide shared loads take a wavefront for each 128 bytes") {
  DeviceBuffer<double> doubles(32);
  DeviceBuffer<float4> vectors(32);
  CHECK(counters_of([&] { read_shared<<<1, 32>>>(doubles.data(), 0); }).shared_load_wavefronts ==
        1);
  CHECK(counters_of([&] { read_shared<<<1, 32>>>(doubles.data(), 1); }).shared_load_wavefronts ==
        2);
  CHECK(counters_of([&] { read_shared<<<1, 32>>>(doubles.data(), 2); }).shared_load_wavefronts ==
        4);
  CHECK(counters_of([&] { read_shared<<<1, 32>>>(vectors.data(), 1); }).shared_load_wavefronts ==
        4);
}

TEST_CASE("constant reads diverge when lanes name different addresses") {
  DeviceBuffer<int> out(64);
  const sim::Counters same = counters_of([&] { read_table<<<1, 64>>>(out.data(), 1); });
  CHECK(same.constant_requests == 2);
  CHECK(same.divergent_constant_requests == 0);
  const sim::Counters different = counters_of([&] { read_table<<<1, 64>>>(out.data(), 5); });
  CHECK(different.divergent_constant_requests == 2);
  CHECK(different.constant_addresses == 10);
}

TEST_CASE("a load is left out only if it always repeats another") {
  DeviceBuffer<int> in(zeros<int>(64)), out(64);
  CHECK(counters_of([&] { look_up<<<1, 32>>>(in.data(), out.data()); }).global_loads == 32);
  CHECK(counters_of([&] { add_clamped<<<1, 64>>>(in.data(), out.data()); }).global_loads == 128);
}

TEST_CASE("a function called from two branches makes two requests") {
  DeviceBuffer<int> in(zeros<int>(2)), out(32);
  CHECK(counters_of([&] {
          load_in_two_branches<<<1, 32>>>(in.data(), out.data());
        }).global_load_requests == 2);
}

TEST_CASE("a recording lists launches and the host's calls") {
  int host[10] = {};
  const sim::Recording recording = sim::record([&] {
    DeviceBuffer<int> in(zeros<int>(10)), total(zeros<int>(1));
    sum_in_thread_zero<<<dim3(1, 3), 64>>>(in.data(), total.data());
    copy_each<<<1, 1>>>(total.data(), in.data());
    cudaMemcpy(host, in.data(), 8, cudaMemcpyDeviceToHost);
  });
  REQUIRE(recording.launches.size() == 2);
  const sim::LaunchRecord& launch = recording.launches[0];
  CHECK(launch.kernel == "sum_in_thread_zero");
  CHECK(recording.launches[1].kernel == "copy_each<int>");
  CHECK(launch.grid[1] == 3);
  CHECK(launch.counters.barriers == 3);
  CHECK(launch.counters.global_atomics == 30);
  CHECK(launch.counters.shared_atomics == 192);
  CHECK(launch.counters.shuffles == 192);
  CHECK(launch.busiest_thread_accesses == 22);
  CHECK(recording.host.allocated_device_bytes == 44);
  CHECK(recording.host.bytes_to_device == 44);
  CHECK(recording.host.bytes_to_host == 8);
  CHECK(recording.host.pageable_bytes == 52);
  CHECK(recording.host.waits == 3);
}

TEST_CASE("scopes nest, survive exceptions, and each report a fault once") {
  DeviceBuffer<int> out(1);
  const auto race_twice = [&] {
    for (int i = 0; i < 2; ++i) write_first<<<4, 32>>>(out.data());
  };
  std::vector<sim::Fault> inner;
  const sim::Recording outer = sim::record([&] {
    require_silence([&] {
      inner = sim::collect_faults([&] { CHECK(sim::record(race_twice).launches.size() == 2); });
      const auto race_and_throw = [&] {
        race_twice();
        throw std::runtime_error("on purpose");
      };
      CHECK_THROWS(sim::collect_faults([&] { sim::record(race_and_throw); }));
    });
  });
  CHECK(outer.launches.size() == 4);
  REQUIRE(inner.size() == 1);
  CHECK(reports_of(sim::collect_faults(race_twice)) == inner[0].report);
}

// Hidden: CMakeLists.txt runs these, and requires that only the first two fail.
TEST_CASE("a race with a right result", "[.][listener]") {
  DeviceBuffer<int> out(1);
  write_first<<<4, 32>>>(out.data());
}

TEST_CASE("a fault that ends the kernel", "[.][listener]") { write_first<<<1, 1>>>(nullptr); }

TEST_CASE("a test after faulty ones", "[.][listener]") {
  DeviceBuffer<int> out(1);
  write_first<<<1, 1>>>(out.data());
  CHECK(cudaDeviceSynchronize() == cudaSuccess);
}

TEST_CASE("a recording counts streams and events") {
  cudaStream_t stream = nullptr;
  const sim::Recording recording = sim::record([&] {
    cudaEvent_t event = nullptr;
    cudaStreamCreate(&stream);
    cudaEventCreate(&event);
    cudaEventDestroy(event);
  });
  CHECK(recording.host.handles_created == 2);
  CHECK(recording.host.handles_destroyed == 1);
  CHECK(sim::record([&] { cudaStreamDestroy(stream); }).host.handles_destroyed == 1);
}

TEST_CASE("conditions choose the order of blocks, and end with their scope") {
  const auto arrivals = [] {
    DeviceBuffer<int> count(zeros<int>(1)), blocks(1000);
    list_arrivals<<<1000, 1>>>(count.data(), blocks.data());
    return blocks.download();
  };
  const auto arrivals_under = [&](const sim::Conditions& conditions) {
    std::vector<int> blocks;
    sim::run_under(conditions, [&] { blocks = arrivals(); });
    return blocks;
  };
  const std::vector<int> usual = arrivals();
  // A block may be overtaken by the few that run beside it.
  const std::vector<int> forwards = arrivals_under({sim::BlockOrder::kFirstToLast});
  const std::vector<int> backwards = arrivals_under({sim::BlockOrder::kLastToFirst});
  for (int i = 0; i < 1000; i += 37) {
    CHECK(std::abs(forwards[i] - i) < 32);
    CHECK(std::abs(backwards[i] - (999 - i)) < 32);
  }
  CHECK(arrivals_under({sim::BlockOrder::kShuffled, false, 1}) != usual);
  CHECK(arrivals() == usual);
}

TEST_CASE("conditions can fill the device") {
  const auto most_at_once = [](bool fills_device) {
    DeviceBuffer<int> running(zeros<int>(1)), most(zeros<int>(1));
    sim::run_under({sim::BlockOrder::kShuffled, fills_device},
                   [&] { count_company<<<200, 1>>>(running.data(), most.data()); });
    return most.download()[0];
  };
  CHECK(most_at_once(false) < 16);
  CHECK(most_at_once(true) > 64);
}

TEST_CASE("untracked accesses hide races, but not overruns or deadlocks") {
  DeviceBuffer<int> in(zeros<int>(32)), out(31), done(zeros<int>(200));
  require_silence(
      [&] { sim::run_under(untracked(), [&] { write_first<<<4, 32>>>(out.data()); }); });
  require_fault("out-of-bounds", "thread (31,0,0)", [&] {
    sim::run_under(untracked(), [&] { copy_each<<<1, 32>>>(in.data(), out.data()); });
  });
  require_fault("deadlock", "cannot start", [&] {
    sim::run_under(untracked(sim::BlockOrder::kLastToFirst),
                   [&] { wait_for_previous<<<200, 1>>>(done.data()); });
  });
  require_fault("race", "", [&] { write_first<<<4, 32>>>(out.data()); });
  sim::run_under(untracked(), [&] {
    CHECK(counters_of([&] { write_first<<<4, 32>>>(out.data()); }).global_stores == 0);
  });
}

TEST_CASE("a recording is split by source line") {
  const auto line = [](int number) { return "inspection.cu:" + std::to_string(number); };
  const auto without_folder = [](const std::string& at) { return at.substr(at.rfind('/') + 1); };
  DeviceBuffer<int> in(zeros<int>(32)), out(32);
  const int first = __LINE__;
  const sim::Recording recording = sim::record([&] {
    load_then_store<<<1, 32>>>(in.data(), out.data());
    CHECK(cudaDeviceSynchronize() == cudaSuccess);
    CHECK(cudaGetLastError() == cudaSuccess);
    const DeviceBuffer<int> scratch(8);
  });

  const sim::LaunchRecord& launch = recording.launches.at(0);
  CHECK(without_folder(launch.launched_at) == line(first + 2));
  std::map<std::string, sim::Counters> lines;
  for (const auto& [at, counters] : launch.lines) lines[without_folder(at)] = counters;
  CHECK(lines.size() == 2);
  CHECK(lines[line(kLoadLine)].global_loads == 32);
  CHECK(lines[line(kLoadLine)].global_stores == 0);
  CHECK(lines[line(kLoadLine + 1)].global_stores == 32);

  REQUIRE(recording.host_calls.size() == 3);  // the wait, the allocation and its freeing
  CHECK(without_folder(recording.host_calls[0].line) == line(first + 3));
  CHECK(recording.host_calls[0].activity.waits == 1);
  CHECK(without_folder(recording.host_calls[1].line) == line(first + 5));
  CHECK(recording.host_calls[1].activity.allocated_device_bytes == 8 * sizeof(int));
}

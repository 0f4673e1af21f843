// out-of-bounds, misaligned, host-pointer, device-pointer, use-after-free and uninitialized-read.
#include "tests/sim/faults.hpp"

namespace {

__constant__ float weights[5];
__device__ int device_table[8];
const int kOnHost[4] = {1, 2, 3, 4};
__device__ const int kReadOnly[4] = {1, 2, 3, 4};

struct View {
  int* data;
};

struct Padded {
  char small;
  double large;
};

__global__ void write_at(int* out, long long index) { out[index] = 1; }
__global__ void copy_one(const int* in, int* out) { *out = *in; }
__global__ void write_view_at(View view, int index) { view.data[index] = 1; }
__global__ void read_weight(float* out, int index) { *out = weights[index]; }
__global__ void read_read_only(int* out, int index) { *out = kReadOnly[index]; }
__global__ void set_by_reference(int& result) { result = 1; }
__global__ void add_atomically(int* total) { atomicAdd(total, 1); }
__global__ void exchange_atomically(int* total) { atomicExch(total, 1); }
__global__ void add_four(float* sums, bool is_shared) {
  __shared__ float4 partial;
  partial = {};
#if __CUDA_ARCH__ >= 900
  atomicAdd(is_shared ? &partial : reinterpret_cast<float4*>(sums), {1, 2, 3, 4});
#else
  *sums = is_shared ? partial.x : 0;
#endif
}

__device__ float element(const float* array, int index) { return array[index]; }
__global__ void read_weight_by_pointer(float* out, int count) {
  for (int i = 0; i < count; ++i) *out = element(weights, i);
}

__global__ void use_tile(float* out, int row, int column) {
  __shared__ float tile[4][6];
  tile[row][column] = 1;
  *out = tile[row][column];
}

__global__ void read_tile_by_pointer(float* out, int index) {
  __shared__ float tile[8];
  tile[7] = 1;
  *out = element(tile, index);
}

__global__ void use_local(int* out, int index) {
  int window[9] = {};
  window[index] = 1;
  *out = window[0];
}

__device__ void fill(int* array, int count) {
  for (int i = 0; i < count; ++i) array[i] = i;
}
__device__ int first_of_filled(int count) {
  int window[4];
  fill(window, count);
  return window[0];
}
__global__ void fill_local_by_pointer(int* out, int count) { *out = first_of_filled(count); }

template <class Wide>
__global__ void copy_wide(const char* in, Wide* out) {
  *out = *reinterpret_cast<const Wide*>(in);
}

__global__ void load_wide(const char* in, float* out) {
  float4 legal;
  memcpy(&legal, in + 1, sizeof(float4));
  const float4 wide = *reinterpret_cast<const float4*>(in);
  *out = legal.x + wide.x;
}

__global__ void fill_then_copy(Padded* items) {
  items[0].small = 1;
  items[0].large = 2;
  items[1] = items[0];
}

__global__ void read_stale_shared(int* out) {
  __shared__ int value;
  if (blockIdx.x != 5) value = 1;
  out[blockIdx.x] = value;
}

}  // namespace

TEST_CASE("out-of-bounds in global memory") {
  DeviceBuffer<int> out(100);
  require_silence([&] { write_at<<<1, 1>>>(out.data(), 99); });
  require_silence([&] { write_at<<<1, 1>>>(out.data() + 10, -10); });
  for (const long long index : {100LL, -1LL, 40'000LL, 1LL << 30}) {
    require_fault("out-of-bounds", "writes out[" + std::to_string(index) + "], but out has 100",
                  [&] { write_at<<<1, 1>>>(out.data(), index); });
  }
  require_fault("out-of-bounds", "writes out[-2000000000]",
                [&] { write_at<<<1, 1>>>(out.data(), -2'000'000'000); });
  require_fault("out-of-bounds", "byte 400 of a 400-byte allocation",
                [&] { write_view_at<<<1, 1>>>({out.data()}, 100); });
  DeviceBuffer<float4> wide(1);
  DeviceBuffer<char> bytes(zeros<char>(20));
  require_fault("out-of-bounds", "in[15], but in has 4",
                [&] { copy_wide<<<1, 1>>>(bytes.data() + 16, wide.data()); });
}

TEST_CASE("out-of-bounds in shared, constant and local memory") {
  DeviceBuffer<float> out(1);
  DeviceBuffer<int> whole(1);
  require_silence([&] {
    use_tile<<<1, 1>>>(out.data(), 3, 5);
    read_tile_by_pointer<<<1, 1>>>(out.data(), 7);
    read_weight<<<1, 1>>>(out.data(), 4);
    read_weight_by_pointer<<<1, 1>>>(out.data(), 5);
    read_read_only<<<1, 1>>>(whole.data(), 3);
    use_local<<<1, 1>>>(whole.data(), 8);
    fill_local_by_pointer<<<1, 1>>>(whole.data(), 4);
  });
  const std::string kind = "out-of-bounds";
  require_fault(kind, "index 6 of tile, in a dimension of size 6",
                [&] { use_tile<<<1, 1>>>(out.data(), 0, 6); });
  require_fault(kind, "index -1 of tile, in a dimension of size 4",
                [&] { use_tile<<<1, 1>>>(out.data(), -1, 0); });
  require_fault(kind, "tile[8], but tile has 8",
                [&] { read_tile_by_pointer<<<1, 1>>>(out.data(), 8); });
  require_fault(kind, "index 5 of weights", [&] { read_weight<<<1, 1>>>(out.data(), 5); });
  require_fault(kind, "weights[5], but weights has 5",
                [&] { read_weight_by_pointer<<<1, 1>>>(out.data(), 6); });
  require_fault(kind, "index 4 of kReadOnly", [&] { read_read_only<<<1, 1>>>(whole.data(), 4); });
  require_fault(kind, "past the end of a local array",
                [&] { fill_local_by_pointer<<<1, 1>>>(whole.data(), 8); });
  require_fault(kind, "index 9 of window", [&] { use_local<<<1, 1>>>(whole.data(), 9); });
}

TEST_CASE("misaligned") {
  DeviceBuffer<char> bytes(zeros<char>(64));
  DeviceBuffer<float4> out(1);
  require_silence([&] {
    copy_wide<<<1, 1>>>(bytes.data() + 16, out.data());
    copy_wide<<<1, 1>>>(bytes.data() + 4, reinterpret_cast<float3*>(out.data()));
    copy_wide<<<1, 1>>>(bytes.data() + 1, reinterpret_cast<uchar3*>(out.data()));
  });
  require_fault("misaligned", "16-byte access",
                [&] { copy_wide<<<1, 1>>>(bytes.data() + 8, out.data()); });
  DeviceBuffer<float> sum(1);
  require_silence([&] { load_wide<<<1, 1>>>(bytes.data(), sum.data()); });
  require_fault("misaligned", "4 bytes past",
                [&] { load_wide<<<1, 1>>>(bytes.data() + 4, sum.data()); });
  require_fault("misaligned", "4-byte access", [&] {
    copy_wide<<<1, 1>>>(bytes.data() + 3, reinterpret_cast<uchar4*>(out.data()));
  });
  require_fault("misaligned", "2 bytes past",
                [&] { copy_wide<<<1, 1>>>(bytes.data() + 2, reinterpret_cast<int*>(out.data())); });
}

TEST_CASE("host-pointer") {
  DeviceBuffer<int> out(1);
  int on_stack = 0;
  static int in_static[4];
  std::vector<int> on_heap(4);
  for (const int* host : std::vector<const int*>{&on_stack, in_static, on_heap.data(), kOnHost}) {
    require_fault("host-pointer", "in points to host memory",
                  [&] { copy_one<<<1, 1>>>(host, out.data()); });
  }
  require_fault("host-pointer", "result points to host",
                [&] { set_by_reference<<<1, 1>>>(on_stack); });
  require_fault("host-pointer", "not the device's",
                [&] { write_view_at<<<1, 1>>>({on_heap.data()}, 0); });
  require_fault("host-pointer", "host's address for device_table",
                [] { write_at<<<1, 1>>>(device_table, 0); });
  require_fault("host-pointer", "did not come from cudaMalloc", [&] { cudaFree(on_heap.data()); });
}

TEST_CASE("device-pointer") {
  int value = 0;
  require_silence([&] { cudaMemcpyFromSymbol(&value, device_table, sizeof value); });
  require_fault("device-pointer", "the host writes weights[2]", [] { weights[2] = 1; });
  require_fault("device-pointer", "the host reads device_table[3]",
                [&] { value = device_table[3]; });
}

TEST_CASE("use-after-free, even once other memory has been allocated") {
  const int freeing_line = __LINE__ + 1;
  int* stale = DeviceBuffer<int>(4).data();
  DeviceBuffer<int> fresh(4);
  require_silence([&] { write_at<<<1, 1>>>(fresh.data(), 2); });
  require_fault("use-after-free", "out[2], which has been freed",
                [&] { write_at<<<1, 1>>>(stale, 2); });
  require_fault("use-after-free",
                "pointers.cu:" + std::to_string(freeing_line) + ": note: it was freed",
                [&] { write_at<<<1, 1>>>(stale, 2); });
  require_fault("use-after-free", "cudaMemset has been freed", [&] { cudaMemset(stale, 0, 4); });
  require_fault("use-after-free", "already free", [&] { cudaFree(stale); });
}

TEST_CASE("uninitialized-read") {
  DeviceBuffer<int> in(4), copy(4), out(8);
  const std::string kind = "uninitialized-read";
  cudaMemset(in.data(), 0, 2 * sizeof(int));
  cudaMemcpy(copy.data(), in.data(), in.bytes(), cudaMemcpyDeviceToDevice);
  require_silence([&] { copy_one<<<1, 1>>>(copy.data() + 1, out.data()); });
  require_fault(kind, "reads in[0]", [&] { copy_one<<<1, 1>>>(copy.data() + 2, out.data()); });
  require_fault(kind, "atomically updates total[0]",
                [&] { add_atomically<<<2, 2>>>(in.data() + 2); });
  require_silence([&] { exchange_atomically<<<2, 2>>>(in.data() + 3); });
  require_fault(kind, "block (5,0,0) reads value",
                [&] { read_stale_shared<<<8, 1>>>(out.data()); });

  DeviceBuffer<int> partial(1);
  cudaMemset(partial.data(), 0, 1);
  require_fault(kind, "reads in[0]", [&] { copy_one<<<1, 1>>>(partial.data(), out.data()); });

  DeviceBuffer<Padded> items(2);
  require_silence([&] { fill_then_copy<<<1, 1>>>(items.data()); });
}

TEST_CASE("an atomic on a vector needs whole, aligned, global memory") {
  DeviceBuffer<float> sums(zeros<float>(6));
  require_silence([&] { add_four<<<2, 1>>>(sums.data(), false); });
  require_fault("misaligned", "16-byte access",
                [&] { add_four<<<1, 1>>>(sums.data() + 1, false); });
  require_fault("out-of-bounds", "sums", [&] { add_four<<<1, 1>>>(sums.data() + 4, false); });
  require_fault("invalid-call", "vector in shared memory",
                [&] { add_four<<<1, 1>>>(sums.data(), true); });
}

// expect: ok
// Every shape and type of WMMA, and the forms of mma.sync, on small whole numbers. A card that is
// too old for a form leaves it out, and says so.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <mma.h>

#include <cstdint>

#include "require.cuh"

namespace wmma = nvcuda::wmma;

#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 800
#define HAS_AMPERE
#endif

constexpr int kLeading = 48, kCells = 32 * kLeading;

__host__ __device__ int a_at(int row, int k) { return (row * 3 + k * k) % 7 - 3; }
__host__ __device__ int b_at(int k, int column) { return (k * 5 + column * column) % 11; }
__host__ __device__ int c_at(int row, int column) { return row - 2 * column; }

// Returns how many cells differ from those of A times B plus C.
__device__ int is_wrong(double found, int row, int column, int depth) {
  int sum = c_at(row, column);
  for (int k = 0; k < depth; ++k) sum += a_at(row, k) * b_at(k, column);
  return found == sum ? 0 : 1;
}

// A and C are stored by rows and B by columns, or all the other way. D is stored as B is.
template <int kM, int kN, int kK, class T, class Sum, bool kByRows, class Stored = T>
__device__ int wmma_errors(double* memory) {
  using One = std::conditional_t<kByRows, wmma::row_major, wmma::col_major>;
  using Other = std::conditional_t<kByRows, wmma::col_major, wmma::row_major>;
  const auto at = [](int row, int column) {
    return kByRows ? row * kLeading + column : column * kLeading + row;
  };
  auto *a = reinterpret_cast<Stored*>(memory), *b = reinterpret_cast<Stored*>(memory + kCells);
  auto* c = reinterpret_cast<Sum*>(memory + 2L * kCells);
  const int lane = static_cast<int>(threadIdx.x);
  __syncwarp();
  for (int i = 0; i < 32; ++i) {
    a[at(lane, i)] = static_cast<Stored>(a_at(lane, i));
    b[at(lane, i)] = static_cast<Stored>(b_at(i, lane));
    c[at(lane, i)] = static_cast<Sum>(c_at(lane, i));
  }
  __syncwarp();
  wmma::fragment<wmma::matrix_a, kM, kN, kK, T, One> left;
  wmma::fragment<wmma::matrix_b, kM, kN, kK, T, Other> right;
  wmma::fragment<wmma::accumulator, kM, kN, kK, Sum> sums;
  wmma::load_matrix_sync(left, a, kLeading);
  wmma::load_matrix_sync(right, b, kLeading);
  wmma::load_matrix_sync(sums, c, kLeading, kByRows ? wmma::mem_row_major : wmma::mem_col_major);
  wmma::mma_sync(sums, left, right, sums);
  wmma::store_matrix_sync(c, sums, kLeading, kByRows ? wmma::mem_col_major : wmma::mem_row_major);
  __syncwarp();
  int errors = 0;
  for (int i = lane; i < kM * kN; i += 32)
    errors += is_wrong(static_cast<float>(c[at(i % kN, i / kN)]), i / kN, i % kN, kK);
  return errors;
}

__global__ void __launch_bounds__(32) by_wmma(double* memory, int* errors) {
  const int found[] = {
      wmma_errors<16, 16, 16, half, half, false>(memory),
      wmma_errors<32, 8, 16, half, float, true>(memory),
      wmma_errors<8, 32, 16, half, half, true>(memory),
      wmma_errors<16, 16, 16, signed char, int, true>(memory),
      wmma_errors<8, 32, 16, signed char, int, false>(memory),
#ifdef HAS_AMPERE
      wmma_errors<16, 16, 16, __nv_bfloat16, float, true>(memory),
      wmma_errors<32, 8, 16, __nv_bfloat16, float, false>(memory),
      wmma_errors<16, 16, 8, wmma::precision::tf32, float, false, float>(memory),
      wmma_errors<8, 8, 4, double, double, true>(memory),
#endif
  };
  for (const int count : found) atomicAdd(errors++, count);
}

// Many programs take an accumulator to be laid out as mma.sync's are, though CUDA does not say so.
__global__ void number_elements(float* cells) {
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums;
  static_assert(wmma::fragment<wmma::matrix_b, 32, 8, 16, half, wmma::row_major>::num_elements ==
                16);
  for (unsigned i = 0; i < sums.num_elements; ++i)
    sums.x[i] = static_cast<float>(8 * threadIdx.x + i);
  wmma::store_matrix_sync(cells, sums, 16, wmma::mem_row_major);
}

// Sums of bytes wrap, unless they are told to saturate.
__global__ void overflow(int* sums) {
  wmma::fragment<wmma::matrix_a, 16, 16, 16, unsigned char, wmma::row_major> left;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, unsigned char, wmma::col_major> right;
  wmma::fragment<wmma::accumulator, 16, 16, 16, int> start, wrapped, saturated;
  wmma::fill_fragment(left, 200);
  wmma::fill_fragment(right, 1);
  wmma::fill_fragment(start, INT32_MAX);
  wmma::mma_sync(wrapped, left, right, start);
  wmma::mma_sync(saturated, left, right, start, true);
  if (threadIdx.x != 0) return;
  sums[0] = wrapped.x[0];
  sums[1] = saturated.x[0];
}

// A lane's registers for mma.sync, as PTX's manual lays them out. Each holds kPer elements.
template <class T>
struct Operands {
  static constexpr int kPer = 4 / sizeof(T);
  int group = static_cast<int>(threadIdx.x / 4), member = static_cast<int>(threadIdx.x % 4);
  unsigned a[4], b[2];

  __device__ Operands() {
    T left[4][kPer], right[2][kPer];
    for (int i = 0; i < 4 * kPer; ++i) {
      const int word = i / kPer, part = i % kPer, k = (word / 2 * 4 + member) * kPer + part;
      left[word][part] = static_cast<T>(a_at(group + word % 2 * 8, k));
      right[word / 2][part] = static_cast<T>(b_at(k, group));
    }
    memcpy(a, left, sizeof a);
    memcpy(b, right, sizeof b);
  }

  template <class Sum, class Multiply>
  __device__ int errors(int rows, int depth, Multiply multiply) const {
    alignas(4) Sum sums[4];
    for (int i = 0; i < 4; ++i)
      sums[i] = static_cast<Sum>(c_at(group + i / 2 * 8, member * 2 + i % 2));
    multiply(a, b, sums);
    int count = 0;
    for (int i = 0; i < rows / 4; ++i)
      count += is_wrong(static_cast<float>(sums[i]), group + i / 2 * 8, member * 2 + i % 2, depth);
    return count;
  }
};

// %0 to %3 are the sums, %4 to %7 are of A, and %8 and %9 are of B.
#define MMA(T, Sum, Register, kind, rows, depth, text)                                          \
  Operands<T>().errors<Sum>(rows, depth, [](const unsigned* a, const unsigned* b, auto* sums) { \
    Register d[4] = {};                                                                         \
    memcpy(d, sums, 4 * sizeof(Sum));                                                           \
    asm volatile("mma.sync.aligned." text ";"                                                   \
                 : "+" kind(d[0]), "+" kind(d[1]), "+" kind(d[2]), "+" kind(d[3])               \
                 : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));           \
    memcpy(static_cast<void*>(sums), d, 4 * sizeof(Sum));                                       \
  })
#define LONG " {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3}"
#define SHORT " {%0,%1,%2,%3}, {%4,%5}, {%8}, {%0,%1,%2,%3}"

__global__ void by_mma(int* errors) {
  const int found[] = {
      MMA(half, half, unsigned, "r", 16, 8,
          "m16n8k8.row.col.f16.f16.f16.f16 {%0,%1}, {%4,%5}, {%8}, {%0,%1}"),
      MMA(signed char, int, int, "r", 8, 16,
          "m8n8k16.row.col.s32.s8.s8.s32 {%0,%1}, {%4}, {%8}, {%0,%1}"),
#ifdef HAS_AMPERE
      MMA(half, half, unsigned, "r", 16, 16,
          "m16n8k16.row.col.f16.f16.f16.f16 {%0,%1}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1}"),
      MMA(__nv_bfloat16, float, float, "f", 16, 16, "m16n8k16.row.col.f32.bf16.bf16.f32" LONG),
      MMA(__nv_bfloat16, float, float, "f", 16, 8, "m16n8k8.row.col.f32.bf16.bf16.f32" SHORT),
      MMA(float, float, float, "f", 16, 8, "m16n8k8.row.col.f32.tf32.tf32.f32" LONG),
      MMA(float, float, float, "f", 16, 4, "m16n8k4.row.col.f32.tf32.tf32.f32" SHORT),
      MMA(signed char, int, int, "r", 16, 32, "m16n8k32.row.col.satfinite.s32.s8.u8.s32" LONG),
      MMA(signed char, int, int, "r", 16, 16, "m16n8k16.row.col.s32.s8.s8.s32" SHORT),
#endif
  };
  for (const int count : found) atomicAdd(errors++, count);
#ifdef HAS_AMPERE
  const int row = static_cast<int>(threadIdx.x / 4), k = static_cast<int>(threadIdx.x % 4);
  double d[] = {1.0 * c_at(row, 2 * k), 1.0 * c_at(row, 2 * k + 1)};
  asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%0,%1};"
               : "+d"(d[0]), "+d"(d[1])
               : "d"(1.0 * a_at(row, k)), "d"(1.0 * b_at(k, row)));
  atomicAdd(errors, is_wrong(d[0], row, 2 * k, 4) + is_wrong(d[1], row, 2 * k + 1, 4));
#endif
}

// Transposes an 8 by 8 matrix three times: by ldmatrix, by movmatrix, and by stmatrix.
__global__ void transpose(unsigned short* cells) {
  __shared__ __align__(16) unsigned short tile[64];
  const size_t lane = threadIdx.x;
  for (size_t i = lane; i < 64; i += 32) tile[i] = cells[i];
  __syncwarp();
  const auto row = static_cast<unsigned>(__cvta_generic_to_shared(tile + lane % 8 * 8));
  unsigned pair;
  asm volatile("ldmatrix.sync.aligned.m8n8.x1.trans.shared.b16 {%0}, [%1];"
               : "=r"(pair)
               : "r"(row)
               : "memory");
  asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %0;" : "+r"(pair));
#if __CUDA_ARCH__ >= 900
  asm volatile("stmatrix.sync.aligned.m8n8.x1.trans.shared.b16 [%0], {%1};" ::"r"(row), "r"(pair)
               : "memory");
#else
  for (size_t i = 0; i < 2; ++i) tile[(lane % 4 * 2 + i) * 8 + lane / 4] = pair >> 16 * i;
#endif
  __syncwarp();
  for (size_t i = lane; i < 64; i += 32) cells[i] = tile[i];
}

int main() {
  cudaFuncAttributes compiled;
  REQUIRE_OK(cudaFuncGetAttributes(&compiled, by_mma));
  if (compiled.ptxVersion < 80) std::puts("Built for an older card: Ampere's forms are left out.");

  const OnDevice<double> memory(size_t{3} * kCells);
  const OnDevice<int> of_wmma(9), of_mma(10), sums(2);
  by_wmma<<<1, 32>>>(memory.data(), of_wmma.data());
  REQUIRE(of_wmma.read() == std::vector<int>(9));
  by_mma<<<1, 32>>>(of_mma.data());
  REQUIRE(of_mma.read() == std::vector<int>(10));
  overflow<<<1, 32>>>(sums.data());
  REQUIRE(sums.read() == std::vector<int>{INT32_MIN + 3199, INT32_MAX});

  const OnDevice<float> owners(256);
  number_elements<<<1, 32>>>(owners.data());
  const std::vector<float> found = owners.read();
  for (int i = 0; i < 256; ++i) {
    const int row = i / 16, column = i % 16, lane = row % 8 * 4 + column % 8 / 2;
    const int element = column % 2 + row / 8 * 2 + column / 8 * 4;
    REQUIRE(found[i] == static_cast<float>(8 * lane + element));
  }

  std::vector<unsigned short> numbers(64), turned(64);
  for (int i = 0; i < 64; ++i) numbers[i] = turned[i % 8 * 8 + i / 8] = i;
  const OnDevice<unsigned short> cells(numbers);
  transpose<<<1, 32>>>(cells.data());
  REQUIRE(cells.read() == turned);
}

// expect: ok
// cuBLAS, on small whole numbers, which every order of summing gets exactly right.
#include <cublas_v2.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cmath>

#include "require.cuh"

constexpr cublasOperation_t kPlain = CUBLAS_OP_N, kTurned = CUBLAS_OP_T;

// Chooses a routine by the type T.
#define EITHER(of_floats, of_doubles) choose(T{}, of_floats, of_doubles)
#define ROUTINE(name) EITHER(cublasS##name, cublasD##name)
template <class T, class First, class Second>
auto choose(T, First first, Second second) {
  if constexpr (std::is_same_v<T, float>) {
    return first;
  } else {
    return second;
  }
}

// By columns, a is 2 by 3, and b is 3 by 2. A row of sevens lies below c.
template <class T, class Gemm, class Strided, class Batched>
void products(cublasHandle_t handle, Gemm gemm, Strided strided, Batched batched) {
  using Values = std::vector<T>;
  const T zero = 0, one = 1, two = 2;
  const OnDevice<T> a(Values{1, 2, 3, 4, 5, 6}), b(Values{1, 0, 2, -1, 3, 1});
  const OnDevice<T> c(Values{1, 1, 7, 1, 1, 7}), dots(2);
  REQUIRE_OK(
      gemm(handle, kPlain, kPlain, 2, 2, 3, &two, a.data(), 2, b.data(), 3, &one, c.data(), 3));
  REQUIRE(c.read() == Values{23, 29, 7, 27, 33, 7});
  REQUIRE_OK(
      gemm(handle, kTurned, kTurned, 2, 2, 3, &one, b.data(), 3, a.data(), 2, &zero, c.data(), 3));
  REQUIRE(c.read() == Values{11, 13, 7, 14, 16, 7});
  REQUIRE_OK(strided(handle, kTurned, kPlain, 1, 1, 3, &one, a.data(), 3, 3, b.data(), 3, 3, &zero,
                     dots.data(), 1, 1, 2));
  REQUIRE(dots.read() == Values{7, 17});

  using Pointers = std::vector<T*>;
  const OnDevice<T> d(6);
  const OnDevice<T*> lefts(Pointers{a.data(), b.data()}), rights(Pointers{b.data(), a.data()}),
      outputs(Pointers{c.data(), d.data()});
  REQUIRE_OK(batched(handle, kPlain, kPlain, 2, 2, 3, &one, lefts.data(), 2, rights.data(), 3,
                     &zero, outputs.data(), 3, 2));
  REQUIRE(c.read() == Values{11, 14, 7, 13, 16, 7});
  REQUIRE(d.read() == Values{14, 1, 0, 32, 1, 0});
}

template <class T>
void matrices(cublasHandle_t handle) {
  products<T>(handle, ROUTINE(gemm), ROUTINE(gemmStridedBatched), ROUTINE(gemmBatched));
  using Values = std::vector<T>;
  const T zero = 0, one = 1, two = 2;
  const OnDevice<T> a(Values{1, 2, 3, 4, 5, 6}), b(Values{1, 0, 2, -1, 3, 1}), turned(6), y(3);
  REQUIRE_OK(ROUTINE(geam)(handle, kTurned, kPlain, 3, 2, &one, a.data(), 2, &two, b.data(), 3,
                           turned.data(), 3));
  Values corner(4);
  REQUIRE_OK(cublasGetMatrix(2, 2, sizeof(T), turned.data() + 1, 3, corner.data(), 2));
  REQUIRE(corner == Values{3, 9, 10, 8});
  REQUIRE_OK(
      ROUTINE(gemv)(handle, kTurned, 2, 3, &one, a.data(), 2, b.data(), 2, &zero, y.data(), 1));
  REQUIRE(y.read() == Values{5, 11, 17});
}

template <class T>
void vectors(cublasHandle_t handle) {
  using Values = std::vector<T>;
  const T two = 2;
  const OnDevice<T> x(Values{2, -6, 3}), y(3);
  Values values{1, 2, 3};
  REQUIRE_OK(cublasSetVector(3, sizeof(T), values.data(), 1, y.data(), 1));
  REQUIRE_OK(ROUTINE(axpy)(handle, 3, &two, x.data(), 1, y.data(), 1));
  REQUIRE_OK(ROUTINE(scal)(handle, 2, &two, y.data(), 2));
  REQUIRE_OK(cublasGetVector(3, sizeof(T), y.data(), 1, values.data(), 1));
  REQUIRE(values == Values{10, -10, 18});

  T result = 0;
  int place = 0;
  REQUIRE_OK(ROUTINE(nrm2)(handle, 3, x.data(), 1, &result));
  REQUIRE(std::fabs(result - 7) < 1e-4);
  REQUIRE_OK(ROUTINE(asum)(handle, 3, x.data(), 1, &result));
  REQUIRE(result == 11);
  REQUIRE_OK(EITHER(cublasIsamax, cublasIdamax)(handle, 3, x.data(), 1, &place));
  REQUIRE(place == 2);
  REQUIRE_OK(EITHER(cublasIsamin, cublasIdamin)(handle, 2, x.data() + 1, 1, &place));
  REQUIRE(place == 2);
  REQUIRE_OK(ROUTINE(swap)(handle, 3, x.data(), 1, y.data(), 1));
  REQUIRE(x.read() == values);
  REQUIRE_OK(ROUTINE(copy)(handle, 3, y.data(), -1, x.data(), 1));
  REQUIRE(x.read() == Values{3, -6, 2});
}

// Each rotation is made from (3, 4), on the device, and then takes that to the first axis.
template <class T>
void rotations(cublasHandle_t handle) {
  using Values = std::vector<T>;
  const auto is_near = [](T found, T wanted) { return std::fabs(found - wanted) < 1e-5; };
  const OnDevice<T> scalars(Values{3, 4, 0, 0, 1, 1, 3, 4}), points(Values{3, 4, 3, 4}), matrix(5);
  T *const s = scalars.data(), *const p = points.data();
  REQUIRE_OK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE));
  REQUIRE_OK(ROUTINE(rotg)(handle, s, s + 1, s + 2, s + 3));
  REQUIRE_OK(ROUTINE(rot)(handle, 1, p, 1, p + 1, 1, s + 2, s + 3));
  REQUIRE_OK(ROUTINE(rotmg)(handle, s + 4, s + 5, s + 6, s + 7, matrix.data()));
  REQUIRE_OK(ROUTINE(rotm)(handle, 1, p + 2, 1, p + 3, 1, matrix.data()));
  REQUIRE_OK(ROUTINE(dot)(handle, 2, p, 1, p, 1, s + 1));
  cublasPointerMode_t mode;
  REQUIRE_OK(cublasGetPointerMode(handle, &mode));
  REQUIRE(mode == CUBLAS_POINTER_MODE_DEVICE);
  REQUIRE_OK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST));
  const Values turned = points.read(), made = scalars.read();
  REQUIRE(is_near(turned[0], 5) && is_near(turned[1], 0) && is_near(made[1] / 25, 1));
  REQUIRE(is_near(turned[2], 6.25) && is_near(turned[3], 0) && is_near(made[4], 0.64));
}

template <class In, class Out, class Factor>
void mixed_product(cublasHandle_t handle, cudaDataType in, cudaDataType out,
                   cublasComputeType_t compute) {
  const OnDevice<In> threes(std::vector<In>(128, In(3)));
  const OnDevice<Out> squares(std::vector<Out>(128, Out(1)));
  const Factor one = 1;
  REQUIRE_OK(cublasGemmEx(handle, kTurned, kPlain, 8, 8, 8, &one, threes.data(), in, 8,
                          threes.data(), in, 8, &one, squares.data(), out, 8, compute,
                          CUBLAS_GEMM_DEFAULT));
  REQUIRE_OK(cublasGemmStridedBatchedEx(handle, kTurned, kPlain, 8, 8, 8, &one, threes.data(), in,
                                        8, 0, threes.data(), in, 8, 64, &one, squares.data(), out,
                                        8, 64, 2, compute, CUBLAS_GEMM_DEFAULT));
  const std::vector<Out> found = squares.read();
  for (int i = 0; i < 128; ++i) REQUIRE(static_cast<float>(found[i]) == (i < 64 ? 145 : 73));
}

void vectors_of_halves(cublasHandle_t handle) {
  using Values = std::vector<half>;
  const OnDevice<half> x(Values{1, 2, 3}), y(3);
  const Values start{-1, -1, -3};
  const float two = 2;
  half result = 0;
  cudaStream_t stream;
  REQUIRE_OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  REQUIRE_OK(cublasSetStream(handle, stream));
  REQUIRE_OK(cublasSetVectorAsync(3, sizeof(half), start.data(), 1, y.data(), 1, stream));
  REQUIRE_OK(cublasAxpyEx(handle, 3, &two, CUDA_R_32F, x.data(), CUDA_R_16F, 1, y.data(),
                          CUDA_R_16F, 1, CUDA_R_32F));
  REQUIRE_OK(cublasScalEx(handle, 2, &two, CUDA_R_32F, y.data(), CUDA_R_16F, 1, CUDA_R_32F));
  REQUIRE_OK(cublasDotEx(handle, 3, x.data(), CUDA_R_16F, 1, y.data(), CUDA_R_16F, 1, &result,
                         CUDA_R_16F, CUDA_R_32F));
  REQUIRE(result == half(23));
  REQUIRE_OK(cublasNrm2Ex(handle, 3, y.data(), CUDA_R_16F, 1, &result, CUDA_R_16F, CUDA_R_32F));
  REQUIRE(result == half(7));
  REQUIRE_OK(cublasSetStream(handle, nullptr));
  REQUIRE_OK(cudaStreamDestroy(stream));
}

int main() {
  cublasHandle_t handle;
  REQUIRE_OK(cublasCreate(&handle));
  matrices<float>(handle);
  matrices<double>(handle);
  products<half>(handle, cublasHgemm, cublasHgemmStridedBatched, cublasHgemmBatched);
  vectors<float>(handle);
  vectors<double>(handle);
  vectors_of_halves(handle);
  rotations<float>(handle);
  rotations<double>(handle);

  cublasMath_t mode;
  REQUIRE_OK(cublasSetMathMode(handle, CUBLAS_TF32_TENSOR_OP_MATH));
  REQUIRE_OK(cublasGetMathMode(handle, &mode));
  REQUIRE(mode == CUBLAS_TF32_TENSOR_OP_MATH);
  mixed_product<half, float, float>(handle, CUDA_R_16F, CUDA_R_32F, CUBLAS_COMPUTE_32F);
  mixed_product<half, half, half>(handle, CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_16F);
  mixed_product<signed char, int, int>(handle, CUDA_R_8I, CUDA_R_32I, CUBLAS_COMPUTE_32I);
  int major = 0;
  REQUIRE_OK(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0));
  if (major >= 8) {
    mixed_product<nv_bfloat16, nv_bfloat16, float>(handle, CUDA_R_16BF, CUDA_R_16BF,
                                                   CUBLAS_COMPUTE_32F);
  }
  REQUIRE_OK(cublasDestroy(handle));
}

// The simulator's stand-in for the commonest calls of cuBLAS, on real numbers.
#pragma once

#include <stdint.h>

#include "cuComplex.h"
#include "cuda_bf16.h"
#include "sim/blas_calls.hpp"

#define CUBLAS_API_H_
#define CUBLAS_V2_H_
#define CUBLAS_VER_MAJOR 13
#define CUBLAS_VERSION 130000

extern "C" {
cublasStatus_t cublasCreate(cublasHandle_t* handle);
cublasStatus_t cublasDestroy(cublasHandle_t handle);
cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream);
cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t* stream);
cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode);
cublasStatus_t cublasGetPointerMode(cublasHandle_t handle, cublasPointerMode_t* mode);
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode);
cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t* mode);
cublasStatus_t cublasSetWorkspace(cublasHandle_t handle, void* workspace, size_t bytes);
}
#define cublasCreate_v2 cublasCreate
#define cublasDestroy_v2 cublasDestroy
#define cublasSetStream_v2 cublasSetStream
#define cublasSgemm_v2 cublasSgemm
#define cublasDgemm_v2 cublasDgemm

inline cublasStatus_t cublasGetVersion(cublasHandle_t /*handle*/, int* version) {
  if (version == nullptr) return CUBLAS_STATUS_INVALID_VALUE;
  *version = CUBLAS_VERSION;
  return CUBLAS_STATUS_SUCCESS;
}

inline const char* cublasGetStatusName(cublasStatus_t status) {
#define SIM_NAME(name, value, text) \
  if (status == (name)) return #name;
  SIM_BLAS_STATUSES(SIM_NAME)
#undef SIM_NAME
  return "unrecognized status";
}
inline const char* cublasGetStatusString(cublasStatus_t status) {
#define SIM_TEXT(name, value, text) \
  if (status == (name)) return text;
  SIM_BLAS_STATUSES(SIM_TEXT)
#undef SIM_TEXT
  return "unrecognized status";
}

namespace sim::blas {
// The Ex calls name the type of alpha and beta in either of two ways.
struct ComputeType {
  ComputeType(cudaDataType given) : type(given) {}
  ComputeType(cublasComputeType_t given) {
    if (given == CUBLAS_COMPUTE_16F || given == CUBLAS_COMPUTE_16F_PEDANTIC) type = CUDA_R_16F;
    if (given == CUBLAS_COMPUTE_64F || given == CUBLAS_COMPUTE_64F_PEDANTIC) type = CUDA_R_64F;
    if (given == CUBLAS_COMPUTE_32I || given == CUBLAS_COMPUTE_32I_PEDANTIC) type = CUDA_R_32I;
  }
  cudaDataType type = CUDA_R_32F;
};
}  // namespace sim::blas

// clang-format off
#define SIM_COPIES(verb, kind)                                                                     \
  inline cublasStatus_t cublas##verb##Matrix(int rows, int columns, int bytes, const void* from,   \
      int from_leading, void* to, int to_leading) {                                                \
    return sim::blas::copy_matrix({__func__, rows, columns, bytes, false, kind}, from,             \
                                  from_leading, to, to_leading);                                   \
  }                                                                                                \
  inline cublasStatus_t cublas##verb##MatrixAsync(int rows, int columns, int bytes,                \
      const void* from, int from_leading, void* to, int to_leading, cudaStream_t stream) {         \
    return sim::blas::copy_matrix({__func__, rows, columns, bytes, false, kind, true, stream},     \
                                  from, from_leading, to, to_leading);                             \
  }                                                                                                \
  inline cublasStatus_t cublas##verb##Vector(int n, int bytes, const void* x, int incx, void* y,   \
      int incy) {                                                                                  \
    return sim::blas::copy_matrix({__func__, 1, n, bytes, true, kind}, x, incx, y, incy);          \
  }                                                                                                \
  inline cublasStatus_t cublas##verb##VectorAsync(int n, int bytes, const void* x, int incx,       \
      void* y, int incy, cudaStream_t stream) {                                                    \
    return sim::blas::copy_matrix({__func__, 1, n, bytes, true, kind, true, stream}, x, incx, y,   \
                                  incy);                                                           \
  }
SIM_COPIES(Set, cudaMemcpyHostToDevice)
SIM_COPIES(Get, cudaMemcpyDeviceToHost)

#define SIM_SHAPE cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k
#define SIM_GEMM(scalar, a_type, b_type, c_type, a_stride, b_stride, c_stride, is_list, batch)     \
  return sim::blas::multiply({__func__, handle, scalar}, alpha,                                    \
      sim::blas::matrix("A", a, a_type, op_a, m, k, lda, a_stride, is_list),                       \
      sim::blas::matrix("B", b, b_type, op_b, k, n, ldb, b_stride, is_list), beta,                 \
      sim::blas::matrix("C", c, c_type, CUBLAS_OP_N, m, n, ldc, c_stride, is_list), batch)

inline cublasStatus_t cublasGemmEx(SIM_SHAPE, sim::blas::Scalar alpha,
    const void* a, cudaDataType a_type, int lda, const void* b, cudaDataType b_type, int ldb,
    sim::blas::Scalar beta, void* c, cudaDataType c_type, int ldc,
    sim::blas::ComputeType compute, cublasGemmAlgo_t /*algorithm*/) {
  SIM_GEMM(compute.type, a_type, b_type, c_type, 0, 0, 0, false, 1);
}
inline cublasStatus_t cublasSgemmEx(SIM_SHAPE, const float* alpha,
    const void* a, cudaDataType a_type, int lda, const void* b, cudaDataType b_type, int ldb,
    const float* beta, void* c, cudaDataType c_type, int ldc) {
  SIM_GEMM(CUDA_R_32F, a_type, b_type, c_type, 0, 0, 0, false, 1);
}
inline cublasStatus_t cublasGemmBatchedEx(SIM_SHAPE, sim::blas::Scalar alpha,
    const void* const a[], cudaDataType a_type, int lda, const void* const b[], cudaDataType b_type, int ldb,
    sim::blas::Scalar beta, void* const c[], cudaDataType c_type, int ldc, int batch,
    sim::blas::ComputeType compute, cublasGemmAlgo_t /*algorithm*/) {
  SIM_GEMM(compute.type, a_type, b_type, c_type, 0, 0, 0, true, batch);
}
inline cublasStatus_t cublasGemmStridedBatchedEx(SIM_SHAPE, sim::blas::Scalar alpha,
    const void* a, cudaDataType a_type, int lda, long long a_stride,
    const void* b, cudaDataType b_type, int ldb, long long b_stride,
    sim::blas::Scalar beta, void* c, cudaDataType c_type, int ldc, long long c_stride, int batch,
    sim::blas::ComputeType compute, cublasGemmAlgo_t /*algorithm*/) {
  SIM_GEMM(compute.type, a_type, b_type, c_type, a_stride, b_stride, c_stride, false, batch);
}

#define SIM_GEMMS(X, T, type)                                                                      \
  inline cublasStatus_t cublas##X##gemm(SIM_SHAPE, const T* alpha, const T* a, int lda,            \
      const T* b, int ldb, const T* beta, T* c, int ldc) {                                         \
    SIM_GEMM(type, type, type, type, 0, 0, 0, false, 1);                                           \
  }                                                                                                \
  inline cublasStatus_t cublas##X##gemmBatched(SIM_SHAPE, const T* alpha, const T* const a[],      \
      int lda, const T* const b[], int ldb, const T* beta, T* const c[], int ldc, int batch) {     \
    SIM_GEMM(type, type, type, type, 0, 0, 0, true, batch);                                        \
  }                                                                                                \
  inline cublasStatus_t cublas##X##gemmStridedBatched(SIM_SHAPE, const T* alpha, const T* a,       \
      int lda, long long a_stride, const T* b, int ldb, long long b_stride, const T* beta, T* c,   \
      int ldc, long long c_stride, int batch) {                                                    \
    SIM_GEMM(type, type, type, type, a_stride, b_stride, c_stride, false, batch);                  \
  }
SIM_GEMMS(H, __half, CUDA_R_16F)
SIM_GEMMS(S, float, CUDA_R_32F)
SIM_GEMMS(D, double, CUDA_R_64F)

#define SIM_VECTOR(v, type, size) sim::blas::vector(#v, v, type, size, inc##v)
// Routines of one vector take a negative increment, or one of 0, for an empty vector.
#define SIM_ALONE(type) SIM_VECTOR(x, type, incx > 0 ? n : 0)
#define SIM_REDUCE(type, reduction, x, y, result_type)                                             \
  return sim::blas::reduce({__func__, handle, type}, sim::blas::Reduction::reduction, x, y,        \
                           sim::blas::vector("the result", result, result_type, 1, 1))

inline cublasStatus_t cublasAxpyEx(cublasHandle_t handle, int n, sim::blas::Scalar alpha, cudaDataType alpha_type,
    const void* x, cudaDataType x_type, int incx, void* y, cudaDataType y_type, int incy, cudaDataType /*execution*/) {
  const auto to = SIM_VECTOR(y, y_type, n);
  return sim::blas::scale({__func__, handle, alpha_type}, alpha, SIM_VECTOR(x, x_type, n), &to);
}
inline cublasStatus_t cublasScalEx(cublasHandle_t handle, int n, sim::blas::Scalar alpha, cudaDataType alpha_type,
    void* x, cudaDataType x_type, int incx, cudaDataType /*execution*/) {
  return sim::blas::scale({__func__, handle, alpha_type}, alpha, SIM_ALONE(x_type));
}
inline cublasStatus_t cublasDotEx(cublasHandle_t handle, int n, const void* x, cudaDataType x_type, int incx,
    const void* y, cudaDataType y_type, int incy, void* result, cudaDataType result_type, cudaDataType execution) {
  SIM_REDUCE(execution, kDot, SIM_VECTOR(x, x_type, n), SIM_VECTOR(y, y_type, n), result_type);
}
inline cublasStatus_t cublasNrm2Ex(cublasHandle_t handle, int n, const void* x, cudaDataType x_type, int incx,
    void* result, cudaDataType result_type, cudaDataType execution) {
  SIM_REDUCE(execution, kNorm, SIM_ALONE(x_type), SIM_ALONE(x_type), result_type);
}

#define SIM_REDUCTION(name, T, type, reduction, Result, result_type)                               \
  inline cublasStatus_t name(cublasHandle_t handle, int n, const T* x, int incx, Result* result) { \
    SIM_REDUCE(type, reduction, SIM_ALONE(type), SIM_ALONE(type), result_type);                    \
  }
#define SIM_BOTH_VECTORS(type) SIM_VECTOR(x, type, n), SIM_VECTOR(y, type, n)
#define SIM_ROUTINES(X, small, T, type)                                                            \
  inline cublasStatus_t cublas##X##gemv(cublasHandle_t handle, cublasOperation_t op, int m, int n, \
      const T* alpha, const T* a, int lda, const T* x, int incx, const T* beta, T* y, int incy) {  \
    const int rows = op == CUBLAS_OP_N ? m : n, columns = op == CUBLAS_OP_N ? n : m;               \
    return sim::blas::multiply({__func__, handle, type}, alpha,                                    \
        sim::blas::matrix("A", a, type, op, rows, columns, lda), SIM_VECTOR(x, type, columns),     \
        beta, SIM_VECTOR(y, type, rows));                                                          \
  }                                                                                                \
  inline cublasStatus_t cublas##X##geam(cublasHandle_t handle, cublasOperation_t op_a,             \
      cublasOperation_t op_b, int m, int n, const T* alpha, const T* a, int lda, const T* beta,    \
      const T* b, int ldb, T* c, int ldc) {                                                        \
    return sim::blas::add({__func__, handle, type},                                                \
                          alpha, sim::blas::matrix("A", a, type, op_a, m, n, lda),                 \
                          beta, sim::blas::matrix("B", b, type, op_b, m, n, ldb),                  \
                          sim::blas::matrix("C", c, type, CUBLAS_OP_N, m, n, ldc));                \
  }                                                                                                \
  inline cublasStatus_t cublas##X##axpy(cublasHandle_t handle, int n, const T* alpha, const T* x,  \
      int incx, T* y, int incy) {                                                                  \
    const auto to = SIM_VECTOR(y, type, n);                                                        \
    return sim::blas::scale({__func__, handle, type}, alpha, SIM_VECTOR(x, type, n), &to);         \
  }                                                                                                \
  inline cublasStatus_t cublas##X##scal(cublasHandle_t handle, int n, const T* alpha, T* x,        \
      int incx) {                                                                                  \
    return sim::blas::scale({__func__, handle, type}, alpha, SIM_ALONE(type));                     \
  }                                                                                                \
  inline cublasStatus_t cublas##X##copy(cublasHandle_t handle, int n, const T* x, int incx, T* y,  \
      int incy) {                                                                                  \
    return sim::blas::assign({__func__, handle, type}, SIM_BOTH_VECTORS(type));                    \
  }                                                                                                \
  inline cublasStatus_t cublas##X##swap(cublasHandle_t handle, int n, T* x, int incx, T* y,        \
      int incy) {                                                                                  \
    return sim::blas::swap({__func__, handle, type}, SIM_BOTH_VECTORS(type));                      \
  }                                                                                                \
  inline cublasStatus_t cublas##X##dot(cublasHandle_t handle, int n, const T* x, int incx,         \
      const T* y, int incy, T* result) {                                                           \
    SIM_REDUCE(type, kDot, SIM_VECTOR(x, type, n), SIM_VECTOR(y, type, n), type);                  \
  }                                                                                                \
  inline cublasStatus_t cublas##X##rot(cublasHandle_t handle, int n, T* x, int incx, T* y,         \
      int incy, const T* c, const T* s) {                                                          \
    return sim::blas::rotate({__func__, handle, type}, SIM_BOTH_VECTORS(type), c, s);              \
  }                                                                                                \
  inline cublasStatus_t cublas##X##rotm(cublasHandle_t handle, int n, T* x, int incx, T* y,        \
      int incy, const T* param) {                                                                  \
    return sim::blas::rotate_modified({__func__, handle, type}, SIM_BOTH_VECTORS(type), param);    \
  }                                                                                                \
  inline cublasStatus_t cublas##X##rotg(cublasHandle_t handle, T* a, T* b, T* c, T* s) {           \
    return sim::blas::make_rotation({__func__, handle, type}, a, b, c, s);                         \
  }                                                                                                \
  inline cublasStatus_t cublas##X##rotmg(cublasHandle_t handle, T* d1, T* d2, T* x1, const T* y1,  \
      T* param) {                                                                                  \
    return sim::blas::make_modified_rotation({__func__, handle, type}, d1, d2, x1, y1, param);     \
  }                                                                                                \
  SIM_REDUCTION(cublas##X##nrm2, T, type, kNorm, T, type)                                          \
  SIM_REDUCTION(cublas##X##asum, T, type, kSum, T, type)                                           \
  SIM_REDUCTION(cublasI##small##amax, T, type, kLargest, int, CUDA_R_32I)                          \
  SIM_REDUCTION(cublasI##small##amin, T, type, kSmallest, int, CUDA_R_32I)
SIM_ROUTINES(S, s, float, CUDA_R_32F)
SIM_ROUTINES(D, d, double, CUDA_R_64F)
// clang-format on

#undef SIM_ROUTINES
#undef SIM_BOTH_VECTORS
#undef SIM_REDUCTION
#undef SIM_REDUCE
#undef SIM_ALONE
#undef SIM_VECTOR
#undef SIM_GEMMS
#undef SIM_GEMM
#undef SIM_SHAPE
#undef SIM_COPIES

// cuBLAS's types, and the few calls of the runtime's that all its routines come down to.
#pragma once

#include <type_traits>

#include "library_types.h"
#include "sim/runtime_types.hpp"

struct __half;
struct __nv_bfloat16;

#define SIM_BLAS_STATUSES(X)                                                         \
  X(CUBLAS_STATUS_SUCCESS, 0, "success")                                             \
  X(CUBLAS_STATUS_NOT_INITIALIZED, 1, "the library was not initialized")             \
  X(CUBLAS_STATUS_ALLOC_FAILED, 3, "the resource allocation failed")                 \
  X(CUBLAS_STATUS_INVALID_VALUE, 7,                                                  \
    "an unsupported value or parameter was passed to the function")                  \
  X(CUBLAS_STATUS_ARCH_MISMATCH, 8,                                                  \
    "the function requires an architectural feature absent from the device")         \
  X(CUBLAS_STATUS_MAPPING_ERROR, 11, "an access to GPU memory space failed")         \
  X(CUBLAS_STATUS_EXECUTION_FAILED, 13, "the function failed to launch on the GPU")  \
  X(CUBLAS_STATUS_INTERNAL_ERROR, 14, "an internal operation failed")                \
  X(CUBLAS_STATUS_NOT_SUPPORTED, 15, "the requested functionality is not supported") \
  X(CUBLAS_STATUS_LICENSE_ERROR, 16, "the license check failed")

enum cublasStatus_t {
#define SIM_ENUMERATOR(name, value, text) name = (value),
  SIM_BLAS_STATUSES(SIM_ENUMERATOR)
#undef SIM_ENUMERATOR
};
enum cublasOperation_t : unsigned { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C, CUBLAS_OP_HERMITAN = 2 };
enum cublasPointerMode_t : unsigned { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE };
enum cublasMath_t : unsigned {
  CUBLAS_DEFAULT_MATH,
  CUBLAS_TENSOR_OP_MATH,
  CUBLAS_PEDANTIC_MATH,
  CUBLAS_TF32_TENSOR_OP_MATH,
  CUBLAS_FP32_EMULATED_BF16X9_MATH,
  CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION = 16
};
// The simulator ignores the choice.
// clang-format off
enum cublasGemmAlgo_t {
  CUBLAS_GEMM_DFALT = -1, CUBLAS_GEMM_DEFAULT = -1, CUBLAS_GEMM_ALGO0 = 0, CUBLAS_GEMM_ALGO1,
  CUBLAS_GEMM_ALGO2, CUBLAS_GEMM_ALGO3, CUBLAS_GEMM_ALGO4, CUBLAS_GEMM_ALGO5, CUBLAS_GEMM_ALGO6,
  CUBLAS_GEMM_ALGO7, CUBLAS_GEMM_ALGO8, CUBLAS_GEMM_ALGO9, CUBLAS_GEMM_ALGO10, CUBLAS_GEMM_ALGO11,
  CUBLAS_GEMM_ALGO12, CUBLAS_GEMM_ALGO13, CUBLAS_GEMM_ALGO14, CUBLAS_GEMM_ALGO15,
  CUBLAS_GEMM_ALGO16, CUBLAS_GEMM_ALGO17, CUBLAS_GEMM_ALGO18, CUBLAS_GEMM_ALGO19,
  CUBLAS_GEMM_ALGO20, CUBLAS_GEMM_ALGO21, CUBLAS_GEMM_ALGO22, CUBLAS_GEMM_ALGO23,
  CUBLAS_GEMM_DFALT_TENSOR_OP = 99, CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99,
  CUBLAS_GEMM_ALGO0_TENSOR_OP = 100, CUBLAS_GEMM_ALGO1_TENSOR_OP, CUBLAS_GEMM_ALGO2_TENSOR_OP,
  CUBLAS_GEMM_ALGO3_TENSOR_OP, CUBLAS_GEMM_ALGO4_TENSOR_OP, CUBLAS_GEMM_ALGO5_TENSOR_OP,
  CUBLAS_GEMM_ALGO6_TENSOR_OP, CUBLAS_GEMM_ALGO7_TENSOR_OP, CUBLAS_GEMM_ALGO8_TENSOR_OP,
  CUBLAS_GEMM_ALGO9_TENSOR_OP, CUBLAS_GEMM_ALGO10_TENSOR_OP, CUBLAS_GEMM_ALGO11_TENSOR_OP,
  CUBLAS_GEMM_ALGO12_TENSOR_OP, CUBLAS_GEMM_ALGO13_TENSOR_OP, CUBLAS_GEMM_ALGO14_TENSOR_OP,
  CUBLAS_GEMM_ALGO15_TENSOR_OP,
};
// clang-format on
enum cublasComputeType_t {
  CUBLAS_COMPUTE_16F = 64,
  CUBLAS_COMPUTE_16F_PEDANTIC = 65,
  CUBLAS_COMPUTE_32F = 68,
  CUBLAS_COMPUTE_32F_PEDANTIC = 69,
  CUBLAS_COMPUTE_64F = 70,
  CUBLAS_COMPUTE_64F_PEDANTIC = 71,
  CUBLAS_COMPUTE_32I = 72,
  CUBLAS_COMPUTE_32I_PEDANTIC = 73,
  CUBLAS_COMPUTE_32F_FAST_16F = 74,
  CUBLAS_COMPUTE_32F_FAST_16BF = 75,
  CUBLAS_COMPUTE_32F_FAST_TF32 = 77,
};
// No routine here takes these. With them, a program is refused by the name of the one that does.
enum cublasFillMode_t { CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER, CUBLAS_FILL_MODE_FULL };
enum cublasDiagType_t { CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT };
enum cublasSideMode_t { CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT };
using cublasDataType_t = cudaDataType;
using cublasHandle_t = struct cublasContext*;

namespace sim::blas {

// A matrix as it is stored, by columns. A vector is one row, whose `leading` is its increment.
struct Matrix {
  const char* name;
  const void* first;
  cudaDataType type;
  long long rows, columns, leading;
  bool is_transposed = false;
  bool is_vector = false;
  long long batch_stride = 0;
  bool is_list = false;  // `first` is an array of pointers, one for each of the batch
  bool has_known_operation = true;
};

// `rows` and `columns` are those after the operation.
inline Matrix matrix(const char* name, const void* first, cudaDataType type, cublasOperation_t op,
                     int rows, int columns, int leading, long long batch_stride = 0,
                     bool is_list = false) {
  const bool turns = op != CUBLAS_OP_N;
  return {
      name,  first,        type,    turns ? columns : rows, turns ? rows : columns, leading, turns,
      false, batch_stride, is_list, op <= CUBLAS_OP_C};
}
// It acts as a column.
inline Matrix vector(const char* name, const void* first, cudaDataType type, int size, int step) {
  return {name, first, type, 1, size, step, true, true};
}

// The address of alpha or beta. The Ex routines take any, so its type is kept, to be checked.
struct Scalar {
  Scalar(const void* given) : address(given) {}
  template <class T, class = std::enable_if_t<!std::is_void_v<T>>>
  Scalar(const T* given) : address(given), is_typed(true) {
    if (std::is_same_v<T, __half>)
      type = CUDA_R_16F;
    else if (std::is_same_v<T, __nv_bfloat16>)
      type = CUDA_R_16BF;
    else if (std::is_same_v<T, double>)
      type = CUDA_R_64F;
    else
      is_typed = std::is_same_v<T, float>;
  }

  const void* address;
  cudaDataType type = CUDA_R_32F;
  bool is_typed = false;
};

struct Call {
  const char* name;
  cublasHandle_t handle;
  cudaDataType scalar_type;
};

struct Copy {
  const char* name;
  int rows, columns, bytes;
  bool is_vector;
  cudaMemcpyKind kind;
  bool is_async = false;
  cudaStream_t stream = nullptr;
};

enum class Reduction { kDot, kNorm, kSum, kLargest, kSmallest };

cublasStatus_t copy_matrix(const Copy& order, const void* from, int from_leading, void* to,
                           int to_leading);
// c = alpha a b + beta c
cublasStatus_t multiply(Call call, Scalar alpha, Matrix a, Matrix b, Scalar beta, Matrix c,
                        int batch = 1);
// c = alpha a + beta b
cublasStatus_t add(Call call, Scalar alpha, Matrix a, Scalar beta, Matrix b, Matrix c);
// y += alpha x, or with no y, x *= alpha
cublasStatus_t scale(Call call, Scalar alpha, Matrix x, const Matrix* y = nullptr);
cublasStatus_t assign(Call call, Matrix x, Matrix y);
cublasStatus_t swap(Call call, Matrix x, Matrix y);
cublasStatus_t reduce(Call call, Reduction reduction, Matrix x, Matrix y, Matrix result);
cublasStatus_t rotate(Call call, Matrix x, Matrix y, const void* cosine, const void* sine);
cublasStatus_t rotate_modified(Call call, Matrix x, Matrix y, const void* stored);
cublasStatus_t make_rotation(Call call, void* a, void* b, void* cosine, void* sine);
cublasStatus_t make_modified_rotation(Call call, void* d1, void* d2, void* x, const void* y,
                                      void* stored);

}  // namespace sim::blas

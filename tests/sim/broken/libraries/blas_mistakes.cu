// expect: invalid-call
// prints: A of cublasSgemm is stored as 4 rows by 2 columns, with a leading dimension of 2
// prints: a factor of cublasGemmEx is float, but will be read as half
// prints: cublasGemmEx cannot multiply half by float into float
// prints: cublasSgemm writes C over A, which it is still reading
// prints: the results of cublasSgemmStridedBatched overlap, with a stride of 1
// prints: a factor or the result of cublasSrotg is not in host memory
// prints: missing-sync: [^:]*cublasSscal
// prints: nothing has written byte 0 of C of cublasSgemm
// prints: B of cublasSgemm has 32 bytes, but the call needs 56
// prints: unsupported: the simulator cannot run cublasScalEx on complex numbers
#include <cublas_v2.h>

int main() {
  float *a, *b, *c;
  const float one = 1;
  cudaMalloc(&a, 8 * sizeof(float));
  cudaMalloc(&b, 8 * sizeof(float));
  cudaMalloc(&c, 16 * sizeof(float));
  cudaMemset(a, 0, 8 * sizeof(float));
  cudaMemset(b, 0, 8 * sizeof(float));
  cublasHandle_t blas;
  cublasCreate(&blas);
  const cublasOperation_t plain = CUBLAS_OP_N;
  cublasSgemm(blas, plain, plain, 4, 4, 2, &one, a, 2, a, 2, &one, c, 4);  // <- here
  cublasGemmEx(blas, plain, plain, 2, 2, 2, &one, a, CUDA_R_16F, 2, a, CUDA_R_16F, 2, &one, b,
               CUDA_R_16F, 2, CUBLAS_COMPUTE_16F, CUBLAS_GEMM_DEFAULT);
  cublasGemmEx(blas, plain, plain, 2, 2, 2, &one, a, CUDA_R_16F, 2, a, CUDA_R_32F, 2, &one, b,
               CUDA_R_32F, 2, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
  cublasSgemm(blas, plain, plain, 2, 2, 2, &one, a, 2, b, 2, &one, a, 2);
  cublasSgemmStridedBatched(blas, plain, plain, 2, 2, 2, &one, a, 2, 4, a, 2, 4, &one, b, 2, 1, 2);
  cublasSrotg(blas, a, a + 1, a + 2, a + 3);

  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cudaDeviceSynchronize();
  cudaMemsetAsync(b, 0, 8 * sizeof(float), stream);
  cublasSscal(blas, 8, &one, b, 1);

  cublasSgemm(blas, plain, plain, 4, 4, 2, &one, a, 4, a, 2, &one, c, 4);
  cublasSgemm(blas, plain, plain, 4, 4, 2, &one, a, 4, a, 4, &one, c, 4);
  cublasScalEx(blas, 2, &one, CUDA_R_32F, a, CUDA_C_32F, 1, CUDA_C_32F);
}

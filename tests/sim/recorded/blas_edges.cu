// What cuBLAS returns, and leaves in memory, for odd sizes, increments, factors and types.
#include <cublas_v2.h>
#include <unistd.h>

#include <cmath>
#include <cstdint>
#include <cstdio>

constexpr int kCells = 6;
constexpr cublasOperation_t N = CUBLAS_OP_N, T = CUBLAS_OP_T;
const float zero = 0, one = 1, two = 2;
cublasHandle_t h;
float *x, *y, *nans, real;
int place;
FILE* out;

void reset() {
  const float values[3][kCells] = {
      {1, -5, 3, 5, -1, 2}, {10, 20, 30, 40, 50, 60}, {NAN, NAN, NAN, NAN, NAN, NAN}};
  cudaMemcpy(x, values[0], sizeof values[0], cudaMemcpyHostToDevice);
  cudaMemcpy(y, values[1], sizeof values[1], cudaMemcpyHostToDevice);
  cudaMemcpy(nans, values[2], sizeof values[2], cudaMemcpyHostToDevice);
  real = -1;
  place = -1;
}

void show(const char* call, cublasStatus_t status, const float* array) {
  float cells[kCells];
  cudaMemcpy(cells, array, sizeof cells, cudaMemcpyDeviceToHost);
  std::fprintf(out, "%s: %d, %.5g %d,", call, status, real, place);
  for (const float cell : cells)
    std::isnan(cell) ? std::fprintf(out, " nan") : std::fprintf(out, " %g", cell);
  std::fprintf(out, "\n");
}
#define SHOW(array, call) (reset(), show(#call, call, array))

void level_one() {
  SHOW(y, cublasSaxpy(h, 3, &two, x, -2, y, 1));
  SHOW(y, cublasSaxpy(h, 3, &two, x, 0, y, -1));
  SHOW(y, cublasSaxpy(h, -1, &two, x, 1, y, 1));
  SHOW(y, cublasSaxpy(h, 0, &two, nullptr, 1, nullptr, 1));
  SHOW(y, cublasSaxpy(h, 3, &zero, nans, 1, y, 1));
  SHOW(y, cublasSaxpy(nullptr, 3, &two, x, 1, y, 1));
  SHOW(y, cublasScopy(h, 3, x, 0, y, 2));
  SHOW(y, cublasScopy(h, 3, x, -1, y, -2));
  SHOW(y, cublasSswap(h, 2, x, -3, y, 1));
  SHOW(y, cublasSscal(h, 3, &two, y, -1));
  SHOW(y, cublasSscal(h, 3, &two, y, 0));
  SHOW(nans, cublasSscal(h, 3, &zero, nans, 1));
  SHOW(y, cublasSdot(h, 3, x, -1, y, 2, &real));
  SHOW(y, cublasSdot(h, 3, x, 0, y, 1, &real));
  SHOW(y, cublasSdot(h, -1, x, 1, y, 1, &real));
  SHOW(y, cublasSnrm2(h, 3, x, -1, &real));
  SHOW(y, cublasSnrm2(h, 3, x, 0, &real));
  SHOW(y, cublasSasum(h, 3, x, -1, &real));
  SHOW(y, cublasSasum(h, 0, x, 1, &real));
  SHOW(y, cublasIsamax(h, 6, x, 1, &place));
  SHOW(y, cublasIsamin(h, 3, x, 2, &place));
  SHOW(y, cublasIsamax(h, 3, x, -1, &place));
  SHOW(y, cublasIsamin(h, 0, x, 1, &place));
  SHOW(y, cublasSrot(h, 3, x, -2, y, 1, &two, &one));
  for (const float flag : {-2.0F, -1.0F, 0.0F, 1.0F}) {
    const float matrix[] = {flag, 2, 3, 4, 5};
    SHOW(x, cublasSrotm(h, 2, x, 1, y, -2, matrix));
    SHOW(y, cublasSrotm(h, 2, x, 1, y, -2, matrix));
  }
}

void rotations() {
  const double pairs[][2] = {{3, 4}, {-4, 3}, {3, -4}, {0, 2}, {-2, 0}, {0, 0}, {1, -1}};
  for (const auto& pair : pairs) {
    double a = pair[0], b = pair[1], c = 9, s = 9;
    const int status = cublasDrotg(h, &a, &b, &c, &s);
    std::fprintf(out, "rotg %g %g: %d, %.9g %.9g %.9g %.9g\n", pair[0], pair[1], status, a + 0,
                 b + 0, c + 0, s + 0);
  }
  const double cases[][4] = {{2, 3, 4, 1},    {2, 3, 1, 4},      {-1, 3, 4, 1},   {2, 3, 4, 0},
                             {2, -3, 1, 4},   {2, -1, 4, 1},     {0, 3, 4, 1},    {2, 3, 0, 1},
                             {1e9, 3, 4, 1},  {2, 1e-9, 4, 1},   {1e-9, 2, 1, 4}, {2, 1e9, 1, 4},
                             {1e18, 3, 4, 1}, {1e-9, 1e-9, 1, 2}};
  for (const auto& given : cases) {
    double d1 = given[0], d2 = given[1], x1 = given[2], matrix[] = {9, 9, 9, 9, 9};
    const int status = cublasDrotmg(h, &d1, &d2, &x1, &given[3], matrix);
    std::fprintf(out, "rotmg %g %g %g %g: %d, %.7g %.7g %.7g,", given[0], given[1], given[2],
                 given[3], status, d1, d2, x1);
    for (const double cell : matrix) std::fprintf(out, " %.7g", cell + 0);
    std::fprintf(out, "\n");
  }
}

void matrices() {
  const auto bad = static_cast<cublasOperation_t>(7);
  SHOW(y, cublasSgemv(h, N, 2, 3, &one, x, 2, x, -1, &two, y, -2));
  SHOW(y, cublasSgemv(h, N, 2, 0, &one, x, 2, x, 1, &two, y, 1));
  SHOW(y, cublasSgemv(h, T, 0, 2, &one, x, 1, x, 1, &two, y, 1));
  SHOW(y, cublasSgemv(h, N, 2, 3, &zero, nans, 2, x, 1, &two, y, 1));
  SHOW(y, cublasSgemv(h, N, 2, 3, &one, x, 2, x, 0, &two, y, 1));
  SHOW(y, cublasSgemv(h, T, 2, 3, &one, x, 1, x, 1, &two, y, 1));
  SHOW(y, cublasSgemv(h, N, -1, 3, &one, x, 2, x, 1, &two, y, 1));
  SHOW(y, cublasSgemm(h, N, N, 2, 2, 0, &one, x, 2, x, 1, &two, y, 2));
  SHOW(y, cublasSgemm(h, N, N, 2, 2, 0, &one, x, 2, x, 0, &two, y, 2));
  SHOW(y, cublasSgemm(h, N, N, 0, 2, 2, &one, x, 1, x, 2, &two, y, 1));
  SHOW(y, cublasSgemm(h, N, N, 0, 2, 2, &one, x, 0, x, 2, &two, y, 0));
  SHOW(y, cublasSgemm(h, N, N, 2, 2, -1, &one, x, 2, x, 2, &two, y, 2));
  SHOW(y, cublasSgemm(h, N, T, 2, 3, 2, &one, x, 2, x, 2, &two, y, 2));
  SHOW(y, cublasSgemm(h, N, N, 2, 2, 2, &one, x, 2, x, 2, &two, y, 1));
  SHOW(y, cublasSgemm(h, bad, N, 2, 2, 2, &one, x, 2, x, 2, &two, y, 2));
  SHOW(y, cublasSgemm(h, CUBLAS_OP_C, N, 2, 2, 2, &one, x, 2, x, 2, &zero, y, 2));
  SHOW(y, cublasSgemm(h, N, N, 2, 2, 2, &zero, nans, 2, x, 2, &two, y, 2));
  SHOW(nans, cublasSgemm(h, N, N, 2, 2, 2, &one, x, 2, x, 2, &zero, nans, 3));
  SHOW(y, cublasSgemmStridedBatched(h, N, N, 1, 1, 2, &one, x, 1, 0, x, 2, 2, &zero, y, 1, 2, 3));
  SHOW(y, cublasSgemmStridedBatched(h, N, N, 1, 1, 2, &one, x, 1, 0, x, 2, 2, &zero, y, 1, 2, 0));
  SHOW(y, cublasSgemmStridedBatched(h, N, N, 1, 1, 2, &one, x, 1, 0, x, 2, 2, &zero, y, 1, 2, -1));
  SHOW(y, cublasSgeam(h, T, N, 2, 3, &one, x, 3, &zero, nullptr, 2, y, 2));
  SHOW(y, cublasSgeam(h, N, T, 2, 2, &two, y, 2, &one, x, 2, y, 2));
  SHOW(y, cublasSgeam(h, T, N, 2, 2, &one, y, 2, &one, x, 2, y, 2));
  SHOW(y, cublasSgeam(h, N, N, 2, 2, &one, x, 2, &one, y, 3, y, 2));
  SHOW(y, cublasSgeam(h, T, T, 2, 2, &one, x, 2, &zero, y, 2, y, 2));
  SHOW(y, cublasSgeam(h, T, N, 2, 3, &one, x, 3, &zero, x, 1, y, 2));
  SHOW(y, cublasSgeam(h, N, N, 2, -2, &one, x, 2, &one, x, 2, y, 2));
}

void copies_and_modes() {
  const float host[kCells] = {1, 2, 3, 4, 5, 6};
  SHOW(y, cublasSetVector(2, 4, host, 3, y, 2));
  SHOW(y, cublasSetVector(0, 4, host, 1, y, 1));
  SHOW(y, cublasSetVector(-1, 4, host, 1, y, 1));
  SHOW(y, cublasSetVector(2, 4, host, 0, y, 1));
  SHOW(y, cublasSetVector(2, 4, host, 1, y, -1));
  SHOW(y, cublasSetVector(2, 0, host, 1, y, 1));
  SHOW(y, cublasSetMatrix(2, 2, 4, host, 3, y, 4));
  SHOW(y, cublasSetMatrix(2, 0, 4, host, 2, y, 2));
  SHOW(y, cublasSetMatrix(-2, 2, 4, host, 2, y, 2));
  SHOW(y, cublasSetMatrix(3, 2, 4, host, 2, y, 3));
  cudaGetLastError();
  SHOW(y, cublasSetPointerMode(h, static_cast<cublasPointerMode_t>(2)));
  SHOW(y, cublasDestroy(nullptr));
  for (const int status : {0, 1, 3, 7, 8, 11, 13, 14, 15, 16, 2}) {
    const auto code = static_cast<cublasStatus_t>(status);
    std::fprintf(out, "%s: %s\n", cublasGetStatusName(code), cublasGetStatusString(code));
  }
}

// Lists the types of A, B and C that go with each compute type.
void type_combinations() {
  const cudaDataType types[] = {CUDA_R_32F, CUDA_R_64F, CUDA_R_16F,
                                CUDA_R_8I,  CUDA_R_32I, CUDA_R_16BF};
  char* cells;
  cudaMalloc(&cells, 4096);
  cudaMemset(cells, 0, 4096);
  const std::uint64_t factor = 0;
  for (const int compute : {64, 65, 68, 69, 70, 71, 72, 73, 74, 75, 77}) {
    std::fprintf(out, "compute type %d:", compute);
    for (int i = 0; i < 6 * 6 * 6; ++i) {
      const cudaDataType a = types[i / 36], b = types[i / 6 % 6], c = types[i % 6];
      const cublasStatus_t status =
          cublasGemmEx(h, T, N, 16, 16, 16, &factor, cells, a, 16, cells, b, 16, &factor,
                       cells + 2048, c, 16, cublasComputeType_t(compute), CUBLAS_GEMM_DEFAULT);
      if (status != CUBLAS_STATUS_NOT_SUPPORTED) std::fprintf(out, " %d,%d,%d:%d", a, b, c, status);
    }
    std::fprintf(out, "\n");
  }
  const int unit = 1;
  for (const int leading : {4, 5, 6}) {
    std::fprintf(
        out, "bytes with a leading dimension of %d: %d\n", leading,
        cublasGemmEx(h, T, N, 4, 4, 4, &unit, cells, CUDA_R_8I, leading, cells, CUDA_R_8I, 4, &unit,
                     cells + 2048, CUDA_R_32I, 4, CUBLAS_COMPUTE_32I, CUBLAS_GEMM_DEFAULT));
  }
}

int main() {
  // cuBLAS prints complaints of its own.
  out = fdopen(dup(STDOUT_FILENO), "w");
  dup2(STDERR_FILENO, STDOUT_FILENO);
  for (float** array : {&x, &y, &nans}) cudaMalloc(array, kCells * sizeof(float));
  cublasCreate(&h);
  level_one();
  rotations();
  matrices();
  copies_and_modes();
  type_combinations();
}

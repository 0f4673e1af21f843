// Checks cuBLAS's operands, and moves them between device memory and plain arrays of doubles.
#pragma once

#include <vector>

#include "report/faults.hpp"
#include "sim/blas_calls.hpp"

namespace sim::blas {

// What is wrong with a call. It is thrown, and never leaves the library.
struct Mistake {
  cublasStatus_t status;
  Report fault;
};

inline Mistake invalid_call(const std::string& problem, const std::string& cure,
                            cublasStatus_t status = CUBLAS_STATUS_INVALID_VALUE) {
  return {status, {Kind::kInvalidCall, here(), problem, cure}};
}

std::size_t bytes_of(cudaDataType type);
std::string name_of(cudaDataType type);

// A matrix after its operation, by columns with no gaps.
using Numbers = std::vector<double>;

inline long long rows_of(const Matrix& m) { return m.is_transposed ? m.columns : m.rows; }
inline long long columns_of(const Matrix& m) { return m.is_transposed ? m.rows : m.columns; }

void check_shape(const char* call, const Matrix& matrix);
// Matrices with gaps count only if they start together, since they may be parts of a larger one.
bool overlap(const Matrix& a, const Matrix& b);
void report_overlap(const std::string& problem, const std::string& cure);
Matrix member_of_batch(const char* call, Matrix matrix, int index);
Numbers zeros_for(const char* call, const Matrix& matrix);
Numbers load(const char* call, const Matrix& matrix);
void store(const char* call, const Matrix& matrix, const Numbers& numbers);

// For alpha, beta and results, while the pointer mode is the host's.
double load_from_host(const char* call, const void* scalar, cudaDataType type);
void store_on_host(const char* call, void* scalar, cudaDataType type, double value);

}  // namespace sim::blas

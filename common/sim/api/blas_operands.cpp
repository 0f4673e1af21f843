#include "api/blas_operands.hpp"

#include <cstring>

#include "core/describe.hpp"
#include "sim/narrow_bits.hpp"

namespace sim::blas {
namespace {

template <class T>
T& element(Address address) {
  return *reinterpret_cast<T*>(address);
}

double read_number(Address at, cudaDataType type) {
  if (type == CUDA_R_32F) return element<float>(at);
  if (type == CUDA_R_16F) return HalfFormat::widen(element<unsigned short>(at));
  if (type == CUDA_R_16BF) return BfloatFormat::widen(element<unsigned short>(at));
  if (type == CUDA_R_8I) return element<signed char>(at);
  return type == CUDA_R_32I ? element<int>(at) : element<double>(at);
}

void write_number(Address at, cudaDataType type, double value) {
  if (type == CUDA_R_32F) element<float>(at) = static_cast<float>(value);
  if (type == CUDA_R_64F) element<double>(at) = value;
  if (type == CUDA_R_16F) element<unsigned short>(at) = HalfFormat::narrow(value);
  if (type == CUDA_R_16BF) element<unsigned short>(at) = BfloatFormat::narrow(value);
  if (type == CUDA_R_8I) element<signed char>(at) = static_cast<signed char>(value);
  if (type == CUDA_R_32I) element<int>(at) = static_cast<int>(static_cast<long long>(value));
}

Region& open_operand(const char* call, const char* name, Address begin, std::size_t bytes,
                     std::size_t alignment) {
  Region* region = find_region(begin);
  const std::string operand = text(name, " of ", call);
  if (begin % alignment != 0) {
    throw Mistake{CUBLAS_STATUS_EXECUTION_FAILED,
                  {Kind::kMisaligned, here(),
                   text(operand, " starts at no multiple of ", alignment, " bytes"),
                   "count an offset in elements, on a pointer to their type"}};
  }
  if (region != nullptr && region->holds(begin, bytes)) {
    device().arena.open_at(begin);
    return *region;
  }
  if (region == nullptr) {
    throw Mistake{CUBLAS_STATUS_EXECUTION_FAILED,
                  {begin == 0 ? Kind::kNullPointer : Kind::kHostPointer, here(),
                   text(operand, " is not device memory"), "pass the device's copy"}};
  }
  Report fault =
      region->is_freed
          ? Report(Kind::kUseAfterFree, here(), text(operand, " has been freed"), kFreedCure)
          : Report(Kind::kOutOfBounds, here(),
                   text(operand, " has ", count_of(region->bytes, "byte"), ", but the call needs ",
                        begin - region->begin + bytes),
                   "cuBLAS stores a matrix by columns: check the sizes, and that each "
                   "leading dimension is the distance from one column to the next");
  add_region_notes(fault, *region);
  throw Mistake{CUBLAS_STATUS_EXECUTION_FAILED, fault};
}

// From its first byte to its last.
std::size_t span_of(const Matrix& matrix) {
  if (matrix.rows <= 0 || matrix.columns <= 0) return 0;
  return ((matrix.columns - 1) * std::abs(matrix.leading) + matrix.rows) * bytes_of(matrix.type);
}

// Visits each element with its place in Numbers, and announces each stretch that has no gap.
template <class Visit>
void for_each_element(const char* call, const Matrix& matrix, bool writes, Visit visit) {
  if (matrix.rows <= 0 || matrix.columns <= 0) return;
  const std::size_t size = bytes_of(matrix.type), pitch = std::abs(matrix.leading) * size;
  const std::size_t width = matrix.rows * size, span = span_of(matrix);
  const Address first = address_of(matrix.first);
  Region& region = open_operand(call, matrix.name, first, span, size);
  for (long long column = 0; column < matrix.columns; ++column) {
    // A vector with a negative increment is walked from its far end.
    const Address start =
        first + (matrix.leading < 0 ? matrix.columns - 1 - column : column) * pitch;
    for (long long row = 0; row < matrix.rows; ++row) {
      visit(start + row * size,
            matrix.is_transposed ? row * matrix.columns + column : column * matrix.rows + row);
    }
    if (pitch == width && column != 0) continue;
    const Span stretch{&region, pitch == width ? first : start};
    const std::size_t bytes = pitch == width ? span : width;
    writes ? announce(&Observer::on_copy, stretch, nullptr, bytes)
           : announce(&Observer::on_library_read, stretch, bytes, text(matrix.name, " of ", call));
  }
  device().arena.close_after(span / sizeof(float));
}

void check_host_scalar(const char* call, const void* scalar) {
  const Region* region = find_region(address_of(scalar));
  if (scalar != nullptr && (region == nullptr || region->is_host_visible())) return;
  throw Mistake{CUBLAS_STATUS_INVALID_VALUE,
                {scalar == nullptr ? Kind::kNullPointer : Kind::kDevicePointer, here(),
                 text("a factor or the result of ", call, " is not in host memory"),
                 "pass the address of a host variable, or call cublasSetPointerMode with "
                 "CUBLAS_POINTER_MODE_DEVICE"}};
}

}  // namespace

std::size_t bytes_of(cudaDataType type) {
  if (type == CUDA_R_16F || type == CUDA_R_16BF) return 2;
  if (type == CUDA_R_8I) return 1;
  return type == CUDA_R_64F ? 8 : 4;
}

std::string name_of(cudaDataType type) {
  if (type == CUDA_R_16F) return "half";
  if (type == CUDA_R_16BF) return "bfloat16";
  if (type == CUDA_R_32F) return "float";
  if (type == CUDA_R_64F) return "double";
  if (type == CUDA_R_8I) return "int8_t";
  return type == CUDA_R_32I ? "int" : text("type ", int{type});
}

void check_shape(const char* call, const Matrix& matrix) {
  const std::string operand = text(matrix.name, " of ", call);
  if (!matrix.has_known_operation)
    throw invalid_call(operand + " has an unknown operation", "give CUBLAS_OP_N or CUBLAS_OP_T");
  if (matrix.is_vector ||
      (matrix.rows >= 0 && matrix.columns >= 0 && matrix.leading >= std::max(matrix.rows, 1LL)))
    return;
  throw invalid_call(text(operand, " is stored as ", matrix.rows, " rows by ", matrix.columns,
                          " columns, with a leading dimension of ", matrix.leading),
                     "cuBLAS stores a matrix by columns, so its leading dimension is at least its "
                     "number of rows");
}

bool overlap(const Matrix& a, const Matrix& b) {
  const auto is_dense = [](const Matrix& m) {
    return m.columns == 1 || std::abs(m.leading) == m.rows;
  };
  const Address of_a = address_of(a.first), of_b = address_of(b.first);
  return (of_a == of_b || (is_dense(a) && is_dense(b))) && of_a < of_b + span_of(b) &&
         of_b < of_a + span_of(a);
}

void report_overlap(const std::string& problem, const std::string& cure) {
  if (kChecked) report({Kind::kRace, here(), problem, cure});
}

Matrix member_of_batch(const char* call, Matrix matrix, int index) {
  if (matrix.is_list) {
    const Address slot = address_of(matrix.first) + index * sizeof(void*);
    open_operand(call, text("the array of pointers ", matrix.name).c_str(), slot, sizeof(void*),
                 sizeof(void*));
    matrix.first = element<const void*>(slot);
  } else {
    matrix.first = static_cast<const char*>(matrix.first) +
                   index * matrix.batch_stride * bytes_of(matrix.type);
  }
  return matrix;
}

// Its memory is checked first, so that a wild size is not allocated.
Numbers zeros_for(const char* call, const Matrix& matrix) {
  if (span_of(matrix) == 0) return {};
  open_operand(call, matrix.name, address_of(matrix.first), span_of(matrix), bytes_of(matrix.type));
  return Numbers(matrix.rows * matrix.columns);
}

Numbers load(const char* call, const Matrix& matrix) {
  Numbers numbers = zeros_for(call, matrix);
  for_each_element(call, matrix, false, [&](Address at, std::size_t place) {
    numbers[place] = read_number(at, matrix.type);
  });
  return numbers;
}

void store(const char* call, const Matrix& matrix, const Numbers& numbers) {
  for_each_element(call, matrix, true, [&](Address at, std::size_t place) {
    write_number(at, matrix.type, numbers[place]);
  });
}

double load_from_host(const char* call, const void* scalar, cudaDataType type) {
  check_host_scalar(call, scalar);
  return read_number(address_of(scalar), type);
}

void store_on_host(const char* call, void* scalar, cudaDataType type, double value) {
  check_host_scalar(call, scalar);
  write_number(address_of(scalar), type, value);
}

}  // namespace sim::blas

// What cuBLAS's routines share: a handle's settings, and work in its stream.
#pragma once

#include <functional>

#include "api/blas_operands.hpp"

namespace sim::blas {

struct Context {
  cudaStream_t stream = nullptr;
  cublasPointerMode_t pointer_mode = CUBLAS_POINTER_MODE_HOST;
  cublasMath_t math_mode = CUBLAS_DEFAULT_MATH;

  bool has_device_scalars() const { return pointer_mode == CUBLAS_POINTER_MODE_DEVICE; }
};

// `body` returns CUDA's error, or throws a Mistake.
cublasStatus_t with_context(cublasHandle_t handle,
                            const std::function<cudaError_t(Context&)>& body);

// On a GPU a bad operand is found only as the routine runs, and fails the device.
cudaError_t issue(const Call& call, const Context& context, const std::function<void()>& routine);

// One on the host is read when the call is made, and one on the device when it runs.
using Factor = std::function<double()>;
Factor factor_at(const Call& call, const Context& context, Scalar scalar);

}  // namespace sim::blas

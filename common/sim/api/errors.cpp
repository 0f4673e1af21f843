// The error state that every call shares, and the calls that read it.
#include "api/call.hpp"

namespace sim {

cudaError_t query_call(Body<> body) {
  const DeviceLock lock(device().mutex);
  device().has_been_called = true;
  const HostActivity before = device().activity;
  static int depth = 0;  // one call may make another, and only the program's own is recorded
  ++depth;
  const cudaError_t error = body();
  if (--depth == 0) record_host_call(before);
  if (error != cudaSuccess && error != cudaErrorNotReady) last_error = error;
  announce(&Observer::on_call_end, error);
  return error;
}

cudaError_t api_call(Body<> body) {
  needs_context = true;
  return query_call([&] {
    if (is_in_callback) {
      return refuse(cudaErrorNotPermitted,
                    {Kind::kInvalidCall, here(), "a host callback calls CUDA",
                     "let the callback do only the host's work, and issue this call after it, in "
                     "the same stream"});
    }
    const cudaError_t error = device().sticky == cudaSuccess ? body() : cudaSuccess;
    return device().sticky == cudaSuccess ? error : device().sticky;
  });
}

cudaError_t refuse(cudaError_t error, const Report& fault) {
  if (kChecked) report(fault);
  return error;
}

cudaError_t refuse_null(const char* call) {
  return refuse(cudaErrorInvalidValue,
                {Kind::kNullPointer, here(), text(call, " is given a null pointer for its result"),
                 "pass the address of a variable, as in cudaMalloc(&pointer, bytes)"});
}

cudaError_t refuse_flags(const char* call, unsigned flags) {
  return refuse(cudaErrorInvalidValue,
                {Kind::kInvalidCall, here(), text(call, " does not take the flags ", flags),
                 "use the names that CUDA gives this call's flags, or 0"});
}

cudaError_t refuse_stream() {
  return refuse(cudaErrorInvalidResourceHandle,
                {Kind::kInvalidCall, here(), "this stream was never created, or has been destroyed",
                 "create it with cudaStreamCreate, and destroy it after its last use"});
}

}  // namespace sim

cudaError_t cudaPeekAtLastError() {
  const sim::DeviceLock lock(sim::device().mutex);
  sim::announce(&sim::Observer::on_last_error_read, sim::last_error);
  return sim::last_error;
}

cudaError_t cudaGetLastError() {
  const sim::DeviceLock lock(sim::device().mutex);
  if (cudaPeekAtLastError() == cudaErrorMemoryAllocation)
    sim::drop_reports(sim::Hold::kMayBeHandled);
  return std::exchange(sim::last_error, cudaSuccess);
}

const char* cudaGetErrorName(cudaError_t error) {
#define SIM_NAME(name, value, description) \
  if (error == (name)) return #name;
  SIM_CUDA_ERRORS(SIM_NAME)
#undef SIM_NAME
  return "unrecognized error code";
}

const char* cudaGetErrorString(cudaError_t error) {
#define SIM_DESCRIPTION(name, value, description) \
  if (error == (name)) return description;
  SIM_CUDA_ERRORS(SIM_DESCRIPTION)
#undef SIM_DESCRIPTION
  return "unrecognized error code";
}

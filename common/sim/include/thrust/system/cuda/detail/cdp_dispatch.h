// In a kernel, thrust::device runs an algorithm in the calling thread. The device's pass must still
// see the host's version, to compile its kernels. Thrust puts that in a dead branch, where clang
// refuses its calls of host functions; here it goes in a host lambda that is never called.
#pragma once

#include_next <thrust/system/cuda/detail/cdp_dispatch.h>

#ifdef __CUDA_ARCH__
namespace sim {
struct AnyResult {
  template <class... Parts>
  AnyResult(const Parts&... /*parts*/) {}
};
}  // namespace sim

#undef THRUST_CDP_DISPATCH
#define THRUST_CDP_DISPATCH(parallel, sequential)                                     \
  static_cast<void>(                                                                  \
      [&] __host__() -> ::sim::AnyResult { NV_IF_TARGET(NV_ANY_TARGET, parallel); }); \
  NV_IF_TARGET(NV_ANY_TARGET, sequential)
#endif

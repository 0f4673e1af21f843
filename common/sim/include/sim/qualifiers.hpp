// CUDA's keywords. In a .cpp file they mean nothing, as in CUDA.
#pragma once

#if defined(__clang__) && defined(__CUDA__)
// The annotations tell lower/ what was written, since clang gives constants these spaces unasked.
#define __host__ __attribute__((host))
#define __device__ __attribute__((device, annotate("device")))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant, annotate("constant")))
#define __managed__ __attribute__((device, annotate("managed")))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define SIM_DECLARE __attribute__((device))
#define SIM_BOTH __attribute__((host, device))
// Every function between these two is for both sides.
#define SIM_BEGIN_BOTH _Pragma("clang force_cuda_host_device begin")
#define SIM_END_BOTH _Pragma("clang force_cuda_host_device end")
#else
#define __host__
#define __device__
#define __global__
#define __constant__
#define __managed__
#define __launch_bounds__(...)
#define SIM_DECLARE
#define SIM_BOTH
#define SIM_BEGIN_BOTH
#define SIM_END_BOTH
#endif

// For a name that clang or the C library has taken. Messages leave the prefix out.
#define SIM_RENAMED(name) sim_##name
#define SIM_DEVICE SIM_DECLARE inline
#define __grid_constant__
#define __maxnreg__(registers)
#define __inline_hint__
#define __forceinline__ inline __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)

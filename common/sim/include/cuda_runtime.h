// The simulator's stand-in for CUDA's header of the same name.
#pragma once

#if defined(__clang__) && defined(__CUDA__)
#ifdef __CUDA_ARCH__
#undef __CUDA_ARCH__
#define __CUDA_ARCH__ 900
#endif
// Before anything else can include the standard headers.
#include "sim/standard_library.hpp"
#endif

#include "sim/runtime_api.hpp"
#include "sim/vector_types.hpp"

#if defined(__clang__) && defined(__CUDA__)
#include "sim/device_atomics.hpp"
#include "sim/device_intrinsics.hpp"
#include "sim/device_math.hpp"
#include "sim/device_sync.hpp"
#include "sim/device_textures.hpp"

// Constant to a thread. The scheduler sets them under these other names.
extern SIM_DECLARE const uint3 threadIdx asm("sim_built_in_thread_index");
extern SIM_DECLARE const uint3 blockIdx asm("sim_built_in_block_index");
extern SIM_DECLARE const dim3 blockDim asm("sim_built_in_block_size");
extern SIM_DECLARE const dim3 gridDim asm("sim_built_in_grid_size");
constexpr int warpSize = 32;

#define __CUDA_ARCH_LIST__ 900
#define CUDA_VERSION CUDART_VERSION
#define __CUDACC_VER_MAJOR__ 13
#define __CUDACC_VER_MINOR__ 0
#define __CUDACC_VER_BUILD__ 0
#define __CUDACC_EXTENDED_LAMBDA__ 1
#endif

// CCCL's code for 8-bit floats, and for NVTX, needs more than the simulator's headers have.
#define CCCL_DISABLE_NVFP8_SUPPORT
#define CCCL_DISABLE_NVTX

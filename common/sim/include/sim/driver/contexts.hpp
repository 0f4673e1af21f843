// Starting the driver, asking about the card, and contexts.
#pragma once

#include <cstdint>

#include "sim/driver/device_attributes.hpp"
#include "sim/driver/errors.hpp"
#include "sim/runtime/device.hpp"

using cuuint32_t = std::uint32_t;
using cuuint64_t = std::uint64_t;
using CUdevice = int;
using CUdeviceptr = unsigned long long;
using CUcontext = struct CUctx_st*;
using CUstream = cudaStream_t;
using CUuuid = CUuuid_st;

enum CUctx_flags {
  CU_CTX_SCHED_AUTO = 0,
  CU_CTX_SCHED_SPIN = 1,
  CU_CTX_SCHED_YIELD = 2,
  CU_CTX_SCHED_BLOCKING_SYNC = 4,
  CU_CTX_BLOCKING_SYNC = 4,
  CU_CTX_MAP_HOST = 8,
  CU_CTX_LMEM_RESIZE_TO_MAX = 16
};
enum CUcomputemode {
  CU_COMPUTEMODE_DEFAULT = 0,
  CU_COMPUTEMODE_PROHIBITED = 2,
  CU_COMPUTEMODE_EXCLUSIVE_PROCESS = 3
};
enum CUlimit { CU_LIMIT_STACK_SIZE, CU_LIMIT_PRINTF_FIFO_SIZE, CU_LIMIT_MALLOC_HEAP_SIZE };

// The simulator has neither execution affinity nor graphics.
struct CUctxCreateParams {
  decltype(nullptr) execAffinityParams;
  int numExecAffinityParams;
  decltype(nullptr) cigParams;
};

extern "C" {
CUresult cuInit(unsigned flags);
CUresult cuDriverGetVersion(int* version);
CUresult cuDeviceGetCount(int* count);
CUresult cuDeviceGet(CUdevice* card, int ordinal);
CUresult cuDeviceGetName(char* name, int room, CUdevice card);
CUresult cuDeviceTotalMem(size_t* bytes, CUdevice card);
CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute attribute, CUdevice card);
CUresult cuDeviceComputeCapability(int* major, int* minor, CUdevice card);
CUresult cuDeviceCanAccessPeer(int* can_access, CUdevice card, CUdevice peer);

CUresult cuDevicePrimaryCtxRetain(CUcontext* context, CUdevice card);
CUresult cuDevicePrimaryCtxRelease(CUdevice card);
CUresult cuCtxCreate(CUcontext* context, CUctxCreateParams* more, unsigned flags, CUdevice card);
CUresult cuCtxDestroy(CUcontext context);
CUresult cuCtxPushCurrent(CUcontext context);
CUresult cuCtxPopCurrent(CUcontext* context);
CUresult cuCtxSetCurrent(CUcontext context);
CUresult cuCtxGetCurrent(CUcontext* context);
CUresult cuCtxGetDevice(CUdevice* card);
CUresult cuCtxSynchronize();
CUresult cuCtxSetLimit(CUlimit limit, size_t value);
CUresult cuCtxGetLimit(size_t* value, CUlimit limit);
}

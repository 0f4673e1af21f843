// The driver's calls that launch and describe a module's kernels.
#include "api/driver_call.hpp"

namespace sim {
namespace {

CUresult function_call(const char* call, CUfunction function, Body<const void*> body) {
  return driver_call(call, [&] { return with_function(call, function, body); });
}

// In the buffer, the arguments lie as a struct's members do.
cudaError_t find_arguments(const KernelCode& code, void** extra, std::vector<void*>& arguments) {
  char* buffer = nullptr;
  std::size_t given = 0, needed = 0;
  for (; extra[0] == CU_LAUNCH_PARAM_BUFFER_POINTER || extra[0] == CU_LAUNCH_PARAM_BUFFER_SIZE;
       extra += 2) {
    if (extra[0] == CU_LAUNCH_PARAM_BUFFER_POINTER) {
      buffer = static_cast<char*>(extra[1]);
    } else if (extra[1] != nullptr) {
      given = *static_cast<std::size_t*>(extra[1]);
    }
  }
  if (buffer == nullptr) given = 0;
  for (std::size_t i = 0; i < code.parameter_count; ++i) {
    needed = round_up(needed, code.parameters[i].alignment);
    arguments.push_back(pointer_to(address_of(buffer) + needed));
    needed += code.parameters[i].bytes;
  }
  if (extra[0] == CU_LAUNCH_PARAM_END && given >= needed) return cudaSuccess;
  return refuse(cudaErrorInvalidValue, {Kind::kInvalidLaunch, here(),
                                        text(code.name, " takes ", needed,
                                             " bytes of arguments, and `extra` gives ", given),
                                        "align each argument as a struct would, give the size as a "
                                        "size_t, and end the list with CU_LAUNCH_PARAM_END"});
}

}  // namespace

extern "C" {

CUresult cuLaunchKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                        unsigned block_x, unsigned block_y, unsigned block_z,
                        unsigned dynamic_bytes, CUstream stream, void** arguments, void** extra) {
  return function_call(__func__, function, [=](const void* kernel) {
    std::vector<void*> packed;
    if (extra != nullptr && extra[0] != CU_LAUNCH_PARAM_END) {
      if (arguments != nullptr) {
        return refuse_call(CUDA_ERROR_INVALID_VALUE,
                           "this launch has arguments both in kernelParams and in `extra`",
                           "pass null for one of them");
      }
      if (const cudaError_t error =
              find_arguments(device().modules.find_kernel(kernel)->code, extra, packed))
        return error;
    }
    return ::cudaLaunchKernel(kernel, {grid_x, grid_y, grid_z}, {block_x, block_y, block_z},
                              packed.empty() ? arguments : packed.data(), dynamic_bytes, stream);
  });
}

CUresult cuLaunchCooperativeKernel(CUfunction function, unsigned grid_x, unsigned grid_y,
                                   unsigned grid_z, unsigned block_x, unsigned block_y,
                                   unsigned block_z, unsigned dynamic_bytes, CUstream stream,
                                   void** arguments) {
  return function_call(__func__, function, [=](const void* kernel) {
    return ::cudaLaunchCooperativeKernel(kernel, {grid_x, grid_y, grid_z},
                                         {block_x, block_y, block_z}, arguments, dynamic_bytes,
                                         stream);
  });
}

CUresult cuFuncGetAttribute(int* value, CUfunction_attribute attribute, CUfunction function) {
  return function_call(__func__, function, [=](const void* kernel) {
    cudaFuncAttributes known{};
    if (const cudaError_t error = ::cudaFuncGetAttributes(&known, kernel)) return error;
    const int in_order[] = {known.maxThreadsPerBlock,
                            static_cast<int>(known.sharedSizeBytes),
                            static_cast<int>(known.constSizeBytes),
                            static_cast<int>(known.localSizeBytes),
                            known.numRegs,
                            known.ptxVersion,
                            known.binaryVersion,
                            known.cacheModeCA,
                            known.maxDynamicSharedSizeBytes,
                            known.preferredShmemCarveout};
    if (static_cast<std::size_t>(attribute) >= std::size(in_order)) return cudaErrorInvalidValue;
    return answer("cuFuncGetAttribute", value, in_order[attribute]);
  });
}

CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value) {
  return function_call(__func__, function, [=](const void* kernel) {
    if (attribute >= CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES)
      return ::cudaFuncSetAttribute(kernel, static_cast<cudaFuncAttribute>(attribute), value);
    return refuse_call(CUDA_ERROR_INVALID_VALUE, "this attribute can only be read",
                       "set only the limit of dynamic shared memory, or the carve-out");
  });
}

CUresult cuFuncSetCacheConfig(CUfunction function, CUfunc_cache preference) {
  return function_call(__func__, function, [=](const void* kernel) {
    return ::cudaFuncSetCacheConfig(kernel, static_cast<cudaFuncCache>(preference));
  });
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, CUfunction function,
                                                     int block_size, size_t dynamic_bytes) {
  return function_call(__func__, function, [=](const void* kernel) {
    return ::cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, block_size,
                                                           dynamic_bytes);
  });
}

CUresult cuOccupancyMaxPotentialBlockSize(int* min_grid_size, int* block_size, CUfunction function,
                                          CUoccupancyB2DSize bytes_for_size, size_t dynamic_bytes,
                                          int size_limit) {
  const auto bytes = [=](int size) {
    return bytes_for_size == nullptr ? dynamic_bytes : bytes_for_size(size);
  };
  return function_call(__func__, function, [=](const void* kernel) {
    if (min_grid_size == nullptr || block_size == nullptr)
      return refuse_null("cuOccupancyMaxPotentialBlockSize");
    return cudaOccupancyMaxPotentialBlockSizeVariableSMem(min_grid_size, block_size, kernel, bytes,
                                                          size_limit);
  });
}

}  // extern "C"
}  // namespace sim

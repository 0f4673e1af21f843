// The driver API loads and launches what NVRTC has compiled. The expected answers are from CUDA's
// documentation, and have not been compared with a card's. There it needs -lcuda -lnvrtc.
// It makes mistakes on purpose, so the simulator's reports and exit status are ignored.
#include <cuda.h>

#include <array>

#include "run_time_kernels.cuh"

bool holds(CUdeviceptr cells, std::array<int, 4> expected) {
  std::array<int, 4> found{};
  return cuMemcpyDtoH(found.data(), cells, sizeof found) == CUDA_SUCCESS && found == expected;
}

void launch(CUmodule module, CUdeviceptr cells) {
  CUfunction kernel = nullptr;
  EXPECT(cuModuleGetFunction(&kernel, module, "absent") == CUDA_ERROR_NOT_FOUND);
  OK(cuModuleGetFunction(&kernel, module, "reverse"));
  int value = 0;
  for (const auto attribute :
       {CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES}) {
    OK(cuFuncGetAttribute(&value, attribute, kernel));
    EXPECT(value == (attribute == CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES ? 16 : 128));
  }
  struct alignas(16) Pair {
    int first, second;
  };
  struct {
    char add;
    CUdeviceptr cells;
    Pair pair;
  } all{1, cells, {0, 100}};
  size_t bytes = sizeof all;
  void* each[] = {&all.add, &all.cells, &all.pair};
  void* extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, &all, CU_LAUNCH_PARAM_BUFFER_SIZE, &bytes,
                   CU_LAUNCH_PARAM_END};
  const int start[] = {1, 2, 3, 4};
  CUstream stream = nullptr;
  CUevent done = nullptr;
  OK(cuStreamCreate(&stream, CU_STREAM_DEFAULT));
  OK(cuEventCreate(&done, CU_EVENT_DISABLE_TIMING));
  OK(cuMemcpyHtoD(cells, start, sizeof start));
  OK(cuLaunchKernel(kernel, 1, 1, 1, 4, 1, 1, 0, stream, each, nullptr));
  OK(cuEventRecord(done, stream));
  OK(cuEventSynchronize(done));
  EXPECT(holds(cells, {181, 161, 141, 121}));
  OK(cuLaunchKernel(kernel, 1, 1, 1, 4, 1, 1, 0, nullptr, nullptr, extra));
  EXPECT(holds(cells, {2521, 2921, 3321, 3721}));
  EXPECT(cuLaunchKernel(kernel, 1, 1, 1, 4, 1, 1, 0, nullptr, each, extra) ==
         CUDA_ERROR_INVALID_VALUE);
  EXPECT(cuLaunchKernel(kernel, 1, 1, 1, 4, 1, 1, 0, nullptr, nullptr, nullptr) != CUDA_SUCCESS);
  EXPECT(cuLaunchKernel(kernel, 0, 1, 1, 4, 1, 1, 0, nullptr, each, nullptr) ==
         CUDA_ERROR_INVALID_VALUE);
  EXPECT(cuLaunchKernel(kernel, 1, 1, 1, 256, 1, 1, 0, nullptr, each, nullptr) != CUDA_SUCCESS);
  EXPECT(cuLaunchKernel(nullptr, 1, 1, 1, 4, 1, 1, 0, nullptr, each, nullptr) != CUDA_SUCCESS);
  CUcontext other = nullptr;
  OK(cuCtxCreate(&other, nullptr, 0, 0));
  EXPECT(cuLaunchKernel(kernel, 1, 1, 1, 4, 1, 1, 0, nullptr, each, nullptr) != CUDA_SUCCESS);
  OK(cuCtxDestroy(other));
  CUdeviceptr counter = 0;
  EXPECT(cuModuleGetGlobal(&counter, &bytes, module, "absent") == CUDA_ERROR_NOT_FOUND);
  OK(cuModuleGetGlobal(&counter, &bytes, module, "counter"));
  OK(cuMemcpyDtoH(&value, counter, bytes));
  EXPECT(value == 5 + 2 * 4);
  OK(cuEventDestroy(done));
  OK(cuStreamDestroy(stream));
}

void read_texture(CUfunction fetch, CUdeviceptr cells) {
  const float texels[] = {1, 2, 3, 4, 5, 6, 7, 8};
  const CUDA_ARRAY_DESCRIPTOR shape{4, 2, CU_AD_FORMAT_FLOAT, 1};
  CUDA_RESOURCE_DESC resource{};
  OK(cuArrayCreate(&resource.res.array.hArray, &shape));
  CUDA_MEMCPY2D copy{};
  copy.srcMemoryType = CU_MEMORYTYPE_HOST;
  copy.srcHost = texels;
  copy.srcPitch = copy.WidthInBytes = 16;
  copy.dstMemoryType = CU_MEMORYTYPE_ARRAY;
  copy.dstArray = resource.res.array.hArray;
  copy.Height = 2;
  OK(cuMemcpy2D(&copy));
  const CUDA_TEXTURE_DESC reading{};
  CUtexObject texture = 0;
  OK(cuTexObjectCreate(&texture, &resource, &reading, nullptr));
  void* each[] = {&cells, &texture};
  OK(cuLaunchKernel(fetch, 1, 1, 1, 4, 1, 1, 0, nullptr, each, nullptr));
  EXPECT(holds(cells, {5, 6, 7, 8}));
  OK(cuTexObjectDestroy(texture));
  OK(cuArrayDestroy(copy.dstArray));
}

int main() {
  std::string fetch_name;
  const std::string ptx = compile(fetch_name);
  CUdevice card = 0;
  CUcontext context = nullptr, current = nullptr;
  CUdeviceptr cells = 0, base = 0;
  size_t bytes = 0;
  EXPECT(cuDeviceGet(&card, 0) == CUDA_ERROR_NOT_INITIALIZED);
  EXPECT(cuMemAlloc(&cells, 16) == CUDA_ERROR_NOT_INITIALIZED);
  EXPECT(cuInit(1) == CUDA_ERROR_INVALID_VALUE);
  OK(cuInit(0));
  EXPECT(cuDeviceGet(&card, 99) == CUDA_ERROR_INVALID_DEVICE);
  OK(cuDeviceGet(&card, 0));
  EXPECT(cuMemAlloc(&cells, 16) == CUDA_ERROR_INVALID_CONTEXT);
  EXPECT(cuCtxPopCurrent(&current) == CUDA_ERROR_INVALID_CONTEXT);
  OK(cuCtxCreate(&context, nullptr, 0, card));
  OK(cuCtxPopCurrent(&current));
  EXPECT(current == context);
  EXPECT(cuCtxSynchronize() == CUDA_ERROR_INVALID_CONTEXT);
  OK(cuCtxPushCurrent(context));
  EXPECT(cuMemAlloc(&cells, 0) == CUDA_ERROR_INVALID_VALUE);
  OK(cuMemAlloc(&cells, 16));
  OK(cuMemGetAddressRange(&base, &bytes, cells + 5));
  EXPECT(base == cells && bytes == 16);
  EXPECT(cuMemGetAddressRange(&base, &bytes, 64) != CUDA_SUCCESS);
  OK(cuMemsetD32(cells, 70000, 4));
  OK(cuMemsetD16(cells + 4, 1, 2));
  EXPECT(cuMemsetD32(cells + 1, 0, 1) != CUDA_SUCCESS);
  EXPECT(holds(cells, {70000, 0x10001, 70000, 70000}));

  CUmodule module = nullptr;
  CUfunction fetch = nullptr;
  EXPECT(cuModuleLoad(&module, "absent.cubin") == CUDA_ERROR_FILE_NOT_FOUND);
  OK(cuModuleLoadData(&module, ptx.c_str()));
  launch(module, cells);
  OK(cuModuleGetFunction(&fetch, module, fetch_name.c_str()));
  read_texture(fetch, cells);
  OK(cuModuleUnload(module));
  OK(cuMemFree(cells));
  EXPECT(cuMemFree(cells) == CUDA_ERROR_INVALID_VALUE);
  OK(cuCtxDestroy(context));
  EXPECT(cuCtxSynchronize() == CUDA_ERROR_INVALID_CONTEXT);

  // The runtime makes the primary context current, and the driver's errors are not its own.
  OK(cudaFree(nullptr));
  OK(cuCtxGetCurrent(&current));
  OK(cuDevicePrimaryCtxRetain(&context, card));
  EXPECT(current == context);
  EXPECT(cuMemFree(64) == CUDA_ERROR_INVALID_VALUE);
  OK(cudaGetLastError());
  OK(cuDevicePrimaryCtxRelease(card));

  const char* name = "";
  OK(cuGetErrorName(CUDA_ERROR_INVALID_CONTEXT, &name));
  EXPECT(std::string(name) == "CUDA_ERROR_INVALID_CONTEXT");
  EXPECT(cuGetErrorString(static_cast<CUresult>(998), &name) == CUDA_ERROR_INVALID_VALUE);
  EXPECT(name == nullptr);
  std::printf("wrong answers: %d\n", wrong_answers);
  return wrong_answers == 0 ? 0 : 1;
}

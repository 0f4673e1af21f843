// Misuse of textures, surfaces and CUDA arrays, and of graphs that are built node by node.
#include "tests/sim/faults.hpp"

namespace {

template <class T>
__global__ void read_corner(cudaTextureObject_t texture, T* out) {
  *out = tex2D<T>(texture, 3, 3);
}
__global__ void write_then_fetch(cudaTextureObject_t texture, float* data) {
  data[0] = 1;
  data[1] = tex1Dfetch<float>(texture, 0);
}
__global__ void write_row(cudaSurfaceObject_t surface, int step) {
  surf2Dwrite(1, surface, static_cast<int>(threadIdx.x) * step, 0);
}
__global__ void set_cell(int* cell) { *cell = 1; }

// Four by four, of uchar4.
struct Picture {
  Picture() {
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<uchar4>();
    cudaMallocArray(&resource.res.array.array, &format, 4, 4, cudaArraySurfaceLoadStore);
    const cudaTextureDesc reading{};
    cudaCreateTextureObject(&texture, &resource, &reading, nullptr);
    cudaCreateSurfaceObject(&surface, &resource);
  }
  Picture(const Picture&) = delete;
  Picture& operator=(const Picture&) = delete;
  ~Picture() {
    cudaFreeArray(resource.res.array.array);
    cudaGetLastError();
  }

  void fill(size_t rows) const {
    const uchar4 black[32] = {};
    cudaMemcpy2DToArray(resource.res.array.array, 0, 0, black, 16, 16, rows,
                        cudaMemcpyHostToDevice);
    cudaGetLastError();
  }
  void read() { read_corner<<<1, 1>>>(texture, out.data()); }

  cudaResourceDesc resource{};
  cudaTextureObject_t texture = 0;
  cudaSurfaceObject_t surface = 0;
  DeviceBuffer<unsigned> out{1};
};

}  // namespace

TEST_CASE("a texture needs a live object, and live memory that has been written") {
  Picture picture;
  picture.fill(3);
  require_fault("uninitialized-read", "byte 60", [&] { picture.read(); });
  require_fault("invalid-copy", "needs 16 bytes by 5", [&] { picture.fill(5); });
  picture.fill(4);
  require_silence([&] { picture.read(); });
  DeviceBuffer<float> real(2);
  require_fault("invalid-call", "floats from a texture that gives integers",
                [&] { read_corner<<<1, 1>>>(picture.texture, real.data()); });
  require_fault("invalid-call", "tex1D or tex2D",
                [&] { write_then_fetch<<<1, 1>>>(picture.texture, real.data()); });
  require_fault("invalid-call", "never created", [&] { read_corner<<<1, 1>>>(0, real.data()); });

  cudaFreeArray(picture.resource.res.array.array);
  require_fault("use-after-free", "whose memory has been freed", [&] { picture.read(); });
  require_fault("use-after-free", "array that has been freed", [&] { picture.fill(4); });
  picture.resource = {};
  cudaDestroyTextureObject(picture.texture);
  require_fault("use-after-free", "it was destroyed here", [&] { picture.read(); });
}

TEST_CASE("a texture does not see what its own launch writes") {
  DeviceBuffer<float> data(zeros<float>(2));
  cudaResourceDesc line{};
  line.resType = cudaResourceTypeLinear;
  line.res.linear = {data.data(), cudaCreateChannelDesc<float>(), 3 * sizeof(float)};
  const cudaTextureDesc reading{};
  cudaTextureObject_t texture = 0;
  const auto create = [&] { cudaCreateTextureObject(&texture, &line, &reading, nullptr); };
  require_fault("out-of-bounds", "12 bytes overrun", create);
  cudaGetLastError();
  line.res.linear.sizeInBytes = 2 * sizeof(float);
  require_silence(create);
  require_fault("race", "may be stale", [&] { write_then_fetch<<<1, 1>>>(texture, data.data()); });
}

TEST_CASE("a surface's writes are checked") {
  const Picture picture;
  require_silence([&] { write_row<<<1, 4>>>(picture.surface, 4); });
  require_fault("out-of-bounds", "at (16,0,0)", [&] { write_row<<<1, 5>>>(picture.surface, 4); });
  require_fault("misaligned", "x is in bytes", [&] { write_row<<<1, 2>>>(picture.surface, 1); });
  require_fault("race", "writes", [&] { write_row<<<1, 2>>>(picture.surface, 0); });
}

TEST_CASE("a graph's nodes need dependencies, and live buffers") {
  int* cell = nullptr;
  cudaMalloc(&cell, sizeof(int));
  void* arguments[] = {&cell};
  const cudaKernelNodeParams kernel{reinterpret_cast<void*>(set_cell), 1, 1, 0, arguments, nullptr};
  const cudaMemsetParams pattern{cell, 0, 0, sizeof(int), 1, 1};
  cudaGraph_t graph = nullptr;
  cudaGraphNode_t fill = nullptr, set = nullptr;
  cudaGraphExec_t ready = nullptr;
  cudaGraphCreate(&graph, 0);
  cudaGraphAddMemsetNode(&fill, graph, nullptr, 0, &pattern);
  cudaGraphAddKernelNode(&set, graph, nullptr, 0, &kernel);
  const auto launch = [&] {
    if (cudaGraphInstantiate(&ready, graph) == cudaSuccess) cudaGraphLaunch(ready, nullptr);
    cudaGetLastError();
  };
  require_fault("missing-sync", "make one depend on the other", launch);
  cudaGraphAddDependencies(graph, &fill, &set, nullptr, 1);
  require_silence(launch);
  cudaFree(cell);
  require_fault("use-after-free", "a fill has been freed", launch);
  cudaGraphAddDependencies(graph, &set, &fill, nullptr, 1);
  require_fault("invalid-call", "cycle", launch);
  cudaGraphDestroy(graph);
  require_fault("invalid-call", "a node goes with its graph",
                [&] { cudaGraphExecKernelNodeSetParams(ready, set, &kernel); });
  cudaGetLastError();
}

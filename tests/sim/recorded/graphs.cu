// Graphs that are built node by node, changed, cloned and mixed with captures.
#include "probe.cuh"

__global__ void add(int* to, int amount) { *to += amount; }
__global__ void multiply(int* to, int factor) { *to *= factor; }

void CUDART_CB negate(void* cell) { *static_cast<int*>(cell) *= -1; }
void CUDART_CB ignore(cudaStream_t /*stream*/, cudaError_t /*status*/, void* /*data*/) {}

struct KernelCall {
  int* cell;
  int operand;
  void* arguments[2] = {&cell, &operand};

  cudaKernelNodeParams of(void (*kernel)(int*, int)) {
    return {reinterpret_cast<void*>(kernel), dim3(1), dim3(1), 0, arguments, nullptr};
  }
};

int *cells, *pinned;
cudaStream_t stream;

void run(cudaGraphExec_t ready) {
  CALL(cudaGraphLaunch(ready, stream));
  cudaStreamSynchronize(stream);
  SHOW(pinned[0], pinned[1]);
}

void show_shape(cudaGraph_t graph) {
  size_t nodes = 0, roots = 0, edges = 0;
  cudaGraphGetNodes(graph, nullptr, &nodes);
  cudaGraphGetRootNodes(graph, nullptr, &roots);
  cudaGraphGetEdges(graph, nullptr, nullptr, nullptr, &edges);
  SHOW(nodes, roots, edges);
}

// A fill, two branches, a copy and a callback. The callback is added first, and linked last.
void build_and_change() {
  cudaGraph_t graph, child, clone;
  cudaGraphNode_t fill, branches[2], inner, join, copy, host, other;
  cudaGraphCreate(&graph, 0);
  cudaGraphCreate(&child, 0);
  const cudaHostNodeParams callback{negate, pinned};
  CALL(cudaGraphAddHostNode(&host, graph, nullptr, 0, &callback));
  cudaMemsetParams pattern{cells, 0, 300, sizeof(int), 2, 1};
  CALL(cudaGraphAddMemsetNode(&fill, graph, nullptr, 0, &pattern));
  KernelCall call{cells, 5};
  cudaKernelNodeParams kernel = call.of(add);
  CALL(cudaGraphAddKernelNode(&branches[0], graph, &fill, 1, &kernel));
  call.cell = cells + 1;
  kernel = call.of(multiply);
  cudaGraphAddKernelNode(&inner, child, nullptr, 0, &kernel);
  CALL(cudaGraphAddChildGraphNode(&branches[1], graph, &fill, 1, child));
  CALL(cudaGraphAddEmptyNode(&join, graph, branches, 2));
  CALL(cudaGraphAddMemcpyNode1D(&copy, graph, &join, 1, pinned, cells, 8, cudaMemcpyDeviceToHost));
  CALL(cudaGraphAddDependencies(graph, &copy, &host, nullptr, 1));
  show_shape(graph);
  cudaGraphExec_t ready, second;
  CALL(cudaGraphInstantiate(&ready, graph));
  CALL(cudaGraphUpload(ready, stream));
  run(ready);

  call.cell = cells;
  call.operand = 2;
  CALL(cudaGraphKernelNodeSetParams(branches[0], &kernel));
  run(ready);
  cudaGraphExecUpdateResultInfo outcome{};
  CALL(cudaGraphExecUpdate(ready, graph, &outcome));
  run(ready);
  call.operand = 3;
  CALL(cudaGraphExecKernelNodeSetParams(ready, branches[0], &kernel));
  pattern.value = 7;
  CALL(cudaGraphExecMemsetNodeSetParams(ready, fill, &pattern));
  run(ready);
  CALL(cudaGraphNodeSetEnabled(ready, branches[0], 0));
  CALL(cudaGraphNodeSetEnabled(ready, host, 0));
  run(ready);
  cudaKernelNodeParams kept{};
  CALL(cudaGraphKernelNodeGetParams(branches[0], &kept));
  SHOW(kept.func == kernel.func, *static_cast<int*>(kept.kernelParams[1]));

  CALL(cudaGraphClone(&clone, graph));
  CALL(cudaGraphNodeFindInClone(&other, host, clone));
  CALL(cudaGraphDestroyNode(other));
  show_shape(clone);
  CALL(cudaGraphExecUpdate(ready, clone, &outcome));
  SHOW(outcome.result);
  cudaGraphInstantiate(&second, clone);
  run(second);

  CALL(cudaGraphKernelNodeGetParams(fill, &kept));
  CALL(cudaGraphAddEmptyNode(&other, graph, &inner, 1));
  const cudaGraphNode_t twice[] = {fill, fill};
  CALL(cudaGraphAddEmptyNode(&other, graph, twice, 2));
  CALL(cudaGraphAddDependencies(graph, &copy, &host, nullptr, 1));
  CALL(cudaGraphRemoveDependencies(graph, &fill, &host, nullptr, 1));
  CALL(cudaGraphExecKernelNodeSetParams(ready, inner, &kernel));
  kernel.blockDim.x = 2048;
  CALL(cudaGraphAddKernelNode(&other, graph, nullptr, 0, &kernel));
  pattern.elementSize = 8;
  CALL(cudaGraphAddMemsetNode(&other, graph, nullptr, 0, &pattern));
  pattern = {cells, 0, 0, 4, 2, 0};
  CALL(cudaGraphAddMemsetNode(&other, graph, nullptr, 0, &pattern));
  CALL(cudaGraphAddMemcpyNode1D(&other, graph, nullptr, 0, pinned, cells, 0, cudaMemcpyDefault));
  CALL(cudaGraphAddMemcpyNode1D(&other, graph, nullptr, 0, pinned, cells, 12, cudaMemcpyDefault));
  CALL(cudaGraphAddDependencies(graph, &host, &fill, nullptr, 1));
  CALL(cudaGraphInstantiate(&second, graph));
}

void mix_with_capture() {
  cudaGraph_t graph;
  cudaStreamCaptureStatus status;
  const cudaGraphNode_t* tips = nullptr;
  size_t count = 0;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaMemsetAsync(cells, 0, 8, stream);
  add<<<1, 1, 0, stream>>>(cells, 4);
  CALL(cudaStreamGetCaptureInfo(stream, &status, nullptr, &graph, &tips, nullptr, &count));
  KernelCall call{cells, 10};
  const cudaKernelNodeParams kernel = call.of(multiply);
  cudaGraphNode_t added, nodes[5];
  CALL(cudaGraphAddKernelNode(&added, graph, tips, count, &kernel));
  CALL(cudaStreamUpdateCaptureDependencies(stream, &added, nullptr, 1,
                                           cudaStreamSetCaptureDependencies));
  cudaMemcpyAsync(pinned, cells, 8, cudaMemcpyDeviceToHost, stream);
  CALL(cudaStreamEndCapture(stream, &graph));
  show_shape(graph);
  count = 5;
  cudaGraphGetNodes(graph, nodes, &count);
  for (size_t i = 0; i < count; ++i) {
    cudaGraphNodeType type;
    cudaGraphNodeGetType(nodes[i], &type);
    SHOW(type);
  }
  cudaGraphExec_t ready;
  cudaGraphInstantiate(&ready, graph);
  run(ready);

  cudaEvent_t event;
  cudaEventCreate(&event);
  CALL(cudaGraphAddEventRecordNode(&added, graph, &nodes[3], 1, event));
  cudaGraphInstantiate(&ready, graph);
  pinned[0] = 0;
  cudaGraphLaunch(ready, stream);
  CALL(cudaEventSynchronize(event));
  SHOW(pinned[0]);
  cudaStreamSynchronize(stream);

  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  CALL(cudaGraphLaunch(ready, stream));
  CALL(cudaStreamEndCapture(stream, &graph));
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  CALL(cudaStreamAddCallback(stream, ignore, nullptr, 0));
  CALL(cudaStreamEndCapture(stream, &graph));
}

int main() {
  cudaMalloc(&cells, 2 * sizeof(int));
  cudaMallocHost(&pinned, 2 * sizeof(int));
  cudaStreamCreate(&stream);
  build_and_change();
  mix_with_capture();
}

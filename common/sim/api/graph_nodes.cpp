// The API calls that add a graph's nodes, and that read and change the work of one.
#include "api/arrays.hpp"
#include "api/call.hpp"
#include "api/graph.hpp"

namespace sim {
namespace {

// Each of these checks a node's parameters and makes its operation.

cudaError_t prepare(const char* /*call*/, const cudaKernelNodeParams& work, Operation& made) {
  return prepare_kernel_node(work, made);
}

cudaError_t prepare(const char* /*call*/, const cudaHostNodeParams& work, Operation& made) {
  return prepare_host_node(work, made);
}

cudaError_t prepare(const char* call, const cudaMemcpy3DParms& work, Operation& made) {
  Transfer transfer{call, {}, 0, 0, nullptr, true};
  Rows from{};
  if (const cudaError_t error = resolve_copy(work, transfer, from)) return error;
  if (transfer.is_empty())
    return refuse_node("this node would copy nothing",
                       "give each side of the extent as at least 1");
  if (const cudaError_t error = check_copy(transfer, from, work.kind)) return error;
  transfer.call = "a copy";
  made = copy_node(transfer, from, work.kind);
  made.parameters = work;
  return cudaSuccess;
}

cudaError_t prepare(const char* call, const cudaMemsetParams& work, Operation& made) {
  Transfer transfer{
      call, {work.dst, work.pitch}, work.width * work.elementSize, work.height, nullptr, true};
  if (transfer.is_empty() || work.elementSize == 3 || work.elementSize > 4 ||
      address_of(work.dst) % work.elementSize != 0) {
    return refuse_node(text("this node would fill ", work.width, " by ", work.height,
                            " elements of ", count_of(work.elementSize, "byte")),
                       "an element has 1, 2 or 4 bytes, at a multiple of its size, and a single "
                       "row has a height of 1");
  }
  if (const cudaError_t error = check_fill(transfer)) return error;
  transfer.call = "a fill";
  made = fill_node(transfer, {static_cast<int>(work.value), work.elementSize});
  return cudaSuccess;
}

using Preparation = std::function<cudaError_t(Operation&)>;

template <class Parameters>
Preparation from_parameters(const char* call, const Parameters* work) {
  return [=](Operation& made) {
    return work != nullptr ? prepare(call, *work, made)
                           : refuse_node(text(call, " is given no parameters"),
                                         "pass the address of their struct");
  };
}

Preparation for_event(cudaGraphNodeType type, cudaEvent_t event,
                      cudaError_t (*use)(Stream&, cudaEvent_t)) {
  return [=](Operation& made) {
    made = {type, [=](Stream& stream) { return use(stream, event); }};
    return device().timeline.find(event) == nullptr ? refuse_event() : cudaSuccess;
  };
}

cudaMemcpy3DParms one_row(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind) {
  return {nullptr,       {},  {const_cast<void*>(from), bytes, bytes, 1},
          nullptr,       {},  {to, bytes, bytes, 1},
          {bytes, 1, 1}, kind};
}

cudaError_t add_prepared(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
                         std::size_t count, const Preparation& preparation) {
  return with_graph(graph, [&](NodeList&) {
    if (node == nullptr) return refuse_null("a call that adds a node");
    if (const cudaError_t error = check_nodes(graph, after, count)) return error;
    Operation operation;
    if (const cudaError_t error = preparation(operation)) return error;
    *node = add_node(graph, std::move(operation), {after, after + count});
    return cudaSuccess;
  });
}

cudaError_t refuse_node_type() {
  return refuse_node("this call is for another kind of node",
                     "ask for the node's kind with cudaGraphNodeGetType");
}

// In the instantiated graph if one is given, and otherwise in the node's own.
cudaError_t set_prepared(const cudaGraphExec_t* ready, cudaGraphNode_t node,
                         const Preparation& preparation) {
  return with_node(node, [&](GraphNode& found) {
    Operation operation;
    if (const cudaError_t error = preparation(operation)) return error;
    if (operation.type != found.operation.type) return refuse_node_type();
    if (ready != nullptr) return replace_in_ready_graph(*ready, node, std::move(operation));
    found.operation = std::move(operation);
    return cudaSuccess;
  });
}

template <class Parameters>
cudaError_t get_parameters(const char* call, cudaGraphNode_t node, Parameters* work) {
  return with_node(node, [=](GraphNode& found) {
    const Operation& operation = found.operation;
    if (operation.type == cudaGraphNodeTypeKernel && !operation.parameters.has_value()) {
      end_program({Kind::kUnsupported, here(),
                   "the simulator cannot give the parameters of a node that cuBLAS made",
                   "run this on a GPU"});
    }
    const auto* kept = std::any_cast<Parameters>(&operation.parameters);
    return kept == nullptr ? refuse_node_type() : answer(call, work, *kept);
  });
}

}  // namespace

extern "C" {

cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                   const cudaGraphNode_t* after, size_t count,
                                   const cudaKernelNodeParams* work) {
  return add_prepared(node, graph, after, count, from_parameters(__func__, work));
}

cudaError_t cudaGraphAddMemcpyNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                   const cudaGraphNode_t* after, size_t count,
                                   const cudaMemcpy3DParms* work) {
  return add_prepared(node, graph, after, count, from_parameters(__func__, work));
}

cudaError_t cudaGraphAddMemcpyNode1D(cudaGraphNode_t* node, cudaGraph_t graph,
                                     const cudaGraphNode_t* after, size_t count, void* to,
                                     const void* from, size_t bytes, cudaMemcpyKind kind) {
  const cudaMemcpy3DParms work = one_row(to, from, bytes, kind);
  return add_prepared(node, graph, after, count, from_parameters(__func__, &work));
}

cudaError_t cudaGraphAddMemsetNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                   const cudaGraphNode_t* after, size_t count,
                                   const cudaMemsetParams* work) {
  return add_prepared(node, graph, after, count, from_parameters(__func__, work));
}

cudaError_t cudaGraphAddHostNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                 const cudaGraphNode_t* after, size_t count,
                                 const cudaHostNodeParams* work) {
  return add_prepared(node, graph, after, count, from_parameters(__func__, work));
}

cudaError_t cudaGraphAddChildGraphNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                       const cudaGraphNode_t* after, size_t count,
                                       cudaGraph_t child) {
  return add_prepared(node, graph, after, count, [=](Operation& made) {
    if (graphs().lists.count(child) == 0) return refuse_graph();
    made = {cudaGraphNodeTypeGraph, nullptr, clone_graph(child)};
    return cudaSuccess;
  });
}

cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                  const cudaGraphNode_t* after, size_t count) {
  return add_prepared(node, graph, after, count, [](Operation&) { return cudaSuccess; });
}

cudaError_t cudaGraphAddEventRecordNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                        const cudaGraphNode_t* after, size_t count,
                                        cudaEvent_t event) {
  return add_prepared(node, graph, after, count,
                      for_event(cudaGraphNodeTypeEventRecord, event, record_event));
}

cudaError_t cudaGraphAddEventWaitNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                      const cudaGraphNode_t* after, size_t count,
                                      cudaEvent_t event) {
  return add_prepared(node, graph, after, count,
                      for_event(cudaGraphNodeTypeWaitEvent, event, wait_for_event));
}

cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t node, cudaKernelNodeParams* work) {
  return get_parameters(__func__, node, work);
}

cudaError_t cudaGraphMemcpyNodeGetParams(cudaGraphNode_t node, cudaMemcpy3DParms* work) {
  return get_parameters(__func__, node, work);
}

cudaError_t cudaGraphMemsetNodeGetParams(cudaGraphNode_t node, cudaMemsetParams* work) {
  return get_parameters(__func__, node, work);
}

cudaError_t cudaGraphHostNodeGetParams(cudaGraphNode_t node, cudaHostNodeParams* work) {
  return get_parameters(__func__, node, work);
}

cudaError_t cudaGraphChildGraphNodeGetGraph(cudaGraphNode_t node, cudaGraph_t* child) {
  return get_parameters(__func__, node, child);
}

cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node, const cudaKernelNodeParams* work) {
  return set_prepared(nullptr, node, from_parameters(__func__, work));
}

cudaError_t cudaGraphMemcpyNodeSetParams(cudaGraphNode_t node, const cudaMemcpy3DParms* work) {
  return set_prepared(nullptr, node, from_parameters(__func__, work));
}

cudaError_t cudaGraphMemcpyNodeSetParams1D(cudaGraphNode_t node, void* to, const void* from,
                                           size_t bytes, cudaMemcpyKind kind) {
  const cudaMemcpy3DParms work = one_row(to, from, bytes, kind);
  return set_prepared(nullptr, node, from_parameters(__func__, &work));
}

cudaError_t cudaGraphMemsetNodeSetParams(cudaGraphNode_t node, const cudaMemsetParams* work) {
  return set_prepared(nullptr, node, from_parameters(__func__, work));
}

cudaError_t cudaGraphHostNodeSetParams(cudaGraphNode_t node, const cudaHostNodeParams* work) {
  return set_prepared(nullptr, node, from_parameters(__func__, work));
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t ready, cudaGraphNode_t node,
                                             const cudaKernelNodeParams* work) {
  return set_prepared(&ready, node, from_parameters(__func__, work));
}

cudaError_t cudaGraphExecMemcpyNodeSetParams(cudaGraphExec_t ready, cudaGraphNode_t node,
                                             const cudaMemcpy3DParms* work) {
  return set_prepared(&ready, node, from_parameters(__func__, work));
}

cudaError_t cudaGraphExecMemcpyNodeSetParams1D(cudaGraphExec_t ready, cudaGraphNode_t node,
                                               void* to, const void* from, size_t bytes,
                                               cudaMemcpyKind kind) {
  const cudaMemcpy3DParms work = one_row(to, from, bytes, kind);
  return set_prepared(&ready, node, from_parameters(__func__, &work));
}

cudaError_t cudaGraphExecMemsetNodeSetParams(cudaGraphExec_t ready, cudaGraphNode_t node,
                                             const cudaMemsetParams* work) {
  return set_prepared(&ready, node, from_parameters(__func__, work));
}

cudaError_t cudaGraphExecHostNodeSetParams(cudaGraphExec_t ready, cudaGraphNode_t node,
                                           const cudaHostNodeParams* work) {
  return set_prepared(&ready, node, from_parameters(__func__, work));
}

}  // extern "C"
}  // namespace sim

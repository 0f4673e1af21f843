// Graphs, as a capture or a program's own calls build them.
#pragma once

#include <map>

#include "api/call.hpp"
#include "api/capture.hpp"

namespace sim {

using NodeList = std::vector<cudaGraphNode_t>;

struct GraphNode {
  cudaGraph_t graph;
  Operation operation;
  NodeList after;
  cudaGraphNode_t cloned_from = nullptr;
};

// Handles are never used twice, so a stale or uninitialised one is recognised.
struct Graphs {
  std::map<cudaGraph_t, NodeList> lists;  // each in the order in which its nodes were added
  std::map<cudaGraphNode_t, GraphNode> nodes;
  Address last_handle = 0x6a0000;

  template <class Handle>
  Handle new_handle() {
    return reinterpret_cast<Handle>(++last_handle);
  }
};

inline Graphs& graphs() { return lasting<Graphs>(); }

inline bool is_among(const NodeList& nodes, cudaGraphNode_t node) {
  return std::find(nodes.begin(), nodes.end(), node) != nodes.end();
}

cudaGraph_t create_graph();
cudaGraph_t clone_graph(cudaGraph_t graph);
void destroy_graph(cudaGraph_t graph);
cudaGraphNode_t add_node(cudaGraph_t graph, Operation operation, NodeList after);

cudaError_t refuse_graph();
cudaError_t refuse_node(const std::string& problem, const std::string& cure);
cudaError_t with_graph(cudaGraph_t graph, Body<NodeList&> body);
cudaError_t with_node(cudaGraphNode_t node, Body<GraphNode&> body);
// That each is a node of the graph, and is named once.
cudaError_t check_nodes(cudaGraph_t graph, const cudaGraphNode_t* nodes, std::size_t count);

// Changes what an instantiated graph does for one node.
cudaError_t replace_in_ready_graph(cudaGraphExec_t ready, cudaGraphNode_t node,
                                   Operation operation);

}  // namespace sim

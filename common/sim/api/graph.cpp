// The API calls that make graphs, and that change and describe their shape.
#include "api/graph.hpp"

#include <cstdio>

#include "api/call.hpp"

namespace sim {
namespace {

void remove_from(NodeList& nodes, cudaGraphNode_t node) {
  nodes.erase(std::remove(nodes.begin(), nodes.end(), node), nodes.end());
}

NodeList& dependencies_of(cudaGraphNode_t node) { return graphs().nodes.at(node).after; }

void destroy_node(cudaGraphNode_t node) {
  const Operation& operation = graphs().nodes.at(node).operation;
  if (operation.type == cudaGraphNodeTypeGraph) destroy_graph(operation.child());
  graphs().nodes.erase(node);
}

// With no room given, only the count is wanted.
cudaError_t list_nodes(const char* call, const NodeList& found, cudaGraphNode_t* nodes,
                       std::size_t* count) {
  if (count == nullptr) return refuse_null(call);
  for (std::size_t i = 0; nodes != nullptr && i < *count; ++i)
    nodes[i] = i < found.size() ? found[i] : nullptr;
  *count = nodes == nullptr ? found.size() : std::min(*count, found.size());
  return cudaSuccess;
}

cudaError_t change_edges(cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
                         std::size_t count, bool adds) {
  return with_graph(graph, [=](NodeList&) {
    for (std::size_t i = 0; i < count; ++i) {
      const cudaGraphNode_t ends[] = {from == nullptr ? nullptr : from[i],
                                      to == nullptr ? nullptr : to[i]};
      if (const cudaError_t error = check_nodes(graph, ends, 2)) return error;
      NodeList& after = dependencies_of(ends[1]);
      if (is_among(after, ends[0]) == adds) {
        return refuse_node(
            adds ? "the graph has this dependency already" : "the graph has no such dependency",
            "each goes from the earlier node to the later, and exists once");
      }
      adds ? after.push_back(ends[0]) : remove_from(after, ends[0]);
    }
    return cudaSuccess;
  });
}

}  // namespace

cudaGraph_t create_graph() {
  const auto graph = graphs().new_handle<cudaGraph_t>();
  graphs().lists[graph] = {};
  return graph;
}

cudaGraph_t clone_graph(cudaGraph_t graph) {
  const cudaGraph_t clone = create_graph();
  std::map<cudaGraphNode_t, cudaGraphNode_t> copies;
  for (const cudaGraphNode_t node : graphs().lists.at(graph)) {
    Operation operation = graphs().nodes.at(node).operation;
    if (operation.type == cudaGraphNodeTypeGraph)
      operation.parameters = clone_graph(operation.child());
    copies[node] = add_node(clone, std::move(operation), dependencies_of(node));
  }
  for (const auto& [original, copy] : copies) {
    graphs().nodes.at(copy).cloned_from = original;
    for (cudaGraphNode_t& earlier : dependencies_of(copy)) earlier = copies.at(earlier);
  }
  return clone;
}

void destroy_graph(cudaGraph_t graph) {
  for (const cudaGraphNode_t node : graphs().lists.at(graph)) destroy_node(node);
  graphs().lists.erase(graph);
}

cudaGraphNode_t add_node(cudaGraph_t graph, Operation operation, NodeList after) {
  const auto node = graphs().new_handle<cudaGraphNode_t>();
  graphs().nodes[node] = {graph, std::move(operation), std::move(after)};
  graphs().lists.at(graph).push_back(node);
  return node;
}

cudaError_t refuse_node(const std::string& problem, const std::string& cure) {
  return refuse(cudaErrorInvalidValue, {Kind::kInvalidCall, here(), problem, cure});
}

cudaError_t refuse_graph() {
  return refuse_node("this graph was never made, or has been destroyed",
                     "capture or create it, instantiate it, and destroy it after its last launch");
}

cudaError_t with_graph(cudaGraph_t graph, Body<NodeList&> body) {
  return api_call([&] {
    const auto found = graphs().lists.find(graph);
    return found == graphs().lists.end() ? refuse_graph() : body(found->second);
  });
}

cudaError_t with_node(cudaGraphNode_t node, Body<GraphNode&> body) {
  return api_call([&] {
    const auto found = graphs().nodes.find(node);
    if (found != graphs().nodes.end()) return body(found->second);
    return refuse_node(
        "this node was never added, or has been destroyed",
        "a node goes with its graph: keep the graph for as long as you name its nodes");
  });
}

cudaError_t check_nodes(cudaGraph_t graph, const cudaGraphNode_t* nodes, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    const auto found = graphs().nodes.find(nodes == nullptr ? nullptr : nodes[i]);
    if (found == graphs().nodes.end() || found->second.graph != graph)
      return refuse_node(
          "a dependency names something that is not a node of this graph",
          "add a node before those that follow it, and make the count agree with the list");
    if (std::find(nodes, nodes + i, nodes[i]) != nodes + i)
      return refuse_node("these dependencies name one node twice",
                         "clear the list before filling it for the next node");
  }
  return cudaSuccess;
}

extern "C" {

cudaError_t cudaGraphCreate(cudaGraph_t* graph, unsigned flags) {
  return api_call([=] {
    return flags != 0 ? refuse_flags("cudaGraphCreate", flags)
                      : answer("cudaGraphCreate", graph, create_graph());
  });
}

cudaError_t cudaGraphClone(cudaGraph_t* clone, cudaGraph_t graph) {
  return with_graph(graph,
                    [=](NodeList&) { return answer("cudaGraphClone", clone, clone_graph(graph)); });
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
  return with_graph(graph, [=](NodeList&) {
    const bool is_child =
        std::any_of(graphs().nodes.begin(), graphs().nodes.end(), [=](const auto& entry) {
          const Operation& operation = entry.second.operation;
          return operation.type == cudaGraphNodeTypeGraph && operation.child() == graph;
        });
    if (is_child || is_being_captured(graph))
      return refuse_node("this graph belongs to a node or to a capture",
                         "destroy its parent instead, or end the capture first");
    destroy_graph(graph);
    return cudaSuccess;
  });
}

cudaError_t cudaGraphDestroyNode(cudaGraphNode_t node) {
  return with_node(node, [=](GraphNode& found) {
    if (is_being_captured(found.graph))
      return refuse_node("this node's graph is being captured", "end the capture first");
    NodeList& others = graphs().lists.at(found.graph);
    remove_from(others, node);
    for (const cudaGraphNode_t other : others) remove_from(dependencies_of(other), node);
    destroy_node(node);
    return cudaSuccess;
  });
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t* from,
                                     const cudaGraphNode_t* to, NoEdgeData, size_t count) {
  return change_edges(graph, from, to, count, true);
}

cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t* from,
                                        const cudaGraphNode_t* to, NoEdgeData, size_t count) {
  return change_edges(graph, from, to, count, false);
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
  return with_graph(
      graph, [=](NodeList& all) { return list_nodes("cudaGraphGetNodes", all, nodes, count); });
}

cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
  return with_graph(graph, [=](NodeList& all) {
    NodeList roots;
    for (const cudaGraphNode_t node : all) {
      if (dependencies_of(node).empty()) roots.push_back(node);
    }
    return list_nodes("cudaGraphGetRootNodes", roots, nodes, count);
  });
}

cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t* from, cudaGraphNode_t* to,
                              NoEdgeData, size_t* count) {
  return with_graph(graph, [=](NodeList& all) {
    const char* call = "cudaGraphGetEdges";
    if (count == nullptr) return refuse_null(call);
    NodeList starts, ends;
    for (const cudaGraphNode_t node : all) {
      for (const cudaGraphNode_t earlier : dependencies_of(node)) {
        starts.push_back(earlier);
        ends.push_back(node);
      }
    }
    std::size_t room = *count;
    list_nodes(call, starts, from, &room);
    return list_nodes(call, ends, to, count);
  });
}

cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t* nodes, NoEdgeData,
                                         size_t* count) {
  return with_node(node, [=](GraphNode& found) {
    return list_nodes("cudaGraphNodeGetDependencies", found.after, nodes, count);
  });
}

cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t* nodes, NoEdgeData,
                                           size_t* count) {
  return with_node(node, [=](GraphNode& found) {
    NodeList later;
    for (const cudaGraphNode_t other : graphs().lists.at(found.graph)) {
      if (is_among(dependencies_of(other), node)) later.push_back(other);
    }
    return list_nodes("cudaGraphNodeGetDependentNodes", later, nodes, count);
  });
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, cudaGraphNodeType* type) {
  return with_node(node, [=](GraphNode& found) {
    return answer("cudaGraphNodeGetType", type, found.operation.type);
  });
}

cudaError_t cudaGraphNodeFindInClone(cudaGraphNode_t* copy, cudaGraphNode_t node,
                                     cudaGraph_t clone) {
  return with_graph(clone, [=](NodeList& all) {
    for (const cudaGraphNode_t other : all) {
      if (node != nullptr && graphs().nodes.at(other).cloned_from == node)
        return answer("cudaGraphNodeFindInClone", copy, other);
    }
    return refuse_node("this graph holds no copy of the node",
                       "pass the original node, and then the clone");
  });
}

// It draws each node's kind and dependencies, whatever the flags ask for.
cudaError_t cudaGraphDebugDotPrint(cudaGraph_t graph, const char* path, unsigned /*flags*/) {
  return with_graph(graph, [=](NodeList& all) {
    constexpr const char* kLabels[] = {"kernel",      "copy",  "fill",           "host",
                                       "child graph", "empty", "wait for event", "record event"};
    std::FILE* file = path == nullptr ? nullptr : std::fopen(path, "w");
    if (file == nullptr) return cudaErrorOperatingSystem;
    std::string dot = "digraph dot {\n";
    for (const cudaGraphNode_t node : all) {
      dot += text(address_of(node), " [label=\"", kLabels[graphs().nodes.at(node).operation.type],
                  "\"];\n");
      for (const cudaGraphNode_t earlier : dependencies_of(node))
        dot += text(address_of(earlier), " -> ", address_of(node), ";\n");
    }
    const bool is_written = std::fprintf(file, "%s}\n", dot.c_str()) > 0;
    return std::fclose(file) == 0 && is_written ? cudaSuccess : cudaErrorOperatingSystem;
  });
}

}  // extern "C"
}  // namespace sim

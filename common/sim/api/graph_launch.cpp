// Instantiating, updating and launching graphs. Nodes that no dependency orders run in different
// streams, so the checks find branches that share bytes.
#include <set>

#include "api/call.hpp"
#include "api/graph.hpp"

namespace sim {
namespace {

struct ReadyGraph {
  struct Step {
    cudaGraphNode_t node;
    cudaGraphNodeType type;
    StreamWork work;
    std::vector<std::size_t> after;  // places in `steps`
    std::size_t branch = 0;          // 0 is the stream that launches the graph
    bool is_enabled = true;
    std::shared_ptr<ReadyGraph> child{};
  };

  std::vector<Step> steps;         // as the nodes were added
  std::vector<std::size_t> order;  // in which they run
  std::vector<cudaStream_t> side_streams;
  Clock last_launch;

  ReadyGraph() = default;
  ReadyGraph(const ReadyGraph&) = delete;
  ReadyGraph& operator=(const ReadyGraph&) = delete;
  ~ReadyGraph() {
    for (const cudaStream_t stream : side_streams) device().timeline.destroy(stream);
  }
};

using ReadyGraphs = std::map<cudaGraphExec_t, ReadyGraph>;

// The earliest step that can run goes next. It returns false if there is a cycle.
bool put_in_order(ReadyGraph& ready) {
  const std::size_t count = ready.steps.size();
  std::vector<std::vector<std::size_t>> followers(count);
  std::vector<std::size_t> awaited(count);
  std::set<std::size_t> runnable;
  for (std::size_t i = 0; i < count; ++i) {
    for (const std::size_t earlier : ready.steps[i].after) followers[earlier].push_back(i);
    awaited[i] = ready.steps[i].after.size();
    if (awaited[i] == 0) runnable.insert(i);
  }
  while (!runnable.empty()) {
    ready.order.push_back(*runnable.begin());
    runnable.erase(runnable.begin());
    for (const std::size_t later : followers[ready.order.back()]) {
      if (--awaited[later] == 0) runnable.insert(later);
    }
  }
  return ready.order.size() == count;
}

// A step joins the first branch whose work so far it follows anyway.
void share_out(ReadyGraph& ready) {
  std::vector<Clock> follows(ready.steps.size());
  Clock lengths;
  for (const std::size_t i : ready.order) {
    ReadyGraph::Step& step = ready.steps[i];
    for (const std::size_t earlier : step.after) merge(follows[i], follows[earlier]);
    while (step.branch < lengths.size() &&
           !has_passed(follows[i], step.branch, lengths[step.branch]))
      ++step.branch;
    if (step.branch == lengths.size()) lengths.push_back(0);
    follows[i].resize(lengths.size());
    follows[i][step.branch] = ++lengths[step.branch];
  }
  while (ready.side_streams.size() + 1 < lengths.size())
    ready.side_streams.push_back(device().timeline.create_graph_branch());
}

std::vector<ReadyGraph::Step> steps_of(const NodeList& nodes) {
  std::vector<ReadyGraph::Step> steps;
  for (const cudaGraphNode_t handle : nodes) {
    const GraphNode& node = graphs().nodes.at(handle);
    steps.push_back({handle, node.operation.type, node.operation.work, {}});
    // Handles rise, so the list is sorted.
    for (const cudaGraphNode_t earlier : node.after)
      steps.back().after.push_back(std::lower_bound(nodes.begin(), nodes.end(), earlier) -
                                   nodes.begin());
  }
  return steps;
}

const NodeList& child_nodes(cudaGraphNode_t node) {
  return graphs().lists.at(graphs().nodes.at(node).operation.child());
}

bool instantiate(const NodeList& nodes, ReadyGraph& ready) {
  ready.steps = steps_of(nodes);
  for (ReadyGraph::Step& step : ready.steps) {
    if (step.type != cudaGraphNodeTypeGraph) continue;
    step.child = std::make_shared<ReadyGraph>();
    if (!instantiate(child_nodes(step.node), *step.child)) return false;
  }
  if (!put_in_order(ready)) return false;
  share_out(ready);
  return true;
}

// Nodes are paired in the order in which they were added.
cudaGraphExecUpdateResultInfo update(ReadyGraph& ready, const NodeList& nodes, bool is_trial) {
  std::vector<ReadyGraph::Step> steps = steps_of(nodes);
  if (steps.size() != ready.steps.size())
    return {cudaGraphExecUpdateErrorTopologyChanged, nullptr, nullptr};
  for (std::size_t i = 0; i < steps.size(); ++i) {
    ReadyGraph::Step& old = ready.steps[i];
    if (steps[i].after != old.after)
      return {cudaGraphExecUpdateErrorTopologyChanged, nodes[i], nullptr};
    if (steps[i].type != old.type)
      return {cudaGraphExecUpdateErrorNodeTypeChanged, nodes[i], nullptr};
    if (!is_trial) old.work = std::move(steps[i].work);
    if (old.child == nullptr) continue;
    const cudaGraphExecUpdateResultInfo inner = update(*old.child, child_nodes(nodes[i]), is_trial);
    if (inner.result != cudaGraphExecUpdateSuccess) return inner;
  }
  return {};
}

cudaError_t replay(ReadyGraph& ready, Stream& origin) {
  Timeline& timeline = device().timeline;
  std::vector<Stream*> streams{&origin};
  for (const cudaStream_t handle : ready.side_streams) streams.push_back(timeline.find(handle));
  if (std::count(streams.begin(), streams.end(), nullptr) != 0) return refuse_graph();
  // Launches of one graph never overlap.
  merge(origin.clock, ready.last_launch);
  timeline.advance(origin);
  for (Stream* stream : streams) merge(stream->clock, origin.clock);
  std::vector<Clock> ends(ready.steps.size());
  for (const std::size_t i : ready.order) {
    const ReadyGraph::Step& step = ready.steps[i];
    Stream& stream = *streams[step.branch];
    for (const std::size_t earlier : step.after) merge(stream.clock, ends[earlier]);
    cudaError_t error = step.child == nullptr ? cudaSuccess : replay(*step.child, stream);
    if (step.work && step.is_enabled) error = step.work(stream);
    if (error != cudaSuccess) return error;
    ends[i] = stream.clock;
  }
  for (const Stream* stream : streams) merge(origin.clock, stream->clock);
  timeline.advance(origin);
  ready.last_launch = origin.clock;
  return cudaSuccess;
}

cudaError_t with_ready_graph(cudaGraphExec_t ready, Body<ReadyGraph&> body) {
  return api_call([&] {
    const auto found = lasting<ReadyGraphs>().find(ready);
    return found == lasting<ReadyGraphs>().end() ? refuse_graph() : body(found->second);
  });
}

ReadyGraph::Step* find_step(ReadyGraph& ready, cudaGraphNode_t node) {
  for (ReadyGraph::Step& step : ready.steps) {
    if (step.node == node) return &step;
    if (ReadyGraph::Step* inner = step.child == nullptr ? nullptr : find_step(*step.child, node))
      return inner;
  }
  return nullptr;
}

cudaError_t with_step(cudaGraphExec_t ready, cudaGraphNode_t node, Body<ReadyGraph::Step&> body) {
  return with_ready_graph(ready, [&](ReadyGraph& found) {
    if (ReadyGraph::Step* step = find_step(found, node)) return body(*step);
    return refuse_node("this node was not in the graph when that was instantiated",
                       "name a node of the very graph that cudaGraphInstantiate was given");
  });
}

}  // namespace

cudaError_t replace_in_ready_graph(cudaGraphExec_t ready, cudaGraphNode_t node,
                                   Operation operation) {
  return with_step(ready, node, [&](ReadyGraph::Step& step) {
    step.work = std::move(operation.work);
    return cudaSuccess;
  });
}

extern "C" {

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* ready, cudaGraph_t graph,
                                 unsigned long long /*flags*/) {
  return with_graph(graph, [=](NodeList& nodes) {
    if (ready == nullptr) return refuse_null("cudaGraphInstantiate");
    const auto handle = graphs().new_handle<cudaGraphExec_t>();
    if (instantiate(nodes, lasting<ReadyGraphs>()[handle]))
      return answer("cudaGraphInstantiate", ready, handle);
    lasting<ReadyGraphs>().erase(handle);
    return refuse_node("this graph's dependencies form a cycle",
                       "each dependency goes from the earlier node to the later");
  });
}

cudaError_t cudaGraphUpload(cudaGraphExec_t ready, cudaStream_t stream) {
  return with_ready_graph(ready, [=](ReadyGraph&) {
    return with_stream(stream,
                       [](Stream& queue) { return forbid_in_capture(queue, "cudaGraphUpload"); });
  });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t ready, cudaStream_t stream) {
  return with_ready_graph(ready, [=](ReadyGraph& found) {
    if (is_capturing(stream))
      return forbid_in_capture(*device().timeline.find(stream), "cudaGraphLaunch");
    return enqueue(stream, [&](Stream& queue) { return replay(found, queue); });
  });
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t ready) {
  return with_ready_graph(ready, [=](ReadyGraph&) {
    lasting<ReadyGraphs>().erase(ready);
    return cudaSuccess;
  });
}

// A program may try this and instantiate afresh if it fails, so a failure is no fault.
cudaError_t cudaGraphExecUpdate(cudaGraphExec_t ready, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo* outcome) {
  return with_ready_graph(ready, [=](ReadyGraph& found) {
    if (outcome == nullptr) return refuse_null("cudaGraphExecUpdate");
    const auto nodes = graphs().lists.find(graph);
    if (nodes == graphs().lists.end()) return refuse_graph();
    *outcome = update(found, nodes->second, true);
    if (outcome->result != cudaGraphExecUpdateSuccess) return cudaErrorGraphExecUpdateFailure;
    update(found, nodes->second, false);
    return cudaSuccess;
  });
}

cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t ready, cudaGraphNode_t node,
                                    unsigned is_enabled) {
  return with_step(ready, node, [=](ReadyGraph::Step& step) {
    if (step.type > cudaGraphNodeTypeMemset)
      return refuse_node("this kind of node cannot be disabled",
                         "disable only kernels, copies and fills");
    step.is_enabled = is_enabled != 0;
    return cudaSuccess;
  });
}

cudaError_t cudaGraphNodeGetEnabled(cudaGraphExec_t ready, cudaGraphNode_t node,
                                    unsigned* is_enabled) {
  return with_step(ready, node, [=](ReadyGraph::Step& step) {
    return answer("cudaGraphNodeGetEnabled", is_enabled, step.is_enabled ? 1U : 0U);
  });
}

}  // extern "C"
}  // namespace sim

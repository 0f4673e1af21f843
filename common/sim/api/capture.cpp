// Stream capture, which turns the work issued to streams into the nodes of a graph.
#include "api/capture.hpp"

#include <list>
#include <set>

#include "api/call.hpp"
#include "api/graph.hpp"

namespace sim {
namespace {

struct Capture {
  struct Branch {
    int stream;
    bool is_blocking;
    NodeList tips;  // what its next node will follow
  };

  cudaStreamCaptureMode mode;
  cudaGraph_t graph;
  std::list<Branch> branches;  // the first began it
  std::thread::id thread = std::this_thread::get_id();
  std::map<cudaEvent_t, NodeList> marks{};
  bool is_spoilt = false;
};

std::list<Capture>& captures() { return lasting<std::list<Capture>>(); }

struct Membership {
  Capture* capture = nullptr;
  Capture::Branch* branch = nullptr;

  void follow(const NodeList& nodes) const {
    for (const cudaGraphNode_t node : nodes) {
      if (!is_among(branch->tips, node)) branch->tips.push_back(node);
    }
  }
};

Membership membership_of(const Stream& stream) {
  for (Capture& capture : captures()) {
    for (Capture::Branch& branch : capture.branches) {
      if (branch.stream == stream.number) return {&capture, &branch};
    }
  }
  return {};
}

cudaError_t spoil(Capture& capture, const char* call) {
  capture.is_spoilt = true;
  return refuse(
      cudaErrorStreamCaptureUnsupported,
      {Kind::kInvalidCall, here(), text(call, " is called while a stream is being captured"),
       "captured work has not run yet: make this call before cudaStreamBeginCapture, or after "
       "cudaGraphLaunch"});
}

cudaError_t check_default_stream() {
  for (Capture& capture : captures()) {
    for (const Capture::Branch& branch : capture.branches) {
      if (!branch.is_blocking) continue;
      capture.is_spoilt = true;
      return refuse(cudaErrorStreamCaptureImplicit,
                    {Kind::kInvalidCall, here(),
                     "this work goes to the default stream while another is being captured",
                     "give it the captured stream: the fourth number of a launch, or the last "
                     "argument of an Async call"});
    }
  }
  return cudaSuccess;
}

cudaError_t refuse_capture(cudaError_t error, const char* problem) {
  return refuse(error, {Kind::kInvalidCall, here(), problem,
                        "begin and end a capture once each, in one stream from cudaStreamCreate, "
                        "and let that stream wait for an event of every other that joins"});
}

// Whether the first stream has waited for the last work of every other.
bool is_joined(const Capture& capture) {
  NodeList unseen = capture.branches.front().tips;
  std::set<cudaGraphNode_t> followed;
  while (!unseen.empty()) {
    const cudaGraphNode_t node = unseen.back();
    unseen.pop_back();
    const NodeList& after = graphs().nodes.at(node).after;
    if (followed.insert(node).second) unseen.insert(unseen.end(), after.begin(), after.end());
  }
  for (const Capture::Branch& branch : capture.branches) {
    for (const cudaGraphNode_t tip : branch.tips) {
      if (followed.count(tip) == 0) return false;
    }
  }
  return true;
}

}  // namespace

cudaError_t enqueue(cudaStream_t stream, Operation operation) {
  Stream* queue = device().timeline.find(stream);
  if (queue == nullptr) return refuse_stream();
  const auto [capture, branch] = membership_of(*queue);
  if (capture == nullptr) {
    const cudaError_t error = queue->number == 0 ? check_default_stream() : cudaSuccess;
    return error != cudaSuccess ? error : operation.work(*queue);
  }
  if (capture->is_spoilt) return cudaErrorStreamCaptureInvalidated;
  branch->tips = {add_node(capture->graph, std::move(operation), branch->tips)};
  return cudaSuccess;
}

cudaError_t enqueue(cudaStream_t stream, StreamWork work) {
  return enqueue(stream, Operation{cudaGraphNodeTypeKernel, std::move(work)});
}

bool is_being_captured(cudaGraph_t graph) {
  return std::any_of(captures().begin(), captures().end(),
                     [=](const Capture& capture) { return capture.graph == graph; });
}

bool is_capturing(cudaStream_t stream) {
  const Stream* queue = device().timeline.find(stream);
  return queue != nullptr && membership_of(*queue).capture != nullptr;
}

bool capture_record(Stream& stream, cudaEvent_t event) {
  for (Capture& capture : captures()) capture.marks.erase(event);
  const Membership member = membership_of(stream);
  if (member.capture == nullptr) return false;
  member.capture->marks[event] = member.branch->tips;
  return true;
}

bool capture_wait(Stream& stream, cudaEvent_t event) {
  for (Capture& capture : captures()) {
    const auto mark = capture.marks.find(event);
    if (mark == capture.marks.end()) continue;
    if (membership_of(stream).capture == nullptr)
      capture.branches.push_back({stream.number, stream.is_blocking, {}});
    membership_of(stream).follow(mark->second);
    return true;
  }
  return false;
}

cudaError_t forbid_in_capture(const Stream& stream, const char* call) {
  Capture* capture = membership_of(stream).capture;
  return capture == nullptr ? cudaSuccess : spoil(*capture, call);
}

cudaError_t forbid_in_any_capture(const char* call) {
  return captures().empty() ? cudaSuccess : spoil(captures().front(), call);
}

cudaError_t forbid_in_strict_capture(const char* call) {
  for (Capture& capture : captures()) {
    const bool is_own = capture.thread == std::this_thread::get_id();
    if (capture.mode == cudaStreamCaptureModeGlobal ||
        (is_own && capture.mode == cudaStreamCaptureModeThreadLocal)) {
      return spoil(capture, call);
    }
  }
  return cudaSuccess;
}

void stop_if_capturing(cudaStream_t stream, const char* call) {
  if (!is_capturing(stream)) return;
  end_program({Kind::kUnsupported, here(),
               text("the simulator cannot capture ", call, " in a graph"),
               "allocate before the capture and free after it, or run this on a GPU"});
}

extern "C" {

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
  return api_call([=] {
    const Stream* queue = device().timeline.find(stream);
    if (queue == nullptr) return refuse_stream();
    if (queue->number == 0)
      return refuse_capture(cudaErrorStreamCaptureUnsupported,
                            "the default stream cannot be captured");
    if (is_capturing(stream))
      return refuse_capture(cudaErrorIllegalState, "this stream is being captured already");
    captures().push_back({mode, create_graph(), {{queue->number, queue->is_blocking, {}}}});
    return cudaSuccess;
  });
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) {
  return api_call([=] {
    const Stream* queue = device().timeline.find(stream);
    if (queue == nullptr) return refuse_stream();
    if (graph == nullptr) return refuse_null("cudaStreamEndCapture");
    *graph = nullptr;
    const Membership member = membership_of(*queue);
    if (member.capture == nullptr)
      return refuse_capture(cudaErrorIllegalState, "this stream is not being captured");
    if (member.branch != &member.capture->branches.front())
      return refuse_capture(cudaErrorStreamCaptureUnmatched, "the capture began in another stream");
    const Capture capture = std::move(*member.capture);
    captures().remove_if([&](const Capture& other) { return &other == member.capture; });
    if (!capture.is_spoilt && is_joined(capture))
      return answer("cudaStreamEndCapture", graph, capture.graph);
    destroy_graph(capture.graph);
    if (capture.is_spoilt) return cudaErrorStreamCaptureInvalidated;
    return refuse_capture(
        cudaErrorStreamCaptureUnjoined,
        "the capture ends before this stream has waited for another that joined it");
  });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status) {
  return api_call([=] {
    const Stream* queue = device().timeline.find(stream);
    if (queue == nullptr) return refuse_stream();
    if (status == nullptr) return refuse_null("cudaStreamIsCapturing");
    const Capture* capture = membership_of(*queue).capture;
    *status = capture == nullptr ? cudaStreamCaptureStatusNone : cudaStreamCaptureStatusActive;
    if (capture != nullptr && capture->is_spoilt) *status = cudaStreamCaptureStatusInvalidated;
    return cudaSuccess;
  });
}

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus* status,
                                     unsigned long long* id, cudaGraph_t* graph,
                                     const cudaGraphNode_t** after, NoEdgeData, size_t* count) {
  return with_stream(stream, [=](Stream& queue) {
    const auto [capture, branch] = membership_of(queue);
    if (capture != nullptr) {
      if (id != nullptr) *id = address_of(capture->graph);
      if (graph != nullptr) *graph = capture->graph;
      if (after != nullptr) *after = branch->tips.data();
      if (count != nullptr) *count = branch->tips.size();
    }
    return ::cudaStreamIsCapturing(stream, status);
  });
}

cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t* after,
                                                NoEdgeData, size_t count, unsigned flags) {
  return with_stream(stream, [=](Stream& queue) {
    const Membership member = membership_of(queue);
    if (member.capture == nullptr)
      return refuse_capture(cudaErrorIllegalState, "this stream is not being captured");
    if (const cudaError_t error = check_nodes(member.capture->graph, after, count)) return error;
    const NodeList wanted(after, after + count);
    if (flags == cudaStreamSetCaptureDependencies) member.branch->tips.clear();
    member.follow(wanted);
    return cudaSuccess;
  });
}

}  // extern "C"
}  // namespace sim

// Work goes into a stream through here, so that a stream under capture can keep it for a graph.
#pragma once

#include <any>
#include <functional>

#include "core/streams.hpp"
#include "sim/runtime/graphs.hpp"

namespace sim {

// It may be run later and often, so it must own all that it uses.
using StreamWork = std::function<cudaError_t(Stream&)>;

// Work as a graph's node holds it.
struct Operation {
  cudaGraphNodeType type = cudaGraphNodeTypeEmpty;
  StreamWork work{};
  std::any parameters{};  // in CUDA's struct for this type

  cudaGraph_t child() const { return std::any_cast<cudaGraph_t>(parameters); }
};

cudaError_t enqueue(cudaStream_t stream, Operation operation);
// To a graph, this is a kernel whose parameters are not known.
cudaError_t enqueue(cudaStream_t stream, StreamWork work);
bool is_capturing(cudaStream_t stream);
bool is_being_captured(cudaGraph_t graph);

// For nodes that a program adds. Each checks its arguments as the same work in a stream does.
cudaError_t prepare_kernel_node(const cudaKernelNodeParams& work, Operation& made);
cudaError_t prepare_host_node(const cudaHostNodeParams& work, Operation& made);
cudaError_t record_event(Stream& stream, cudaEvent_t event);
cudaError_t wait_for_event(Stream& stream, cudaEvent_t event);

// In a capture, events only join streams. Each returns whether it has dealt with the call.
bool capture_record(Stream& stream, cudaEvent_t event);
bool capture_wait(Stream& stream, cudaEvent_t event);

// For calls that a graph cannot hold. Each spoils the capture, if there is one, and returns the
// error.
cudaError_t forbid_in_capture(const Stream& stream, const char* call);
cudaError_t forbid_in_any_capture(const char* call);
cudaError_t forbid_in_strict_capture(const char* call);  // any but cudaStreamCaptureModeRelaxed
// For those that CUDA's graphs can hold, and the simulator's cannot.
void stop_if_capturing(cudaStream_t stream, const char* call);

}  // namespace sim

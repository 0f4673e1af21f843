// Finds work in different streams, or on the host, that touches the same bytes with nothing to
// order it. Each kernel and copy leaves a footprint, which is kept until the host has waited.
#include <pthread.h>

#include <deque>

#include "checks/footprint.hpp"
#include "core/describe.hpp"

namespace sim {
namespace {

// Keeps time and memory in step with the work when a program never waits.
constexpr std::size_t kMaxPendingPerStream = 64;

struct Work {
  std::string description;
  Place place;
  std::uint64_t position = 0;  // in its stream
  Footprint footprint;
  bool touches_host_memory = false;  // and the host has had neither a release nor a report
  // The thread that issued a callback after this work. The callback may tell others that it is
  // done.
  std::optional<pthread_t> callback_issuer{};
  bool has_fenced_for_host = false;
  Footprint releases{};  // flags by which it tells the host that its results are ready
};

void report_overlap(const Work& later, int later_stream, const Work& earlier, int earlier_stream,
                    const Footprint::Overlap& overlap) {
  const Region& region = *find_region(overlap.address);
  Report fault(
      Kind::kMissingSync, later.place,
      text(later.description, " in ", stream_name(later_stream), " ", verb_for(overlap.other), " ",
           element_at(region, overlap.address), " while ", earlier.description, " in ",
           stream_name(earlier_stream), " ", verb_for(overlap.own), " it"),
      "put both in one stream, or order them with cudaEventRecord and cudaStreamWaitEvent");
  const Timeline& timeline = device().timeline;
  if (timeline.is_graph_branch(later_stream) || timeline.is_graph_branch(earlier_stream))
    fault.cure += "; in a graph that is built node by node, make one depend on the other";
  fault.other_party = {earlier.place, "that work is issued here, and nothing waits for it"};
  drop_reports(Hold::kMayBeSymptom);
  report(fault);
}

class StreamOrder final : public Observer {
 public:
  void on_command_begin(const Command& command) override {
    // Until there is a second stream, device memory needs no footprints.
    tracks_device_memory_ =
        device().timeline.has_other_streams() || pending_.upper_bound(0) != pending_.end();
    is_in_command_ = true;
    current_ = {command.description, {}, command.stream.clock[command.stream.number], {}, false};
  }

  void on_allocate(Region& region) override { has_host_memory_ |= region.is_host_visible(); }

  void on_launch_begin(Launch& launch) override {
    const bool may_matter =
        tracks_device_memory_ || has_host_memory_ || device().modules.has_managed_variables();
    if (may_matter && device().conditions.tracks_accesses) launch.listen(this);
  }

  void on_access(const Access& access) override {
    // These are the ways in which a running kernel shares a word with the host on purpose.
    const bool is_signal = (access.is_volatile || (access.flags & kSystemScope) != 0) &&
                           access.region.is_host_visible();
    if (!is_signal) {
      if (access.region.space != Space::kShared)
        add(&access.region, access.address(), access.bytes, access.kind);
    } else if (current_.has_fenced_for_host || (access.flags & kReleases) != 0) {
      current_.releases.add(access.address(), access.bytes, access.kind);
    }
  }

  void on_fence(Thread& /*thread*/, unsigned flags) override {
    current_.has_fenced_for_host |= (flags & kSystemScope) != 0 && (flags & kReleases) != 0;
  }

  void on_copy(Span to, const Span* from, std::size_t bytes) override {
    if (from != nullptr) add(from->region, from->begin, bytes, AccessKind::kRead);
    add(to.region, to.begin, bytes, AccessKind::kWrite);
  }

  void on_library_read(Span from, std::size_t bytes, const std::string& /*name*/) override {
    add(from.region, from.begin, bytes, AccessKind::kRead);
  }

  void on_command_end(const Command& command) override {
    is_in_command_ = false;
    if (!current_.footprint.empty()) keep_current(command);
    if (command.is_callback) note_callback(command.stream.clock);
  }

  void on_wait(const Clock& awaited) override {
    for (auto entry = pending_.begin(); entry != pending_.end();) {
      auto& [number, queue] = *entry;
      while (!queue.empty() && has_passed(awaited, number, queue.front().position))
        queue.pop_front();
      entry = queue.empty() ? pending_.erase(entry) : std::next(entry);
    }
  }

  void on_host_access(const Region& region, AddressRange used, AccessKind access) override {
    // A host callback is work in its stream.
    if (is_in_command_) return add(&region, used.begin, used.bytes, access);
    for (auto& [number, queue] : pending_) {
      for (auto work = queue.rbegin(); work != queue.rend(); ++work) {
        if (access != AccessKind::kWrite &&
            work->releases.conflict_with(used.begin, used.bytes, AccessKind::kRead))
          work->touches_host_memory = false;
        const auto issuer = work->callback_issuer;
        if (!work->touches_host_memory || (issuer && *issuer != pthread_self())) continue;
        const auto overlap = work->footprint.conflict_with(used.begin, used.bytes, access);
        if (!overlap) continue;
        Report fault(
            Kind::kMissingSync, here(),
            text("the host ", verb_for(access), " ", element_at(region, overlap->address),
                 " before it has waited for ", work->description, ", which ",
                 verb_for(overlap->own), " it"),
            "call cudaStreamSynchronize, cudaEventSynchronize or cudaDeviceSynchronize first");
        fault.other_party = {work->place,
                             "that work is issued here, and the call returns before it is done"};
        if (issuer)
          fault.cure += ", unless the callback that follows that work has told this thread";
        report(issuer ? as_warning(fault) : fault);
        work->touches_host_memory = false;
        return;
      }
    }
  }

 private:
  void keep_current(const Command& command) {
    const Stream& stream = command.stream;
    current_.place = command.place == nullptr ? here() : *command.place;
    for (const auto& [number, queue] : pending_) {
      for (auto earlier = queue.rbegin();
           earlier != queue.rend() && !has_passed(stream.clock, number, earlier->position);
           ++earlier) {
        if (const auto overlap = earlier->footprint.conflict_with(current_.footprint)) {
          report_overlap(current_, stream.number, *earlier, number, *overlap);
          break;
        }
      }
    }
    std::deque<Work>& queue = pending_[stream.number];
    if (queue.size() == kMaxPendingPerStream) queue.pop_front();
    queue.push_back(std::exchange(current_, {}));
  }

  void note_callback(const Clock& clock) {
    for (auto& [number, queue] : pending_) {
      for (Work& work : queue) {
        if (has_passed(clock, number, work.position)) work.callback_issuer = pthread_self();
      }
    }
  }

  void add(const Region* region, Address address, std::size_t bytes, AccessKind kind) {
    if (region == nullptr || !(tracks_device_memory_ || region->is_host_visible())) return;
    current_.footprint.add(address, bytes, kind);
    current_.touches_host_memory |= region->is_host_visible();
  }

  bool tracks_device_memory_ = false, has_host_memory_ = false, is_in_command_ = false;
  Work current_;
  std::map<int, std::deque<Work>> pending_;
};

SIM_OBSERVER(StreamOrder)

}  // namespace
}  // namespace sim

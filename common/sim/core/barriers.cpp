#include "core/barriers.hpp"

#include <cstdio>

#include "core/describe.hpp"
#include "core/fibers.hpp"
#include "core/observer.hpp"
#include "core/scheduler.hpp"
#include "core/tiles.hpp"

namespace sim {
namespace {

// What a lane gets from one that is not taking part: NaN as a float, -1 as an int.
constexpr std::uint64_t kUndefinedValue = ~std::uint64_t{0};

[[gnu::noinline]] void release_barrier(Block& block) {
  announce(&Observer::on_barrier, block);
  ++sim_settled_stamp;
  if (current_launch->passed_barriers.insert(block.at_barrier.back()->paused_at).second)
    ++current_launch->passed_barrier_count;
  block.last_votes = std::exchange(block.votes, 0);
  if (block.at_barrier.back() == current_thread) block.at_barrier.pop_back();  // it just goes on
  make_ready(block, block.at_barrier);
}

std::uint64_t combine(WarpOp op, std::int64_t a, std::int64_t b) {
  switch (op) {
    case WarpOp::kAdd:
      return a + b;
    case WarpOp::kMin:
      return std::min(a, b);
    case WarpOp::kMax:
      return std::max(a, b);
    case WarpOp::kAll:
    case WarpOp::kAnd:
      return a & b;
    case WarpOp::kXor:
      return a ^ b;
    default:
      return a | b;
  }
}

unsigned lanes_holding(const Thread* warp, unsigned lanes, std::uint64_t value) {
  unsigned holding = 0;
  for_each_lane(lanes, [&](unsigned lane) {
    if (warp[lane].call.value == value) holding |= 1U << lane;
  });
  return holding;
}

// The result of a collective that gives every lane the same.
std::uint64_t common_result(WarpOp op, const Thread* warp, unsigned lanes) {
  std::uint64_t result = warp[__builtin_ctz(lanes)].call.value;
  if (op == WarpOp::kBallot) return lanes_holding(warp, lanes, 1);
  if (op == WarpOp::kMatchAll) return lanes_holding(warp, lanes, result) == lanes ? lanes : 0;
  for_each_lane(lanes & (lanes - 1),
                [&](unsigned lane) { result = combine(op, result, warp[lane].call.value); });
  return result;
}

void exchange_values(WarpOp op, Thread* warp, unsigned lanes) {
  const std::uint64_t common = is_shuffle(op) ? 0 : common_result(op, warp, lanes);
  for_each_lane(lanes, [&](unsigned lane) {
    WarpCall& call = warp[lane].call;
    if (!is_shuffle(op)) {
      call.result = op == WarpOp::kMatchAny ? lanes_holding(warp, lanes, call.value) : common;
      return;
    }
    const unsigned source = source_lane(call, lane);
    const bool takes_part = (lanes >> source & 1) != 0;
    call.result = takes_part ? warp[source].call.value : kUndefinedValue;
    call.result_tag = takes_part ? warp[source].call.tag : kUnsetByShuffle;
    if (!takes_part) announce(&Observer::on_absent_lane, warp[lane], source);
  });
}

// Completes the call that `caller` waits in, if every live lane in its mask has made the same one.
bool try_collective(Thread& caller) {
  Block& block = *caller.block;
  Warp& state = block.warps[caller.warp()];
  const unsigned lanes = caller.call.mask & state.live;
  if ((state.waiting & lanes) != lanes) return false;
  Thread* warp = &block.thread_at(caller.warp(), 0);
  bool agree = true;
  for_each_lane(lanes, [&](unsigned lane) {
    agree &= (warp[lane].call.mask & state.live) == lanes && warp[lane].call.op == caller.call.op;
  });
  if (!agree) return false;

  if (caller.call.op != WarpOp::kSync) exchange_values(caller.call.op, warp, lanes);
  tell_listeners<&Observer::on_warp_call>(block, caller.warp(), lanes);
  state.waiting &= ~lanes;
  for_each_lane(lanes, [&](unsigned lane) {
    if (&warp[lane] != current_thread) block.ready.push_back(&warp[lane]);
  });
  return true;
}

std::string mask_text(unsigned mask) {
  char digits[sizeof "0xffffffff"];
  std::snprintf(digits, sizeof digits, "0x%08x", mask);
  return digits;
}

// Abandons the launch if the thread's mask or width can never be valid.
void check_warp_call(const Thread& thread) {
  const WarpCall& call = thread.call;
  if ((call.mask & thread.lane_bit()) == 0) {
    report_in_kernel({Kind::kDivergentBarrier, place_of(*thread.paused_at),
                      text(who(thread), " is lane ", thread.lane(), ", which its own mask ",
                           mask_text(call.mask), " leaves out"),
                      "the mask comes first, and must name every lane that makes the call"});
    abandon_launch(cudaSuccess);
  }
  if (call.width <= 0 || call.width > int{kWarpSize} || (call.width & (call.width - 1)) != 0) {
    report_in_kernel({Kind::kInvalidCall, place_of(*thread.paused_at),
                      text(who(thread), " shuffles with a width of ", call.width),
                      "the width must be 1, 2, 4, 8, 16 or 32"});
    abandon_launch(cudaSuccess);
  }
}

std::uint64_t join_warp_call(Site* site, const WarpCall& call) {
  const RuntimeScope scope;
  Thread& thread = *current_thread;
  thread.call = call;
  thread.paused_at = site;
  check_warp_call(thread);
  thread.block->warps[thread.warp()].waiting |= thread.lane_bit();
  if (!try_collective(thread)) suspend_thread();
  sim_shuffled_tag = thread.call.result_tag;
  return thread.call.result;
}

}  // namespace

// PTX's rule: a source outside the lane's own group of `width` leaves the lane its own value.
unsigned source_lane(const WarpCall& call, unsigned lane) {
  const unsigned in_group = call.width - 1;
  const unsigned first = lane & ~in_group;
  const unsigned operand = call.operand % kWarpSize;
  if (call.op == WarpOp::kShuffle) return first | (operand & in_group);
  if (call.op == WarpOp::kShuffleUp) return lane >= first + operand ? lane - operand : lane;
  const unsigned source = call.op == WarpOp::kShuffleDown ? lane + operand : lane ^ operand;
  return source <= (first | in_group) ? source : lane;
}

void leave_barriers(Thread& thread) {
  Block& block = *thread.block;
  Warp& state = block.warps[thread.warp()];
  state.live &= ~thread.lane_bit();
  --block.live;
  for_each_lane(state.waiting, [&](unsigned lane) {
    if ((state.waiting >> lane & 1) != 0) try_collective(block.thread_at(thread.warp(), lane));
  });
  if (block.live != 0 && block.at_barrier.size() == block.live) release_barrier(block);
}

void report_stranded_lanes(Block& block) {
  unsigned warp = 0;
  while (warp < block.warps.size() && block.warps[warp].waiting == 0) ++warp;
  if (warp == block.warps.size()) return report_stranded_tile(block);
  const Warp& state = block.warps[warp];
  const Thread& waiter = block.thread_at(warp, __builtin_ctz(state.waiting));
  const Thread* absent = nullptr;
  for_each_lane(waiter.call.mask & state.live, [&](unsigned lane) {
    const Thread& other = block.thread_at(warp, lane);
    const bool has_joined = (state.waiting >> lane & 1) != 0 && other.call.op == waiter.call.op &&
                            ((other.call.mask ^ waiter.call.mask) & state.live) == 0;
    if (absent == nullptr && !has_joined) absent = &other;
  });
  Report fault(Kind::kDivergentBarrier, place_of(*waiter.paused_at),
               text(who(waiter), " waits for the lanes in its mask ", mask_text(waiter.call.mask),
                    ", but lane ", absent->lane(), " never makes the same call"),
               "move the call out of the branch, or make the mask with __ballot_sync before it");
  fault.other_party = {place_of(*absent->paused_at),
                       text("lane ", absent->lane(), " waits here instead")};
  report_in_kernel(fault);
}

extern "C" {

// After a switch of stacks the processor mispredicts each return, so there should be only one.
[[gnu::flatten]] int sim_device_barrier(Site* site, bool vote) {
  const RuntimeScope scope;
  Thread& thread = *current_thread;
  Block& block = *thread.block;
  thread.paused_at = site;
  block.votes += vote ? 1 : 0;
  block.at_barrier.push_back(&thread);
  if (block.at_barrier.size() == block.live) {
    release_barrier(block);
  } else {
    suspend_thread();
  }
  return block.last_votes;
}

void sim_device_step_in_phase(Site* site, const void* barrier, unsigned phase, PhaseStep step) {
  if (!kChecked) return;
  const bool is_shared = sim_device_is_shared(site, barrier);
  const RuntimeScope scope;
  ++sim_settled_stamp;
  current_thread->spin.missing_arrivals = 0;
  announce(&Observer::on_phase_step, *current_thread, Phase{address_of(barrier), is_shared, phase},
           step);
}

void sim_device_await_arrivals(Site* site, const void* barrier, unsigned missing) {
  if (!kChecked || !sim_device_is_shared(site, barrier)) return;
  current_thread->spin.barrier_line = site->line;
  current_thread->spin.missing_arrivals = missing;
}

void sim_device_misuse(Site* site, const char* deed, const char* cure) {
  const RuntimeScope scope;
  report_in_kernel(
      {Kind::kInvalidCall, place_of(*site), text(who(*current_thread), " ", deed), cure});
  abandon_launch(cudaErrorLaunchFailure);
}

bool sim_device_is_cooperative(Site* /*site*/) { return current_launch->is_cooperative; }

void sim_device_lacks_cooperation(Site* site) {
  const RuntimeScope scope;
  report_in_kernel(
      {Kind::kInvalidLaunch, place_of(*site),
       text(who(*current_thread), " waits for the whole grid, but the launch is not cooperative"),
       "launch it with cudaLaunchCooperativeKernel, or split it into two kernels"});
  abandon_launch(cudaErrorLaunchFailure);
}

void sim_device_sync_warp(Site* site, unsigned mask) {
  join_warp_call(site, {WarpOp::kSync, mask, 0, kWarpSize});
}

std::uint64_t sim_device_vote(Site* site, WarpOp op, unsigned mask, std::uint64_t value) {
  return join_warp_call(site, {op, mask, 0, kWarpSize, value});
}

std::uint64_t sim_device_shuffle(Site* site, WarpOp op, unsigned mask, std::uint64_t value,
                                 int operand, int width, std::uint8_t tag) {
  return join_warp_call(site, {op, mask, operand, width, value, tag});
}

// The lanes that reach this same call within the block's present turn count as converged.
unsigned sim_device_active_lanes(Site* site) {
  const RuntimeScope scope;
  Thread& thread = *current_thread;
  Warp& state = thread.block->warps[thread.warp()];
  Thread* warp = &thread.block->thread_at(thread.warp(), 0);
  thread.call.value = address_of(site);
  state.asking |= thread.lane_bit();
  give_way();
  if ((state.asking & thread.lane_bit()) != 0) {
    const unsigned lanes = lanes_holding(warp, state.asking, thread.call.value);
    for_each_lane(lanes, [&](unsigned lane) { warp[lane].call.result = lanes; });
    state.asking &= ~lanes;
  }
  return thread.call.result;
}

}  // extern "C"
}  // namespace sim

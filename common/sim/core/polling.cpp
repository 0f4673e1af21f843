#include "core/polling.hpp"

#include <string_view>

#include "core/describe.hpp"
#include "core/fibers.hpp"

namespace sim {
namespace {

// Once its registers have been pushed, the stack is the thread's whole state. If that recurs and
// nothing has been written meanwhile, the thread will go round for ever. Comparing with the samples
// numbered 1, 2, 4, 8... finds a cycle of any length (Brent's method).
void sample_state(Thread& thread, Address frame) {
  SpinState& spin = thread.spin;
  if (std::exchange(spin.sampled_at, current_launch->changes) != current_launch->changes) {
    spin.samples = 0;
    return;
  }
  const std::uint64_t snapshot = std::hash<std::string_view>()(
      {reinterpret_cast<const char*>(frame), current_stack.end() - frame});
  if (spin.samples != 0 && snapshot == spin.snapshot) spin.stuck_at = spin.sampled_at;
  ++spin.samples;
  if ((spin.samples & (spin.samples - 1)) == 0) spin.snapshot = snapshot;
}

[[gnu::noinline]] void pause_with_state_pushed(Site* site) {
  const RuntimeScope scope;
  current_launch->saw_polling = true;
  current_thread->paused_at = site;
  if (kChecked) sample_state(*current_thread, address_of(__builtin_dwarf_cfa()));
  give_way();
}

}  // namespace

[[gnu::noinline]] void pause_in_loop(Site* site) {
  __builtin_unwind_init();
  pause_with_state_pushed(site);
  asm volatile("");  // a tail call would pop the registers again
}

void poll(Site* site) {
  constexpr unsigned kPollsInLoop = 3;
  if (++current_thread->spin.idle_polls >= kPollsInLoop) return pause_in_loop(site);
  const RuntimeScope scope;
  if (kChecked) give_way();
}

void delay_publication() {
  // Long enough for a look-back to pass more than a warp's worth of unfinished tiles.
  constexpr unsigned kTurns = 40;
  for (unsigned turn = 0; device().conditions.fills_device && turn < kTurns; ++turn) give_way();
}

void report_deadlock(const std::vector<Block*>& residents, std::uint64_t unstarted_blocks) {
  const Block& block = *residents.front();
  const Thread& spinner = **std::min_element(block.paused.begin(), block.paused.end());
  Report fault(Kind::kDeadlock, place_of(*spinner.paused_at),
               text(who(spinner), " waits here for a value that no running thread will write"),
               "make sure that some thread writes the value, and can do so while this one waits");
  if (const SpinState& spin = spinner.spin;
      spin.missing_arrivals != 0 && spin.barrier_line == spinner.paused_at->line) {
    fault = {
        Kind::kDeadlock, place_of(*spinner.paused_at),
        text(who(spinner), " waits for a barrier or a pipeline that lacks ",
             count_of(spin.missing_arrivals, "arrival"), ", and no running thread will arrive"),
        "each phase needs as many arrivals as the barrier was set up with: a thread that "
        "leaves early must call arrive_and_drop, and a pipeline's stage must be committed "
        "before it is waited for, and released before it is acquired again"};
  } else if (unstarted_blocks != 0) {
    fault.notes.push_back(
        {current_launch->place,
         text("all ", residents.size(), " resident blocks are waiting, so the other ",
              unstarted_blocks, " cannot start")});
    fault.cure =
        "blocks start in no promised order: wait only for a block that has drawn an earlier "
        "ticket with atomicAdd, or use a second launch";
  } else if (spinner.paused_at->region->space == Space::kPinned) {
    fault = {Kind::kUnsupported, place_of(*spinner.paused_at),
             text("the simulator cannot run a kernel that waits for the host, as ", who(spinner),
                  " does here"),
             "here the host goes on only when a launch has ended; run this on a GPU"};
  } else if (!block.at_barrier.empty()) {
    const Thread& waiter = *block.at_barrier.front();
    fault.notes.push_back({place_of(*waiter.paused_at),
                           text("thread ", dim3(waiter.index), " waits for it at this barrier")});
  }
  report_in_kernel(fault);
}

}  // namespace sim

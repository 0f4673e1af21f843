// The barrier behind cuda::barrier, cuda::pipeline and the __mbarrier_ calls. Threads arrive, and
// wait later; when the expected number have arrived, a phase ends and the next begins. Its state is
// one word of the program's memory, so the checks see a barrier that is unset, or set too late.
#pragma once

#include "sim/atomic_ref.hpp"

SIM_BEGIN_BOTH

namespace sim {

struct NoCompletion {
  void operator()() const {}
};

template <cuda::thread_scope kScope>
class PhaseBarrier {
 public:
  static constexpr ptrdiff_t kMaxCount =
      kScope >= cuda::thread_scope_block ? (1 << 20) - 1 : 0x7fffffff;

  explicit PhaseBarrier(const Bits& word) : word_(const_cast<Bits*>(&word)) {}

  static constexpr Bits first_word(ptrdiff_t count) {
    if (count < 0 || count > kMaxCount) {
      require_of_call(false, "gives a barrier a count that is negative or too large",
                      "the count is the number of arrivals that end each phase");
    }
    return State{static_cast<unsigned>(count), static_cast<unsigned>(count), 0}.word();
  }

  // Returns the number of the phase. The last to arrive runs `completion`, before anyone passes.
  template <class Completion = NoCompletion>
  unsigned arrive(ptrdiff_t count, bool drops, Completion&& completion = {}) const {
    constexpr bool kEndsAtOnce = std::is_same_v<std::decay_t<Completion>, NoCompletion>;
    const State before = update([&](State state) {
      require_of_call(state.word() != ~Bits{0}, "arrives at a barrier that has not been set up",
                      "let one thread call init, and then call __syncthreads()");
      require_of_call(count > 0 && count <= state.pending,
                      "arrives more often than its barrier expects",
                      "init the barrier with the number of arrivals in each phase, and wait for "
                      "one phase to end before arriving in the next");
      tell_checks(state.phase, PhaseStep::kArrive);
      state.pending -= count;
      state.expected -= drops ? 1 : 0;
      return kEndsAtOnce && state.pending == 0 ? state.next() : state;
    });
    if (!kEndsAtOnce && before.pending == count) {
      tell_checks(before.phase, PhaseStep::kPass);
      completion();
      update([&](State state) {
        tell_checks(state.phase, PhaseStep::kArrive);
        return state.next();
      });
    }
    return before.phase;
  }

  // As on a GPU, only whether the phase's number is odd counts.
  bool has_ended(unsigned phase) const {
    const auto is_past = [phase](State state) { return state.phase % 2 != phase % 2; };
    return is_past(inspect([&](State state) {
      if (is_past(state)) return tell_checks(state.phase - 1, PhaseStep::kPass);
#ifdef __CUDA_ARCH__
      sim_device_await_arrivals(nullptr, word_, state.pending);
#endif
    }));
  }

  void wait(unsigned phase) const {
    while (!has_ended(phase)) {
    }
  }

  void bind_copies() const {
    inspect([&](State state) { tell_checks(state.phase, PhaseStep::kBindCopies); });
  }

 private:
  struct State {
    unsigned pending, expected, phase;

    static constexpr State of(Bits word) {
      return {static_cast<unsigned>(word & 0x7fffffff),
              static_cast<unsigned>(word >> 31 & 0x7fffffff), static_cast<unsigned>(word >> 62)};
    }
    constexpr Bits word() const { return pending | Bits{expected} << 31 | Bits{phase} << 62; }
    constexpr State next() const { return {expected, expected, (phase + 1) % kPhaseNumbers}; }
  };

  // The checks order threads phase by phase, which an acquire of the word would blur. Between
  // blocks, the release stops an earlier relaxed store from lagging.
  static constexpr unsigned kFlags = kScope >= cuda::thread_scope_block ? kBlockScope : kReleases;

  template <class Change>
  State update(Change change) const {
    return State::of(apply_atomic(word_, AtomicOp::kUpdate, kFlags,
                                  [&](Bits word) { return change(State::of(word)).word(); }));
  }

  template <class Look>
  State inspect(Look look) const {
    return State::of(apply_atomic(word_, AtomicOp::kLoad, kFlags & kBlockScope, [&](Bits word) {
      look(State::of(word));
      return word;
    }));
  }

  void tell_checks([[maybe_unused]] unsigned phase, [[maybe_unused]] PhaseStep step) const {
#ifdef __CUDA_ARCH__
    sim_device_step_in_phase(nullptr, word_, phase % kPhaseNumbers, step);
#endif
  }

  Bits* word_;
};

}  // namespace sim

SIM_END_BOTH

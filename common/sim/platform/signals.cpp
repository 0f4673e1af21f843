#include "platform/signals.hpp"

#include <sys/auxv.h>
#include <sys/resource.h>
#include <unistd.h>

#include <ctime>

#include "platform/pages.hpp"

#include <utility>

namespace sim {
namespace {

constexpr std::size_t kHandlerStackBytes = std::size_t{256} << 10;

// Plain data, since exit() destroys a thread's objects before the program's last CUDA calls.
struct ThreadSignals {
  AddressRange stack;
  timer_t timer;
};

ThreadSignals& thread_signals() {
  static thread_local ThreadSignals own{};
  if (own.stack.bytes != 0) return own;
  own.stack = reserve_pages(kHandlerStackBytes);
  set_open(own.stack, true);
  sigevent tick{};
  tick.sigev_notify = SIGEV_THREAD_ID;
  tick.sigev_signo = kTickSignal;
  tick._sigev_un._tid = gettid();
  timer_create(CLOCK_THREAD_CPUTIME_ID, &tick, &own.timer);
  return own;
}

}  // namespace

void handle_signals(std::initializer_list<int> signals, SignalHandler handler) {
  // Each launch asks again, since a test framework may have put its own handlers in.
  static thread_local bool has_stack = false;
  struct sigaction present {};
  sigaction(*signals.begin(), nullptr, &present);
  if (std::exchange(has_stack, true) && present.sa_sigaction == handler) return;

  const AddressRange own = thread_signals().stack;
  const stack_t stack{reinterpret_cast<void*>(own.begin), 0, own.bytes};
  sigaltstack(&stack, nullptr);
  // A handler that never returns must leave no signal blocked.
  struct sigaction action {};
  action.sa_flags = SA_ONSTACK | SA_NODEFER | SA_RESTART | SA_SIGINFO;
  action.sa_sigaction = handler;
  for (const int signal : signals) sigaction(signal, &action, nullptr);
}

void set_ticks_per_second(unsigned ticks) {
  const timespec period{0, ticks == 0 ? 0 : 1'000'000'000L / ticks};
  const itimerspec timing{period, period};
  timer_settime(thread_signals().timer, 0, &timing, nullptr);
}

void after_seconds(unsigned seconds, SignalHandler handler) {
  // Not SIGALRM, which is the program's to use.
  sigevent due{};
  due.sigev_notify = SIGEV_SIGNAL;
  due.sigev_signo = SIGRTMIN;
  struct sigaction action {};
  action.sa_flags = SA_ONSTACK | SA_SIGINFO;
  action.sa_sigaction = handler;
  sigaction(due.sigev_signo, &action, nullptr);
  timer_t timer{};
  const itimerspec once{{0, 0}, {seconds, 0}};
  if (timer_create(CLOCK_MONOTONIC, &due, &timer) == 0) timer_settime(timer, 0, &once, nullptr);
}

bool is_below_main_stack(Address address) {
  rlimit limit{};
  getrlimit(RLIMIT_STACK, &limit);
  // A huge local array may reach far beyond the limit; no other memory lies that near.
  constexpr Address kBeyondLimit = Address{120} << 20;
  const Address top = getauxval(AT_EXECFN);
  return limit.rlim_cur != RLIM_INFINITY && top - address < limit.rlim_cur + kBeyondLimit;
}

}  // namespace sim

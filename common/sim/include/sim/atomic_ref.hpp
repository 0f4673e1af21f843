// cuda::atomic_ref, cuda::atomic and their fences.
#pragma once

#include <stdio.h>
#include <stdlib.h>

#include <new>
#include <type_traits>

#include "sim/device_calls.hpp"

SIM_BEGIN_BOTH

namespace sim {

// For what libcu++ leaves undefined.
inline void require_of_call(bool holds, [[maybe_unused]] const char* deed,
                            [[maybe_unused]] const char* cure) {
  if (holds) return;
#ifdef __CUDA_ARCH__
  sim_device_misuse(nullptr, deed, cure);
#else
  fprintf(stderr, "error: the host %s: %s\n", deed, cure);
  abort();
#endif
}

// Returns the old value. In a kernel `update` runs once, and no other thread runs meanwhile.
template <class T, class Update>
T apply_atomic(T* address, AtomicOp op, [[maybe_unused]] unsigned flags, Update update) {
  static_assert(sizeof(T) <= 8 && (sizeof(T) & (sizeof(T) - 1)) == 0,
                "the simulator's atomics hold 1, 2, 4 or 8 bytes");
#ifdef __CUDA_ARCH__
  const unsigned kind =
      atomic_kind(op, sizeof(T), flags | kMayBeLocal | (op == AtomicOp::kLoad ? kOnlyReads : 0));
  const T old = from_bits<T>(sim_device_begin_atomic(nullptr, address, kind));
  sim_device_finish_atomic(nullptr, address, kind, to_bits<T>(update(old)));
  return old;
#else
  auto* const word = reinterpret_cast<typename Unsigned<sizeof(T)>::Type*>(address);
  auto old = __atomic_load_n(word, __ATOMIC_SEQ_CST);
  while (op != AtomicOp::kLoad &&
         !__atomic_compare_exchange_n(word, &old, to_bits<T>(update(from_bits<T>(old))), true,
                                      __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST)) {
  }
  return from_bits<T>(old);
#endif
}

}  // namespace sim

namespace cuda {

enum thread_scope {
  thread_scope_system,
  thread_scope_device,
  thread_scope_block,
  thread_scope_thread = 10,
};

enum memory_order {
  memory_order_relaxed,
  memory_order_consume,
  memory_order_acquire,
  memory_order_release,
  memory_order_acq_rel,
  memory_order_seq_cst,
};

namespace sim_detail {

constexpr unsigned flags_of(memory_order order, thread_scope scope) {
  const bool acquires = order != memory_order_relaxed && order != memory_order_release;
  return (acquires ? sim::kAcquires : 0) | (order >= memory_order_release ? sim::kReleases : 0) |
         (scope == thread_scope_system ? sim::kSystemScope : 0) |
         (scope <= thread_scope_device ? 0 : sim::kBlockScope);
}

// The operations that atomic and atomic_ref share. `Owner` says where the value is.
template <class Owner, class T, thread_scope kScope>
class AtomicOperations {
 public:
  using value_type = T;
  using difference_type = ::std::conditional_t<::std::is_pointer_v<T>, ptrdiff_t, T>;
  static constexpr bool is_always_lock_free = true;
  bool is_lock_free() const volatile { return true; }

  T load(memory_order order = memory_order_seq_cst) const volatile {
    return sim_apply(sim::AtomicOp::kLoad, order, [](T old) { return old; });
  }
  void store(T value, memory_order order = memory_order_seq_cst) const volatile {
    sim_apply(sim::AtomicOp::kStore, order, [value](T) { return value; });
  }
  T exchange(T value, memory_order order = memory_order_seq_cst) const volatile {
    return sim_apply(sim::AtomicOp::kExchange, order, [value](T) { return value; });
  }
  bool compare_exchange_strong(T& expected, T value, memory_order order = memory_order_seq_cst,
                               memory_order on_failure = memory_order_relaxed) const volatile {
    const sim::Bits wanted = sim::to_bits(expected);
    const unsigned flags =
        flags_of(order, kScope) | (flags_of(on_failure, kScope) & sim::kAcquires);
    const T found = sim::apply_atomic(address(), sim::AtomicOp::kCompare, flags, [=](T old) {
      return sim::to_bits(old) == wanted ? value : old;
    });
    if (sim::to_bits(found) == wanted) return true;
    expected = found;
    return false;
  }
  template <class... Orders>
  bool compare_exchange_weak(T& expected, T value, Orders... orders) const volatile {
    return compare_exchange_strong(expected, value, orders...);
  }

#define SIM_FETCH(name, Operand, op, result)                                              \
  T name(Operand value, memory_order order = memory_order_seq_cst) const volatile {       \
    return sim_apply(sim::AtomicOp::op, order, [value](T old) -> T { return (result); }); \
  }
  SIM_FETCH(fetch_add, difference_type, kUpdate, old + value)
  SIM_FETCH(fetch_sub, difference_type, kUpdate, old - value)
  SIM_FETCH(fetch_and, T, kUpdate, (old & value))
  SIM_FETCH(fetch_or, T, kUpdate, old | value)
  SIM_FETCH(fetch_xor, T, kUpdate, old ^ value)
  SIM_FETCH(fetch_min, T, kCompare, value < old ? value : old)
  SIM_FETCH(fetch_max, T, kCompare, value > old ? value : old)
#undef SIM_FETCH

  void wait(T old, memory_order order = memory_order_seq_cst) const volatile {
    while (sim::to_bits(load(order)) == sim::to_bits(old)) {
    }
  }
  // Waiting threads poll, so there is nobody to wake.
  void notify_one() const volatile {}
  void notify_all() const volatile {}

  operator T() const volatile { return load(); }
  T operator++() const volatile { return fetch_add(1) + 1; }
  T operator--() const volatile { return fetch_sub(1) - 1; }
  T operator++(int) const volatile { return fetch_add(1); }
  T operator--(int) const volatile { return fetch_sub(1); }
  T operator+=(difference_type value) const volatile { return fetch_add(value) + value; }
  T operator-=(difference_type value) const volatile { return fetch_sub(value) - value; }
  T operator&=(T value) const volatile { return fetch_and(value) & value; }
  T operator|=(T value) const volatile { return fetch_or(value) | value; }
  T operator^=(T value) const volatile { return fetch_xor(value) ^ value; }

  // The simulator's own.
  template <class Update>
  T sim_apply(sim::AtomicOp op, memory_order order, Update update) const volatile {
    return sim::apply_atomic(address(), op, flags_of(order, kScope), update);
  }

 private:
  T* address() const volatile {
    const auto* self = const_cast<const AtomicOperations*>(this);
    return const_cast<T*>(static_cast<const Owner*>(self)->sim_address());
  }
};

}  // namespace sim_detail

template <class T, thread_scope kScope = thread_scope_system>
class atomic_ref
    : public sim_detail::AtomicOperations<atomic_ref<T, kScope>, ::std::remove_cv_t<T>, kScope> {
 public:
  static constexpr size_t required_alignment = sizeof(T);

  explicit constexpr atomic_ref(T& value) : value_(&value) {}
  atomic_ref(const atomic_ref&) = default;
  atomic_ref& operator=(const atomic_ref&) = delete;
  ::std::remove_cv_t<T> operator=(::std::remove_cv_t<T> value) const {
    this->store(value);
    return value;
  }
  T* sim_address() const { return value_; }

 private:
  T* value_;
};

template <class T, thread_scope kScope = thread_scope_system>
class atomic : public sim_detail::AtomicOperations<atomic<T, kScope>, T, kScope> {
 public:
  atomic() = default;
  constexpr atomic(T value) : value_(value) {}
  atomic(const atomic&) = delete;
  atomic& operator=(const atomic&) = delete;
  T operator=(T value) { return this->store(value), value; }
  T operator=(T value) volatile { return this->store(value), value; }
  const T* sim_address() const { return &value_; }

 private:
  alignas(sizeof(T)) mutable T value_;
};

inline void atomic_thread_fence(memory_order order, thread_scope scope = thread_scope_system) {
  if (scope == thread_scope_thread) return;
  [[maybe_unused]] const unsigned flags = sim_detail::flags_of(order, scope);
#ifdef __CUDA_ARCH__
  sim_device_fence(nullptr, flags);
#else
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
#endif
}

inline void atomic_signal_fence(memory_order /*order*/) {}

}  // namespace cuda

SIM_END_BOTH

// What cuda::std has for atomics, after the standard library's <atomic>.
#pragma once

#include <stdint.h>

#include "sim/atomic_ref.hpp"

SIM_BEGIN_BOTH

namespace cuda::std {

using cuda::atomic_signal_fence;
using cuda::atomic_thread_fence;
using cuda::memory_order;
using cuda::memory_order_acq_rel;
using cuda::memory_order_acquire;
using cuda::memory_order_consume;
using cuda::memory_order_relaxed;
using cuda::memory_order_release;
using cuda::memory_order_seq_cst;
using cuda::thread_scope;
using cuda::thread_scope_block;
using cuda::thread_scope_device;
using cuda::thread_scope_system;
using cuda::thread_scope_thread;

template <class T>
using atomic = cuda::atomic<T>;
template <class T>
using atomic_ref = cuda::atomic_ref<T>;

using atomic_bool = atomic<bool>;
using atomic_char = atomic<char>;
using atomic_schar = atomic<signed char>;
using atomic_uchar = atomic<unsigned char>;
using atomic_short = atomic<short>;
using atomic_ushort = atomic<unsigned short>;
using atomic_int = atomic<int>;
using atomic_uint = atomic<unsigned>;
using atomic_long = atomic<long>;
using atomic_ulong = atomic<unsigned long>;
using atomic_llong = atomic<long long>;
using atomic_ullong = atomic<unsigned long long>;
using atomic_int8_t = atomic<int8_t>;
using atomic_uint8_t = atomic<uint8_t>;
using atomic_int16_t = atomic<int16_t>;
using atomic_uint16_t = atomic<uint16_t>;
using atomic_int32_t = atomic<int32_t>;
using atomic_uint32_t = atomic<uint32_t>;
using atomic_int64_t = atomic<int64_t>;
using atomic_uint64_t = atomic<uint64_t>;
using atomic_intptr_t = atomic<intptr_t>;
using atomic_uintptr_t = atomic<uintptr_t>;
using atomic_size_t = atomic<size_t>;
using atomic_ptrdiff_t = atomic<ptrdiff_t>;

class atomic_flag {
 public:
  atomic_flag() = default;
  constexpr atomic_flag(bool is_set) : is_set_(is_set) {}

  bool test(memory_order order = memory_order_seq_cst) const { return is_set_.load(order) != 0; }
  bool test_and_set(memory_order order = memory_order_seq_cst) {
    return is_set_.exchange(1, order) != 0;
  }
  void clear(memory_order order = memory_order_seq_cst) { is_set_.store(0, order); }
  void wait(bool old, memory_order order = memory_order_seq_cst) const { is_set_.wait(old, order); }
  void notify_one() {}
  void notify_all() {}

 private:
  atomic<int> is_set_;
};

// Each of these calls a member, and has a twin whose name ends in _explicit and that takes orders.
#define SIM_CALLS_MEMBER(prefix, member)                                   \
  template <class Atomic, class... Arguments>                              \
  auto prefix##member(Atomic* object, Arguments... arguments) {            \
    return object->member(arguments...);                                   \
  }                                                                        \
  template <class Atomic, class... Arguments>                              \
  auto prefix##member##_explicit(Atomic* object, Arguments... arguments) { \
    return object->member(arguments...);                                   \
  }
SIM_CALLS_MEMBER(atomic_, is_lock_free)
SIM_CALLS_MEMBER(atomic_, load)
SIM_CALLS_MEMBER(atomic_, store)
SIM_CALLS_MEMBER(atomic_, exchange)
SIM_CALLS_MEMBER(atomic_, fetch_add)
SIM_CALLS_MEMBER(atomic_, fetch_sub)
SIM_CALLS_MEMBER(atomic_, fetch_and)
SIM_CALLS_MEMBER(atomic_, fetch_or)
SIM_CALLS_MEMBER(atomic_, fetch_xor)
SIM_CALLS_MEMBER(atomic_, wait)
SIM_CALLS_MEMBER(atomic_, notify_one)
SIM_CALLS_MEMBER(atomic_, notify_all)
SIM_CALLS_MEMBER(atomic_flag_, test)
SIM_CALLS_MEMBER(atomic_flag_, test_and_set)
SIM_CALLS_MEMBER(atomic_flag_, clear)
#undef SIM_CALLS_MEMBER

#define SIM_COMPARES(name)                                                \
  template <class Atomic, class T, class Value, class... Orders>          \
  bool name(Atomic* object, T* expected, Value value, Orders... orders) { \
    return object->compare_exchange_strong(*expected, value, orders...);  \
  }
SIM_COMPARES(atomic_compare_exchange_strong)
SIM_COMPARES(atomic_compare_exchange_strong_explicit)
SIM_COMPARES(atomic_compare_exchange_weak)
SIM_COMPARES(atomic_compare_exchange_weak_explicit)
#undef SIM_COMPARES

}  // namespace cuda::std

SIM_END_BOTH

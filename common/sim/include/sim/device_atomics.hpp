// CUDA's atomic functions, for exactly the types that CUDA offers. All are relaxed.
#pragma once

#include "sim/device_calls.hpp"
#include "sim/vector_types.hpp"

namespace sim {
// In global memory, a GPU's atomic sum of floats takes subnormal numbers as zero.
SIM_DEVICE float flushed(float x) { return __builtin_fabsf(x) < __FLT_MIN__ ? 0 * x : x; }
SIM_DEVICE float atomic_sum(const float* address, float a, float b) {
  const float usual = flushed(flushed(a) + flushed(b));
  return usual == a + b || !sim_device_is_shared(nullptr, address) ? usual : a + b;
}
}  // namespace sim

#define SIM_ATOMIC_IN_SCOPE(T, name, flags, op, result, ...)                          \
  SIM_DEVICE T name(T* address, __VA_ARGS__) {                                        \
    const unsigned kind = sim::atomic_kind(sim::AtomicOp::op, sizeof(T), flags);      \
    const T old = sim::from_bits<T>(sim_device_begin_atomic(nullptr, address, kind)); \
    sim_device_finish_atomic(nullptr, address, kind, sim::to_bits<T>(result));        \
    return old;                                                                       \
  }
#define SIM_FLAGGED_ATOMIC(T, name, flags, ...)                                 \
  SIM_ATOMIC_IN_SCOPE(T, name, flags, __VA_ARGS__)                              \
  SIM_ATOMIC_IN_SCOPE(T, name##_block, (flags) | sim::kBlockScope, __VA_ARGS__) \
  SIM_ATOMIC_IN_SCOPE(T, name##_system, (flags) | sim::kSystemScope, __VA_ARGS__)
#define SIM_ATOMIC(T, name, ...) SIM_FLAGGED_ATOMIC(T, name, 0, __VA_ARGS__)
// With a value of 0, older code uses these as atomic loads.
#define SIM_ADDITIVE_ATOMIC(T, name, result) \
  SIM_FLAGGED_ATOMIC(T, name, value == 0 ? sim::kOnlyReads : 0, kUpdate, result, T value)

#define SIM_ORDER_AND_BIT_ATOMICS(T)                                     \
  SIM_ATOMIC(T, atomicMin, kCompare, value < old ? value : old, T value) \
  SIM_ATOMIC(T, atomicMax, kCompare, value > old ? value : old, T value) \
  SIM_ATOMIC(T, atomicAnd, kUpdate, (old & value), T value)              \
  SIM_ADDITIVE_ATOMIC(T, atomicOr, old | value)                          \
  SIM_ATOMIC(T, atomicXor, kUpdate, old ^ value, T value)
#define SIM_INTEGER_ATOMICS(T)                         \
  SIM_ORDER_AND_BIT_ATOMICS(T)                         \
  SIM_ADDITIVE_ATOMIC(T, atomicAdd, old + value)       \
  SIM_ATOMIC(T, atomicExch, kExchange, value, T value) \
  SIM_ATOMIC(T, atomicCAS, kCompare, old == expected ? value : old, T expected, T value)

SIM_INTEGER_ATOMICS(int)
SIM_INTEGER_ATOMICS(unsigned)
SIM_INTEGER_ATOMICS(unsigned long long)
SIM_ORDER_AND_BIT_ATOMICS(long long)
SIM_ATOMIC(int, atomicSub, kUpdate, old - value, int value)
SIM_ATOMIC(unsigned, atomicSub, kUpdate, old - value, unsigned value)
SIM_ATOMIC(unsigned, atomicInc, kUpdate, old >= limit ? 0 : old + 1, unsigned limit)
SIM_ATOMIC(unsigned, atomicDec, kUpdate, old == 0 || old > limit ? limit : old - 1, unsigned limit)
SIM_ADDITIVE_ATOMIC(float, atomicAdd, sim::atomic_sum(address, old, value))
SIM_ADDITIVE_ATOMIC(double, atomicAdd, old + value)
SIM_ATOMIC(float, atomicExch, kExchange, value, float value)
SIM_ATOMIC_IN_SCOPE(unsigned short, atomicCAS, 0, kCompare, old == expected ? value : old,
                    unsigned short expected, unsigned short value)

// Each element is atomic by itself. As templates, these give way to the overloads that programs
// for older cards define.
#define SIM_VECTOR_SUMS(name)                                                                   \
  template <class = void>                                                                       \
  SIM_DEVICE float2 name(float2* address, float2 value) {                                       \
    sim_device_check_vector_atomic(nullptr, address, sizeof value);                             \
    return {name(&address->x, value.x), name(&address->y, value.y)};                            \
  }                                                                                             \
  template <class = void>                                                                       \
  SIM_DEVICE float4 name(float4* address, float4 value) {                                       \
    sim_device_check_vector_atomic(nullptr, address, sizeof value);                             \
    return {name(&address->x, value.x), name(&address->y, value.y), name(&address->z, value.z), \
            name(&address->w, value.w)};                                                        \
  }
SIM_VECTOR_SUMS(atomicAdd)
SIM_VECTOR_SUMS(atomicAdd_block)
SIM_VECTOR_SUMS(atomicAdd_system)

#undef SIM_VECTOR_SUMS
#undef SIM_INTEGER_ATOMICS
#undef SIM_ORDER_AND_BIT_ATOMICS
#undef SIM_ADDITIVE_ATOMIC
#undef SIM_ATOMIC
#undef SIM_FLAGGED_ATOMIC
#undef SIM_ATOMIC_IN_SCOPE

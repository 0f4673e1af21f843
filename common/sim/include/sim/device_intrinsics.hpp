// CUDA's integer intrinsics, and its loads and stores with cache hints.
#pragma once

#include "sim/device_simd.hpp"

SIM_DEVICE int __popc(unsigned x) { return __builtin_popcount(x); }
SIM_DEVICE int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
SIM_DEVICE int __ffs(int x) { return __builtin_ffs(x); }
SIM_DEVICE int __ffsll(long long x) { return __builtin_ffsll(x); }
SIM_DEVICE int __clz(int x) { return x == 0 ? 32 : __builtin_clz(x); }
SIM_DEVICE int __clzll(long long x) { return x == 0 ? 64 : __builtin_clzll(x); }
SIM_DEVICE unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
SIM_DEVICE unsigned long long __brevll(unsigned long long x) { return __builtin_bitreverse64(x); }
SIM_BOTH inline unsigned short __nv_bswap16(unsigned short x) { return __builtin_bswap16(x); }
SIM_BOTH inline unsigned __nv_bswap32(unsigned x) { return __builtin_bswap32(x); }
SIM_BOTH inline unsigned long long __nv_bswap64(unsigned long long x) {
  return __builtin_bswap64(x);
}
SIM_DEVICE unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
  return (sim::Bits{high} << 32 | low) << (shift & 31) >> 32;
}
SIM_DEVICE unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
  return (sim::Bits{high} << 32 | low) >> (shift & 31);
}
SIM_DEVICE unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
  return shift < 32 ? __funnelshift_l(low, high, shift) : low;
}
SIM_DEVICE unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
  return shift < 32 ? __funnelshift_r(low, high, shift) : high;
}
SIM_DEVICE unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
  const sim::Bits bytes = sim::Bits{high} << 32 | low;
  unsigned result = 0;
  for (int i = 0; i < 4; ++i) result |= (bytes >> 8 * (selector >> 4 * i & 7) & 0xff) << 8 * i;
  return result;
}
SIM_DEVICE int __mul24(int a, int b) { return (a << 8 >> 8) * (b << 8 >> 8); }
SIM_DEVICE unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }
SIM_DEVICE int __mulhi(int a, int b) { return static_cast<int>(int64_t{a} * b >> 32); }
SIM_DEVICE unsigned __umulhi(unsigned a, unsigned b) { return sim::Bits{a} * b >> 32; }
SIM_DEVICE long long __mul64hi(long long a, long long b) { return __int128{a} * b >> 64; }
SIM_DEVICE unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
  return static_cast<unsigned __int128>(a) * b >> 64;
}
SIM_DEVICE int __hadd(int a, int b) { return (int64_t{a} + b) >> 1; }
SIM_DEVICE int __rhadd(int a, int b) { return (int64_t{a} + b + 1) >> 1; }
SIM_DEVICE unsigned __uhadd(unsigned a, unsigned b) { return (sim::Bits{a} + b) >> 1; }
SIM_DEVICE unsigned __urhadd(unsigned a, unsigned b) { return (sim::Bits{a} + b + 1) >> 1; }
// The place of the offset-th set bit from `base`, upwards or downwards; -1 if there is none.
SIM_DEVICE unsigned __fns(unsigned mask, unsigned base, int offset) {
  if (offset == 0) return (mask >> base & 1) != 0 ? base : ~0U;
  const int step = offset > 0 ? 1 : -1;
  for (unsigned at = base; at < 32; at += step) {
    if ((mask >> at & 1) != 0 && (offset -= step) == 0) return at;
  }
  return ~0U;
}
SIM_DEVICE unsigned __usad(unsigned a, unsigned b, unsigned sum) {
  return sum + (max(a, b) - min(a, b));
}
SIM_DEVICE unsigned __sad(int a, int b, unsigned sum) { return sum + (max(a, b) - min(a, b)); }

// Cache hints: the simulator has no cache, so these are ordinary loads and stores.
#define SIM_HINTED_LOAD(name)        \
  template <class T>                 \
  SIM_DEVICE T name(const T* from) { \
    return *from;                    \
  }
#define SIM_HINTED_STORE(name)                               \
  template <class T>                                         \
  SIM_DEVICE void name(T* to, std::common_type_t<T> value) { \
    *to = value;                                             \
  }
SIM_HINTED_LOAD(__ldlu)
SIM_HINTED_LOAD(__ldca)
SIM_HINTED_LOAD(__ldcg)
SIM_HINTED_LOAD(__ldcs)
SIM_HINTED_LOAD(__ldcv)
SIM_HINTED_STORE(__stcg)
SIM_HINTED_STORE(__stcs)
SIM_HINTED_STORE(__stwb)
SIM_HINTED_STORE(__stwt)
#undef SIM_HINTED_LOAD
#undef SIM_HINTED_STORE

template <class T>
SIM_DEVICE T __ldg(const T* from) {
  sim_device_read_cached(nullptr, from, sizeof(T));
  return *from;
}

SIM_DEVICE size_t __cvta_generic_to_shared(const void* pointer) {
  return sim_device_to_shared_address(nullptr, pointer);
}
SIM_DEVICE void* __cvta_shared_to_generic(size_t address) {
  return sim_device_from_shared_address(nullptr, address);
}
SIM_DEVICE size_t __cvta_generic_to_global(const void* pointer) { return (size_t)pointer; }
SIM_DEVICE void* __cvta_global_to_generic(size_t address) { return (void*)address; }
SIM_DEVICE unsigned __isShared(const void* pointer) {
  return sim_device_is_shared(nullptr, pointer);
}
SIM_DEVICE unsigned __isConstant(const void* pointer) {
  return sim_device_is_constant(nullptr, pointer);
}
SIM_DEVICE unsigned __isLocal(const void* pointer) { return sim_device_is_local(nullptr, pointer); }
SIM_DEVICE unsigned __isGlobal(const void* pointer) {
  return !__isShared(pointer) && !__isConstant(pointer) && !__isLocal(pointer);
}

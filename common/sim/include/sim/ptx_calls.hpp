// What the translation of inline PTX, in lower/, and the runtime must agree on.
#pragma once

#include "sim/narrow_bits.hpp"

// PTX's names, and their values for core/ptx_registers.cpp.
#define SIM_AXES(X, name, value) \
  X(name ".x", (value).x) X(name ".y", (value).y) X(name ".z", (value).z)
#define SIM_SPECIAL_REGISTERS(X)                    \
  X("WARP_SZ", kWarpSize)                           \
  X("%laneid", thread.lane())                       \
  X("%lanemask_eq", lane)                           \
  X("%lanemask_lt", lane - 1)                       \
  X("%lanemask_le", lane | (lane - 1))              \
  X("%lanemask_gt", ~(lane | (lane - 1)))           \
  X("%lanemask_ge", ~(lane - 1))                    \
  X("%warpid", thread.warp())                       \
  X("%nwarpid", 64)                                 \
  X("%smid", thread.block->slot % kMultiprocessors) \
  X("%nsmid", kMultiprocessors)                     \
  X("%dynamic_smem_size", launch.dynamic_bytes)     \
  X("%clock", sim_device_clock(site))               \
  X("%clock64", sim_device_clock(site))             \
  X("%globaltimer", sim_device_clock(site))         \
  SIM_AXES(X, "%tid", thread.index)                 \
  SIM_AXES(X, "%ntid", launch.block)                \
  SIM_AXES(X, "%ctaid", thread.block->index)        \
  SIM_AXES(X, "%nctaid", launch.grid)

// The instructions on real numbers, and their results for core/ptx_reals.cpp.
#define SIM_REAL_INSTRUCTIONS(X)     \
  X("cvt", a)                        \
  X("add", a + b)                    \
  X("sub", a - b)                    \
  X("mul", (a * b))                  \
  X("fma", fused(a, b, c))           \
  X("mad", fused(a, b, c))           \
  X("div", a / b)                    \
  X("rcp", 1 / a)                    \
  X("sqrt", std::sqrt(a))            \
  X("rsqrt", 1 / std::sqrt(a))       \
  X("sin", std::sin(a))              \
  X("cos", std::cos(a))              \
  X("tanh", std::tanh(a))            \
  X("ex2", std::exp2(a))             \
  X("lg2", std::log2(a))             \
  X("abs", std::fabs(a))             \
  X("neg", -a)                       \
  X("copysign", std::copysign(b, a)) \
  X("min", smaller(a, b))            \
  X("max", larger(a, b))

namespace sim {

// One of PTX's types.
struct NumberFormat {
  enum Kind : unsigned char { kSigned, kUnsigned, kHalf, kBfloat, kTf32, kFloat, kDouble };
  Kind kind;
  unsigned char bits;

  bool is_real() const { return kind > kUnsigned; }
};

// These two go to the runtime as 64 bits each.
struct alignas(8) RealForm {
  enum Flag : unsigned char { kFtz = 1, kSat = 2, kRelu = 4, kKeepsNan = 8, kToWhole = 16 };
  NumberFormat to, from;
  unsigned char instruction;  // its place in SIM_REAL_INSTRUCTIONS
  unsigned char rounding;     // a Direction
  unsigned short flags;
};
struct MmaFormats {
  NumberFormat d, a, b, c;
};

}  // namespace sim

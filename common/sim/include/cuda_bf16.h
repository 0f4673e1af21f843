// The simulator's stand-in for CUDA's bfloat16.
#pragma once

#include <math.h>

#include "cuda_fp16.h"
#include "sim/narrow_bits.hpp"

#define __CUDA_BF16_H__
#define __CUDA_BF16_TYPES_EXIST__

#define SIM_ONE __nv_bfloat16
#define SIM_PAIR __nv_bfloat162
#define SIM_RAW __nv_bfloat16_raw
#define SIM_RAW_PAIR __nv_bfloat162_raw
#define SIM_OTHER __half
#define SIM_FORMAT sim::BfloatFormat
#define SIM_NAME(before, after) before##bfloat16##after
#include "sim/narrow_float.hpp"

using nv_bfloat16 = __nv_bfloat16;
using nv_bfloat162 = __nv_bfloat162;

SIM_BOTH inline __nv_bfloat162 __bfloat162bfloat162(__nv_bfloat16 a) { return {a, a}; }
SIM_BOTH inline __half::__half(__nv_bfloat16 other) : __half(double(other)) {}
SIM_BOTH inline __nv_bfloat16::__nv_bfloat16(__half other) : __nv_bfloat16(double(other)) {}

#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(1)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)

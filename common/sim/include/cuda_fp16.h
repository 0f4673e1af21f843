// The simulator's stand-in for CUDA's half precision.
#pragma once

#include <math.h>

#include <cstring>

#include "cuda_runtime.h"
#include "sim/narrow_bits.hpp"

#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__

#define SIM_ONE __half
#define SIM_PAIR __half2
#define SIM_RAW __half_raw
#define SIM_RAW_PAIR __half2_raw
#define SIM_OTHER __nv_bfloat16
#define SIM_FORMAT sim::HalfFormat
#define SIM_NAME(before, after) before##half##after
#include "sim/narrow_float.hpp"

using half = __half;
using half2 = __half2;
using nv_half = __half;
using nv_half2 = __half2;
using __nv_half = __half;
using __nv_half2 = __half2;

SIM_BOTH inline __half2 __half2half2(__half a) { return {a, a}; }

#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(1)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_ZERO_FP16 __ushort_as_half(0)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)

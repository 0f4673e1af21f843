// Programs include this by habit; all that the simulator offers of it is in cuda_runtime.h.
#pragma once

#include "cuda_runtime.h"

#define CUDA_VERSION CUDART_VERSION

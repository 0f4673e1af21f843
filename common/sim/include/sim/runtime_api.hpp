// The calls of CUDA's runtime API that the simulator offers.
#pragma once

#include "sim/runtime/arrays.hpp"
#include "sim/runtime/copies.hpp"
#include "sim/runtime/device.hpp"
#include "sim/runtime/errors.hpp"
#include "sim/runtime/graphs.hpp"
#include "sim/runtime/kernels.hpp"
#include "sim/runtime/memory.hpp"
#include "sim/runtime/occupancy.hpp"
#include "sim/runtime/pools.hpp"
#include "sim/runtime/streams.hpp"
#include "sim/runtime/textures.hpp"

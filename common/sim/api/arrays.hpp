// CUDA arrays, for the calls that copy them or make textures of them.
#pragma once

#include "api/transfers.hpp"
#include "core/textures.hpp"

namespace sim {

// Null, after a report, if the array is not alive.
const Texels* texels_of(const char* call, cudaArray_const_t array);
cudaError_t check_format(const char* call, const cudaChannelFormatDesc& format);

// Checks the shapes of a 3-D copy, and completes `transfer` and `from`.
cudaError_t resolve_copy(const cudaMemcpy3DParms& request, Transfer& transfer, Rows& from);

}  // namespace sim

// The calls into the runtime for textures and surfaces, in the manner of sim/device_calls.hpp.
#pragma once

#include "sim/runtime/textures.hpp"

namespace sim {

struct Site;

// How texels are laid out, and so which functions can reach them. A 1-D array is a plain one
// of a single row, which tex1D reads at y = 0.
enum class Layout : unsigned { kLinear, kPlain, kVolume, kLayered, kCubemap, kLayeredCubemap };

constexpr int kNoGather = -1;

}  // namespace sim

extern "C" {
// These two give the bits of four floats or four integers.
SIM_DECLARE void sim_device_fetch_texel(sim::Site* site, cudaTextureObject_t texture, int x,
                                        bool wants_floats, uint4* result);
SIM_DECLARE void sim_device_sample_texture(sim::Site* site, cudaTextureObject_t texture,
                                           sim::Layout layout, float x, float y, float z, int layer,
                                           int gathered_channel, bool wants_floats, uint4* result);
// The z of a layered surface or a cubemap is its layer or face.
SIM_DECLARE void sim_device_use_surface(sim::Site* site, cudaSurfaceObject_t surface, int x_bytes,
                                        int y, int z, cudaSurfaceBoundaryMode mode, void* value,
                                        size_t bytes, bool is_write);
}

// A kernel's reads of textures, and its reads and writes of surfaces.
#pragma once

#include "sim/texture_calls.hpp"

namespace sim {

template <class T>
constexpr bool kHasFloats = std::is_floating_point_v<Channel<T>>;

template <class T>
SIM_DEVICE Channel<T> channel_from(unsigned bits) {
  if constexpr (kHasFloats<T>) return __builtin_bit_cast(float, bits);
  return static_cast<Channel<T>>(bits);
}

template <class T>
SIM_DEVICE T texel_from(uint4 bits) {
  static_assert(kIsTexel<T>,
                "a texel has 1, 2 or 4 channels, each a float or an integer of up to 32 bits");
  if constexpr (kChannels<T> == 4) {
    return T{channel_from<T>(bits.x), channel_from<T>(bits.y), channel_from<T>(bits.z),
             channel_from<T>(bits.w)};
  } else if constexpr (kChannels<T> == 2) {
    return T{channel_from<T>(bits.x), channel_from<T>(bits.y)};
  } else {
    return T{channel_from<T>(bits.x)};
  }
}

template <class T>
SIM_DEVICE T fetch_texel(cudaTextureObject_t texture, int x) {
  uint4 bits{};
  sim_device_fetch_texel(nullptr, texture, x, kHasFloats<T>, &bits);
  return texel_from<T>(bits);
}

template <class T>
SIM_DEVICE T sample_texture(cudaTextureObject_t texture, Layout layout, float x, float y, float z,
                            int layer = 0, int gathered_channel = kNoGather) {
  uint4 bits{};
  sim_device_sample_texture(nullptr, texture, layout, x, y, z, layer, gathered_channel,
                            kHasFloats<T>, &bits);
  return texel_from<T>(bits);
}

template <class T>
SIM_DEVICE T use_surface(T value, bool is_write, cudaSurfaceObject_t surface, int x, int y, int z,
                         cudaSurfaceBoundaryMode mode) {
  sim_device_use_surface(nullptr, surface, x, y, z, mode, &value, sizeof value, is_write);
  return value;
}

}  // namespace sim

// Each read has two forms: one returns the texel, and one stores it through its first argument.
// clang-format off
#define SIM_LIST(...) __VA_ARGS__
#define SIM_TEXEL_READ(name, parameters, ...)                                        \
  template <class T>                                                                 \
  SIM_DEVICE T name(cudaTextureObject_t object, SIM_LIST parameters) {               \
    return __VA_ARGS__;                                                              \
  }                                                                                  \
  template <class T>                                                                 \
  SIM_DEVICE void name(T* result, cudaTextureObject_t object, SIM_LIST parameters) { \
    *result = __VA_ARGS__;                                                           \
  }
#define SIM_TEXTURE(name, layout, parameters, ...) \
  SIM_TEXEL_READ(name, parameters, sim::sample_texture<T>(object, sim::Layout::layout, __VA_ARGS__))
#define SIM_SURFACE(name, parameters, ...)                                           \
  SIM_TEXEL_READ(name##read,                                                         \
      (SIM_LIST parameters, cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap),    \
      sim::use_surface(T{}, false, object, __VA_ARGS__, mode))                       \
  template <class T>                                                                 \
  SIM_DEVICE void name##write(T value, cudaSurfaceObject_t object, SIM_LIST parameters, \
                              cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) { \
    sim::use_surface(value, true, object, __VA_ARGS__, mode);                        \
  }

SIM_TEXEL_READ(tex1Dfetch, (int x), sim::fetch_texel<T>(object, x))
SIM_TEXTURE(tex1D, kPlain, (float x), x, 0, 0)
SIM_TEXTURE(tex2D, kPlain, (float x, float y), x, y, 0)
SIM_TEXTURE(tex3D, kVolume, (float x, float y, float z), x, y, z)
SIM_TEXTURE(tex2Dgather, kPlain, (float x, float y, int channel = 0), x, y, 0, 0, channel & 3)
SIM_TEXTURE(tex1DLayered, kLayered, (float x, int layer), x, 0.5f, 0, layer)
SIM_TEXTURE(tex2DLayered, kLayered, (float x, float y, int layer), x, y, 0, layer)
SIM_TEXTURE(texCubemap, kCubemap, (float x, float y, float z), x, y, z)
SIM_TEXTURE(texCubemapLayered, kLayeredCubemap, (float x, float y, float z, int layer), x, y, z, layer)

SIM_SURFACE(surf1D, (int x), x, 0, 0)
SIM_SURFACE(surf2D, (int x, int y), x, y, 0)
SIM_SURFACE(surf3D, (int x, int y, int z), x, y, z)
SIM_SURFACE(surf1DLayered, (int x, int layer), x, 0, layer)
SIM_SURFACE(surf2DLayered, (int x, int y, int layer), x, y, layer)
SIM_SURFACE(surfCubemap, (int x, int y, int face), x, y, face)
SIM_SURFACE(surfCubemapLayered, (int x, int y, int layer_face), x, y, layer_face)
// clang-format on
#undef SIM_SURFACE
#undef SIM_TEXTURE
#undef SIM_TEXEL_READ
#undef SIM_LIST

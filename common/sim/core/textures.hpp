// Texture and surface objects, and the texels behind them. A CUDA array is an allocation like any
// other, row after row, so every check of global memory applies to it.
#pragma once

#include <array>
#include <deque>
#include <optional>

#include "core/regions.hpp"
#include "report/faults.hpp"
#include "sim/texture_calls.hpp"

namespace sim {

constexpr unsigned kCubeFaces = 6;

struct Texels {
  Region* region = nullptr;
  Address begin = 0;
  Layout layout = Layout::kPlain;
  cudaChannelFormatDesc format{};
  std::array<std::size_t, 3> sides{};  // each at least 1; the last counts any layers and faces
  std::size_t pitch = 0;

  std::size_t channel_bytes() const { return format.x / 8; }
  std::size_t texel_bytes() const { return (format.x + format.y + format.z + format.w) / 8; }
  std::size_t row_bytes() const { return sides[0] * texel_bytes(); }
  Address at(std::size_t x_bytes, std::size_t y, std::size_t z) const {
    return begin + (z * sides[1] + y) * pitch + x_bytes;
  }
};

struct TextureObject {
  bool is_surface;
  Texels texels;
  cudaResourceDesc resource;
  cudaTextureDesc reading;
  Place created_at;
  std::optional<Place> destroyed_at{};
};

// Handles are never used twice, so a stale or uninitialised one is recognised.
class TextureObjects {
 public:
  cudaTextureObject_t add(TextureObject object) {
    objects_.push_back(std::move(object));
    return kFirstHandle + objects_.size() - 1;
  }
  // Destroyed ones too.
  TextureObject* find(cudaTextureObject_t handle, bool is_surface) {
    if (handle - kFirstHandle >= objects_.size()) return nullptr;
    TextureObject& object = objects_[handle - kFirstHandle];
    return object.is_surface == is_surface ? &object : nullptr;
  }

 private:
  static constexpr cudaTextureObject_t kFirstHandle = 0x7e0000;
  std::deque<TextureObject> objects_;
};

inline TextureObjects& texture_objects() { return lasting<TextureObjects>(); }

// For an object that is null or destroyed.
Report dead_object_fault(const TextureObject* object, bool is_surface, Place place,
                         const std::string& user);

// For the running thread. It abandons the launch unless the object and its memory are alive.
const TextureObject& object_in_use(const Site& site, cudaTextureObject_t handle, bool is_surface);

}  // namespace sim

extern "C" {
void sim_device_read_range(sim::Site* site, sim::Address address, std::size_t bytes);
void sim_device_write_range(sim::Site* site, sim::Address address, std::size_t bytes);
}

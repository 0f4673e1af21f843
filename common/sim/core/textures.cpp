// Finds the object that a kernel names, and reads and writes surfaces.
#include "core/textures.hpp"

#include <cstring>

#include "core/describe.hpp"
#include "core/fibers.hpp"

namespace sim {
namespace {

[[noreturn]] void stop_surface_use(Report fault, const Texels& texels, cudaError_t error) {
  add_region_notes(fault, *texels.region);
  report_in_kernel(fault);
  abandon_launch(error);
}

// Null if the access is to be left out.
Address surface_address(const Site& site, const Texels& texels, std::array<int, 3> place,
                        cudaSurfaceBoundaryMode mode, std::size_t bytes, bool is_write) {
  const auto action = [&] {
    return text(who(*current_thread), is_write ? " writes " : " reads ", count_of(bytes, "byte"),
                " at (", place[0], ",", place[1], ",", place[2], ") of a surface");
  };
  if (place[0] % static_cast<int>(bytes) != 0) {
    stop_surface_use(
        {Kind::kMisaligned, place_of(site), text(action(), ", and x is no multiple of ", bytes),
         "a surface's x is in bytes: multiply it by the size of an element"},
        texels, cudaErrorMisalignedAddress);
  }
  const std::size_t last[] = {(std::max(texels.row_bytes() / bytes, std::size_t{1}) - 1) * bytes,
                              texels.sides[1] - 1, texels.sides[2] - 1};
  std::array<int, 3> inside{};
  for (std::size_t axis = 0; axis < inside.size(); ++axis)
    inside[axis] = std::clamp(place[axis], 0, static_cast<int>(last[axis]));
  if (bytes <= texels.row_bytes() && (inside == place || mode == cudaBoundaryModeClamp))
    return texels.at(inside[0], inside[1], inside[2]);
  if (mode != cudaBoundaryModeTrap) return 0;
  stop_surface_use({Kind::kOutOfBounds, place_of(site),
                    text(action(), " that is ", texels.row_bytes(), " bytes wide, ",
                         texels.sides[1], " high and ", texels.sides[2], " deep"),
                    "guard each coordinate, or pass cudaBoundaryModeZero or cudaBoundaryModeClamp"},
                   texels, cudaErrorIllegalAddress);
}

}  // namespace

Report dead_object_fault(const TextureObject* object, bool is_surface, Place place,
                         const std::string& user) {
  Report fault(object == nullptr ? Kind::kInvalidCall : Kind::kUseAfterFree, std::move(place),
               text(user, is_surface ? " a surface" : " a texture", " object that ",
                    object == nullptr ? "was never created" : "has been destroyed"),
               text("create it with cudaCreate", is_surface ? "Surface" : "Texture",
                    "Object, pass it by value, and destroy it once, after its last use"));
  if (object != nullptr) fault.notes.push_back({*object->destroyed_at, "it was destroyed here"});
  return fault;
}

const TextureObject& object_in_use(const Site& site, cudaTextureObject_t handle, bool is_surface) {
  const TextureObject* object = texture_objects().find(handle, is_surface);
  if (object == nullptr || object->destroyed_at) {
    report_in_kernel(
        dead_object_fault(object, is_surface, place_of(site), who(*current_thread) + " uses"));
    abandon_launch(cudaErrorIllegalAddress);
  }
  const Region& region = *object->texels.region;
  if (region.is_freed) {
    Report fault(
        Kind::kUseAfterFree, place_of(site),
        text(who(*current_thread), " uses a ", is_surface ? "surface" : "texture",
             " whose memory has been freed"),
        "an object keeps no copy of its data: free the memory after the object's last use");
    add_region_notes(fault, region);
    report_in_kernel(fault);
    abandon_launch(cudaErrorIllegalAddress);
  }
  if (!region.is_open) device().arena.open_at(region.begin);
  return *object;
}

extern "C" void sim_device_use_surface(Site* site, cudaSurfaceObject_t surface, int x_bytes, int y,
                                       int z, cudaSurfaceBoundaryMode mode, void* value,
                                       std::size_t bytes, bool is_write) {
  Address address = 0;
  {
    const RuntimeScope scope;
    address = surface_address(*site, object_in_use(*site, surface, true).texels, {x_bytes, y, z},
                              mode, bytes, is_write);
  }
  if (address == 0) return;
  if (kChecked) (is_write ? sim_device_write_range : sim_device_read_range)(site, address, bytes);
  void* cell = reinterpret_cast<void*>(address);
  std::memcpy(is_write ? cell : value, is_write ? value : cell, bytes);
}

}  // namespace sim

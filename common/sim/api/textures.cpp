// The API calls that make and destroy texture and surface objects.
#include "api/arrays.hpp"
#include "api/call.hpp"
#include "core/describe.hpp"

namespace sim {
namespace {

constexpr const char* kCreateTexture = "cudaCreateTextureObject";

cudaError_t refuse_texture(const std::string& problem, const std::string& cure,
                           cudaError_t error = cudaErrorInvalidValue) {
  return refuse(error, {Kind::kInvalidCall, here(), problem, cure});
}

// Finds the region of texels that lie in the program's own buffer.
cudaError_t find_buffer(Texels& texels) {
  texels.region = find_region(texels.begin);
  if (texels.region == nullptr) {
    return refuse(cudaErrorInvalidValue,
                  {Kind::kHostPointer, here(), "this texture's devPtr is not device memory",
                   "give it a pointer from cudaMalloc or cudaMallocPitch"});
  }
  const std::size_t bytes = texels.at(texels.row_bytes(), texels.sides[1] - 1, 0) - texels.begin;
  if (!texels.region->holds(texels.begin, bytes)) {
    Report fault = texels.region->is_freed
                       ? Report(Kind::kUseAfterFree, here(), "this texture's buffer has been freed",
                                kFreedCure)
                       : Report(Kind::kOutOfBounds, here(),
                                text("this texture's ", bytes, " bytes overrun its buffer"),
                                "give sizeInBytes and pitchInBytes in bytes, and a width and a "
                                "height in elements");
    add_region_notes(fault, *texels.region);
    return refuse(cudaErrorInvalidValue, fault);
  }
  if (texels.begin % kTextureAlignment == 0) return cudaSuccess;
  return refuse(cudaErrorInvalidValue,
                {Kind::kMisaligned, here(),
                 text("this texture's devPtr is no multiple of ", kTextureAlignment),
                 "start the texture where its allocation starts, and add the offset to the index"});
}

cudaError_t find_texels(const char* call, const cudaResourceDesc& resource, Texels& texels) {
  if (resource.resType == cudaResourceTypeArray) {
    const Texels* array = texels_of(call, resource.res.array.array);
    if (array == nullptr) return cudaErrorInvalidResourceHandle;
    texels = *array;
    return cudaSuccess;
  }
  const auto& line = resource.res.linear;
  const auto& plane = resource.res.pitch2D;
  const bool is_linear = resource.resType == cudaResourceTypeLinear;
  texels.begin = address_of(is_linear ? line.devPtr : plane.devPtr);
  texels.format = is_linear ? line.desc : plane.desc;
  if (const cudaError_t error = check_format(call, texels.format)) return error;
  if (is_linear) {
    texels.layout = Layout::kLinear;
    texels.sides = {line.sizeInBytes / texels.texel_bytes(), 1, 1};
    if (texels.sides[0] > kMaxLinearTexels)
      return refuse_texture(text("a texture cannot have ", texels.sides[0], " elements"),
                            text("keep it within ", kMaxLinearTexels));
    return find_buffer(texels);
  }
  texels.sides = {plane.width, plane.height, 1};
  texels.pitch = plane.pitchInBytes;
  const cudaDeviceProp card = device_properties();
  const auto is_within = [&](std::size_t value, int limit) {
    return value != 0 && value <= static_cast<std::size_t>(card.maxTexture2DLinear[limit]);
  };
  if (!is_within(plane.width, 0) || !is_within(plane.height, 1) || !is_within(texels.pitch, 2) ||
      texels.pitch % kTexturePitchAlignment != 0 || texels.pitch < texels.row_bytes()) {
    return refuse_texture(
        text("a texture cannot be ", plane.width, " by ", plane.height, " with a pitch of ",
             texels.pitch),
        "give the sides in elements, and the pitch that cudaMallocPitch returned");
  }
  return find_buffer(texels);
}

cudaError_t check_reading(const Texels& texels, const cudaTextureDesc& reading) {
  if (reading.sRGB != 0 || reading.seamlessCubemap != 0) {
    end_program({Kind::kUnsupported, here(),
                 text("the simulator cannot run a texture with ",
                      reading.sRGB != 0 ? "sRGB" : "seamlessCubemap", " set"),
                 "clear the whole cudaTextureDesc before filling it in, or run this on a GPU"});
  }
  const bool holds_floats = texels.format.f == cudaChannelFormatKindFloat;
  if (reading.readMode == cudaReadModeNormalizedFloat && (holds_floats || texels.format.x == 32)) {
    return refuse_texture("only integers of 8 or 16 bits can be read as normalised floats",
                          "set readMode to cudaReadModeElementType", cudaErrorInvalidNormSetting);
  }
  if (reading.filterMode == cudaFilterModeLinear && !holds_floats &&
      reading.readMode == cudaReadModeElementType) {
    return refuse_texture(
        "a texture that gives integers cannot filter them",
        "use cudaFilterModePoint, or read floats with cudaReadModeNormalizedFloat",
        cudaErrorInvalidFilterSetting);
  }
  return cudaSuccess;
}

cudaError_t with_object(const char* call, cudaTextureObject_t handle, bool is_surface,
                        Body<TextureObject&> body) {
  return api_call([&] {
    TextureObject* object = texture_objects().find(handle, is_surface);
    if (object != nullptr && !object->destroyed_at) return body(*object);
    return refuse(cudaErrorInvalidValue,
                  dead_object_fault(object, is_surface, here(), text(call, " is given")));
  });
}

cudaError_t destroy_object(const char* call, cudaTextureObject_t handle, bool is_surface) {
  if (handle == 0) return cudaSuccess;
  return with_object(call, handle, is_surface, [](TextureObject& object) {
    object.destroyed_at = here();
    return cudaSuccess;
  });
}

}  // namespace

extern "C" {

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* texture, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* reading, std::nullptr_t /*view*/) {
  return api_call([=] {
    if (texture == nullptr || resource == nullptr || reading == nullptr)
      return refuse_null(kCreateTexture);
    Texels texels;
    if (const cudaError_t error = find_texels(kCreateTexture, *resource, texels)) return error;
    if (const cudaError_t error = check_reading(texels, *reading)) return error;
    *texture = texture_objects().add({false, texels, *resource, *reading, here()});
    return cudaSuccess;
  });
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* surface,
                                    const cudaResourceDesc* resource) {
  return api_call([=] {
    const char* call = "cudaCreateSurfaceObject";
    if (surface == nullptr || resource == nullptr) return refuse_null(call);
    if (resource->resType != cudaResourceTypeArray)
      return refuse_texture(
          "a surface needs a CUDA array",
          "allocate one with cudaMallocArray and the flag cudaArraySurfaceLoadStore");
    Texels texels;
    if (const cudaError_t error = find_texels(call, *resource, texels)) return error;
    *surface = texture_objects().add({true, texels, *resource, {}, here()});
    return cudaSuccess;
  });
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture) {
  return destroy_object("cudaDestroyTextureObject", texture, false);
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surface) {
  return destroy_object("cudaDestroySurfaceObject", surface, true);
}

cudaError_t cudaGetTextureObjectResourceDesc(cudaResourceDesc* resource,
                                             cudaTextureObject_t texture) {
  const char* call = "cudaGetTextureObjectResourceDesc";
  return with_object(call, texture, false, [=](TextureObject& object) {
    return answer(call, resource, object.resource);
  });
}

cudaError_t cudaGetTextureObjectTextureDesc(cudaTextureDesc* reading, cudaTextureObject_t texture) {
  const char* call = "cudaGetTextureObjectTextureDesc";
  return with_object(call, texture, false,
                     [=](TextureObject& object) { return answer(call, reading, object.reading); });
}

cudaError_t cudaGetSurfaceObjectResourceDesc(cudaResourceDesc* resource,
                                             cudaSurfaceObject_t surface) {
  const char* call = "cudaGetSurfaceObjectResourceDesc";
  return with_object(call, surface, true, [=](TextureObject& object) {
    return answer(call, resource, object.resource);
  });
}

}  // extern "C"
}  // namespace sim

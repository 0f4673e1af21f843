// The API calls that allocate, describe and free CUDA arrays.
#include "api/arrays.hpp"

#include "api/call.hpp"
#include "core/describe.hpp"

namespace sim {
namespace {

struct CudaArray {
  Texels texels;
  cudaExtent extent;
  unsigned flags;
};

// A handle is no address, since a program cannot point into an array. Freed ones stay, for reports.
constexpr Address kFirstArrayHandle = 0xa770000;
std::deque<CudaArray>& cuda_arrays() { return lasting<std::deque<CudaArray>>(); }

const CudaArray* find_array(const char* call, cudaArray_const_t handle) {
  const std::size_t index = address_of(handle) - kFirstArrayHandle;
  if (index >= cuda_arrays().size()) {
    refuse(cudaErrorInvalidResourceHandle,
           {Kind::kInvalidCall, here(), text(call, " is given something that is not a CUDA array"),
            "pass an array from cudaMallocArray or cudaMalloc3DArray, with no &"});
    return nullptr;
  }
  const CudaArray& array = cuda_arrays()[index];
  if (!array.texels.region->is_freed) return &array;
  Report fault(Kind::kUseAfterFree, here(), text(call, " is given an array that has been freed"),
               kFreedCure);
  add_region_notes(fault, *array.texels.region);
  refuse(cudaErrorInvalidResourceHandle, fault);
  return nullptr;
}

Layout layout_for(cudaExtent extent, unsigned flags) {
  const bool is_layered = (flags & cudaArrayLayered) != 0;
  if ((flags & cudaArrayCubemap) != 0)
    return is_layered ? Layout::kLayeredCubemap : Layout::kCubemap;
  if (is_layered) return Layout::kLayered;
  return extent.depth == 0 ? Layout::kPlain : Layout::kVolume;
}

bool is_valid_extent(cudaExtent extent, Layout layout) {
  const cudaDeviceProp card = device_properties();
  const auto [width, height, depth] = extent;
  const auto fits = [&](std::size_t x, std::size_t y, std::size_t z) {
    return extent.width != 0 && extent.width <= x && extent.height <= y && extent.depth <= z;
  };
  const auto fits_all = [&](const int* limits) { return fits(limits[0], limits[1], limits[2]); };
  if (layout == Layout::kLayered) return depth != 0 && fits_all(card.maxTexture2DLayered);
  if (layout == Layout::kPlain) return fits(card.maxTexture2D[0], card.maxTexture2D[1], 0);
  if (layout == Layout::kVolume)
    return height != 0 && (fits_all(card.maxTexture3D) || fits_all(card.maxTexture3DAlt));
  const std::size_t faces =
      layout == Layout::kCubemap ? kCubeFaces : card.maxTextureCubemapLayered[1];
  return width == height && depth != 0 && depth % kCubeFaces == 0 &&
         fits(card.maxTextureCubemap, height, faces);
}

cudaError_t allocate_array(const char* call, cudaArray_t* array,
                           const cudaChannelFormatDesc* format, cudaExtent extent, unsigned flags) {
  return api_call([=] {
    if (array == nullptr || format == nullptr) return refuse_null(call);
    *array = nullptr;
    if (flags >= 2 * cudaArrayTextureGather) return refuse_flags(call, flags);
    if (const cudaError_t error = check_format(call, *format)) return error;
    Texels texels;
    texels.layout = layout_for(extent, flags);
    if (!is_valid_extent(extent, texels.layout)) {
      return refuse(cudaErrorInvalidValue,
                    {Kind::kInvalidCall, here(),
                     text("an array of this kind cannot be ", extent.width, " by ", extent.height,
                          " by ", extent.depth),
                     "give its sides in elements, within the card's maxTexture limits, and 0 for "
                     "those that it lacks; a cubemap is square, with 6 faces to a layer"});
    }
    texels.format = *format;
    texels.sides = {extent.width, std::max<std::size_t>(extent.height, 1),
                    std::max<std::size_t>(extent.depth, 1)};
    texels.pitch = texels.row_bytes();
    void* memory = nullptr;
    if (const cudaError_t error =
            allocate_on_device(call, &memory, texels.pitch * texels.sides[1] * texels.sides[2]))
      return error;
    texels.begin = address_of(memory);
    texels.region = find_region(texels.begin);
    *array = reinterpret_cast<cudaArray_t>(kFirstArrayHandle + cuda_arrays().size());
    cuda_arrays().push_back({texels, extent, flags});
    return cudaSuccess;
  });
}

}  // namespace

const Texels* texels_of(const char* call, cudaArray_const_t array) {
  const CudaArray* found = find_array(call, array);
  return found == nullptr ? nullptr : &found->texels;
}

cudaError_t check_format(const char* call, const cudaChannelFormatDesc& format) {
  const auto [x, y, z, w, kind] = format;
  const bool has_valid_bits = x == 32 || x == 16 || (x == 8 && kind != cudaChannelFormatKindFloat);
  const bool has_valid_channels = z == w && (z == 0 ? y == 0 || y == x : y == x && z == x);
  if (has_valid_bits && has_valid_channels && kind < cudaChannelFormatKindNone) return cudaSuccess;
  return refuse(cudaErrorInvalidChannelDescriptor,
                {Kind::kInvalidCall, here(),
                 text(call, " is given channels of ", x, ", ", y, ", ", z, " and ", w, " bits"),
                 "a texel has 1, 2 or 4 equal channels of 8, 16 or 32 bits: pad a float3 to a "
                 "float4, and keep a double in an int2"});
}

extern "C" {

cudaError_t cudaMallocArray(cudaArray_t* array, const cudaChannelFormatDesc* format, size_t width,
                            size_t height, unsigned flags) {
  return allocate_array("cudaMallocArray", array, format, {width, height, 0}, flags);
}

cudaError_t cudaMalloc3DArray(cudaArray_t* array, const cudaChannelFormatDesc* format,
                              cudaExtent extent, unsigned flags) {
  return allocate_array("cudaMalloc3DArray", array, format, extent, flags);
}

cudaError_t cudaFreeArray(cudaArray_t array) {
  return api_call([=] {
    if (array == nullptr) return cudaSuccess;
    const Texels* texels = texels_of("cudaFreeArray", array);
    return texels == nullptr ? cudaErrorInvalidResourceHandle
                             : ::cudaFree(reinterpret_cast<void*>(texels->begin));
  });
}

cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc* format, cudaExtent* extent, unsigned* flags,
                             cudaArray_t array) {
  return api_call([=] {
    const CudaArray* found = find_array("cudaArrayGetInfo", array);
    if (found == nullptr) return cudaErrorInvalidResourceHandle;
    if (format != nullptr) *format = found->texels.format;
    if (extent != nullptr) *extent = found->extent;
    if (flags != nullptr) *flags = found->flags;
    return cudaSuccess;
  });
}

cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc* format, cudaArray_const_t array) {
  return api_call([=] {
    const Texels* texels = texels_of("cudaGetChannelDesc", array);
    return texels == nullptr ? cudaErrorInvalidResourceHandle
                             : answer("cudaGetChannelDesc", format, texels->format);
  });
}

}  // extern "C"
}  // namespace sim

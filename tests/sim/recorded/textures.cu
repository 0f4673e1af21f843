// Textures, surfaces, CUDA arrays and 3-D copies: the values that they give, and what is refused.
#include <cstring>
#include <numeric>
#include <vector>

#include "probe.cuh"

enum class Read { kFetch, k1D, k2D, k3D, kGather, k1DLayered, k2DLayered, kCube, kLayeredCube };

template <class T>
__global__ void read_at(Read how, cudaTextureObject_t texture, const float4* places, T* out) {
  const float4 at = places[threadIdx.x];
  const int layer = static_cast<int>(at.w);
  out += threadIdx.x;
  if (how == Read::kFetch) *out = tex1Dfetch<T>(texture, static_cast<int>(at.x));
  if (how == Read::k1D) tex1D(out, texture, at.x);
  if (how == Read::k2D) *out = tex2D<T>(texture, at.x, at.y);
  if (how == Read::k3D) *out = tex3D<T>(texture, at.x, at.y, at.z);
  if (how == Read::k1DLayered) *out = tex1DLayered<T>(texture, at.x, layer);
  if (how == Read::k2DLayered) *out = tex2DLayered<T>(texture, at.x, at.y, layer);
  if (how == Read::kCube) *out = texCubemap<T>(texture, at.x, at.y, at.z);
  if (how == Read::kLayeredCube) *out = texCubemapLayered<T>(texture, at.x, at.y, at.z, layer);
  if constexpr (sizeof(T) == sizeof(float4)) {
    if (how == Read::kGather) *out = tex2Dgather<T>(texture, at.x, at.y);
  }
}

template <class T>
T* on_device(const std::vector<T>& values) {
  T* copy = nullptr;
  cudaMalloc(&copy, values.size() * sizeof(T));
  cudaMemcpy(copy, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice);
  return copy;
}

template <class T>
std::vector<T> from_device(const void* data, size_t bytes) {
  std::vector<T> values(bytes / sizeof(T));
  if (cudaMemcpy(values.data(), data, bytes, cudaMemcpyDeviceToHost) != cudaSuccess)
    std::puts("failed");
  return values;
}

template <class T>
void print(const char* label, const std::vector<T>& values) {
  std::printf("%s:", label);
  for (const T value : values) std::printf(" %.9g", static_cast<double>(value));
  std::printf("\n");
}

template <class T = float, class Channel = float>
std::vector<Channel> reads(Read how, const cudaResourceDesc& resource,
                           const cudaTextureDesc& reading, const std::vector<float4>& places) {
  cudaTextureObject_t texture = 0;
  cudaCreateTextureObject(&texture, &resource, &reading, nullptr);
  float4* where = on_device(places);
  T* out = on_device(std::vector<T>(places.size()));
  read_at<<<1, places.size()>>>(how, texture, where, out);
  const std::vector<Channel> values = from_device<Channel>(out, places.size() * sizeof(T));
  cudaDestroyTextureObject(texture);
  cudaFree(where);
  cudaFree(out);
  return values;
}

template <class T = float, class Channel = float>
void print_reads(const char* label, Read how, const cudaResourceDesc& resource,
                 const cudaTextureDesc& reading, const std::vector<float4>& places) {
  print(label, reads<T, Channel>(how, resource, reading, places));
}

unsigned digest(const std::vector<float>& values) {
  unsigned sum = 0;
  for (const float value : values) {
    unsigned bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    sum = sum * 31 + bits;
  }
  return sum % 999'999'937;
}

template <class T>
cudaResourceDesc array_of(std::vector<T> values, cudaExtent extent, unsigned flags = 0,
                          cudaChannelFormatDesc format = cudaCreateChannelDesc<T>()) {
  cudaResourceDesc resource{};
  cudaMalloc3DArray(&resource.res.array.array, &format, extent, flags);
  cudaMemcpy3DParms request{};
  request.extent = {extent.width, extent.height ? extent.height : 1,
                    extent.depth ? extent.depth : 1};
  request.srcPtr = {values.data(), extent.width * sizeof(T), extent.width, request.extent.height};
  request.dstArray = resource.res.array.array;
  request.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&request);
  return resource;
}

std::vector<float> counting(size_t count) {
  std::vector<float> values(count);
  std::iota(values.begin(), values.end(), 1.0f);
  return values;
}

std::vector<float4> along_x(float first, float step, int count) {
  std::vector<float4> places(count);
  for (int i = 0; i < count; ++i) places[i].x = first + step * static_cast<float>(i);
  return places;
}

cudaTextureDesc reading(cudaTextureFilterMode filter,
                        cudaTextureAddressMode mode = cudaAddressModeClamp,
                        bool is_normalised = false) {
  cudaTextureDesc made{};
  for (cudaTextureAddressMode& axis : made.addressMode) axis = mode;
  made.filterMode = filter;
  made.normalizedCoords = is_normalised;
  made.borderColor[0] = -8;
  return made;
}

const cudaTextureDesc kPoint = reading(cudaFilterModePoint),
                      kLinear = reading(cudaFilterModeLinear);

void addressing() {
  const cudaResourceDesc row = array_of(counting(5), {5, 0, 0});
  for (const auto mode :
       {cudaAddressModeWrap, cudaAddressModeClamp, cudaAddressModeMirror, cudaAddressModeBorder}) {
    for (const auto filter : {cudaFilterModePoint, cudaFilterModeLinear}) {
      SHOW(mode, filter);
      print_reads("in texels", Read::k1D, row, reading(filter, mode), along_x(-1.5f, 0.75f, 12));
      print_reads("normalised", Read::k1D, row, reading(filter, mode, true),
                  along_x(-1.25f, 0.1875f, 20));
    }
  }
  print_reads("at the edges of texels", Read::k1D, row,
              reading(cudaFilterModePoint, cudaAddressModeWrap, true), along_x(0, 0.2f, 8));
  print_reads("far away", Read::k1D, row, kLinear, {{1e30f}, {-1e30f}, {__builtin_nanf("")}});
}

void filtering() {
  const std::vector<float4> places{
      {0.8f, 0.6f, 1.4f}, {1.37f, 1.11f, 0.77f}, {0.51f, 1.49f, 1}, {1, 1, 1}, {0.2f, 1.3f, 0.9f}};
  print_reads("steps of a weight", Read::k1D, array_of<float>({0, 256}, {2, 0, 0}), kLinear,
              along_x(0.5f, 1.0f / 1024, 12));
  const cudaResourceDesc corners =
      array_of<float4>({{256, 0, 0, 0}, {0, 256, 0, 0}, {0, 0, 256, 0}, {0, 0, 0, 256}}, {2, 2, 0});
  print_reads<float4>("four weights", Read::k2D, corners, kLinear, places);
  print_reads("a volume", Read::k3D, array_of<float>({3, 50, 7, 110, 13, 170, 19, 230}, {2, 2, 2}),
              kLinear, places);
  print_reads<float4>("gathered", Read::kGather,
                      array_of(counting(6), {3, 2, 0}, cudaArrayTextureGather), kPoint,
                      {{1, 1}, {2.4f, 0.2f}});
}

// Each is a digest of 1,024 reads at scattered places.
void scattered() {
  std::vector<float4> places(1024);
  unsigned seed = 1;
  for (float4& place : places) {
    for (float* axis : {&place.x, &place.y, &place.z}) {
      seed = seed * 1664525 + 1013904223;
      *axis = static_cast<float>(static_cast<int>(seed)) / 0x1p30f;
    }
  }
  const cudaTextureDesc wrapped = reading(cudaFilterModeLinear, cudaAddressModeWrap, true);
  for (const size_t side : {777, 8192, 8193, 16385, 32769, 65536, 65537}) {
    SHOW(side, digest(reads(Read::k1D, array_of(counting(side), {side, 0, 0}), wrapped, places)));
  }
  SHOW(digest(reads(Read::k2D, array_of(counting(30000), {10000, 3, 0}), wrapped, places)));
  SHOW(digest(reads(Read::k2D, array_of(counting(30000), {100, 300, 0}), wrapped, places)));
  SHOW(digest(reads(Read::k3D, array_of(counting(385), {5, 7, 11}), wrapped, places)));
  const cudaTextureDesc bordered = reading(cudaFilterModeLinear, cudaAddressModeBorder, true);
  SHOW(digest(reads(Read::k3D, array_of(counting(385), {5, 7, 11}), bordered, places)));
  SHOW(digest(reads(Read::k1DLayered, array_of(counting(10), {5, 0, 2}, cudaArrayLayered), bordered,
                    places)));
  SHOW(digest(
      reads(Read::kCube, array_of(counting(96), {4, 4, 6}, cudaArrayCubemap), kPoint, places)));
}

void formats() {
  const auto places = along_x(0.5f, 0.45f, 8);
  const cudaResourceDesc bytes = array_of<unsigned char>({0, 1, 200, 255}, {4, 0, 0});
  const cudaResourceDesc small = array_of<signed char>({-128, -127, 5, 127}, {4, 0, 0});
  const cudaResourceDesc shorts = array_of<short>({-32768, -3, 1000, 32767}, {4, 0, 0});
  print_reads<int, int>("signed bytes", Read::k1D, small, kPoint, places);
  for (cudaTextureDesc scaled : {kPoint, kLinear}) {
    print_reads("halves", Read::k1D,
                array_of<unsigned short>({0x3c00, 0xc100, 0x3555, 0x5640}, {4, 0, 0}, 0,
                                         cudaCreateChannelDescHalf()),
                scaled, places);
    scaled.readMode = cudaReadModeNormalizedFloat;
    for (const cudaResourceDesc& row : {bytes, small, shorts})
      print_reads("scaled", Read::k1D, row, scaled, places);
  }
  cudaTextureDesc bordered = reading(cudaFilterModePoint, cudaAddressModeBorder);
  bordered.borderColor[0] = 0.41f;
  bordered.readMode = cudaReadModeNormalizedFloat;
  print_reads<float4>("a scaled border", Read::k1D, bytes, bordered, {{-3}});
  print_reads<float4>("missing channels", Read::k1D, array_of<float2>({{5, 6}}, {1, 0, 0}), kPoint,
                      {{}});
}

void layers() {
  print_reads("rows", Read::k1DLayered, array_of(counting(6), {2, 0, 3}, cudaArrayLayered), kLinear,
              {{1, 0, 0, 0}, {1, 0, 0, 1}, {0, 0, 0, 7}, {0, 0, 0, -1}});
  print_reads("planes", Read::k2DLayered, array_of(counting(12), {2, 2, 3}, cudaArrayLayered),
              kLinear, {{1, 1, 0, 0}, {0, 1.5f, 0, 2}});
  const std::vector<float4> directions{{1, .5f, .5f},   {-1, .5f, .5f}, {.5f, 1, -.5f},
                                       {.5f, -1, -.5f}, {.5f, -.5f, 1}, {1, -1, -2, 1},
                                       {1, 1, 1},       {1, 1, .5f},    {1, .9f, -.25f}};
  const cudaResourceDesc cube = array_of(counting(24), {2, 2, 6}, cudaArrayCubemap);
  print_reads("a cube", Read::kCube, cube, kPoint, directions);
  for (const auto mode : {cudaAddressModeClamp, cudaAddressModeWrap})
    print_reads("a filtered cube", Read::kCube, cube, reading(cudaFilterModeLinear, mode, true),
                directions);
  print_reads("cubes", Read::kLayeredCube,
              array_of(counting(48), {2, 2, 12}, cudaArrayCubemap | cudaArrayLayered), kPoint,
              directions);
}

void buffers() {
  float* data = on_device(counting(256));
  cudaResourceDesc line{}, plane{};
  line.resType = cudaResourceTypeLinear;
  line.res.linear = {data, cudaCreateChannelDesc<float>(), 4 * sizeof(float)};
  print_reads("fetched", Read::kFetch, line, kPoint, along_x(-1, 1, 6));
  plane.resType = cudaResourceTypePitch2D;
  plane.res.pitch2D = {data, cudaCreateChannelDesc<float>(), 3, 2, 32};
  print_reads("pitched", Read::k2D, plane, kLinear, {{1, 1}, {9, 9}});

  const auto create = [](const cudaResourceDesc& resource, const cudaTextureDesc& how) {
    cudaTextureObject_t texture = 0;
    return cudaCreateTextureObject(&texture, &resource, &how, nullptr);
  };
  cudaTextureDesc scaled = kPoint;
  scaled.readMode = cudaReadModeNormalizedFloat;
  CALL(create(plane, scaled));
  plane.res.pitch2D.desc = cudaCreateChannelDesc<int>();
  CALL(create(plane, scaled));
  CALL(create(plane, kLinear));
  for (const size_t pitch : {12, 48}) {
    plane.res.pitch2D.pitchInBytes = pitch;
    CALL(create(plane, kPoint));
  }
  for (const int offset : {1, 4, 8, 64, 128}) {
    line.res.linear.devPtr = data + offset;
    plane.res.pitch2D = {data + offset, cudaCreateChannelDesc<float>(), 3, 2, 32};
    SHOW(offset, create(line, kPoint), create(plane, kPoint));
  }
  line.res.linear = {data, cudaCreateChannelDesc<int>(), 16};
  CALL(create(line, kLinear));
  CALL(cudaDestroyTextureObject(0));
}

__global__ void use_surface(cudaSurfaceObject_t surface, int* out) {
  out[0] = surf2Dread<int>(surface, 4, 1);
  out[1] = surf2Dread<int>(surface, 12, 0, cudaBoundaryModeZero);
  surf2Dread(out + 2, surface, 40, -1, cudaBoundaryModeClamp);
  out[3] = surf2Dread<unsigned char>(surface, 4, 0);
  surf2Dwrite(70, surface, 0, 0);
  surf2Dwrite(80, surface, 0, 2, cudaBoundaryModeZero);
  surf2Dwrite(90, surface, 40, 5, cudaBoundaryModeClamp);
}

__global__ void write_at(cudaSurfaceObject_t surface, int x) { surf2Dwrite(1, surface, x, 0); }

void arrays_and_surfaces() {
  cudaArray_t array = nullptr;
  const auto allocate = [&](cudaChannelFormatDesc format, cudaExtent extent, unsigned flags = 0) {
    return cudaMalloc3DArray(&array, &format, extent, flags);
  };
  CALL(allocate(cudaCreateChannelDesc<float3>(), {4, 4, 0}));
  CALL(allocate(cudaCreateChannelDesc<double>(), {4, 4, 0}));
  const cudaChannelFormatDesc ints = cudaCreateChannelDesc<int>();
  CALL(allocate(ints, {0, 4, 0}));
  CALL(allocate(ints, {4, 0, 4}));
  CALL(allocate(ints, {131073, 0, 0}));
  CALL(allocate(ints, {4, 5, 6}, cudaArrayCubemap));

  int* out = on_device(std::vector<int>(6));
  const cudaResourceDesc resource =
      array_of<int>({1, 2, 3, 4, 5, 6}, {3, 2, 0}, cudaArraySurfaceLoadStore);
  array = resource.res.array.array;
  cudaSurfaceObject_t surface = 0;
  const cudaResourceDesc unflagged = array_of<int>({1}, {1, 1, 0});
  CALL(cudaCreateSurfaceObject(&surface, &unflagged));
  CALL(cudaCreateSurfaceObject(&surface, &resource));
  use_surface<<<1, 1>>>(surface, out);
  print("read from a surface", from_device<int>(out, 4 * sizeof(int)));
  CALL(cudaMemcpy2DFromArray(out, 12, array, 0, 0, 12, 2, cudaMemcpyDeviceToDevice));
  print("written to it", from_device<int>(out, 6 * sizeof(int)));
  CALL(cudaMemcpy2DToArray(array, 4, 0, out, 12, 12, 2, cudaMemcpyDeviceToDevice));
  CALL(cudaMemcpy2DToArray(array, 0, 1, out, 12, 12, 2, cudaMemcpyDeviceToDevice));
  CALL(cudaMemcpy2DToArray(array, 0, 0, out, 8, 12, 2, cudaMemcpyDeviceToDevice));
  CALL(cudaMemcpy2DToArray(array, 0, 0, out, 12, 3, 2, cudaMemcpyDeviceToDevice));
  write_at<<<1, 1>>>(surface, 12);
  CALL(cudaDeviceSynchronize());
}

void volumes() {
  cudaPitchedPtr volume{};
  CALL(cudaMalloc3D(&volume, {3, 2, 2}));
  SHOW(volume.pitch, volume.xsize, volume.ysize);
  CALL(cudaMemset3D(volume, 9, {3, 2, 2}));
  CALL(cudaMemset3D(volume, 9, {3, 2, 3}));
  char host[12] = {1, 2, 3, 4, 5, 6, 7, 8};
  cudaMemcpy3DParms request{};
  request.srcPtr = make_cudaPitchedPtr(host, 2, 2, 2);
  request.dstPtr = volume;
  request.dstPos = make_cudaPos(1, 1, 0);
  request.extent = make_cudaExtent(2, 1, 2);
  request.kind = cudaMemcpyHostToDevice;
  CALL(cudaMemcpy3D(&request));
  request.extent.height = 2;
  CALL(cudaMemcpy3D(&request));
  request = {nullptr, {}, volume, nullptr, {}, {host, 3, 3, 2}, {3, 2, 2}, cudaMemcpyDeviceToHost};
  CALL(cudaMemcpy3D(&request));
  for (const char value : host) std::printf(" %d", value);
  std::printf("\n");
  request.dstPtr.pitch = 2;
  CALL(cudaMemcpy3D(&request));
  request.dstPtr = {};
  CALL(cudaMemcpy3D(&request));
}

int main() {
  addressing();
  filtering();
  scattered();
  formats();
  layers();
  buffers();
  volumes();
  arrays_and_surfaces();
}

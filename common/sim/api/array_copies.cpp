// The API calls that copy to and from CUDA arrays, and that copy and fill in three dimensions.
#include "api/arrays.hpp"
#include "api/call.hpp"
#include "core/describe.hpp"

namespace sim {
namespace {

// One end of a copy: an array, or else pitched memory.
struct Box {
  cudaArray_const_t array;
  cudaPitchedPtr memory;
  cudaPos corner;  // its x is in bytes
};

Box box_in(cudaArray_const_t array, std::size_t x, std::size_t y) { return {array, {}, {x, y, 0}}; }
Box box_at(const void* memory, std::size_t pitch) {
  return {nullptr, {const_cast<void*>(memory), pitch, 0, 0}, {}};
}

bool overruns(std::size_t first, std::size_t count, std::size_t side) {
  return first > side || count > side - first;
}

cudaError_t rows_in_array(const Transfer& transfer, const char* role, const Box& box, Rows& rows) {
  const Texels* texels = texels_of(transfer.call, box.array);
  if (texels == nullptr) return cudaErrorInvalidResourceHandle;
  const cudaPos corner = box.corner;
  if (overruns(corner.x, transfer.width, texels->row_bytes()) ||
      overruns(corner.y, transfer.height, texels->sides[1]) ||
      overruns(corner.z, transfer.depth, texels->sides[2])) {
    Report fault(
        Kind::kInvalidCopy, here(),
        text("the ", role, " of ", transfer.call, " is an array of ", texels->row_bytes(),
             " bytes by ", texels->sides[1], " by ", texels->sides[2], ", but the call needs ",
             transfer.width, " bytes by ", transfer.height, " by ", transfer.depth, " from (",
             corner.x, ",", corner.y, ",", corner.z, ")"),
        "stay inside the array; a 2-D copy's width is in bytes, and a 3-D copy's "
        "is in the array's elements");
    add_region_notes(fault, *texels->region);
    return refuse(cudaErrorInvalidValue, fault);
  }
  rows = {reinterpret_cast<const void*>(texels->at(corner.x, corner.y, corner.z)), texels->pitch,
          texels->pitch * texels->sides[1]};
  return cudaSuccess;
}

cudaError_t rows_of(const Transfer& transfer, const char* role, const Box& box, Rows& rows) {
  if (box.array != nullptr) return rows_in_array(transfer, role, box, rows);
  const cudaPitchedPtr memory = box.memory;
  const cudaPos corner = box.corner;
  const bool is_too_high = transfer.depth > 1 && overruns(corner.y, transfer.height, memory.ysize);
  if (is_too_high || (corner.x != 0 && overruns(corner.x, transfer.width, memory.pitch))) {
    return refuse(cudaErrorInvalidValue,
                  {Kind::kInvalidCopy, here(),
                   text("the ", role, " of ", transfer.call, " has slices of ", memory.pitch,
                        " bytes by ", memory.ysize, ", but the call needs ",
                        corner.x + transfer.width, " bytes by ", corner.y + transfer.height),
                   "give make_cudaPitchedPtr the pitch in bytes, then the width and the height"});
  }
  const std::size_t offset = (corner.z * memory.ysize + corner.y) * memory.pitch + corner.x;
  rows = {reinterpret_cast<const void*>(address_of(memory.ptr) + offset), memory.pitch,
          memory.pitch * memory.ysize};
  return cudaSuccess;
}

cudaError_t resolve_boxes(Transfer& transfer, const Box& to, const Box& from, Rows& source) {
  const cudaError_t error = rows_of(transfer, "destination", to, transfer.to);
  return error != cudaSuccess ? error : rows_of(transfer, "source", from, source);
}

cudaError_t copy_rectangle(Transfer transfer, const Box& to, const Box& from, cudaMemcpyKind kind) {
  if (transfer.is_empty()) return cudaSuccess;
  return api_call([&] {
    Rows source{};
    const cudaError_t error = resolve_boxes(transfer, to, from, source);
    return error != cudaSuccess ? error : copy(transfer, source, kind);
  });
}

// The older calls run on from the end of one row to the start of the next.
cudaError_t copy_run(Transfer transfer, const Box& box, const void* other, bool is_to_array,
                     cudaMemcpyKind kind) {
  if (transfer.is_empty()) return cudaSuccess;
  return api_call([&] {
    const Texels* texels = texels_of(transfer.call, box.array);
    if (texels == nullptr) return cudaErrorInvalidResourceHandle;
    Rows source{other, transfer.width};
    transfer.to = {reinterpret_cast<const void*>(texels->at(box.corner.x, box.corner.y, 0)),
                   transfer.width};
    if (!is_to_array) std::swap(transfer.to, source);
    return copy(transfer, source, kind);
  });
}

cudaError_t copy_volume(Transfer transfer, const cudaMemcpy3DParms* request) {
  return api_call([&] {
    if (request == nullptr) return refuse_null(transfer.call);
    Rows source{};
    if (const cudaError_t error = resolve_copy(*request, transfer, source)) return error;
    return transfer.is_empty() ? cudaSuccess : copy(transfer, source, request->kind);
  });
}

cudaError_t fill_volume(Transfer transfer, cudaPitchedPtr to, int value) {
  if (transfer.is_empty()) return cudaSuccess;
  return api_call([&] {
    const cudaError_t error = rows_of(transfer, "destination", {nullptr, to, {}}, transfer.to);
    return error != cudaSuccess ? error : fill(transfer, {value});
  });
}

}  // namespace

cudaError_t resolve_copy(const cudaMemcpy3DParms& request, Transfer& transfer, Rows& from) {
  Box target{request.dstArray, request.dstPtr, request.dstPos};
  Box source{request.srcArray, request.srcPtr, request.srcPos};
  std::size_t element_bytes = 0;  // of either end that is an array
  for (Box* box : {&target, &source}) {
    if ((box->array == nullptr) == (box->memory.ptr == nullptr)) {
      return refuse(
          cudaErrorInvalidValue,
          {Kind::kInvalidCopy, here(),
           text("each end of ", transfer.call, " needs an array or a pointer, and not both"),
           "start from cudaMemcpy3DParms request = {}, and set one of the two for each end"});
    }
    if (box->array == nullptr) continue;
    const Texels* texels = texels_of(transfer.call, box->array);
    if (texels == nullptr) return cudaErrorInvalidResourceHandle;
    if (element_bytes != 0 && element_bytes != texels->texel_bytes()) {
      return refuse(cudaErrorInvalidValue,
                    {Kind::kInvalidCopy, here(),
                     text("the arrays of ", transfer.call, " have elements of different sizes"),
                     "give both the same format"});
    }
    element_bytes = texels->texel_bytes();
    box->corner.x *= element_bytes;
  }
  transfer.width = request.extent.width * std::max<std::size_t>(element_bytes, 1);
  transfer.height = request.extent.height;
  transfer.depth = request.extent.depth;
  return transfer.is_empty() ? cudaSuccess : resolve_boxes(transfer, target, source, from);
}

extern "C" {

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* request) {
  return copy_volume({"cudaMemcpy3D", {}, 0, 0}, request);
}

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* request, cudaStream_t stream) {
  return copy_volume({"cudaMemcpy3DAsync", {}, 0, 0, stream, true}, request);
}

cudaError_t cudaMemset3D(cudaPitchedPtr to, int value, cudaExtent extent) {
  return fill_volume(
      {"cudaMemset3D", {}, extent.width, extent.height, nullptr, false, extent.depth}, to, value);
}

cudaError_t cudaMemset3DAsync(cudaPitchedPtr to, int value, cudaExtent extent,
                              cudaStream_t stream) {
  return fill_volume(
      {"cudaMemset3DAsync", {}, extent.width, extent.height, stream, true, extent.depth}, to,
      value);
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t pitch,
                                size_t width, size_t height, cudaMemcpyKind kind) {
  return copy_rectangle({"cudaMemcpy2DToArray", {}, width, height}, box_in(to, x, y),
                        box_at(from, pitch), kind);
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y, const void* from,
                                     size_t pitch, size_t width, size_t height, cudaMemcpyKind kind,
                                     cudaStream_t stream) {
  return copy_rectangle({"cudaMemcpy2DToArrayAsync", {}, width, height, stream, true},
                        box_in(to, x, y), box_at(from, pitch), kind);
}

cudaError_t cudaMemcpy2DFromArray(void* to, size_t pitch, cudaArray_const_t from, size_t x,
                                  size_t y, size_t width, size_t height, cudaMemcpyKind kind) {
  return copy_rectangle({"cudaMemcpy2DFromArray", {}, width, height}, box_at(to, pitch),
                        box_in(from, x, y), kind);
}

cudaError_t cudaMemcpy2DFromArrayAsync(void* to, size_t pitch, cudaArray_const_t from, size_t x,
                                       size_t y, size_t width, size_t height, cudaMemcpyKind kind,
                                       cudaStream_t stream) {
  return copy_rectangle({"cudaMemcpy2DFromArrayAsync", {}, width, height, stream, true},
                        box_at(to, pitch), box_in(from, x, y), kind);
}

cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t to, size_t to_x, size_t to_y,
                                     cudaArray_const_t from, size_t from_x, size_t from_y,
                                     size_t width, size_t height, cudaMemcpyKind kind) {
  return copy_rectangle({"cudaMemcpy2DArrayToArray", {}, width, height}, box_in(to, to_x, to_y),
                        box_in(from, from_x, from_y), kind);
}

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t bytes,
                              cudaMemcpyKind kind) {
  return copy_run({"cudaMemcpyToArray", {}, bytes, 1}, box_in(to, x, y), from, true, kind);
}

cudaError_t cudaMemcpyToArrayAsync(cudaArray_t to, size_t x, size_t y, const void* from,
                                   size_t bytes, cudaMemcpyKind kind, cudaStream_t stream) {
  return copy_run({"cudaMemcpyToArrayAsync", {}, bytes, 1, stream, true}, box_in(to, x, y), from,
                  true, kind);
}

cudaError_t cudaMemcpyFromArray(void* to, cudaArray_const_t from, size_t x, size_t y, size_t bytes,
                                cudaMemcpyKind kind) {
  return copy_run({"cudaMemcpyFromArray", {}, bytes, 1}, box_in(from, x, y), to, false, kind);
}

cudaError_t cudaMemcpyFromArrayAsync(void* to, cudaArray_const_t from, size_t x, size_t y,
                                     size_t bytes, cudaMemcpyKind kind, cudaStream_t stream) {
  return copy_run({"cudaMemcpyFromArrayAsync", {}, bytes, 1, stream, true}, box_in(from, x, y), to,
                  false, kind);
}

}  // extern "C"
}  // namespace sim

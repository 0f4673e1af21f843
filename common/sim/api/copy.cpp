// The API calls that copy and fill memory, and those that name a variable as a symbol.
#include "api/call.hpp"
#include "api/transfers.hpp"

namespace sim {
namespace {

Region* find_symbol(const void* symbol) {
  const auto stand_in = device().modules.find_stand_in(address_of(symbol));
  return stand_in && stand_in->offset == 0 ? stand_in->region : nullptr;
}

cudaError_t refuse_symbol(const char* call) {
  return refuse(cudaErrorInvalidSymbol,
                {Kind::kInvalidCopy, here(),
                 text("the symbol given to ", call, " is no __constant__ or __device__ variable"),
                 "pass the variable itself: no &, no quotes, and any offset as its own argument"});
}

struct SymbolCopy {
  const char* call;
  const void* symbol;
  const void* other;
  std::size_t bytes, offset;
  cudaMemcpyKind kind;
  cudaStream_t stream = nullptr;
  bool is_async = false;
};

cudaError_t copy_symbol(const SymbolCopy& request, cudaMemcpyKind usual_kind) {
  if (request.bytes == 0) return cudaSuccess;
  return api_call([&] {
    const Region* region = find_symbol(request.symbol);
    if (region == nullptr) return refuse_symbol(request.call);
    if (request.kind != usual_kind && request.kind < cudaMemcpyDeviceToDevice) {
      return refuse(
          cudaErrorInvalidMemcpyDirection,
          {Kind::kInvalidCopy, here(), text(request.call, " is given the wrong direction"),
           "leave the direction out: its default is right"});
    }
    if (request.offset > region->bytes || request.bytes > region->bytes - request.offset) {
      return refuse(
          cudaErrorInvalidValue,
          {Kind::kInvalidCopy, here(),
           text(region->variable->name, " has ", count_of(region->bytes, "byte"), ", but ",
                request.call, " needs ", request.bytes, " from byte ", request.offset),
           "the size comes before the offset, and both are in bytes"});
    }
    Rows to{reinterpret_cast<const char*>(region->begin) + request.offset, request.bytes};
    Rows from{request.other, request.bytes};
    if (usual_kind == cudaMemcpyDeviceToHost) std::swap(to, from);
    return copy({request.call, to, request.bytes, 1, request.stream, request.is_async}, from,
                request.kind);
  });
}

cudaError_t copy_call(const Transfer& transfer, Rows from, cudaMemcpyKind kind) {
  if (transfer.is_empty()) return cudaSuccess;
  return api_call([&] { return copy(transfer, from, kind); });
}

cudaError_t fill_call(const Transfer& transfer, int value) {
  if (transfer.is_empty()) return cudaSuccess;
  return api_call([&] { return fill(transfer, {value}); });
}

}  // namespace
}  // namespace sim

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  return sim::copy_call({"cudaMemcpy", {to, bytes}, bytes, 1}, {from, bytes}, kind);
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  return sim::copy_call({"cudaMemcpyAsync", {to, bytes}, bytes, 1, stream, true}, {from, bytes},
                        kind);
}

cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                         size_t width, size_t height, cudaMemcpyKind kind) {
  return sim::copy_call({"cudaMemcpy2D", {to, to_pitch}, width, height}, {from, from_pitch}, kind);
}

cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                              size_t width, size_t height, cudaMemcpyKind kind,
                              cudaStream_t stream) {
  return sim::copy_call({"cudaMemcpy2DAsync", {to, to_pitch}, width, height, stream, true},
                        {from, from_pitch}, kind);
}

cudaError_t cudaMemcpyPeer(void* to, int to_device, const void* from, int from_device,
                           size_t bytes) {
  if (const cudaError_t error = cudaSetDevice(to_device | from_device)) return error;
  return sim::copy_call({"cudaMemcpyPeer", {to, bytes}, bytes, 1}, {from, bytes},
                        cudaMemcpyDeviceToDevice);
}

cudaError_t cudaMemcpyPeerAsync(void* to, int to_device, const void* from, int from_device,
                                size_t bytes, cudaStream_t stream) {
  if (const cudaError_t error = cudaSetDevice(to_device | from_device)) return error;
  return sim::copy_call({"cudaMemcpyPeerAsync", {to, bytes}, bytes, 1, stream, true}, {from, bytes},
                        cudaMemcpyDeviceToDevice);
}

cudaError_t cudaMemset(void* to, int value, size_t bytes) {
  return sim::fill_call({"cudaMemset", {to, bytes}, bytes, 1}, value);
}

cudaError_t cudaMemsetAsync(void* to, int value, size_t bytes, cudaStream_t stream) {
  return sim::fill_call({"cudaMemsetAsync", {to, bytes}, bytes, 1, stream, true}, value);
}

cudaError_t cudaMemset2D(void* to, size_t pitch, int value, size_t width, size_t height) {
  return sim::fill_call({"cudaMemset2D", {to, pitch}, width, height}, value);
}

cudaError_t cudaMemset2DAsync(void* to, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream) {
  return sim::fill_call({"cudaMemset2DAsync", {to, pitch}, width, height, stream, true}, value);
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset,
                               cudaMemcpyKind kind) {
  return sim::copy_symbol({"cudaMemcpyToSymbol", symbol, from, bytes, offset, kind},
                          cudaMemcpyHostToDevice);
}

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t bytes,
                                    size_t offset, cudaMemcpyKind kind, cudaStream_t stream) {
  return sim::copy_symbol(
      {"cudaMemcpyToSymbolAsync", symbol, from, bytes, offset, kind, stream, true},
      cudaMemcpyHostToDevice);
}

cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset,
                                 cudaMemcpyKind kind) {
  return sim::copy_symbol({"cudaMemcpyFromSymbol", symbol, to, bytes, offset, kind},
                          cudaMemcpyDeviceToHost);
}

cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t bytes, size_t offset,
                                      cudaMemcpyKind kind, cudaStream_t stream) {
  return sim::copy_symbol(
      {"cudaMemcpyFromSymbolAsync", symbol, to, bytes, offset, kind, stream, true},
      cudaMemcpyDeviceToHost);
}

cudaError_t cudaGetSymbolAddress(void** pointer, const void* symbol) {
  return sim::api_call([=] {
    if (pointer == nullptr) return sim::refuse_null("cudaGetSymbolAddress");
    sim::Region* region = sim::find_symbol(symbol);
    if (region == nullptr) return sim::refuse_symbol("cudaGetSymbolAddress");
    *pointer = reinterpret_cast<void*>(region->begin);
    return cudaSuccess;
  });
}

cudaError_t cudaGetSymbolSize(size_t* bytes, const void* symbol) {
  return sim::api_call([=] {
    if (bytes == nullptr) return sim::refuse_null("cudaGetSymbolSize");
    const sim::Region* region = sim::find_symbol(symbol);
    if (region == nullptr) return sim::refuse_symbol("cudaGetSymbolSize");
    *bytes = region->bytes;
    return cudaSuccess;
  });
}

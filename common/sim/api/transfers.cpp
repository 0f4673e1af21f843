#include "api/transfers.hpp"

#include <cstring>

#include "api/call.hpp"
#include "api/capture.hpp"
#include "core/describe.hpp"
#include "platform/pages.hpp"

namespace sim {
namespace {

enum class Side { kHost, kDevice, kEither };

// One end of a transfer.
struct End {
  End(const char* end_role, Rows rows, const Transfer& transfer)
      : role(end_role),
        begin(address_of(rows.first)),
        pitch(rows.pitch),
        slice_pitch(rows.slice_pitch),
        height(transfer.height),
        region(find_region(begin)) {
    std::size_t slices = 0;
    if (__builtin_mul_overflow(pitch, transfer.height - 1, &span) ||
        __builtin_mul_overflow(slice_pitch, transfer.depth - 1, &slices) ||
        __builtin_add_overflow(span, slices, &span) ||
        __builtin_add_overflow(span, transfer.width, &span)) {
      span = SIZE_MAX;
    }
  }

  bool is_on_device() const { return region != nullptr && region->space != Space::kPinned; }
  Address row(std::size_t index) const {
    return begin + index / height * slice_pitch + index % height * pitch;
  }

  const char* role;
  Address begin;
  std::size_t pitch, slice_pitch, height;
  Region* region;  // null for pageable memory
  std::size_t span = 0;
};

cudaError_t refuse_end(const Transfer& transfer, const End& end, const std::string& problem,
                       const std::string& cure, Kind kind = Kind::kInvalidCopy) {
  Report fault(kind, here(), text("the ", end.role, " of ", transfer.call, " ", problem), cure);
  if (end.region != nullptr) add_region_notes(fault, *end.region);
  return refuse(cudaErrorInvalidValue, fault);
}

cudaError_t check_pointer(const Transfer& transfer, const End& end, Side side) {
  if (end.begin == 0) {
    return refuse_end(transfer, end, "is a null pointer",
                      "allocate the buffer, or give the vector its size, before this call");
  }
  const auto stand_in = device().modules.find_stand_in(end.begin);
  if (stand_in && !stand_in->region->is_host_visible()) {
    return refuse_end(
        transfer, end,
        text("is ", stand_in->region->variable->name, ", which the host cannot point to"),
        "use cudaMemcpyToSymbol, cudaMemcpyFromSymbol or cudaGetSymbolAddress");
  }
  if (end.region != nullptr && end.region->is_freed) {
    return refuse_end(transfer, end, "has been freed", kFreedCure, Kind::kUseAfterFree);
  }
  if (end.region == nullptr &&
      (device().arena.range().holds(end.begin) || !is_mapped(end.begin, 1))) {
    return refuse_end(transfer, end, "points to no memory",
                      "pass the address of the data, such as &value, and not the value itself");
  }
  const bool fits_either = end.region != nullptr && end.region->is_host_visible();
  if (side != Side::kEither && !fits_either && end.is_on_device() != (side == Side::kDevice)) {
    return refuse_end(transfer, end,
                      end.is_on_device() ? "is device memory, where the call needs host memory"
                                         : "is host memory, where the call needs device memory",
                      "the destination comes first, the direction must match the two pointers, and "
                      "a device pointer takes no &");
  }
  return cudaSuccess;
}

// Whether a small host buffer starts with an address, as a pointer, a vector and a string do.
bool is_handle(Address begin, std::size_t bytes) {
  if (bytes < sizeof(Address) || bytes > sizeof(std::string)) return false;
  Address first = 0;
  std::memcpy(&first, reinterpret_cast<const void*>(begin), sizeof first);
  return is_mapped(first, 1);
}

cudaError_t check_end(const Transfer& transfer, const End& end, Side side, bool is_copy = true) {
  // A single row needs no pitch, but a copy checks one that is given.
  const bool uses_pitch = transfer.height > 1 || transfer.depth > 1 || (is_copy && end.pitch != 0);
  if (uses_pitch && transfer.width > end.pitch) {
    refuse_end(transfer, end,
               text("has a pitch of ", count_of(end.pitch, "byte"), ", less than the width of ",
                    transfer.width),
               "give the width and both pitches in bytes, each pitch after its own pointer");
    return is_copy && transfer.height > 1 ? cudaErrorInvalidPitchValue : cudaErrorInvalidValue;
  }
  if (const cudaError_t error = check_pointer(transfer, end, side)) return error;
  const char* cure = "give the size in bytes, and make it agree with the allocation";
  if (end.region == nullptr) {
    std::size_t room = SIZE_MAX;
    announce(&Observer::on_host_buffer, end.begin, room);
    if (room < end.span) {
      return refuse_end(
          transfer, end, text("has ", count_of(room, "byte"), ", but the call needs ", end.span),
          is_handle(end.begin, room)
              ? "pass the data's address: no & before a pointer, and data() of a vector or a string"
              : cure);
    }
    if (is_mapped(end.begin, end.span)) return cudaSuccess;
    return refuse_end(transfer, end, text("is smaller than the ", end.span, " bytes to copy"),
                      cure);
  }
  if (end.region->holds(end.begin, end.span)) return cudaSuccess;
  const auto offset = static_cast<std::ptrdiff_t>(end.begin - end.region->begin);
  return refuse_end(transfer, end,
                    text("has ", count_of(end.region->bytes, "byte"), ", but the call needs ",
                         end.span, offset == 0 ? "" : text(" from byte ", offset)),
                    cure);
}

void fill_row(char* row, std::size_t bytes, FillPattern pattern) {
  if (pattern.bytes == 1) return static_cast<void>(std::memset(row, pattern.value, bytes));
  for (std::size_t at = 0; at < bytes; at += pattern.bytes)
    std::memcpy(row + at, &pattern.value, pattern.bytes);
}

// Fills with the pattern if there is no source.
void move_rows(const Transfer& transfer, const End& to, const End* from, FillPattern pattern) {
  Arena& arena = device().arena;
  arena.open_at(to.begin);
  if (from != nullptr) arena.open_at(from->begin);
  for (std::size_t row = 0; row < transfer.height * transfer.depth; ++row) {
    char* target = reinterpret_cast<char*>(to.row(row));
    const Span source = from == nullptr ? Span{} : Span{from->region, from->row(row)};
    if (from == nullptr) {
      fill_row(target, transfer.width, pattern);
    } else {
      std::memmove(target, reinterpret_cast<void*>(source.begin), transfer.width);
    }
    announce(&Observer::on_copy, Span{to.region, to.row(row)}, from == nullptr ? nullptr : &source,
             transfer.width);
  }
  arena.close_after(transfer.width * transfer.height * transfer.depth / sizeof(float));
}

void count_copy(const End& to, const End& from, std::size_t bytes) {
  if (to.is_on_device() == from.is_on_device()) return;
  HostActivity& activity = device().activity;
  ++activity.copies;
  (to.is_on_device() ? activity.bytes_to_device : activity.bytes_to_host) += bytes;
  if (to.region == nullptr || from.region == nullptr) activity.pageable_bytes += bytes;
}

void block_until_done(Stream& stream) {
  ++device().activity.waits;
  device().wait_for(device().timeline.end_of(stream));
}

// A graph's work has the place of its node.
cudaError_t copy_in(Stream& stream, const Transfer& transfer, Rows from, cudaMemcpyKind kind,
                    const Place* node) {
  if (const cudaError_t error = check_copy(transfer, from, kind)) return error;
  const End target("destination", transfer.to, transfer);
  const End source("source", from, transfer);
  device().submit(
      {stream, transfer.call, node, [&] { move_rows(transfer, target, &source, {0}); }});
  count_copy(target, source, transfer.width * transfer.height * transfer.depth);
  // Even an async call has filled pageable memory when it returns; even a plain one leaves a copy
  // within the device running.
  const bool is_within_device = target.is_on_device() && source.is_on_device() &&
                                !target.region->is_host_visible() &&
                                !source.region->is_host_visible();
  if (transfer.is_async ? target.region == nullptr && node == nullptr : !is_within_device)
    block_until_done(stream);
  return cudaSuccess;
}

cudaError_t fill_in(Stream& stream, const Transfer& transfer, FillPattern pattern,
                    const Place* node) {
  if (const cudaError_t error = check_fill(transfer)) return error;
  const End target("destination", transfer.to, transfer);
  device().submit(
      {stream, transfer.call, node, [&] { move_rows(transfer, target, nullptr, pattern); }});
  if (!transfer.is_async && target.region->is_host_visible()) block_until_done(stream);
  return cudaSuccess;
}

}  // namespace

cudaError_t check_copy(const Transfer& transfer, Rows from, cudaMemcpyKind kind) {
  if (static_cast<unsigned>(kind) > cudaMemcpyDefault) {
    return refuse(cudaErrorInvalidMemcpyDirection,
                  {Kind::kInvalidCopy, here(), text(transfer.call, " is given no valid direction"),
                   "use one of the cudaMemcpyKind names, such as cudaMemcpyHostToDevice"});
  }

  const auto side = [kind](cudaMemcpyKind crossing) {
    if (kind == cudaMemcpyDefault) return Side::kEither;
    return kind == crossing || kind == cudaMemcpyDeviceToDevice ? Side::kDevice : Side::kHost;
  };
  const End target("destination", transfer.to, transfer);
  const End source("source", from, transfer);
  if (const cudaError_t error = check_end(transfer, target, side(cudaMemcpyHostToDevice)))
    return error;
  return check_end(transfer, source, side(cudaMemcpyDeviceToHost));
}

cudaError_t check_fill(const Transfer& transfer) {
  return check_end(transfer, End("destination", transfer.to, transfer), Side::kDevice, false);
}

Operation copy_node(const Transfer& transfer, Rows from, cudaMemcpyKind kind) {
  const auto pitched = [&](Rows rows) {
    const std::size_t height = transfer.depth > 1
                                   ? rows.slice_pitch / std::max<std::size_t>(rows.pitch, 1)
                                   : transfer.height;
    return cudaPitchedPtr{const_cast<void*>(rows.first), rows.pitch, transfer.width, height};
  };
  const cudaExtent extent{transfer.width, transfer.height, transfer.depth};
  return {
      cudaGraphNodeTypeMemcpy,
      [=, place = here()](Stream& stream) { return copy_in(stream, transfer, from, kind, &place); },
      cudaMemcpy3DParms{
          nullptr, {}, pitched(from), nullptr, {}, pitched(transfer.to), extent, kind}};
}

Operation fill_node(const Transfer& transfer, FillPattern pattern) {
  return {
      cudaGraphNodeTypeMemset,
      [=, place = here()](Stream& stream) { return fill_in(stream, transfer, pattern, &place); },
      cudaMemsetParams{const_cast<void*>(transfer.to.first), transfer.to.pitch,
                       static_cast<unsigned>(pattern.value), pattern.bytes,
                       transfer.width / pattern.bytes, transfer.height}};
}

cudaError_t copy(const Transfer& transfer, Rows from, cudaMemcpyKind kind) {
  if (is_capturing(transfer.stream))
    return enqueue(transfer.stream, copy_node(transfer, from, kind));
  return enqueue(transfer.stream,
                 [&](Stream& stream) { return copy_in(stream, transfer, from, kind, nullptr); });
}

cudaError_t fill(const Transfer& transfer, FillPattern pattern) {
  if (is_capturing(transfer.stream)) return enqueue(transfer.stream, fill_node(transfer, pattern));
  return enqueue(transfer.stream,
                 [&](Stream& stream) { return fill_in(stream, transfer, pattern, nullptr); });
}

}  // namespace sim

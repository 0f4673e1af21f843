// A texel's channels: from how they are stored to what a kernel is given. The roundings are an
// H100's.
#pragma once

#include <cmath>

#include "core/textures.hpp"
#include "sim/device_calls.hpp"
#include "sim/narrow_bits.hpp"

namespace sim {

class ChannelFormat {
 public:
  explicit ChannelFormat(const TextureObject& texture)
      : bits_(texture.texels.format.x),
        is_real_(texture.texels.format.f == cudaChannelFormatKindFloat),
        is_signed_(texture.texels.format.f == cudaChannelFormatKindSigned),
        is_scaled_(texture.reading.readMode == cudaReadModeNormalizedFloat) {}

  bool gives_floats() const { return is_real_ || is_scaled_; }

  // The bits of a float or of a 32-bit integer.
  std::uint32_t read(std::uint32_t stored) const {
    if (bits_ == 32) return stored;
    if (is_real_) return to_bits(static_cast<float>(HalfFormat::widen(stored)));
    return is_scaled_ ? as_fraction(integer(stored), bits_) : integer(stored);
  }

  // A border's colour is stored as a texel would be.
  std::uint32_t stored_border(float colour) const {
    if (is_real_ && bits_ == 16) return HalfFormat::narrow(colour);
    const float fraction = std::fmin(std::fmax(colour, is_signed_ ? -1.0f : 0.0f), 1.0f);
    const Bits whole = is_scaled_ ? std::lrint(fraction * largest(bits_)) : to_bits(colour);
    return whole & ((Bits{1} << bits_) - 1);
  }

  // Integers are blended with 16 bits, and floats with their own precision.
  double before_blend(std::uint32_t stored) const {
    if (is_real_) return from_bits<float>(read(stored));
    return integer(stored) * double{largest(16)} / largest(bits_);
  }
  std::uint32_t after_blend(double sum) const {
    if (!is_real_) return as_fraction(static_cast<int>(std::floor(sum + 0.5)), 16);
    // Setting the lowest bit makes a tie round away from zero.
    const double nudged = std::isfinite(sum) ? from_bits<double>(to_bits(sum) | 1) : sum;
    return bits_ == 16 ? read(HalfFormat::narrow(nudged)) : to_bits(static_cast<float>(nudged));
  }

 private:
  int integer(std::uint32_t stored) const {
    const int sign = is_signed_ ? 1 << (bits_ - 1) : 0;
    return (static_cast<int>(stored) ^ sign) - sign;
  }
  float largest(int bits) const {
    return static_cast<float>((1 << (is_signed_ ? bits - 1 : bits)) - 1);
  }
  std::uint32_t as_fraction(int value, int bits) const {
    return to_bits(std::max(-1.0f, static_cast<float>(value) / largest(bits)));
  }

  int bits_;
  bool is_real_, is_signed_, is_scaled_;
};

}  // namespace sim

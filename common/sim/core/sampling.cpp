// A texture unit: addressing, conversion and filtering.
#include <cmath>
#include <cstring>

#include "core/describe.hpp"
#include "core/textures.hpp"
#include "sim/narrow_bits.hpp"

namespace sim {
namespace {

// The bits of four floats, or four integers.
using Texel = std::array<std::uint32_t, 4>;
using TexelIndex = std::array<std::int64_t, 3>;

// Weights are counted in 256ths.
constexpr int kWeightBits = 8, kWholeWeight = 1 << kWeightBits;

bool gives_floats(const TextureObject& texture) {
  return texture.texels.format.f == cudaChannelFormatKindFloat ||
         texture.reading.readMode == cudaReadModeNormalizedFloat;
}

std::uint32_t converted(const TextureObject& texture, std::uint32_t stored) {
  const int bits = texture.texels.format.x;
  if (bits == 32) return stored;
  const cudaChannelFormatKind kind = texture.texels.format.f;
  if (kind == cudaChannelFormatKindFloat)
    return to_bits(static_cast<float>(HalfFormat::widen(stored)));
  const int sign = kind == cudaChannelFormatKindSigned ? 1 << (bits - 1) : 0;
  const int value = (static_cast<int>(stored) ^ sign) - sign;
  if (texture.reading.readMode == cudaReadModeElementType) return value;
  const int largest = (sign != 0 ? sign : 1 << bits) - 1;
  return to_bits(std::max(-1.0f, static_cast<float>(value) / static_cast<float>(largest)));
}

Texel load_texel(Site& site, const TextureObject& texture, const TexelIndex& index) {
  const Texels& texels = texture.texels;
  const std::size_t bytes = texels.texel_bytes(), step = texels.channel_bytes();
  const Address address = texels.at(index[0] * bytes, index[1], index[2]);
  const char* stored = reinterpret_cast<const char*>(address);
  if (kChecked) {
    sim_device_read_cached(&site, stored, bytes);
    sim_device_read_range(&site, address, bytes);
  }
  Texel texel{};
  for (std::size_t channel = 0; channel * step < bytes; ++channel) {
    std::uint32_t bits = 0;
    step == sizeof bits ? std::memcpy(&bits, stored + channel * step, sizeof bits)
                        : std::memcpy(&bits, stored + channel * step, step);
    texel[channel] = converted(texture, bits);
  }
  return texel;
}

// Brings an index inside, or returns false if it lies in the border.
bool bring_inside(std::int64_t& index, std::int64_t side, cudaTextureAddressMode mode,
                  bool is_normalised) {
  if (index >= 0 && index < side) return true;
  if (mode == cudaAddressModeBorder) return false;
  if (mode == cudaAddressModeClamp || !is_normalised) {
    index = index < 0 ? 0 : side - 1;
    return true;
  }
  const std::int64_t period = mode == cudaAddressModeMirror ? 2 * side : side;
  index = (index % period + period) % period;
  if (index >= side) index = period - 1 - index;
  return true;
}

class Sampler {
 public:
  Sampler(Site& site, const TextureObject& texture, std::array<float, 3> place, unsigned layer)
      : site_(site), texture_(texture), place_(place), axes_(texture.texels.axes) {
    const Texels& texels = texture.texels;
    if (texels.layout == Layout::kLayered) {
      slice_ = std::min<std::int64_t>(layer, texels.sides[2] - 1);
    } else if (texels.layout != Layout::kPlain) {
      is_on_cube_ = true;
      slice_ = kCubeFaces * std::min<std::int64_t>(layer, texels.sides[2] / kCubeFaces - 1) +
               project_on_face();
    }
  }

  Texel nearest() const {
    TexelIndex index{0, 0, slice_};
    for (unsigned axis = 0; axis < axes_; ++axis)
      index[axis] = static_cast<std::int64_t>(std::floor(in_texels(axis)));
    return texel_at(index);
  }

  Texel blended() const {
    const Neighbours around = neighbours();
    std::array<double, 4> sums{};
    for (unsigned corner = 0; corner < 1U << axes_; ++corner) {
      const double weight = weight_of(around, corner);
      if (weight == 0) continue;
      const Texel texel = texel_at(around.corner(corner));
      for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += weight * from_bits<float>(texel[i]);
    }
    Texel result{};
    for (std::size_t i = 0; i < sums.size(); ++i) result[i] = to_bits(static_cast<float>(sums[i]));
    return result;
  }

  // One channel of the four texels that a blend would use.
  Texel gathered(int channel) const {
    const Neighbours around = neighbours();
    const auto of = [&](unsigned corner) { return texel_at(around.corner(corner))[channel]; };
    return {of(2), of(3), of(1), of(0)};
  }

 private:
  struct Neighbours {
    TexelIndex first;
    std::array<int, 3> fractions;  // the weights of the texels after `first`

    // A bit for each axis on which it is the later texel.
    TexelIndex corner(unsigned bits) const {
      return {first[0] + (bits & 1), first[1] + (bits >> 1 & 1), first[2] + (bits >> 2)};
    }
  };

  // Turns a direction into a place on the face that it points at, and returns the face.
  int project_on_face() {
    const auto [x, y, z] = place_;
    const auto settle = [&](float across, float down, float along, int positive_face) {
      const float distance = std::abs(along);
      place_ = {(across / distance + 1) / 2, (down / distance + 1) / 2, 0};
      return positive_face + (along < 0 ? 1 : 0);
    };
    if (std::abs(z) >= std::max(std::abs(x), std::abs(y))) return settle(z < 0 ? -x : x, -y, z, 4);
    if (std::abs(y) >= std::abs(x)) return settle(x, y < 0 ? -z : z, y, 2);
    return settle(x < 0 ? z : -z, -y, x, 0);
  }

  bool is_normalised() const { return is_on_cube_ || texture_.reading.normalizedCoords != 0; }

  double in_texels(unsigned axis) const {
    constexpr double kFarthest = 0x1p50;
    const double scale = is_normalised() ? static_cast<double>(texture_.texels.sides[axis]) : 1;
    return std::isnan(place_[axis]) ? 0 : std::clamp(place_[axis] * scale, -kFarthest, kFarthest);
  }

  // A texel's value lies at its centre, half a texel from its start.
  Neighbours neighbours() const {
    Neighbours around{{0, 0, slice_}, {}};
    for (unsigned axis = 0; axis < axes_; ++axis) {
      const auto fixed =
          static_cast<std::int64_t>(std::floor((in_texels(axis) - 0.5) * kWholeWeight + 0.5));
      around.first[axis] = fixed >> kWeightBits;
      around.fractions[axis] = static_cast<int>(fixed & (kWholeWeight - 1));
    }
    return around;
  }

  double weight_of(const Neighbours& around, unsigned corner) const {
    double weight = 1;
    for (unsigned axis = 0; axis < axes_; ++axis) {
      const int later = around.fractions[axis];
      weight *= ((corner >> axis & 1) != 0 ? later : kWholeWeight - later) / double{kWholeWeight};
    }
    return weight;
  }

  Texel texel_at(TexelIndex index) const {
    for (unsigned axis = 0; axis < axes_; ++axis) {
      const auto side = static_cast<std::int64_t>(texture_.texels.sides[axis]);
      if (bring_inside(index[axis], side, texture_.reading.addressMode[axis], is_normalised()))
        continue;
      Texel border{};
      std::memcpy(border.data(), texture_.reading.borderColor, sizeof border);
      return border;
    }
    return load_texel(site_, texture_, index);
  }

  Site& site_;
  const TextureObject& texture_;
  std::array<float, 3> place_;
  unsigned axes_;
  std::int64_t slice_ = 0;
  bool is_on_cube_ = false;
};

[[gnu::cold]] void report_misreading(const Site& site, const TextureObject& texture,
                                     const std::string& problem, const std::string& cure) {
  if (!kChecked || !is_first_fault_at(site)) return;
  Report fault(Kind::kInvalidCall, place_of(site), text(who(*current_thread), " reads ", problem),
               cure);
  fault.notes.push_back({texture.created_at, "the texture was created here"});
  report_in_kernel(fault);
}

// Null if this function cannot read it.
const TextureObject* texture_to_read(const Site& site, cudaTextureObject_t handle, Layout layout,
                                     bool wants_floats) {
  const RuntimeScope scope;
  const TextureObject& texture = object_in_use(site, handle, false);
  if (texture.texels.layout != layout) {
    constexpr const char* kReaders[] = {"tex1Dfetch", "tex1D, tex2D or tex3D",
                                        "tex1DLayered or tex2DLayered", "texCubemap",
                                        "texCubemapLayered"};
    report_misreading(
        site, texture, "a texture with a function that is for another kind",
        text("read this one with ", kReaders[static_cast<unsigned>(texture.texels.layout)]));
    return nullptr;
  }
  // A channel of 32 bits comes back as it was stored, and some programs count on that.
  if (wants_floats != gives_floats(texture) && texture.texels.format.x != 32) {
    report_misreading(site, texture,
                      wants_floats ? "floats from a texture that gives integers"
                                   : "integers from a texture that gives floats",
                      "nothing converts them: name the texel's own type, or a float type with "
                      "cudaReadModeNormalizedFloat");
  }
  return &texture;
}

}  // namespace

extern "C" {

// Outside the buffer a fetch gives 0.
void sim_device_fetch_texel(Site* site, cudaTextureObject_t texture, int x, bool wants_floats,
                            uint4* result) {
  const TextureObject* found = texture_to_read(*site, texture, Layout::kLinear, wants_floats);
  if (found == nullptr || static_cast<unsigned>(x) >= found->texels.sides[0]) return;
  const Texel texel = load_texel(*site, *found, {x, 0, 0});
  *result = {texel[0], texel[1], texel[2], texel[3]};
}

void sim_device_sample_texture(Site* site, cudaTextureObject_t texture, Layout layout, float x,
                               float y, float z, int layer, int gathered_channel, bool wants_floats,
                               uint4* result) {
  const TextureObject* found = texture_to_read(*site, texture, layout, wants_floats);
  if (found == nullptr) return;
  const Sampler sampler(*site, *found, {x, y, z}, layer);
  const Texel texel = gathered_channel != kNoGather ? sampler.gathered(gathered_channel)
                      : found->reading.filterMode == cudaFilterModeLinear ? sampler.blended()
                                                                          : sampler.nearest();
  *result = {texel[0], texel[1], texel[2], texel[3]};
}

}  // extern "C"
}  // namespace sim

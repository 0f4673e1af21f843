// A texture unit: addressing and filtering, with an H100's fixed-point arithmetic.
#include <cmath>
#include <cstring>

#include "core/channels.hpp"
#include "core/describe.hpp"

namespace sim {
namespace {

// The bits of up to four channels.
using Texel = std::array<std::uint32_t, 4>;
using TexelIndex = std::array<std::int64_t, 3>;

// Weights are counted in 256ths.
constexpr int kWeightBits = 8, kWholeWeight = 1 << kWeightBits;

int share_of(int weight, int fraction) {
  return (weight * fraction + kWholeWeight / 2) >> kWeightBits;
}

// std::floor is a call on x86-64's baseline.
std::int64_t whole_below(double x) {
  const auto cut = static_cast<std::int64_t>(x);
  return static_cast<double>(cut) > x ? cut - 1 : cut;
}

// A normalised coordinate is cut to 21 binary places, or more if any side is long.
double coordinate_steps(const Texels& texels) {
  const std::size_t side = *std::max_element(texels.sides.begin(), texels.sides.end());
  if (side <= 8192) return 0x1p21;
  return side <= 65536 ? 0x1p22 : 0x1p23;
}

Texel as_read(const TextureObject& texture, Texel stored) {
  const ChannelFormat format(texture);
  for (std::uint32_t& channel : stored) channel = format.read(channel);
  return stored;
}

Texel border_of(const TextureObject& texture) {
  Texel border{};
  for (std::size_t i = 0; i * texture.texels.channel_bytes() < texture.texels.texel_bytes(); ++i)
    border[i] = ChannelFormat(texture).stored_border(texture.reading.borderColor[i]);
  return border;
}

[[gnu::always_inline]] inline Texel load_texel(Site& site, const TextureObject& texture,
                                               const TexelIndex& index) {
  const Texels& texels = texture.texels;
  const std::size_t bytes = texels.texel_bytes(), step = texels.channel_bytes();
  const Address address = texels.at(index[0] * bytes, index[1], index[2]);
  const char* stored = reinterpret_cast<const char*>(address);
  if (kChecked) {
    sim_device_read_cached(&site, stored, bytes);
    sim_device_read_range(&site, address, bytes);
  }
  Texel texel{};
  for (std::size_t i = 0; i * step < bytes; ++i) {
    // With a constant size, the copy is one load.
    step == 4 ? std::memcpy(&texel[i], stored + i * 4, 4)
              : std::memcpy(&texel[i], stored + i * step, step);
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
      : site_(site), texture_(texture), place_(place) {
    const Texels& texels = texture.texels;
    is_on_cube_ = texels.layout == Layout::kCubemap || texels.layout == Layout::kLayeredCubemap;
    axes_ = texels.layout == Layout::kVolume ? 3 : 2;
    const std::size_t faces = is_on_cube_ ? kCubeFaces : 1;
    const std::size_t layers = is_on_cube_ ? texels.sides[2] / kCubeFaces : texels.sides[2];
    slice_ = static_cast<std::int64_t>(faces * std::min<std::size_t>(layer, layers - 1));
    if (is_on_cube_) slice_ += project_on_face();
  }

  Texel nearest() const {
    TexelIndex index{0, 0, slice_};
    for (unsigned axis = 0; axis < axes_; ++axis) index[axis] = whole_below(in_texels(axis));
    return as_read(texture_, texel_at(index));
  }

  Texel blended() const {
    const Neighbours around = neighbours();
    const ChannelFormat format(texture_);
    const std::size_t channels = texture_.texels.texel_bytes() / texture_.texels.channel_bytes();
    std::array<double, 4> sums{};
    const bool is_centred = (around.fractions[0] | around.fractions[1] | around.fractions[2]) == 0;
    for (unsigned corner = 0; corner < (is_centred ? 1 : 1U << axes_); ++corner) {
      const int weight = around.weight(corner);
      if (weight == 0) continue;
      const Texel texel = texel_at(around.corner(corner));
      for (std::size_t i = 0; i < channels; ++i) sums[i] += weight * format.before_blend(texel[i]);
    }
    Texel result{};
    for (std::size_t i = 0; i < channels; ++i)
      result[i] = format.after_blend(sums[i] / kWholeWeight);
    return result;
  }

  // One channel of the four texels that a blend would use.
  Texel gathered(int channel) const {
    const Neighbours around = neighbours();
    const auto of = [&](unsigned corner) { return texel_at(around.corner(corner))[channel]; };
    return as_read(texture_, {of(2), of(3), of(1), of(0)});
  }

 private:
  struct Neighbours {
    TexelIndex first;
    std::array<int, 3> fractions;  // the weights of the texels after `first`

    // A bit for each axis on which it is the later texel.
    TexelIndex corner(unsigned bits) const {
      return {first[0] + (bits & 1), first[1] + (bits >> 1 & 1), first[2] + (bits >> 2)};
    }
    // The whole is split along z, then x, then y, so the weights always add up to it.
    int weight(unsigned bits) const {
      const auto [x, y, z] = fractions;
      const int slice = (bits & 4) != 0 ? z : kWholeWeight - z;
      const int right = share_of(slice, x), left = slice - right;
      const int first_left = share_of(left, kWholeWeight - y), last_right = share_of(right, y);
      const int weights[] = {first_left, right - last_right, left - first_left, last_right};
      return weights[bits & 3];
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

  [[gnu::always_inline]] double in_texels(unsigned axis) const {
    constexpr double kFarthest = 0x1p50;
    const double place = std::isnan(place_[axis]) ? 0 : place_[axis];
    if (!is_normalised()) return std::clamp(place, -kFarthest, kFarthest);
    const auto side = static_cast<double>(texture_.texels.sides[axis]);
    const double steps = coordinate_steps(texture_.texels);
    return std::clamp(std::floor(place * steps) / steps * side, -kFarthest, kFarthest);
  }

  // A texel's value lies at its centre, half a texel from its start.
  [[gnu::always_inline]] Neighbours neighbours() const {
    Neighbours around{{0, 0, slice_}, {}};
    for (unsigned axis = 0; axis < axes_; ++axis) {
      const auto fixed = whole_below((in_texels(axis) - 0.5) * kWholeWeight + 0.5);
      around.first[axis] = fixed >> kWeightBits;
      around.fractions[axis] = static_cast<int>(fixed & (kWholeWeight - 1));
    }
    return around;
  }

  [[gnu::always_inline]] Texel texel_at(TexelIndex index) const {
    for (unsigned axis = 0; axis < axes_; ++axis) {
      const auto side = static_cast<std::int64_t>(texture_.texels.sides[axis]);
      if (!bring_inside(index[axis], side, texture_.reading.addressMode[axis], is_normalised()))
        return border_of(texture_);
    }
    return load_texel(site_, texture_, index);
  }

  Site& site_;
  const TextureObject& texture_;
  std::array<float, 3> place_;
  unsigned axes_;
  std::int64_t slice_;
  bool is_on_cube_;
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
  // A plain texture is a layered one with one layer.
  const auto family = [](Layout kind) { return kind == Layout::kLayered ? Layout::kPlain : kind; };
  if (family(texture.texels.layout) != family(layout)) {
    constexpr const char* kReaders[] = {"tex1Dfetch", "tex1D or tex2D",
                                        "tex3D",      "tex1DLayered or tex2DLayered",
                                        "texCubemap", "texCubemapLayered"};
    report_misreading(
        site, texture, "a texture with a function that is for another kind",
        text("read this one with ", kReaders[static_cast<unsigned>(texture.texels.layout)]));
    return nullptr;
  }
  // A channel of 32 bits comes back as it was stored, and some programs count on that.
  if (wants_floats != ChannelFormat(texture).gives_floats() && texture.texels.format.x != 32) {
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
  const Texel texel = as_read(*found, load_texel(*site, *found, {x, 0, 0}));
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

// What a warp's lanes do together on tensor cores: WMMA's product, and PTX's mma and its kin.
#include <cstring>

#include "core/describe.hpp"
#include "core/fibers.hpp"
#include "core/ptx_reals.hpp"
#include "sim/tile_calls.hpp"

extern "C" void sim_device_read_range(sim::Site* site, sim::Address address, std::size_t bytes);
extern "C" void sim_device_write_range(sim::Site* site, sim::Address address, std::size_t bytes);

namespace sim {
namespace {

constexpr unsigned kWholeWarp = ~0U, kLargestTile = 512;

// What the lanes of one warp lay out for one another.
struct Tiles {
  std::array<double, kLargestTile> a, b;
  std::array<std::array<std::uint16_t, 8>, kWarpSize> rows;
  std::pair<const void*, std::size_t> named_by_first_lane;
};

Tiles& tiles_of_warp() {
  const RuntimeScope scope;
  return lasting<std::map<unsigned, Tiles>>()[current_thread->seat - current_thread->lane()];
}

// Like a vote, it orders no accesses.
void meet_whole_warp(Site* site) {
  if (sim_device_vote(site, WarpOp::kBallot, kWholeWarp, 1) == kWholeWarp) return;
  const RuntimeScope scope;
  report_in_kernel(
      {Kind::kDivergentBarrier, place_of(*site),
       text(who(*current_thread), " uses tensor cores without all 32 lanes of its warp"),
       "use whole warps, and let a guard depend on the warp and not on the lane"});
  abandon_launch(cudaSuccess);
}

double product_at(const Tiles& tiles, unsigned row, unsigned column, unsigned n, unsigned k) {
  double sum = 0;
  for (unsigned i = 0; i < k; ++i) sum += tiles.a[row * k + i] * tiles.b[i * n + column];
  return sum;
}

unsigned numbers_per_word(NumberFormat format) { return std::max(32 / format.bits, 1); }

// Of the numbers that a list of registers holds.
double number_in(const Bits* words, unsigned index, NumberFormat format) {
  const unsigned parts = numbers_per_word(format);
  const Bits bits = words[index / parts] >> index % parts * format.bits;
  // The commonest by far, and much quicker so.
  if (format.kind == NumberFormat::kHalf) return HalfFormat::widen(bits);
  return static_cast<double>(decode_number(bits, format));
}

// One of the running lane's two elements of an 8 by 8 matrix.
std::uint16_t& own_element(Tiles& tiles, unsigned matrix, unsigned part, bool transposes) {
  const unsigned group = current_thread->lane() / 4, place = current_thread->lane() % 4 * 2 + part;
  return transposes ? tiles.rows[8 * matrix + place][group] : tiles.rows[8 * matrix + group][place];
}

std::uint32_t take_pair(Tiles& tiles, unsigned matrix, bool transposes) {
  return own_element(tiles, matrix, 0, transposes) |
         std::uint32_t{own_element(tiles, matrix, 1, transposes)} << 16;
}

void put_pair(Tiles& tiles, unsigned matrix, bool transposes, Bits pair) {
  for (unsigned part = 0; part < 2; ++part)
    own_element(tiles, matrix, part, transposes) = pair >> 16 * part;
}

void check_row(Site* site, const void* row, decltype(sim_device_read_range) announce_access) {
  constexpr std::size_t kBytes = sizeof Tiles::rows[0];
  if (!kChecked) return;
  site->alignment = kBytes;
  announce_access(site, address_of(row), kBytes);
  if (sim_device_is_shared(site, row)) return;
  const RuntimeScope scope;
  report_in_kernel({Kind::kInvalidCall, place_of(*site),
                    text(who(*current_thread),
                         " gives ldmatrix or stmatrix a row that is not in "
                         "shared memory"),
                    "copy the tile to a __shared__ array first"});
  abandon_launch(cudaErrorIllegalAddress);
}

}  // namespace

extern "C" {

// CUDA's manual asks for 32 bytes of the address, but much code that works gives only 16.
void sim_device_check_tile(Site* site, const void* first, std::size_t pitch) {
  if (!kChecked) return sim_device_sync_warp(site, kWholeWarp);
  auto& agreed = tiles_of_warp().named_by_first_lane;
  if (current_thread->lane() == 0) agreed = {first, pitch};
  sim_device_sync_warp(site, kWholeWarp);
  const bool agrees = agreed == std::pair{first, pitch};
  if (agrees && (address_of(first) | pitch) % 16 == 0) return;
  const RuntimeScope scope;
  if (!agrees) {
    report_in_kernel({Kind::kInvalidCall, place_of(*site),
                      text(who(*current_thread),
                           " does not give tensor cores the tile that lane 0 of its warp does"),
                      "all 32 lanes must make the call, with the same address and leading "
                      "dimension: work them out from the warp's number"});
    abandon_launch(cudaSuccess);
  }
  if (!is_first_fault_at(*site)) return;
  report_in_kernel({Kind::kMisaligned, place_of(*site),
                    text(who(*current_thread), " gives tensor cores a tile ",
                         pitch % 16 == 0 ? "that starts at" : "whose leading dimension is",
                         " no multiple of 16 bytes"),
                    "start each tile at a multiple of 32 bytes, and pad its rows by 8 halves or 4 "
                    "floats at a time"});
}

void sim_device_multiply_tiles(Site* site, unsigned m, unsigned n, unsigned k, const TileCell* a,
                               const TileCell* b, TileCell* sums) {
  Tiles& tiles = tiles_of_warp();
  for (unsigned i = 0; i < m * k / kWarpSize; ++i) tiles.a[a[i].place] = a[i].value;
  for (unsigned i = 0; i < k * n / kWarpSize; ++i) tiles.b[b[i].place] = b[i].value;
  meet_whole_warp(site);
  for (unsigned i = 0; i < m * n / kWarpSize; ++i)
    sums[i].value += product_at(tiles, sums[i].place / n, sums[i].place % n, n, k);
  meet_whole_warp(site);
}

// mma of the shapes m16n8 and m8n8, with the layout of PTX's manual. `words` holds the registers of
// a, b and c in turn, and is given those of d.
void sim_device_mma(Site* site, unsigned m, unsigned k, Bits format_bits, unsigned saturates,
                    Bits* words) {
  constexpr unsigned kColumns = 8;
  const auto formats = from_bits<MmaFormats>(format_bits);
  Tiles& tiles = tiles_of_warp();
  const unsigned group = current_thread->lane() / 4, member = current_thread->lane() % 4;
  const unsigned parts = numbers_per_word(formats.a), bands = m / 8, steps = k / 4 / parts;
  const Bits *b = words + std::size_t{steps} * bands, *c = b + steps;
  for (unsigned step = 0; step < steps; ++step) {
    for (unsigned part = 0; part < parts; ++part) {
      const unsigned depth = (step * 4 + member) * parts + part;
      for (unsigned band = 0; band < bands; ++band)
        tiles.a[(group + band * 8) * k + depth] =
            number_in(&words[step * bands + band], part, formats.a);
      tiles.b[depth * kColumns + group] = number_in(b + step, part, formats.b);
    }
  }
  meet_whole_warp(site);
  const unsigned sum_parts = numbers_per_word(formats.d);
  const NumberFormat sum_format =
      formats.d.is_real() || saturates != 0 ? formats.d : NumberFormat{NumberFormat::kSigned, 64};
  Bits sums[4] = {};
  for (unsigned i = 0; i < 2 * bands; ++i) {
    const double sum = product_at(tiles, group + i / 2 * 8, member * 2 + i % 2, kColumns, k) +
                       number_in(c, i, formats.c);
    sums[i / sum_parts] |= encode_number(sum, sum_format, Direction::kNearest)
                           << i % sum_parts * 16;
  }
  std::copy_n(sums, 4, words);
  meet_whole_warp(site);
}

// In ldmatrix and stmatrix, each of the first 8 * count lanes names one row of an 8 by 8 matrix.
void sim_device_load_matrices(Site* site, const void* row, unsigned count, unsigned transposes,
                              Bits* words) {
  Tiles& tiles = tiles_of_warp();
  const unsigned lane = current_thread->lane();
  sim_device_sync_warp(site, kWholeWarp);
  if (lane < 8 * count) {
    check_row(site, row, sim_device_read_range);
    std::memcpy(&tiles.rows[lane], row, sizeof tiles.rows[lane]);
  }
  meet_whole_warp(site);
  for (unsigned i = 0; i < count; ++i) words[i] = take_pair(tiles, i, transposes != 0);
  sim_device_sync_warp(site, kWholeWarp);
}

void sim_device_store_matrices(Site* site, void* row, unsigned count, unsigned transposes,
                               const Bits* words) {
  Tiles& tiles = tiles_of_warp();
  const unsigned lane = current_thread->lane();
  for (unsigned i = 0; i < count; ++i) put_pair(tiles, i, transposes != 0, words[i]);
  meet_whole_warp(site);
  if (lane < 8 * count) {
    check_row(site, row, sim_device_write_range);
    std::memcpy(row, &tiles.rows[lane], sizeof tiles.rows[lane]);
  }
  meet_whole_warp(site);
}

std::uint32_t sim_device_transpose_matrix(Site* site, std::uint32_t pair) {
  Tiles& tiles = tiles_of_warp();
  put_pair(tiles, 0, false, pair);
  meet_whole_warp(site);
  pair = take_pair(tiles, 0, true);
  meet_whole_warp(site);
  return pair;
}

}  // extern "C"
}  // namespace sim

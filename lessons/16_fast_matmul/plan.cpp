#include "plan.hpp"

#include <algorithm>
#include <cmath>

namespace {

// In doubles, since products of two sizes overflow an int.
double pieces(double whole, double piece) { return std::ceil(whole / piece); }

// How much of a block's tiles must be loaded a float at a time, from 0 to 1.
double loaded_singly(ProductShape shape, const Tile& tile) {
  if (is_interior(tile)) return shape.a_aligned && shape.b_aligned ? 0 : 1;
  const double floats = (shape.a_aligned ? 0 : tile.height) + (shape.b_aligned ? 0 : tile.width);
  return floats / (tile.height + tile.width);
}

bool starts_in_pairs(const Tile& tile) {
  return tile.resident <= 3 && tile.kernel != Kernel::k96x128;
}

// begin: estimate
double microseconds(ProductShape shape, const Tile& tile, int depth, int sms) {
  constexpr double kPeakOfOneSm = 250e3;  // multiply-adds in a microsecond
  const double slices = pieces(shape.k, depth), steps = pieces(depth, tile.step);
  const double blocks = pieces(shape.m, tile.height) * pieces(shape.n, tile.width) * slices;
  double on_busiest_sm = pieces(blocks, sms);
  // A last wave that could give each SM one block, but gives half of them two.
  const bool lone = on_busiest_sm > 1 && std::fmod(on_busiest_sm, tile.resident) == 1;
  if (lone && starts_in_pairs(tile)) ++on_busiest_sm;

  const double singly = loaded_singly(shape, tile);
  const double cost = tile.cost + singly * (tile.unaligned_cost - tile.cost);
  // Starting and storing cost as much as this many multiply-adds for each output.
  const double ends = shape.b_aligned ? 25 : 38;
  const double block = tile.height * tile.width * (steps * tile.step * cost + ends) / kPeakOfOneSm;
  // Blocks that share an SM do their waiting at the same time.
  const double waiting = pieces(on_busiest_sm, tile.resident) * steps * 0.29;
  const double second_launch = slices > 1 ? 5.2 + 1.9e-6 * slices * shape.m * shape.n : 0;
  return on_busiest_sm * block + waiting + second_launch;
}
// end: estimate

// The depth that makes no more than `slices` slices, each of whole steps.
int depth_for(ProductShape shape, double slices, int step) {
  const double room = 1 + (1.0 * shape.m + shape.n) * shape.k / shape.m / shape.n;
  const double depth =
      pieces(pieces(shape.k, std::floor(std::clamp(slices, 1.0, room))), step) * step;
  return static_cast<int>(std::min<double>(depth, shape.k));
}

Plan plan_tiles(ProductShape shape, int sms) {
  Plan best{};
  double least = INFINITY;
  for (const Tile& tile : kTiles) {
    if (is_interior(tile) && (shape.m < tile.height || shape.n < tile.width)) continue;
    const double per_sm = pieces(shape.m, tile.height) * pieces(shape.n, tile.width) / sms;
    // A few slices, or as many as just fill each SM with so many blocks.
    for (const double slices : {1.0, 2.0, 3.0, 1 / per_sm, 2 / per_sm, tile.resident / per_sm,
                                2 * tile.resident / per_sm}) {
      const int depth = depth_for(shape, slices + 1e-9, tile.step);
      const double time = microseconds(shape, tile, depth, sms);
      if (time < least) {
        least = time;
        best = {tile.kernel, depth, 1};
      }
    }
  }
  return best;
}

// Teams grow until the card is full, or a member would have under four terms. Then K is split.
Plan plan_thin(Kernel kernel, ProductShape shape, double teams, int fewest, int most, double full) {
  int members = 1;
  while (members < most && members * 8 <= shape.k && (members < fewest || teams * members < full)) {
    members *= 2;
  }
  const double slices = std::min(full / teams / members, shape.k / (16.0 * members));
  return {kernel, depth_for(shape, slices, members), members};
}

}  // namespace

// begin: rule
Plan plan_product(ProductShape shape, int sms) {
  if (shape.k == 0) return {Kernel::kFewRows, 0, 1};  // which then only writes zeros
  const double full = 750.0 * sms;                    // threads that keep the memory busy
  if (shape.n <= 4) {
    return plan_thin(Kernel::kFewColumns, shape, pieces(shape.m, 4), 16, 256, full);
  }
  // In a large team, neighbours read only a short piece of each row of B.
  const bool large_teams = shape.b_aligned || 1.0 * shape.n * shape.k < 2e6;
  if (shape.m == 1 || (shape.m <= 4 && (large_teams || shape.k < 64))) {
    return plan_thin(Kernel::kFewRows, shape, pieces(shape.n, 4), 1, large_teams ? 128 : 16,
                     shape.m == 1 ? full : full / 2);
  }
  return plan_tiles(shape, sms);
}
// end: rule

// The kernels that a plan can choose from, and what is known of each one's tile.
#pragma once

enum class Kernel {
  k128x128,
  k96x128,
  k64x128,
  k128x64,
  k64x64,
  k64x64Shallow,
  k32x64,
  k32x64Shallow,
  k64x32,
  k16x64,
  k128x16,
  k16x16,
  kFewRows,
  kFewColumns
};

// clang-format off
// begin: tiles
struct Tile {
  Kernel kernel;
  int height, width, step;      // of a block's tiles
  int rows, cols;               // of a thread's outputs
  int resident;                 // blocks on an SM
  double cost, unaligned_cost;  // of a multiply-add, where 1 would be the card's peak
};

inline constexpr Tile kTiles[] = {
    {Kernel::k128x128,      128, 128, 16,  16, 8,  2,  1.14, 1.27},
    {Kernel::k96x128,        96, 128, 16,  12, 8,  3,  1.20, 1.25},
    {Kernel::k64x128,        64, 128, 16,   8, 8,  3,  1.14, 1.90},
    {Kernel::k128x64,       128,  64, 16,   8, 8,  3,  1.39, 1.49},
    {Kernel::k64x64,         64,  64, 32,   8, 8,  3,  1.45, 1.59},
    {Kernel::k64x64Shallow,  64,  64, 16,   8, 4,  4,  1.44, 1.53},
    {Kernel::k32x64,         32,  64, 32,   8, 8,  3,  1.46, 1.64},
    {Kernel::k32x64Shallow,  32,  64,  8,   4, 4,  8,  1.75, 1.75},
    {Kernel::k64x32,         64,  32, 32,   8, 4,  4,  1.58, 1.68},
    {Kernel::k16x64,         16,  64, 32,   4, 4,  6,  1.97, 2.01},
    {Kernel::k128x16,       128,  16, 16,   4, 4,  6,  2.27, 2.27},
    {Kernel::k16x16,         16,  16, 64,   4, 4,  6,  2.44, 2.48}};
// end: tiles
// clang-format on

// The two thin kernels have none.
constexpr Tile tile_of(Kernel kernel) { return kTiles[static_cast<int>(kernel)]; }

// These are interior_tiles.cuh's, and need a C that holds a whole tile. The others are small tiles.
constexpr bool is_interior(const Tile& tile) { return tile.width == 128; }

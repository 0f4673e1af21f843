// The steps on the way to fast_matmul.cuh, whose rules they share.
#pragma once

#include "fast_matmul.cuh"
#include "plan.hpp"

void multiply_shared_tiles(const float* a, const float* b, float* c, int m, int n, int k);

// A thread has Each x Each outputs, and few enough registers for Blocks blocks to share an SM.
// The pairs are <4, 2>, <8, 2> and <8, 4>.
template <int Each, int Blocks>
void multiply_register_tiles(const float* a, const float* b, float* c, int m, int n, int k);

void multiply_vector_loads(const float* a, const float* b, float* c, int m, int n, int k);
void multiply_double_buffer(const float* a, const float* b, float* c, int m, int n, int k);
void multiply_warp_tiles(const float* a, const float* b, float* c, int m, int n, int k);

// Interior tiles of Height x 128, where Height is 64 or 128.
template <int Height>
void multiply_inside_tiles(const float* a, const float* b, float* c, int m, int n, int k);

// The same, with operands prefetched into registers. Height is 96 or 128.
template <int Height>
void multiply_read_ahead(const float* a, const float* b, float* c, int m, int n, int k);

// That kernel with a Height of 128, and each outer product in serpentine order.
void multiply_serpentine(const float* a, const float* b, float* c, int m, int n, int k);

void multiply_fitted(const float* a, const float* b, float* c, int m, int n, int k);

// multiply_fast, with a plan that the caller has chosen.
void multiply_by_plan(const Plan& plan, const float* a, const float* b, float* c, int m, int n,
                      int k, cudaStream_t stream);

// The Height that multiply_fitted takes on a card with that many SMs.
int best_tile_height(int m, int n, int sms);

using Multiply = void (*)(const float* a, const float* b, float* c, int m, int n, int k);

struct Rung {
  const char* name;
  Multiply multiply;
};

inline constexpr Rung kRungs[] = {{"lesson 09's tiles", multiply_shared_tiles},
                                  {"4 x 4 outputs a thread", multiply_register_tiles<4, 2>},
                                  {"8 x 8 outputs a thread", multiply_register_tiles<8, 2>},
                                  {"8 x 8 in 64 registers", multiply_register_tiles<8, 4>},
                                  {"vector loads", multiply_vector_loads},
                                  {"double buffer", multiply_double_buffer},
                                  {"warp tiles", multiply_warp_tiles},
                                  {"interior tiles", multiply_inside_tiles<128>},
                                  {"register prefetch", multiply_read_ahead<128>},
                                  {"serpentine order", multiply_serpentine},
                                  {"height chosen to fit", multiply_fitted},
                                  {"kernel chosen to fit", multiply_fast}};

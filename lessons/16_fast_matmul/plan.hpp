// Chooses a kernel for a product's shape, and how to share its K out.
#pragma once

#include "tiles.hpp"

struct ProductShape {
  int m, n, k;
  bool a_aligned;  // every row of A begins where a float4 may
  bool b_aligned;  // and so for B and C, whose rows have the same length
};

struct Plan {
  Kernel kernel;
  int depth;    // of a slice of K; the whole of it if there is no split
  int members;  // of a team, in the two thin kernels
};

// The slices' scratch memory is never larger than A and B together.
Plan plan_product(ProductShape shape, int sms);

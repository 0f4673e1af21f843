// The simulator's stand-in for WMMA. Which lane holds which element is its own choice, as CUDA
// allows.
#pragma once

#include "cuda_bf16.h"
#include "sim/lane_groups.hpp"

namespace nvcuda::wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
namespace precision {
struct tf32;
}
namespace experimental::precision {
struct u4;
struct s4;
struct b1;
}
enum layout_t { mem_row_major, mem_col_major };

}  // namespace nvcuda::wmma

namespace sim {

template <class T, class... Choices>
constexpr bool kIsAnyOf = (std::is_same_v<T, Choices> || ...);

// Whether tensor cores have this shape, for inputs or for sums of this type.
template <int kM, int kN, int kK, class T, bool kIsSum>
constexpr bool kIsTileShape =
    kK == 16 ? kM * kN == 256 && kM >= 8 && kN >= 8 &&
                   (kIsSum ? kIsAnyOf<T, __half, float, int>
                           : kIsAnyOf<T, __half, __nv_bfloat16, signed char, unsigned char>)
    : kK == 8 ? kM == 16 && kN == 16 && std::is_same_v<T, std::conditional_t<kIsSum, float, nvcuda::wmma::precision::tf32>>
              : kM == 8 && kN == 8 && kK == 4 && std::is_same_v<T, double>;

// Whether products of this type can be summed in that one.
template <class T, class Sum>
constexpr bool kSumsIn = std::is_integral_v<T> ? std::is_same_v<Sum, int>
                         : std::is_same_v<T, __half> ? kIsAnyOf<Sum, __half, float>
                                                     : std::is_floating_point_v<Sum>;

}  // namespace sim

namespace nvcuda::wmma {

// The lanes hold equal shares of the matrix, taken row by row.
template <class Use, int kM, int kN, int kK, class T, class Layout = void>
struct fragment {
  static constexpr int kRows = std::is_same_v<Use, matrix_b> ? kK : kM;
  static constexpr int kColumns = std::is_same_v<Use, matrix_a> ? kK : kN;
  static constexpr bool kIsSum = std::is_same_v<Use, accumulator>;
  static constexpr bool kIsTiny = kM == 8 && kN == 8 && (kK == 32 || kK == 128);
  static_assert(!kIsTiny, "the simulator cannot run WMMA on 4 bits or 1; this needs a GPU");
  static_assert(kIsTiny || sim::kIsTileShape<kM, kN, kK, T, kIsSum>,
                "tensor cores have no fragment of this shape and type");
  static_assert(kIsSum == std::is_void_v<Layout>,
                "matrix_a and matrix_b are row_major or col_major, and an accumulator is neither");
  using element_type = std::conditional_t<std::is_same_v<T, precision::tf32>, float, T>;
  using storage_element_type = element_type;
  enum { num_elements = kRows * kColumns / 32, num_storage_elements = num_elements };

  SIM_DECLARE static unsigned offset_of(int element, unsigned leading, bool is_by_rows) {
    const unsigned place = sim::lane_number() * num_elements + element;
    const unsigned row = place / kColumns, column = place % kColumns;
    return is_by_rows ? row * leading + column : column * leading + row;
  }

  element_type x[num_elements];
};

SIM_DEVICE float __float_to_tf32(float x) {
  return __uint_as_float(sim::nearest_tf32(__float_as_uint(x)));
}

template <class Fragment>
SIM_DEVICE void fill_fragment(Fragment& part, const typename Fragment::element_type& value) {
  for (auto& element : part.x) element = value;
}

template <class Fragment>
SIM_DEVICE void load_matrix_sync(Fragment& part, const typename Fragment::element_type* from,
                                 unsigned leading, layout_t layout) {
  sim_device_check_tile(nullptr, from, leading * sizeof *from);
  for (int i = 0; i < part.num_elements; ++i)
    part.x[i] = from[part.offset_of(i, leading, layout == mem_row_major)];
  __syncwarp();
}

template <class Use, int kM, int kN, int kK, class T, class Layout, class Element>
SIM_DEVICE void load_matrix_sync(fragment<Use, kM, kN, kK, T, Layout>& part, const Element* from,
                                 unsigned leading) {
  static_assert(!std::is_void_v<Layout>,
                "an accumulator is loaded with mem_row_major or mem_col_major");
  load_matrix_sync(part, from, leading,
                   std::is_same_v<Layout, row_major> ? mem_row_major : mem_col_major);
}

template <int kM, int kN, int kK, class T>
SIM_DEVICE void store_matrix_sync(T* to, const fragment<accumulator, kM, kN, kK, T>& part,
                                  unsigned leading, layout_t layout) {
  sim_device_check_tile(nullptr, to, leading * sizeof *to);
  for (int i = 0; i < part.num_elements; ++i)
    to[part.offset_of(i, leading, layout == mem_row_major)] = part.x[i];
  __syncwarp();
}

template <int kM, int kN, int kK, class D, class T, class LayoutA, class LayoutB, class C>
SIM_DEVICE void mma_sync(fragment<accumulator, kM, kN, kK, D>& d,
                         const fragment<matrix_a, kM, kN, kK, T, LayoutA>& a,
                         const fragment<matrix_b, kM, kN, kK, T, LayoutB>& b,
                         const fragment<accumulator, kM, kN, kK, C>& c,
                         bool saturates = false) {
  static_assert(sim::kSumsIn<T, C> && sim::kSumsIn<T, D>, "tensor cores cannot sum these inputs in this type");
  const auto widen = [](auto element) {
    if constexpr (std::is_same_v<T, precision::tf32>)
      element = __uint_as_float(__float_as_uint(element) & ~0x1fffU);
    return static_cast<double>(element);
  };
  double left[kM * kK / 32], right[kK * kN / 32], product[kM * kN / 32];
  for (int i = 0; i < a.num_elements; ++i) left[i] = widen(a.x[i]);
  for (int i = 0; i < b.num_elements; ++i) right[i] = widen(b.x[i]);
  sim_device_multiply_tiles(nullptr, kM, kN, kK, left, right, product);
  for (int i = 0; i < d.num_elements; ++i) {
    const double sum = product[i] + static_cast<double>(c.x[i]);
    if constexpr (std::is_same_v<D, int>) {
      d.x[i] = saturates ? sim::clamped_to<int>(sum) : static_cast<int>(static_cast<long long>(sum));
    } else {
      d.x[i] = static_cast<D>(sum);
    }
  }
}

}  // namespace nvcuda::wmma

// The simulator's stand-in for WMMA. CUDA does not say which lane holds which element, but programs
// come to depend on it, so here they lie as on an H100.
#pragma once

#include "cuda_bf16.h"
#include "sim/lane_groups.hpp"
#include "sim/tile_calls.hpp"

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
}  // namespace experimental::precision
enum layout_t { mem_row_major, mem_col_major };

namespace detail {

template <class T, class... Choices>
constexpr bool kIsAnyOf = (std::is_same_v<T, Choices> || ...);

// Whether tensor cores have this shape, for inputs or for sums of this type.
template <int kM, int kN, int kK, class T, bool kIsSum>
SIM_BOTH constexpr bool is_fragment() {
  if (kK == 4) return kM == 8 && kN == 8 && std::is_same_v<T, double>;
  if (kK == 8) {
    return kM == 16 && kN == 16 &&
           std::is_same_v<T, std::conditional_t<kIsSum, float, precision::tf32>>;
  }
  return kK == 16 && kM * kN == 256 && kM >= 8 && kN >= 8 &&
         (kIsSum ? kIsAnyOf<T, __half, float, int>
                 : kIsAnyOf<T, __half, __nv_bfloat16, signed char, unsigned char>);
}

// Whether products of this type can be summed in that one.
template <class T, class Sum>
SIM_BOTH constexpr bool sums_in() {
  if (std::is_integral_v<T>) return std::is_same_v<Sum, int>;
  return std::is_floating_point_v<Sum> || (std::is_same_v<T, __half> && std::is_same_v<T, Sum>);
}

}  // namespace detail

template <class Use, int kM, int kN, int kK, class T, class Layout = void>
struct fragment {
  static constexpr bool kIsSum = std::is_same_v<Use, accumulator>,
                        kIsRight = std::is_same_v<Use, matrix_b>,
                        kIsTiny = kM == 8 && kN == 8 && (kK == 32 || kK == 128);
  static_assert(!kIsTiny, "the simulator cannot run WMMA on 4 bits or 1; this needs a GPU");
  static_assert(kIsTiny || detail::is_fragment<kM, kN, kK, T, kIsSum>(),
                "tensor cores have no fragment of this shape and type");
  static_assert(kIsSum == std::is_void_v<Layout>,
                "matrix_a and matrix_b are row_major or col_major, and an accumulator is neither");

  using element_type = std::conditional_t<std::is_same_v<T, precision::tf32>, float, T>;
  using storage_element_type = element_type;
  static constexpr int kRows = kIsRight ? kK : kM, kColumns = kIsSum || kIsRight ? kN : kK;
  // An input of halves always has 16 elements, which repeat if its share is smaller.
  static constexpr int kShare = kRows * kColumns / 32;
  enum {
    num_elements = std::is_same_v<T, __half> && !kIsSum ? 16 : kShare,
    num_storage_elements = num_elements
  };

  // The matrix is cut into patches of 8 lines. Four lanes share a line, and have a run of it each.
  // A product of 8 by 32 is done as its transpose.
  SIM_DECLARE static unsigned offset_of(unsigned element, unsigned leading, bool is_by_rows) {
    constexpr bool kLinesAreRows = kIsSum ? kN != 32 : !kIsRight;
    constexpr unsigned kLines = kLinesAreRows ? kRows : kColumns,
                       kRun = kIsSum ? 2 : (3 + sizeof(element_type)) / sizeof(element_type),
                       kSteps = kRows * kColumns / kLines / (4 * kRun),
                       kStacked = kLines > 8 && (kIsSum || kIsRight == (kN == 32)) ? 2 : 1;
    const unsigned lane = sim::lane_number(), patch = element / kRun;
    const unsigned line =
                       lane / 4 + 8 * (patch % kStacked + patch / (kStacked * kSteps) * kStacked),
                   place = (patch / kStacked % kSteps * 4 + lane % 4) * kRun + element % kRun;
    return is_by_rows == kLinesAreRows ? line * leading + place : place * leading + line;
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

namespace detail {

template <class Fragment>
SIM_DEVICE void load(Fragment& part, const typename Fragment::element_type* from, unsigned leading,
                     bool is_by_rows) {
  sim_device_check_tile(nullptr, from, leading * sizeof *from);
  for (int i = 0; i < part.kShare; ++i) part.x[i] = from[part.offset_of(i, leading, is_by_rows)];
  for (int i = part.kShare; i < part.num_elements; i += part.kShare)
    __builtin_memcpy(part.x + i, part.x, part.kShare * sizeof *from);
  __syncwarp();
}

template <class T, class Fragment>
SIM_DEVICE void lay_out(const Fragment& part, sim::TileCell* cells) {
  for (int i = 0; i < part.kShare; ++i) {
    auto element = part.x[i];
    if constexpr (std::is_same_v<T, precision::tf32>)
      element = __uint_as_float(__float_as_uint(element) & ~0x1fffU);
    cells[i].value = static_cast<double>(element);
    cells[i].place = part.offset_of(i, part.kColumns, true);
  }
}

}  // namespace detail

template <int kM, int kN, int kK, class T>
SIM_DEVICE void load_matrix_sync(fragment<accumulator, kM, kN, kK, T>& part, const T* from,
                                 unsigned leading, layout_t layout) {
  detail::load(part, from, leading, layout == mem_row_major);
}

template <class Use, int kM, int kN, int kK, class T, class Layout, class Element>
SIM_DEVICE void load_matrix_sync(fragment<Use, kM, kN, kK, T, Layout>& part, const Element* from,
                                 unsigned leading) {
  static_assert(!std::is_void_v<Layout>,
                "an accumulator is loaded with mem_row_major or mem_col_major");
  detail::load(part, from, leading, std::is_same_v<Layout, row_major>);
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
                         const fragment<accumulator, kM, kN, kK, C>& c, bool saturates = false) {
  static_assert(detail::sums_in<T, C>() && detail::sums_in<T, D>(),
                "tensor cores cannot sum these inputs in this type");
  sim::TileCell left[kM * kK / 32], right[kK * kN / 32], sums[kM * kN / 32];
  detail::lay_out<T>(a, left);
  detail::lay_out<T>(b, right);
  detail::lay_out<C>(c, sums);
  sim_device_multiply_tiles(nullptr, kM, kN, kK, left, right, sums);
  for (int i = 0; i < d.num_elements; ++i) {
    const double sum = sums[i].value;
    if constexpr (std::is_same_v<D, int>) {
      d.x[i] = saturates ? sim::clamped_to<int>(sum) : int(static_cast<long long>(sum));
    } else {
      d.x[i] = static_cast<D>(sum);
    }
  }
}

}  // namespace nvcuda::wmma

// SIMD and integer intrinsics, directed rounding, CUDA's own maths functions, complex numbers, and
// a kernel's heap. An exact function is shown as a hash of its results on many operands.
#include <cuComplex.h>
#include <math_constants.h>

#include <cstdio>

using Word = unsigned long long;

// Edges first, and then bits that are well mixed.
__device__ Word operand(unsigned i) {
  const Word edges[] = {0, ~0ULL, 0x8000000080008080, 0x7fffffff7fff7f7f, 0x0100000180ff017f};
  const Word mixed = (i + 1) * 0x9e3779b97f4a7c15;
  return i < 5 ? edges[i] : (mixed ^ mixed >> 29) * 0xbf58476d1ce4e5b9 >> i % 3;
}

__device__ Word bits_of(float x) { return __float_as_uint(x); }
__device__ Word bits_of(double x) { return __double_as_longlong(x); }
__device__ Word bits_of(unsigned x) { return x; }
__device__ Word bits_of(int x) { return static_cast<unsigned>(x); }

struct Operands {
  Word wide;
  unsigned a, b;
  int i, j;
  float f, g;
  double d, e;
};
using Case = Word (*)(const Operands&);

// Never inlined, so that the loop is compiled once.
__device__ __noinline__ void show(const char* name, Case compute) {
  Word hash = 0;
  for (unsigned n = 0; n < 144; ++n) {
    const Word first = operand(n / 12), second = operand(n % 12);
    const int i = static_cast<int>(first), j = static_cast<int>(second);
    const double d = static_cast<double>(static_cast<long long>(first) >> 11) / 1024,
                 e = static_cast<double>(second >> 11 | 1) / 4096;
    hash = (hash ^ hash >> 31) * 1099511628211 +
           compute({first ^ second << 7, unsigned(i), unsigned(j), i, j, float(d), float(e), d, e});
  }
  printf("%s %016llx\n", name, hash);
}

#define SHOW(name, value) show(name, [](const Operands& o) -> Word { return value; });
#define EXACT(name, ...) SHOW(#name, bits_of(name(__VA_ARGS__)))
#define BOTH_WIDTHS(name, ...) \
  SHOW(#name, bits_of(name##2(__VA_ARGS__)) << 32 | name##4(__VA_ARGS__))
#define SIMD(name) BOTH_WIDTHS(name, o.a, o.b)
#define DIRECTED(name, ...)                                                           \
  SHOW(#name, bits_of(name##_rz(__VA_ARGS__)) + 5 * bits_of(name##_rd(__VA_ARGS__)) + \
                  25 * bits_of(name##_ru(__VA_ARGS__)))

// clang-format off
__global__ void exact_functions() {
  SIMD(__vadd) SIMD(__vaddss) SIMD(__vaddus) SIMD(__vsub) SIMD(__vsubss) SIMD(__vsubus)
  SIMD(__vavgs) SIMD(__vavgu) SIMD(__vhaddu) SIMD(__vabsdiffs) SIMD(__vabsdiffu) SIMD(__vsads)
  SIMD(__vsadu) SIMD(__vmins) SIMD(__vmaxu) SIMD(__vcmpeq) SIMD(__vcmpne) SIMD(__vseteq)
  SIMD(__vsetne) SIMD(__vcmplts) SIMD(__vcmpleu) SIMD(__vsetgts) SIMD(__vsetgeu)
  BOTH_WIDTHS(__vabs, o.a) BOTH_WIDTHS(__vabsss, o.a) BOTH_WIDTHS(__vneg, o.a)
  BOTH_WIDTHS(__vnegss, o.a)
  EXACT(__dp4a, o.i, o.j, 5) EXACT(__dp2a_lo, o.i, o.j, 5) EXACT(__dp2a_hi, o.a, o.b, 5U)
  EXACT(__dp2a_hi, make_short2(o.i, o.j), make_char4(1, 2, o.j, o.i), 5)
  EXACT(__rhadd, o.i, o.j) EXACT(__uhadd, o.a, o.b) EXACT(__urhadd, o.a, o.b)
  EXACT(__fns, o.a, o.b % 32, o.j % 7)
  EXACT(__funnelshift_lc, o.a, o.b, o.b % 50) EXACT(__funnelshift_rc, o.a, o.b, o.b % 50)
  DIRECTED(__fadd, o.f, o.g) DIRECTED(__fsub, o.f, o.g) DIRECTED(__fmul, o.f, o.g)
  DIRECTED(__fdiv, o.f, o.g) DIRECTED(__frcp, o.g) DIRECTED(__fsqrt, o.g)
  DIRECTED(__fmaf, o.f, o.g, o.f) DIRECTED(__dadd, o.d, o.e) DIRECTED(__dsub, o.d, o.d)
  DIRECTED(__dmul, o.d, o.e) DIRECTED(__ddiv, o.d, o.e) DIRECTED(__drcp, o.e)
  DIRECTED(__dsqrt, o.e) DIRECTED(__fma, o.d, o.e, o.d) DIRECTED(__double2float, o.d)
  DIRECTED(__int2float, o.i) DIRECTED(__uint2float, o.a) DIRECTED(__ll2float, o.wide)
  DIRECTED(__ull2float, o.wide) DIRECTED(__ll2double, o.wide) DIRECTED(__ull2double, o.wide)
}
// clang-format on

__global__ void rounded_functions() {
  const double probabilities[] = {0, 1e-300, 1e-9, 0.3, 0.6, 0.999, 1};
  for (const double p : probabilities) {
    printf("%g: erfinv %.12g erfcinv %.12g %.12g normcdfinv %.12g erfcx %.12g %.12g\n", p,
           erfinv(-p), erfcinv(p), erfcinv(1 + p) + 0.0, normcdfinv(p), erfcx(40 * p),
           erfcx(-3 * p));
  }
  const double sides[] = {1, 2, 4, 10};
  printf("%.5g %.5g %.12g %.12g %.12g %.12g\n", erfinvf(0.25F), normcdf(0.5F), rcbrt(5.0),
         rhypot(1.0, 2.0), rnorm4d(1, 2, 3, 4), norm(4, sides));
  const cuDoubleComplex z =
      cuCdiv(make_cuDoubleComplex(3e200, 1e200), make_cuDoubleComplex(1e200, -2e200));
  const cuComplex w =
      cuCfmaf(cuComplexDoubleToFloat(z), cuConjf(make_cuComplex(2, 5)), make_cuComplex(1, 1));
  printf("%.12g %.12g %.12g, %.5g %.5g\n", cuCreal(z), cuCimag(z), cuCabs(z), w.x, w.y);
  printf("%a %a %a %a\n", CUDART_LNPI, CUDART_L2T, CUDART_THIRD_F, CUDART_SQRT_2_OVER_PI_F);
}

struct Shape {
  __device__ virtual ~Shape() {}
  __device__ virtual int area() const = 0;
};
struct Square : Shape {
  __device__ explicit Square(int length) : side(length) {}
  __device__ int area() const override { return side * side; }
  int side;
};
__device__ Shape* shapes[64];

__global__ void make_shapes() { shapes[threadIdx.x] = new Square(threadIdx.x); }

__global__ void use_shapes() {
  int total = 0;
  for (Shape* shape : shapes) {
    total += shape->area();
    delete shape;
  }
  void* const blocks[] = {malloc(1 << 20), malloc(64 << 20)};
  printf("area %d; the heap has 1 MB: %d, and 64 MB: %d\n", total, blocks[0] != nullptr,
         blocks[1] != nullptr);
  for (void* block : blocks) free(block);
}

__constant__ int table[2];

__global__ void name_spaces(int which) {
  __shared__ int shared;
  int local = 0;
  const void* const pointers[] = {shapes, &shared, table, &local};
  for (int i = 0; i < 4; ++i) {
    const void* pointer = pointers[(i + which) % 4];
    printf("%u%u%u%u ", __isGlobal(pointer), __isShared(pointer), __isConstant(pointer),
           __isLocal(pointer));
  }
}

int main() {
  exact_functions<<<1, 1>>>();
  rounded_functions<<<1, 1>>>();
  make_shapes<<<1, 64>>>();
  use_shapes<<<1, 1>>>();
  name_spaces<<<1, 1>>>(0);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}

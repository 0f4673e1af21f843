// cuRAND's numbers for given seeds, in kernels and from the host.
#include <curand_kernel.h>

#include <cstdio>
#include <vector>

template <class State>
__device__ void show_draws(const char* name, State state) {
  const unsigned long long bits = curand(&state);
  const float uniform = curand_uniform(&state);
  const double fine = curand_uniform_double(&state);
  skipahead(1001U, &state);
  printf("%s, of %d bytes: %llx %.9g %.15g;", name, int(sizeof state), bits, uniform, fine);
  for (int i = 0; i < 3; ++i) printf(" %.3f", curand_normal(&state));
  for (int i = 0; i < 3; ++i) printf(" %.9f", curand_normal_double(&state));
  printf(" %.3f\n", curand_log_normal(&state, 1.0F, 0.5F));
}

__global__ void draw(unsigned long long seed, unsigned long long subsequence,
                     unsigned long long offset) {
  curandState xorwow;
  curand_init(seed, subsequence, offset, &xorwow);
  show_draws("XORWOW", xorwow);
  curandStatePhilox4_32_10_t philox;
  curand_init(seed, subsequence, offset, &philox);
  show_draws("Philox", philox);
  const float4 four = curand_uniform4(&philox), normal = curand_normal4(&philox);
  const double2 two = curand_uniform2_double(&philox);
  printf("%.9g %.9g %.3f %.3f %.15g %x\n", four.x, four.w, normal.y, normal.z, two.y,
         curand4(&philox).z);
}

template <class State, class Word>
__global__ void draw_quasi(Word* directions) {
  State state;
  curand_init(directions, 77, &state);
  show_draws("Sobol", state);
}

template <class State, class Word, int kBits>
void show_quasi(Word (*table)[kBits]) {
  Word* directions = nullptr;
  cudaMalloc(&directions, sizeof table[1]);
  cudaMemcpy(directions, table[1], sizeof table[1], cudaMemcpyHostToDevice);
  draw_quasi<State><<<1, 1>>>(directions);
  cudaFree(directions);
}

constexpr int kCount = 10000;

// Fills a buffer twice, to show that the second call goes on from the first.
template <class T, class Generate>
void show_fill(const char* name, curandRngType_t type, const char* format, Generate generate) {
  curandGenerator_t generator = nullptr;
  curandCreateGenerator(&generator, type);
  printf("%s: %d %d,", name, curandSetPseudoRandomGeneratorSeed(generator, 1234),
         curandSetQuasiRandomGeneratorDimensions(generator, 2));
  curandSetGeneratorOffset(generator, 6);
  T* numbers = nullptr;
  cudaMalloc(&numbers, kCount * sizeof(T));
  for (int call = 0; call < 2; ++call) {
    printf(" status %d", generate(generator, numbers));
    std::vector<T> got(kCount);
    cudaMemcpy(got.data(), numbers, kCount * sizeof(T), cudaMemcpyDeviceToHost);
    for (const int i : {0, 1, kCount - 1}) printf(format, got[i]);
  }
  printf("\n");
  cudaFree(numbers);
  curandDestroyGenerator(generator);
}

int main() {
  draw<<<1, 1>>>(0, 0, 0);
  draw<<<1, 1>>>(0x123456789abcdef, 1000003, 0xfffffffff);
  cudaDeviceSynchronize();

  curandDirectionVectors32_t* narrow = nullptr;
  curandDirectionVectors64_t* wide = nullptr;
  curandGetDirectionVectors32(&narrow, CURAND_DIRECTION_VECTORS_32_JOEKUO6);
  curandGetDirectionVectors64(&wide, CURAND_DIRECTION_VECTORS_64_JOEKUO6);
  show_quasi<curandStateSobol32>(narrow);
  show_quasi<curandStateSobol64>(wide);

  for (const curandRngType_t type : {CURAND_RNG_PSEUDO_DEFAULT, CURAND_RNG_QUASI_SOBOL32}) {
    show_fill<unsigned>("bits", type, " %x",
                        [](auto g, auto out) { return curandGenerate(g, out, kCount); });
    show_fill<float>("uniform", type, " %.9g",
                     [](auto g, auto out) { return curandGenerateUniform(g, out, kCount); });
    show_fill<double>("uniform double", type, " %.15g",
                      [](auto g, auto out) { return curandGenerateUniformDouble(g, out, kCount); });
    show_fill<float>("normal", type, " %.3f",
                     [](auto g, auto out) { return curandGenerateNormal(g, out, kCount, 1, 2); });
    show_fill<double>("log-normal double", type, " %.9f", [](auto g, auto out) {
      return curandGenerateLogNormalDouble(g, out, kCount, 1, 0.5);
    });
  }
}

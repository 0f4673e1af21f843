// expect: ok
// A kernel and the host agree on what differs between processors: the sign of char, and how structs
// of every sort are laid out, passed and returned.
#include <climits>
#include <cstdio>

struct Floats {  // Arm passes these in four registers
  float a, b, c, d;
};
struct Narrow {
  char letter;
  bool flag;
  short count;
  unsigned bits : 3;
};
struct Wide {
  double values[5];
};
struct Facts {
  int widened, highest, is_signed, narrow_bytes, sum;
};

// Recursion keeps it from being inlined.
__host__ __device__ Wide fold(Wide wide, Floats floats, Narrow narrow, int depth) {
  if (depth == 0) return wide;
  Wide folded = fold(wide, floats, narrow, depth - 1);
  folded.values[4] +=
      floats.a * floats.d + narrow.letter + narrow.flag * narrow.count + narrow.bits;
  return folded;
}

__host__ __device__ Facts find_facts(char letter, Floats floats, Narrow narrow, Wide wide) {
  return {letter, CHAR_MAX, std::is_signed<char>::value, sizeof(Narrow),
          static_cast<int>(fold(wide, floats, narrow, narrow.bits).values[4])};
}

__global__ void report(Facts* out, char letter, Floats floats, Narrow narrow, Wide wide) {
  *out = find_facts(letter, floats, narrow, wide);
}

int main() {
  const char letter = static_cast<char>(200);
  const Floats floats{1.5F, 2, 3, 4};
  const Narrow narrow{letter, true, -300, 3};
  const Wide wide{{1, 2, 3, 4, 5}};
  Facts* out = nullptr;
  cudaMalloc(&out, sizeof(Facts));
  report<<<1, 1>>>(out, letter, floats, narrow, wide);
  Facts device{};
  cudaMemcpy(&device, out, sizeof device, cudaMemcpyDeviceToHost);
  cudaFree(out);

  const Facts host = find_facts(letter, floats, narrow, wide);
  for (const Facts& facts : {host, device}) {
    std::printf("%d %d %d %d %d\n", facts.widened, facts.highest, facts.is_signed,
                facts.narrow_bytes, facts.sum);
  }
  return memcmp(&host, &device, sizeof host) == 0 ? 0 : 1;
}

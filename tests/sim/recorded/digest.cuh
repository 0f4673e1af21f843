// Stands for many results in one line. A program that is given any argument prints them all, so
// that two runs can be compared.
#pragma once

#include <cstdint>
#include <cstdio>
#include <vector>

inline void print_digest(const char* name, const std::uint64_t* results, int count, bool is_full) {
  std::uint64_t digest = 0;
  for (int i = 0; i < count; ++i) {
    digest = (digest ^ results[i]) * 0x9e3779b97f4a7c15 + 1;
    digest ^= digest >> 29;
    if (is_full) std::printf("%llx ", static_cast<unsigned long long>(results[i]));
  }
  std::printf("%08x %s\n", static_cast<unsigned>(digest), name);
}

// The kernel gives each of `texts` a result for every triple of the inputs.
template <int kValues, class Inputs>
void print_digests(void (*kernel)(Inputs, std::uint64_t*), const std::vector<const char*>& texts,
                   const Inputs& inputs, bool is_full) {
  constexpr int kTriples = kValues * kValues * kValues;
  std::vector<std::uint64_t> found(texts.size() * kTriples);
  std::uint64_t* results;
  cudaMalloc(&results, found.size() * sizeof *results);
  kernel<<<kValues, kValues * kValues>>>(inputs, results);
  cudaMemcpy(found.data(), results, found.size() * sizeof *results, cudaMemcpyDeviceToHost);
  cudaFree(results);
  for (size_t i = 0; i < texts.size(); ++i)
    print_digest(texts[i], &found[i * kTriples], kTriples, is_full);
}

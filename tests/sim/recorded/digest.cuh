// Stands for many results in one line. A program that is given any argument prints them all, so
// that two runs can be compared.
#pragma once

#include <cstdint>
#include <cstdio>

inline void print_digest(const char* name, const std::uint64_t* results, int count, bool is_full) {
  std::uint64_t digest = 0;
  for (int i = 0; i < count; ++i) {
    digest = (digest ^ results[i]) * 0x9e3779b97f4a7c15 + 1;
    digest ^= digest >> 29;
    if (is_full) std::printf("%llx ", static_cast<unsigned long long>(results[i]));
  }
  std::printf("%08x %s\n", static_cast<unsigned>(digest), name);
}

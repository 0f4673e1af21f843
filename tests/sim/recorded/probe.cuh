// Prints a call with the error that it returns, and then any values that it has set.
#pragma once

#include <cstdio>

#define CALL(...)                                                           \
  do {                                                                      \
    std::printf("%s -> %d\n", #__VA_ARGS__, static_cast<int>(__VA_ARGS__)); \
    cudaGetLastError();                                                     \
  } while (0)

template <class... Values>
void show(const char* label, Values... values) {
  std::printf("  %s:", label);
  (std::printf(" %.9g", static_cast<double>(values)), ...);
  std::printf("\n");
}
#define SHOW(...) show(#__VA_ARGS__, __VA_ARGS__)

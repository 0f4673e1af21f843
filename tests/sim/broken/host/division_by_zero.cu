// expect: division-by-zero
// The host works out a grid from a block size that is still 0.
#include <cstdio>

int main(int argc, char** /*argv*/) {
  const int threads = argc - 1;
  std::printf("%d blocks\n", 1000 / threads);  // <- here
}

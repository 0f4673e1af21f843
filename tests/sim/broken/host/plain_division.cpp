// expect: division-by-zero
// A .cpp file goes to the usual compiler, which must be told to notice this on Arm.
#include <cstdio>

int main(int argc, char** /*argv*/) {
  const int columns = argc - 1;
  std::printf("column %d\n", 1000 % columns);  // <- here
}

#ifndef GRID_CATCH2_V2
#include <catch2/catch_session.hpp>
#else
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
#endif

// Only a build for the simulator has its headers on the path.
#if __has_include(<sim/catch2.hpp>)
#include <sim/catch2.hpp>
#endif

#include "tests/support/verdict.hpp"

int main(int argc, char** argv) {
  if (Catch::Session().run(argc, argv) != 0) return 1;
  course::tell_learn("outcome", "passed");
  return 0;
}

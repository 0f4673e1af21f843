// catch2.cmake adds this file to each program that uses both Catch2 and the simulator.
#if defined(SIM_CATCH2_IS_ONE_HEADER) || !__has_include(<catch2/catch_test_macros.hpp>)
#define CATCH_CONFIG_EXTERNAL_INTERFACES
#include <catch2/catch.hpp>
#endif

#include <sim/catch2.hpp>

// Catch2, version 3 or 2.13.
#pragma once

#ifndef GRID_CATCH2_V2
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#else
#include <catch2/catch.hpp>
#endif

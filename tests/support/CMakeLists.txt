# Tests spend their time in the lessons and in common/, so their own code is left unoptimised, which
# builds several times faster.
add_library(test_settings INTERFACE)
target_compile_options(test_settings INTERFACE $<$<COMPILE_LANGUAGE:CXX>:-O0>)
target_link_libraries(test_settings INTERFACE course Catch2::Catch2)
# A machine may have the headers of both versions, so go by the package that was found.
if(Catch2_FOUND AND Catch2_VERSION VERSION_LESS 3)
  target_compile_definitions(test_settings INTERFACE GRID_CATCH2_V2)
endif()
if(NOT GRID_SIMULATED)
  target_compile_definitions(test_settings INTERFACE GRID_TESTS_ON_GPU)
elseif(NOT GRID_SIM_FAST)
  target_compile_definitions(test_settings INTERFACE GRID_TESTS_ON_CHECKED_SIMULATOR)
endif()

# Hundreds of programs are linked with Catch2, and gold does that in a quarter of ld's time.
include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=gold GRID_HAVE_GOLD)
if(GRID_HAVE_GOLD)
  target_link_options(test_settings INTERFACE $<HOST_LINK:-fuse-ld=gold>)
endif()

# With Catch2 2, this file holds all of Catch2. No report should name a line of it.
set_source_files_properties(catch_main.cpp PROPERTIES COMPILE_OPTIONS -g0)
add_library(test_support STATIC catch_main.cpp budget.cpp diagnosis.cpp error_map.cpp exercise.cpp
                                limits.cpp line_costs.cpp replay.cpp verdict.cpp)
target_link_libraries(test_support PUBLIC test_settings)
set_source_files_properties(
  exercise.cpp PROPERTIES COMPILE_DEFINITIONS
                          "GRID_ROOT=\"${GRID_ROOT}\";GRID_BUILD=\"${CMAKE_BINARY_DIR}\"")

add_library(host_copy STATIC)
add_cuda_sources(host_copy host_copy.cu)
target_link_libraries(host_copy PRIVATE course)
target_link_libraries(test_support PUBLIC host_copy)

# Catch2's header takes longer to compile than any test, so it is compiled once.
add_library(catch_precompiled OBJECT catch_precompiled.cpp)
target_link_libraries(catch_precompiled PRIVATE test_settings)
target_precompile_headers(catch_precompiled PRIVATE catch_library.hpp)

function(use_catch_precompiled target)
  target_precompile_headers(${target} REUSE_FROM catch_precompiled)
endfunction()

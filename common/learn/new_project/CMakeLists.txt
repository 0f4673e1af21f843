# Builds for the GPU if there is one, and otherwise for Grid of One's simulator:
#   cmake -S . -B build && cmake --build build && ctest --test-dir build --output-on-failure
# -DGRID_BACKEND=sim or -DGRID_BACKEND=gpu chooses.
cmake_minimum_required(VERSION 3.22)
project(my_kernels LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CUDA_STANDARD 17)

set(GRID_BACKEND auto CACHE STRING "auto, gpu or sim")
if(NOT GRID_BACKEND MATCHES "^(auto|gpu|sim)$")
  message(FATAL_ERROR "GRID_BACKEND is '${GRID_BACKEND}'; it must be auto, gpu or sim.")
endif()
find_program(CMAKE_CUDA_COMPILER NAMES $ENV{CUDACXX} nvcc PATHS /usr/local/cuda/bin)
execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader --id=0
                RESULT_VARIABLE no_card OUTPUT_VARIABLE capability OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)

if(GRID_BACKEND STREQUAL "gpu" OR (GRID_BACKEND STREQUAL "auto" AND CMAKE_CUDA_COMPILER AND NOT no_card))
  message(STATUS "Building for the GPU")
  if(NOT no_card AND NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
    string(REPLACE "." "" CMAKE_CUDA_ARCHITECTURES "${capability}")
  endif()
  enable_language(CUDA)
  find_package(CUDAToolkit REQUIRED)
  add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda;$<IF:$<CONFIG:Debug>,-G,-lineinfo>>")
  function(add_cuda_sources target)
    target_sources(${target} PRIVATE ${ARGN})
    target_link_libraries(${target} PUBLIC CUDA::cudart_static)
  endfunction()
else()
  message(STATUS "Building for the simulator")
  # ./learn new installed it in .simulator. CMAKE_PREFIX_PATH can name another.
  find_package(GridSim REQUIRED HINTS "${CMAKE_CURRENT_SOURCE_DIR}/.simulator")
endif()

find_package(Catch2 QUIET)
if(NOT Catch2_FOUND)
  include(FetchContent)
  FetchContent_Declare(Catch2 GIT_REPOSITORY https://github.com/catchorg/Catch2.git
                       GIT_TAG fa43b77429ba76c462b1898d6cd2f2d7a9416b14) # v3.7.1
  FetchContent_MakeAvailable(Catch2)
endif()

# Add your .cu files here, and any .cpp files to add_library.
add_library(kernels STATIC)
add_cuda_sources(kernels src/reverse.cu)
target_include_directories(kernels PUBLIC src)

# Add your tests here. On the simulator, a fault such as a race fails the test in which it happened.
add_executable(kernel_tests tests/main.cpp tests/reverse_test.cpp)
target_link_libraries(kernel_tests PRIVATE kernels Catch2::Catch2)
if(Catch2_FOUND AND Catch2_VERSION VERSION_LESS 3)
  target_compile_definitions(kernel_tests PRIVATE GRID_CATCH2_V2)
endif()

enable_testing()
add_test(NAME kernel_tests COMMAND kernel_tests)

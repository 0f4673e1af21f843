# Chooses the back end. Sets GRID_SIMULATED, and defines the target cuda_backend and the function
# add_cuda_sources, which mean the same on both.
set(GRID_BACKEND auto CACHE STRING "auto, gpu or sim")
set_property(CACHE GRID_BACKEND PROPERTY STRINGS auto gpu sim)
if(NOT GRID_BACKEND MATCHES "^(auto|gpu|sim)$")
  message(FATAL_ERROR "GRID_BACKEND is '${GRID_BACKEND}'; it must be auto, gpu or sim.")
endif()

set(GRID_SIMULATED OFF)
if(GRID_BACKEND STREQUAL "sim")
  set(GRID_SIMULATED ON)
elseif(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
  # Naming an architecture skips the search, so that a machine with no card can compile for one.
  execute_process(COMMAND bash "${CMAKE_CURRENT_LIST_DIR}/find_gpu.sh" "${CMAKE_BINARY_DIR}"
                  RESULT_VARIABLE no_gpu OUTPUT_VARIABLE gpu OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(NOT no_gpu)
    string(REGEX MATCH "^[0-9]+" CMAKE_CUDA_ARCHITECTURES "${gpu}")
  elseif(GRID_BACKEND STREQUAL "gpu")
    message(FATAL_ERROR "No usable GPU: ${gpu}")
  else()
    message(STATUS "Using the simulator: ${gpu}")
    set(GRID_SIMULATED ON)
  endif()
endif()

add_library(cuda_backend INTERFACE)
if(GRID_SIMULATED)
  require_boost_context()
  add_subdirectory("${GRID_ROOT}/common/sim" "${CMAKE_BINARY_DIR}/sim")
  target_link_libraries(cuda_backend INTERFACE sim_runtime)
else()
  find_program(CMAKE_CUDA_COMPILER NAMES $ENV{CUDACXX} nvcc PATHS /usr/local/cuda/bin REQUIRED)
  enable_language(CUDA)
  find_package(CUDAToolkit 12 REQUIRED)
  set(CMAKE_CUDA_STANDARD 17)
  set(CMAKE_CUDA_STANDARD_REQUIRED ON)
  # -lineinfo costs no speed, and lets ncu and compute-sanitizer name source lines.
  set(CMAKE_CUDA_FLAGS_RELEASE "-O2 -lineinfo")
  # The simulator takes __device__ lambdas, so a GPU must too.
  target_compile_options(cuda_backend INTERFACE "$<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda>")
  target_link_libraries(cuda_backend INTERFACE CUDA::cudart_static)
endif()

function(add_cuda_sources target)
  if(GRID_SIMULATED)
    sim_add_cuda_sources(${target} ${ARGN})
  else()
    target_sources(${target} PRIVATE ${ARGN})
  endif()
endfunction()

# A .cu file finds libcu++, CUB and Thrust by itself. This lets the .cpp files of `target`, and of
# what links to it, include <cuda/std/...> as well.
function(use_libcudacxx target)
  if(NOT GRID_SIMULATED)
    # Since CUDA 13 they have a folder of their own.
    find_path(CCCL_INCLUDE_DIR cuda/std/span PATHS ${CUDAToolkit_INCLUDE_DIRS} PATH_SUFFIXES cccl
              NO_DEFAULT_PATH REQUIRED)
    target_include_directories(${target} SYSTEM PUBLIC "$<$<COMPILE_LANGUAGE:CXX>:${CCCL_INCLUDE_DIR}>")
    return()
  endif()
  set(folder "${CMAKE_BINARY_DIR}/sim/libraries")
  if(NOT TARGET libcudacxx)
    add_custom_target(libcudacxx COMMAND bash "${GRID_ROOT}/common/sim/driver/get_libcudacxx.sh" "${folder}"
                      VERBATIM)
  endif()
  add_dependencies(${target} libcudacxx)
  target_include_directories(${target} SYSTEM PUBLIC "${folder}")
  # As the simulator's cuda_runtime.h does for a .cu file.
  target_compile_definitions(${target} PUBLIC CCCL_DISABLE_NVFP8_SUPPORT=)
endfunction()

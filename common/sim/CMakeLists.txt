# The CPU simulator. It gives the library sim_runtime, the function sim_add_cuda_sources, and the
# targets sim_nvcc and sim_try. An including project supplies Boost::context and cxxopts_headers.
# Built alone, it has no sim_try.
cmake_minimum_required(VERSION 3.22)
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}" sim_is_alone)
if(sim_is_alone)
  project(grid_sim LANGUAGES CXX)
  set(CMAKE_CXX_STANDARD 17)
  option(GRID_SIM_FAST "Build the simulator optimised and unchecked" OFF)
  find_package(Boost CONFIG REQUIRED COMPONENTS context)
endif()

option(GRID_SIM_UNITY "Compile each simulator library as one file" ON)
file(REAL_PATH include sim_include_folder)
file(REAL_PATH ../.. sim_repository_root)
set(sim_library_folder "${CMAKE_CURRENT_BINARY_DIR}/libraries")
# Below the prefix. The programs know by this part of their path that they are installed.
set(sim_installed_folder /lib/grid-sim/sim/)
include(toolchain.cmake)
include(unsupported_headers.cmake)

function(add_sim_library name)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  list(FILTER sources EXCLUDE REGEX "/sim_[a-z]+\\.cpp$")
  add_library(${name} STATIC ${sources})
  # As one file it compiles several times sooner.
  set_target_properties(${name} PROPERTIES UNITY_BUILD ${GRID_SIM_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(${name} PUBLIC "${sim_include_folder}"
                                     PRIVATE . "${CMAKE_CURRENT_BINARY_DIR}")
endfunction()

add_sim_library(sim_runtime platform/*.cpp report/*.cpp core/*.cpp api/*.cpp checks/*.cpp trace/*.cpp)
# Debug information would put the runtime's lines in reports. gcc 12's libbacktrace cannot read all
# of DWARF 5, and loses the lines of inline functions that lie end to end; so they are spaced out.
target_compile_options(
  sim_runtime PRIVATE -O2 -g0 -fno-strict-aliasing -fno-tree-vectorize -fno-stack-protector -ffp-contract=off
                      -idirafter "${GRID_SIM_BACKTRACE_INCLUDE}"
              INTERFACE -gdwarf-4 -g1 -falign-functions=64 ${sim_host_flags})
set_source_files_properties(core/built_ins.cpp PROPERTIES COMPILE_OPTIONS -g2 SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(sim_runtime PRIVATE Boost::context "${GRID_SIM_BACKTRACE}")
# Nothing names a check, which registers itself; so the whole library is linked. A module that the
# program loads calls it too.
target_link_options(
  sim_runtime INTERFACE -rdynamic
  "SHELL:-Wl,--sort-section=name,--whole-archive \"$<TARGET_FILE:sim_runtime>\" -Wl,--no-whole-archive")

add_sim_library(sim_driver lower/*.cpp driver/*.cpp)
target_include_directories(sim_driver PUBLIC . "${CMAKE_CURRENT_BINARY_DIR}")
target_include_directories(sim_driver SYSTEM PRIVATE "${sim_llvm}/include")
target_link_libraries(sim_driver PRIVATE "${sim_llvm_library}" ${CMAKE_DL_LIBS})
# Its time goes on clang and LLVM, so how soon it builds matters more than its own speed.
target_compile_options(sim_driver PUBLIC -O0)
# LLVM 22 deprecates the calls that use its global context.
target_compile_options(sim_driver PRIVATE -Wno-deprecated-declarations)

set(tools compile nvcc)
if(NOT sim_is_alone)
  list(APPEND tools try)
endif()
foreach(tool IN LISTS tools)
  add_executable(sim_${tool} driver/sim_${tool}.cpp)
  target_link_libraries(sim_${tool} PRIVATE sim_driver)
  set_target_properties(sim_${tool} PROPERTIES OUTPUT_NAME sim-${tool}
                                               RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/bin")
endforeach()
if(CMAKE_CROSSCOMPILING)
  # The tools run during the build, so this machine's own compiler takes the place of the other.
  list(TRANSFORM tools PREPEND sim_)
  set(natively bash "${CMAKE_CURRENT_SOURCE_DIR}/natively.sh")
  set_target_properties(sim_driver ${tools} PROPERTIES CXX_COMPILER_LAUNCHER "${natively}"
                        CXX_LINKER_LAUNCHER "${natively}" CROSSCOMPILING_EMULATOR env)
endif()

file(GLOB_RECURSE sim_headers CONFIGURE_DEPENDS include/*)
add_custom_command(OUTPUT "${sim_library_folder}/host.pch" "${sim_library_folder}/device.pch"
                   COMMAND sim_compile --precompile DEPENDS sim_compile ${sim_headers}
                   COMMENT "Precompiling CUDA's headers")
add_custom_target(sim_compiler DEPENDS "${sim_library_folder}/host.pch")
set_property(GLOBAL PROPERTY sim_precompiled_header "${sim_library_folder}/host.pch")
set_property(GLOBAL PROPERTY sim_compiler_file "${CMAKE_BINARY_DIR}/bin/sim-compile")
add_dependencies(sim_nvcc sim_compiler sim_runtime)
if(NOT sim_is_alone)
  target_link_libraries(sim_try PRIVATE cxxopts_headers)
  add_dependencies(sim_try sim_compiler sim_runtime)
endif()

set(sim_is_checked "$<IF:$<BOOL:${GRID_SIM_FAST}>,false,true>")
set(try_link_flags "$<TARGET_FILE:Boost::context>" "${GRID_SIM_BACKTRACE}"
                   -Xlinker -rpath -Xlinker "$<TARGET_FILE_DIR:Boost::context>")
list(JOIN try_link_flags ")sim\", R\"sim(" sim_link_flag_literals)
list(JOIN sim_host_flags "\", \"" sim_host_flag_literals)
list(JOIN CMAKE_CROSSCOMPILING_EMULATOR ")sim\", R\"sim(" sim_emulator_literals)
file(READ build_settings.hpp.in settings)
string(CONFIGURE "${settings}" settings @ONLY)
file(GENERATE OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/build_settings.hpp" CONTENT "${settings}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS build_settings.hpp.in)

include(cuda_sources.cmake)
include(install.cmake)

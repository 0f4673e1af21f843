# Finds what the simulator is built on: clang, LLVM and libbacktrace.
execute_process(COMMAND bash "${CMAKE_CURRENT_LIST_DIR}/find_llvm.sh" RESULT_VARIABLE no_llvm
                OUTPUT_VARIABLE sim_llvm OUTPUT_STRIP_TRAILING_WHITESPACE)
if(no_llvm)
  message(FATAL_ERROR "The simulator needs clang and LLVM, version 15 or later. "
                      "On Debian and Ubuntu: sudo apt-get install clang-19 llvm-19-dev")
endif()
set(GRID_SIM_CLANG "${sim_llvm}/bin/clang++")
file(GLOB sim_llvm_library "${sim_llvm}/lib*/libLLVM*.so")
list(GET sim_llvm_library 0 sim_llvm_library)
execute_process(COMMAND "${GRID_SIM_CLANG}" -print-resource-dir OUTPUT_VARIABLE sim_clang_folder
                OUTPUT_STRIP_TRAILING_WHITESPACE)

# libbacktrace, which turns addresses into lines, comes with gcc; clang finds gcc's copy.
execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=libbacktrace.a
                OUTPUT_VARIABLE gcc_backtrace OUTPUT_STRIP_TRAILING_WHITESPACE)
cmake_path(GET gcc_backtrace PARENT_PATH gcc_folder)
find_library(GRID_SIM_BACKTRACE NAMES libbacktrace.a backtrace HINTS "${gcc_folder}" REQUIRED)
find_path(GRID_SIM_BACKTRACE_INCLUDE backtrace.h HINTS "${gcc_folder}/include" REQUIRED)

# The processor that simulated programs run on.
if(CMAKE_CROSSCOMPILING)
  set(sim_target "${CMAKE_SYSTEM_PROCESSOR}-linux-gnu")
else()
  execute_process(COMMAND "${GRID_SIM_CLANG}" -print-target-triple OUTPUT_VARIABLE sim_target
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()

# The host's arithmetic is to be the same on every processor, so no multiply is fused with an add.
set(sim_host_flags -ffp-contract=off)
set(sim_char_flag -fsigned-char)
if(sim_target MATCHES "^aarch64")
  # Arm divides by zero without a signal. These call core/crashes.cpp instead.
  list(APPEND sim_host_flags -fsanitize=integer-divide-by-zero -fno-sanitize-recover=integer-divide-by-zero)
  set(sim_char_flag -funsigned-char)
endif()

# A CMake toolchain file: builds for Arm Linux on x86-64 Debian, with what install.sh has fetched.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(CMAKE_CROSSCOMPILING_EMULATOR "${CMAKE_CURRENT_LIST_DIR}/qemu.sh")

if(NOT TARGET Boost::context)
  cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH top)
  add_library(Boost::context STATIC IMPORTED)
  set_target_properties(Boost::context PROPERTIES IMPORTED_LOCATION
                        "${top}/build/arm-packages/usr/lib/aarch64-linux-gnu/libboost_context.a")
endif()

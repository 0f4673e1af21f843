# Installs the simulator under any prefix: bin/sim-nvcc, bin/sim-gdb and the CMake package GridSim.
# Inside another project it is left out, unless the component "simulator" is asked for.
set(part COMPONENT simulator)
if(NOT sim_is_alone)
  list(APPEND part EXCLUDE_FROM_ALL)
endif()
set(top ".${sim_installed_folder}")

install(PROGRAMS $<TARGET_FILE:sim_compile> $<TARGET_FILE:sim_nvcc>
        DESTINATION "${top}bin" ${part})
install(DIRECTORY driver/ DESTINATION "${top}bin" USE_SOURCE_PERMISSIONS ${part}
        FILES_MATCHING PATTERN "*.sh" PATTERN "*.gdb")
install(FILES $<TARGET_FILE:sim_runtime> DESTINATION "${top}" ${part})
install(DIRECTORY include "${sim_library_folder}" DESTINATION "${top}" ${part}
        PATTERN "*.pch" EXCLUDE PATTERN ".*" EXCLUDE)
install(FILES ../base/recording.hpp DESTINATION "${top}../base" ${part})

get_target_property(sim_boost_library Boost::context LOCATION)
configure_file(GridSimConfig.cmake.in package/GridSimConfig.cmake @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/package/GridSimConfig.cmake" cuda_sources.cmake
              catch2/catch2.cmake catch2/fault_listener.cpp
        DESTINATION lib/cmake/GridSim ${part})

install(CODE "set(top [[${top}]])" ${part})
install(CODE [[
  get_filename_component(prefix "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}" ABSOLUTE)
  file(MAKE_DIRECTORY "${prefix}/bin")
  file(CREATE_LINK "../${top}bin/sim-nvcc" "${prefix}/bin/sim-nvcc" SYMBOLIC)
  # For a Makefile that calls plain nvcc, or the one under its CUDA_PATH.
  file(CREATE_LINK sim-nvcc "${prefix}/${top}bin/nvcc" SYMBOLIC)
  file(CREATE_LINK "../${top}bin/sim_gdb.sh" "${prefix}/bin/sim-gdb" SYMBOLIC)
  # A precompiled header holds the paths of its parts, so it cannot be copied from the build.
  execute_process(COMMAND "${prefix}/${top}bin/sim-compile" --precompile COMMAND_ERROR_IS_FATAL ANY)
]] ${part})

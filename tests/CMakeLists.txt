require_catch2()

# Builds all that ctest runs. The learner's exercises are no part of it.
add_custom_target(tests)

add_subdirectory(support)

# Has ctest ask the program which of its cases this build cannot run.
function(list_skipped_cases name)
  set(listing_flags "--list-tests --verbosity quiet")
  if(Catch2_FOUND AND Catch2_VERSION VERSION_LESS 3)
    set(listing_flags --list-test-names-only)
  endif()
  set(script "${CMAKE_CURRENT_BINARY_DIR}/${name}_skipped.cmake")
  file(GENERATE OUTPUT "${script}" CONTENT
       "include([=[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/skipped_cases.cmake]=])
add_skipped_cases(${name} [=[${CMAKE_CROSSCOMPILING_EMULATOR}]=] [=[$<TARGET_FILE:${name}>]=] ${listing_flags})\n")
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${script}")
endfunction()

# A Catch2 program made of .cpp and .cu files from the current folder.
function(add_catch_test name)
  set(host_sources ${ARGN})
  list(FILTER host_sources EXCLUDE REGEX "\\.cu$")
  add_executable(${name} ${host_sources})
  foreach(source IN LISTS ARGN)
    if(source MATCHES "\\.cu$")
      cmake_path(ABSOLUTE_PATH source)
      add_cuda_sources(${name} "${source}")
    endif()
  endforeach()
  target_link_libraries(${name} PRIVATE test_support)
  if(host_sources STREQUAL "${ARGN}")
    use_catch_precompiled(${name})
  endif()
  add_dependencies(tests ${name})
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
  list_skipped_cases(${name})
endfunction()

include(sim/program_test.cmake)
add_subdirectory(common)
add_subdirectory(lessons)
add_subdirectory(exercises)
add_subdirectory(sim)

# Off for learners, and for teachers, whose own tests the released solutions need not pass.
option(GRID_TEST_RELEASED "Test the released course's programs against today's code" OFF)
if(GRID_TEST_RELEASED)
  add_subdirectory(released)
endif()

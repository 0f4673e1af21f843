# Read by ctest. Adds a skipped test for each case that `program` has tagged [skipped]; see
# support/catch.hpp. The remaining arguments make Catch2 print the cases' names alone.
function(add_skipped_cases name emulator program)
  if(NOT EXISTS "${program}")
    return()
  endif()
  execute_process(COMMAND ${emulator} "${program}" ${ARGN} "[skipped]" OUTPUT_VARIABLE listing)
  # These characters would split or join the entries of a CMake list.
  string(REGEX REPLACE "[][;\\]" " " listing "${listing}")
  string(REGEX MATCHALL "[^\n]+" cases "${listing}")
  foreach(case IN LISTS cases)
    add_test("${name}: ${case}" echo "Skipped: this case needs another back end")
    set_tests_properties("${name}: ${case}" PROPERTIES SKIP_REGULAR_EXPRESSION Skipped)
  endforeach()
endfunction()

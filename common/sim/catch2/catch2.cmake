# Makes a fault fail the Catch2 test in which it happened, in every program of the project that
# links both Catch2 and the simulator. That is known only when all its folders have been read.
function(sim_list_linked target result)
  get_property(waiting TARGET ${target} PROPERTY LINK_LIBRARIES)
  set(linked "")
  while(NOT "${waiting}" STREQUAL "")
    list(POP_FRONT waiting library)
    if(TARGET "${library}" AND NOT library IN_LIST linked)
      get_property(further TARGET ${library} PROPERTY INTERFACE_LINK_LIBRARIES)
      list(APPEND waiting ${further})
    endif()
    list(APPEND linked "${library}")
  endwhile()
  set(${result} "${linked}" PARENT_SCOPE)
endfunction()

function(sim_add_fault_listeners folder)
  set(listener "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/fault_listener.cpp")
  # A machine may have the headers of both versions, so go by the target.
  set(is_one_header "$<STREQUAL:$<TARGET_PROPERTY:Catch2::Catch2,TYPE>,INTERFACE_LIBRARY>")
  get_property(targets DIRECTORY "${folder}" PROPERTY BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_property(type TARGET ${target} PROPERTY TYPE)
    sim_list_linked(${target} linked)
    if(type STREQUAL "EXECUTABLE" AND "sim_runtime" IN_LIST linked
       AND ";${linked};" MATCHES ";(Catch2::)?Catch2(WithMain)?;")
      target_sources(${target} PRIVATE "${listener}")
      set_source_files_properties(
        "${listener}" TARGET_DIRECTORY ${target}
        PROPERTIES SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON
                   COMPILE_DEFINITIONS "$<$<TARGET_EXISTS:Catch2::Catch2>:$<${is_one_header}:SIM_CATCH2_IS_ONE_HEADER>>")
    endif()
  endforeach()
  get_property(subfolders DIRECTORY "${folder}" PROPERTY SUBDIRECTORIES)
  foreach(subfolder IN LISTS subfolders)
    sim_add_fault_listeners("${subfolder}")
  endforeach()
endfunction()

cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL sim_add_fault_listeners "${CMAKE_SOURCE_DIR}")

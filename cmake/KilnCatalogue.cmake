include_guard(GLOBAL)
cmake_policy(VERSION 3.21...3.31)

# The build copies the header into place, and `clean` deletes it, where manifestc cannot object.
function(_kiln_check_header header)
  if(EXISTS "${header}")
    file(READ "${header}" start LIMIT 100)
    if(NOT start STREQUAL "" AND NOT start MATCHES "catalogue, written by manifestc")
      message(FATAL_ERROR "kiln_add_catalogue: ${header} is not a header that manifestc wrote. "
                          "Give HEADER another name, or delete that file.")
    endif()
  endif()
endfunction()

# Copies header.h from `work` to `header` after each bake. It is a step of its own because Ninja
# dates a step that leaves an output unchanged too early, and would bake a second time.
function(_kiln_add_header name header catalogue work)
  _kiln_check_header("${header}")
  cmake_path(GET header PARENT_PATH folder)
  target_include_directories(${name} INTERFACE "${folder}")
  add_custom_command(
    OUTPUT "${work}/header.stamp"
    BYPRODUCTS "${header}"
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${work}/header.h" "${header}"
    COMMAND "${CMAKE_COMMAND}" -E touch "${work}/header.stamp"
    DEPENDS "${catalogue}"
    COMMENT "Updating the header of ${name}"
    VERBATIM)
  target_sources(${name}_bake PRIVATE "${work}/header.stamp")
  # Make does not miss a byproduct that was deleted.
  if(CMAKE_GENERATOR MATCHES "Makefiles")
    add_custom_command(
      TARGET ${name}_bake POST_BUILD
      COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${work}/header.h" "${header}"
      VERBATIM)
  endif()
endfunction()

# kiln_add_catalogue(<name> ROOT <folder>
#                    [OUTPUT <file>] [HEADER <file>] [TARGETS <gl|es>...]
#                    [INDEXES <path>...] [BASES <file>...] [OPTIONS <argument>...])
#
# Bakes ROOT with manifestc whenever a file in it is edited, added or removed. A target that links
# <name> is built after the catalogue, and can include HEADER. See docs/build-systems.md.
function(kiln_add_catalogue name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "ROOT;OUTPUT;HEADER" "TARGETS;INDEXES;BASES;OPTIONS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "kiln_add_catalogue: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  if(NOT DEFINED arg_ROOT)
    message(FATAL_ERROR "kiln_add_catalogue: ROOT is missing")
  endif()
  if(NOT DEFINED arg_OUTPUT)
    set(arg_OUTPUT "${name}.kcat")
  endif()
  cmake_path(ABSOLUTE_PATH arg_ROOT NORMALIZE)
  cmake_path(ABSOLUTE_PATH arg_OUTPUT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)

  # A build for another system names one that can run here.
  if(TARGET Kiln::manifestc AND NOT KILN_MANIFESTC)
    set(manifestc Kiln::manifestc)
  else()
    find_program(KILN_MANIFESTC manifestc REQUIRED DOC "Kiln's asset compiler")
    set(manifestc "${KILN_MANIFESTC}")
  endif()

  set(work "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}_bake.dir")
  set(arguments --depfile "${work}/catalogue.d" --plain-depfile ${arg_OPTIONS})
  # `cmake --fresh` deletes that folder, and with it the list of what the last bake read.
  if(NOT EXISTS "${work}/created")
    file(WRITE "${work}/created" "")
  endif()
  set(depends "${manifestc}" "${work}/created")
  foreach(target IN LISTS arg_TARGETS)
    list(APPEND arguments --target "${target}")
  endforeach()
  foreach(index IN LISTS arg_INDEXES)
    list(APPEND arguments --index "${index}")
  endforeach()
  foreach(base IN LISTS arg_BASES)
    if(TARGET "${base}_bake")
      list(APPEND depends "${base}_bake")
      get_target_property(base "${base}" KILN_CATALOGUE)
    endif()
    cmake_path(ABSOLUTE_PATH base NORMALIZE)
    list(APPEND arguments --base "${base}")
    list(APPEND depends "${base}")
  endforeach()

  add_library(${name} INTERFACE)
  set_target_properties(${name} PROPERTIES KILN_CATALOGUE "${arg_OUTPUT}")
  add_custom_target(${name}_bake ALL DEPENDS "${arg_OUTPUT}")
  add_dependencies(${name} ${name}_bake)
  if(DEFINED arg_HEADER)
    cmake_path(ABSOLUTE_PATH arg_HEADER BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
    list(APPEND arguments --header "${work}/header.h")
    _kiln_add_header(${name} "${arg_HEADER}" "${arg_OUTPUT}" "${work}")
  endif()

  add_custom_command(
    OUTPUT "${arg_OUTPUT}"
    # The Makefile generators add each depfile to this list, and would never forget a removed file.
    COMMAND "${CMAKE_COMMAND}" -E rm -f "${work}/compiler_depend.internal"
    COMMAND "${manifestc}" build "${arg_ROOT}" -o "${arg_OUTPUT}" ${arguments}
    DEPENDS ${depends}
    DEPFILE "${work}/catalogue.d"
    COMMENT "Baking ${name}"
    VERBATIM)
endfunction()

# What find_package(Kiln) reads once Kiln is installed. docs/installing.md lists the targets.

include("${CMAKE_CURRENT_LIST_DIR}/kiln-facts.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/KilnCatalogue.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/KilnPage.cmake")

# The real path, because /lib may be a link to /usr/lib.
get_filename_component(_kiln_lib "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
get_filename_component(_kiln_lib "${_kiln_lib}/../.." ABSOLUTE)
foreach(_kiln_folder bin include data)
  get_filename_component(_kiln_${_kiln_folder} "${_kiln_lib}/${_kiln_${_kiln_folder}}" ABSOLUTE)
endforeach()
set(Kiln_DATA_DIR "${_kiln_data}")

if(TARGET Kiln::kiln)
  return()
endif()

# Makes Kiln::`target`, unless it is made already or the installation left that part out.
function(_kiln_import_library target type file needs)
  if(NOT EXISTS "${_kiln_lib}/${file}" OR TARGET Kiln::${target})
    return()
  endif()
  add_library(Kiln::${target} ${type} IMPORTED)
  set_target_properties(Kiln::${target} PROPERTIES
    IMPORTED_LOCATION "${_kiln_lib}/${file}"
    INTERFACE_INCLUDE_DIRECTORIES "${_kiln_include}"
    INTERFACE_LINK_LIBRARIES "${needs}")
  if(type STREQUAL STATIC)
    set_target_properties(Kiln::${target} PROPERTIES INTERFACE_LINK_DIRECTORIES "${_kiln_lib}")
  endif()
endfunction()

separate_arguments(_kiln_libs UNIX_COMMAND "${_kiln_libs}")
separate_arguments(_kiln_shaping_libs UNIX_COMMAND "${_kiln_shaping_libs}")
_kiln_import_library(kiln SHARED libkiln.so.${_kiln_soversion} "")
_kiln_import_library(gl SHARED libkiln-gl.so.${_kiln_soversion} Kiln::kiln)
_kiln_import_library(text SHARED libkiln-text.so.${_kiln_soversion} Kiln::kiln)
set(_kiln_gl_libs "")
if(EMSCRIPTEN)
  set(_kiln_gl_libs -sMAX_WEBGL_VERSION=2)
endif()
# Where there are no shared libraries, both names mean the archive.
foreach(_kiln_suffix _static "")
  _kiln_import_library(kiln${_kiln_suffix} STATIC libkiln.a "${_kiln_libs}")
  _kiln_import_library(gl${_kiln_suffix} STATIC libkiln-gl.a "Kiln::kiln_static;${_kiln_gl_libs}")
  _kiln_import_library(text${_kiln_suffix} STATIC libkiln-text.a
                       "Kiln::kiln_static;${_kiln_shaping_libs}")
endforeach()

foreach(_kiln_program manifestc shaderpack kilnview)
  set(_kiln_file "${_kiln_bin}/${_kiln_program}")
  if(CMAKE_HOST_WIN32)
    string(APPEND _kiln_file .exe)
  endif()
  if(EXISTS "${_kiln_file}")
    add_executable(Kiln::${_kiln_program} IMPORTED)
    set_target_properties(Kiln::${_kiln_program} PROPERTIES IMPORTED_LOCATION "${_kiln_file}")
  endif()
endforeach()

# Turns a row of CMakeLists.txt into files of the prefix.

set(prefix "${PORTS_FOLDER}/${PORTS_SYSTEM}")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${prefix}/lib")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_STANDARD 11)
if(MINGW)
  # Numbers are written and read as on Linux.
  add_compile_definitions(__USE_MINGW_ANSI_STDIO=1)
endif()
file(MAKE_DIRECTORY "${prefix}/include" "${prefix}/lib" "${prefix}/notices")

# Sets `variable` to the files that match the patterns. Fails on one that matches nothing.
function(kiln_port_files variable folder)
  set(all "")
  foreach(pattern IN LISTS ARGN)
    file(GLOB files "${folder}/${pattern}")
    if(NOT files)
      message(FATAL_ERROR "${folder} has no ${pattern}. `make deps GOAL` installs Debian 12's.")
    endif()
    list(APPEND all ${files})
  endforeach()
  set(${variable} ${all} PARENT_SCOPE)
endfunction()

# Copies the archives that Debian has for this system, from wherever its compiler finds them.
function(kiln_port_copy)
  foreach(name IN LISTS ARGN)
    execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=lib${name}.a
                    OUTPUT_VARIABLE archive OUTPUT_STRIP_TRAILING_WHITESPACE)
    configure_file("${archive}" "${prefix}/lib/lib${name}.a" COPYONLY)
  endforeach()
endfunction()

# Compiles the archive `name`, by the other arguments of the kiln_port that calls it.
function(kiln_port_compile name package)
  set(source "${prefix}/include")
  if(NOT arg_SOURCES MATCHES "\\.h$")
    execute_process(COMMAND "${PROJECT_SOURCE_DIR}/../../scripts/ports-source"
                            "${PORTS_FOLDER}/sources" ${package} ${arg_RELEASE}
                    COMMAND_ERROR_IS_FATAL ANY)
    set(source "${PORTS_FOLDER}/sources/${package}/source")
  endif()
  kiln_port_files(files "${source}" ${arg_SOURCES})
  if(arg_EXCEPT)
    list(FILTER files EXCLUDE REGEX "/(${arg_EXCEPT})\\.[a-z]+$")
  endif()
  if(arg_SOURCES MATCHES "\\.h$")
    set_source_files_properties(${files} PROPERTIES LANGUAGE C)
  endif()
  add_library(${name} STATIC ${files})
  if(arg_UNITY)
    set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE ${arg_UNITY})
  endif()
  list(TRANSFORM arg_INCLUDES PREPEND "${source}/")
  target_include_directories(${name} PRIVATE ${arg_INCLUDES} "${PROJECT_BINARY_DIR}/include"
                             "${prefix}/include")
  target_compile_options(${name} PRIVATE -w -DNDEBUG $<IF:$<COMPILE_LANGUAGE:CXX>,-O1,-O2>
                         ${arg_CFLAGS} ${arg_OPTIONS})
endfunction()

# kiln_port(<name in pkg-config> <Debian package> ...)
#   HEADERS  patterns below /usr/include. Debian's hold its configuration, so every system has that.
#   ARCHIVE  the library to compile from the package's source, with
#            SOURCES patterns, EXCEPT a regular expression of names, INCLUDES and OPTIONS;
#            UNITY, how many files to compile as one; and RELEASE, if another of Debian's has it
#   DEBIAN   the archives to copy instead, on Linux
#   CFLAGS, LIBS, REQUIRES  as in pkg-config
function(kiln_port module package)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "ARCHIVE;EXCEPT;RELEASE;UNITY"
                        "HEADERS;SOURCES;INCLUDES;OPTIONS;DEBIAN;CFLAGS;LIBS;REQUIRES")
  kiln_port_files(headers /usr/include ${arg_HEADERS})
  file(COPY ${headers} DESTINATION "${prefix}/include")
  configure_file(/usr/share/doc/${package}/copyright "${prefix}/notices/${module}.txt" COPYONLY)

  set(archives ${arg_ARCHIVE})
  if(arg_DEBIAN AND (PORTS_SYSTEM STREQUAL linux OR NOT arg_ARCHIVE))
    set(archives ${arg_DEBIAN})
    kiln_port_copy(${archives})
  elseif(arg_ARCHIVE)
    kiln_port_compile(${arg_ARCHIVE} ${package})
  endif()

  list(TRANSFORM archives PREPEND -l)
  string(JOIN " " libs ${archives} ${arg_LIBS})
  string(JOIN " " cflags ${arg_CFLAGS})
  string(JOIN " " requires ${arg_REQUIRES})
  file(CONFIGURE OUTPUT "${prefix}/lib/pkgconfig/${module}.pc" @ONLY CONTENT [[
prefix=${pcfiledir}/../..

Name: @module@
Description: Debian's @package@, static
Version: 0
Requires: @requires@
Cflags: -I${prefix}/include @cflags@
Libs: -L${prefix}/lib @libs@
]])
endfunction()

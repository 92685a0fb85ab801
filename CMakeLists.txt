# The whole build. The Makefile is its front door, and a game may add this folder as a subproject:
# see docs/installing.md. Sources are found by folder, and libraries are in scripts/packages.txt.
cmake_minimum_required(VERSION 3.21...3.31)

file(STRINGS runtime/include/kiln/core.h version REGEX "define KILN_VERSION \"")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(Kiln VERSION ${version} LANGUAGES C)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS runtime/include/kiln/core.h)

# ---- Parts --------------------------------------------------------------------------------------

# The tools run as part of a build, so by default they are built only where they can.
string(COMPARE EQUAL "${CMAKE_CROSSCOMPILING}" FALSE native)
option(KILN_OPENGL "Build libkiln-gl" ON)
option(KILN_TOOLS "Build manifestc and shaderpack" ${native})
set(whole OFF)
if(PROJECT_IS_TOP_LEVEL AND KILN_OPENGL AND KILN_TOOLS)
  set(whole ON)
endif()
option(KILN_SHAPING "Build libkiln-text" ${whole})
option(KILN_VIEWER "Build kilnview" ${whole})
set(KILN_PYTHON /usr/bin/python3 CACHE STRING "The Python that has glad 2")
set(KILN_GLSLANG_LIBS "" CACHE STRING "How to link glslang, where the search for it goes wrong")

if(PROJECT_IS_TOP_LEVEL)
  option(KILN_EXAMPLES "Build the examples, and compile the C in the docs" OFF)
  option(KILN_SDL "Find SDL2, for the benchmarks and one example" OFF)
  option(KILN_TESTS "Add the tests" OFF)
  option(KILN_BENCHMARKS "Add the benchmarks" OFF)
  option(KILN_LINT "Add a target that checks each source file" OFF)
  option(KILN_FUZZER "Add the fuzzer, which needs clang" OFF)
  set(KILN_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined")
  if(KILN_TESTS)
    set(KILN_EXAMPLES ON)
  endif()
  if(KILN_TESTS OR KILN_BENCHMARKS)
    set(KILN_SDL ON)
  endif()
  if(KILN_EXAMPLES OR KILN_BENCHMARKS OR KILN_LINT OR KILN_FUZZER)
    set(KILN_VIEWER ON)
  endif()
endif()
if(KILN_VIEWER)
  set(KILN_OPENGL ON)
  set(KILN_SHAPING ON)
  set(KILN_TOOLS ON)
endif()

include(cmake/KilnPackages.cmake)
include(cmake/KilnCatalogue.cmake)
include(cmake/KilnPage.cmake)
kiln_find_packages()

# ---- Flags, which hold for this folder alone ----------------------------------------------------

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# Version scripts decide what is exported, and files have private names in common.
set(CMAKE_C_VISIBILITY_PRESET default)
set(CMAKE_UNITY_BUILD OFF)
# Without the folders of a game, whose own glad or stb would hide those that Kiln is written for.
set_property(DIRECTORY PROPERTY INCLUDE_DIRECTORIES
             "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/runtime/include")
if(MSVC)
  add_compile_options(/experimental:c11atomics /utf-8)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
else()
  # Fast maths would drop each check for NaN and infinity.
  add_compile_options(-Wall -Wextra -Wvla -fno-finite-math-only)
endif()
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  set(linux ON)
  add_compile_definitions(_GNU_SOURCE _FILE_OFFSET_BITS=64)
  add_compile_options(-pthread -fno-semantic-interposition)
  add_link_options(LINKER:--as-needed)
else()
  set(linux OFF)
endif()
if(WIN32)
  set(other_systems "posix|web")
elseif(EMSCRIPTEN)
  set(other_systems "windows")
else()
  set(other_systems "windows|web")
endif()
if(MINGW)
  # C99's printf, M_PI, and the calls of Windows 10.
  add_compile_definitions(__USE_MINGW_ANSI_STDIO=1 _USE_MATH_DEFINES _WIN32_WINNT=0x0A00)
endif()
if(EMSCRIPTEN)
  set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
  add_compile_definitions(_XOPEN_SOURCE=700)
endif()

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE RelWithDebInfo)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
  set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
  if(KILN_SANITIZE)
    add_compile_options(-fsanitize=${KILN_SANITIZE} -fno-sanitize-recover=all
                        -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${KILN_SANITIZE})
  endif()
endif()

# Sets `variable` to the C files in the folders and below, as paths from the project's root. Those
# in a folder named posix, windows or web are for that system alone.
function(kiln_sources variable)
  list(TRANSFORM ARGN APPEND "/*.c")
  file(GLOB_RECURSE files RELATIVE "${PROJECT_SOURCE_DIR}" CONFIGURE_DEPENDS ${ARGN})
  list(FILTER files EXCLUDE REGEX "/(${other_systems})/")
  set(${variable} ${files} PARENT_SCOPE)
endfunction()

# Says that `source` takes in these files with .incbin, which no compiler's depfile tells. The
# assembler finds them on the include path, which link-time optimisation would not pass to it.
function(kiln_embeds source)
  set_source_files_properties(${source} PROPERTIES
    OBJECT_DEPENDS "${ARGN}" INCLUDE_DIRECTORIES "${PROJECT_BINARY_DIR}" COMPILE_OPTIONS -fno-lto)
endfunction()

# ---- Libraries ----------------------------------------------------------------------------------

# Makes lib`file` from the sources, as Kiln::`name`_static and as the shared Kiln::`name`. Only
# Linux has the shared one so far. Elsewhere, and under sanitizers, both names mean the archive.
function(kiln_library name file)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;NEEDS;ABOVE;CLIENTS")
  set(target kiln_${name})
  add_library(${target}_objects OBJECT EXCLUDE_FROM_ALL ${arg_SOURCES})
  target_link_libraries(${target}_objects PRIVATE ${arg_NEEDS})

  add_library(${target}_static STATIC EXCLUDE_FROM_ALL $<TARGET_OBJECTS:${target}_objects>)
  set_target_properties(${target}_static PROPERTIES OUTPUT_NAME ${file})
  target_include_directories(${target}_static INTERFACE runtime/include)
  list(TRANSFORM arg_ABOVE APPEND _static OUTPUT_VARIABLE archives)
  target_link_libraries(${target}_static PUBLIC ${archives} PRIVATE ${arg_NEEDS})
  add_library(Kiln::${name}_static ALIAS ${target}_static)
  set_property(DIRECTORY APPEND PROPERTY KILN_LIBRARIES ${target}_static)
  if(NOT linux OR KILN_SANITIZE)
    add_library(Kiln::${name} ALIAS ${target}_static)
    return()
  endif()

  set(map "${PROJECT_BINARY_DIR}/lib${file}.map")
  list(TRANSFORM arg_CLIENTS REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE clients)
  add_custom_command(
    OUTPUT "${map}"
    COMMAND "${CMAKE_COMMAND}" -E env "NM=${CMAKE_NM}" scripts/abi version-script
            $<TARGET_FILE:${target}_static> ${clients} > "${map}"
    DEPENDS scripts/abi ${target}_static ${arg_CLIENTS}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    COMMENT "Listing the exports of lib${file}"
    VERBATIM COMMAND_EXPAND_LISTS)
  add_library(${target} SHARED EXCLUDE_FROM_ALL $<TARGET_OBJECTS:${target}_objects> "${map}")
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${file} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    LINK_DEPENDS "${map}")
  target_include_directories(${target} INTERFACE runtime/include)
  target_link_libraries(${target} PUBLIC ${arg_ABOVE} PRIVATE ${arg_NEEDS})
  target_link_options(${target} PRIVATE "LINKER:--version-script,${map},-Bsymbolic")
  if(arg_ABOVE)
    set_target_properties(${target} PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN)
  endif()
  add_library(Kiln::${name} ALIAS ${target})
  set_property(DIRECTORY APPEND PROPERTY KILN_LIBRARIES ${target})
endfunction()

if(linux)
  target_link_libraries(kiln_needs_runtime INTERFACE m -pthread)
endif()

# The mips of a small catalogue are made when it loads, and must be the same on every machine.
if(NOT MSVC)
  set_source_files_properties(runtime/pixels/mips.c PROPERTIES
    COMPILE_OPTIONS "-fno-fast-math;-ffp-contract=off")
endif()

kiln_sources(sources runtime)
list(FILTER sources EXCLUDE REGEX "^runtime/(opengl|shaping)/")
set(clients "")
if(KILN_OPENGL)
  list(APPEND clients kiln_gl_static)
endif()
if(KILN_SHAPING)
  list(APPEND clients kiln_text_static)
endif()
kiln_library(kiln kiln SOURCES ${sources} NEEDS kiln_needs_runtime CLIENTS ${clients})

if(KILN_SHAPING)
  kiln_sources(sources runtime/shaping)
  kiln_library(text kiln-text SOURCES ${sources} NEEDS kiln_needs_shaping kiln_needs_runtime
               ABOVE Kiln::kiln)
endif()

if(KILN_OPENGL)
  set(extensions GL_EXT_texture_filter_anisotropic GL_ARB_texture_filter_anisotropic GL_KHR_debug
                 GL_ARB_clip_control GL_ARB_draw_buffers_blend GL_ARB_viewport_array
                 GL_ARB_robustness GL_KHR_robustness GL_EXT_robustness GL_EXT_color_buffer_float
                 GL_EXT_color_buffer_half_float GL_EXT_float_blend GL_OES_texture_float_linear)
  list(JOIN extensions "," extensions)
  set(glad "${PROJECT_BINARY_DIR}/glad")
  add_custom_command(
    OUTPUT "${glad}/include/glad/gl.h"
    COMMAND "${KILN_PYTHON}" -m glad --quiet --reproducible --api gl:core=3.3,gles2=3.0 --merge
            --extensions ${extensions} --out-path "${glad}" c --mx --header-only
    COMMENT "Generating the OpenGL loader"
    VERBATIM)
  add_library(kiln_glad INTERFACE EXCLUDE_FROM_ALL "${glad}/include/glad/gl.h")
  target_include_directories(kiln_glad SYSTEM INTERFACE "${glad}/include")

  kiln_sources(sources runtime/opengl)
  kiln_library(gl kiln-gl SOURCES ${sources} NEEDS kiln_glad kiln_needs_runtime ABOVE Kiln::kiln)
  if(EMSCRIPTEN)
    target_link_options(kiln_gl_static INTERFACE -sMAX_WEBGL_VERSION=2)
  endif()
endif()

# ---- Programs -----------------------------------------------------------------------------------

# Makes cmd/`name` into the program Kiln::`name`.
function(kiln_program name)
  kiln_sources(sources cmd/${name})
  add_executable(kiln_${name} EXCLUDE_FROM_ALL ${sources})
  set_target_properties(kiln_${name} PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(kiln_${name} PRIVATE ${ARGN})
  add_executable(Kiln::${name} ALIAS kiln_${name})
endfunction()

# An archive of the C files in a folder, for the project's own use.
function(kiln_private_library name folder)
  kiln_sources(sources ${folder})
  list(FILTER sources EXCLUDE REGEX "_test\\.c$")
  add_library(${name} STATIC EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN} Kiln::kiln_static kiln_needs_runtime)
endfunction()

if(KILN_TOOLS)
  kiln_private_library(kiln_compiler compiler kiln_needs_tools)
  if(MINGW)
    target_compile_options(kiln_compiler PUBLIC -include compiler/os/windows/gnu.h)
    target_compile_definitions(kiln_compiler PRIVATE BGDWIN32 NONDLL)
    # A program needs no DLL beside it, and has the stack that it would on Linux.
    target_link_options(kiln_compiler INTERFACE -static LINKER:--stack,8388608)
  endif()
  file(GLOB_RECURSE starter CONFIGURE_DEPENDS schemas/* compiler/output/starter/*)
  kiln_embeds(compiler/output/starter.c ${starter})
  kiln_private_library(kiln_command_line cmd/common kiln_compiler)
  kiln_program(manifestc kiln_command_line)
  kiln_program(shaderpack kiln_command_line)
  kiln_add_catalogue(kiln_styles ROOT styles OUTPUT styles.kcat TARGETS gl es)
endif()

if(KILN_VIEWER)
  kiln_private_library(kiln_host host kiln_compiler kiln_glad kiln_needs_viewer)
  if(WIN32)
    target_link_libraries(kiln_host PUBLIC opengl32)
  endif()
  kiln_program(kilnview kiln_host kiln_command_line Kiln::gl_static Kiln::text_static
               kiln_viewer_assets)
  kiln_add_catalogue(kiln_viewer_assets ROOT cmd/kilnview/assets OUTPUT cmd/kilnview/assets.kcat
                     TARGETS gl es)
  kiln_embeds(cmd/kilnview/ui/embedded.c "${PROJECT_BINARY_DIR}/cmd/kilnview/assets.kcat")
endif()

if(NOT PROJECT_IS_TOP_LEVEL)
  # What an installation has in share/kiln.
  foreach(folder schemas styles web)
    file(COPY ${folder} DESTINATION "${PROJECT_BINARY_DIR}")
  endforeach()
  set(Kiln_DATA_DIR "${PROJECT_BINARY_DIR}" CACHE INTERNAL "Kiln's schemas and stock styles")
  return()
endif()
set(Kiln_DATA_DIR "${PROJECT_SOURCE_DIR}")

# ---- Installing ---------------------------------------------------------------------------------

# All that an installation takes from the build.
add_custom_target(product ALL)
add_custom_target(libraries)
add_dependencies(product libraries)
if(KILN_TOOLS)
  add_dependencies(product kiln_styles_bake)
endif()
get_property(libraries DIRECTORY PROPERTY KILN_LIBRARIES)
add_dependencies(libraries ${libraries})

foreach(name manifestc shaderpack kilnview)
  if(TARGET kiln_${name} AND CMAKE_CROSSCOMPILING)
    add_dependencies(product kiln_${name})
  elseif(TARGET kiln_${name})
    set(page "${PROJECT_BINARY_DIR}/man/${name}.1")
    add_custom_command(
      OUTPUT "${page}"
      COMMAND "${PROJECT_SOURCE_DIR}/scripts/man-page" $<TARGET_FILE:kiln_${name}> > "${page}"
      DEPENDS kiln_${name} scripts/man-page
      VERBATIM)
    target_sources(product PRIVATE "${page}")
  endif()
endforeach()
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/man")

# scripts/install has the one list of files, since it must also remove them with no build at hand.
if(linux)
  list(APPEND kiln_link_flags_runtime -lm -pthread)
endif()
list(JOIN kiln_link_flags_runtime " " flags)
file(WRITE "${PROJECT_BINARY_DIR}/runtime-libs.txt" "${flags}\n")
list(JOIN kiln_link_flags_shaping " " flags)
file(WRITE "${PROJECT_BINARY_DIR}/shaping-libs.txt" "${flags}\n")
string(CONFIGURE [[execute_process(
  COMMAND "@CMAKE_COMMAND@" -E env "PREFIX=${CMAKE_INSTALL_PREFIX}" "BUILD=@PROJECT_BINARY_DIR@"
          "@PROJECT_SOURCE_DIR@/scripts/install" install
  COMMAND_ERROR_IS_FATAL ANY)]] code @ONLY)
install(CODE "${code}")

if(EMSCRIPTEN)
  include(cmake/KilnWebExamples.cmake)
else()
  include(cmake/KilnDevelopment.cmake)
endif()

# The examples, tests, benchmarks, fuzzer and lint: all that a subproject leaves out.

# They run in the project's root. A relative path lets ccache share objects between checkouts.
set(build_dir "${PROJECT_BINARY_DIR}")
cmake_path(IS_PREFIX PROJECT_SOURCE_DIR "${build_dir}" inside)
if(inside)
  cmake_path(RELATIVE_PATH build_dir)
endif()
add_library(kiln_build_dir INTERFACE)
target_compile_definitions(kiln_build_dir INTERFACE "BUILD_DIR=\"${build_dir}\"")

set(everything kiln_host kiln_compiler Kiln::gl_static Kiln::text_static kiln_build_dir)

# Makes `source` a program at the same path in the build, and sets `target`, to that path with dots.
function(kiln_program_beside source)
  string(REPLACE / . target ${source})
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET source STEM name)
  add_executable(${target} EXCLUDE_FROM_ALL ${source})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${folder})
  target_link_libraries(${target} PRIVATE ${ARGN})
  set(target ${target} PARENT_SCOPE)
endfunction()

# Sets `variable` to the files that match, as paths from the project's root.
function(kiln_glob variable)
  file(GLOB files RELATIVE "${PROJECT_SOURCE_DIR}" CONFIGURE_DEPENDS ${ARGN})
  set(${variable} ${files} PARENT_SCOPE)
endfunction()

if(KILN_EXAMPLES)
  add_custom_target(examples ALL)
  kiln_private_library(kiln_example_support examples/support kiln_host kiln_command_line
                       kiln_build_dir)
  kiln_glob(sources examples/*.c)
  if(NOT KILN_SDL)
    list(REMOVE_ITEM sources examples/sdl-game.c)
  endif()
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_executable(example-${name} ${source})
    # Two of them show how little a game needs, and are given no more.
    if(name STREQUAL minimal)
      target_link_libraries(example-${name} PRIVATE kiln_needs_viewer)
    else()
      target_link_libraries(example-${name} PRIVATE kiln_example_support)
    endif()
    if(NOT name STREQUAL own-renderer)
      target_link_libraries(example-${name} PRIVATE Kiln::gl_static)
    endif()
    if(name STREQUAL sdl-game)
      target_link_libraries(example-${name} PRIVATE kiln_needs_sdl)
      add_dependencies(example-${name} examples.assets_bake)
    endif()
    add_dependencies(examples example-${name})
  endforeach()

  target_link_libraries(example-text PRIVATE Kiln::text_static)
  # It reads its translations from beside its catalogue, as a shipped game would.
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/examples")
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/examples/text/graphics/words"
       "${PROJECT_BINARY_DIR}/examples/words" SYMBOLIC)

  kiln_glob(trees examples/*/graphics)
  foreach(tree IN LISTS trees)
    cmake_path(GET tree PARENT_PATH root)
    string(REPLACE / . name ${root})
    kiln_add_catalogue(${name} ROOT ${root} OUTPUT ${root}.kcat TARGETS gl es)
    add_dependencies(examples ${name}_bake)
  endforeach()

  add_library(snippets OBJECT)
  target_compile_options(snippets PRIVATE -Wno-extra -Wno-unused -Werror)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/snippets/docs")
  kiln_glob(pages README.md docs/*.md)
  foreach(page IN LISTS pages)
    set(source "${PROJECT_BINARY_DIR}/snippets/${page}.c")
    add_custom_command(
      OUTPUT "${source}"
      COMMAND scripts/extract-snippets "${PROJECT_SOURCE_DIR}/${page}" > "${source}"
      DEPENDS ${page} scripts/extract-snippets
      WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
      VERBATIM)
    target_sources(snippets PRIVATE "${source}")
  endforeach()
endif()

# Each *_test.c or *_test.py is a program, and the other C files under tests/ are their helpers.
if(KILN_TESTS OR KILN_FUZZER)
  kiln_private_library(kiln_test_support tests ${everything}
                       $<TARGET_NAME_IF_EXISTS:kiln_needs_tests>
                       $<TARGET_NAME_IF_EXISTS:kiln_needs_fuzzer>)
  target_compile_options(kiln_test_support PRIVATE -Wno-missing-field-initializers)
endif()

if(KILN_TESTS)
  enable_testing()
  # Those that `make test-es` runs again.
  set(drawing runtime/draw runtime/effects runtime/forward runtime/gpu runtime/layers
              runtime/library runtime/map_drawing runtime/sprites runtime/stylize runtime/text host
              runtime/format/format_2
              cmd/kilnview/headless examples/examples examples/forward examples/stylize)
  list(JOIN drawing "|" drawing)
  add_custom_target(test-programs)
  file(GLOB_RECURSE sources RELATIVE "${PROJECT_SOURCE_DIR}" CONFIGURE_DEPENDS
       tests/*_test.c tests/*_test.py)
  list(FILTER sources EXCLUDE REGEX "^tests/(windows|web)/") # Python's unittest finds those
  if(KILN_SANITIZE STREQUAL thread)
    # Only tests that start threads of the runtime are worth ThreadSanitizer's time.
    list(FILTER sources INCLUDE REGEX "threads_test\\.c$")
  elseif(KILN_SANITIZE)
    # Sanitizers have nothing to find in a test of the schemas or of an installation.
    list(FILTER sources EXCLUDE REGEX "\\.py$|^tests/(install|release)/")
  endif()
  foreach(source IN LISTS sources)
    if(source MATCHES "\\.py$")
      string(REPLACE / . target ${source})
      add_custom_target(${target})
      set(command "${KILN_PYTHON}" -B ${source})
    else()
      kiln_program_beside(${source} kiln_test_support)
      set(command $<TARGET_FILE:${target}>)
    endif()
    # What it may run or open. The stock styles bring manifestc.
    add_dependencies(${target} kiln_styles_bake)
    if(source MATCHES "^tests/(docs|examples|install|release)/")
      add_dependencies(${target} product examples snippets)
    elseif(source MATCHES "^tests/cmd/kilnview")
      add_dependencies(${target} kiln_kilnview examples.assets_bake)
    elseif(source MATCHES "^tests/cmd/")
      add_dependencies(${target} kiln_shaderpack kiln_kilnview)
    endif()
    add_dependencies(test-programs ${target})
    add_test(NAME ${source} COMMAND "${PROJECT_SOURCE_DIR}/scripts/run-test" ${command}
             WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
    set_tests_properties(${source} PROPERTIES ENVIRONMENT "BUILD_DIR=${build_dir}")
    if(source MATCHES "^tests/release/")
      set_tests_properties(${source} PROPERTIES LABELS test-release)
    elseif(source MATCHES "^tests/(${drawing})[/_]")
      set_tests_properties(${source} PROPERTIES LABELS "test;test-es")
    else()
      set_tests_properties(${source} PROPERTIES LABELS test)
    endif()
    # The long ones start first, so that none is left to run alone at the end.
    if(source MATCHES "^tests/(docs|examples|install|schemas)/")
      set_tests_properties(${source} PROPERTIES COST 100)
    endif()
  endforeach()
endif()

if(KILN_BENCHMARKS)
  add_custom_target(bench-programs)
  kiln_private_library(kiln_bench_support bench/support ${everything} kiln_needs_sdl)
  kiln_glob(sources bench/*.c)
  foreach(source IN LISTS sources)
    kiln_program_beside(${source} kiln_bench_support)
    add_dependencies(${target} kiln_manifestc kiln_shaderpack)
    add_dependencies(bench-programs ${target})
  endforeach()
endif()

if(KILN_FUZZER)
  add_executable(fuzzer tests/fuzz/libfuzzer.c)
  set_target_properties(fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  target_link_libraries(fuzzer PRIVATE kiln_test_support)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer -fsanitize-link-c++-runtime)
endif()

# lint/FILE.ok is made when FILE passes. The Makefile asks for those that it wants.
if(KILN_LINT)
  set(flags "-I${PROJECT_SOURCE_DIR}" "-I${PROJECT_SOURCE_DIR}/runtime/include"
            -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 "-DBUILD_DIR=\"${build_dir}\"")
  foreach(target kiln_glad kiln_needs_runtime kiln_needs_shaping kiln_needs_tools kiln_needs_viewer
                 kiln_needs_lint)
    get_property(folders TARGET ${target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES)
    list(REMOVE_ITEM folders ${CMAKE_C_IMPLICIT_INCLUDE_DIRECTORIES})
    list(TRANSFORM folders PREPEND -isystem)
    list(APPEND flags ${folders})
  endforeach()
  list(REMOVE_DUPLICATES flags)

  set(other_systems none)
  kiln_sources(sources runtime compiler cmd host examples bench tests cmake)
  # The CMake example needs a header that CMake makes, so its test compiles it strictly.
  list(FILTER sources EXCLUDE REGEX "^examples/cmake-")
  kiln_glob(headers runtime/include/kiln/*.h)
  add_custom_target(lint-files)
  foreach(source IN LISTS sources headers)
    set(stamp "${PROJECT_BINARY_DIR}/lint/${source}.ok")
    add_custom_command(
      OUTPUT "${stamp}"
      COMMAND scripts/lint-file "${PROJECT_SOURCE_DIR}/${source}" "${stamp}" ${flags}
      DEPENDS ${source} .clang-tidy scripts/lint-file "${glad}/include/glad/gl.h"
      DEPFILE "${stamp}.d"
      WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
      COMMENT "Checking ${source}"
      VERBATIM)
    target_sources(lint-files PRIVATE "${stamp}")
  endforeach()
endif()

# From Kiln's root, after `make`:
#   cmake -S examples/cmake-project -B build/cmake-project -DCMAKE_PREFIX_PATH="$PWD/build"
#   cmake --build build/cmake-project
#   build/cmake-project/blink
cmake_minimum_required(VERSION 3.21)
project(blink C)

set(KILN_ROOT "${CMAKE_CURRENT_SOURCE_DIR}/../.." CACHE PATH "Kiln's source folder")
include("${KILN_ROOT}/cmake/KilnCatalogue.cmake")
find_library(KILN_LIBRARY kiln REQUIRED)
find_library(LZ4_LIBRARY lz4 REQUIRED)
find_package(Threads REQUIRED)

kiln_add_catalogue(assets ROOT graphics HEADER assets.h)

add_executable(blink main.c)
target_include_directories(blink PRIVATE "${KILN_ROOT}/runtime/include")
target_link_libraries(blink PRIVATE assets "${KILN_LIBRARY}" "${LZ4_LIBRARY}" Threads::Threads m)
target_compile_definitions(blink PRIVATE "CATALOGUE=\"$<TARGET_PROPERTY:assets,KILN_CATALOGUE>\"")

# From Kiln's root:
#   make install PREFIX=build/prefix
#   cmake -S examples/cmake-project -B build/cmake-project -DCMAKE_PREFIX_PATH="$PWD/build/prefix"
#   cmake --build build/cmake-project
#   build/cmake-project/blink
cmake_minimum_required(VERSION 3.21)
project(blink C)

find_package(Kiln REQUIRED)

kiln_add_catalogue(assets ROOT graphics HEADER assets.h)

add_executable(blink main.c)
target_link_libraries(blink PRIVATE assets Kiln::kiln)
target_compile_definitions(blink PRIVATE "CATALOGUE=\"$<TARGET_PROPERTY:assets,KILN_CATALOGUE>\"")

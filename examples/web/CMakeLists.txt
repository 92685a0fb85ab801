# A game for the browser, with an `assets` folder from `manifestc init`. See docs/web.md.
cmake_minimum_required(VERSION 3.21)
project(game C)

find_package(Kiln 0.2 REQUIRED)
kiln_add_catalogue(assets ROOT assets OUTPUT game.kcat TARGETS es)

add_executable(game main.c)
target_link_libraries(game PRIVATE Kiln::gl)
kiln_add_page(game FILES assets TITLE "A flame")

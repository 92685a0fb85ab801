# The examples as pages, from their unchanged sources: example-NAME builds the folder pages/NAME.

add_compile_options(-Wno-missing-field-initializers)
add_library(kiln_example_support STATIC EXCLUDE_FROM_ALL
            host/web/browser.c examples/support/web/address.c
            examples/support/example.c examples/support/meshes.c examples/support/pottery.c)
target_link_libraries(kiln_example_support PUBLIC Kiln::gl kiln_needs_runtime)
# The host waits for the display. No call through a pointer leads there, and saying so keeps
# Asyncify from rewriting the libraries.
target_link_options(kiln_example_support INTERFACE -sASYNCIFY -sASYNCIFY_IGNORE_INDIRECT)

foreach(tree assets forward platformer render-queue stylize text)
  kiln_add_catalogue(${tree} ROOT examples/${tree} OUTPUT examples/${tree}.kcat TARGETS es)
endforeach()

add_custom_target(examples)

# The other arguments are kiln_add_page's.
function(kiln_web_example name)
  add_executable(example-${name} EXCLUDE_FROM_ALL examples/${name}.c)
  target_link_libraries(example-${name} PRIVATE kiln_example_support)
  kiln_add_page(example-${name} FOLDER pages/${name} ${ARGN})
  add_dependencies(examples example-${name})
endfunction()

kiln_web_example(platformer FILES platformer TITLE "Light the Kiln"
                 HINT "Arrow keys to run, Space to jump")
kiln_web_example(many-sprites FILES assets)
kiln_web_example(tilemap FILES assets)
kiln_web_example(render-queue FILES assets render-queue)
kiln_web_example(forward FILES forward)
kiln_web_example(stylize FILES assets stylize)
if(KILN_SHAPING)
  kiln_web_example(text FILES text examples/text/graphics/words)
  target_link_libraries(example-text PRIVATE Kiln::text)
endif()

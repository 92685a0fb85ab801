/* In a browser, the page's address stands in for command.c's command line. With "?still", an
 * example draws what --headless would save, and ends. */
#include "examples/support/command.h"

#include <emscripten.h>

#include <stdio.h>

// clang-format off
EM_JS(bool, wants_still, (void), { return new URLSearchParams(location.search).has("still"); })
// clang-format on

example_command example_parse(int count, char **words, const example_options *options) {
    (void)count;
    example_command command = {
        .name = words[0], .headless = wants_still(), .still_ms = options->still_ms};
    snprintf(command.catalogue, sizeof command.catalogue, "%s.kcat",
             options->catalogue ? options->catalogue : "assets");
    snprintf(command.assets, sizeof command.assets, "%s",
             options->over_assets ? "assets.kcat" : "");
    return command;
}

/* The command line that the examples share. It needs nothing from libkiln-gl. */
#ifndef EXAMPLES_SUPPORT_COMMAND_H
#define EXAMPLES_SUPPORT_COMMAND_H

#include <kiln/core.h>

#include <limits.h>

typedef struct example_options {
    const char *summary;   /* whole lines for --help: what it shows, and its keys */
    const char *catalogue; /* NAME, for the tree examples/NAME; by default "assets" */
    bool over_assets;      /* that tree is a layer over "assets", which has the fonts */
    double still_ms;       /* the moment that a screenshot shows, unless --time gives one */
    bool own_library;      /* example_start makes no library, and `assets` stays NULL */
    bool recovers;         /* it keeps nothing of the device's, and so outlives a lost context */
} example_options;

typedef struct example_command {
    const char *name; /* of the program */
    bool headless;
    const char *screenshot;
    double still_ms;
    char catalogue[PATH_MAX]; /* found from the program's own location, unless one is given */
    char assets[PATH_MAX];    /* what lies under it, or "" */
} example_command;

/* Exits after --help, --version or wrong usage, and if the screenshot would replace another file.
 */
example_command example_parse(int count, char **words, const example_options *options);

/* For an example with a window of its own. `pixels` are RGBA, top row first. */
bool example_save_screenshot(const example_command *command, const void *pixels, uint32_t width,
                             uint32_t height, kiln_error *error);

#endif

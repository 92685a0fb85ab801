#include "examples/support/command.h"

#include <kiln/core.h>

#include <errno.h>
#include <getopt.h>
#include <libgen.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static _Noreturn void show_help(const char *name, const example_options *options) {
    printf("Usage: %s [--headless --screenshot OUT.png [--time MS]] [--catalogue FILE]\n\n"
           "%s\n"
           "  --headless --screenshot OUT.png  draw with no display, save the picture and exit\n"
           "  --time MS                        the moment that the picture shows\n"
           "  --catalogue FILE                 in place of the one that make baked\n"
           "  --help, --version\n\n"
           "Escape closes the window.\n",
           name, options->summary);
    exit(0);
}

static _Noreturn void refuse(const char *name, const char *cause) {
    if (cause) {
        fprintf(stderr, "%s: %s\n", name, cause);
    }
    fprintf(stderr, "Try '%s --help'.\n", name);
    exit(2);
}

static double parse_time(const char *name, const char *text) {
    char *end;
    double time_ms = strtod(text, &end);
    if (end == text || *end || !isfinite(time_ms) || time_ms < 0) {
        refuse(name, "--time takes milliseconds, 0 or more");
    }
    return time_ms;
}

/* Programs are in the build's bin/, and catalogues in its examples/. */
static void find_catalogue(char path[PATH_MAX], const char *tree) {
    char *program = realpath("/proc/self/exe", NULL);
    snprintf(path, PATH_MAX, "%s/examples/%s.kcat", program ? dirname(dirname(program)) : BUILD_DIR,
             tree ? tree : "assets");
    free(program);
}

example_command example_parse(int count, char **words, const example_options *options) {
    static const struct option known[] = {
        {"headless", no_argument, NULL, 'H'},
        {"screenshot", required_argument, NULL, 's'},
        {"time", required_argument, NULL, 't'},
        {"catalogue", required_argument, NULL, 'c'},
        {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'v'},
        {0},
    };
    const char *name = program_invocation_short_name;
    example_command command = {.name = name, .still_ms = options->still_ms};
    find_catalogue(command.catalogue, options->catalogue);
    if (options->over_assets) {
        find_catalogue(command.assets, NULL);
    }
    for (int letter; (letter = getopt_long(count, words, "h", known, NULL)) != -1;) {
        switch (letter) {
        case 'H':
            command.headless = true;
            break;
        case 's':
            command.screenshot = optarg;
            break;
        case 't':
            command.still_ms = parse_time(name, optarg);
            break;
        case 'c':
            snprintf(command.catalogue, sizeof command.catalogue, "%s", optarg);
            break;
        case 'h':
            show_help(name, options);
        case 'v':
            printf("%s %s\n", name, KILN_VERSION);
            exit(0);
        default:
            refuse(name, NULL);
        }
    }
    if (optind < count) {
        refuse(name, "it takes only options");
    }
    if (command.headless != (command.screenshot != NULL)) {
        refuse(name, "--headless and --screenshot go together");
    }
    return command;
}

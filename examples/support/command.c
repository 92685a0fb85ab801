#include "examples/support/command.h"

#include "cmd/common/writing.h"
#include "compiler/image/png.h"
#include "compiler/os/process.h"
#include "compiler/support/path.h"

#include <math.h>
#include <stdlib.h>

static const option_spec headless_option = {
    .name = "headless",
    .help = "draw with no display, save the picture and exit",
};
static const option_spec screenshot_option = {
    .name = "screenshot",
    .value = "OUT.png",
    .is_path = true,
    .help = "where that picture goes",
};
static const option_spec time_option = {
    .name = "time",
    .value = "MS",
    .help = "the moment that the picture shows",
};
static const option_spec catalogue_option = {
    .name = "catalogue",
    .value = "FILE",
    .is_path = true,
    .help = "in place of the one that make baked",
};

typedef struct parsing {
    const example_options *options;
    example_command command;
    bool done; /* and not answered, as --help is */
} parsing;

/* Programs are in the build's bin/, and catalogues in its examples/. */
static const char *find_catalogue(kiln_arena *arena, const char *tree) {
    const char *program = process_program(arena);
    const char *build = program ? path_folder(arena, path_folder(arena, program)) : BUILD_DIR;
    return arena_format(arena, "%s/examples/%s.kcat", build, tree ? tree : "assets");
}

static bool read_time(const char *text, double *time_ms) {
    char *end;
    *time_ms = strtod(text, &end);
    return !*end && isfinite(*time_ms) && *time_ms >= 0;
}

static exit_status read_options(invocation *call) {
    parsing *self = call->program->user;
    example_command *command = &self->command;
    command->headless = option_given(call, &headless_option);
    command->screenshot = option_text(call, &screenshot_option);
    const char *catalogue = option_text(call, &catalogue_option);
    snprintf(command->catalogue, sizeof command->catalogue, "%s",
             catalogue ? catalogue : find_catalogue(&call->arena, self->options->catalogue));
    snprintf(command->assets, sizeof command->assets, "%s",
             self->options->over_assets ? find_catalogue(&call->arena, NULL) : "");

    const char *time = option_text(call, &time_option);
    if (time && !read_time(time, &command->still_ms)) {
        return fail_usage(call, "--time takes milliseconds, 0 or more");
    }
    if (command->headless != (command->screenshot != NULL)) {
        return fail_usage(call, "--headless and --screenshot go together");
    }
    self->done = !command->screenshot || may_write_picture(call, command->screenshot, 0);
    return self->done ? STATUS_DONE : STATUS_FAILED;
}

example_command example_parse(int count, char **words, const example_options *options) {
    words = process_arguments(&count, words);
    char details[2048];
    snprintf(details, sizeof details, "%sEscape closes the window.\n", options->summary);
    const command_spec command = {
        .operands = "",
        .details = details,
        .options = {&headless_option, &screenshot_option, &time_option, &catalogue_option,
                    &force_option},
        .examples = {{"Save a picture of it", "--headless --screenshot shot.png"}},
        .run = read_options,
    };
    parsing self = {options, {.name = path_name(words[0]), .still_ms = options->still_ms}, false};
    const program_spec program = {
        .name = self.command.name,
        .commands = (const command_spec *const[]){&command, NULL},
        .user = &self,
    };
    int status = program_main(&program, count, words);
    if (!self.done) {
        exit(status);
    }
    return self.command;
}

bool example_save_screenshot(const example_command *command, const void *pixels, uint32_t width,
                             uint32_t height, kiln_error *error) {
    return png_save(command->screenshot, pixels, width, height, error);
}

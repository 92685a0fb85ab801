#include "compiler/output/build.h"

#include "compiler/os/file.h"
#include "compiler/os/folder.h"
#include "compiler/os/location.h"
#include "compiler/os/replacement.h"
#include "compiler/os/timestamp.h"
#include "compiler/output/depfile.h"
#include "compiler/output/diagnostics.h"
#include "compiler/output/header.h"
#include "compiler/support/path.h"

#include <string.h>

typedef struct build_run {
    const build_options *options;
    const char *outputs[4]; /* the catalogue first, and NULL last */
    kiln_arena arena;
} build_run;

static build_run begin_run(const build_options *options) {
    build_run run = {.options = options, .outputs = {options->compile.output, options->depfile}};
    run.outputs[options->depfile ? 2 : 1] = options->header;
    return run;
}

static void make_folders(build_run *run) {
    for (const char **output = run->outputs; *output; output++) {
        const char *folder = path_folder(&run->arena, *output);
        if (*folder) {
            folder_make(folder, NULL);
        }
    }
}

void build_make_folders(const build_options *options) {
    build_run run = begin_run(options);
    make_folders(&run);
    kiln_arena_free(&run.arena);
}

/* A slip such as `-o graphics/hero.png` must not cost the user a source. */
static void check_not_an_input(const char *output, const compile_result *result) {
    if (!file_exists(output)) {
        return;
    }
    for (uint32_t i = 0; i < result->inputs.count; i++) {
        const input *item = &result->inputs.items[i];
        if (item->kind == INPUT_FILE && same_file(item->path, output)) {
            report_add(result->report, CODE_OUTPUT_IS_INPUT, (place){.file = output},
                       "the build reads this file, so it cannot be an output too");
            return;
        }
    }
}

static void check_outputs(build_run *run, const compile_result *result) {
    for (const char **output = run->outputs; *output; output++) {
        check_not_an_input(*output, result);
        for (const char **other = run->outputs; other < output; other++) {
            if (strcmp(location_of(&run->arena, *output), location_of(&run->arena, *other)) == 0) {
                report_add(result->report, CODE_OUTPUT_IS_INPUT, (place){.file = *output},
                           "this file is named for two outputs; each needs its own");
            }
        }
    }
}

static void write_companions(void *user, const compile_result *result) {
    build_run *run = user;
    const build_options *options = run->options;
    kiln_error error;
    check_outputs(run, result);
    if (options->header && !report_failed(result->report)) {
        const char *text = header_text(&run->arena, result);
        if (text && !header_write(options->header, text, &error)) {
            report_unwritten(result->report, options->header, &error);
        }
    }
    if (options->depfile && !report_failed(result->report) &&
        !depfile_write(options->depfile, run->outputs, result->inputs, options->plain_depfile,
                       &error)) {
        report_unwritten(result->report, options->depfile, &error);
    }
}

/* Whether the folder holds one of the outputs itself, so that the build moves its time. */
static bool holds_output(build_run *run, const char *folder) {
    const char *location = location_of(&run->arena, folder);
    for (const char **output = run->outputs; *output; output++) {
        if (strcmp(location, path_folder(&run->arena, location_of(&run->arena, *output))) == 0) {
            return true;
        }
    }
    return false;
}

/* Build systems compare times. The catalogue must be no older than its own folder, whose time
 * moved when it was renamed into place; and older than a source that was saved during the build. */
static void date_outputs(build_run *run, input_list inputs, timestamp start) {
    timestamp date = 0;
    for (uint32_t i = 0; i < inputs.count; i++) {
        const input *item = &inputs.items[i];
        file_status status;
        if (file_examine(item->path, &status, NULL) && status.modified > start &&
            !(item->kind == INPUT_FOLDER && holds_output(run, item->path))) {
            date = start;
        }
    }
    /* Ninja 1.11 takes the depfile's time for the build's when the header did not change. */
    file_set_modified(run->options->depfile, date);
    file_set_modified(run->outputs[0], date);
}

/* A game's overlay has room for a few lines, so the errors go before the warnings. */
static void write_errors(kiln_arena *arena, const char *path, report *report) {
    const diagnostics all = report_finish(report);
    text_stream text;
    FILE *stream = text_stream_open(&text);
    for (severity wanted = SEVERITY_ERROR; wanted <= SEVERITY_WARNING; wanted++) {
        for (uint32_t i = 0; i < all.count; i++) {
            if (all.items[i].severity == wanted) {
                report_print((diagnostics){.items = &all.items[i], .count = 1}, REPORT_TEXT, "",
                             stream);
            }
        }
    }
    kiln_error error;
    if (!file_replace_text(path, text_stream_close(arena, &text), &error)) {
        report_unwritten(report, path, &error);
    }
}

static void forward_progress(void *user, uint32_t done, uint32_t total) {
    const compile_options *options = &((build_run *)user)->options->compile;
    if (options->progress) {
        options->progress(options->user, done, total);
    }
}

compile_result build(const build_options *options) {
    if (!options->compile.output) {
        return compile(&options->compile);
    }
    build_run run = begin_run(options);
    make_folders(&run);
    compile_options hooked = options->compile;
    hooked.progress = forward_progress;
    hooked.review = write_companions;
    hooked.user = &run;
    /* A build system would take a torn catalogue for up to date. Run by hand, a build mends it. */
    hooked.durable = options->depfile != NULL;
    timestamp start = timestamp_now();
    compile_result result = compile(&hooked);

    const char *errors = arena_format(&run.arena, "%s.errors", hooked.output);
    if (result.ok) {
        file_remove(errors);
    } else if (options->leave_errors) {
        write_errors(&run.arena, errors, result.report);
    }
    if (result.ok && options->depfile) {
        date_outputs(&run, result.inputs, start);
    }
    kiln_arena_free(&run.arena);
    return result;
}

#include "compiler/output/build.h"

#include "compiler/bake/previous.h"
#include "compiler/os/file.h"
#include "compiler/os/folder.h"
#include "compiler/os/location.h"
#include "compiler/os/replacement.h"
#include "compiler/os/timestamp.h"
#include "compiler/output/depfile.h"
#include "compiler/output/diagnostics.h"
#include "compiler/output/header.h"
#include "compiler/output/receipt.h"
#include "compiler/support/path.h"
#include "compiler/support/text.h"

#include <string.h>

#define CATALOGUE_MAGIC "\x89KCAT"
/* Enough for the first line of any diagnostic. */
#define ERRORS_SAMPLE_SIZE (32 << 10)

typedef struct build_run {
    const build_options *options;
    output_list outputs; /* the catalogue first */
    output errors;       /* with no path if the catalogue goes to a stream */
    kiln_arena arena;
} build_run;

/* The name alone serves for one that a power cut has torn, or that Git LFS has not fetched. */
static const char *object_to_catalogue(const output *self, const existing_file *file) {
    (void)self;
    bool ours =
        strcmp(file->start.bytes, CATALOGUE_MAGIC) == 0 || text_ends_with(file->location, ".kcat");
    return ours ? NULL : "this file exists, and is not a catalogue";
}

static const char *object_to_errors(const output *self, const existing_file *file) {
    (void)self;
    const char *end = strchr(file->start.bytes, '\n');
    const char *severity = strstr(file->start.bytes, ": error: ");
    bool ours = end && severity && severity < end && end[-1] == ']';
    return ours ? NULL : "this file exists, and is not a failed build's diagnostics";
}

static const output_kind catalogue_output = {sizeof CATALOGUE_MAGIC - 1, object_to_catalogue};
static const output_kind errors_output = {ERRORS_SAMPLE_SIZE, object_to_errors};

static void add_output(build_run *run, const char *path, const output_kind *kind) {
    if (path) {
        *list_add(&run->arena, &run->outputs) = (output){.path = path, .kind = kind};
    }
}

static build_run begin_run(const build_options *options) {
    build_run run = {.options = options, .errors.kind = &errors_output};
    const char *catalogue = options->compile.output;
    if (!is_stream(catalogue)) {
        run.errors.path = arena_format(&run.arena, "%s.errors", catalogue);
    }
    add_output(&run, catalogue, &catalogue_output);
    add_output(&run, options->depfile, &depfile_output);
    add_output(&run, options->header, &header_output);
    add_output(&run, options->leave_errors ? run.errors.path : NULL, &errors_output);
    return run;
}

static bool check_rule(const build_options *options, report *report) {
    const char *paths[] = {options->compile.output, options->depfile};
    for (size_t i = 0; options->depfile && i < 2; i++) {
        if (!depfile_can_name(paths[i])) {
            report_add(report, CODE_WRITE_FAILED, (place){.file = paths[i]},
                       "a depfile cannot name a path that has a line break, a tab or a semicolon");
            return false;
        }
    }
    return true;
}

/* Of the inputs, only the bases are known yet. A folder that cannot be made is reported when its
 * file is written. */
static bool prepare(build_run *run, report *report) {
    const build_options *options = run->options;
    input_list bases = {0};
    for (uint32_t i = 0; i < options->compile.base_count; i++) {
        *list_add(&run->arena, &bases) = input_at(options->compile.bases[i]);
    }
    if (!outputs_check(report, run->outputs, bases, options->force) ||
        !check_rule(options, report)) {
        return false;
    }
    for (uint32_t i = 0; i < run->outputs.count; i++) {
        folder_make(path_folder(&run->arena, run->outputs.items[i].path), NULL);
    }
    return true;
}

bool build_prepare(const build_options *options, report *report) {
    build_run run = begin_run(options);
    bool ready = prepare(&run, report);
    kiln_arena_free(&run.arena);
    return ready;
}

static void write_companions(void *user, const compile_result *result) {
    build_run *run = user;
    const build_options *options = run->options;
    kiln_error error;
    outputs_check(result->report, run->outputs, result->inputs, options->force);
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
    for (uint32_t i = 0; i < run->outputs.count; i++) {
        const char *written = location_of(&run->arena, run->outputs.items[i].path);
        if (strcmp(location, path_folder(&run->arena, written)) == 0) {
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
    const char *paths[] = {run->options->depfile, run->options->compile.output};
    for (size_t i = 0; i < 2; i++) {
        if (!is_stream(paths[i])) {
            file_set_modified(paths[i], date);
        }
    }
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

static compile_result compile_with_companions(build_run *run, compile_options hooked) {
    hooked.progress = forward_progress;
    hooked.review = write_companions;
    hooked.user = run;
    /* A build system would take a torn catalogue for up to date. Run by hand, a build mends it. */
    hooked.durable = run->options->depfile != NULL;
    return compile(&hooked);
}

static void update_errors(build_run *run, const compile_result *result) {
    const build_options *options = run->options;
    bool forced = options->force && options->leave_errors;
    if (!run->errors.path || !(forced || output_is_replaceable(run->errors))) {
        return;
    }
    if (result->ok) {
        file_remove(run->errors.path);
    } else if (options->leave_errors) {
        write_errors(&run->arena, run->errors.path, result->report);
    }
}

/* What follows a good build. The cache's file is made before the outputs are dated, since that
 * moves their folder's time. */
static void conclude(build_run *run, const compile_options *options, const compile_result *result,
                     timestamp start) {
    bool dated = run->options->depfile != NULL;
    if (options->cache && !file_exists(cache_path(options->cache))) {
        cache_save(options->cache);
    }
    if (dated) {
        date_outputs(run, result->inputs, start);
    }
    if (dated || result->output.outcome != BAKE_UNCHANGED) {
        previous_vouch(options->cache, options->output, result->output.checksum);
    }
    if (options->evidence) {
        receipt_put(options, run->options->header, result);
    }
}

/* A build system only asks when something has changed, and `watch` needs the inputs. */
static compile_result compile_if_needed(build_run *run) {
    compile_options options = run->options->compile;
    compile_result result;
    evidence seen = {0};
    if (options.cache && !cache_is_resident(options.cache) && !run->options->depfile) {
        if (receipt_redeem(&options, run->options->header, &result)) {
            update_errors(run, &result);
            return result;
        }
        options.evidence = &seen;
    }
    timestamp start = timestamp_now();
    result = compile_with_companions(run, options);
    update_errors(run, &result);
    if (result.ok) {
        conclude(run, &options, &result, start);
    }
    parcel_free(&seen.answers);
    return result;
}

compile_result build(const build_options *options) {
    if (!options->compile.output) {
        return compile(&options->compile);
    }
    build_run run = begin_run(options);
    compile_result result = {.report = report_create(NULL)};
    if (prepare(&run, result.report)) {
        compile_free(&result);
        result = compile_if_needed(&run);
    } else {
        update_errors(&run, &result);
    }
    kiln_arena_free(&run.arena);
    return result;
}

cache *build_open_cache(const compile_options *options, bool resident) {
    bool wanted = options->output && !options->no_cache && !is_stream(options->output);
    return wanted ? cache_open(options->output, resident) : NULL;
}

/* A receipt's build asked the cache for nothing else, and a failed one may have stopped short. */
void build_free(compile_result *result, cache *cache) {
    bool complete = result->ok && result->project;
    compile_free(result);
    cache_sweep(cache, complete);
}

/* A build that has never succeeded leaves nothing behind. */
void build_save_cache(cache *cache) {
    if (cache && file_exists(cache_path(cache))) {
        cache_save(cache);
    }
}

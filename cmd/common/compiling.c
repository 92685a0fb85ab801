#include "cmd/common/compiling.h"

#include "cmd/common/outcome.h"
#include "cmd/common/reporting.h"
#include "cmd/common/writing.h"
#include "compiler/os/process.h"
#include "compiler/output/build.h"
#include "compiler/watch/watcher.h"
#include "runtime/catalogue/catalogue.h"

#define MAX_JOBS 1024
/* How long a build in progress may take to finish once watch is asked to stop. */
#define STOP_PATIENCE_SECONDS 1

static const option_spec index_option = {
    .name = "index",
    .value = "PATH",
    .is_path = true,
    .help = "take only this index, a path from ROOT; may be repeated",
};
static const option_spec base_option = {
    .name = "base",
    .value = "FILE",
    .is_path = true,
    .help = "a catalogue that this one is layered over; may be repeated",
};
static const option_spec target_option = {
    .name = "target",
    .choices = &target_names,
    .help = "gl, the default, or es for GLES 3 and WebGL 2; may be repeated",
};
static const option_spec atlas_option = {
    .name = "atlas",
    .help = "put every grid on its namespace's atlas",
};
static const option_spec jobs_option = {
    .name = "jobs",
    .letter = 'j',
    .value = "N",
    .least = 1,
    .most = MAX_JOBS,
    .help = "threads to use; by default one for each core",
};
static const option_spec output_option = {
    .name = "output",
    .letter = 'o',
    .value = "FILE",
    .is_path = true,
    .required = true,
    .help = "the catalogue to write",
};
static const option_spec compress_option = {
    .name = "compress",
    .choices = &kiln_codec_names,
    .help = "how pixels are stored: by default lz4, and small to ship",
};
static const option_spec no_cache_option = {
    .name = "no-cache",
    .help = "reuse nothing from earlier builds",
};
static const option_spec depfile_option = {
    .name = "depfile",
    .value = "FILE",
    .is_path = true,
    .help = "list what the build read, for Make and Ninja",
};
static const option_spec plain_depfile_option = {
    .name = "plain-depfile",
    .help = "write the depfile as CMake needs it",
};
static const option_spec header_option = {
    .name = "header",
    .value = "FILE",
    .is_path = true,
    .help = "write C and C++ constants for IDs, clips and keys",
};

#define CHECK_OPTIONS                                                                              \
    &index_option, &base_option, &target_option, &atlas_option, &jobs_option, REPORTING_OPTIONS
#define BUILD_OPTIONS                                                                              \
    &output_option, CHECK_OPTIONS, &compress_option, &no_cache_option, &depfile_option,            \
        &plain_depfile_option, &header_option, &force_option

static bool read_options(invocation *call, build_options *options) {
    *options = (build_options){
        .compile = {.root = call->operands[0],
                    .jobs = option_number(call, &jobs_option),
                    .targets = option_choices(call, &target_option),
                    .shaders_only = call->program->shaders_only,
                    .atlas = option_given(call, &atlas_option),
                    .output = option_text(call, &output_option),
                    .codec = (kiln_codec)option_choice(call, &compress_option),
                    .no_cache = option_given(call, &no_cache_option)},
        .depfile = option_text(call, &depfile_option),
        .plain_depfile = option_given(call, &plain_depfile_option),
        .header = option_text(call, &header_option),
        .force = option_given(call, &force_option),
    };
    compile_options *compile = &options->compile;
    compile->indexes = option_list(call, &index_option, &compile->index_count);
    compile->bases = option_list(call, &base_option, &compile->base_count);
    return reporting_read_options(call, &compile->report) == STATUS_DONE;
}

static compile_result build_and_print(const invocation *call, build_options options) {
    outcome view;
    outcome_begin(&view, call, &options.compile);
    compile_result result = build(&options);
    outcome_print(&view, &result);
    return result;
}

static exit_status run_once(invocation *call) {
    build_options options;
    if (!read_options(call, &options)) {
        return STATUS_USAGE;
    }
    cache *cache = options.compile.cache = build_open_cache(&options.compile, false);
    compile_result result = build_and_print(call, options);
    exit_status status = result.ok ? STATUS_DONE : STATUS_FAILED;
    build_free(&result, cache);
    build_save_cache(cache);
    cache_close(cache);
    return status;
}

/* The folders are made now, or they would look like a change to the tree. */
static bool prepare_to_watch(const invocation *call, const build_options *options) {
    report *report = report_create(NULL);
    bool ready = build_prepare(options, report);
    if (!ready) {
        reporting_print(call, report_finish(report));
    }
    report_destroy(report);
    return ready;
}

static bool has_checksum(const char *path, uint64_t checksum) {
    kiln_catalogue *catalogue = kiln_catalogue_open(&(kiln_catalogue_options){.path = path}, NULL);
    bool same = catalogue && kiln_catalogue_get_facts(catalogue).checksum == checksum;
    kiln_release(catalogue);
    return same;
}

/* Even a small catalogue may have dead cells, or a material that `build` would refuse. One that has
 * been replaced or deleted since the last save is somebody else's business. */
static void leave_tidy(const invocation *call, build_options options, uint64_t checksum) {
    if (!has_checksum(options.compile.output, checksum)) {
        return;
    }
    options.compile.live = options.leave_errors = false;
    options.compile.lookout = (lookout){0};
    compile_result result = build(&options);
    if (!result.ok) {
        reporting_print(call, report_finish(result.report));
    }
    build_free(&result, options.compile.cache);
}

static bool keep_building(const invocation *call, build_options options, watcher *watch,
                          kiln_error *error) {
    cache *cache = options.compile.cache = build_open_cache(&options.compile, true);
    options.compile.live = true;
    options.compile.lookout = cache ? watcher_lookout(watch) : (lookout){0};
    bool ok = true;
    bool built = false;
    uint64_t checksum = 0;
    for (bool first = true; ok && watcher_wait(watch); first = false) {
        compile_result result = build_and_print(call, options);
        built = result.ok;
        checksum = result.output.checksum;
        /* After a refusal to start, the next save tries again. */
        ok = result.inputs.count == 0 || watcher_follow(watch, result.inputs, error);
        build_free(&result, cache);
        if (first) {
            build_save_cache(cache);
        }
    }
    if (built) {
        leave_tidy(call, options, checksum);
    }
    build_save_cache(cache);
    cache_close(cache);
    return ok;
}

static exit_status run_watch(invocation *call) {
    build_options options;
    if (!read_options(call, &options)) {
        return STATUS_USAGE;
    }
    options.leave_errors = true;
    kiln_error error;
    /* It is safe to end at any point of a build, since an output changes in one step. */
    if (!process_catch_stop(STOP_PATIENCE_SECONDS, &error)) {
        return fail(call, "%s", error.message);
    }
    if (!prepare_to_watch(call, &options)) {
        return STATUS_FAILED;
    }
    watcher *watch = watcher_create(options.compile.root, &error);
    bool ok = watch && keep_building(call, options, watch, &error);
    watcher_destroy(watch);
    return ok ? STATUS_DONE : fail(call, "%s", error.message);
}

#define ABOUT_ROOT "ROOT is the folder that holds graphics/, or that folder itself.\n"

const command_spec check_command = {
    .name = "check",
    .operands = "ROOT",
    .summary = "report every mistake in a tree, and write nothing",
    .details = "Reports every mistake that a build would, and writes nothing.\n" ABOUT_ROOT,
    .options = {CHECK_OPTIONS},
    .examples = {{"Check every index under assets/", "assets"},
                 {"Annotate a pull request, and fail on warnings",
                  "assets --format github --werror"},
                 {"Check what the web cannot do", "assets --target es"},
                 {"Check a mod that uses the game's materials", "mod --base game.kcat"}},
    .run = run_once,
};

const command_spec build_command = {
    .name = "build",
    .operands = "ROOT",
    .summary = "bake a tree into a catalogue",
    .details = "Bakes a tree into a catalogue, doing only what has changed since the last build.\n"
               "The previous catalogue stays as it is if the build fails.\n" ABOUT_ROOT,
    .options = {BUILD_OPTIONS},
    .examples = {{"Bake every index under assets/", "assets -o game.kcat"},
                 {"Bake for the desktop and the web",
                  "assets -o game.kcat --target gl --target es"},
                 {"Bake one level",
                  "assets -o cave.kcat --index graphics/cave/graphics-manifests.json"},
                 {"In a Makefile", "assets -o game.kcat --depfile game.kcat.d --header assets.h"}},
    .run = run_once,
};

const command_spec watch_command = {
    .name = "watch",
    .operands = "ROOT",
    .summary = "build, and build again whenever a file is saved",
    .details = "Builds, and builds again whenever a file of the tree changes, until Ctrl-C. After\n"
               "a failed build the catalogue stays, and the diagnostics are in FILE.errors, where\n"
               "a running application finds them.\n" ABOUT_ROOT,
    .options = {BUILD_OPTIONS},
    .examples = {{"Keep a running game's catalogue up to date", "assets -o game.kcat"}},
    .run = run_watch,
};

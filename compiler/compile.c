#include "compiler/compile.h"

#include "compiler/kinds/kinds.h"
#include "compiler/os/heap.h"
#include "compiler/project/bases.h"
#include "compiler/project/select.h"
#include "runtime/base/os.h"

/* Has each kind that has this step take it. */
#define TAKE_STEP(step, ...)                                                                       \
    for (uint32_t row = 0; row < KILN_KIND_COUNT; row++) {                                         \
        if (asset_kinds[row]->step) {                                                              \
            asset_kinds[row]->step(__VA_ARGS__);                                                   \
        }                                                                                          \
    }

static file_version version_of(void *tree, const char *path) {
    return tree_version(tree, path);
}

static const kiln_contents *gather(void *user) {
    compile_result *result = user;
    result->contents = project_contents(result->project);
    return &result->contents;
}

/* The review comes after all that is likely to fail, since it may write files of its own. */
static void bake(project *project, const compile_options *options, compile_result *result) {
    bake_options baking = {
        .output = options->output,
        .codec = options->codec,
        .no_cache = options->no_cache,
        .durable = options->durable,
        .live = options->live && options->cache && !options->durable,
        .jobs = project->jobs,
        .progress = options->progress,
        .user = options->user,
        .cache = options->cache,
        .version_of = version_of,
        .files = project->tree,
    };
    baker *baker = baker_create(project->report, &baking);
    TAKE_STEP(bake, project, baker)
    baker_run(baker);
    TAKE_STEP(check_baked, project)

    result->inputs = tree_inputs(project->tree);
    if (!report_failed(project->report)) {
        result->output = baker_finish(baker, gather, result);
    }
    result->decoded_count = project->decoded_count;
    if (options->review && !report_failed(project->report)) {
        options->review(options->user, result);
    }
    baker_close(baker);
}

/* Every step runs whatever the earlier ones found, so that one run reports every mistake. */
compile_result compile(const compile_options *options) {
    heap_tune();
    report *report = report_create(&options->report);
    project *project = project_create(options->root, report, asset_kinds);
    tree_attach(project->tree, options->cache, options->evidence, options->lookout);
    project->jobs = options->jobs ? options->jobs : kiln_core_count();
    project->targets = options->targets ? options->targets : 1u << TARGET_GL;
    project->shaders_only = options->shaders_only;
    project->atlas = options->atlas;
    project->live = options->live;
    bases_open(project, options->bases, options->base_count);

    select_documents(project, options->root, options->indexes, options->index_count);
    documents_read(project, document_classes);
    TAKE_STEP(resolve, project)
    TAKE_STEP(check, project)

    compile_result result = {.report = report, .project = project};
    bake(project, options, &result);
    result.ok = !report_failed(report);
    return result;
}

void compile_free(compile_result *result) {
    if (result->project) {
        project_destroy(result->project);
    }
    kiln_release(result->catalogue);
    report_destroy(result->report);
    *result = (compile_result){0};
}

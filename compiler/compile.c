#include "compiler/compile.h"

#include "compiler/bake/bake.h"
#include "compiler/manifest/document.h"
#include "compiler/manifest/merging.h"
#include "compiler/manifest/select.h"
#include "compiler/manifest/shader.h"
#include "compiler/manifest/sheet.h"
#include "compiler/manifest/style.h"
#include "runtime/base/os.h"

#include <unistd.h>

static void open_base(project *project, const char *path) {
    kiln_error error;
    kiln_catalogue *base = kiln_catalogue_open(&(kiln_catalogue_options){.path = path}, &error);
    tree_note(project->tree, path, access(path, F_OK) == 0 ? INPUT_FILE : INPUT_MISSING);
    if (base) {
        *list_add(&project->arena, &project->bases) = base;
    } else {
        report_add(project->report, CODE_INVALID_BASE, (place){.file = path},
                   "cannot use this base: %s", error.message);
        project_doubt_all(project);
    }
}

/* Every step runs whatever the earlier ones found, so that one run reports every mistake. */
compile_result compile(const compile_options *options) {
    report *report = report_create(&options->report);
    project *project = project_create(options->root, report);
    project->jobs = options->jobs ? options->jobs : kiln_core_count();
    project->shaders_only = options->shaders_only;
    for (uint32_t i = 0; i < options->base_count; i++) {
        open_base(project, options->bases[i]);
    }

    select_documents(project, options->root, options->indexes, options->index_count);
    documents_read(project);
    shaders_check(project);
    styles_resolve(project);
    sheets_resolve(project);
    bake_probe(project);
    sheets_check_images(project);
    if (options->output && !report_failed(report)) {
        materials_try_merging(project);
    }

    compile_result result = {
        .report = report,
        .inputs = tree_inputs(project->tree),
        .document_count = project->documents.count,
        .project = project,
    };
    bake_catalogue(project, options, &result);
    result.ok = !report_failed(report);
    return result;
}

void compile_free(compile_result *result) {
    if (result->project) {
        project_destroy(result->project);
    }
    report_destroy(result->report);
    *result = (compile_result){0};
}

#include "compiler/compile.h"

#include "compiler/bake/bake.h"
#include "compiler/kinds/shader/merging.h"
#include "compiler/kinds/shader/shader.h"
#include "compiler/kinds/sheet/sheet.h"
#include "compiler/project/bases.h"
#include "compiler/project/document.h"
#include "compiler/project/select.h"
#include "runtime/base/os.h"

/* Every step runs whatever the earlier ones found, so that one run reports every mistake. */
compile_result compile(const compile_options *options) {
    report *report = report_create(&options->report);
    project *project = project_create(options->root, report);
    project->jobs = options->jobs ? options->jobs : kiln_core_count();
    project->shaders_only = options->shaders_only;
    bases_open(project, options->bases, options->base_count);

    select_documents(project, options->root, options->indexes, options->index_count);
    documents_read(project);
    shaders_check(project);
    sheets_resolve(project);
    bake_probe(project);
    sheets_check_images(project);
    bases_check(project);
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

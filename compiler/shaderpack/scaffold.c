#include "compiler/shaderpack/scaffold.h"

#include "compiler/json/build.h"
#include "compiler/json/print.h"
#include "compiler/kinds/shader/infer.h"
#include "compiler/support/path.h"
#include "runtime/assets/contract.h"
#include "runtime/assets/interface.h"

#include <string.h>

/* A file outside any graphics folder is named as if it had been copied into one. */
static const char *stage_path(loose_files *files, glsl_stage stage) {
    const tree_file *file = &files->inputs[stage].file;
    const char *path = files->document_paths[stage];
    if (!path) {
        path = path_name(file->path);
        report_add(files->report, CODE_OUTSIDE_GRAPHICS, (place){.file = file->path},
                   "the file is in no graphics folder, so the document names it \"%s\"\n"
                   "copy it into graphics/, or change that path",
                   path);
    }
    if (!path_fits_a_document(path)) {
        report_add(files->report, CODE_INVALID_PATH, (place){.file = file->path},
                   "a document cannot name this file: a path is UTF-8, with no colon or backslash");
    }
    return path;
}

static cJSON *write_document(loose_files *files, const char *id, bool has_vertex_stage) {
    cJSON *root = must(cJSON_CreateObject());
    json_add_text(root, "asset_class", "shader");
    json_add_text(root, "version", "2.0+kiln");
    json_add_text(root, "namespace", arena_slice(&files->arena, id, strcspn(id, ":")));
    cJSON *material = json_add_object(json_add_array(root, "materials"), NULL);
    json_add_text(material, "name", strchr(id, ':') + 1);
    json_add_text(material, "vertex", has_vertex_stage ? stage_path(files, GLSL_VERTEX) : NULL);
    json_add_text(material, "fragment", stage_path(files, GLSL_FRAGMENT));
    cJSON *defines = files->defines.count ? json_add_object(material, "defines") : NULL;
    for (uint32_t i = 0; i < files->defines.count; i++) {
        const glsl_macro *macro = &files->defines.items[i];
        json_add_text(defines, macro->name, macro->value);
    }
    return root;
}

/* Whether the contract that a build will infer fits the program. */
static bool check_inferred(kiln_arena *arena, const kiln_program_info *program, kiln_error *error) {
    inference inferred = {arena, .program = program};
    infer_parameters(&inferred);
    kiln_contract contract = {.layout = infer_layout(arena, &program->reflection)};
    infer_complete(&inferred, INFER_ALL, &contract);
    return kiln_contract_check(&contract, error) &&
           kiln_interface_check(&contract, &program->reflection, error);
}

const char *scaffold_document(loose_files *files, const char *vertex, const char *fragment,
                              const char *id) {
    kiln_program_info program = {0};
    kiln_error error;
    if (!loose_link(files, vertex, fragment, &program)) {
        return NULL;
    }
    if (!check_inferred(&files->arena, &program, &error)) {
        report_add(files->report, CODE_UNBOUND_UNIFORM, (place){.file = vertex ? vertex : fragment},
                   "no material can draw with this program: %s", error.message);
        return NULL;
    }
    cJSON *root = write_document(files, id, vertex != NULL);
    const char *text = json_print(&files->arena, root);
    cJSON_Delete(root);
    return report_failed(files->report) ? NULL : text;
}

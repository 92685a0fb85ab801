#include "compiler/kinds/shader/shader.h"

#include "compiler/kinds/shader/material.h"
#include "compiler/kinds/shader/passes.h"
#include "compiler/kinds/shader/program.h"

static void close_material(const json *node) {
    const json *fragment = json_get(node, "fragment");
    json_addition(fragment, "a material that names its own stages");
    if (!fragment && !node->document->additions) {
        json_object(node, "name program vertex_layout topology state? parameters defaults? "
                          "sampling? images+ bindings");
        return;
    }
    json_object(node, "name program? vertex? fragment? defines? vertex_layout? topology? state? "
                      "parameters? defaults? sampling? images? bindings?");
}

/* The rest of a material with one pass is read once its program has been linked. */
static void read_material(project *project, const document *document, const json *node) {
    bool has_passes = json_get_early(node, "passes");
    if (!has_passes) {
        close_material(node);
    } else if (json_addition(json_get(node, "passes"), "a material with \"passes\"")) {
        json_object(node, "name passes parameters? defaults? sampling? images? bindings?");
    }
    asset *added = project_declare(project, document, KILN_KIND_MATERIAL,
                                   json_name(json_get(node, "name")), node);
    if (has_passes) {
        passes_read(project, added);
    } else if (node->document->additions || json_get(node, "fragment")) {
        added->details = (void *)program_read_own(project, added, node);
    }
}

void shader_document_read(project *project, const document *document) {
    const json *root = document->root;
    bool additions = root->document->additions;
    json_object(root, additions ? DOCUMENT_KEYS " namespace programs? materials?"
                                : DOCUMENT_KEYS " namespace programs materials");
    const json *programs = json_array(json_get(root, "programs"), 0, UINT32_MAX);
    const json *materials = json_array(json_get(root, "materials"), 0, UINT32_MAX);
    bool programs_known = programs || (additions && !json_get(root, "programs"));
    bool materials_known = materials || (additions && !json_get(root, "materials"));
    if (programs_known && materials_known && !json_count(programs) && !json_count(materials)) {
        json_report(programs ? programs : root, CODE_WRONG_LENGTH,
                    "\"programs\" and \"materials\" are both empty; one of them needs an entry");
    }
    if (!programs_known) {
        project_mark_incomplete(project, KILN_KIND_PROGRAM, document->name_space);
    }
    if (!materials_known) {
        project_mark_incomplete(project, KILN_KIND_MATERIAL, document->name_space);
    }
    JSON_EACH(item, programs) {
        program_read(project, document, item);
    }
    JSON_EACH(item, materials) {
        read_material(project, document, item);
    }
}

/* Returns whether its program was found. */
static bool resolve_one_pass(project *project, const asset *material) {
    const json *reference = json_get(material->node, "program");
    kiln_id id = json_id(reference);
    const asset *program = material->details;
    if (json_valid(reference)) {
        program = project_refer(project, reference, KILN_KIND_PROGRAM);
    }
    const kiln_program_info *linked =
        program && program_is_linked(program) ? program->program : NULL;
    material->material->program = program ? program->id : id;
    material_read(project, material, linked);
    material_check(project, material->node, material->material, linked);
    return program != NULL;
}

void materials_resolve(project *project) {
    bool users_known = project_is_complete(project);
    const asset_list *materials = &project->assets[KILN_KIND_MATERIAL];
    for (uint32_t i = 0; i < materials->count; i++) {
        const asset *material = materials->items[i];
        users_known &= json_get(material->node, "passes") ? passes_check(project, material)
                                                          : resolve_one_pass(project, material);
    }
    /* A material that could not be read or resolved may have been any program's user. */
    const asset_list *programs = &project->assets[KILN_KIND_PROGRAM];
    for (uint32_t i = 0; !users_known && i < programs->count; i++) {
        project_mark_used(project, programs->items[i]);
    }
}

void programs_warn_of_unused(project *project) {
    const asset_list *programs = &project->assets[KILN_KIND_PROGRAM];
    for (uint32_t i = 0; i < programs->count; i++) {
        const asset *program = programs->items[i];
        const json *name = json_get(program->node, "name");
        if (json_valid(name) && !project_is_used(project, program)) {
            json_report(name, CODE_UNUSED_PROGRAM, "no material uses the program \"%s\"",
                        program->id.text);
        }
    }
}

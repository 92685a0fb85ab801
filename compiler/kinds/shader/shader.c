#include "compiler/kinds/shader/shader.h"

#include "compiler/kinds/shader/material.h"
#include "compiler/kinds/shader/passes.h"
#include "compiler/kinds/shader/program.h"
#include "compiler/kinds/style/style.h"
#include "runtime/assets/interface.h"

static void read_material(project *project, const document *document, const json *node) {
    bool has_passes = json_get_early(node, "passes");
    if (!has_passes) {
        json_object(node, "name program vertex_layout topology state? parameters defaults? "
                          "sampling? images+ bindings");
    } else if (json_addition(json_get(node, "passes"), "a material with \"passes\"")) {
        json_object(node, "name passes parameters? defaults? sampling? images? bindings?");
    }
    asset *added = project_declare(project, document, KILN_KIND_MATERIAL,
                                   json_name(json_get(node, "name")), node);
    if (has_passes) {
        passes_read(project, added);
    } else {
        material_read(project, document, node, added->material);
    }
}

void shader_document_read(project *project, const document *document) {
    const json *root = document->root;
    json_object(root, DOCUMENT_KEYS " namespace programs materials");
    const json *programs = json_array(json_get(root, "programs"), 0, UINT32_MAX);
    const json *materials = json_array(json_get(root, "materials"), 0, UINT32_MAX);
    if (programs && materials && !programs->count && !materials->count) {
        json_report(programs, CODE_WRONG_LENGTH,
                    "\"programs\" and \"materials\" are both empty; one of them needs an entry");
    }
    if (!programs) {
        project_doubt(project, KILN_KIND_PROGRAM, document->name_space);
    }
    if (!materials) {
        project_doubt(project, KILN_KIND_MATERIAL, document->name_space);
    }
    JSON_EACH(item, programs) {
        program_read(project, document, item);
    }
    JSON_EACH(item, materials) {
        read_material(project, document, item);
    }
}

static void mark_used(project *project, kiln_map *used, const asset *program) {
    map_put(&project->arena, used, program->id.hash, program);
}

/* `pass` is a base catalogue's `material`, or one of its passes. If the selection replaces its
 * program, the layered catalogues only load when the two still agree. */
static void check_base_pass(project *project, const kiln_material_info *material,
                            const kiln_material_info *pass, kiln_map *used) {
    const asset *program = project_find(project, KILN_KIND_PROGRAM, pass->program);
    if (!program || !program->document) {
        return;
    }
    mark_used(project, used, program);
    kiln_error error;
    if (program_is_linked(program) &&
        !kiln_interface_check(&pass->contract, &program->program->reflection, &error)) {
        json_report(program->node, CODE_UNIFORM_MISMATCH,
                    "this program replaces the one of the base material \"%s\", and does not fit "
                    "it: %s",
                    material->id.text, error.message);
    }
}

static void check_base(project *project, const kiln_catalogue *base, kiln_map *used) {
    const kiln_contents *contents = kiln_catalogue_get_contents(base);
    for (uint32_t i = 0; i < contents->material_count; i++) {
        const kiln_material_info *material = &contents->materials[i];
        const asset *topmost = project_find(project, KILN_KIND_MATERIAL, material->id);
        if (!topmost || topmost->material != material) {
            continue;
        }
        check_base_pass(project, material, material, used);
        for (uint32_t pass = 0; pass < material->pass_count; pass++) {
            check_base_pass(project, material, &material->passes[pass], used);
        }
    }
}

static void warn_of_unused(project *project, const kiln_map *used) {
    const asset_list *programs = &project->assets[KILN_KIND_PROGRAM];
    for (uint32_t i = 0; i < programs->count; i++) {
        const asset *program = programs->items[i];
        const json *name = json_get(program->node, "name");
        if (json_valid(name) && !kiln_map_get(used, program->id.hash)) {
            json_report(name, CODE_UNUSED_PROGRAM, "no material uses the program \"%s\"",
                        program->id.text);
        }
    }
}

void shaders_check(project *project) {
    /* A material that could not be read or resolved may have been any program's user. */
    bool users_known = !project->doubts.count;
    programs_check(project);
    kiln_map used = {0};
    const asset_list *materials = &project->assets[KILN_KIND_MATERIAL];
    for (uint32_t i = 0; i < materials->count; i++) {
        const asset *material = materials->items[i];
        if (json_get(material->node, "passes")) {
            users_known &= passes_check(project, material, &used);
            continue;
        }
        const asset *program = material_check(project, material->node, material->material);
        users_known = users_known && program;
        if (program) {
            mark_used(project, &used, program);
        }
    }
    /* Styles make materials of their own, which may replace a base's. */
    styles_resolve(project);
    for (uint32_t i = 0; i < project->bases.count; i++) {
        check_base(project, project->bases.items[i], &used);
    }
    if (users_known) {
        warn_of_unused(project, &used);
    }
}

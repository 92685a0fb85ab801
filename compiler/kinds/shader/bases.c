#include "compiler/kinds/shader/bases.h"

#include "compiler/kinds/shader/program.h"
#include "compiler/project/bases.h"
#include "runtime/assets/interface.h"

/* `pass` is a base catalogue's `material`, or one of its passes. If the selection replaces its
 * program, the layered catalogues only load when the two still agree. */
static void check_base_pass(project *project, const kiln_material_info *material,
                            const kiln_material_info *pass) {
    const asset *program = project_find(project, KILN_KIND_PROGRAM, pass->program);
    if (!program || !program->document) {
        return;
    }
    project_mark_used(project, program);
    kiln_error error;
    if (program_is_linked(program) &&
        !kiln_interface_check(&pass->contract, &program->program->reflection, &error)) {
        json_report(program->node, CODE_UNIFORM_MISMATCH,
                    "this program replaces the one of the base material \"%s\", and does not fit "
                    "it: %s",
                    material->id.text, error.message);
    }
}

static void check_base(project *project, const kiln_catalogue *base) {
    const kiln_contents *contents = kiln_catalogue_get_contents(base);
    for (uint32_t i = 0; i < contents->material_count; i++) {
        const kiln_material_info *material = &contents->materials[i];
        const asset *topmost = project_find(project, KILN_KIND_MATERIAL, material->id);
        if (!topmost || topmost->material != material) {
            continue;
        }
        check_base_pass(project, material, material);
        for (uint32_t pass = 0; pass < material->pass_count; pass++) {
            check_base_pass(project, material, &material->passes[pass]);
        }
    }
}

void programs_check_bases(project *project) {
    for (uint32_t i = 0; i < project->bases.count; i++) {
        check_base(project, project->bases.items[i]);
    }
}

/* A shader-only catalogue has no images, so the bases must have those that its materials name. */
static void check_default_images(project *project, const asset *material) {
    for (uint32_t i = 0; i < material->material->image_count; i++) {
        const kiln_default_image *entry = &material->material->images[i];
        const json *node = json_get(json_get(material->node, "images"), entry->key.text);
        if (node && !bases_find_image(project, entry->image)) {
            json_report_cause(node, entry->image.text, CODE_UNKNOWN_REFERENCE,
                              "no base catalogue has the image \"%s\"", entry->image.text);
        }
    }
}

void materials_check_bases(project *project) {
    if (!project->shaders_only || !bases_comparable(project)) {
        return;
    }
    const asset_list *materials = &project->assets[KILN_KIND_MATERIAL];
    for (uint32_t i = 0; i < materials->count; i++) {
        check_default_images(project, materials->items[i]);
    }
}

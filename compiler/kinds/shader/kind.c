#include "compiler/kinds/shader/kind.h"

#include "compiler/json/build.h"
#include "compiler/kinds/shader/bases.h"
#include "compiler/kinds/shader/merging.h"
#include "compiler/kinds/shader/program.h"
#include "compiler/kinds/shader/shader.h"
#include "compiler/support/amount.h"
#include "compiler/support/text.h"

#include <string.h>

/* A game has no use for these IDs, and their constants could clash with those that it chose. */
static bool is_style_pass(kiln_id id) {
    return strchr(id.text, '/') != NULL;
}

/* ---- Programs ---- */

static void check_programs(project *project) {
    programs_check_bases(project);
    programs_warn_of_unused(project);
}

static void summarize_program(kiln_arena *arena, const void *info, FILE *stream) {
    const kiln_program_info *program = info;
    const char *separator = "";
    for (bake_target i = 0; i < TARGET_COUNT; i++) {
        if (targets_have(targets_of(program), i)) {
            kiln_program_info stages = program_for_target(program, i);
            size_t size = strlen(stages.vertex.glsl) + strlen(stages.fragment.glsl);
            fprintf(stream, "%s%s of GLSL %s", separator, amount_of_bytes(arena, size),
                    i == TARGET_ES ? "ES 300" : arena_format(arena, "%u", program->glsl_version));
            separator = " and ";
        }
    }
    fputs(amount_if_any(arena, program->reflection.uniform_count, "uniform"), stream);
}

static void list_program_names(kiln_arena *arena, const void *info, header_names *names) {
    const kiln_program_info *program = info;
    if (!is_style_pass(program->id)) {
        header_names_add(arena, names, "PROGRAM", program->id);
    }
}

/* clang-format off */
const asset_kind program_kind = ASSET_KIND(
    .kind = KILN_KIND_PROGRAM,
    .id_space = KILN_KIND_PROGRAM,
    .resolve = programs_check,
    .check = check_programs,
    .bake = NULL,
    .check_baked = NULL,
    .nouns = NOUNS("program"),
    .choose_noun = NULL,
    .records_label = "programs",
    .summarize = summarize_program,
    .adjust_json = NULL,
    .compare_payloads = NULL,
    .list_names = list_program_names);
/* clang-format on */

/* ---- Materials ---- */

static void bake_materials(project *project, baker *baker) {
    if (baker_will_write(baker)) {
        materials_try_merging(project);
    }
}

static void summarize_material(kiln_arena *arena, const void *info, FILE *stream) {
    const kiln_material_info *material = info;
    fprintf(stream, "%s, %s%s", text_printable(arena, material->program.text),
            kiln_name(&kiln_blend_names, material->contract.state.blend),
            amount_if_any(arena, material->contract.parameter_count, "parameter"));
    for (uint32_t pass = 0; pass < material->pass_count; pass++) {
        fprintf(stream, "%s%s", pass ? ", " : "\n    passes: ",
                text_printable(arena, material->passes[pass].id.text));
    }
    /* Meshes and the full-screen passes of styles never merge. */
    if (material->unmerged_reason && material->pass_count == 0 && !is_style_pass(material->id)) {
        fprintf(stream, "\n    its draws do not merge: %s",
                text_printable(arena, material->unmerged_reason));
    }
}

static void drop_unused_state(cJSON *json, const kiln_state *state) {
    if (state->blend != KILN_BLEND_CUSTOM) {
        json_drop(json, "color_blend");
        json_drop(json, "alpha_blend");
    }
    if (state->front_face == KILN_WINDING_COUNTER_CLOCKWISE) {
        json_drop(json, "front_face");
    }
    if (state->stencil.compare == KILN_COMPARE_DISABLED) {
        json_drop(json, "stencil");
    }
}

static void spread_contract(cJSON *json) {
    cJSON *contract = json_take(json, "contract");
    while (contract->child) {
        cJSON *member = cJSON_DetachItemViaPointer(contract, contract->child);
        json_put(json, member->string, member);
    }
    cJSON_Delete(contract);
}

static void adjust_material_json(cJSON *json, const char *record_name, const void *record) {
    if (strcmp(record_name, "state") == 0) {
        drop_unused_state(json, record);
    } else if (strcmp(record_name, "material") == 0) {
        spread_contract(json);
    }
}

static void list_keys(kiln_arena *arena, const kiln_material_info *material, header_names *names) {
    for (uint32_t i = 0; i < material->contract.parameter_count; i++) {
        header_names_add(arena, names, "PARAMETER", material->contract.parameters[i].key);
    }
    for (uint32_t i = 0; i < material->pass_count; i++) {
        header_names_add(arena, names, "PASS", material->passes[i].id);
        list_keys(arena, &material->passes[i], names);
    }
}

static void list_material_names(kiln_arena *arena, const void *info, header_names *names) {
    const kiln_material_info *material = info;
    if (!is_style_pass(material->id)) {
        header_names_add(arena, names, "MATERIAL", material->id);
        list_keys(arena, material, names);
    }
}

/* clang-format off */
const asset_kind material_kind = ASSET_KIND(
    .kind = KILN_KIND_MATERIAL,
    .id_space = KILN_KIND_PROGRAM,
    .resolve = materials_resolve,
    .check = materials_check_bases,
    .bake = bake_materials,
    .check_baked = NULL,
    .nouns = NOUNS("material"),
    .choose_noun = NULL,
    .records_label = "materials",
    .summarize = summarize_material,
    .adjust_json = adjust_material_json,
    .compare_payloads = NULL,
    .list_names = list_material_names);
/* clang-format on */

const document_class shader_class = {
    .name = "shader",
    .mark = "programs",
    .read = shader_document_read,
    .kinds = JSON_BIT(KILN_KIND_PROGRAM) | JSON_BIT(KILN_KIND_MATERIAL),
    .for_shaders = true,
};

#include "runtime/assets/contract.h"
#include "runtime/library/kinds.h"

/* `pass` is NULL for the mesh technique. */
static bool suits_style(const kiln_material_info *material, const kiln_style_info *style,
                        const kiln_style_pass *pass, kiln_error *error) {
    for (uint32_t i = 0; pass && i < pass->input_count; i++) {
        const kiln_parameter *fed =
            kiln_contract_find(&material->contract, pass->inputs[i].key, error);
        if (!fed) {
            return false;
        }
        if (fed->type != KILN_TYPE_SAMPLER2D) {
            return kiln_fail_key(error, KILN_ERROR_WRONG_TYPE, fed->key,
                                 "is a %s, but an effect's input needs a sampler2d",
                                 kiln_type_name(fed->type).text);
        }
    }
    for (uint32_t i = 0; i < style->parameter_count; i++) {
        const kiln_style_parameter *offered = &style->parameters[i];
        const kiln_parameter *taken = kiln_contract_find(&material->contract, offered->key, NULL);
        if (taken && !kiln_value_check(taken, &offered->default_value, error)) {
            return false;
        }
    }
    return true;
}

static bool link_technique(kiln_linker *self, const kiln_style_info *style,
                           const kiln_style_pass *pass) {
    const kiln_asset *material =
        kiln_linker_follow(self, KILN_KIND_MATERIAL, pass ? pass->material : style->mesh_material);
    return material && (suits_style(material->info, style, pass, self->error) ||
                        kiln_linker_blame(self, KILN_KIND_MATERIAL, material));
}

static bool link_style(kiln_linker *self, const void *info) {
    const kiln_style_info *style = info;
    for (uint32_t i = 0; i < style->pass_count; i++) {
        if (!link_technique(self, style, &style->passes[i])) {
            return kiln_blame(self->error, "pass", style->passes[i].name.text);
        }
    }
    return style->mesh_material.hash == 0 || link_technique(self, style, NULL);
}

static bool style_accepts(const void *info, const kiln_material_info *material, kiln_error *error) {
    const kiln_style_info *style = info;
    for (uint32_t i = 0; i < style->pass_count; i++) {
        const kiln_style_pass *pass = &style->passes[i];
        if (pass->material.hash == material->id.hash &&
            !suits_style(material, style, pass, error)) {
            return false;
        }
    }
    return style->mesh_material.hash != material->id.hash ||
           suits_style(material, style, NULL, error);
}

/* clang-format off */
KILN_KIND_LOADER(style,
    .hash_content = NULL,
    .link = link_style,
    .accepts_material = style_accepts,
    .build = NULL);
/* clang-format on */

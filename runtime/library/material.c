#include "runtime/assets/contract.h"
#include "runtime/assets/interface.h"
#include "runtime/assets/pixels.h"
#include "runtime/base/hash.h"
#include "runtime/library/kinds.h"
#include "runtime/materials/history.h"

#include <stdio.h>
#include <string.h>

static bool link_default_image(kiln_linker *self, const kiln_contract *contract,
                               const kiln_default_image *choice) {
    const kiln_parameter *parameter = kiln_contract_find(contract, choice->key, self->error);
    const kiln_asset *image =
        parameter ? kiln_linker_follow(self, KILN_KIND_IMAGE, choice->image) : NULL;
    if (!image) {
        return false;
    }
    if (parameter->type == kiln_image_sampler_type(image->info)) {
        return true;
    }
    kiln_error_set(self->error, KILN_ERROR_WRONG_TYPE, parameter->key.text,
                   "is a %s, but its image is %s", kiln_type_name(parameter->type).text,
                   kiln_image_noun(image->info));
    return kiln_linker_blame(self, KILN_KIND_IMAGE, image);
}

static bool link_pass(kiln_linker *self, const kiln_material_info *pass) {
    const kiln_asset *program = kiln_linker_follow(self, KILN_KIND_PROGRAM, pass->program);
    if (!program) {
        return false;
    }
    const kiln_program_info *info = program->info;
    if (!kiln_interface_check(&pass->contract, &info->reflection, self->error)) {
        return kiln_linker_blame(self, KILN_KIND_PROGRAM, program);
    }
    for (uint32_t i = 0; i < pass->image_count; i++) {
        if (!link_default_image(self, &pass->contract, &pass->images[i])) {
            return false;
        }
    }
    return true;
}

static bool link_material(kiln_linker *self, const void *info) {
    const kiln_material_info *material = info;
    if (!link_pass(self, material)) {
        return false;
    }
    for (uint32_t i = 0; i < material->pass_count; i++) {
        if (!link_pass(self, &material->passes[i])) {
            return kiln_blame(self->error, "pass", material->passes[i].id.text);
        }
    }
    return true;
}

static const kiln_pipeline *share_pipeline(kiln_builder *self, const kiln_material_info *material,
                                           kiln_error *error) {
    const kiln_asset *program = kiln_builder_find(self, KILN_KIND_PROGRAM, material->program);
    uint64_t hash = kiln_hash(&program->hash, sizeof program->hash,
                              kiln_record_hash(&kiln_contract_record, &material->contract));
    kiln_pipeline *pipeline = kiln_builder_reuse(self, KILN_KIND_MATERIAL, hash);
    if (!pipeline) {
        pipeline = kiln_pipeline_create(program->object, &material->contract, error);
    }
    return kiln_builder_share(self, KILN_KIND_MATERIAL, hash, pipeline, error);
}

/* `options` has all but the values, which are the info's defaults and default images. */
static kiln_material *create_material(kiln_builder *self, const kiln_material_info *info,
                                      kiln_material_options options, kiln_error *error) {
    const kiln_allocator *allocator = &self->generation->arena.allocator;
    uint32_t count = info->default_count + info->image_count;
    kiln_argument *values = kiln_allocate(allocator, count, sizeof *values, error);
    if (!values) {
        return NULL;
    }
    for (uint32_t i = 0; i < info->default_count; i++) {
        values[i] = info->defaults[i];
    }
    for (uint32_t i = 0; i < info->image_count; i++) {
        const kiln_texture *texture =
            kiln_builder_find(self, KILN_KIND_IMAGE, info->images[i].image)->object;
        values[info->default_count + i] =
            (kiln_argument){info->images[i].key, kiln_image(texture, NULL)};
    }
    options.defaults = values;
    options.default_count = count;
    options.policies = info->policies;
    options.policy_count = info->policy_count;
    kiln_material *material = kiln_material_create(&options, error);
    kiln_free(allocator, values);
    return material;
}

/* The styles whose mesh technique is the material `id` give it their parameters, even new ones. */
static void expect_style_values(const kiln_builder *self, kiln_id id,
                                const kiln_material *material) {
    const kiln_contents *contents = &self->generation->catalogue.contents;
    for (uint32_t i = 0; i < contents->style_count; i++) {
        const kiln_style_info *style = &contents->styles[i];
        uint32_t count = style->mesh_material.hash == id.hash ? style->parameter_count : 0;
        for (uint32_t n = 0; n < count; n++) {
            const kiln_style_parameter *given = &style->parameters[n];
            if (kiln_contract_find(material->pipeline->contract, given->key, NULL)) {
                kiln_history_add(material, kiln_fact_about(KILN_FACT_GIVEN, given->key,
                                                           given->default_value.type));
            }
        }
    }
}

static bool take_over(const kiln_builder *self, kiln_id id, kiln_material *material,
                      const kiln_material *previous, bool is_forward, kiln_error *error) {
    if (!kiln_history_inherit(material, previous, error)) {
        return false;
    }
    if (previous) {
        expect_style_values(self, id, material);
    }
    return kiln_history_check(material, previous, is_forward, error);
}

/* The material `id`, or one of its passes. The pipeline is listed even if the material is not new,
 * so that a later change of values alone still finds it. */
static const kiln_material *share_pass(kiln_builder *self, kiln_id id,
                                       const kiln_material_info *info, uint64_t hash,
                                       kiln_material_options options, const kiln_material *previous,
                                       kiln_error *error) {
    options.pipeline = share_pipeline(self, info, error);
    if (!options.pipeline) {
        error->asset[0] = '\0'; /* to the author, a pipeline is a part of the material */
        kiln_blame(error, "material", options.name);
        return NULL;
    }
    kiln_material *material = kiln_builder_reuse(self, KILN_KIND_MATERIAL, hash);
    if (!material) {
        material = create_material(self, info, options, error);
        if (material && !take_over(self, id, material, previous, !options.passes, error)) {
            kiln_release(material);
            kiln_blame(error, "material", options.name);
            return NULL;
        }
    }
    return kiln_builder_share(self, KILN_KIND_MATERIAL, hash, material, error);
}

static const void *build_material(kiln_builder *self, const kiln_asset *asset, const void *payloads,
                                  kiln_error *error) {
    (void)payloads;
    const kiln_material_info *info = asset->info;
    const kiln_asset *replaced =
        kiln_generation_find(self->previous, KILN_KIND_MATERIAL, info->id, NULL);
    /* A style's pass, named as "fx:glow/blur" is, gets its values from the style, not the game. */
    bool has_past = replaced && !strchr(info->id.text, '/');
    const kiln_material *previous = has_past ? replaced->object : NULL;
    kiln_material_pass passes[KILN_MAX_MATERIAL_PASSES];
    for (uint32_t i = 0; i < info->pass_count; i++) {
        const kiln_material_info *pass = &info->passes[i];
        char name[sizeof error->asset];
        snprintf(name, sizeof name, "%s/%s", info->id.text, pass->id.text);
        passes[i].name = pass->id;
        passes[i].material =
            share_pass(self, info->id, pass, kiln_hash_text(pass->id.text, asset->hash),
                       (kiln_material_options){.name = name},
                       kiln_material_find_pass(previous, pass->id), error);
        if (!passes[i].material) {
            return NULL;
        }
    }
    kiln_material_options options = {
        .name = info->id.text, .passes = passes, .pass_count = info->pass_count};
    return kiln_retain(share_pass(self, info->id, info, asset->hash, options, previous, error));
}

/* clang-format off */
KILN_KIND_LOADER(material,
    .hash_content = NULL,
    .link = link_material,
    .accepts_material = NULL,
    .build = build_material);
/* clang-format on */

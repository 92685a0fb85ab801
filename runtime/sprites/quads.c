#include "runtime/sprites/quads.h"

#include "runtime/assets/contract.h"

const kiln_paint kiln_plain_paint = {0};
const kiln_placement kiln_plain_placement = {0};

/* Leaves `key` zeroed for a material with no sampler, which draws the bare quad. */
static bool choose_image_key(const kiln_pipeline *pipeline, kiln_id *key, kiln_error *error) {
    if (key->hash || pipeline->sampler_count == 0) {
        return true;
    }
    kiln_id image = kiln_id_of("image");
    for (uint32_t i = 0; i < pipeline->sampler_count; i++) {
        const kiln_parameter *sampler = &pipeline->contract->parameters[pipeline->samplers[i]];
        if (pipeline->sampler_count == 1 || sampler->key.hash == image.hash) {
            *key = sampler->key;
            return true;
        }
    }
    return kiln_fail(error, KILN_ERROR_AMBIGUOUS,
                     "it has %u samplers and none is keyed \"image\"; set the paint's image_key",
                     pipeline->sampler_count);
}

bool kiln_quads_set_up(const kiln_quads *quads, bool plain, kiln_error *error) {
    const kiln_paint *paint = quads->paint;
    const kiln_pipeline *pipeline = quads->material->pipeline;
    kiln_argument image = {paint->image_key, kiln_image(quads->texture, paint->sampler)};
    image.value.as.binding.unit = paint->unit;
    kiln_setup draft = {
        .material = quads->material,
        .texel = {1 / (float)quads->texture->info.width, 1 / (float)quads->texture->info.height},
    };
    if (!kiln_quads_check(pipeline->contract, error) ||
        !choose_image_key(pipeline, &image.key, error) ||
        !kiln_pass_set_up(quads->pass, &draft, paint, image.key.hash ? &image : NULL, error)) {
        return kiln_blame(error, "material", quads->material->resource.name);
    }
    if (plain && image.key.hash) {
        quads->pass->last_key = (kiln_setup_key){quads->material, quads->texture, paint->sampler,
                                                 paint->image_key.hash, paint->unit};
    }
    return true;
}

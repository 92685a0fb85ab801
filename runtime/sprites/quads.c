#include "runtime/sprites/quads.h"

#include "runtime/assets/contract.h"
#include "runtime/materials/history.h"
#include "runtime/pixels/alpha.h"

const kiln_paint kiln_plain_paint = {0};
const kiln_placement kiln_plain_placement = {0};

static const kiln_material *choose_material(const kiln_device *device,
                                            const kiln_quad_source *source) {
    if (source->material) {
        return source->material;
    }
    bool premultiplied = source->texture->info.alpha == KILN_ALPHA_PREMULTIPLIED;
    return premultiplied ? device->premultiplied_sprite_material : device->sprite_material;
}

static bool gives(const kiln_argument *arguments, uint32_t count, kiln_id key) {
    for (uint32_t i = 0; arguments && i < count; i++) {
        if (arguments[i].key.hash == key.hash) {
            return true;
        }
    }
    return false;
}

/* A shader may declare an image that it never reads, beside one that it does. */
static uint32_t find_image(const kiln_pass *pass, const kiln_paint *paint,
                           const kiln_material *material) {
    const kiln_pipeline *pipeline = material->pipeline;
    const kiln_parameter *parameters = pipeline->contract->parameters;
    uint32_t usual = kiln_quads_find_image(pipeline->contract);
    if (usual == KILN_NO_IMAGE || !parameters[usual].optional || pipeline->slots[usual].active) {
        return usual;
    }
    for (uint32_t i = 0; i < pipeline->sampler_count; i++) {
        const kiln_parameter *sampler = &parameters[pipeline->samplers[i]];
        if (sampler->type == KILN_TYPE_SAMPLER2D && !sampler->optional &&
            !kiln_material_find_default(material, sampler->key) &&
            !gives(paint->arguments, paint->argument_count, sampler->key) &&
            !gives(pass->arguments.data, pass->argument_count, sampler->key)) {
            return pipeline->samplers[i];
        }
    }
    return usual;
}

/* A material with no sampler draws the bare quad. A `key` that is wrong is refused later, with the
 * draw's other values. */
static bool choose_parameter(const kiln_pass *pass, const kiln_paint *paint,
                             const kiln_material *material, kiln_id *key, uint32_t *parameter,
                             kiln_error *error) {
    const kiln_pipeline *pipeline = material->pipeline;
    const kiln_contract *contract = pipeline->contract;
    if (key->hash) {
        const kiln_parameter *named = kiln_contract_find(contract, *key, NULL);
        *parameter = named ? (uint32_t)(named - contract->parameters) : KILN_NO_IMAGE;
        return true;
    }
    *parameter =
        pipeline->sampler_count == 1 ? pipeline->samplers[0] : find_image(pass, paint, material);
    if (*parameter != KILN_NO_IMAGE) {
        *key = contract->parameters[*parameter].key;
    }
    return key->hash || pipeline->sampler_count == 0 ||
           kiln_fail(error, KILN_ERROR_AMBIGUOUS,
                     "it has %u samplers and none is keyed \"image\"; set the paint's image_key",
                     pipeline->sampler_count);
}

static kiln_sampling choose_sampling(const kiln_material *material, kiln_id key,
                                     const kiln_paint *paint, const kiln_quad_source *source) {
    const kiln_sampler *sampler =
        paint->sampler || !key.hash ? paint->sampler : kiln_material_find_sampler(material, key);
    if (sampler) {
        return sampler->sampling;
    }
    return source->nearest ? (kiln_sampling)KILN_SAMPLING_NEAREST : source->texture->info.sampling;
}

static bool repeats(const kiln_sampling *sampling) {
    return sampling->wrap_u != KILN_WRAP_CLAMP_TO_EDGE ||
           sampling->wrap_v != KILN_WRAP_CLAMP_TO_EDGE;
}

static kiln_wrap repeating(kiln_wrap wrap) {
    return wrap == KILN_WRAP_CLAMP_TO_EDGE ? KILN_WRAP_REPEAT : wrap;
}

static void describe_image(kiln_quad_image *image, const kiln_material *material, kiln_id key,
                           const kiln_paint *paint, const kiln_quad_source *source) {
    const kiln_texture_info *info = &source->texture->info;
    const kiln_state *state = paint->state ? paint->state : &material->pipeline->contract->state;
    bool glyphs = source->cells == KILN_CELL_GLYPH;
    image->width = info->width;
    image->height = info->height;
    image->sampling = choose_sampling(material, key, paint, source);
    if (source->wrapped) {
        image->sampling.wrap_u = repeating(image->sampling.wrap_u);
        image->sampling.wrap_v = repeating(image->sampling.wrap_v);
    }
    image->cells = glyphs && repeats(&image->sampling) ? KILN_CELL_IN_PLACE : source->cells;
    image->straightened = source->material && info->alpha == KILN_ALPHA_PREMULTIPLIED &&
                          kiln_blend_expected_alpha(state) == KILN_ALPHA_STRAIGHT;
    if (source->hinted || image->sampling.magnification == KILN_FILTER_NEAREST) {
        image->snapping = KILN_SNAP_ALWAYS;
    } else {
        image->snapping = glyphs ? KILN_SNAP_NEVER : KILN_SNAP_AT_WHOLE_PIVOT;
    }
}

/* Only a derived program can find a cell on a page, and what lay around the cell is not there. */
static bool check_moved(const kiln_quad_image *image, const kiln_pipeline *pipeline,
                        kiln_error *error) {
    if (image->cells != KILN_CELL_MOVED) {
        return true;
    }
    if (pipeline->unconverted) {
        return kiln_fail(error, KILN_ERROR_INTERFACE, KILN_UNCONVERTED_ON_ATLAS,
                         pipeline->unconverted);
    }
    return !repeats(&image->sampling) ||
           kiln_fail(error, KILN_ERROR_SAMPLING,
                     "its sampling repeats, which a cell of an atlas cannot; give the sheet "
                     "\"atlas\": false");
}

bool kiln_quads_set_up(kiln_pass *pass, const kiln_paint *paint, const kiln_quad_source *given,
                       kiln_error *error) {
    kiln_quad_source source = *given;
    source.material = paint->material ? paint->material : source.material;
    const kiln_material *material = choose_material(pass->device, &source);
    const kiln_pipeline *pipeline = material->pipeline;
    kiln_argument image = {paint->image_key, kiln_image(source.texture, paint->sampler)};
    image.value.as.binding.unit = paint->unit;
    kiln_setup draft = {.material = material};
    if (!(pipeline->takes_quads || kiln_quads_check(pipeline->contract, error)) ||
        !choose_parameter(pass, paint, material, &image.key, &draft.image.parameter, error)) {
        return kiln_blame(error, "material", material->resource.name);
    }
    describe_image(&draft.image, material, image.key, paint, &source);
    kiln_mark mark = kiln_pass_mark(pass);
    if (!check_moved(&draft.image, pipeline, error) ||
        !kiln_pass_set_up(pass, &draft, paint, image.key.hash ? &image : NULL, error)) {
        kiln_pass_undo(pass, mark);
        return kiln_blame(error, "material", material->resource.name);
    }
    if (!paint->image_key.hash) {
        kiln_history_add(material, kiln_plain_fact(KILN_FACT_DREW_SPRITES));
    }
    /* With no key the texture is not retained, and its address could come to be another's. */
    bool kept = image.key.hash || source.texture == pass->device->white;
    if (kiln_paint_is_plain(paint) && kept && !source.wrapped) {
        pass->last_key =
            (kiln_setup_key){source, paint->sampler, paint->image_key.hash, paint->unit};
    }
    return true;
}

bool kiln_quads_refuse_z(float z, kiln_error *error) {
    return kiln_fail(error, KILN_ERROR_ARGUMENT,
                     "it tests depth, which under a 2D camera runs from a z of 0, the nearest, to "
                     "-1; its z is %g",
                     (double)z);
}

uint32_t kiln_last_level_of(kiln_rect area, const kiln_texture *texture) {
    const kiln_texture_info *info = &texture->info;
    uint32_t level =
        kiln_limit_level(info->level_count - 1, (uint32_t)area.x, area.width, info->width);
    return kiln_limit_level(level, (uint32_t)area.y, area.height, info->height);
}

static uint32_t edge_bits(float edge) {
    uint32_t bits;
    memcpy(&bits, &edge, sizeof bits);
    return bits & KILN_EDGE_BITS;
}

void kiln_instance_stretch(kiln_instance *instance, kiln_cutout cutout, const float across[2],
                           const float up[2], const kiln_placement *placement) {
    bool flip_x = placement->flip_x;
    bool flip_y = placement->flip_y;
    kiln_instance_cut(instance, cutout, placement);
    instance->cutout.corner[0] = flip_x ? -across[1] : across[0];
    instance->right = flip_x ? -across[0] : across[1];
    instance->cutout.corner[1] = kiln_edge_of(edge_bits(flip_y ? -up[1] : up[0]));
    instance->cutout.last_level |= KILN_STRETCHED | edge_bits(flip_y ? -up[0] : up[1]);
}

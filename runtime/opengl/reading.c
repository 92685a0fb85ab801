#include "runtime/opengl/reading.h"
#include "runtime/base/type.h"

#define MOST_TAPS 16u

/* The program reads one whole level at a time, and is its own nearest filter if need be. */
static kiln_sampling simplify(kiln_sampling sampling, const kiln_texture *texture) {
    bool levels = texture->info.level_count > 1 && sampling.mipmaps != KILN_MIPMAPS_NONE;
    if (sampling.minification != sampling.magnification) {
        sampling.minification = sampling.magnification = KILN_FILTER_LINEAR;
    }
    sampling.mipmaps = levels ? KILN_MIPMAPS_NEAREST : KILN_MIPMAPS_NONE;
    sampling.anisotropy = KILN_ANISOTROPY_DISABLED;
    return sampling;
}

static bool same(const kiln_sampling *a, const kiln_sampling *b) {
    return kiln_sampling_index(a) == kiln_sampling_index(b);
}

GLuint kiln_gl_choose_sampler(kiln_gl *gl, const kiln_draw *draw, const kiln_binding *binding,
                              kiln_type type, const kiln_quad_image *image, bool derived) {
    const kiln_texture *texture = binding->texture;
    const kiln_sampler *sampler = binding->sampler;
    const kiln_sampling *own = sampler ? &sampler->sampling : &texture->info.sampling;
    kiln_sampling wanted = image ? image->sampling : *own;
    /* A host's texture keeps its own parameters, which only the host knows for certain. */
    if (!sampler && texture->resource.borrowed && same(&wanted, own) && !kiln_is_shadow(type)) {
        return 0;
    }
    if (image && derived && type == KILN_TYPE_SAMPLER2D) {
        wanted = simplify(wanted, texture);
    } else if (!draw->grid.tilted) {
        wanted.anisotropy = KILN_ANISOTROPY_DISABLED;
    }
    return kiln_gl_find_sampler(gl, binding, type, &wanted);
}

static uint32_t flag(bool raised, uint32_t bit) {
    return raised ? bit : 0;
}

kiln_reading kiln_gl_reading_of(const kiln_pipeline *pipeline, const void *values,
                                const kiln_quad_image *image) {
    const kiln_sampling *sampling = &image->sampling;
    kiln_reading reading = {.size = kiln_pair(image->width, image->height)};
    if (image->parameter == KILN_NO_IMAGE) {
        return reading;
    }
    const kiln_texture_info *info = &kiln_image_binding(pipeline, values, image)->texture->info;
    bool across = sampling->wrap_u == KILN_WRAP_CLAMP_TO_EDGE;
    bool up = sampling->wrap_v == KILN_WRAP_CLAMP_TO_EDGE;
    uint32_t taps = (uint32_t)kiln_sampling_anisotropy(pipeline->resource.device, sampling);
    reading.how =
        (across || up ? 0 : info->level_count - 1) |
        (taps < MOST_TAPS ? taps : MOST_TAPS) << KILN_READ_TAPS_SHIFT |
        (uint32_t)sampling->mipmaps << KILN_READ_MIPMAPS_SHIFT |
        flag(across, KILN_READ_CLAMPED_ACROSS) | flag(up, KILN_READ_CLAMPED_UP) |
        flag(sampling->minification == KILN_FILTER_NEAREST, KILN_READ_NEAREST_MINIFIED) |
        flag(sampling->magnification == KILN_FILTER_NEAREST, KILN_READ_NEAREST_MAGNIFIED) |
        flag(image->straightened, KILN_READ_STRAIGHTENED) |
        flag(info->alpha == KILN_ALPHA_PREMULTIPLIED, KILN_READ_PREMULTIPLIED);
    return reading;
}

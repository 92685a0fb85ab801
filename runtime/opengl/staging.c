#include "runtime/opengl/staging.h"

#include "runtime/base/checked.h"
#include "runtime/opengl/buffers.h"
#include "runtime/opengl/reading.h"
#include "runtime/sprites/derive/packing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    VERTEX_ALIGNMENT = 16,
    MOST_BLOCK_BYTES = 1 << 24, /* of one upload */
    MOST_TEXELS = 11,           /* of one quad */
    /* Fewer quads than this are not worth a program of their own, which takes time to link. */
    MANY_QUADS = 256,
    WIDEST_GUARDED = 4096,
    LEAST_SAMPLER_LIMIT = 16, /* of a stage */
};

static void *extend(kiln_gl *gl, kiln_gl_stream *stream, size_t size, size_t alignment,
                    size_t *offset, kiln_error *error) {
    size_t room = kiln_align(size, alignment);
    *offset = stream->bytes.size;
    char *bytes = kiln_buffer_extend(&stream->bytes, &gl->device->allocator, room, error);
    if (bytes) {
        memset(bytes + size, 0, room - size);
    }
    return bytes;
}

const void *kiln_gl_values_of(const kiln_draw *draw, uint32_t index) {
    kiln_gl_pipeline *native = draw->pipeline->resource.native;
    if (index == 0) {
        memcpy(native->values, draw->values, draw->pipeline->values_size);
    }
    kiln_whole_instance copy;
    kiln_draw_copy_instance(draw, index, &copy);
    kiln_snap(&draw->grid, &(kiln_snapped){&copy, .origins = copy.instance.origin, .count = 1});
    const char *end = (const char *)&copy + draw->instance_size;
    kiln_instance_apply(&copy.instance, draw->full_matrix ? end - KILN_MATRIX_SIZE : NULL,
                        draw->pipeline, draw->values, native->values);
    return native->values;
}

/* ---- Uniform blocks ---- */

/* A block that is as it was for the draw before is shared with it. */
static bool stage_block(kiln_gl *gl, kiln_gl_range *last, const void *bytes, size_t size,
                        kiln_error *error) {
    kiln_gl_stream *stream = &gl->streams[KILN_GL_BLOCK_STREAM];
    if (last->size != size || memcmp((char *)stream->bytes.data + last->offset, bytes, size) != 0) {
        void *copy = extend(gl, stream, size, gl->block_alignment, &last->offset, error);
        if (!copy) {
            return false;
        }
        memcpy(copy, bytes, size);
        last->size = size;
    }
    return kiln_buffer_append(&gl->block_ranges, &gl->device->allocator, last, sizeof *last, error);
}

static bool stage_blocks(kiln_gl *gl, kiln_draw *draw, kiln_error *error) {
    const kiln_pipeline *pipeline = draw->pipeline;
    const kiln_gl_variant *variant = draw->staged.program;
    bool singly = kiln_gl_draws_singly(variant);
    draw->staged.blocks = gl->block_ranges.size / sizeof(kiln_gl_range);
    for (uint32_t n = 0; pipeline->block_count && n < (singly ? draw->instance_count : 1); n++) {
        const char *values = singly ? kiln_gl_values_of(draw, n) : draw->values;
        for (uint32_t i = 0; i < pipeline->block_count; i++) {
            const kiln_slot *slot = &pipeline->blocks[i].slot;
            if (variant->blocks[i] != GL_INVALID_INDEX &&
                !stage_block(gl, &gl->last_blocks[i], values + slot->offset, slot->size, error)) {
                return false;
            }
        }
    }
    return true;
}

/* ---- Vertices ---- */

/* Those that the draw reads, where they cannot stay beside the vertices. */
static bool stage_indices(kiln_gl *gl, kiln_draw *draw, kiln_error *error) {
    const kiln_shape *shape = draw->shape;
    if (gl->has.mixed_buffers || shape->geometry || !shape->indices) {
        return true;
    }
    const char *first =
        (const char *)draw->streamed + shape->indices + shape->first * sizeof(uint32_t);
    kiln_buffer *bytes = &gl->streams[KILN_GL_INDEX_STREAM].bytes;
    draw->staged.indices = bytes->size;
    return kiln_buffer_append(bytes, &gl->device->allocator, first, shape->count * sizeof(uint32_t),
                              error);
}

/* A UI's packets are ranges of one mesh, and share its copy. */
static bool stage_mesh(kiln_gl *gl, kiln_draw *draw, kiln_error *error) {
    size_t size = draw->shape->streamed_size;
    if (size && (gl->last_mesh != draw->streamed || gl->last_mesh_range.size < size)) {
        void *copy = extend(gl, &gl->streams[KILN_GL_VERTEX_STREAM], size, VERTEX_ALIGNMENT,
                            &gl->last_mesh_range.offset, error);
        if (!copy) {
            return false;
        }
        memcpy(copy, draw->streamed, size);
        gl->last_mesh = draw->streamed;
        gl->last_mesh_range.size = size;
    }
    draw->staged.vertices = gl->last_mesh_range.offset;
    draw->staged.program = kiln_gl_find_plain(draw->pipeline, error);
    return draw->staged.program && stage_indices(gl, draw, error);
}

static bool stage_corners(kiln_gl *gl, kiln_draw *draw, kiln_error *error) {
    size_t floats = (size_t)16 * draw->pipeline->contract->layout.attribute_count;
    float *vertices = extend(gl, &gl->streams[KILN_GL_VERTEX_STREAM],
                             draw->instance_count * floats * sizeof(float), VERTEX_ALIGNMENT,
                             &draw->staged.vertices, error);
    for (uint32_t i = 0; vertices && i < draw->instance_count; i++) {
        kiln_whole_instance copy;
        kiln_draw_copy_instance(draw, i, &copy);
        kiln_instance_vertices(&copy.instance, draw->image, draw->pipeline, vertices + i * floats);
    }
    return vertices != NULL;
}

/* ---- Quads ---- */

kiln_quad_image kiln_gl_image_of(const kiln_draw *draw, uint32_t page) {
    kiln_quad_image image = draw->page_of ? *draw->pages[page].image : *draw->image;
    if (draw->staged.magnified) {
        image.sampling.minification = image.sampling.magnification;
        image.sampling.mipmaps = KILN_MIPMAPS_NONE;
    }
    if (draw->staged.aligned) {
        image.sampling.minification = image.sampling.magnification = KILN_FILTER_NEAREST;
    }
    return image;
}

/* Only the built-in shader is known to read its image at the size at which the quad is drawn. */
static bool is_built_in(const kiln_device *device, const kiln_draw *draw) {
    return draw->pipeline == device->sprite_material->pipeline ||
           draw->pipeline == device->premultiplied_sprite_material->pipeline;
}

static bool keeps_size(const kiln_pixel_grid *grid) {
    const float *m = grid->to_pixels;
    return fabsf(m[0]) == 1 && m[1] == 0 && m[2] == 0 && fabsf(m[3]) == 1;
}

static bool only_magnifies(const kiln_device *device, const kiln_draw *draw) {
    return is_built_in(device, draw) && !kiln_reads_one_level(&draw->image->sampling) &&
           kiln_none_minified(&draw->grid, draw->instances, draw->instance_size,
                              draw->spots ? 1 : draw->instance_count);
}

/* Twice the viewport must have the same centre, and suit GL. */
static bool may_guard(const kiln_device *device, kiln_rect viewport) {
    uint32_t side = viewport.width > viewport.height ? viewport.width : viewport.height;
    return (viewport.width | viewport.height) % 2 == 0 && side <= WIDEST_GUARDED &&
           side <= device->info.max_texture_side / 2 && abs(viewport.x) <= WIDEST_GUARDED &&
           abs(viewport.y) <= WIDEST_GUARDED;
}

/* For the least that could be enough: packing finds out whether its form is. */
static kiln_derivation choose_derivation(const kiln_gl *gl, const kiln_draw *draw, bool general) {
    const kiln_quad_image image = kiln_gl_image_of(draw, 0);
    kiln_derivation wanted = {
        .image = image.parameter,
        .cells = image.cells,
        .full_matrix = draw->full_matrix,
        .tilted = draw->grid.tilted && kiln_sampling_anisotropy(gl->device, &image.sampling) > 1,
        .one_level = kiln_reads_one_level(&image.sampling),
        .other_pages = draw->page_of ? (uint8_t)(draw->page_count - 1) : 0,
    };
    if (!general && !draw->full_matrix && (draw->spots || draw->instance_count >= MANY_QUADS)) {
        wanted.form = draw->spots ? KILN_FORM_SPOTS : KILN_FORM_BARE;
        wanted.upright = kiln_camera_is_upright(draw->pipeline, draw->values);
    }
    return wanted;
}

/* Leaves the stream as it is, with the quads after its end. */
static bool pack(kiln_gl *gl, kiln_draw *draw, kiln_derivation *derivation, kiln_error *error) {
    kiln_reading readings[KILN_MAX_PAGES];
    for (uint32_t page = 0; page <= derivation->other_pages; page++) {
        const kiln_quad_image image = kiln_gl_image_of(draw, page);
        readings[page] = kiln_gl_reading_of(draw->pipeline, kiln_draw_values(draw, page), &image);
        readings[page].how |=
            page << KILN_READ_PAGE_SHIFT | (draw->staged.guarded ? KILN_READ_GUARDED : 0u);
    }
    kiln_pack_shared(draw, readings[0], draw->staged.shared);
    kiln_buffer *bytes = &gl->streams[KILN_GL_QUAD_STREAM].bytes;
    for (;;) {
        size_t texels = kiln_texels_of(*derivation, kiln_is_tinted(draw->pipeline)).count;
        if (!kiln_buffer_reserve(bytes, &gl->device->allocator,
                                 texels * KILN_TEXEL_SIZE * draw->instance_count, error)) {
            return false;
        }
        bool exact = false;
        kiln_quad_form tried = derivation->form;
        derivation->form =
            kiln_pack_quads(draw, *derivation, readings, (char *)bytes->data + bytes->size, &exact);
        if (derivation->form == tried) {
            draw->staged.aligned = exact && tried >= KILN_FORM_BARE && derivation->one_level &&
                                   keeps_size(&draw->grid) && is_built_in(gl->device, draw);
            return true;
        }
    }
}

/* The draw is left with those of its first instances that share a page. */
static void keep_to_one_page(kiln_draw *draw) {
    if (!draw->page_of) {
        return;
    }
    uint32_t count = 1;
    while (count < draw->instance_count && draw->page_of[count] == draw->page_of[0]) {
        count++;
    }
    draw->instance_count = count;
    draw->values = draw->pages[draw->page_of[0]].values;
    draw->image = draw->pages[draw->page_of[0]].image;
    draw->page_of = NULL;
}

static bool stage_derived(kiln_gl *gl, kiln_draw *draw, bool general, kiln_error *error) {
    if (general) {
        keep_to_one_page(draw);
    }
    draw->staged.aligned = false;
    draw->staged.guarded = may_guard(gl->device, draw->viewport);
    draw->staged.magnified = only_magnifies(gl->device, draw);
    kiln_derivation derivation = choose_derivation(gl, draw, general);
    kiln_gl_variant *variant = pack(gl, draw, &derivation, error)
                                   ? kiln_gl_find_derived(draw->pipeline, derivation, error)
                                   : NULL;
    if (variant && variant->link) {
        kiln_buffer *bytes = &gl->streams[KILN_GL_QUAD_STREAM].bytes;
        size_t texels = kiln_texels_of(derivation, kiln_is_tinted(draw->pipeline)).count;
        draw->staged.quads = bytes->size / KILN_TEXEL_SIZE;
        bytes->size += texels * KILN_TEXEL_SIZE * draw->instance_count;
    }
    draw->staged.program = variant;
    return variant != NULL;
}

/* By the quickest program that can be had. A draw that is left with none is not made. */
static bool stage_quads(kiln_gl *gl, kiln_draw *draw, kiln_error *error) {
    const kiln_pipeline *pipeline = draw->pipeline;
    kiln_gl_pipeline *native = pipeline->resource.native;
    bool general =
        native->unmerged || native->general_only || pipeline->unconverted ||
        (draw->page_of && pipeline->sampler_count + draw->page_count > LEAST_SAMPLER_LIMIT);
    if (!stage_derived(gl, draw, general, error)) {
        return false;
    }
    const kiln_gl_variant *variant = draw->staged.program;
    if (!variant->link && !kiln_derivation_is_general(variant->derivation)) {
        native->general_only = true;
        if (!stage_derived(gl, draw, true, error)) {
            return false;
        }
        variant = draw->staged.program;
    }
    if (variant->link) {
        return true;
    }
    if (draw->image->cells != KILN_CELL_MOVED) {
        draw->staged.program = kiln_gl_find_plain(pipeline, error);
        draw->staged.guarded = false;
        return draw->staged.program && stage_corners(gl, draw, error);
    }
    draw->staged.program = NULL;
    kiln_fail(&gl->failure, KILN_ERROR_INTERFACE, KILN_UNCONVERTED_ON_ATLAS, variant->refusal);
    kiln_blame(&gl->failure, "program", pipeline->resource.name);
    return true;
}

/* ---- Draws ---- */

/* Lowers `count` to what an empty stream would hold, and to 0 if this one is too full for that. */
static uint32_t fit(uint32_t count, size_t each, const kiln_gl_stream *stream, size_t limit) {
    size_t most = each < limit ? limit / each : 1;
    count = count < most ? count : (uint32_t)most;
    return stream->bytes.size == 0 || stream->bytes.size + count * each <= limit ? count : 0;
}

static uint32_t count_that_fits(const kiln_gl *gl, const kiln_draw *draw) {
    const kiln_pipeline *pipeline = draw->pipeline;
    const kiln_gl_pipeline *native = pipeline->resource.native;
    uint32_t count = draw->instance_count;
    if (!draw->shape) {
        count = count < KILN_GL_MAX_QUADS ? count : KILN_GL_MAX_QUADS;
        count = fit(count, (size_t)MOST_TEXELS * KILN_TEXEL_SIZE, &gl->streams[KILN_GL_QUAD_STREAM],
                    gl->most_quad_bytes);
    }
    if (pipeline->block_count > 0) {
        size_t each = pipeline->values_size + pipeline->block_count * gl->block_alignment;
        bool varied = draw->shape || native->unmerged;
        const kiln_gl_stream *stream = &gl->streams[KILN_GL_BLOCK_STREAM];
        uint32_t fitting = fit(varied ? count : 1, each, stream, MOST_BLOCK_BYTES);
        count = varied || fitting == 0 ? fitting : count;
    }
    return count;
}

bool kiln_gl_stage(kiln_device *device, kiln_draw *draw, kiln_error *error) {
    kiln_gl *gl = device->native;
    draw->instance_count = count_that_fits(gl, draw);
    if (draw->instance_count == 0) {
        return true;
    }
    return (draw->shape ? stage_mesh(gl, draw, error) : stage_quads(gl, draw, error)) &&
           (!draw->staged.program || stage_blocks(gl, draw, error));
}

/* Drivers reuse storage of the same size, so like frames are padded to one, by at most an eighth.
 */
static size_t round_size(size_t size, size_t step, size_t limit) {
    while (step * 16 < size) {
        step *= 2;
    }
    return kiln_align(size, step) <= limit ? kiln_align(size, step) : size;
}

bool kiln_gl_upload(kiln_device *device, kiln_error *error) {
    kiln_gl *gl = device->native;
    for (size_t i = 0; i < KILN_COUNT(gl->streams); i++) {
        kiln_gl_stream *stream = &gl->streams[i];
        size_t size = stream->bytes.size;
        size_t offset = 0;
        bool quads = i == KILN_GL_QUAD_STREAM;
        bool rows = quads && !gl->has.buffer_textures;
        size_t padded =
            round_size(size, rows ? KILN_DERIVED_ROW * KILN_TEXEL_SIZE : KILN_GL_LEAST_UPLOAD,
                       quads ? gl->most_quad_bytes : SIZE_MAX);
        if (size == 0) {
            continue;
        }
        void *padding = extend(gl, stream, padded - size, 1, &offset, error);
        if (!padding) {
            return false;
        }
        memset(padding, 0, padded - size);
        if (rows) {
            kiln_gl_fill_quad_rows(gl, stream->bytes.data, padded);
        } else {
            kiln_gl_fill(gl, stream->buffer, stream->bytes.data, padded, GL_STREAM_DRAW);
        }
    }
    kiln_gl_forget_staged(gl);
    /* No draw may read a buffer that has lost its storage. */
    return gl->has.sandboxed || kiln_gl_check(gl, "drawing", error);
}

void kiln_gl_forget_staged(kiln_gl *gl) {
    for (size_t i = 0; i < KILN_COUNT(gl->streams); i++) {
        gl->streams[i].bytes.size = 0;
    }
    gl->block_ranges.size = 0;
    gl->last_mesh = NULL;
    memset(gl->last_blocks, 0, sizeof gl->last_blocks);
    memset(gl->shadow.blocks, 0, sizeof gl->shadow.blocks);
}

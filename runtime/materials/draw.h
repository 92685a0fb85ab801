/* A draw as playback hands it to the backend. */
#ifndef KILN_MATERIALS_DRAW_H
#define KILN_MATERIALS_DRAW_H

#include "runtime/gpu/backend.h"
#include "runtime/materials/snap.h"

#define KILN_MAX_PAGES 4

/* What a draw's values and image would be for the quads of one texture alone. */
typedef struct kiln_page {
    const void *values;
    const kiln_quad_image *image;
} kiln_page;

/* The backend's notes on a draw: what it is made with, and where its bytes went. */
typedef struct kiln_staged {
    void *program;
    size_t vertices, indices, quads, blocks;
    uint32_t shared[4]; /* what its spots have in common */
    bool magnified;     /* no texel is smaller than a pixel */
    bool aligned;       /* each is exactly one, so that filters make no difference */
    bool guarded;
} kiln_staged;

/* One or more instances that share everything else. Rectangles are from the top left. */
struct kiln_draw {
    const kiln_pipeline *pipeline;
    const kiln_packed_state *state;
    kiln_rect viewport;
    kiln_rect visible; /* the viewport, unless it is `clipped` */
    bool clipped;
    const void *values;           /* as the pipeline lays them out, less what instances supply */
    const kiln_shape *shape;      /* NULL: each instance is a quad */
    const void *streamed;         /* the shape's streamed bytes */
    const kiln_quad_image *image; /* these two for quads */
    kiln_pixel_grid grid;
    const void *instances;
    const kiln_spot *spots; /* or NULL; with them there is one instance, which each repeats */
    size_t instance_size;
    uint32_t instance_count;
    bool full_matrix; /* the instances end in whole matrices */
    /* For quads of several textures, the first of which is the one in `values`. */
    const uint8_t *page_of; /* each instance, until the draw has been staged; or NULL */
    kiln_page pages[KILN_MAX_PAGES];
    uint32_t page_count;
    kiln_staged staged;
};

/* With spots, all but its origin and its texels. */
static inline const kiln_instance *kiln_draw_instance(const kiln_draw *draw, uint32_t index) {
    size_t offset = draw->spots ? 0 : index * draw->instance_size;
    return (const void *)((const char *)draw->instances + offset);
}

static inline void kiln_draw_copy_instance(const kiln_draw *draw, uint32_t index,
                                           kiln_whole_instance *copy) {
    memcpy(copy, kiln_draw_instance(draw, index), draw->instance_size);
    if (draw->spots) {
        const kiln_spot *spot = &draw->spots[index];
        memcpy(copy->instance.origin, spot->origin, sizeof spot->origin);
        memcpy(copy->instance.cutout.texels, spot->texels, sizeof spot->texels);
    }
}

static inline const void *kiln_draw_values(const kiln_draw *draw, uint32_t page) {
    return page > 0 ? draw->pages[page].values : draw->values;
}

/* For an image that some parameter takes. */
static inline const kiln_binding *kiln_image_binding(const kiln_pipeline *pipeline,
                                                     const void *values,
                                                     const kiln_quad_image *image) {
    return (const void *)((const char *)values + pipeline->slots[image->parameter].offset);
}

#endif

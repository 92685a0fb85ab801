/* Frames: passes of packets, recorded with no GL and played later. A frame retains or copies all
 * that it is given, and a draw is checked in full when it is added. */
#ifndef KILN_FRAME_H
#define KILN_FRAME_H

#include <kiln/camera.h>
#include <kiln/geometry.h>
#include <kiln/material.h>
#include <kiln/target.h>

typedef struct kiln_frame kiln_frame;
typedef struct kiln_pass kiln_pass;

KILN_API kiln_frame *kiln_frame_create(kiln_device *device, kiln_error *error);
KILN_API void kiln_frame_destroy(kiln_frame *frame);

/* Empties the frame and releases what it held. Its memory stays, so a like frame allocates none. */
KILN_API void kiln_frame_recycle(kiln_frame *frame);

/* GL thread. Plays the passes in order, on a screen of that size in pixels. The frame is unchanged,
 * and can be played again. */
KILN_API bool kiln_frame_play(const kiln_frame *frame, uint32_t width, uint32_t height,
                              kiln_error *error);

enum {
    KILN_CLEAR_COLOR = 1,
    KILN_CLEAR_DEPTH = 2, /* to 1, the far plane */
    KILN_CLEAR_STENCIL = 4,
    KILN_CLEAR_ALL = 7,
    KILN_CLEAR_DEPTH_TO_ZERO = 8, /* for reversed depth */
};

/* It ignores write masks, clipping and the viewport. */
typedef struct kiln_clear {
    uint32_t buffers; /* KILN_CLEAR_ flags; 0 clears nothing */
    float color[4];   /* integer colours take the whole parts */
    uint8_t stencil;
    kiln_rect area;      /* zeroed, the whole target */
    uint8_t kept_colors; /* bit n leaves a target's colour n as it is */
} kiln_clear;

#define KILN_ALLOW(value) (1u << (value))
#define KILN_ALLOW_ANY UINT32_MAX

/* The states that a pass accepts, each a union of KILN_ALLOW(value). Zero allows any value, but for
 * `depth`, where it allows only KILN_COMPARE_DISABLED. Constraints refuse; they never override. */
typedef struct kiln_constraints {
    uint32_t blend;
    uint32_t depth;
    uint32_t depth_write; /* of false and true */
    uint32_t cull;
} kiln_constraints;

typedef enum kiln_order {
    KILN_ORDER_AUTHORED,
    /* Unblended before blended; then opaque near to far, before transparent far to near. What
     * blends with no depth test, as a sprite does, always goes far to near. Ties keep their order,
     * and nothing moves across a draw that clears or uses the stencil. */
    KILN_ORDER_SORTED,
    /* Sorted, and then neighbouring opaque draws that write depth go by program and material. */
    KILN_ORDER_GROUPED,
    /* For a 2D game that is seen from above: by the paint's depth, far to near, and then by the Y
     * of each placement, from the highest. Layers of tiles and maps go behind all else at their
     * depth. Ties, clears and the stencil are as above. */
    KILN_ORDER_BY_Y,
} kiln_order;

typedef struct kiln_pass_options {
    const kiln_target *target;
    kiln_rect viewport; /* zeroed, the whole target */
    kiln_clear clear;
    const kiln_camera *camera; /* needed by materials that ask for a projection */
    /* Over a contract's defaults, under a material's. */
    const kiln_argument *arguments;
    uint32_t argument_count;
    bool skip_unknown_keys; /* a material may lack one of those keys, such as "time" */
    kiln_constraints constraints;
    kiln_order order;
} kiln_pass_options;

/* The pass belongs to the frame, and takes draws until the frame is recycled. `options` may be
 * NULL. */
KILN_API kiln_pass *kiln_frame_begin_pass(kiln_frame *frame, const kiln_pass_options *options,
                                          kiln_error *error);

/* Copies the camera for the draws that are added from now on. It may be NULL. */
KILN_API void kiln_pass_set_camera(kiln_pass *pass, const kiln_camera *camera);

/* Where a draw goes: the values of the model, scale, alpha and tint semantics. Zeroed, it is at the
 * origin, unscaled, opaque and untinted. A material that lacks the scale semantic gets the scale in
 * its model matrix, and one that lacks alpha gets it in its tint. */
typedef struct kiln_placement {
    float x, y, z;
    float rotation;             /* radians, counter-clockwise about Z */
    float scale;                /* 1 if it is unset; see kiln_scale */
    float stretch_x, stretch_y; /* scale along one axis, likewise */
    float fade;                 /* alpha is 1 - fade */
    const float *matrix;        /* 16 floats, applied after all the above; or NULL */
    const float *tint;          /* RGBA, or NULL */
    bool flip_x, flip_y;        /* mirror about the pivot and keep the winding; meshes ignore it */
} kiln_placement;

/* For a scale or stretch that may shrink to nothing, as in `.scale = kiln_scale(life)`. C cannot
 * tell a field that is set to 0 from one that is left out, so this gives -0, which draws nothing.
 */
KILN_API float kiln_scale(float factor);

/* How a draw looks. */
typedef struct kiln_paint {
    const kiln_material *material;  /* sprites have a default; see kiln/sprite.h */
    const kiln_state *state;        /* replaces the material's, whole */
    const kiln_argument *arguments; /* over every other layer */
    uint32_t argument_count;
    const kiln_clip_region *clip;
    kiln_rect viewport; /* zeroed, the pass's */
    /* For passes that sort. */
    float depth; /* the distance from the camera */
    bool transparent;
    /* For the image of a sprite, tile or glyph. */
    kiln_id image_key;           /* zeroed: the material's only sampler, else "image" */
    const kiln_sampler *sampler; /* as in kiln_binding */
    uint32_t unit;
    /* For KILN_ORDER_BY_Y: how far the placement is above the ground, as in a jump. */
    float lift;
    /* For tiles, maps and repeats whose vertex shader moves them: draw what is out of sight too. */
    bool unculled;
    const struct kiln_text_look *look; /* for text: see kiln/sprite.h */
} kiln_paint;

/* One mesh to draw. It is a plain value: keep it, change it, and add it to any number of frames. */
typedef struct kiln_packet {
    const kiln_geometry *geometry; /* fixed vertices, */
    const kiln_mesh *mesh;         /* or ones streamed with this frame */
    uint32_t first;                /* index, or vertex where there are none */
    uint32_t count;                /* whole triangles; 0 is all the rest */
    uint32_t instance_count;       /* 0: as many as there are attributes for, else one */
    kiln_bytes instances;          /* per-instance attributes, in place of the mesh's */
    kiln_placement placement;
    kiln_paint paint;
    kiln_clear clear; /* before it is drawn; a packet may also clear and draw nothing */
} kiln_packet;

/* Adds all of the packets, or none. */
KILN_API bool kiln_pass_add(kiln_pass *pass, const kiln_packet *packets, uint32_t count,
                            kiln_error *error);

#endif

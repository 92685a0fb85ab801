/* Full-screen effects, and the scheduler that runs them around a 2D or 3D scene:
 *
 *     normals, opaque, AFTER_OPAQUE, sky, BEFORE_TRANSPARENT, transparent,
 *     BEFORE_TONEMAP, the tonemap, AFTER_TONEMAP
 *
 * stylize.h makes effects from a catalogue's styles; they can also be written by hand. */
#ifndef KILN_EFFECT_H
#define KILN_EFFECT_H

#include <kiln/frame.h>
#include <kiln/style.h>

/* The vertex stage of a pass, whose material takes position3_uv2 triangles. */
#define KILN_EFFECT_VERTEX_GLSL                                                                    \
    "#version 330 core\n"                                                                          \
    "layout(location = 0) in vec3 in_Position;\n"                                                  \
    "layout(location = 1) in vec2 in_Texcoord;\n"                                                  \
    "out vec2 uv;\n"                                                                               \
    "void main() {\n"                                                                              \
    "    uv = in_Texcoord;\n"                                                                      \
    "    gl_Position = vec4(in_Position, 1.0);\n"                                                  \
    "}\n"

/* One full-screen draw. The scheduler gives its material whichever of these keys it has:
 *
 *     float kiln_time                the scene's time, in seconds
 *     float kiln_delta_time          since the scene before; 0 at first
 *     vec2  kiln_screen_size         the scene's size in pixels
 *     vec2  kiln_texel_size          1 / the size of this pass's output
 *     mat4  kiln_inverse_projection  from clip space to view space */
typedef struct kiln_effect_pass {
    kiln_id name;
    const kiln_material *material;
    float scale; /* of its output, against the scene's size; 1 in the last pass */
    const kiln_effect_input *inputs;
    uint32_t input_count;
} kiln_effect_pass;

/* One or more passes that replace the scene's colour. */
typedef struct kiln_effect {
    kiln_id name;
    uint64_t owner; /* any number; with the two names, it says whose history is whose */
    /* In running order. The last one's output becomes the scene's colour. */
    const kiln_effect_pass *passes;
    uint32_t pass_count;
    const kiln_argument *arguments; /* each pass takes those that its material has */
    uint32_t argument_count;
} kiln_effect;

/* The effects of one stage, in running order. */
typedef struct kiln_effect_chain {
    kiln_effect_stage stage;
    const kiln_effect *effects;
    uint32_t effect_count;
} kiln_effect_chain;

/* What brings colour into the range from 0 to 1. */
typedef enum kiln_tonemap {
    KILN_TONEMAP_CLAMP,    /* leaves a 2D scene as it was drawn */
    KILN_TONEMAP_REINHARD, /* x / (1 + x) */
    KILN_TONEMAP_FILMIC,   /* Krzysztof Narkowicz's fit of the ACES curve */
} kiln_tonemap;

/* Adds passes that draw one part of a scene to `target`, which is RGBA16F, has the scene's size,
 * and needs no clearing. `target` is lent for the call. Returning false fails the whole scene, and
 * `error` is the one that kiln_scheduler_record was given, so it may be NULL. */
typedef bool kiln_scene_draw(void *user, kiln_frame *frame, const kiln_target *target,
                             kiln_error *error);

/* One view's picture for one frame. Nothing of it is kept, but for what the frame retains. */
typedef struct kiln_scene {
    const kiln_target *target; /* for the finished picture; NULL: the screen */
    kiln_rect viewport;        /* which it is stretched to; zeroed, the whole target */
    uint32_t width, height;    /* zeroed: the viewport's, else the target's; the screen has none */
    double time_ms;            /* shaders get it in seconds */
    float background[4];

    /* Each may be NULL. A 2D scene draws everything in `opaque`. */
    kiln_scene_draw *opaque;
    kiln_scene_draw *sky;
    kiln_scene_draw *transparent;
    /* Called only when an effect reads normals. It draws the opaque part over transparent black,
     * as vec4(normal * 0.5 + 0.5, 1) with the normal in view space. */
    kiln_scene_draw *normals;
    void *user;
    bool depth;                /* the scene tests depth or stencil, so its targets have them */
    const kiln_camera *camera; /* for effects that ask for its inverse projection; or NULL */

    const kiln_effect_chain *chains; /* in any order; at most one with effects for each stage */
    uint32_t chain_count;

    kiln_tonemap tonemap;
    float exposure;   /* multiplies colour before the tonemap; 1 if unset, see kiln_scale */
    bool encode_srgb; /* after the tonemap, for a scene that is lit in linear light */
} kiln_scene;

/* Owns the offscreen targets and the history of one view. */
typedef struct kiln_scheduler kiln_scheduler;

/* GL thread. Its memory is the device's. Frames that it recorded may outlive it. */
KILN_API kiln_scheduler *kiln_scheduler_create(kiln_device *device, kiln_error *error);
KILN_API void kiln_scheduler_destroy(kiln_scheduler *scheduler);

/* GL thread, once a frame. Adds the scene and its effects to `frame`, whole or not at all. It makes
 * the targets that are missing, and lets go of those that this scene does not need. An input that
 * the scene cannot supply is KILN_ERROR_MISSING_VALUE, and a cycle is KILN_ERROR_FEEDBACK. History
 * moves on with each call that succeeds, so play each frame, in the order of recording. */
KILN_API bool kiln_scheduler_record(kiln_scheduler *scheduler, kiln_frame *frame,
                                    const kiln_scene *scene, kiln_error *error);

/* Makes all history transparent black again, as after a cut to another camera. */
KILN_API void kiln_scheduler_forget(kiln_scheduler *scheduler);

/* How many targets of each kind a scheduler holds. */
typedef struct kiln_scheduler_statistics {
    uint32_t transient_targets;
    uint32_t history_targets;
    uint32_t depth_targets; /* the one that a scene with `depth` is drawn to */
    uint32_t normal_targets;
} kiln_scheduler_statistics;

KILN_API kiln_scheduler_statistics kiln_scheduler_get_statistics(const kiln_scheduler *scheduler);

#endif

/* The forward pipeline: an optional layer that records lit meshes into a frame.
 *
 * It draws materials that have named passes, and gives each pass the per-object and per-frame
 * constants that it declares. docs/forward.md has the manifests and the GLSL. */
#ifndef KILN_FORWARD_H
#define KILN_FORWARD_H

#include <kiln/camera.h>
#include <kiln/frame.h>
#include <kiln/style.h>

#define KILN_MAX_LIGHTS 8

/* The pipeline. It keeps nothing that it draws, so it never holds an old generation alive. */
typedef struct kiln_forward kiln_forward;

typedef struct kiln_forward_options {
    /* Told of each object that cannot be drawn, by its index in the scene, during the call that
     * draws. With none, such an object fails that call. */
    void (*skipped)(void *user, uint32_t object, const kiln_error *error);
    void *user;
    kiln_allocator allocator;
} kiln_forward_options;

/* GL thread. `options` may be NULL. */
KILN_API kiln_forward *kiln_forward_create(kiln_device *device, const kiln_forward_options *options,
                                           kiln_error *error);
KILN_API void kiln_forward_destroy(kiln_forward *forward);

/* One mesh to draw. The frame retains or copies all that it points to. */
typedef struct kiln_forward_object {
    const kiln_geometry *geometry;  /* of KILN_LAYOUT_POSITION3_NORMAL3_UV2 */
    uint32_t first, count;          /* as in kiln_packet: zeroed, all of it */
    const kiln_material *material;  /* one with passes */
    const float *model;             /* 16 floats; NULL: the identity */
    const float *tint;              /* RGBA; NULL: white */
    const kiln_argument *arguments; /* over the material's values */
    uint32_t argument_count;
    const kiln_restyle *restyle; /* or NULL */
} kiln_forward_object;

/* In world space. With no range it is directional, and `position` points towards it. */
typedef struct kiln_light {
    float position[3];
    float range;    /* where a point light has faded to nothing */
    float color[3]; /* linear, and as bright as it needs to be */
} kiln_light;

typedef struct kiln_forward_scene {
    const kiln_camera *camera;
    const kiln_forward_object *objects; /* the visible ones: nothing is culled */
    uint32_t object_count;
    const kiln_light *lights;
    uint32_t light_count; /* at most KILN_MAX_LIGHTS */
    float ambient[3];
    double time_ms; /* shaders get it in seconds */
    /* Such as a shadow map. Over a material's values, in the passes that have the key. */
    const kiln_argument *arguments;
    uint32_t argument_count;
} kiln_forward_scene;

/* Where a scene is drawn. A scissor on the screen needs a viewport, or a camera that has a size. */
typedef struct kiln_surface {
    const kiln_target *target; /* NULL: the screen, whose size is then the camera's */
    kiln_rect viewport;        /* zeroed, the whole target */
    kiln_rect scissor;         /* in the target's pixels; zeroed, none */
    kiln_clear clear;          /* with no area, of what the viewport and the scissor share */
} kiln_surface;

/* Adds passes to `frame` that clear the surface, draw the opaque objects, and then the transparent
 * ones from far to near. An object with no "forward" pass is left out. One that cannot be drawn
 * goes to `skipped`, if that is set. A failure may leave a part in the frame. */
KILN_API bool kiln_forward_draw(kiln_forward *forward, kiln_frame *frame,
                                const kiln_forward_scene *scene, const kiln_surface *surface,
                                kiln_error *error);

/* An object is transparent if its "forward" pass blends. */
typedef enum kiln_selection {
    KILN_SELECT_OPAQUE,
    KILN_SELECT_TRANSPARENT,
    KILN_SELECT_ALL,
} kiln_selection;

/* Draws one pass of the selected objects that have it. */
typedef struct kiln_forward_step {
    kiln_id pass; /* of the materials, such as "normals"; zeroed: "forward" */
    kiln_selection objects;
} kiln_forward_step;

/* As kiln_forward_draw, with the caller's steps. The surface is cleared once, before the first. */
KILN_API bool kiln_forward_draw_steps(kiln_forward *forward, kiln_frame *frame,
                                      const kiln_forward_scene *scene, const kiln_surface *surface,
                                      const kiln_forward_step *steps, uint32_t step_count,
                                      kiln_error *error);

/* ---- Manual materials: what manifestc does for a material with "passes" ---------------------- */

#define KILN_MAX_RESOURCE_SETS 8
#define KILN_MAX_SET_BINDINGS 16

/* With the GLSL name that each has unless its declaration gives another. */
typedef enum kiln_resource_semantic {
    KILN_BIND_PER_OBJECT,         /* the block KilnObject; every pass declares it */
    KILN_BIND_PER_FRAME,          /* the block KilnFrame */
    KILN_BIND_MATERIAL,           /* the block Material */
    KILN_BIND_BASE_COLOR_TEXTURE, /* base_color_texture, which is its key too */
    KILN_BIND_SAMPLER,            /* samples that texture linearly, clamped */
} kiln_resource_semantic;

typedef struct kiln_resource_declaration {
    uint32_t set;
    uint32_t binding;
    kiln_resource_semantic semantic;
    bool cube;           /* for the texture */
    const char *uniform; /* or NULL */
} kiln_resource_declaration;

typedef struct kiln_forward_pass {
    kiln_id name;
    const kiln_program *program;
    const kiln_state *state; /* NULL: opaque, testing and writing depth, culling back faces */
    const kiln_resource_declaration *resources; /* with none, the default plan */
    uint32_t resource_count;
} kiln_forward_pass;

typedef struct kiln_forward_material_options {
    const char *name; /* for errors */
    const kiln_forward_pass *passes;
    uint32_t pass_count;
    /* The members of the material's block, in order, and any further samplers. Each needs a key and
     * a type, and may have a default and a uniform name other than its key. With no members, the
     * block is one vec4, "base_color", which is white by default. */
    const kiln_parameter *parameters;
    uint32_t parameter_count;
    const kiln_argument *defaults; /* images too */
    uint32_t default_count;
    const kiln_sampling_policy *policies;
    uint32_t policy_count;
} kiln_forward_material_options;

/* GL thread. Builds a material with passes: a shared object, which may outlive `forward`. Faulty
 * declarations fail with KILN_ERROR_CONTRACT. A parameter with no default must be used by each pass
 * that declares the material's block. */
KILN_API kiln_material *kiln_forward_material_create(const kiln_forward *forward,
                                                     const kiln_forward_material_options *options,
                                                     kiln_error *error);

#endif

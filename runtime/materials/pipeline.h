/* Programs, pipelines and materials from the inside.
 *
 * A draw's parameters are resolved into one run of bytes, its values, which the pipeline lays out:
 * a kiln_binding for each sampler, then each uniform block, then the loose uniforms. */
#ifndef KILN_MATERIALS_PIPELINE_H
#define KILN_MATERIALS_PIPELINE_H

#include "runtime/gpu/device.h"
#include "runtime/materials/outputs.h"
#include "runtime/materials/roles.h"
#include "runtime/materials/slot.h"

#define KILN_SEMANTIC_COUNT (KILN_SEMANTIC_MODEL_VIEW_PROJECTION + 1)

/* Flags for the placement's and the camera's matrices. */
enum {
    KILN_MATRIX_MODEL = 1,
    KILN_MATRIX_VIEW = 2,
    KILN_MATRIX_PROJECTION = 4,
    KILN_MATRIX_ALL = 7,
};

/* Those that a semantic is the product of. In a draw's values it lacks the model, which each
 * instance adds. */
static inline uint32_t kiln_factors_of(kiln_semantic semantic) {
    static const uint8_t factors[KILN_SEMANTIC_COUNT] = {
        [KILN_SEMANTIC_PROJECTION] = KILN_MATRIX_PROJECTION,
        [KILN_SEMANTIC_VIEW] = KILN_MATRIX_VIEW,
        [KILN_SEMANTIC_MODEL] = KILN_MATRIX_MODEL,
        [KILN_SEMANTIC_VIEW_PROJECTION] = KILN_MATRIX_VIEW | KILN_MATRIX_PROJECTION,
        [KILN_SEMANTIC_MODEL_VIEW] = KILN_MATRIX_MODEL | KILN_MATRIX_VIEW,
        [KILN_SEMANTIC_MODEL_VIEW_PROJECTION] = KILN_MATRIX_ALL,
    };
    return factors[semantic];
}

struct kiln_program {
    kiln_resource resource;
    const kiln_program_info *info; /* `vertex` and `fragment` are those for its device */
    kiln_outputs outputs;
    uint32_t serial;
    bool deferred;
};

/* For a built-in program that many games never use: the driver first sees it when a frame draws
 * with it. So nothing checks it. It has one output, and uses all of its pipelines' parameters, none
 * of which is an array or in a block. */
kiln_program *kiln_program_create_deferred(kiln_device *device, const kiln_program_info *info,
                                           kiln_error *error);

/* A program with nothing to reflect fares the same either way. */
static inline bool kiln_is_baked(const kiln_program_info *program) {
    const kiln_interface *baked = &program->reflection;
    return baked->input_count || baked->uniform_count || baked->block_count;
}

/* A loose uniform that the driver kept and no parameter sets. If it has an initialiser, another
 * pipeline of the program may have changed it. If it is a sampler, it is never read, but GL still
 * refuses to draw while samplers of two types name one unit. */
typedef struct kiln_spare {
    const char *name;
    kiln_type type;
    const void *value; /* its initialiser, as in a slot; NULL for a sampler */
    uint32_t rank;     /* of a sampler's type, among those of the spare samplers */
} kiln_spare;

typedef struct kiln_block_slot {
    const char *name;
    kiln_slot slot;
} kiln_block_slot;

struct kiln_pipeline {
    kiln_resource resource;
    const kiln_program *program;
    const kiln_contract *contract; /* with a layout, and initialisers as defaults */
    kiln_slot *slots;              /* one for each parameter */
    const kiln_slot *semantics[KILN_SEMANTIC_COUNT]; /* NULL for one that it does not ask for */
    uint32_t samplers[KILN_MAX_SAMPLERS];            /* the parameter of each binding */
    uint32_t sampler_count;
    kiln_block_slot blocks[KILN_MAX_BLOCKS];
    uint32_t block_count;
    const kiln_spare *spares;
    uint32_t spare_count;
    void *initial_values; /* the contract's defaults, else its missing values, else zeros */
    uint32_t values_size;
    uint32_t matrices; /* the factors of its semantics */
    kiln_roles roles;
    bool takes_quads;
    bool tinted;             /* through a parameter, or the colour of a quad's vertices */
    const char *unconverted; /* why the backend cannot derive a program for its quads, or NULL */
};

struct kiln_material {
    kiln_resource resource;
    const kiln_pipeline *pipeline;
    const kiln_argument *defaults;
    uint32_t default_count;
    void *values;    /* the pipeline's initial ones under `defaults`; each draw starts from these */
    uint8_t *givers; /* for values.c: which parameters `defaults` has */
    const kiln_sampler *policies[KILN_MAX_SAMPLERS]; /* by binding; or NULL */
    const kiln_material_pass *passes;
    uint32_t pass_count;
    const struct kiln_history *history; /* see history.h; or NULL */
    uint32_t serial;
};

#endif

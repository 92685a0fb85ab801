/* Programs, pipelines and materials, all shared objects. A program is GLSL; a pipeline adds a
 * contract; a material adds values. A library builds a catalogue's with these same functions. */
#ifndef KILN_MATERIAL_H
#define KILN_MATERIAL_H

#include <kiln/device.h>
#include <kiln/shader.h>

typedef struct kiln_program kiln_program;
typedef struct kiln_pipeline kiln_pipeline;
typedef struct kiln_material kiln_material;

/* GL thread. A program written by hand needs only the two texts, and an ID for errors. */
KILN_API kiln_program *kiln_program_create(kiln_device *device, const kiln_program_info *info,
                                           kiln_error *error);

/* GL thread. Checks the contract against what the driver linked. Where the program has baked
 * reflection, that decides what is active, and uniforms that the driver drops are skipped. */
KILN_API kiln_pipeline *kiln_pipeline_create(const kiln_program *program,
                                             const kiln_contract *contract, kiln_error *error);

/* Another way to draw a material, such as "normals". */
typedef struct kiln_material_pass {
    kiln_id name;
    const kiln_material *material;
} kiln_material_pass;

typedef struct kiln_material_options {
    const char *name; /* for errors */
    const kiln_pipeline *pipeline;
    const kiln_argument *defaults; /* images too; they win over a pass's values */
    uint32_t default_count;
    const kiln_sampling_policy *policies;
    uint32_t policy_count;
    const kiln_material_pass *passes;
    uint32_t pass_count;
} kiln_material_options;

/* GL thread. Required values may be left to the draw. */
KILN_API kiln_material *kiln_material_create(const kiln_material_options *options,
                                             kiln_error *error);

KILN_API const char *kiln_material_get_name(const kiln_material *material);
KILN_API const kiln_contract *kiln_material_get_contract(const kiln_material *material);

/* Whether its contract, or that of any of its passes, has `key`. */
KILN_API bool kiln_material_has_parameter(const kiln_material *material, kiln_id key);

/* The sampler that its policy for `key` stands for, or NULL. */
KILN_API const kiln_sampler *kiln_material_find_sampler(const kiln_material *material, kiln_id key);

/* The material's own value for `key`, else its contract's default, else NULL. */
KILN_API const kiln_value *kiln_material_find_default(const kiln_material *material, kiln_id key);

/* NULL if it has no such pass. */
KILN_API const kiln_material *kiln_material_find_pass(const kiln_material *material, kiln_id name);

#endif

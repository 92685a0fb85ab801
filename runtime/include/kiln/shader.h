/* Programs and materials as a catalogue describes them. None of this needs GL. */
#ifndef KILN_SHADER_H
#define KILN_SHADER_H

#include <kiln/contract.h>

/* From `first_line` of the flattened text on, lines come from `file`, starting at `line`. */
typedef struct kiln_line_span {
    uint32_t first_line;
    const char *file; /* its path from the asset root */
    uint32_t line;
} kiln_line_span;

/* GLSL as the driver gets it. Text written by hand needs no line map. */
typedef struct kiln_stage {
    const char *glsl;
    const kiln_line_span *spans; /* by rising first_line */
    uint32_t span_count;
} kiln_stage;

/* Finds where `line` of the stage's text was written. False if no span covers it. */
KILN_API bool kiln_stage_locate(const kiln_stage *stage, uint32_t line, const char **file,
                                uint32_t *file_line);

/* A uniform or a vertex input. Each member of a struct is a uniform of its own, and so is each
 * sampler of an array: "lamps[1].power", "maps[1]". */
typedef struct kiln_variable {
    const char *name;    /* with no array suffix, and no block name in front */
    const char *type;    /* as GLSL spells it */
    uint32_t array_size; /* 0 unless it is an array */
    bool active;         /* used by code that main can reach */
    int32_t location;    /* of an input; -1 where the GLSL states none */
    const char *block;   /* the uniform block that holds it, or NULL */
    uint32_t offset;     /* within that block */
    /* In bytes, within that block: between elements, and between a matrix's columns or rows. */
    uint32_t array_stride, matrix_stride;
    bool row_major;
    kiln_value initial_value; /* of a uniform whose declaration has one */
} kiln_variable;

typedef struct kiln_uniform_block {
    const char *name;
    uint32_t size;
    bool active;
    bool std140;
} kiln_uniform_block;

/* What a linked program declares, built-in variables aside. */
typedef struct kiln_interface {
    const kiln_variable *inputs;
    uint32_t input_count;
    const kiln_variable *uniforms;
    uint32_t uniform_count;
    const kiln_uniform_block *blocks;
    uint32_t block_count;
} kiln_interface;

typedef struct kiln_program_info {
    kiln_id id;
    kiln_stage vertex;
    kiln_stage fragment;
    uint32_t glsl_version; /* the higher of the two stages', such as 330 */
    kiln_interface reflection;
    /* The same program in GLSL ES 3.00, from `--target es`. A catalogue that was baked for only one
     * target has NULL for the text of the other's stages. */
    kiln_stage es_vertex;
    kiln_stage es_fragment;
} kiln_program_info;

/* How a material samples the parameter `key`, unless a draw's binding has a sampler. */
typedef struct kiln_sampling_policy {
    kiln_id key;
    kiln_sampling sampling;
} kiln_sampling_policy;

/* The image that a material binds to the sampler `key`, unless a draw binds another. */
typedef struct kiln_default_image {
    kiln_id key;
    kiln_id image;
} kiln_default_image;

/* A manifest's bindings for a backend other than OpenGL, as compact JSON. */
typedef struct kiln_backend_payload {
    const char *backend;
    const char *json;
} kiln_backend_payload;

typedef struct kiln_material_info {
    kiln_id id;
    kiln_id program;
    kiln_contract contract;
    const kiln_argument *defaults;
    uint32_t default_count;
    const kiln_sampling_policy *policies;
    uint32_t policy_count;
    const kiln_default_image *images;
    uint32_t image_count;
    const kiln_backend_payload *payloads;
    uint32_t payload_count;
    /* Other ways to draw the material, such as "normals". Each has its name as `id`, and no
     * passes of its own. */
    const struct kiln_material_info *passes;
    uint32_t pass_count;
    /* Why sprites of this material take one GL draw each, or NULL where they merge. */
    const char *unmerged_reason;
} kiln_material_info;

#endif

/* Styles as a catalogue describes them; stylize.h puts them to use. None of this needs GL. */
#ifndef KILN_STYLE_H
#define KILN_STYLE_H

#include <kiln/value.h>

#define KILN_MAX_EFFECT_PASSES 32
#define KILN_MAX_EFFECT_SCALE 4

/* Where in a scene's rendering an effect runs. Colour is floating point until the tonemap. */
typedef enum kiln_effect_stage {
    KILN_STAGE_AFTER_OPAQUE,
    KILN_STAGE_BEFORE_TRANSPARENT,
    KILN_STAGE_BEFORE_TONEMAP,
    KILN_STAGE_AFTER_TONEMAP,
} kiln_effect_stage;

/* What a pass can read. */
typedef enum kiln_input_source {
    KILN_INPUT_COLOR,   /* the scene, as the effect before left it */
    KILN_INPUT_DEPTH,   /* the scene's depth */
    KILN_INPUT_NORMALS, /* the scene's normals */
    KILN_INPUT_PASS,    /* what an earlier pass of this effect drew */
    KILN_INPUT_HISTORY, /* what a pass of this effect drew in the previous frame */
} kiln_input_source;

/* Feeds the sampler `key` of a pass's material. */
typedef struct kiln_effect_input {
    kiln_id key;
    kiln_input_source source;
    uint32_t pass; /* its index, for KILN_INPUT_PASS and KILN_INPUT_HISTORY; else 0 */
} kiln_effect_input;

/* One full-screen draw. */
typedef struct kiln_style_pass {
    kiln_id name;
    kiln_id material;
    float scale; /* of its output, against the screen; 1 in the last pass */
    const kiln_effect_input *inputs;
    uint32_t input_count;
} kiln_style_pass;

/* What a user may set. The range holds for each component. */
typedef struct kiln_style_parameter {
    kiln_id key;
    const char *description; /* or NULL */
    kiln_value default_value;
    double minimum, maximum;
} kiln_style_parameter;

/* Whether `value` fits. Fails with KILN_ERROR_WRONG_TYPE or, outside the range,
 * KILN_ERROR_ARGUMENT. */
KILN_API bool kiln_style_parameter_check(const kiln_style_parameter *parameter, kiln_value value,
                                         kiln_error *error);

typedef struct kiln_style_info {
    kiln_id id;
    const char *description; /* or NULL */
    kiln_effect_stage stage;
    int32_t priority; /* lower runs first */
    const kiln_style_parameter *parameters;
    uint32_t parameter_count;
    /* The post technique, in running order, ending with the pass that gives the result. */
    const kiln_style_pass *passes;
    uint32_t pass_count;
    kiln_id mesh_material; /* the mesh technique, or zeroed */
} kiln_style_info;

/* Whether any pass reads `source`: what the style needs of a scene. */
KILN_API bool kiln_style_reads(const kiln_style_info *style, kiln_input_source source);

/* Another look for a mesh, such as a style's mesh technique. In the forward pipeline its material's
 * passes, with their state, are drawn in place of the object's of the same name, and take the
 * object's values where key and type agree. */
typedef struct kiln_restyle {
    const struct kiln_material *material;
    const kiln_argument *arguments; /* over all other values, in its passes that have the key */
    uint32_t argument_count;
} kiln_restyle;

#endif

/* One table for each enum: its range, and each value's spelling in manifests and messages. */
#ifndef KILN_BASE_NAMES_H
#define KILN_BASE_NAMES_H

#include "runtime/base/kinds.h"

typedef struct kiln_names {
    const char *what;         /* such as "blend mode" */
    const char *const *words; /* by value */
    uint32_t count;
} kiln_names;

/* The spelling of `value`, or "invalid". */
const char *kiln_name(const kiln_names *names, uint32_t value);
bool kiln_name_find(const kiln_names *names, const char *word, uint32_t *value);
/* Fails with `code` if `value` is not of the enum. */
bool kiln_name_check(const kiln_names *names, uint32_t value, kiln_code code, kiln_error *error);

extern const kiln_names kiln_blend_names;
extern const kiln_names kiln_factor_names;
extern const kiln_names kiln_equation_names;
extern const kiln_names kiln_compare_names;
extern const kiln_names kiln_cull_names;
extern const kiln_names kiln_winding_names;
extern const kiln_names kiln_stencil_action_names;
extern const kiln_names kiln_filter_names;
extern const kiln_names kiln_mipmaps_names;
extern const kiln_names kiln_wrap_names;
extern const kiln_names kiln_anisotropy_names;
extern const kiln_names kiln_component_names;
extern const kiln_names kiln_layout_names;
extern const kiln_names kiln_topology_names;
extern const kiln_names kiln_semantic_names;
extern const kiln_names kiln_pixel_format_names;
extern const kiln_names kiln_color_space_names;
extern const kiln_names kiln_alpha_kind_names;
extern const kiln_names kiln_bleed_names;
extern const kiln_names kiln_codec_names;
extern const kiln_names kiln_property_type_names;
extern const kiln_names kiln_direction_names;
extern const kiln_names kiln_autotile_type_names;
extern const kiln_names kiln_effect_stage_names;
extern const kiln_names kiln_input_source_names;
extern const kiln_names kiln_object_shape_names;
extern const kiln_names kiln_layer_type_names;
extern const kiln_names kiln_map_orientation_names;
extern const kiln_names kiln_kind_names;

#endif

#include "runtime/base/names.h"

#include "runtime/base/checked.h"
#include "runtime/base/error.h"

#include <string.h>

const char *kiln_name(const kiln_names *names, uint32_t value) {
    return value < names->count ? names->words[value] : "invalid";
}

bool kiln_name_find(const kiln_names *names, const char *word, uint32_t *value) {
    for (uint32_t i = 0; i < names->count; i++) {
        if (strcmp(names->words[i], word) == 0) {
            *value = i;
            return true;
        }
    }
    return false;
}

bool kiln_name_check(const kiln_names *names, uint32_t value, kiln_code code, kiln_error *error) {
    return value < names->count ||
           kiln_fail(error, code, "%u is not a valid %s", (unsigned)value, names->what);
}

/* Each list is in the order of its enum. Catalogues store the values, so only add at the end. */
#define NAMES(name, what, ...)                                                                     \
    static const char *const name##_words[] = {__VA_ARGS__};                                       \
    const kiln_names kiln_##name##_names = {what, name##_words, KILN_COUNT(name##_words)}

NAMES(blend, "blend mode", "straight_alpha", "opaque", "premultiplied_alpha", "additive", "custom");
NAMES(factor, "blend factor", "zero", "one", "source_color", "one_minus_source_color",
      "source_alpha", "one_minus_source_alpha", "destination_color", "one_minus_destination_color",
      "destination_alpha", "one_minus_destination_alpha");
NAMES(equation, "blend equation", "add", "subtract", "reverse_subtract", "min", "max");
NAMES(compare, "comparison", "disabled", "less", "less_equal", "equal", "not_equal",
      "greater_equal", "greater", "always", "never");
NAMES(cull, "cull mode", "none", "front", "back");
NAMES(winding, "winding", "counter_clockwise", "clockwise");
NAMES(stencil_action, "stencil action", "keep", "zero", "replace", "increment", "increment_wrap",
      "decrement", "decrement_wrap", "invert");
NAMES(filter, "filter", "linear", "nearest");
NAMES(mipmaps, "mipmap filter", "linear", "nearest", "none");
NAMES(wrap, "wrap mode", "clamp_to_edge", "repeat", "mirrored_repeat");
NAMES(anisotropy, "anisotropy", "maximum_supported", "disabled");
NAMES(component, "component type", "float", "uint", "byte", "normalized_byte", "int", "short",
      "normalized_short", "signed_byte", "normalized_signed_byte", "signed_short",
      "normalized_signed_short");
NAMES(layout, "vertex layout", "position3_uv2", "position3_uv2_color4", "position3_normal3_uv2");
NAMES(topology, "topology", "triangles", "triangle_strip");
NAMES(semantic, "semantic", "custom", "projection", "view", "model", "alpha", "scale", "tint",
      "view_projection", "model_view", "model_view_projection");
NAMES(pixel_format, "pixel format", "rgba8", "rgba16f", "depth_stencil", "depth32f", "r8", "rg8",
      "r16f", "rg16f", "r32f", "rg32f", "rgba32f", "r11g11b10f", "r8ui", "rgba8ui", "r16ui",
      "rgba16ui", "r32ui", "rg32ui", "rgba32ui", "r8i", "rgba8i", "r16i", "rgba16i", "r32i",
      "rg32i", "rgba32i");
NAMES(color_space, "colour space", "srgb", "linear");
NAMES(alpha_kind, "alpha kind", "straight", "premultiplied", "opaque");
NAMES(bleed, "bleed", "default", "always", "never");
NAMES(codec, "codec", "lz4", "none", "small");
NAMES(property_type, "property type", "text", "integer", "number", "bool", "color", "file",
      "object", "map", "list");
NAMES(direction, "direction", "north", "north_east", "east", "south_east", "south", "south_west",
      "west", "north_west");
NAMES(autotile_type, "autotile type", "wang-corner", "wang-edge", "four-neighbor",
      "eight-neighbor");
NAMES(effect_stage, "stage", "after_opaque", "before_transparent", "before_tonemap",
      "after_tonemap");
NAMES(input_source, "input", "color", "depth", "normals", "pass", "history");
NAMES(object_shape, "shape", "rectangle", "ellipse", "capsule", "point", "polygon", "polyline",
      "tile", "text");
NAMES(layer_type, "layer type", "tiles", "objects", "image", "group");
NAMES(map_orientation, "map orientation", "orthogonal", "isometric", "staggered", "hexagonal");

#define KIND_WORD(kind, name) [kind] = #name,
NAMES(kind, "kind of asset", KILN_KINDS(KIND_WORD));

/* The switch is here to refuse a kiln_kind that KILN_KINDS lacks, whatever the build's flags. */
#ifdef __GNUC__
#pragma GCC diagnostic error "-Wswitch"
#endif
#define KIND_CASE(kind, name) case kind:
bool kiln_is_kind(kiln_kind kind) {
    switch (kind) {
        KILN_KINDS(KIND_CASE)
        return true;
    }
    return false;
}

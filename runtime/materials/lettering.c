#include "runtime/materials/lettering.h"

#include "runtime/base/checked.h"
#include "runtime/materials/pipeline.h"

#include <kiln/geometry.h>

/* How much of a pixel lies within `grown` of the edge. Past its spread a field says nothing, so the
 * blur of small text ends there. */
#define DISTANCE_COVER                                                                             \
    "float pixel_size(vec2 at) {\n"                                                                \
    "    vec4 steps = vec4(dFdx(at), dFdy(at));\n"                                                 \
    "    return sqrt(0.5 * dot(steps, steps));\n"                                                  \
    "}\n"                                                                                          \
    "float distance_cover(float alpha, float range, float grown, float pixel) {\n"                 \
    "    float depth = (2.0 * alpha - 1.0) * range + grown;\n"                                     \
    "    return clamp(depth / min(pixel, 2.0 * (range - grown)) + 0.5, 0.0, 1.0);\n"               \
    "}\n"

static const char distance_vertex[] =
    "#version 330 core\n"
    "layout(location = 0) in vec3 in_Position;\n"
    "layout(location = 1) in vec2 in_Texcoord;\n"
    "uniform mat4 projection;\n"
    "uniform mat4 view;\n"
    "uniform mat4 model;\n"
    "out vec4 place;\n"
    "void main() {\n"
    "    place = vec4(in_Position.xy, in_Texcoord);\n"
    "    gl_Position = projection * (view * (model * vec4(in_Position, 1.0)));\n"
    "}\n";

/* A `spread` of 0 is a colour glyph's. */
static const char distance_fragment[] =
    "#version 330 core\n"
    "uniform sampler2D image;\n"
    "uniform vec4 tint;\n"
    "uniform float spread;\n"
    "in vec4 place;\n"
    "out vec4 color;\n" DISTANCE_COVER "void main() {\n"
    "    vec4 texel = texture(image, place.zw);\n"
    "    float cover = distance_cover(texel.a, max(spread, 1.0), 0.0, pixel_size(place.xy));\n"
    "    color = tint * (spread > 0.0 ? vec4(1.0, 1.0, 1.0, cover) : texel);\n"
    "}\n";

/* Its inputs are a kiln_look_square's. A flipped square keeps its winding. */
static const char look_vertex[] =
    "#version 330 core\n"
    "layout(location = 0) in vec2 corner;\n"
    "layout(location = 1) in uvec4 square;\n"
    "layout(location = 2) in vec4 axes;\n"
    "layout(location = 3) in vec4 pivot;\n"
    /* GLSL ES has no arrays of inputs. */
    "layout(location = 4) in uvec4 listed4;\n"
    "layout(location = 5) in uvec4 listed5;\n"
    "layout(location = 6) in uvec4 listed6;\n"
    "layout(location = 7) in uvec4 listed7;\n"
    "layout(location = 8) in uvec4 listed8;\n"
    "layout(location = 9) in uvec4 listed9;\n"
    "layout(location = 10) in uvec4 listed10;\n"
    "layout(location = 11) in uvec4 listed11;\n"
    "layout(location = 12) in uvec4 listed12;\n"
    "layout(location = 13) in uvec4 listed13;\n"
    "layout(location = 14) in uvec4 listed14;\n"
    "layout(location = 15) in uvec4 listed15;\n"
    "uniform mat4 projection;\n"
    "uniform mat4 view;\n"
    "uniform mat4 whole_model;\n"
    "out vec2 place;\n"
    "flat out int count;\n"
    "flat out vec4 tint;\n"
    "flat out uvec4 glyphs[12];\n"
    "void main() {\n"
    "    int form = int(pivot.w);\n"
    "    vec2 flips = 1.0 - vec2(form << 1 & 2, form & 2);\n"
    "    place = (0.5 + (corner - 0.5) * flips) * float(form >> 6);\n"
    "    count = form >> 2 & 15;\n"
    "    tint = vec4(square.zzww >> uvec4(0u, 16u, 0u, 16u) & 65535u) / 4096.0;\n"
    "    glyphs = uvec4[](listed4, listed5, listed6, listed7, listed8, listed9,\n"
    "                     listed10, listed11, listed12, listed13, listed14, listed15);\n"
    "    vec2 position = mat2(axes) * ((vec2(ivec2(square.xy)) + place) * flips) + pivot.xy;\n"
    "    gl_Position = projection * (view * (whole_model * vec4(position, pivot.z, 1.0)));\n"
    "}\n";

/* A column of `traits` has a page's spread, and whether it is hinted, pixelated and premultiplied.
 * `lengths` has the shadow's offset and the outline's width. An outline of coverage is the most
 * that any texel within reach gives, whose own edge is taken to lie as far out as it is covered.
 * The nudge settles a place halfway between pixels as materials/snap.c does. */
static const char look_fragment[] =
    "#version 330 core\n"
    "uniform sampler2D page0, page1, page2, page3;\n"
    "uniform mat4 traits;\n"
    "uniform vec3 lengths;\n"
    "uniform vec4 outline_color, shadow_color;\n"
    "in vec2 place;\n"
    "flat in int count;\n"
    "flat in vec4 tint;\n"
    "flat in uvec4 glyphs[12];\n"
    "out vec4 color;\n"
    "int page;\n"
    "vec2 origin, size, texel_size;\n"
    "vec4 trait;\n"
    "float pixel;\n" DISTANCE_COVER "vec4 read(vec2 at) {\n"
    "    vec2 inside = clamp(at, vec2(0.5), size - 0.5), part = max(1.0 - abs(at - inside), 0.0);\n"
    "    at = (origin + inside) * texel_size;\n"
    "    vec4 texel = page == 0 ? textureLod(page0, at, 0.0) : page == 1 ? textureLod(page1, at, "
    "0.0)\n"
    "               : page == 2 ? textureLod(page2, at, 0.0) : textureLod(page3, at, 0.0);\n"
    "    return vec4(texel.rgb / (trait.w > 0.0 ? max(texel.a, 1e-4) : 1.0),\n"
    "                texel.a * part.x * part.y);\n"
    "}\n"
    "float silhouette(vec2 at) {\n"
    "    float width = trait.x > 0.0 ? 0.0 : min(lengths.z, 8.0), most = 0.0;\n"
    "    vec2 from = max(vec2(-ceil(width)), ceil(-0.5 - at));\n"
    "    vec2 to = min(vec2(ceil(width)), floor(size + 0.5 - at));\n"
    "    for (float y = from.y; y <= to.y && most < 1.0; y++) {\n"
    "        for (float x = from.x; x <= to.x; x++) {\n"
    "            float alpha = read(at + vec2(x, y)).a, spare = width - length(vec2(x, y));\n"
    "            float blocky = spare > -0.5 ? alpha : 0.0;\n"
    "            most = max(most, trait.z > 0.0 ? blocky : min(spare + alpha, 4.0 * alpha));\n"
    "        }\n"
    "    }\n"
    "    return trait.x > 0.0 ? distance_cover(most, trait.x, lengths.z, pixel) : min(most, 1.0);\n"
    "}\n"
    "void main() {\n"
    "    pixel = pixel_size(place);\n"
    "    vec2 across = abs(dFdx(place));\n"
    "    bool whole = abs(pixel - 1.0) < 1e-3 && min(across.x, across.y) < 1e-3;\n"
    "    vec4 letters = vec4(0.0);\n"
    "    float weight = 1e-6, bare = 1.0, outlined = 0.0;\n"
    "    vec2 behind = vec2(0.0);\n"
    "    for (int i = 0; i < count; i++) {\n"
    "        uvec4 glyph = glyphs[i];\n"
    "        page = int(glyph.z >> 24 & 3u);\n"
    "        trait = traits[page];\n"
    "        texel_size = 1.0 / vec2(page == 0 ? textureSize(page0, 0)\n"
    "            : page == 1 ? textureSize(page1, 0)\n"
    "            : page == 2 ? textureSize(page2, 0) : textureSize(page3, 0));\n"
    "        origin = vec2(glyph.xy & 16383u);\n"
    "        size = vec2(uvec2(glyph.z, glyph.z >> 12) & 4095u);\n"
    "        vec4 ink = vec4(uvec4(glyph.w) >> uvec4(0u, 8u, 16u, 24u) & 255u) / 255.0;\n"
    "        ink.rgb = glyph.z >> 26 != 0u ? vec3(1.0) : ink.rgb * tint.rgb;\n"
    "        vec4 at = place.xyxy - vec2(ivec2(glyph.xy >> 14) - (1 << 17)).xyxy / 32.0;\n"
    "        at.zw -= lengths.xy;\n"
    "        at = trait.z > 0.0 || (trait.y > 0.0 && whole) ? floor(at + 0.004) + 0.5 : at;\n"
    "        vec4 texel = read(at.xy);\n"
    "        float cover = trait.x > 0.0 ? distance_cover(texel.a, trait.x, 0.0, pixel) : "
    "texel.a;\n"
    "        letters += cover * ink.a * vec4(ink.rgb * texel.rgb, 1.0);\n"
    "        weight += cover;\n"
    "        bare *= 1.0 - cover;\n"
    "        vec2 shapes = vec2(0.0);\n"
    "        if (bare * outline_color.a > 0.0) shapes.x = silhouette(at.xy);\n"
    "        outlined = max(outlined, shapes.x);\n"
    "        bool hidden = outlined * outline_color.a >= 1.0;\n"
    "        if (bare * shadow_color.a > 0.0 && !hidden) shapes.y = silhouette(at.zw);\n"
    "        behind = max(behind, shapes * ink.a);\n"
    "    }\n"
    "    behind *= bare * vec2(outline_color.a, shadow_color.a * (1.0 - outlined * "
    "outline_color.a));\n"
    "    vec4 sum = letters * ((1.0 - bare) / weight) + behind.x * vec4(outline_color.rgb, 1.0) +\n"
    "               behind.y * vec4(shadow_color.rgb, 1.0);\n"
    "    if (sum.a <= 0.0) discard;\n"
    "    color = vec4(sum.rgb / sum.a, sum.a * tint.a);\n"
    "}\n";

typedef struct own_parameter {
    const char *name;
    kiln_type type;
    kiln_semantic semantic;
} own_parameter;

static const own_parameter parameters[] = {
    {"image", KILN_TYPE_SAMPLER2D, KILN_SEMANTIC_CUSTOM},
    {"spread", KILN_TYPE_FLOAT, KILN_SEMANTIC_ALPHA}, /* so that it may differ within a draw */
    {"model", KILN_TYPE_MAT4, KILN_SEMANTIC_MODEL},
    {"tint", KILN_TYPE_VEC4, KILN_SEMANTIC_TINT},
    /* Both have these two. */
    {"projection", KILN_TYPE_MAT4, KILN_SEMANTIC_PROJECTION},
    {"view", KILN_TYPE_MAT4, KILN_SEMANTIC_VIEW},
    /* The rest are a look's. */
    {"traits", KILN_TYPE_MAT4, KILN_SEMANTIC_CUSTOM}, /* at KILN_LOOK_TRAITS */
    {"page0", KILN_TYPE_SAMPLER2D, KILN_SEMANTIC_CUSTOM},
    {"page1", KILN_TYPE_SAMPLER2D, KILN_SEMANTIC_CUSTOM},
    {"page2", KILN_TYPE_SAMPLER2D, KILN_SEMANTIC_CUSTOM},
    {"page3", KILN_TYPE_SAMPLER2D, KILN_SEMANTIC_CUSTOM},
    {"whole_model", KILN_TYPE_MAT4, KILN_SEMANTIC_CUSTOM},
    {"lengths", KILN_TYPE_VEC3, KILN_SEMANTIC_CUSTOM},
    {"outline_color", KILN_TYPE_VEC4, KILN_SEMANTIC_CUSTOM},
    {"shadow_color", KILN_TYPE_VEC4, KILN_SEMANTIC_CUSTOM},
};

enum {
    FIRST_SHARED = 4,
    PAST_SHARED = 6
};

static kiln_material *create_material(kiln_device *device, const kiln_program_info *source,
                                      kiln_layout layout, uint32_t first, uint32_t end,
                                      kiln_error *error) {
    kiln_parameter taken[KILN_COUNT(parameters)];
    for (uint32_t i = first; i < end; i++) {
        const own_parameter *own = &parameters[i];
        taken[i - first] = (kiln_parameter){kiln_id_of(own->name), own->type, own->name,
                                            .semantic = own->semantic};
    }
    const kiln_contract contract = {layout, KILN_TOPOLOGY_TRIANGLE_STRIP, .parameters = taken,
                                    .parameter_count = end - first};
    kiln_program *program = kiln_program_create_deferred(device, source, error);
    kiln_pipeline *pipeline = program ? kiln_pipeline_create(program, &contract, error) : NULL;
    kiln_material_options options = {.name = source->id.text, .pipeline = pipeline};
    kiln_material *material = pipeline ? kiln_material_create(&options, error) : NULL;
    kiln_release(pipeline);
    kiln_release(program);
    return material;
}

bool kiln_lettering_start(kiln_device *device, kiln_error *error) {
    static const float corners[] = {0, 0, 1, 0, 0, 1, 1, 1};
    static const kiln_attribute attributes[] = {
        {"corner", .count = 2},
        {"square", 4, KILN_COMPONENT_UINT, .per_instance = true},
        {"axes", 4, .per_instance = true},
        {"pivot", 4, .per_instance = true},
        {"listed", 4, KILN_COMPONENT_UINT, true, .array_size = KILN_LOOK_GLYPHS},
    };
    const kiln_mesh square = {{attributes, KILN_COUNT(attributes)},
                              KILN_TOPOLOGY_TRIANGLE_STRIP,
                              .vertices = {corners, sizeof corners}};
    const kiln_program_info distance = {kiln_id_of("built-in distance field"),
                                        .vertex.glsl = distance_vertex,
                                        .fragment.glsl = distance_fragment};
    const kiln_program_info look = {kiln_id_of("built-in look"), .vertex.glsl = look_vertex,
                                    .fragment.glsl = look_fragment};
    device->distance_material =
        create_material(device, &distance, (kiln_layout){0}, 0, PAST_SHARED, error);
    if (device->distance_material) {
        device->look_material = create_material(device, &look, square.layout, FIRST_SHARED,
                                                KILN_COUNT(parameters), error);
    }
    if (device->look_material) {
        device->look_square = kiln_geometry_create(device, &square, error);
    }
    return device->look_square != NULL;
}

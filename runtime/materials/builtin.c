/* What every device starts with: a white pixel, the material of sprites that name none, and that of
 * shapes. */
#include "runtime/base/checked.h"
#include "runtime/materials/lettering.h"

#include <kiln/texture.h>

static const char vertex[] =
    "#version 330 core\n"
    "layout(location = 0) in vec3 in_Position;\n"
    "layout(location = 1) in vec2 in_Texcoord;\n"
    "uniform mat4 projection;\n"
    "uniform mat4 view;\n"
    "uniform mat4 model;\n"
    "uniform vec4 tint;\n"
    "uniform bool premultiplied;\n"
    "out vec2 uv;\n"
    "flat out vec4 factor;\n"
    "void main() {\n"
    "    uv = in_Texcoord;\n"
    "    factor = premultiplied ? vec4(tint.rgb * tint.a, tint.a) : tint;\n"
    "    gl_Position = projection * (view * (model * vec4(in_Position, 1.0)));\n"
    "}\n";

static const char fragment[] = "#version 330 core\n"
                               "uniform sampler2D image;\n"
                               "in vec2 uv;\n"
                               "flat in vec4 factor;\n"
                               "out vec4 color;\n"
                               "void main() {\n"
                               "    color = texture(image, uv) * factor;\n"
                               "}\n";

static const char shape_vertex[] =
    "#version 330 core\n"
    "layout(location = 0) in vec3 in_Position;\n"
    "uniform mat4 projection;\n"
    "uniform mat4 view;\n"
    "uniform mat4 model;\n"
    "out vec2 place;\n"
    "void main() {\n"
    "    place = in_Position.xy;\n"
    "    gl_Position = projection * (view * (model * vec4(in_Position, 1.0)));\n"
    "}\n";

/* A `ring` of 0 keeps the whole quad. Any other keeps a circle of radius 1: it is 1 plus the radius
 * of the hole, negated for crisp edges. */
static const char shape_fragment[] =
    "#version 330 core\n"
    "uniform vec4 tint;\n"
    "uniform float ring;\n"
    "in vec2 place;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    float radius = length(place), hole = abs(ring) - 1.0;\n"
    "    vec2 outward = radius > 0.0 ? place / radius : vec2(1.0, 0.0);\n"
    "    float pixel = length(vec2(dot(outward, dFdx(place)), dot(outward, dFdy(place))));\n"
    "    vec2 depth = vec2(1.0, hole > 0.0 ? hole : -1e9) - radius;\n"
    "    vec2 inside = ring < 0.0 ? step(0.0, depth) : clamp(depth / pixel + 0.5, 0.0, 1.0);\n"
    "    float cover = ring == 0.0 ? 1.0 : inside.x - inside.y;\n"
    "    if (cover <= 0.0) discard;\n"
    "    color = vec4(tint.rgb, tint.a * cover);\n"
    "}\n";

/* It takes the camera, the model and the tint, and one or two parameters of its own. */
static kiln_material *create_material(const kiln_program *program, kiln_blend blend,
                                      const kiln_parameter *own, uint32_t own_count,
                                      kiln_error *error) {
    const kiln_parameter parameters[] = {
        {kiln_id_of("projection"), KILN_TYPE_MAT4, "projection",
         .semantic = KILN_SEMANTIC_PROJECTION},
        {kiln_id_of("view"), KILN_TYPE_MAT4, "view", .semantic = KILN_SEMANTIC_VIEW},
        {kiln_id_of("model"), KILN_TYPE_MAT4, "model", .semantic = KILN_SEMANTIC_MODEL},
        {kiln_id_of("tint"), KILN_TYPE_VEC4, "tint", .semantic = KILN_SEMANTIC_TINT},
        own[0],
        own[own_count - 1],
    };
    const kiln_contract contract = {
        .topology = KILN_TOPOLOGY_TRIANGLE_STRIP,
        .state.blend = blend,
        .parameters = parameters,
        .parameter_count = 4 + own_count,
    };
    kiln_pipeline *pipeline = kiln_pipeline_create(program, &contract, error);
    kiln_material_options options = {.name = "built-in", .pipeline = pipeline};
    kiln_material *material = pipeline ? kiln_material_create(&options, error) : NULL;
    kiln_release(pipeline);
    return material;
}

static kiln_material *create_for_sprites(const kiln_program *program, bool premultiplied,
                                         kiln_error *error) {
    const kiln_parameter own[] = {
        {kiln_id_of("image"), KILN_TYPE_SAMPLER2D, .uniform = "image"},
        {kiln_id_of("premultiplied"), KILN_TYPE_BOOL, "premultiplied",
         .default_value = kiln_bool(premultiplied)},
    };
    return create_material(
        program, premultiplied ? KILN_BLEND_PREMULTIPLIED_ALPHA : KILN_BLEND_STRAIGHT_ALPHA, own,
        KILN_COUNT(own), error);
}

/* The ring goes as the alpha, which may differ between the quads of one draw. */
static kiln_material *create_for_shapes(kiln_device *device, kiln_error *error) {
    const kiln_program_info source = {kiln_id_of("built-in shapes"), .vertex.glsl = shape_vertex,
                                      .fragment.glsl = shape_fragment};
    const kiln_parameter ring = {kiln_id_of("ring"), KILN_TYPE_FLOAT, "ring",
                                 .semantic = KILN_SEMANTIC_ALPHA};
    kiln_program *program = kiln_program_create(device, &source, error);
    kiln_material *material =
        program ? create_material(program, KILN_BLEND_STRAIGHT_ALPHA, &ring, 1, error) : NULL;
    kiln_release(program);
    return material;
}

bool kiln_device_start(kiln_device *device, kiln_error *error) {
    static const uint8_t white[] = {255, 255, 255, 255};
    const kiln_texture_options texture = {"white", 1, 1, .pixels = {white, sizeof white}};
    const kiln_program_info source = {kiln_id_of("built-in"), .vertex.glsl = vertex,
                                      .fragment.glsl = fragment};
    device->white = kiln_texture_create(device, &texture, error);
    kiln_program *program = device->white ? kiln_program_create(device, &source, error) : NULL;
    if (program) {
        device->sprite_material = create_for_sprites(program, false, error);
    }
    if (device->sprite_material) {
        device->premultiplied_sprite_material = create_for_sprites(program, true, error);
    }
    kiln_release(program);
    if (device->premultiplied_sprite_material) {
        device->shape_material = create_for_shapes(device, error);
    }
    return device->shape_material && kiln_lettering_start(device, error);
}

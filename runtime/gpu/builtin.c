/* What every device starts with: a white pixel, and the material of sprites that name none. */
#include "runtime/base/checked.h"
#include "runtime/gpu/device.h"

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

static kiln_material *create_material(const kiln_program *program, bool premultiplied,
                                      kiln_error *error) {
    const kiln_parameter parameters[] = {
        {kiln_id_of("projection"), KILN_TYPE_MAT4, "projection",
         .semantic = KILN_SEMANTIC_PROJECTION},
        {kiln_id_of("view"), KILN_TYPE_MAT4, "view", .semantic = KILN_SEMANTIC_VIEW},
        {kiln_id_of("model"), KILN_TYPE_MAT4, "model", .semantic = KILN_SEMANTIC_MODEL},
        {kiln_id_of("tint"), KILN_TYPE_VEC4, "tint", .semantic = KILN_SEMANTIC_TINT},
        {kiln_id_of("image"), KILN_TYPE_SAMPLER2D, .uniform = "image"},
        {kiln_id_of("premultiplied"), KILN_TYPE_BOOL, "premultiplied",
         .default_value = kiln_bool(premultiplied)},
    };
    const kiln_contract contract = {
        .topology = KILN_TOPOLOGY_TRIANGLE_STRIP,
        .state.blend = premultiplied ? KILN_BLEND_PREMULTIPLIED_ALPHA : KILN_BLEND_STRAIGHT_ALPHA,
        .parameters = parameters,
        .parameter_count = KILN_COUNT(parameters),
    };
    kiln_pipeline *pipeline = kiln_pipeline_create(program, &contract, error);
    kiln_material_options options = {.name = "built-in", .pipeline = pipeline};
    kiln_material *material = pipeline ? kiln_material_create(&options, error) : NULL;
    kiln_release(pipeline);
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
        device->sprite_material = create_material(program, false, error);
    }
    if (device->sprite_material) {
        device->premultiplied_sprite_material = create_material(program, true, error);
    }
    kiln_release(program);
    return device->premultiplied_sprite_material != NULL;
}

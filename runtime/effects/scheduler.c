/* A scheduler's life, and the two shaders that it brings itself. */
#include "runtime/base/checked.h"
#include "runtime/effects/run.h"
#include "runtime/gpu/device.h"

#include <math.h>

#define HEAD                                                                                       \
    "#version 330 core\n"                                                                          \
    "uniform sampler2D image;\n"                                                                   \
    "in vec2 uv;\n"                                                                                \
    "out vec4 color;\n"

static const char copy_glsl[] = HEAD "void main() { color = texture(image, uv); }\n";

/* `curve` is a kiln_tonemap. The upper bound keeps infinity out of the divisions. */
static const char tonemap_glsl[] =
    HEAD "uniform int curve;\n"
         "uniform float exposure;\n"
         "uniform bool srgb;\n"
         "void main() {\n"
         "    vec4 scene = texture(image, uv);\n"
         "    vec3 x = clamp(scene.rgb * exposure, 0.0, 65504.0);\n"
         "    if (curve == 1) x = x / (1.0 + x);\n"
         "    if (curve == 2) x = x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14);\n"
         "    x = min(x, 1.0);\n"
         "    if (srgb) x = mix(12.92 * x, 1.055 * pow(x, vec3(1.0 / 2.4)) - 0.055,\n"
         "                      step(0.0031308, x));\n"
         "    color = vec4(x, clamp(scene.a, 0.0, 1.0));\n"
         "}\n";

static kiln_material *create_material(kiln_device *device, const char *name, const char *fragment,
                                      const kiln_parameter *parameters, uint32_t count,
                                      kiln_error *error) {
    const kiln_program_info source = {kiln_id_of(name), .vertex.glsl = KILN_EFFECT_VERTEX_GLSL,
                                      .fragment.glsl = fragment};
    const kiln_contract contract = {
        .state.blend = KILN_BLEND_OPAQUE, .parameters = parameters, .parameter_count = count};
    kiln_program *program = kiln_program_create(device, &source, error);
    kiln_pipeline *pipeline = program ? kiln_pipeline_create(program, &contract, error) : NULL;
    const kiln_material_options options = {.name = name, .pipeline = pipeline};
    kiln_material *material = pipeline ? kiln_material_create(&options, error) : NULL;
    kiln_release(pipeline);
    kiln_release(program);
    return material;
}

static bool equip(kiln_scheduler *scheduler, kiln_device *device, kiln_error *error) {
    static const float corners[] = {-1, -1, 0, 0, 0, 3, -1, 0, 2, 0, -1, 3, 0, 0, 2};
    const kiln_parameter parameters[] = {
        {kiln_id_of(KILN_BUILTIN_INPUT), KILN_TYPE_SAMPLER2D, .uniform = "image"},
        {kiln_id_of("curve"), KILN_TYPE_INT, .uniform = "curve"},
        {kiln_id_of("exposure"), KILN_TYPE_FLOAT, .uniform = "exposure"},
        {kiln_id_of("srgb"), KILN_TYPE_BOOL, .uniform = "srgb"},
    };
    scheduler->triangle =
        kiln_geometry_create(device, &(kiln_mesh){.vertices = {corners, sizeof corners}}, error);
    if (scheduler->triangle) {
        scheduler->copy = create_material(device, "copy", copy_glsl, parameters, 1, error);
    }
    if (scheduler->copy) {
        scheduler->tonemap = create_material(device, "tonemap", tonemap_glsl, parameters,
                                             KILN_COUNT(parameters), error);
    }
    return scheduler->tonemap != NULL;
}

kiln_scheduler *kiln_scheduler_create(kiln_device *device, kiln_error *error) {
    if (!kiln_device_enter(device, error)) {
        return NULL;
    }
    kiln_scheduler *scheduler = kiln_allocate(&device->allocator, 1, sizeof *scheduler, error);
    if (!scheduler) {
        return NULL;
    }
    scheduler->targets.device = kiln_object_retain(device);
    scheduler->time_ms = NAN;
    if (!equip(scheduler, device, error)) {
        kiln_scheduler_destroy(scheduler);
        return NULL;
    }
    return scheduler;
}

void kiln_scheduler_destroy(kiln_scheduler *scheduler) {
    if (!scheduler) {
        return;
    }
    kiln_device *device = scheduler->targets.device;
    kiln_targets_free(&scheduler->targets);
    kiln_release(scheduler->triangle);
    kiln_release(scheduler->copy);
    kiln_release(scheduler->tonemap);
    kiln_buffer_free(&scheduler->arguments, &device->allocator);
    kiln_free(&device->allocator, scheduler);
    kiln_object_release(device);
}

void kiln_scheduler_forget(kiln_scheduler *scheduler) {
    if (scheduler) {
        kiln_targets_forget_history(&scheduler->targets);
    }
}

kiln_scheduler_statistics kiln_scheduler_get_statistics(const kiln_scheduler *scheduler) {
    return scheduler ? kiln_targets_count(&scheduler->targets) : (kiln_scheduler_statistics){0};
}

#include "runtime/gpu/backend.h"
#include "runtime/materials/pipeline.h"
#include "runtime/materials/stages.h"

#include <stdio.h>
#include <string.h>

static bool explain_adaptation(kiln_error *error) {
    if (error && error->code == KILN_ERROR_SHADER) {
        size_t length = strlen(error->message);
        snprintf(error->message + length, sizeof error->message - length, "%s",
                 " (on OpenGL ES, write what is also GLSL ES 3.00, or give es_vertex and "
                 "es_fragment)");
    }
    return false;
}

static bool build(kiln_program *program, const kiln_program_info *info, kiln_error *error) {
    kiln_device *device = program->resource.device;
    kiln_arena *arena = &program->resource.arena;
    bool adapted = false;
    program->info = kiln_stages_choose(device, info, arena, &adapted, error);
    program->serial = atomic_fetch_add(&device->serial, 1);
    if (!program->info ||
        !kiln_outputs_read(program->info->fragment.glsl, arena, &program->outputs, error)) {
        return false;
    }
    if (program->deferred) {
        program->outputs.items->location = 0;
        program->outputs.items->length = 1;
    }
    return program->deferred || device->backend->create_program(program, error) ||
           (adapted && explain_adaptation(error));
}

static kiln_program *create(kiln_device *device, const kiln_program_info *info, bool deferred,
                            kiln_error *error) {
    if (!kiln_have(info, "the program's info", error) || !kiln_device_enter(device, error)) {
        return NULL;
    }
    kiln_program *program =
        kiln_resource_new(device, KILN_RESOURCE_PROGRAM, sizeof *program, info->id.text, error);
    if (!program) {
        return NULL;
    }
    program->deferred = deferred;
    return kiln_resource_finish(&program->resource, build(program, info, error), error);
}

kiln_program *kiln_program_create(kiln_device *device, const kiln_program_info *info,
                                  kiln_error *error) {
    return create(device, info, false, error);
}

kiln_program *kiln_program_create_deferred(kiln_device *device, const kiln_program_info *info,
                                           kiln_error *error) {
    return create(device, info, true, error);
}

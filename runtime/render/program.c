#include "runtime/format/record.h"
#include "runtime/render/backend.h"

/* An editor's byte-order mark comes along when a host reads its own files; no driver takes it. */
static void skip_byte_order_mark(kiln_stage *stage) {
    if (strncmp(stage->glsl, "\xEF\xBB\xBF", 3) == 0) {
        stage->glsl += 3;
    }
}

static bool build(kiln_program *program, const kiln_program_info *info, kiln_error *error) {
    kiln_device *device = program->resource.device;
    bool has_vertex = info->vertex.glsl && info->vertex.glsl[0];
    if (!has_vertex || !info->fragment.glsl || !info->fragment.glsl[0]) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "its %s stage is empty",
                         has_vertex ? "fragment" : "vertex");
    }
    if (info->glsl_version > device->info.glsl_version) {
        return kiln_fail(error, KILN_ERROR_VERSION, "it needs GLSL %u, and the driver has %u",
                         info->glsl_version, device->info.glsl_version);
    }
    kiln_program_info *copy =
        kiln_record_copy(&kiln_program_record, info, &program->resource.arena, error);
    if (!copy) {
        return false;
    }
    skip_byte_order_mark(&copy->vertex);
    skip_byte_order_mark(&copy->fragment);
    program->info = copy;
    program->serial = atomic_fetch_add(&device->serial, 1);
    return device->backend->create_program(program, error);
}

kiln_program *kiln_program_create(kiln_device *device, const kiln_program_info *info,
                                  kiln_error *error) {
    if (!kiln_given(info, "the program's info", error) || !kiln_device_enter(device, error)) {
        return NULL;
    }
    kiln_program *program =
        kiln_resource_new(device, KILN_RESOURCE_PROGRAM, sizeof *program, info->id.text, error);
    return program ? kiln_resource_finish(&program->resource, build(program, info, error), error)
                   : NULL;
}

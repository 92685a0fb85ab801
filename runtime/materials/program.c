#include "runtime/format/record.h"
#include "runtime/gpu/backend.h"
#include "runtime/materials/pipeline.h"

#include <stdio.h>

/* An editor's byte-order mark comes along when a host reads its own files; no driver takes it. */
static void skip_byte_order_mark(kiln_stage *stage) {
    if (strncmp(stage->glsl, "\xEF\xBB\xBF", 3) == 0) {
        stage->glsl += 3;
    }
}

/* Puts the author's file and line before the error, if this stage asks for that version. */
static bool locate_version(const kiln_stage *stage, uint32_t version, kiln_error *error) {
    uint32_t number = 1;
    for (const char *line = stage->glsl; *line; number++) {
        size_t length = strcspn(line, "\n");
        char start[64], asked[16], wanted[16];
        snprintf(start, sizeof start, "%.*s", (int)(length < 63 ? length : 63), line);
        snprintf(wanted, sizeof wanted, "%u", version);
        const char *file;
        if (sscanf(start, " # version %15[0-9]", asked) == 1 && strcmp(asked, wanted) == 0 &&
            kiln_stage_locate(stage, number, &file, &number)) {
            kiln_blame_line(error, file, number);
            return true;
        }
        line += length + (line[length] == '\n');
    }
    return false;
}

static bool build(kiln_program *program, const kiln_program_info *info, kiln_error *error) {
    kiln_device *device = program->resource.device;
    bool has_vertex = info->vertex.glsl && info->vertex.glsl[0];
    if (!has_vertex || !info->fragment.glsl || !info->fragment.glsl[0]) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "its %s stage is empty",
                         has_vertex ? "fragment" : "vertex");
    }
    if (info->glsl_version > device->info.glsl_version) {
        kiln_fail(error, KILN_ERROR_VERSION, "it needs GLSL %u, and the driver has %u",
                  info->glsl_version, device->info.glsl_version);
        if (!locate_version(&info->vertex, info->glsl_version, error)) {
            locate_version(&info->fragment, info->glsl_version, error);
        }
        return false;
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
    if (!kiln_outputs_read(copy->fragment.glsl, &program->resource.arena, &program->outputs,
                           error)) {
        return false;
    }
    if (program->deferred) {
        program->outputs.items->location = 0;
        program->outputs.items->length = 1;
    }
    return program->deferred || device->backend->create_program(program, error);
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

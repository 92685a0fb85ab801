#include "runtime/materials/stages.h"

#include "runtime/assets/check.h"
#include "runtime/assets/glsl/version.h"
#include "runtime/format/record.h"
#include "runtime/materials/pipeline.h"

#include <stdio.h>

/* As precise as desktop GLSL. */
static const char es_head[] =
    "#version 300 es\n"
    "precision highp float; precision highp int;\n"
    "precision highp sampler2D; precision highp isampler2D; precision highp usampler2D;\n"
    "precision highp sampler3D; precision highp isampler3D; precision highp usampler3D;\n"
    "precision highp samplerCube; precision highp isamplerCube; precision highp usamplerCube;\n"
    "precision highp sampler2DArray; precision highp isampler2DArray;\n"
    "precision highp usampler2DArray; precision highp sampler2DShadow;\n"
    "precision highp samplerCubeShadow; precision highp sampler2DArrayShadow;\n";

bool kiln_stages_check_target(const kiln_device *device, const kiln_program_info *baked,
                              kiln_error *error) {
    bool es = device->info.es;
    return kiln_stage_has_text(es ? &baked->es_vertex : &baked->vertex) ||
           kiln_fail(error, KILN_ERROR_VERSION,
                     "it was not baked for %s; build its catalogue with --target %s",
                     es ? "OpenGL ES and WebGL" : "desktop OpenGL", es ? "es" : "gl");
}

/* Puts the author's file and line before the error, if this stage asks for that version. */
static bool locate_version(const kiln_stage *stage, uint32_t version, kiln_error *error) {
    kiln_glsl_version stated = kiln_glsl_read_version(stage->glsl);
    const char *file;
    if (stated.number != (long)version ||
        !kiln_stage_locate(stage, stated.line, &file, &stated.line)) {
        return false;
    }
    kiln_blame_line(error, file, stated.line);
    return true;
}

static bool check_version(const kiln_device *device, const kiln_program_info *info,
                          kiln_error *error) {
    if (info->glsl_version <= device->info.glsl_version) {
        return true;
    }
    kiln_fail(error, KILN_ERROR_VERSION, "it needs GLSL %u, and the driver has %u",
              info->glsl_version, device->info.glsl_version);
    if (!locate_version(&info->vertex, info->glsl_version, error)) {
        locate_version(&info->fragment, info->glsl_version, error);
    }
    return false;
}

/* Its lines keep their numbers. */
static bool adapt(kiln_stage *stage, kiln_arena *arena, bool *adapted, kiln_error *error) {
    kiln_glsl_version stated = kiln_glsl_read_version(stage->glsl);
    if (stated.es) {
        return true;
    }
    size_t size = sizeof es_head + sizeof "#line 4294967295\n" + strlen(stated.end);
    char *text = kiln_arena_allocate(arena, size, 1, error);
    if (text) {
        snprintf(text, size, "%s#line %u\n%s", es_head, stated.line ? stated.line : 1, stated.end);
    }
    stage->glsl = text;
    *adapted = true;
    return text != NULL;
}

/* An editor's byte-order mark comes along when a host reads its own files; no driver takes it. */
static bool take(kiln_stage *stage, const char *which, kiln_error *error) {
    if (!kiln_stage_has_text(stage)) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "its %s stage is empty", which);
    }
    stage->glsl += strncmp(stage->glsl, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    return true;
}

const kiln_program_info *kiln_stages_choose(const kiln_device *device,
                                            const kiln_program_info *info, kiln_arena *arena,
                                            bool *adapted, kiln_error *error) {
    bool es = device->info.es;
    kiln_program_info chosen = *info;
    chosen.vertex = es && kiln_stage_has_text(&info->es_vertex) ? info->es_vertex : info->vertex;
    chosen.fragment =
        es && kiln_stage_has_text(&info->es_fragment) ? info->es_fragment : info->fragment;
    chosen.es_vertex = chosen.es_fragment = (kiln_stage){0};
    if ((kiln_is_baked(info) && !kiln_stages_check_target(device, info, error)) ||
        !take(&chosen.vertex, "vertex", error) || !take(&chosen.fragment, "fragment", error) ||
        !(es || check_version(device, &chosen, error))) {
        return NULL;
    }
    kiln_program_info *copy = kiln_record_copy(&kiln_program_record, &chosen, arena, error);
    bool ready = copy && (!es || (adapt(&copy->vertex, arena, adapted, error) &&
                                  adapt(&copy->fragment, arena, adapted, error)));
    return ready ? copy : NULL;
}

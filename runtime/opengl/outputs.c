#include "runtime/opengl/outputs.h"

#include <stdio.h>

/* GLSL allows no longer identifier. */
enum {
    ELEMENT_NAME_SIZE = 1024 + sizeof "[0]"
};

static bool has_element(const GladGLContext *api, GLuint linked, const kiln_output *output) {
    char element[ELEMENT_NAME_SIZE];
    snprintf(element, sizeof element, "%s[%u]", output->name, output->length);
    return api->GetFragDataLocation(linked, element) >= 0;
}

bool kiln_gl_find_outputs(kiln_program *program, GLuint linked) {
    const kiln_gl *gl = kiln_gl_of(program);
    const GladGLContext *api = &gl->api;
    for (uint32_t i = 0; i < program->outputs.count; i++) {
        kiln_output *output = &program->outputs.items[i];
        output->location = api->GetFragDataLocation(linked, output->name);
        /* The second source of a blend shares its location, and reaches no colour. */
        output->length =
            output->location >= 0 &&
            !(gl->has.bound_outputs && api->GetFragDataIndex(linked, output->name) > 0);
        while (output->length && output->length < KILN_MAX_COLORS &&
               has_element(api, linked, output)) {
            output->length++;
        }
    }
    return kiln_outputs_place(&program->outputs);
}

void kiln_gl_bind_outputs(const kiln_program *program, GLuint unlinked) {
    const kiln_gl *gl = kiln_gl_of(program);
    for (uint32_t i = 0; gl->has.bound_outputs && i < program->outputs.count; i++) {
        const kiln_output *output = &program->outputs.items[i];
        if (!output->placed && (uint32_t)output->location < KILN_MAX_COLORS) {
            gl->api.BindFragDataLocation(unlinked, (GLuint)output->location, output->name);
        }
    }
}

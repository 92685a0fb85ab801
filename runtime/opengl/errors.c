/* GL's errors, and finding out that a context is not current, or has been lost. */
#include "runtime/opengl/context.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_PENDING_ERRORS = 8, /* a lost context may report its error for ever */
    CONTEXT_LOST_WEBGL = 0x9242,
};

/* Gives the first. A loss is remembered, since WebGL tells of it only once. */
static GLenum take_errors(const kiln_gl *gl) {
    GLenum first = GL_NO_ERROR;
    GLenum code = GL_NO_ERROR;
    for (int i = 0; i < MOST_PENDING_ERRORS && (code = gl->api.GetError()) != GL_NO_ERROR; i++) {
        first = first ? first : code;
        gl->device->lost |= code == GL_CONTEXT_LOST || code == CONTEXT_LOST_WEBGL;
    }
    return first;
}

bool kiln_gl_check_alive(const kiln_gl *gl, kiln_error *error) {
    take_errors(gl);
    gl->device->lost |= gl->has.get_reset_status && gl->has.get_reset_status() != GL_NO_ERROR;
    return kiln_device_check_context(gl->device, error);
}

bool kiln_gl_check(const kiln_gl *gl, const char *doing, kiln_error *error) {
    GLenum code = take_errors(gl);
    if (code == GL_NO_ERROR) {
        return kiln_device_check_context(gl->device, error);
    }
    if (!kiln_gl_check_alive(gl, error)) {
        return false;
    }
    return code == GL_OUT_OF_MEMORY
               ? kiln_fail(error, KILN_ERROR_MEMORY, "the GPU ran out of memory while %s", doing)
               : kiln_fail(error, KILN_ERROR_DEVICE, "GL error 0x%04X while %s", code, doing);
}

bool kiln_gl_check_made(const kiln_gl *gl, GLuint name, const char *doing, kiln_error *error) {
    return kiln_gl_check(gl, doing, error) &&
           (name || (kiln_gl_check_alive(gl, error) &&
                     kiln_fail(error, KILN_ERROR_DEVICE, "GL failed while %s", doing)));
}

/* GL has no portable way to ask which context is current, and object names repeat between contexts.
 * But only this one has a shader with this device's address as its text. */
bool kiln_gl_mark_context(kiln_gl *gl, kiln_error *error) {
    gl->token_shader = gl->api.CreateShader(GL_VERTEX_SHADER);
    if (!kiln_gl_check_made(gl, gl->token_shader, "making a shader", error)) {
        return false;
    }
    const char *token = gl->token;
    snprintf(gl->token, sizeof gl->token, "// %p", (void *)gl);
    gl->api.ShaderSource(gl->token_shader, 1, &token, NULL);
    return true;
}

/* A context that shares its objects has the shader too, but not the vertex array, unless it has
 * made one of the same name. */
static bool is_current(const kiln_gl *gl) {
    if (!gl->api.IsShader(gl->token_shader)) {
        return false;
    }
    if (gl->has.sandboxed) {
        return true;
    }
    char found[KILN_GL_TOKEN_SIZE] = "";
    gl->api.GetShaderSource(gl->token_shader, sizeof found, NULL, found);
    return strcmp(found, gl->token) == 0 &&
           (!gl->vertex_array || gl->api.IsVertexArray(gl->vertex_array));
}

/* A lost context has no objects, and nor has WebGL's once it is restored. */
static bool explain_absence(const kiln_gl *gl, kiln_error *error) {
    if (gl->has.sandboxed) {
        return kiln_gl_check_alive(gl, error) &&
               kiln_fail(error, KILN_ERROR_CONTEXT_LOST,
                         "the device's WebGL context has been lost, or another is current");
    }
    /* One that has been reset answers no question. */
    GLint side = 0;
    gl->api.GetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
    return (side > 0 || kiln_gl_check_alive(gl, error)) &&
           kiln_fail(error, KILN_ERROR_DEVICE,
                     "the device's GL context is not current on this thread");
}

bool kiln_gl_enter(kiln_device *device, kiln_error *error) {
    const kiln_gl *gl = device->native;
    if (!gl->token_shader) {
        return kiln_fail(error, KILN_ERROR_DEVICE, "the device was never made");
    }
    return is_current(gl) ? kiln_gl_check_alive(gl, error) : explain_absence(gl, error);
}

#include "tests/support/gl_spy.h"

#include "host/host.h"
#include "runtime/base/checked.h"
#include "runtime/sprites/derive/derive.h"

#include <glad/gl.h>
#include <string.h>

gl_counts gl_spy;

static GLenum pending_error;

#define REAL(type, name) ((type)host_get_proc_address(#name))

/* Counts a creation, and says whether it may go ahead. */
static bool allowed(GLenum failure) {
    if (++gl_spy.creations != gl_spy.fail_at) {
        return true;
    }
    pending_error = failure;
    return false;
}

static GLenum spy_glGetError(void) {
    GLenum error = pending_error;
    pending_error = GL_NO_ERROR;
    return error != GL_NO_ERROR ? error : REAL(PFNGLGETERRORPROC, glGetError)();
}

/* `tally` is the count of that kind of object, or NULL. */
static void count_live(int change, int *tally) {
    gl_spy.live += change;
    gl_spy.made += change > 0 ? change : 0;
    if (tally) {
        *tally += change;
    }
}

static void generate(PFNGLGENTEXTURESPROC real, GLsizei count, GLuint *names, int *tally) {
    memset(names, 0, (size_t)count * sizeof *names);
    if (allowed(GL_OUT_OF_MEMORY)) {
        real(count, names);
        count_live(count, tally);
    }
}

static void discard(PFNGLDELETETEXTURESPROC real, GLsizei count, const GLuint *names, int *tally) {
    real(count, names);
    for (GLsizei i = 0; i < count; i++) {
        count_live(names[i] ? -1 : 0, tally);
    }
}

#define SPY_ON_NAMES(kind, tally)                                                                  \
    static void spy_glGen##kind(GLsizei count, GLuint *names) {                                    \
        generate(REAL(PFNGLGENTEXTURESPROC, glGen##kind), count, names, tally);                    \
    }                                                                                              \
    static void spy_glDelete##kind(GLsizei count, const GLuint *names) {                           \
        discard(REAL(PFNGLDELETETEXTURESPROC, glDelete##kind), count, names, tally);               \
    }

SPY_ON_NAMES(Textures, &gl_spy.textures)
SPY_ON_NAMES(Samplers, NULL)
SPY_ON_NAMES(Buffers, NULL)
SPY_ON_NAMES(VertexArrays, NULL)
SPY_ON_NAMES(Framebuffers, NULL)
SPY_ON_NAMES(Renderbuffers, NULL)

static GLuint spy_glCreateShader(GLenum type) {
    GLuint name = allowed(GL_OUT_OF_MEMORY) ? REAL(PFNGLCREATESHADERPROC, glCreateShader)(type) : 0;
    count_live(name ? 1 : 0, NULL);
    return name;
}

static void spy_glDeleteShader(GLuint name) {
    REAL(PFNGLDELETESHADERPROC, glDeleteShader)(name);
    count_live(name ? -1 : 0, NULL);
}

static GLuint spy_glCreateProgram(void) {
    GLuint name = allowed(GL_OUT_OF_MEMORY) ? REAL(PFNGLCREATEPROGRAMPROC, glCreateProgram)() : 0;
    count_live(name ? 1 : 0, &gl_spy.programs);
    return name;
}

static void spy_glDeleteProgram(GLuint name) {
    REAL(PFNGLDELETEPROGRAMPROC, glDeleteProgram)(name);
    count_live(name ? -1 : 0, &gl_spy.programs);
}

static void spy_glCompileShader(GLuint name) {
    if (allowed(GL_NO_ERROR)) {
        REAL(PFNGLCOMPILESHADERPROC, glCompileShader)(name);
    }
}

static void spy_glLinkProgram(GLuint name) {
    if (allowed(GL_NO_ERROR)) {
        REAL(PFNGLLINKPROGRAMPROC, glLinkProgram)(name);
        gl_spy.links++;
    }
}

static void spy_glTexImage2D(GLenum target, GLint level, GLint storage, GLsizei width,
                             GLsizei height, GLint border, GLenum format, GLenum type,
                             const void *pixels) {
    PFNGLTEXIMAGE2DPROC real = REAL(PFNGLTEXIMAGE2DPROC, glTexImage2D);
    if (allowed(GL_OUT_OF_MEMORY)) {
        real(target, level, storage, width, height, border, format, type, pixels);
        /* On ES a playback sends its quads this way. */
        gl_spy.uploads += level == 0 && !(storage == GL_RGBA32UI && width == KILN_DERIVED_ROW);
    }
}

static void spy_glBufferData(GLenum target, GLsizeiptr size, const void *data, GLenum usage) {
    if (allowed(GL_OUT_OF_MEMORY)) {
        REAL(PFNGLBUFFERDATAPROC, glBufferData)(target, size, data, usage);
    }
}

#define SPY(name)                                                                                  \
    { #name, (kiln_gl_function)spy_##name }
#define SPIES(kind) SPY(glGen##kind), SPY(glDelete##kind)

static const struct {
    const char *name;
    kiln_gl_function function;
} spies[] = {
    SPIES(Textures),      SPIES(Samplers),      SPIES(Buffers),       SPIES(VertexArrays),
    SPIES(Framebuffers),  SPIES(Renderbuffers), SPY(glCreateShader),  SPY(glDeleteShader),
    SPY(glCreateProgram), SPY(glDeleteProgram), SPY(glCompileShader), SPY(glLinkProgram),
    SPY(glTexImage2D),    SPY(glBufferData),    SPY(glGetError),
};

kiln_gl_function gl_spy_get_proc_address(const char *name) {
    for (size_t i = 0; i < KILN_COUNT(spies); i++) {
        if (strcmp(name, spies[i].name) == 0) {
            return spies[i].function;
        }
    }
    return host_get_proc_address(name);
}

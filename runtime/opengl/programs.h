/* Linking GLSL, and asking the driver what it linked. */
#ifndef KILN_OPENGL_PROGRAMS_H
#define KILN_OPENGL_PROGRAMS_H

#include "runtime/opengl/context.h"

/* One GL program. A kiln_program has a list of them as its `native`: its own text, linked once for
 * each way that pipelines place its inputs, and the programs that are derived from it. */
typedef struct kiln_gl_link {
    GLuint name;
    uint64_t derived;                 /* a hash of the texts, or 0 for the program's own */
    const void *user;                 /* the variant whose values its uniforms hold, */
    uint64_t playback;                /* if that is still this playback */
    const kiln_interface *reflection; /* once kiln_gl_reflect_own has made it */
    struct kiln_gl_link *next;
} kiln_gl_link;

bool kiln_gl_create_program(kiln_program *program, kiln_error *error);
void kiln_gl_delete_program(kiln_program *program);

/* The program's own text, with the layout's attribute i at location i. */
kiln_gl_link *kiln_gl_link_for(const kiln_program *program, kiln_layout layout, kiln_error *error);

kiln_gl_link *kiln_gl_link_derived(const kiln_program *program, const char *vertex,
                                   const char *fragment, kiln_error *error);

/* Lists only what the driver calls active. */
bool kiln_gl_reflect(const kiln_gl *gl, GLuint program, kiln_arena *arena,
                     kiln_interface *reflection, kiln_error *error);

/* The same for a link of the program's own text, with the initialisers if it was not baked. Only
 * the first call asks the driver, whose values the first draw replaces. */
const kiln_interface *kiln_gl_reflect_own(const kiln_program *program, kiln_gl_link *link,
                                          kiln_error *error);

#endif

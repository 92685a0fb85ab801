/* Leaving the host's GL state as it was found.
 *
 * Borrow state before changing it, and give all of it back before the backend's function returns.
 * A playback does that once, at its end. Borrowing what is already borrowed costs nothing. */
#ifndef KILN_OPENGL_GUEST_H
#define KILN_OPENGL_GUEST_H

#include "runtime/opengl/context.h"

/* Groups of rows of the table in guest.c. */
enum {
    KILN_GL_DRAWING = 1 << 0,
    KILN_GL_STENCIL = 1 << 1,
    KILN_GL_BLOCKS = 1 << 2,
    KILN_GL_FRAMEBUFFERS = 1 << 3,
    KILN_GL_BUFFERS = 1 << 4,   /* the vertex array, and where buffers are bound to be filled */
    KILN_GL_UNPACKING = 1 << 5, /* these two become tight rows in client memory */
    KILN_GL_PACKING = 1 << 6,
    KILN_GL_ACTIVE_UNIT = 1 << 7,
};

/* Before anything is borrowed. It allocates `gl->host`. */
bool kiln_gl_meet_host(kiln_gl *gl, bool restoring, kiln_error *error);

/* Remembers the groups' state, and sets those parts that Kiln only ever needs one way. */
void kiln_gl_borrow(const kiln_gl *gl, unsigned groups);

/* Makes `unit` active, and remembers its sampler and its texture of `target`, which may be any. */
void kiln_gl_borrow_unit(const kiln_gl *gl, GLuint unit, GLenum target);

void kiln_gl_give_back(const kiln_gl *gl);

#endif

/* The locations of a program's fragment outputs. */
#ifndef KILN_OPENGL_OUTPUTS_H
#define KILN_OPENGL_OUTPUTS_H

#include "runtime/opengl/context.h"

/* Asks the program's first link where they are. False if it must be linked again to move them. */
bool kiln_gl_find_outputs(kiln_program *program, GLuint linked);

/* Before each link. */
void kiln_gl_bind_outputs(const kiln_program *program, GLuint unlinked);

#endif

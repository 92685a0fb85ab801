/* A driver's log of a compile or a link that failed. */
#ifndef KILN_OPENGL_LOG_H
#define KILN_OPENGL_LOG_H

#include <stdint.h>

/* Gives the message of the first error, which it cuts out of `log`, and its line or 0. A log in
 * which no error is marked is given whole, on one line. */
const char *kiln_gl_find_error(char *log, uint32_t *line);

#endif

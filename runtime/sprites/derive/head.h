/* Getting a stage ready to convert, and finding where declarations can first be put in it. */
#ifndef KILN_SPRITES_DERIVE_HEAD_H
#define KILN_SPRITES_DERIVE_HEAD_H

#include "runtime/sprites/derive/writer.h"

/* Preprocesses `glsl` into `text`, which the caller frees. Writes its head, the #version and
 * #extension lines, for GLSL 3.30 or later. Gives the rest, or NULL if the writer has failed. */
const char *kiln_write_head(kiln_glsl_writer *writer, const char *glsl, kiln_buffer *text);

#endif

/* A font's glyphs, metrics and kerning, and its tables, from its faces and its characters. */
#ifndef COMPILER_KINDS_FONT_MEASURE_H
#define COMPILER_KINDS_FONT_MEASURE_H

#include "compiler/kinds/font/repertoire.h"

/* Fills the info of the font whose `faces` these are, but for its pages' names, its key and its
 * payload. `*tables` gets the payload's bytes, in the arena. False has been reported. */
bool font_measure(kiln_arena *arena, const font_face *faces, const repertoire *chosen,
                  const uint8_t **tables);

#endif

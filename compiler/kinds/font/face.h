/* A font file, opened with FreeType at the size that a document asks for. */
#ifndef COMPILER_KINDS_FONT_FACE_H
#define COMPILER_KINDS_FONT_FACE_H

#include "compiler/image/image.h"
#include "compiler/kinds/font/font.h"
#include "compiler/os/file.h"

#include <ft2build.h>
#include FT_FREETYPE_H

/* For one thread at a time. What fails has been reported at the font's node. */
typedef struct font_face {
    const asset *font;
    const font_request *request;
    FT_Library library;
    FT_Face face;
} font_face;

/* Borrows the file's bytes. Close the face whatever the result. */
bool face_open(font_face *face, const asset *font, file_data file);
void face_close(font_face *face);

/* Fills in all but the place of the glyph whose `index` is set, without drawing it. */
bool face_measure(const font_face *face, kiln_glyph *glyph);

/* Writes a placed glyph's coverage to the alpha of `page`. */
bool face_draw(const font_face *face, const kiln_glyph *glyph, const bitmap *page);

/* From FreeType's 64ths of a pixel; whole pixels unless hinting is off. */
float face_pixels(const font_face *face, FT_Pos length);

#endif

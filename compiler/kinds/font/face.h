/* A font file, opened with FreeType at the size that a document asks for. */
#ifndef COMPILER_KINDS_FONT_FACE_H
#define COMPILER_KINDS_FONT_FACE_H

#include "compiler/kinds/font/font.h"
#include "compiler/os/file.h"

#include <ft2build.h>
#include FT_FREETYPE_H

/* For one thread at a time. What fails has been reported at the font's node. */
typedef struct font_face {
    const asset *font;
    const font_request *request;
    const face_request *source;
    FT_Library library;
    FT_Face face;
    float zoom; /* from FreeType's pixels to the font's: 1, but for pictures of another size */
} font_face;

/* Opens one of the font's faces, and borrows its file's bytes. Close it whatever the result. */
bool face_open(font_face *face, const asset *font, uint32_t number, file_data file);
void face_close(font_face *face);

/* Colour bitmaps, which are scaled to any size. */
static inline bool face_has_pictures(const font_face *face) {
    return FT_HAS_COLOR(face->face) && FT_HAS_FIXED_SIZES(face->face);
}

/* Plain bitmaps, which are not. */
static inline bool face_is_pixelated(const font_face *face) {
    return !FT_IS_SCALABLE(face->face) && !face_has_pictures(face);
}

/* Fills in all but its glyphs and its tables. */
void face_describe(kiln_arena *arena, const font_face *face, kiln_font_face *info);

/* From FreeType's 64ths of a pixel; whole pixels unless hinting is off. */
float face_pixels(const font_face *face, FT_Pos length);

#endif

/* The second step of reading an artist's source: the pixels of its frames, an image at a time.
 *
 *     art_pixels pixels;
 *     if (art_pixels_open(&pixels, image, report)) {
 *         ... art_pixels_cut for each cell of image->uses that is wanted ...
 *         art_pixels_close(&pixels);
 *     }
 *
 * Any thread may open an image, and several may cut from one. False has been reported. */
#ifndef COMPILER_SOURCES_PIXELS_H
#define COMPILER_SOURCES_PIXELS_H

#include "compiler/os/file.h"
#include "compiler/sources/model/art.h"

typedef struct art_pixels {
    const art_image *image;
    report *report;
    bitmap whole; /* a plain image's pixels; a caller that takes them zeroes this */
    bool keyed;   /* the colour key changed some of them */
    kiln_arena arena;
    const struct ase_renderer *renderer;
    char *bytes; /* of the file, if they are still needed and not the caller's */
} art_pixels;

/* Reads the file again, and fails if it is damaged or no longer fits its description. */
bool art_pixels_open(art_pixels *pixels, const art_image *image, report *report);
/* The same in two steps. The caller frees the bytes, after closing. */
bool art_pixels_read(const art_image *image, file_data *data, report *report);
bool art_pixels_decode(art_pixels *pixels, const art_image *image, file_data data, report *report);
void art_pixels_close(art_pixels *pixels);

/* Reports that the file is no longer what it was earlier in the build. Always false. */
bool art_pixels_changed(const art_pixels *pixels);

/* Part of a frame, upright and with straight alpha. The rest of the frame is transparent. */
typedef struct art_picture {
    uint32_t x, y;
    bitmap image; /* for bitmap_free; zeroed, like the rest, if there is nothing to show */
} art_picture;

typedef enum art_trim {
    ART_TRIMMED, /* to the visible pixels */
    ART_EXACT,   /* all that the source has, with the colours of its transparent pixels */
} art_trim;

bool art_pixels_cut(const art_pixels *pixels, const art_frame *frame, art_trim trim,
                    art_picture *picture);

#endif

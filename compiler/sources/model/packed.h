/* The JSON of a packed sheet, which TexturePacker defined and Aseprite's export follows. */
#ifndef COMPILER_SOURCES_MODEL_PACKED_H
#define COMPILER_SOURCES_MODEL_PACKED_H

#include "compiler/sources/model/art.h"

/* The image that `page` names and gives the size of, or else the PNG with the name of `from`. Both
 * nodes are within that file, and `page` may be NULL. NULL has been reported. */
art_image *packed_read_image(art *art, tree_file from, const json *root, const json *page);

/* The member "frames", in array or hash form. NULL or empty has been reported. */
const json *packed_frames(const json *object);
const char *packed_frame_name(const json *node);

/* A frame as the file states it. */
typedef struct packed_frame {
    rectangle area; /* with its width and height as they were before it was turned */
    bool turned;
    int32_t x, y; /* of `area` in the frame, which it may overhang */
    uint32_t kept_width, kept_height;
    uint32_t width, height;
} packed_frame;

/* Mistakes leave `node` not valid. */
packed_frame packed_read_frame(const json *node);

/* Checks it against its image, and cuts off what overhangs. False has been reported. */
bool packed_place_frame(const json *node, packed_frame stated, const art_image *image,
                        art_frame *frame);

#endif

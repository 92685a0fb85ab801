/* What each shape of texture has, and what follows from a texture's shape and format. */
#ifndef KILN_GPU_SHAPES_H
#define KILN_GPU_SHAPES_H

#include <kiln/texture.h>

typedef struct kiln_shape_traits {
    const char *noun; /* goes before "texture" */
    bool tall;        /* it has a height, and targets can draw to it */
    bool layered;     /* it has a layer_count */
    bool filtered;    /* samplers apply */
    bool mipmapped;
    bool multisample;
} kiln_shape_traits;

#define KILN_SHAPE_COUNT (KILN_TEXTURE_2D_MULTISAMPLE_ARRAY + 1)

/* `shape` is a valid one. */
const kiln_shape_traits *kiln_shape_traits_of(kiln_texture_shape shape);

/* Fills in what `info` may leave out, and fails unless the device can have such a texture. */
bool kiln_texture_info_settle(const kiln_device *device, kiln_texture_info *info,
                              kiln_error *error);

bool kiln_size_check(const kiln_device *device, uint32_t width, uint32_t height, kiln_error *error);

/* As a catalogue would describe it. */
kiln_image_info kiln_texture_as_image(const kiln_texture_info *info);

/* A level's place in the pixels that a caller gives. The one after the last starts at their end. */
kiln_level kiln_texture_level(const kiln_texture_info *info, uint32_t level);

/* With no blending of texels or of levels. */
kiln_sampling kiln_sampling_unfiltered(kiln_sampling sampling);

/* The nearest to `sampling` with which GL can read the texture at all. */
kiln_sampling kiln_sampling_fit(const kiln_texture_info *info, kiln_sampling sampling);

#endif

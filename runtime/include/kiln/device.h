/* A device is one GL context as Kiln sees it; kiln/gl.h creates it. "GL thread" means the thread on
 * which that context is current. Such a call fails with KILN_ERROR_DEVICE anywhere else. */
#ifndef KILN_DEVICE_H
#define KILN_DEVICE_H

#include <kiln/value.h>

typedef struct kiln_device kiln_device;

/* GL thread. Deletes every GL object of the device. What the caller still holds can be released
 * later, and using it is an error. NULL is allowed. */
KILN_API void kiln_device_destroy(kiln_device *device);

/* GL thread. Deletes the GL objects of whatever has been released. Playing a frame does this too.
 */
KILN_API void kiln_device_collect(kiln_device *device);

typedef struct kiln_device_info {
    const char *renderer;  /* the driver's name for itself */
    uint32_t glsl_version; /* such as 330 */
    uint32_t max_texture_side;
    uint32_t texture_units;
    float max_anisotropy;     /* 1 where the driver has none */
    uint32_t pixel_formats;   /* bit n is set if textures can have kiln_pixel_format n */
    uint32_t texture_shapes;  /* likewise for kiln_texture_shape */
    uint32_t max_layers;      /* of an array texture */
    uint32_t max_volume_side; /* of a 3D one */
    uint32_t max_buffer_texels;
    uint32_t max_samples;
    uint32_t max_integer_samples;
    bool es; /* OpenGL ES or WebGL, which runs what `--target es` bakes */
} kiln_device_info;

KILN_API const kiln_device_info *kiln_device_get_info(const kiln_device *device);

/* One opaque white pixel: stretched and tinted, it is a solid rectangle. */
KILN_API const kiln_texture *kiln_device_get_white(const kiln_device *device);

typedef struct kiln_statistics {
    /* Of the frame played last. */
    uint32_t passes;
    uint32_t packets;       /* runs of draws that differ only in placement and cell */
    uint32_t instances;     /* sprites, tiles, glyphs and meshes */
    uint32_t draws;         /* GL draw calls */
    uint32_t state_changes; /* GL calls that set state, bindings or uniforms */
    /* On the GPU now. */
    uint32_t textures;
    uint64_t texture_bytes;
} kiln_statistics;

/* GL thread. */
KILN_API kiln_statistics kiln_device_get_statistics(const kiln_device *device);

#endif

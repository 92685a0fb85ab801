/* Meshes as one block of bytes, whether they are uploaded once or streamed. */
#ifndef KILN_GPU_GEOMETRY_H
#define KILN_GPU_GEOMETRY_H

#include "runtime/gpu/device.h"

#include <kiln/geometry.h>

/* The block holds the vertices, then the indices, then the per-instance attributes. */
typedef struct kiln_packing {
    kiln_geometry_info info;
    size_t indices; /* offsets in the block */
    size_t instances;
    size_t size;
} kiln_packing;

struct kiln_geometry {
    kiln_resource resource;
    kiln_packing packing;
    void *waiting;    /* the block, until the GL thread has uploaded it */
    uint32_t indices; /* the backend's name for those, if it keeps them apart */
};

/* What a packet draws. Its streamed bytes are its mesh's block, if it has no geometry, and then its
 * own per-instance attributes, if it has any. */
typedef struct kiln_shape {
    const kiln_geometry *geometry;
    size_t streamed_size;
    size_t indices;   /* offset in the mesh's block; 0 where there are none */
    size_t instances; /* offset in the streamed bytes if `streams_instances`, else in the block */
    bool streams_instances;
    uint32_t first, count;
    uint32_t instance_count;
} kiln_shape;

/* The bytes of one vertex, or of one instance. `layout` is not zeroed. */
uint32_t kiln_layout_stride(kiln_layout layout, bool per_instance);

/* How many whole vertices or instances `bytes` holds. */
bool kiln_layout_count(kiln_layout layout, bool per_instance, kiln_bytes bytes, uint32_t *count,
                       kiln_error *error);

/* Checks the mesh, and plans its block. The packing borrows the mesh's layout. */
bool kiln_mesh_plan(const kiln_mesh *mesh, kiln_packing *packing, kiln_error *error);
void kiln_mesh_pack(const kiln_mesh *mesh, const kiln_packing *packing, void *block);

/* GL thread. Does nothing the second time. */
bool kiln_geometry_upload(const kiln_geometry *geometry, kiln_error *error);

#endif

/* Vertices: fixed in a geometry, which is a shared object, or streamed with each frame. */
#ifndef KILN_GEOMETRY_H
#define KILN_GEOMETRY_H

#include <kiln/contract.h>
#include <kiln/device.h>

typedef struct kiln_geometry kiln_geometry;

/* Whatever takes a mesh copies it. */
typedef struct kiln_mesh {
    kiln_layout layout;
    kiln_topology topology;
    kiln_bytes vertices;     /* a whole number of them */
    const uint32_t *indices; /* or NULL */
    uint32_t index_count;
    kiln_bytes instances; /* the layout's per-instance attributes, unless each packet brings them */
} kiln_mesh;

/* Needs no GL: it is uploaded when it is first played. */
KILN_API kiln_geometry *kiln_geometry_create(kiln_device *device, const kiln_mesh *mesh,
                                             kiln_error *error);

typedef struct kiln_geometry_info {
    kiln_layout layout; /* with no names */
    kiln_topology topology;
    uint32_t vertex_count;
    uint32_t index_count;
    uint32_t instance_count;
} kiln_geometry_info;

KILN_API const kiln_geometry_info *kiln_geometry_get_info(const kiln_geometry *geometry);

#endif

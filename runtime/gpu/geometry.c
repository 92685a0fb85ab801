#include "runtime/gpu/geometry.h"

#include "runtime/assets/contract.h"
#include "runtime/base/names.h"
#include "runtime/gpu/backend.h"

/* Of each of a mesh's three parts. Their sum fits any size_t, and their counts a GLsizei. */
#define MAX_PART_SIZE ((size_t)1 << 29)

uint32_t kiln_layout_stride(kiln_layout layout, bool per_instance) {
    uint32_t stride = 0;
    for (uint32_t i = 0; i < layout.attribute_count; i++) {
        if (layout.attributes[i].per_instance == per_instance) {
            stride += kiln_attribute_column_size(&layout.attributes[i]) *
                      kiln_attribute_locations(&layout.attributes[i]);
        }
    }
    return stride;
}

static bool check_part(const char *what, const void *data, uint64_t size, kiln_error *error) {
    if (size > MAX_PART_SIZE) {
        return kiln_fail(error, KILN_ERROR_LIMIT, "the %s take more than the limit of 512 MiB",
                         what);
    }
    return data || size == 0 || kiln_fail(error, KILN_ERROR_ARGUMENT, "the %s are null", what);
}

bool kiln_layout_count(kiln_layout layout, bool per_instance, kiln_bytes bytes, uint32_t *count,
                       kiln_error *error) {
    const char *what = per_instance ? "instances" : "vertices";
    uint32_t stride = kiln_layout_stride(layout, per_instance);
    if (!check_part(what, bytes.data, bytes.size, error)) {
        return false;
    }
    if (stride ? bytes.size % stride : bytes.size) {
        return kiln_fail(error, KILN_ERROR_GEOMETRY,
                         "%zu bytes are not a whole number of the layout's %s, of %u bytes each",
                         bytes.size, what, stride);
    }
    *count = stride ? (uint32_t)(bytes.size / stride) : 0;
    return true;
}

static bool check_indices(const kiln_mesh *mesh, uint32_t vertex_count, kiln_error *error) {
    if (!check_part("indices", mesh->indices, (uint64_t)mesh->index_count * 4, error)) {
        return false;
    }
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        if (mesh->indices[i] >= vertex_count) {
            return kiln_fail(error, KILN_ERROR_GEOMETRY,
                             "index %u names vertex %u, and there are %u", i, mesh->indices[i],
                             vertex_count);
        }
    }
    return true;
}

bool kiln_mesh_plan(const kiln_mesh *mesh, kiln_packing *packing, kiln_error *error) {
    if (!kiln_layout_check(&mesh->layout, error) ||
        !kiln_name_check(&kiln_topology_names, mesh->topology, KILN_ERROR_GEOMETRY, error)) {
        return false;
    }
    kiln_geometry_info info = {kiln_layout_resolve(mesh->layout), mesh->topology,
                               .index_count = mesh->index_count};
    if (!kiln_layout_count(info.layout, false, mesh->vertices, &info.vertex_count, error) ||
        !kiln_layout_count(info.layout, true, mesh->instances, &info.instance_count, error) ||
        !check_indices(mesh, info.vertex_count, error)) {
        return false;
    }
    if (info.vertex_count == 0) {
        return kiln_fail(error, KILN_ERROR_GEOMETRY, "the mesh has no vertices");
    }
    packing->info = info;
    packing->indices = mesh->vertices.size;
    packing->instances = packing->indices + mesh->index_count * sizeof(uint32_t);
    packing->size = packing->instances + mesh->instances.size;
    return true;
}

void kiln_mesh_pack(const kiln_mesh *mesh, const kiln_packing *packing, void *block) {
    memcpy(block, mesh->vertices.data, mesh->vertices.size);
    if (mesh->index_count > 0) {
        memcpy((char *)block + packing->indices, mesh->indices,
               packing->instances - packing->indices);
    }
    if (mesh->instances.size > 0) {
        memcpy((char *)block + packing->instances, mesh->instances.data, mesh->instances.size);
    }
}

static bool copy_mesh(kiln_geometry *geometry, const kiln_mesh *mesh, kiln_error *error) {
    if (!kiln_mesh_plan(mesh, &geometry->packing, error)) {
        return false;
    }
    kiln_layout *layout = &geometry->packing.info.layout;
    kiln_attribute *attributes =
        kiln_arena_copy(&geometry->resource.arena, layout->attributes, layout->attribute_count,
                        sizeof *attributes, error);
    if (!attributes) {
        return false;
    }
    for (uint32_t i = 0; i < layout->attribute_count; i++) {
        attributes[i].name = NULL;
    }
    layout->attributes = attributes;
    geometry->waiting =
        kiln_allocate_raw(&geometry->resource.device->allocator, geometry->packing.size, error);
    if (geometry->waiting) {
        kiln_mesh_pack(mesh, &geometry->packing, geometry->waiting);
    }
    return geometry->waiting != NULL;
}

kiln_geometry *kiln_geometry_create(kiln_device *device, const kiln_mesh *mesh, kiln_error *error) {
    if (!kiln_given(mesh, "the mesh", error) || !kiln_device_check(device, error)) {
        return NULL;
    }
    kiln_geometry *geometry =
        kiln_resource_new(device, KILN_RESOURCE_GEOMETRY, sizeof *geometry, NULL, error);
    return geometry
               ? kiln_resource_finish(&geometry->resource, copy_mesh(geometry, mesh, error), error)
               : NULL;
}

const kiln_geometry_info *kiln_geometry_get_info(const kiln_geometry *geometry) {
    return geometry ? &geometry->packing.info : NULL;
}

bool kiln_geometry_upload(const kiln_geometry *geometry, kiln_error *error) {
    /* Only the GL thread reads what this changes, so to everyone else it is still immutable. */
    kiln_geometry *uploading = (kiln_geometry *)geometry;
    kiln_device *device = geometry->resource.device;
    if (geometry->waiting && !device->backend->create_geometry(uploading, error)) {
        return false;
    }
    kiln_free(&device->allocator, uploading->waiting);
    uploading->waiting = NULL;
    return true;
}

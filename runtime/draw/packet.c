/* Adding meshes to a pass. */
#include "runtime/assets/contract.h"
#include "runtime/base/names.h"
#include "runtime/draw/pass.h"
#include "runtime/materials/history.h"

/* The mesh that the packet before streamed. A UI's packets are ranges of one, and share its copy.
 */
typedef struct streamed_mesh {
    const kiln_mesh *mesh;
    kiln_packing packing;
    size_t offset;
} streamed_mesh;

static bool check_attribute(const kiln_attribute *wanted, const kiln_attribute *found,
                            kiln_error *error) {
    if (wanted->columns != found->columns || wanted->array_size != found->array_size) {
        return kiln_fail(
            error, KILN_ERROR_GEOMETRY,
            "\"%s\" has %u columns and an array size of %u; the geometry has %u and %u",
            wanted->name, wanted->columns, wanted->array_size, found->columns, found->array_size);
    }
    return kiln_layout_equal((kiln_layout){wanted, 1}, (kiln_layout){found, 1}) ||
           kiln_fail(error, KILN_ERROR_GEOMETRY,
                     "\"%s\" takes %u %s for each %s, and the geometry has %u %s for each %s",
                     wanted->name, wanted->count,
                     kiln_name(&kiln_component_names, wanted->component),
                     wanted->per_instance ? "instance" : "vertex", found->count,
                     kiln_name(&kiln_component_names, found->component),
                     found->per_instance ? "instance" : "vertex");
}

static bool check_fit(const kiln_contract *contract, const kiln_geometry_info *info,
                      kiln_error *error) {
    const kiln_layout *layout = &contract->layout;
    if (layout->attribute_count != info->layout.attribute_count) {
        return kiln_fail(error, KILN_ERROR_GEOMETRY,
                         "its vertex layout has %u attributes, and the geometry's has %u",
                         layout->attribute_count, info->layout.attribute_count);
    }
    for (uint32_t i = 0; i < layout->attribute_count; i++) {
        if (!check_attribute(&layout->attributes[i], &info->layout.attributes[i], error)) {
            return false;
        }
    }
    return contract->topology == info->topology ||
           kiln_fail(error, KILN_ERROR_GEOMETRY, "it draws %s, and the geometry is %s",
                     kiln_name(&kiln_topology_names, contract->topology),
                     kiln_name(&kiln_topology_names, info->topology));
}

static bool settle_range(const kiln_packet *packet, const kiln_geometry_info *info,
                         kiln_shape *shape, kiln_error *error) {
    const char *what = info->index_count ? "indices" : "vertices";
    uint32_t total = info->index_count ? info->index_count : info->vertex_count;
    if (packet->first >= total || packet->count > total - packet->first) {
        return kiln_fail(error, KILN_ERROR_GEOMETRY, "%u %s from %u do not lie within the %u",
                         packet->count, what, packet->first, total);
    }
    shape->first = packet->first;
    shape->count = packet->count ? packet->count : total - packet->first;
    bool whole =
        info->topology == KILN_TOPOLOGY_TRIANGLES ? shape->count % 3 == 0 : shape->count > 2;
    return whole || kiln_fail(error, KILN_ERROR_GEOMETRY, "%u %s do not make whole triangles",
                              shape->count, what);
}

static bool settle_instances(const kiln_packet *packet, const kiln_geometry_info *info,
                             kiln_shape *shape, kiln_error *error) {
    uint32_t available = info->instance_count;
    shape->streams_instances = packet->instances.size > 0;
    if (shape->streams_instances &&
        !kiln_layout_count(info->layout, true, packet->instances, &available, error)) {
        return false;
    }
    uint32_t wanted = packet->instance_count;
    shape->instance_count = wanted ? wanted : available ? available : 1;
    if (shape->instance_count > INT32_MAX) {
        return kiln_fail(error, KILN_ERROR_LIMIT, "%u instances are past the limit of %d", wanted,
                         INT32_MAX);
    }
    return kiln_layout_stride(info->layout, true) == 0 || shape->instance_count <= available ||
           kiln_fail(error, KILN_ERROR_GEOMETRY, "it draws %u instances, and has attributes for %u",
                     shape->instance_count, available);
}

static bool stream(kiln_pass *pass, const kiln_packet *packet, streamed_mesh *last, bool copied,
                   kiln_setup *draft, kiln_error *error) {
    size_t mesh_size = packet->mesh ? last->packing.size : 0;
    draft->shape.streamed_size = mesh_size + packet->instances.size;
    if (copied && !draft->shape.streams_instances) {
        draft->streamed = last->offset;
        return true;
    }
    char *bytes = kiln_pass_add_bytes(pass, draft->shape.streamed_size, &draft->streamed, error);
    if (bytes && packet->mesh) {
        kiln_mesh_pack(packet->mesh, &last->packing, bytes);
        last->mesh = packet->mesh;
        last->offset = draft->streamed;
    }
    if (bytes && draft->shape.streams_instances) {
        memcpy(bytes + mesh_size, packet->instances.data, packet->instances.size);
        draft->shape.instances = mesh_size;
    }
    return bytes != NULL;
}

static bool settle_shape(kiln_pass *pass, const kiln_packet *packet, streamed_mesh *last,
                         kiln_setup *draft, kiln_error *error) {
    if (!packet->mesh &&
        !kiln_have(packet->geometry, "the packet has no mesh, and its geometry", error)) {
        return false;
    }
    if (packet->geometry && packet->mesh) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "a packet takes either a geometry or a mesh");
    }
    bool copied = packet->mesh && packet->mesh == last->mesh;
    if (!kiln_resource_check(packet->geometry, pass->device, error) ||
        (packet->mesh && !copied && !kiln_mesh_plan(packet->mesh, &last->packing, error))) {
        return false;
    }
    const kiln_packing *packing = packet->geometry ? &packet->geometry->packing : &last->packing;
    draft->shape = (kiln_shape){
        .geometry = packet->geometry,
        .indices = packing->info.index_count ? packing->indices : 0,
        .instances = packing->instances,
    };
    if (!check_fit(draft->material->pipeline->contract, &packing->info, error)) {
        return false;
    }
    kiln_history_add(draft->material, kiln_plain_fact(KILN_FACT_DREW_MESHES));
    return settle_range(packet, &packing->info, &draft->shape, error) &&
           settle_instances(packet, &packing->info, &draft->shape, error) &&
           stream(pass, packet, last, copied, draft, error);
}

static bool add_clear(kiln_pass *pass, const kiln_packet *packet, kiln_error *error) {
    if (packet->geometry || packet->mesh || !packet->clear.buffers) {
        return kiln_have(packet->paint.material, "the packet's material", error);
    }
    kiln_setup draft = {.clear = packet->clear};
    return kiln_clear_check(&packet->clear, error) &&
           kiln_pass_set_up(pass, &draft, &packet->paint, NULL, error) &&
           kiln_pass_begin_run(pass, &packet->paint, false, error);
}

static bool add_packet(kiln_pass *pass, const kiln_packet *packet, streamed_mesh *last,
                       kiln_error *error) {
    const kiln_material *material = packet->paint.material;
    if (!material) {
        return add_clear(pass, packet, error);
    }
    kiln_setup draft = {.material = material, .clear = packet->clear};
    kiln_pose pose;
    kiln_pose_set(&pose, material->pipeline, &packet->placement);
    return (kiln_clear_check(&packet->clear, error) &&
            settle_shape(pass, packet, last, &draft, error) &&
            kiln_pass_set_up(pass, &draft, &packet->paint, NULL, error) &&
            kiln_pass_push(pass, &pose, &packet->paint, error)) ||
           kiln_blame(error, "material", material->resource.name);
}

bool kiln_pass_add(kiln_pass *pass, const kiln_packet *packets, uint32_t count, kiln_error *error) {
    if (!kiln_pass_check(pass, error)) {
        return false;
    }
    if (count > 0 && !packets) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "the packets are null");
    }
    kiln_mark mark = kiln_pass_mark(pass);
    streamed_mesh last = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (!add_packet(pass, &packets[i], &last, error)) {
            return kiln_pass_undo(pass, mark);
        }
    }
    return true;
}

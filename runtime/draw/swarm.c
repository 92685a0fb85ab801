#include "runtime/draw/swarm.h"

/* Sprites that are flipped now and then would keep ending the run. */
static bool is_flipped(const kiln_cutout *cutout) {
    return cutout->texels[0] >> 16 < (cutout->texels[0] & 0xFFFF) ||
           cutout->texels[1] >> 16 < (cutout->texels[1] & 0xFFFF);
}

void kiln_swarm_begin(kiln_pass *pass) {
    kiln_run *run = pass->plain_run;
    kiln_buffer *buffer = &pass->instances;
    size_t size = run->count * sizeof(kiln_spot);
    if (!kiln_buffer_reserve(buffer, &pass->device->allocator, size + sizeof(kiln_whole_instance),
                             NULL)) {
        return;
    }
    const char *from = (char *)buffer->data + run->instances;
    const kiln_instance *first = (const void *)from;
    kiln_spot *spots = (void *)((char *)buffer->data + buffer->size);
    for (uint32_t i = 0; i < run->count; i++, from += pass->instance_size) {
        const kiln_instance *next = (const void *)from;
        const kiln_cutout *cutout = &next->cutout;
        if (!kiln_instance_is_bare(next, kiln_is_tinted(pass->pipeline)) || is_flipped(cutout) ||
            !kiln_cutouts_are_alike(cutout, &first->cutout)) {
            return;
        }
        spots[i] =
            (kiln_spot){{next->origin[0], next->origin[1]}, {cutout->texels[0], cutout->texels[1]}};
    }
    run->spots = buffer->size;
    buffer->size += size;
}

void kiln_swarm_grow(kiln_pass *pass) {
    kiln_buffer_reserve(&pass->instances, &pass->device->allocator, sizeof(kiln_whole_instance),
                        NULL);
}

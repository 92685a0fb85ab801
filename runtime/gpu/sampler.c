#include "runtime/assets/contract.h"
#include "runtime/gpu/backend.h"

static kiln_sampler **cache_entry(kiln_device *device, const kiln_sampling *sampling) {
    uint32_t index = sampling->minification;
    index = index * 2 + sampling->magnification;
    index = index * 3 + sampling->mipmaps;
    index = index * 3 + sampling->wrap_u;
    index = index * 3 + sampling->wrap_v;
    return &device->samplers[index * 2 + sampling->anisotropy];
}

kiln_sampler *kiln_sampler_create(kiln_device *device, const kiln_sampling *sampling,
                                  kiln_error *error) {
    static const kiln_sampling plain = {0};
    sampling = sampling ? sampling : &plain;
    if (!kiln_device_enter(device, error) || !kiln_sampling_check(sampling, error)) {
        return NULL;
    }
    kiln_sampler **entry = cache_entry(device, sampling);
    if (*entry && kiln_object_revive(&(*entry)->resource.object)) {
        return *entry;
    }
    kiln_sampler *sampler =
        kiln_resource_new(device, KILN_RESOURCE_SAMPLER, sizeof *sampler, NULL, error);
    if (!sampler) {
        return NULL;
    }
    sampler->sampling = *sampling;
    sampler->anisotropy =
        sampling->anisotropy == KILN_ANISOTROPY_DISABLED ? 1 : device->info.max_anisotropy;
    bool made = device->backend->create_sampler(sampler, error);
    *entry = kiln_resource_finish(&sampler->resource, made, error);
    return *entry;
}

void kiln_sampler_forget(kiln_sampler *sampler) {
    kiln_sampler **entry = cache_entry(sampler->resource.device, &sampler->sampling);
    if (*entry == sampler) {
        *entry = NULL;
    }
}

float kiln_sampler_get_anisotropy(const kiln_sampler *sampler) {
    return sampler ? sampler->anisotropy : 0;
}

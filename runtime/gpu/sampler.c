#include "runtime/assets/contract.h"
#include "runtime/gpu/backend.h"

uint32_t kiln_sampling_index(const kiln_sampling *sampling) {
    uint32_t index = sampling->minification;
    index = index * 2 + sampling->magnification;
    index = index * 3 + sampling->mipmaps;
    index = index * 3 + sampling->wrap_u;
    index = index * 3 + sampling->wrap_v;
    return index * 2 + sampling->anisotropy;
}

float kiln_sampling_anisotropy(const kiln_device *device, const kiln_sampling *sampling) {
    bool helps = sampling->anisotropy != KILN_ANISOTROPY_DISABLED &&
                 sampling->minification == KILN_FILTER_LINEAR &&
                 sampling->magnification == KILN_FILTER_LINEAR;
    return helps ? device->info.max_anisotropy : 1;
}

static kiln_sampler **cache_entry(kiln_device *device, const kiln_sampling *sampling) {
    return &device->samplers[kiln_sampling_index(sampling)];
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
    sampler->anisotropy = kiln_sampling_anisotropy(device, sampling);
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

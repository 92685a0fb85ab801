#include "runtime/assets/contract.h"
#include "runtime/materials/values.h"

#include <kiln/texture.h>

static bool copy_defaults(kiln_material *material, const kiln_material_options *options,
                          kiln_error *error) {
    kiln_resource *resource = &material->resource;
    kiln_arguments layer = {options->defaults, options->default_count};
    if (!kiln_material_pack(material, layer, error)) {
        return false;
    }
    void *copy = kiln_arena_allocate(&resource->arena, kiln_arguments_size(layer), 1, error);
    if (!copy) {
        return false;
    }
    kiln_arguments_copy(layer, copy);
    material->defaults = copy;
    material->default_count = layer.count;
    for (uint32_t i = 0; i < layer.count; i++) {
        if (!kiln_value_hold(resource, &layer.items[i].value, error)) {
            return false;
        }
    }
    return true;
}

static size_t policy_index(const kiln_pipeline *pipeline, const kiln_parameter *sampler) {
    return pipeline->slots[sampler - pipeline->contract->parameters].offset / sizeof(kiln_binding);
}

static bool add_policy(kiln_material *material, const kiln_sampling_policy *policy,
                       kiln_error *error) {
    const kiln_pipeline *pipeline = material->pipeline;
    const kiln_parameter *parameter = kiln_contract_find(pipeline->contract, policy->key, error);
    if (!parameter || !kiln_sampler_check(parameter, error)) {
        return false;
    }
    const kiln_sampler **entry = &material->policies[policy_index(pipeline, parameter)];
    if (*entry) {
        return kiln_fail_key(error, KILN_ERROR_CONTRACT, parameter->key, "it has two policies");
    }
    *entry = kiln_sampler_create(material->resource.device, &policy->sampling, error);
    if (!*entry) {
        return kiln_blame_key(error, parameter->key);
    }
    bool held = kiln_resource_hold(&material->resource, *entry, error);
    kiln_release(*entry);
    return held;
}

static bool copy_material_passes(kiln_material *material, const kiln_material_options *options,
                                 kiln_error *error) {
    kiln_resource *resource = &material->resource;
    kiln_material_pass *material_passes =
        kiln_arena_allocate(&resource->arena, options->pass_count, sizeof *material_passes, error);
    material->passes = material_passes;
    for (uint32_t i = 0; material_passes && i < options->pass_count; i++) {
        kiln_material_pass material_pass = options->passes[i];
        if (!kiln_have(material_pass.material, "a pass's material", error)) {
            return false;
        }
        if (!material_pass.name.hash || kiln_material_find_pass(material, material_pass.name)) {
            return kiln_fail(error, KILN_ERROR_ARGUMENT, "pass %u needs a name of its own", i);
        }
        if (!kiln_resource_check(material_pass.material, resource->device, error) ||
            !kiln_resource_hold(resource, material_pass.material, error)) {
            return false;
        }
        material_passes[material->pass_count++] =
            (kiln_material_pass){{material_pass.name.hash, NULL}, material_pass.material};
    }
    return material_passes != NULL;
}

static bool build(kiln_material *material, const kiln_material_options *options,
                  kiln_error *error) {
    if ((options->policy_count && !options->policies) ||
        (options->pass_count && !options->passes)) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "a list that has a count is null");
    }
    bool built = kiln_resource_hold(&material->resource, options->pipeline, error) &&
                 copy_defaults(material, options, error) &&
                 copy_material_passes(material, options, error);
    for (uint32_t i = 0; built && i < options->policy_count; i++) {
        built = add_policy(material, &options->policies[i], error);
    }
    return built;
}

kiln_material *kiln_material_create(const kiln_material_options *options, kiln_error *error) {
    if (!kiln_given(options, "the material's description", error)) {
        return NULL;
    }
    if (!kiln_have(options->pipeline, "its pipeline", error)) {
        kiln_blame(error, "material", options->name);
        return NULL;
    }
    kiln_device *device = options->pipeline->resource.device;
    if (!kiln_device_enter(device, error)) {
        return NULL;
    }
    kiln_material *material =
        kiln_resource_new(device, KILN_RESOURCE_MATERIAL, sizeof *material, options->name, error);
    if (!material) {
        return NULL;
    }
    material->pipeline = options->pipeline;
    material->serial = atomic_fetch_add(&device->serial, 1);
    return kiln_resource_finish(&material->resource, build(material, options, error), error);
}

const char *kiln_material_get_name(const kiln_material *material) {
    return material ? material->resource.name : NULL;
}

const kiln_contract *kiln_material_get_contract(const kiln_material *material) {
    return material ? material->pipeline->contract : NULL;
}

bool kiln_material_has_parameter(const kiln_material *material, kiln_id key) {
    if (!material) {
        return false;
    }
    bool found = kiln_contract_find(material->pipeline->contract, key, NULL) != NULL;
    for (uint32_t i = 0; !found && i < material->pass_count; i++) {
        found = kiln_material_has_parameter(material->passes[i].material, key);
    }
    return found;
}

const kiln_sampler *kiln_material_find_sampler(const kiln_material *material, kiln_id key) {
    if (!material) {
        return NULL;
    }
    const kiln_parameter *parameter = kiln_contract_find(material->pipeline->contract, key, NULL);
    return parameter && kiln_is_sampler(parameter->type)
               ? material->policies[policy_index(material->pipeline, parameter)]
               : NULL;
}

const kiln_value *kiln_material_find_default(const kiln_material *material, kiln_id key) {
    if (!material) {
        return NULL;
    }
    for (uint32_t i = 0; i < material->default_count; i++) {
        if (material->defaults[i].key.hash == key.hash) {
            return &material->defaults[i].value;
        }
    }
    const kiln_parameter *parameter = kiln_contract_find(material->pipeline->contract, key, NULL);
    return parameter && parameter->default_value.type ? &parameter->default_value : NULL;
}

const kiln_material *kiln_material_find_pass(const kiln_material *material, kiln_id name) {
    if (!material) {
        return NULL;
    }
    for (uint32_t i = 0; i < material->pass_count; i++) {
        if (material->passes[i].name.hash == name.hash) {
            return material->passes[i].material;
        }
    }
    return NULL;
}

#include "runtime/materials/values.h"

#include "runtime/assets/contract.h"
#include "runtime/base/checked.h"
#include "runtime/gpu/texture.h"
#include "runtime/materials/history.h"
#include "runtime/materials/instance.h"

/* Flags, of which the greater hides the lesser. */
typedef enum giver {
    GIVER_PASS = 1,
    GIVER_MATERIAL = 2,
    GIVER_DRAW = 4,
} giver;

typedef struct resolution {
    const kiln_pipeline *pipeline;
    void *values;
    bool skip_unknown_keys;
    uint8_t *givers; /* for each parameter, the layers that have given it */
    const kiln_material *material;
} resolution;

bool kiln_value_fits(const kiln_pipeline *pipeline, uint32_t parameter, const kiln_value *value,
                     kiln_error *error) {
    const kiln_device *device = pipeline->resource.device;
    kiln_id key = pipeline->contract->parameters[parameter].key;
    const kiln_slot *slot = &pipeline->slots[parameter];
    if (value->type == KILN_TYPE_BLOCK && slot->active) {
        return (value->as.block.size <= slot->size && value->as.block.size + 16 > slot->size) ||
               kiln_fail_key(error, KILN_ERROR_WRONG_TYPE, key,
                             "the block takes %u bytes, and the value has %zu", slot->size,
                             value->as.block.size);
    }
    if (!kiln_is_sampler(value->type)) {
        return true;
    }
    const kiln_binding *binding = &value->as.binding;
    if (!kiln_resource_check(binding->texture, device, error) ||
        !kiln_resource_check(binding->sampler, device, error)) {
        return kiln_blame_key(error, key);
    }
    if (!kiln_texture_fits(binding->texture, &pipeline->contract->parameters[parameter], error)) {
        return false;
    }
    return binding->unit <= device->info.texture_units ||
           kiln_fail_key(error, KILN_ERROR_LIMIT, key,
                         "it asks for texture unit %u, and the device's last is %u",
                         binding->unit - 1, device->info.texture_units - 1);
}

static void store_binding(kiln_binding *stored, const kiln_binding *binding) {
    /* Field by field: values are compared as bytes, so their padding must stay zero. */
    stored->texture = binding->texture;
    stored->sampler = binding->sampler;
    stored->unit = binding->unit;
}

/* The elements that it leaves out are the contract's, whatever a lower layer gave. */
static void store_array(const kiln_pipeline *pipeline, const kiln_slot *slot,
                        const kiln_value *value, void *values) {
    uint32_t given = kiln_type_length(value->type);
    uint32_t kept = kiln_type_length(slot->type);
    kiln_slot_scatter(slot, value->as.elements, given < kept ? given : kept, values);
    if (given < kept && values != pipeline->initial_values) {
        uint32_t rest = slot->offset + given * slot->element_stride;
        memcpy((char *)values + rest, (const char *)pipeline->initial_values + rest,
               slot->offset + slot->size - rest);
    }
}

void kiln_value_store(const kiln_pipeline *pipeline, uint32_t parameter, const kiln_value *value,
                      void *values) {
    const kiln_slot *slot = &pipeline->slots[parameter];
    char *place = (char *)values + slot->offset;
    if (kiln_is_sampler(value->type)) {
        store_binding((void *)place, &value->as.binding);
    } else if (value->type == KILN_TYPE_BLOCK) {
        memset(place, 0, slot->size);
        memcpy(place, value->as.block.data, slot->active ? value->as.block.size : 0);
    } else if (kiln_is_array(value->type)) {
        store_array(pipeline, slot, value, values);
    } else {
        kiln_slot_write(slot, &value->as, values);
    }
}

bool kiln_value_hold(kiln_resource *owner, const kiln_value *value, kiln_error *error) {
    return !kiln_is_sampler(value->type) ||
           (kiln_resource_hold(owner, value->as.binding.texture, error) &&
            kiln_resource_hold(owner, value->as.binding.sampler, error));
}

/* Notes what the game gives. Returns whether that suited an earlier version of the material, and
 * does not suit this one, which then does without it. */
static bool is_outdated(const resolution *state, const kiln_argument *argument,
                        const kiln_parameter *parameter) {
    kiln_type type = argument->value.type;
    kiln_history_add(state->material, kiln_fact_about(KILN_FACT_GIVEN, argument->key, type));
    uint64_t former = kiln_fact_about(KILN_FACT_FORMER, argument->key, type);
    bool suits = parameter && parameter->semantic == KILN_SEMANTIC_CUSTOM &&
                 kiln_fact_about(KILN_FACT_FORMER, parameter->key, parameter->type) == former &&
                 kiln_type_length(type) <= kiln_type_length(parameter->type);
    return !suits && kiln_history_has(state->material, former);
}

/* Arguments tend to come in the contract's order, which for an array of structs is a long one. */
static const kiln_parameter *find_after(const kiln_contract *contract, uint32_t next, kiln_id key) {
    return next < contract->parameter_count && contract->parameters[next].key.hash == key.hash
               ? &contract->parameters[next]
               : kiln_contract_find(contract, key, NULL);
}

static bool apply(resolution *state, kiln_arguments layer, giver from, kiln_error *error) {
    const kiln_contract *contract = state->pipeline->contract;
    if (layer.count > 0 && !layer.items) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "the arguments are null");
    }
    for (uint32_t i = 0, next = 0; i < layer.count; i++) {
        const kiln_argument *argument = &layer.items[i];
        const kiln_parameter *parameter = find_after(contract, next, argument->key);
        if (is_outdated(state, argument, parameter)) {
            continue;
        }
        if (!parameter && from == GIVER_PASS) {
            if (state->skip_unknown_keys) {
                continue;
            }
            return kiln_fail_key(error, KILN_ERROR_UNKNOWN_KEY, argument->key,
                                 "the pass gives it, and the contract has no such parameter; set "
                                 "skip_unknown_keys if only some materials take it");
        }
        if (!parameter) {
            return kiln_contract_find(contract, argument->key, error) != NULL;
        }
        if (!kiln_value_check(parameter, &argument->value, error)) {
            return false;
        }
        uint32_t index = (uint32_t)(parameter - contract->parameters);
        if (state->givers[index] & from) {
            return kiln_fail_key(error, KILN_ERROR_ARGUMENT, parameter->key,
                                 "it is given twice in one layer");
        }
        if (!kiln_value_fits(state->pipeline, index, &argument->value, error)) {
            return false;
        }
        if (state->givers[index] < from) {
            kiln_value_store(state->pipeline, index, &argument->value, state->values);
        }
        state->givers[index] |= (uint8_t)from;
        next = index + 1;
    }
    return true;
}

bool kiln_material_pack(kiln_material *material, kiln_arguments defaults, kiln_error *error) {
    const kiln_pipeline *pipeline = material->pipeline;
    kiln_arena *arena = &material->resource.arena;
    material->values =
        kiln_arena_copy(arena, pipeline->initial_values, pipeline->values_size, 1, error);
    material->givers = kiln_arena_allocate(arena, pipeline->contract->parameter_count, 1, error);
    resolution state = {pipeline, material->values, .givers = material->givers,
                        .material = material};
    return state.values && state.givers && apply(&state, defaults, GIVER_MATERIAL, error);
}

/* The bytes of an array or a block, which lie outside the value. */
static kiln_bytes borrowed_by(const kiln_value *value) {
    if (kiln_is_array(value->type) && value->as.elements) {
        return (kiln_bytes){value->as.elements, kiln_literal_size(value->type)};
    }
    return value->type == KILN_TYPE_BLOCK && value->as.block.data ? value->as.block
                                                                  : (kiln_bytes){0};
}

/* Each piece of a copy is padded, so that an array's components are aligned. */
static size_t padded(size_t size) {
    return (size_t)kiln_align(size, sizeof(float));
}

size_t kiln_arguments_size(kiln_arguments layer) {
    size_t size = layer.count * sizeof(kiln_argument);
    for (uint32_t i = 0; i < layer.count; i++) {
        size_t borrowed = borrowed_by(&layer.items[i].value).size;
        size += padded(strlen(kiln_id_text(layer.items[i].key)) + 1);
        if (!kiln_range_fits(size, borrowed, SIZE_MAX / 2)) {
            return SIZE_MAX;
        }
        size += padded(borrowed);
    }
    return size;
}

void kiln_arguments_copy(kiln_arguments layer, void *memory) {
    kiln_argument *copy = memory;
    char *rest = (char *)(copy + layer.count);
    for (uint32_t i = 0; i < layer.count; i++) {
        copy[i] = layer.items[i];
        size_t size = strlen(kiln_id_text(copy[i].key)) + 1;
        copy[i].key.text = memcpy(rest, kiln_id_text(copy[i].key), size);
        rest += padded(size);
        kiln_value *value = &copy[i].value;
        kiln_bytes borrowed = borrowed_by(value);
        if (borrowed.size > 0) {
            const void **own =
                kiln_is_array(value->type) ? &value->as.elements : &value->as.block.data;
            *own = memcpy(rest, borrowed.data, borrowed.size);
            rest += padded(borrowed.size);
        }
    }
}

/* Adds the pass's matrices, and checks that nothing required is left without a value. */
static bool complete(const resolution *state, const kiln_sources *sources, kiln_error *error) {
    const kiln_contract *contract = state->pipeline->contract;
    for (uint32_t i = 0; i < contract->parameter_count; i++) {
        const kiln_parameter *parameter = &contract->parameters[i];
        const kiln_slot *slot = &state->pipeline->slots[i];
        uint32_t camera = kiln_factors_of(parameter->semantic) & ~(uint32_t)KILN_MATRIX_MODEL;
        if (camera == KILN_MATRIX_VIEW) {
            kiln_slot_write(slot, sources->view, state->values);
        } else if (camera == KILN_MATRIX_PROJECTION && sources->projection) {
            kiln_slot_write(slot, sources->projection, state->values);
        } else if (camera && sources->projection) {
            float product[16];
            kiln_matrix_product(sources->projection, sources->view, product);
            kiln_slot_write(slot, product, state->values);
        } else if (camera && (slot->active || !parameter->optional)) {
            return kiln_fail_key(error, KILN_ERROR_MISSING_VALUE, parameter->key,
                                 "it takes the pass's projection, and the pass has none");
        } else if (parameter->semantic == KILN_SEMANTIC_CUSTOM && !parameter->optional &&
                   !state->givers[i] && !parameter->default_value.type) {
            return kiln_fail_key(error, KILN_ERROR_MISSING_VALUE, parameter->key,
                                 "it is required, and no default, pass or draw gives it a value");
        }
    }
    return true;
}

/* The first of `count` bindings that has `unit`, or `count`. */
static uint32_t find_unit(const kiln_binding *bindings, uint32_t count, uint32_t unit) {
    uint32_t i = 0;
    while (i < count && bindings[i].unit != unit) {
        i++;
    }
    return i;
}

static bool settle_binding(const kiln_sources *sources, kiln_binding *bindings, uint32_t index,
                           kiln_error *error) {
    const kiln_pipeline *pipeline = sources->material->pipeline;
    const kiln_parameter *parameters = pipeline->contract->parameters;
    kiln_id key = parameters[pipeline->samplers[index]].key;
    kiln_binding *binding = &bindings[index];
    const kiln_texture *texture = binding->texture;
    const kiln_target *target = sources->target;
    if (target && kiln_target_draws_to(target, texture)) {
        return kiln_fail_key(error, KILN_ERROR_FEEDBACK, key,
                             "it samples target \"%s\", which the pass is drawing to",
                             target->resource.name);
    }
    binding->sampler = binding->sampler ? binding->sampler : sources->material->policies[index];
    if (binding->sampler && binding->sampler->sampling.mipmaps != KILN_MIPMAPS_NONE &&
        !kiln_texture_has_mips(texture)) {
        return kiln_fail_key(error, KILN_ERROR_SAMPLING, key,
                             "its sampling uses mipmaps, and texture \"%s\" has none",
                             texture->info.name);
    }
    for (uint32_t unit = KILN_UNIT(0); !binding->unit; unit++) {
        if (find_unit(bindings, pipeline->sampler_count, unit) == pipeline->sampler_count) {
            binding->unit = unit;
        }
    }
    uint32_t other = find_unit(bindings, index, binding->unit);
    return other == index || kiln_fail_key(error, KILN_ERROR_SAMPLING, key,
                                           "texture unit %u is taken by \"%s\"", binding->unit - 1,
                                           kiln_id_text(parameters[pipeline->samplers[other]].key));
}

bool kiln_values_resolve(const kiln_sources *sources, void *values, kiln_error *error) {
    const kiln_material *material = sources->material;
    const kiln_pipeline *pipeline = material->pipeline;
    uint8_t givers[KILN_MAX_PARAMETERS];
    memcpy(givers, material->givers, pipeline->contract->parameter_count);
    memcpy(values, material->values, pipeline->values_size);

    resolution state = {pipeline, values, sources->skip_unknown_keys, givers, material};
    kiln_history_add(material, kiln_plain_fact(KILN_FACT_DRAWN));
    kiln_arguments image = {sources->image, sources->image != NULL};
    bool resolved = apply(&state, sources->pass, GIVER_PASS, error) &&
                    apply(&state, sources->draw, GIVER_DRAW, error) &&
                    apply(&state, image, GIVER_DRAW, error) && complete(&state, sources, error);
    kiln_binding *bindings = values;
    for (uint32_t i = 0; resolved && i < pipeline->sampler_count; i++) {
        resolved = !bindings[i].texture || settle_binding(sources, bindings, i, error);
    }
    return resolved;
}

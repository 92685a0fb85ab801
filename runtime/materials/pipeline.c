#include "runtime/materials/pipeline.h"

#include "runtime/assets/contract.h"
#include "runtime/assets/interface.h"
#include "runtime/base/checked.h"
#include "runtime/format/record.h"
#include "runtime/gpu/backend.h"
#include "runtime/materials/cells.h"
#include "runtime/materials/linked.h"
#include "runtime/materials/values.h"

enum {
    BLOCK_ALIGNMENT = 16
};

static uint32_t claim(kiln_pipeline *pipeline, uint32_t size) {
    pipeline->values_size += size;
    return pipeline->values_size - size;
}

static const kiln_block_slot *find_block(const kiln_pipeline *pipeline, const char *name) {
    for (uint32_t i = 0; i < pipeline->block_count; i++) {
        if (kiln_same_name(pipeline->blocks[i].name, name)) {
            return &pipeline->blocks[i];
        }
    }
    return NULL;
}

/* A member lies where the driver has it, and an array has only the elements that it kept. */
static void place_literal(kiln_pipeline *pipeline, uint32_t index, const kiln_interface *driver) {
    const kiln_parameter *parameter = &pipeline->contract->parameters[index];
    kiln_slot *slot = &pipeline->slots[index];
    const kiln_variable *uniform =
        slot->active ? kiln_interface_find_uniform(driver, parameter->block, parameter->uniform)
                     : NULL;
    kiln_type type = parameter->type;
    if (kiln_is_array(type)) {
        type = KILN_TYPE_ARRAY(kiln_type_element(type), uniform ? uniform->array_size : 0);
    }
    if (uniform && uniform->block) {
        *slot = kiln_slot_lay_out(type, find_block(pipeline, uniform->block)->slot.offset, uniform);
    } else {
        *slot = kiln_slot_lay_out(type, pipeline->values_size, NULL);
        claim(pipeline, slot->size);
    }
    slot->active = uniform || pipeline->program->deferred;
}

/* Makes room for the block that parameter `first` is the first to name. */
static void place_block(kiln_pipeline *pipeline, uint32_t first, const kiln_interface *driver) {
    const kiln_contract *contract = pipeline->contract;
    const char *name = kiln_parameter_block(&contract->parameters[first]);
    const kiln_uniform_block *reflected = kiln_interface_find_block(driver, name);
    kiln_slot whole = {
        .offset = pipeline->values_size,
        .size = reflected ? (uint32_t)kiln_align(reflected->size, BLOCK_ALIGNMENT) : 0,
        .active = reflected && reflected->active,
        .type = KILN_TYPE_BLOCK,
    };
    claim(pipeline, whole.size);
    pipeline->blocks[pipeline->block_count++] = (kiln_block_slot){name, whole};
    if (contract->parameters[first].type == KILN_TYPE_BLOCK) {
        pipeline->slots[first] = whole;
    }
}

static void place_parameters(kiln_pipeline *pipeline, const kiln_interface *driver) {
    const kiln_parameter *parameters = pipeline->contract->parameters;
    uint32_t count = pipeline->contract->parameter_count;
    for (uint32_t i = 0; i < count; i++) {
        pipeline->slots[i].active =
            pipeline->program->deferred || kiln_interface_uses(driver, &parameters[i]);
        if (parameters[i].semantic != KILN_SEMANTIC_CUSTOM) {
            pipeline->semantics[parameters[i].semantic] = &pipeline->slots[i];
        }
        pipeline->matrices |= kiln_factors_of(parameters[i].semantic);
        if (kiln_is_sampler(parameters[i].type)) {
            pipeline->samplers[pipeline->sampler_count++] = i;
            pipeline->slots[i].type = parameters[i].type;
            pipeline->slots[i].size = sizeof(kiln_binding);
            pipeline->slots[i].offset = claim(pipeline, sizeof(kiln_binding));
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        const char *block = kiln_parameter_block(&parameters[i]);
        if (block && !find_block(pipeline, block)) {
            place_block(pipeline, i, driver);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (kiln_is_literal(parameters[i].type)) {
            place_literal(pipeline, i, driver);
        }
    }
    pipeline->values_size = (uint32_t)kiln_align(pipeline->values_size, BLOCK_ALIGNMENT);
}

static bool set_initial_values(kiln_pipeline *pipeline, kiln_error *error) {
    kiln_resource *resource = &pipeline->resource;
    pipeline->initial_values =
        kiln_arena_allocate(&resource->arena, pipeline->values_size, 1, error);
    for (uint32_t i = 0; pipeline->initial_values && i < pipeline->contract->parameter_count; i++) {
        const kiln_parameter *parameter = &pipeline->contract->parameters[i];
        const kiln_value *fallback = &parameter->missing_value;
        const kiln_value *value =
            parameter->default_value.type ? &parameter->default_value : fallback;
        if (!kiln_value_fits(pipeline, i, &parameter->default_value, error) ||
            !kiln_value_fits(pipeline, i, fallback, error) ||
            !kiln_value_hold(resource, &parameter->default_value, error) ||
            !kiln_value_hold(resource, fallback, error)) {
            return false;
        }
        /* A missing value resets an active uniform; an inactive one stays absent. */
        if (value->type && (value != fallback || pipeline->slots[i].active)) {
            kiln_value_store(pipeline, i, value, pipeline->initial_values);
        }
    }
    return pipeline->initial_values != NULL;
}

static bool link_and_lay_out(kiln_pipeline *pipeline, kiln_error *error) {
    const kiln_backend *backend = pipeline->resource.device->backend;
    kiln_arena scratch = {.allocator = pipeline->resource.device->allocator};
    kiln_interface driver = {0};
    bool linked =
        backend->link_pipeline(pipeline, &driver, error) &&
        (pipeline->program->deferred || kiln_linked_check(pipeline, &driver, &scratch, error));
    if (linked) {
        place_parameters(pipeline, &driver);
        linked = kiln_linked_find_spares(pipeline, &driver, error);
    }
    kiln_arena_free(&scratch);
    return linked && set_initial_values(pipeline, error) &&
           backend->finish_pipeline(pipeline, error);
}

static bool build(kiln_pipeline *pipeline, const kiln_contract *contract, kiln_error *error) {
    kiln_arena *arena = &pipeline->resource.arena;
    const kiln_program_info *source = pipeline->program->info;
    if (!kiln_contract_check(contract, error) ||
        (kiln_is_baked(source) && !kiln_interface_check(contract, &source->reflection, error)) ||
        !kiln_resource_hold(&pipeline->resource, pipeline->program, error)) {
        return false;
    }
    pipeline->roles = kiln_roles_of(contract->layout);
    pipeline->takes_quads = kiln_quads_check(contract, NULL);
    pipeline->tinted = kiln_quads_are_tinted(contract);
    kiln_contract resolved = *contract;
    resolved.layout = kiln_layout_resolve(contract->layout);
    pipeline->contract = kiln_record_copy(&kiln_contract_record, &resolved, arena, error);
    pipeline->slots =
        kiln_arena_allocate(arena, contract->parameter_count, sizeof(kiln_slot), error);
    return pipeline->contract && pipeline->slots && link_and_lay_out(pipeline, error);
}

kiln_pipeline *kiln_pipeline_create(const kiln_program *program, const kiln_contract *contract,
                                    kiln_error *error) {
    if (!kiln_have(program, "the pipeline's program", error) ||
        !kiln_given(contract, "the pipeline's contract", error)) {
        return NULL;
    }
    kiln_device *device = program->resource.device;
    if (!kiln_device_enter(device, error)) {
        return NULL;
    }
    kiln_pipeline *pipeline = kiln_resource_new(device, KILN_RESOURCE_PIPELINE, sizeof *pipeline,
                                                program->resource.name, error);
    if (!pipeline) {
        return NULL;
    }
    pipeline->program = program;
    return kiln_resource_finish(&pipeline->resource, build(pipeline, contract, error), error);
}

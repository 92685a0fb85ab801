#include "runtime/materials/linked.h"

#include "runtime/assets/contract.h"
#include "runtime/assets/glsl/uniforms.h"
#include "runtime/assets/interface.h"
#include "runtime/base/type.h"

static bool is_part(const char *name) {
    return strpbrk(name, ".[") != NULL;
}

/* The parameter that is bound to the uniform, or the number of parameters. */
static uint32_t find_parameter(const kiln_contract *contract, const kiln_variable *uniform) {
    for (uint32_t i = 0; i < contract->parameter_count; i++) {
        const kiln_parameter *parameter = &contract->parameters[i];
        if (parameter->type != KILN_TYPE_BLOCK && strcmp(parameter->uniform, uniform->name) == 0 &&
            kiln_same_name(parameter->block, uniform->block)) {
            return i;
        }
    }
    return contract->parameter_count;
}

/* ---- What a driver lists needlessly ---------------------------------------------------------- */

/* The two lists are mostly in one order, so each search starts where the last one ended. */
static const kiln_variable *find_baked(const kiln_interface *baked, const kiln_variable *uniform,
                                       uint32_t *next) {
    for (uint32_t i = 0; i < baked->uniform_count; i++) {
        const kiln_variable *known = &baked->uniforms[(*next)++ % baked->uniform_count];
        if (strcmp(known->name, uniform->name) == 0 &&
            kiln_same_name(known->block, uniform->block)) {
            return known;
        }
    }
    return NULL;
}

static void keep_baked_verdict(const kiln_interface *baked, const kiln_interface *driver) {
    for (uint32_t i = 0; i < driver->block_count; i++) {
        kiln_uniform_block *block = (kiln_uniform_block *)&driver->blocks[i];
        const kiln_uniform_block *known = kiln_interface_find_block(baked, block->name);
        block->active &= !known || known->active;
    }
    uint32_t next = 0;
    for (uint32_t i = 0; i < driver->uniform_count; i++) {
        kiln_variable *uniform = (kiln_variable *)&driver->uniforms[i];
        const kiln_variable *known = find_baked(baked, uniform, &next);
        /* Format 1 lists an array of structs or samplers as one uniform, which nothing reads. */
        uniform->active &= known ? known->active : !strchr(uniform->name, '[');
        /* Translating for ES makes a uint of a bool in a block, which is laid out the same. */
        if (known && known->block &&
            kiln_type_base(kiln_type_parse(known->type)) == KILN_TYPE_BOOL) {
            uniform->type = known->type;
        }
        if (known &&
            kiln_type_element(known->initial_value.type) == kiln_type_parse(uniform->type)) {
            uniform->initial_value = known->initial_value;
        }
    }
}

/* The text can hide a read, so a member that is sure to have a value is still given it. */
static bool will_have_value(const kiln_contract *contract, const kiln_variable *uniform) {
    uint32_t index = find_parameter(contract, uniform);
    const kiln_parameter *bound =
        index < contract->parameter_count ? &contract->parameters[index] : NULL;
    return bound && (!bound->optional || bound->semantic != KILN_SEMANTIC_CUSTOM ||
                     bound->default_value.type || bound->missing_value.type);
}

static void excuse_unread_members(const kiln_pipeline *pipeline, const kiln_interface *driver) {
    for (uint32_t i = 0; i < driver->uniform_count; i++) {
        kiln_variable *uniform = (kiln_variable *)&driver->uniforms[i];
        if (is_part(uniform->name) && !uniform->initial_value.type &&
            !will_have_value(pipeline->contract, uniform)) {
            uniform->active &= kiln_glsl_selects_members(pipeline->program->info, uniform->name);
        }
    }
}

/* ---- What a driver drops --------------------------------------------------------------------- */

/* Whether a parameter with no uniform names, rather than misspells, part of something that is used.
 */
static bool is_dropped_part(const kiln_program_info *program, const kiln_parameter *parameter,
                            const kiln_interface *driver) {
    for (uint32_t i = 0; is_part(parameter->uniform) && i < driver->uniform_count; i++) {
        const kiln_variable *kept = &driver->uniforms[i];
        if (kiln_same_root(kept->name, parameter->uniform) && is_part(kept->name)) {
            return kiln_glsl_names_members(program, parameter->uniform);
        }
    }
    return false;
}

/* The parameter as it would be written for this driver alone. */
static kiln_parameter as_linked(const kiln_program_info *program, kiln_parameter parameter,
                                const kiln_interface *driver) {
    if (!kiln_interface_uses(driver, &parameter)) {
        parameter.optional |=
            kiln_is_baked(program) || is_dropped_part(program, &parameter, driver);
    } else if (kiln_is_array(parameter.type)) {
        uint32_t kept =
            kiln_interface_find_uniform(driver, parameter.block, parameter.uniform)->array_size;
        if (kept > 0 && kept < kiln_type_length(parameter.type)) {
            parameter.type = KILN_TYPE_ARRAY(kiln_type_element(parameter.type), kept);
        }
    }
    return parameter;
}

/* ---- Initialisers ---------------------------------------------------------------------------- */

/* The value stays with the program, which the pipeline holds. */
static void adopt_initialiser(const kiln_program_info *program, const kiln_interface *driver,
                              kiln_parameter *parameter) {
    if (parameter->semantic != KILN_SEMANTIC_CUSTOM || kiln_parameter_block(parameter) ||
        parameter->default_value.type || parameter->missing_value.type) {
        return;
    }
    bool baked = kiln_is_baked(program);
    const kiln_variable *uniform = kiln_interface_find_uniform(
        baked ? &program->reflection : driver, NULL, parameter->uniform);
    if (uniform && kiln_value_check(parameter, &uniform->initial_value, NULL)) {
        parameter->default_value = uniform->initial_value;
    } else if (!uniform && !baked && !parameter->optional) {
        /* The driver has dropped the value with the member. */
        parameter->optional = kiln_glsl_initialises(program, parameter->uniform);
    }
}

bool kiln_linked_check(kiln_pipeline *pipeline, kiln_interface *driver, kiln_arena *scratch,
                       kiln_error *error) {
    const kiln_program_info *program = pipeline->program->info;
    kiln_contract contract = *pipeline->contract;
    kiln_parameter *own = (kiln_parameter *)contract.parameters;
    kiln_parameter *linked =
        kiln_arena_allocate(scratch, contract.parameter_count, sizeof *linked, error);
    driver->uniforms = kiln_arena_copy(scratch, driver->uniforms, driver->uniform_count,
                                       sizeof *driver->uniforms, error);
    driver->blocks = kiln_arena_copy(scratch, driver->blocks, driver->block_count,
                                     sizeof *driver->blocks, error);
    if (!linked || !driver->uniforms || !driver->blocks) {
        return false;
    }
    if (kiln_is_baked(program)) {
        keep_baked_verdict(&program->reflection, driver);
    } else {
        excuse_unread_members(pipeline, driver);
    }
    for (uint32_t i = 0; i < contract.parameter_count; i++) {
        linked[i] = as_linked(program, own[i], driver);
        adopt_initialiser(program, driver, &own[i]);
    }
    contract.parameters = linked;
    return kiln_interface_check(&contract, driver, error);
}

/* ---- Spare uniforms -------------------------------------------------------------------------- */

static uint32_t rank_of(const kiln_spare *spares, uint32_t count, kiln_type sampler) {
    uint32_t next = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (spares[i].type == sampler) {
            return spares[i].rank;
        }
        next += !spares[i].value && spares[i].rank == next;
    }
    return next;
}

static bool set_spare_value(kiln_spare *spare, const kiln_value *value, kiln_arena *arena,
                            kiln_error *error) {
    kiln_slot slot = kiln_slot_lay_out(value->type, 0, NULL);
    void *bytes = kiln_arena_allocate(arena, slot.size, 1, error);
    if (bytes) {
        kiln_slot_scatter(&slot, kiln_value_components(value), kiln_type_length(value->type),
                          bytes);
    }
    spare->type = value->type;
    spare->value = bytes;
    return bytes != NULL;
}

static bool is_spare(const kiln_pipeline *pipeline, const kiln_variable *uniform) {
    if (!kiln_is_sampler(kiln_type_parse(uniform->type)) &&
        !(uniform->active && uniform->initial_value.type)) {
        return false;
    }
    uint32_t parameter = find_parameter(pipeline->contract, uniform);
    return parameter == pipeline->contract->parameter_count || !pipeline->slots[parameter].active;
}

bool kiln_linked_find_spares(kiln_pipeline *pipeline, const kiln_interface *driver,
                             kiln_error *error) {
    kiln_arena *arena = &pipeline->resource.arena;
    uint32_t count = 0;
    for (uint32_t i = 0; i < driver->uniform_count; i++) {
        count += is_spare(pipeline, &driver->uniforms[i]);
    }
    kiln_spare *spares = kiln_arena_allocate(arena, count, sizeof *spares, error);
    pipeline->spares = spares;
    for (uint32_t i = 0; spares && pipeline->spare_count < count; i++) {
        const kiln_variable *uniform = &driver->uniforms[i];
        if (!is_spare(pipeline, uniform)) {
            continue;
        }
        kiln_spare spare = {.name = uniform->name, .type = kiln_type_parse(uniform->type)};
        if (kiln_is_sampler(spare.type)) {
            spare.rank = rank_of(spares, pipeline->spare_count, spare.type);
        } else if (!set_spare_value(&spare, &uniform->initial_value, arena, error)) {
            return false;
        }
        spares[pipeline->spare_count++] = spare;
    }
    return spares != NULL;
}

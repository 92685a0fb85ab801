#include "runtime/materials/history.h"

#include "runtime/assets/contract.h"
#include "runtime/base/error.h"
#include "runtime/materials/cells.h"

enum {
    ROOM_FOR_STRANGERS = 32 /* keys that passes offer, and that the contract lacks */
};

/* An open hash table, in which 0 is free. */
struct kiln_history {
    uint32_t capacity; /* a power of two */
    _Atomic uint64_t *facts;
};

/* A key's hash is well mixed already. A value need not have its parameter's shape or length. */
uint64_t kiln_fact_about(kiln_fact fact, kiln_id key, kiln_type type) {
    type = kiln_is_array(type) ? KILN_TYPE_ARRAY(kiln_type_element(type), 0) : type;
    uint64_t kind = kiln_is_sampler(type) ? KILN_TYPE_SAMPLER2D : type;
    return (key.hash + (kind << 3 | fact) * 0x9E3779B97F4A7C15u) | (uint64_t)1 << 63;
}

static bool find(const struct kiln_history *history, uint64_t fact, bool adding) {
    for (uint32_t i = 0; history && i < history->capacity; i++) {
        _Atomic uint64_t *slot = &history->facts[(fact + i) & (history->capacity - 1)];
        uint64_t found = atomic_load_explicit(slot, memory_order_relaxed);
        if (!found && (!adding || atomic_compare_exchange_strong(slot, &found, fact))) {
            return false;
        }
        if (found == fact) {
            return true;
        }
    }
    return false;
}

void kiln_history_add(const kiln_material *material, uint64_t fact) {
    find(material->history, fact, true);
}

bool kiln_history_has(const kiln_material *material, uint64_t fact) {
    return find(material->history, fact, false);
}

bool kiln_history_inherit(kiln_material *material, const kiln_material *previous,
                          kiln_error *error) {
    const struct kiln_history *old = previous ? previous->history : NULL;
    const kiln_contract *former = old ? previous->pipeline->contract : &(kiln_contract){0};
    uint32_t count = ROOM_FOR_STRANGERS + material->pipeline->contract->parameter_count +
                     former->parameter_count;
    for (uint32_t i = 0; old && i < old->capacity; i++) {
        count += atomic_load(&old->facts[i]) != 0;
    }
    struct kiln_history fresh = {.capacity = 1};
    while (fresh.capacity < count + count / 2) {
        fresh.capacity *= 2;
    }
    kiln_arena *arena = &material->resource.arena;
    fresh.facts = kiln_arena_allocate(arena, fresh.capacity, sizeof *fresh.facts, error);
    material->history = fresh.facts ? kiln_arena_copy(arena, &fresh, 1, sizeof fresh, error) : NULL;
    for (uint32_t i = 0; old && i < old->capacity; i++) {
        uint64_t fact = atomic_load(&old->facts[i]);
        if (fact) {
            kiln_history_add(material, fact);
        }
    }
    for (uint32_t i = 0; i < former->parameter_count; i++) {
        const kiln_parameter *parameter = &former->parameters[i];
        if (parameter->semantic == KILN_SEMANTIC_CUSTOM) {
            kiln_history_add(material,
                             kiln_fact_about(KILN_FACT_FORMER, parameter->key, parameter->type));
        }
    }
    return material->history != NULL;
}

/* Without a value its draws would fail, or would have a zero that nobody chose. */
static bool needs_value(const kiln_material *material, const kiln_parameter *parameter) {
    const kiln_pipeline *pipeline = material->pipeline;
    bool active = pipeline->slots[parameter - pipeline->contract->parameters].active;
    return parameter->semantic == KILN_SEMANTIC_CUSTOM && (active || !parameter->optional) &&
           !kiln_material_find_default(material, parameter->key);
}

static bool check_sprites(const kiln_pipeline *pipeline, kiln_error *error) {
    return kiln_quads_check(pipeline->contract, error) &&
           (pipeline->sampler_count == 0 ||
            kiln_quads_find_image(pipeline->contract) != KILN_NO_IMAGE ||
            kiln_fail(error, KILN_ERROR_INTERFACE,
                      "the game draws sprites with it, and none of its %u samplers is keyed "
                      "\"image\"",
                      pipeline->sampler_count));
}

static bool check_meshes(const kiln_contract *contract, const kiln_contract *former,
                         kiln_error *error) {
    return (kiln_layout_equal(contract->layout, former->layout) &&
            contract->topology == former->topology) ||
           kiln_fail(error, KILN_ERROR_INTERFACE,
                     "the running game's meshes do not fit its new vertex layout or topology; "
                     "keep the old ones, or restart the game");
}

bool kiln_history_check(const kiln_material *material, const kiln_material *previous,
                        bool is_forward, kiln_error *error) {
    const kiln_contract *contract = material->pipeline->contract;
    bool drawn = kiln_history_has(material, kiln_plain_fact(KILN_FACT_DRAWN));
    bool sprites = kiln_history_has(material, kiln_plain_fact(KILN_FACT_DREW_SPRITES));
    bool meshes = kiln_history_has(material, kiln_plain_fact(KILN_FACT_DREW_MESHES));
    if ((sprites && !check_sprites(material->pipeline, error)) ||
        (meshes && !check_meshes(contract, previous->pipeline->contract, error))) {
        return false;
    }
    uint32_t image = sprites ? kiln_quads_find_image(contract) : KILN_NO_IMAGE;
    for (uint32_t i = 0; i < contract->parameter_count; i++) {
        const kiln_parameter *parameter = &contract->parameters[i];
        uint64_t given = kiln_fact_about(KILN_FACT_GIVEN, parameter->key, parameter->type);
        if (i == image || (is_forward && kiln_is_sampler(parameter->type)) ||
            !needs_value(material, parameter)) {
            continue;
        }
        if (drawn && !kiln_history_has(material, given)) {
            return kiln_fail_key(error, KILN_ERROR_INTERFACE, parameter->key,
                                 "the running game gives it no value; give \"%s\" %s",
                                 parameter->uniform,
                                 kiln_is_sampler(parameter->type) ? "an entry in \"images\""
                                                                  : "an initialiser or a default");
        }
        kiln_history_add(material, given);
    }
    return true;
}

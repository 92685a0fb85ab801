#include "runtime/forward/plan.h"

#include "runtime/base/checked.h"
#include "runtime/base/error.h"

#define refuse(error, ...) kiln_fail(error, KILN_ERROR_CONTRACT, __VA_ARGS__)

static const char *const semantic_words[] = {"per_object", "per_frame", "material",
                                             "base_color_texture", "linear_clamp_sampler"};
const kiln_names kiln_resource_semantic_names = {"resource semantic", semantic_words,
                                                 KILN_COUNT(semantic_words)};

const kiln_state kiln_mesh_state = {.blend = KILN_BLEND_OPAQUE,
                                    .depth = KILN_COMPARE_LESS_EQUAL,
                                    .depth_write = true,
                                    .cull = KILN_CULL_BACK};

static const char *word_of(kiln_resource_semantic semantic) {
    return kiln_name(&kiln_resource_semantic_names, semantic);
}

kiln_id kiln_resource_key(kiln_resource_semantic semantic) {
    return kiln_id_of(word_of(semantic));
}

const kiln_resource_declaration *kiln_plan_find(kiln_plan plan, kiln_resource_semantic semantic) {
    static const kiln_resource_declaration defaults[] = {
        {.set = 0, .semantic = KILN_BIND_PER_FRAME},
        {.set = 1, .semantic = KILN_BIND_PER_OBJECT},
        {.set = 2, .semantic = KILN_BIND_MATERIAL},
        {.set = 3, .semantic = KILN_BIND_BASE_COLOR_TEXTURE},
        {.set = 4, .semantic = KILN_BIND_SAMPLER},
    };
    plan = plan.count ? plan : (kiln_plan){defaults, KILN_COUNT(defaults)};
    for (uint32_t i = 0; i < plan.count; i++) {
        if (plan.resources[i].semantic == semantic) {
            return &plan.resources[i];
        }
    }
    return NULL;
}

/* ---- Rules ----------------------------------------------------------------------------------- */

static bool check_semantic(const kiln_resource_declaration *first,
                           const kiln_resource_declaration *resource, kiln_error *error) {
    for (const kiln_resource_declaration *other = first; other < resource; other++) {
        if (other->semantic == resource->semantic) {
            return refuse(error, "the semantic %s is declared twice; it may appear once",
                          word_of(resource->semantic));
        }
    }
    return kiln_name_check(&kiln_resource_semantic_names, resource->semantic, KILN_ERROR_CONTRACT,
                           error);
}

static bool check_set(const kiln_resource_declaration *first,
                      const kiln_resource_declaration *resource, kiln_error *error) {
    if (resource->set >= KILN_MAX_RESOURCE_SETS) {
        return refuse(error, "there is no set %u; sets go from 0 to %d", (unsigned)resource->set,
                      KILN_MAX_RESOURCE_SETS - 1);
    }
    for (const kiln_resource_declaration *other = first; other < resource; other++) {
        if (other->set == resource->set &&
            (other->semantic == KILN_BIND_SAMPLER) != (resource->semantic == KILN_BIND_SAMPLER)) {
            return refuse(error, "set %u holds both %s and %s; a sampler needs a set of its own",
                          (unsigned)resource->set, word_of(other->semantic),
                          word_of(resource->semantic));
        }
    }
    return true;
}

static bool check_binding(const kiln_resource_declaration *first,
                          const kiln_resource_declaration *resource, kiln_error *error) {
    if (resource->binding >= KILN_MAX_SET_BINDINGS) {
        return refuse(error, "there is no binding %u; bindings go from 0 to %d",
                      (unsigned)resource->binding, KILN_MAX_SET_BINDINGS - 1);
    }
    for (const kiln_resource_declaration *other = first; other < resource; other++) {
        if (other->set == resource->set && other->binding == resource->binding) {
            return refuse(error, "binding %u of set %u is taken by %s", (unsigned)resource->binding,
                          (unsigned)resource->set, word_of(other->semantic));
        }
    }
    return true;
}

bool kiln_declaration_check(const kiln_resource_declaration *resources, uint32_t index,
                            kiln_declaration_field field, kiln_error *error) {
    const kiln_resource_declaration *resource = &resources[index];
    switch (field) {
    case KILN_DECLARATION_SEMANTIC:
        return check_semantic(resources, resource, error);
    case KILN_DECLARATION_SET:
        return check_set(resources, resource, error);
    case KILN_DECLARATION_BINDING:
        return check_binding(resources, resource, error);
    case KILN_DECLARATION_CUBE:
        return !resource->cube || resource->semantic == KILN_BIND_BASE_COLOR_TEXTURE ||
               refuse(error, "%s is no texture, so it cannot be a cube",
                      word_of(resource->semantic));
    default:
        return !resource->uniform || resource->semantic != KILN_BIND_SAMPLER ||
               refuse(error, "a sampler has no uniform; in GLSL it is a part of the texture's");
    }
}

bool kiln_plan_check_complete(kiln_plan plan, kiln_error *error) {
    return kiln_plan_find(plan, KILN_BIND_PER_OBJECT) ||
           refuse(error, "no resource has the semantic per_object, which every pass needs");
}

bool kiln_plan_check(kiln_plan plan, kiln_error *error) {
    if (plan.count && !plan.resources) {
        return refuse(error, "the resources are null");
    }
    for (uint32_t i = 0; i < plan.count; i++) {
        for (kiln_declaration_field field = 0; field <= KILN_DECLARATION_UNIFORM; field++) {
            if (!kiln_declaration_check(plan.resources, i, field, error)) {
                return false;
            }
        }
    }
    return kiln_plan_check_complete(plan, error);
}

bool kiln_plan_check_parameter(const kiln_parameter *parameter, kiln_error *error) {
    static const kiln_resource_semantic keyed[] = {KILN_BIND_PER_OBJECT, KILN_BIND_PER_FRAME,
                                                   KILN_BIND_BASE_COLOR_TEXTURE};
    for (size_t i = 0; i < KILN_COUNT(keyed); i++) {
        if (parameter->key.hash == kiln_resource_key(keyed[i]).hash) {
            return kiln_fail_key(error, KILN_ERROR_CONTRACT, parameter->key,
                                 "that key belongs to the resource of the same name");
        }
    }
    return parameter->type != KILN_TYPE_BLOCK ||
           kiln_fail_key(error, KILN_ERROR_CONTRACT, parameter->key,
                         "a pass's only blocks are its resources; list this one's members instead");
}

/* ---- Flattening ------------------------------------------------------------------------------ */

static const char *uniform_of(const kiln_resource_declaration *resource) {
    static const char *const defaults[] = {"KilnObject", "KilnFrame", "Material",
                                           "base_color_texture"};
    return resource->uniform ? resource->uniform : defaults[resource->semantic];
}

/* The material's samplers, and its constants if the plan has a block for them. */
static uint32_t flatten_given(kiln_plan plan, const kiln_parameter *given, uint32_t given_count,
                              kiln_parameter *parameters) {
    const kiln_resource_declaration *block = kiln_plan_find(plan, KILN_BIND_MATERIAL);
    uint32_t count = 0;
    bool has_constants = false;
    for (uint32_t i = 0; i < given_count; i++) {
        bool constant = !kiln_is_image(given[i].type);
        has_constants |= constant;
        if (block || !constant) {
            parameters[count++] = (kiln_parameter){
                .key = given[i].key,
                .type = given[i].type,
                .uniform = given[i].uniform ? given[i].uniform : given[i].key.text,
                .default_value = given[i].default_value,
                .block = constant ? uniform_of(block) : NULL,
            };
        }
    }
    if (block && !has_constants) {
        parameters[count++] = (kiln_parameter){.key = kiln_id_of("base_color"),
                                               .type = KILN_TYPE_VEC4,
                                               .uniform = "base_color",
                                               .default_value = kiln_vec4(1, 1, 1, 1),
                                               .block = uniform_of(block)};
    }
    return count;
}

static kiln_type type_of(const kiln_resource_declaration *resource) {
    if (resource->semantic != KILN_BIND_BASE_COLOR_TEXTURE) {
        return KILN_TYPE_BLOCK;
    }
    return resource->cube ? KILN_TYPE_SAMPLER_CUBE : KILN_TYPE_SAMPLER2D;
}

kiln_contract kiln_plan_flatten(kiln_plan plan, const kiln_parameter *given, uint32_t given_count,
                                kiln_parameter *parameters) {
    uint32_t count = flatten_given(plan, given, given_count, parameters);
    for (kiln_resource_semantic semantic = 0; semantic < KILN_BIND_SAMPLER; semantic++) {
        const kiln_resource_declaration *resource = kiln_plan_find(plan, semantic);
        if (resource && semantic != KILN_BIND_MATERIAL) {
            parameters[count++] = (kiln_parameter){.key = kiln_resource_key(semantic),
                                                   .type = type_of(resource),
                                                   .uniform = uniform_of(resource)};
        }
    }
    return (kiln_contract){.layout = kiln_layout_of(KILN_LAYOUT_POSITION3_NORMAL3_UV2),
                           .state = kiln_mesh_state,
                           .parameters = parameters,
                           .parameter_count = count};
}

bool kiln_contract_has(const kiln_contract *contract, kiln_id key) {
    for (uint32_t i = 0; i < contract->parameter_count; i++) {
        if (contract->parameters[i].key.hash == key.hash) {
            return true;
        }
    }
    return false;
}

uint32_t kiln_plan_choose_policies(kiln_plan plan, const kiln_contract *contract,
                                   const kiln_sampling_policy *given, uint32_t given_count,
                                   kiln_sampling_policy *policies) {
    kiln_id texture = kiln_resource_key(KILN_BIND_BASE_COLOR_TEXTURE);
    bool linear_clamp =
        kiln_plan_find(plan, KILN_BIND_SAMPLER) && kiln_contract_has(contract, texture);
    uint32_t count = 0;
    for (uint32_t i = 0; i < given_count; i++) {
        linear_clamp &= given[i].key.hash != texture.hash;
        if (kiln_contract_has(contract, given[i].key)) {
            policies[count++] = given[i];
        }
    }
    if (linear_clamp) {
        policies[count++] =
            (kiln_sampling_policy){texture, {.anisotropy = KILN_ANISOTROPY_DISABLED}};
    }
    return count;
}

uint32_t kiln_plan_choose_defaults(const kiln_contract *contract, const kiln_argument *given,
                                   uint32_t given_count, kiln_argument *defaults) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < given_count; i++) {
        if (kiln_contract_has(contract, given[i].key)) {
            defaults[count++] = given[i];
        }
    }
    return count;
}

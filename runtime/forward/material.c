/* Manual materials with passes, built by the rules that the compiler follows. */
#include "runtime/base/error.h"
#include "runtime/forward/constants.h"
#include "runtime/forward/forward.h"
#include "runtime/forward/object.h"
#include "runtime/forward/plan.h"

typedef struct builder {
    const kiln_forward *forward;
    const kiln_forward_material_options *options;
    kiln_arena arena;
    kiln_material_options *part_options; /* for each pass; they hold their pipelines */
    kiln_material_pass *material_passes;
} builder;

static bool check_options(const kiln_forward_material_options *options, kiln_error *error) {
    if (!options->passes || options->pass_count == 0) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "it has no pass");
    }
    if ((options->parameter_count && !options->parameters) ||
        (options->default_count && !options->defaults) ||
        (options->policy_count && !options->policies)) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "a list that has a count is null");
    }
    for (uint32_t i = 0; i < options->parameter_count; i++) {
        if (!kiln_plan_check_parameter(&options->parameters[i], error)) {
            return false;
        }
    }
    return true;
}

/* A pass need not use all that it is offered. Only the driver knows what a manual program uses, so
 * each parameter that will have a value is made optional, with that value to fall back on. */
static void make_optional(const builder *self, kiln_parameter *parameter) {
    static const kiln_frame_constants zeros;
    const kiln_forward_material_options *options = self->options;
    const kiln_value *given =
        kiln_arguments_find(options->defaults, options->default_count, parameter->key);
    if (parameter->type == KILN_TYPE_BLOCK) {
        bool per_object = parameter->key.hash == self->forward->object_key.hash;
        parameter->missing_value =
            kiln_block(&zeros, per_object ? sizeof(kiln_object_constants) : sizeof zeros);
    } else if (kiln_is_image(parameter->type)) {
        parameter->missing_value = kiln_forward_white(self->forward, parameter->type);
    } else if (given) {
        parameter->missing_value = *given;
    }
    parameter->optional = parameter->missing_value.type || parameter->default_value.type;
}

static bool prepare_material_pass(builder *self, const kiln_forward_pass *material_pass,
                                  kiln_material_options *prepared, kiln_error *error) {
    const kiln_forward_material_options *options = self->options;
    kiln_plan plan = {material_pass->resources, material_pass->resource_count};
    kiln_parameter *parameters =
        kiln_arena_allocate(&self->arena, (size_t)options->parameter_count + KILN_PLAN_PARAMETERS,
                            sizeof *parameters, error);
    kiln_argument *defaults =
        kiln_arena_allocate(&self->arena, options->default_count, sizeof *defaults, error);
    kiln_sampling_policy *policies = kiln_arena_allocate(
        &self->arena, (size_t)options->policy_count + 1, sizeof *policies, error);
    if (!parameters || !defaults || !policies || !kiln_plan_check(plan, error)) {
        return false;
    }
    kiln_contract contract =
        kiln_plan_flatten(plan, options->parameters, options->parameter_count, parameters);
    contract.state = material_pass->state ? *material_pass->state : contract.state;
    for (uint32_t i = 0; i < contract.parameter_count; i++) {
        make_optional(self, &parameters[i]);
    }
    *prepared = (kiln_material_options){
        .name = options->name,
        .pipeline = kiln_pipeline_create(material_pass->program, &contract, error),
        .defaults = defaults,
        .default_count = kiln_plan_choose_defaults(&contract, options->defaults,
                                                   options->default_count, defaults),
        .policies = policies,
        .policy_count = kiln_plan_choose_policies(plan, &contract, options->policies,
                                                  options->policy_count, policies),
    };
    return prepared->pipeline != NULL;
}

static bool check_key(const builder *self, kiln_id key, kiln_error *error) {
    for (uint32_t i = 0; i < self->options->pass_count; i++) {
        if (kiln_contract_has(kiln_material_get_contract(self->material_passes[i].material), key)) {
            return true;
        }
    }
    return kiln_fail_key(error, KILN_ERROR_UNKNOWN_KEY, key, "no pass has such a parameter");
}

static bool build_material_passes(builder *self, kiln_error *error) {
    const kiln_forward_material_options *options = self->options;
    for (uint32_t i = 0; i < options->pass_count; i++) {
        const kiln_forward_pass *material_pass = &options->passes[i];
        if (prepare_material_pass(self, material_pass, &self->part_options[i], error)) {
            self->material_passes[i] = (kiln_material_pass){
                material_pass->name, kiln_material_create(&self->part_options[i], error)};
        }
        if (!self->material_passes[i].material) {
            return kiln_blame(error, "pass", kiln_id_text(material_pass->name));
        }
    }
    bool known = true;
    for (uint32_t i = 0; known && i < options->default_count; i++) {
        known = check_key(self, options->defaults[i].key, error);
    }
    for (uint32_t i = 0; known && i < options->policy_count; i++) {
        known = check_key(self, options->policies[i].key, error);
    }
    return known;
}

/* The material itself is its forward pass, else its first, with all of the passes attached. */
static kiln_material *join_material_passes(const builder *self, kiln_error *error) {
    kiln_material_options whole = self->part_options[0];
    for (uint32_t i = 0; i < self->options->pass_count; i++) {
        if (self->material_passes[i].name.hash == self->forward->forward_pass.hash) {
            whole = self->part_options[i];
        }
    }
    whole.passes = self->material_passes;
    whole.pass_count = self->options->pass_count;
    return kiln_material_create(&whole, error);
}

kiln_material *kiln_forward_material_create(const kiln_forward *forward,
                                            const kiln_forward_material_options *options,
                                            kiln_error *error) {
    if (!kiln_have(forward, "the pipeline", error)) {
        return NULL;
    }
    if (!options) {
        kiln_fail(error, KILN_ERROR_ARGUMENT, "the material's description is null");
        return NULL;
    }
    builder self = {forward, options, {.allocator = forward->options.allocator}, NULL, NULL};
    uint32_t count = options->pass_count;
    if (check_options(options, error)) {
        self.part_options =
            kiln_arena_allocate(&self.arena, count, sizeof *self.part_options, error);
        self.material_passes =
            kiln_arena_allocate(&self.arena, count, sizeof *self.material_passes, error);
    }
    bool allocated = self.part_options && self.material_passes;
    kiln_material *material = NULL;
    if (allocated && build_material_passes(&self, error)) {
        material = join_material_passes(&self, error);
    } else {
        kiln_blame(error, "material", options->name);
    }
    for (uint32_t i = 0; allocated && i < count; i++) {
        kiln_release(self.part_options[i].pipeline);
        kiln_release(self.material_passes[i].material);
    }
    kiln_arena_free(&self.arena);
    return material;
}

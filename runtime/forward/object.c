#include "runtime/forward/object.h"

#include "runtime/base/error.h"
#include "runtime/forward/forward.h"
#include "runtime/forward/plan.h"

typedef struct draw {
    const kiln_step_recording *recording;
    const kiln_forward_object *object;
    const kiln_material *material;
    const kiln_restyle *restyle; /* NULL unless the pass is the restyle's */
    kiln_placed_object placed;
} draw;

const kiln_value *kiln_arguments_find(const kiln_argument *arguments, uint32_t count, kiln_id key) {
    for (uint32_t i = 0; i < count; i++) {
        if (arguments[i].key.hash == key.hash) {
            return &arguments[i].value;
        }
    }
    return NULL;
}

/* ---- Choosing a pass ------------------------------------------------------------------------- */

static const kiln_material *find_material_pass(const kiln_forward_object *object, kiln_id name) {
    const kiln_material *restyled =
        object->restyle ? kiln_material_find_pass(object->restyle->material, name) : NULL;
    return restyled ? restyled : kiln_material_find_pass(object->material, name);
}

static bool blends(const kiln_material *material) {
    return material && kiln_material_get_contract(material)->state.blend != KILN_BLEND_OPAQUE;
}

static bool selects(kiln_selection selection, bool transparent) {
    return selection != (transparent ? KILN_SELECT_OPAQUE : KILN_SELECT_TRANSPARENT);
}

/* ---- Values ---------------------------------------------------------------------------------- */

/* What the object itself gives. A restyle's pass may have the same key with another type, and does
 * not take a value that was meant for the object's own material. */
static const kiln_value *find_own_value(const draw *self, const kiln_parameter *parameter) {
    const kiln_forward_object *object = self->object;
    const kiln_value *value =
        kiln_arguments_find(object->arguments, object->argument_count, parameter->key);
    bool for_another = value && self->restyle && value->type != parameter->type &&
                       kiln_material_has_parameter(object->material, parameter->key);
    return for_another ? NULL : value;
}

/* The uppermost value for `parameter` from outside the pass's own material, or NULL. */
static const kiln_value *find_value(const draw *self, const kiln_parameter *parameter) {
    const kiln_forward_scene *scene = self->recording->scene;
    const kiln_restyle *restyle = self->restyle;
    kiln_id key = parameter->key;
    const kiln_value *value =
        restyle ? kiln_arguments_find(restyle->arguments, restyle->argument_count, key) : NULL;
    value = value ? value : find_own_value(self, parameter);
    value = value ? value : kiln_arguments_find(scene->arguments, scene->argument_count, key);
    if (value || !restyle) {
        return value;
    }
    value = kiln_material_find_default(self->object->material, key);
    return value && value->type == parameter->type ? value : NULL;
}

/* A tiled texture stays tiled under a restyle that has no policy of its own. */
static void keep_sampling(const draw *self, kiln_id key, kiln_value *value) {
    if (self->restyle && kiln_is_image(value->type) && !value->as.binding.sampler &&
        !kiln_material_find_sampler(self->material, key)) {
        value->as.binding.sampler = kiln_material_find_sampler(self->object->material, key);
    }
}

/* False to leave `parameter` to the pass's own material. */
static bool choose_value(const draw *self, const kiln_parameter *parameter, kiln_value *chosen) {
    const kiln_forward *forward = self->recording->forward;
    if (parameter->key.hash == forward->object_key.hash) {
        *chosen = kiln_block(&self->placed.constants, sizeof(kiln_object_constants));
        return true;
    }
    if (parameter->key.hash == forward->frame_key.hash) {
        *chosen = kiln_block(&self->recording->view.constants, sizeof(kiln_frame_constants));
        return true;
    }
    const kiln_value *value = find_value(self, parameter);
    bool null_image = value && kiln_is_image(value->type) && !value->as.binding.texture;
    if (value && !null_image) {
        *chosen = *value;
        keep_sampling(self, parameter->key, chosen);
        return true;
    }
    if (kiln_is_image(parameter->type) &&
        !kiln_material_find_default(self->material, parameter->key)) {
        *chosen = kiln_forward_white(forward, parameter->type);
        return chosen->type != KILN_TYPE_NONE;
    }
    return false;
}

static bool set_arguments(const draw *self, kiln_paint *paint, kiln_error *error) {
    kiln_forward *forward = self->recording->forward;
    const kiln_contract *contract = kiln_material_get_contract(self->material);
    forward->arguments.size = 0;
    kiln_argument *arguments =
        kiln_buffer_extend(&forward->arguments, &forward->options.allocator,
                           contract->parameter_count * sizeof *arguments, error);
    paint->arguments = arguments;
    for (uint32_t i = 0; arguments && i < contract->parameter_count; i++) {
        kiln_argument *next = &arguments[paint->argument_count];
        next->key = contract->parameters[i].key;
        paint->argument_count += choose_value(self, &contract->parameters[i], &next->value);
    }
    return arguments != NULL;
}

/* ---- Adding ---------------------------------------------------------------------------------- */

static bool check_object(const kiln_forward_object *object, kiln_error *error) {
    const kiln_restyle *restyle = object->restyle;
    if (!kiln_have(object->material, "its material", error) ||
        (restyle && !kiln_have(restyle->material, "its restyle's material", error))) {
        return false;
    }
    bool null_list = (object->argument_count && !object->arguments) ||
                     (restyle && restyle->argument_count && !restyle->arguments);
    return !null_list || kiln_fail(error, KILN_ERROR_ARGUMENT, "its arguments are null");
}

/* A pass takes only the keys that it has, but one that no pass has is a mistake. */
static bool check_keys(const draw *self, kiln_error *error) {
    const kiln_forward_object *object = self->object;
    for (uint32_t i = 0; i < object->argument_count; i++) {
        kiln_id key = object->arguments[i].key;
        if (!kiln_material_has_parameter(object->material, key) &&
            !(object->restyle && kiln_material_has_parameter(object->restyle->material, key))) {
            return kiln_fail_key(error, KILN_ERROR_UNKNOWN_KEY, key,
                                 "the material has no such parameter");
        }
    }
    return true;
}

/* Only a material with passes has them. */
static bool check_constants(const kiln_forward *forward, const kiln_material *material,
                            kiln_error *error) {
    if (kiln_material_has_parameter(material, forward->object_key)) {
        return true;
    }
    kiln_fail(error, KILN_ERROR_CONTRACT,
              "it takes no per-object constants; the pipeline draws materials with passes");
    return kiln_blame(error, "material", kiln_material_get_name(material));
}

static bool add_packet(const draw *self, kiln_error *error) {
    const kiln_forward_object *object = self->object;
    if (!kiln_have(object->geometry, "its geometry", error)) {
        return false;
    }
    if (!check_keys(self, error)) {
        return kiln_blame(error, "material", kiln_material_get_name(self->material));
    }
    kiln_state mirrored = kiln_material_get_contract(self->material)->state;
    mirrored.front_face = mirrored.front_face == KILN_WINDING_CLOCKWISE
                              ? KILN_WINDING_COUNTER_CLOCKWISE
                              : KILN_WINDING_CLOCKWISE;
    kiln_packet packet = {
        .geometry = object->geometry,
        .first = object->first,
        .count = object->count,
        .paint = {.material = self->material,
                  .state = self->placed.mirrored ? &mirrored : NULL,
                  .clip = self->recording->clip,
                  .depth = self->placed.distance,
                  .transparent = blends(self->material)},
    };
    return set_arguments(self, &packet.paint, error) &&
           kiln_pass_add(self->recording->pass, &packet, 1, error);
}

bool kiln_step_add(const kiln_step_recording *recording, const kiln_forward_object *object,
                   kiln_error *error) {
    kiln_forward_step step = recording->step;
    if (!check_object(object, error)) {
        /* It counts as opaque, so that a sequence reports it once. */
        return !selects(step.objects, false);
    }
    const kiln_material *material = find_material_pass(object, step.pass);
    bool transparent = blends(find_material_pass(object, recording->forward->forward_pass));
    if (!selects(step.objects, transparent)) {
        return true;
    }
    /* A material that lacks this pass is left out, but one with none at all is a mistake. */
    if (!check_constants(recording->forward, material ? material : object->material, error)) {
        return false;
    }
    if (!material) {
        return true;
    }
    bool restyled = object->restyle &&
                    material == kiln_material_find_pass(object->restyle->material, step.pass);
    const draw self = {recording, object, material, restyled ? object->restyle : NULL,
                       kiln_viewpoint_place(&recording->view, object)};
    return add_packet(&self, error);
}

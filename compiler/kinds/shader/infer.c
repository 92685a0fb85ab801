#include "compiler/kinds/shader/infer.h"

#include "compiler/kinds/shader/contract.h"
#include "compiler/kinds/shader/conventions.h"
#include "runtime/assets/contract.h"
#include "runtime/assets/interface.h"
#include "runtime/base/names.h"
#include "runtime/materials/cells.h"
#include "runtime/materials/pipeline.h"

typedef LIST(kiln_parameter) parameter_list;

static bool has_initialiser(const inference *self, const kiln_parameter *parameter) {
    const kiln_variable *uniform = kiln_interface_find_uniform(
        &self->program->reflection, parameter->block, parameter->uniform);
    return uniform && uniform->initial_value.type != KILN_TYPE_NONE;
}

static bool is_used(const inference *self, const kiln_parameter *parameter) {
    return kiln_interface_uses(&self->program->reflection, parameter);
}

static unsigned uses_of(const inference *self, const kiln_parameter *parameter) {
    return vertex_stage_uses(self->arena, self->program->vertex.glsl, parameter->uniform);
}

/* ---- One guess for each uniform ---- */

/* An array's later elements are zero unless they are given. */
static kiln_value zero_of(kiln_arena *arena, kiln_type type) {
    kiln_type element = kiln_type_element(type);
    return kiln_is_array(type) ? kiln_array(element, 1, arena_new(arena, float, 16))
                               : (kiln_value){.type = type};
}

/* As in OpenGL, a uniform that nothing sets is zero. An image or a whole block must be given. */
static void make_custom(const inference *self, kiln_parameter *guess) {
    bool used = is_used(self, guess);
    bool zeroed = used && kiln_is_literal(guess->type) && !has_initialiser(self, guess);
    guess->semantic = KILN_SEMANTIC_CUSTOM;
    guess->optional = zeroed || !used;
    guess->missing_value = zeroed ? zero_of(self->arena, guess->type) : (kiln_value){0};
}

/* An initialiser says that a number or a colour is the author's own. And most uniforms that are
 * called `scale` have nothing to do with a sprite's size. */
static kiln_semantic guess_semantic(const inference *self, const kiln_parameter *guess) {
    kiln_semantic semantic = conventional_semantic(self->arena, guess->uniform, guess->type);
    bool own = (semantic && guess->type != KILN_TYPE_MAT4 && has_initialiser(self, guess)) ||
               (semantic == KILN_SEMANTIC_SCALE && !(uses_of(self, guess) & USED_FOR_VERTICES));
    return own ? KILN_SEMANTIC_CUSTOM : semantic;
}

static void add_guess(inference *self, kiln_type type, const char *uniform, const char *block) {
    kiln_parameter guess = {.type = type, .uniform = uniform, .block = block};
    guess.semantic = guess_semantic(self, &guess);
    guess.optional = !is_used(self, &guess);
    if (guess.semantic == KILN_SEMANTIC_CUSTOM) {
        make_custom(self, &guess);
    }
    *list_add(self->arena, &self->guesses) = guess;
}

/* The key that the material gives this uniform or block, or NULL. It may bind one, or list a
 * parameter under the GLSL name or the key made from that. */
static const char *stated_key(const inference *self, const char *uniform) {
    const json *bindings = contract_bindings(self->material, "parameters");
    JSON_EACH(member, json_count(bindings) <= KILN_MAX_PARAMETERS ? bindings : NULL) {
        if (member->key && member->key[0] && kiln_same_name(json_string(member), uniform)) {
            return member->key;
        }
    }
    const json *list = json_get(self->material, "parameters");
    const char *usual = list ? conventional_key(self->arena, uniform) : NULL;
    JSON_EACH(item, json_count(list) <= KILN_MAX_PARAMETERS ? list : NULL) {
        const char *key = json_string(json_get(item, "key"));
        if ((kiln_same_name(key, uniform) || kiln_same_name(key, usual)) &&
            !json_get(bindings, key)) {
            return key;
        }
    }
    return NULL;
}

static bool is_given_whole(const inference *self, const char *block) {
    const char *key = stated_key(self, block);
    const json *list = json_get(self->material, "parameters");
    JSON_EACH(item, json_count(list) <= KILN_MAX_PARAMETERS ? list : NULL) {
        if (key && kiln_same_name(json_string(json_get(item, "key")), key) &&
            kiln_same_name(json_string(json_get(item, "type")), "block")) {
            return true;
        }
    }
    const kiln_interface *reflection = &self->program->reflection;
    uint32_t members = 0;
    bool settable = true;
    for (uint32_t i = 0; i < reflection->uniform_count; i++) {
        const kiln_variable *uniform = &reflection->uniforms[i];
        if (kiln_same_name(uniform->block, block)) {
            members++;
            settable &= kiln_variable_type(uniform) != KILN_TYPE_NONE;
        }
    }
    return !settable || members > KILN_MAX_PARAMETERS / 2;
}

/* Past the limit, one guess more is enough to have the contract refused. */
static void guess_uniforms(inference *self, const kiln_table *whole, bool active) {
    const kiln_interface *reflection = &self->program->reflection;
    for (uint32_t i = 0; i < reflection->uniform_count; i++) {
        const kiln_variable *uniform = &reflection->uniforms[i];
        kiln_type type = kiln_variable_type(uniform);
        if (uniform->active == active && type != KILN_TYPE_NONE &&
            self->guesses.count < KILN_MAX_PARAMETERS + (uint32_t)active &&
            !(uniform->block && kiln_table_get(whole, kiln_id_of(uniform->block).hash))) {
            add_guess(self, type, uniform->name, uniform->block);
        }
    }
}

/* ---- Keys ---- */

static bool is_taken(const inference *self, const char *key) {
    return kiln_table_get(&self->keys, kiln_id_of(key).hash) ||
           json_get(contract_bindings(self->material, "parameters"), key);
}

static void set_key(inference *self, kiln_parameter *guess, const char *key) {
    guess->key = kiln_id_of(key);
    map_put(self->arena, &self->keys, guess->key.hash, guess);
}

static void choose_key(inference *self, kiln_parameter *guess, const char *wanted) {
    const char *key = wanted;
    for (int copy = 2; is_taken(self, key); copy++) {
        key = arena_format(self->arena, "%s_%d", wanted, copy);
    }
    set_key(self, guess, key);
}

/* Of the samplers that have no image of the material's: the one with a usual name, or the only one.
 * Whether it is used does not count, so that no key changes with an edit. */
static void choose_image(inference *self) {
    kiln_parameter *chosen = NULL;
    uint32_t count = 0;
    bool samples = false;
    for (uint32_t i = 0; i < self->guesses.count; i++) {
        kiln_parameter *guess = &self->guesses.items[i];
        samples |= kiln_is_sampler(guess->type);
        const char *key = guess->key.text;
        key = key ? key : conventional_key(self->arena, guess->uniform);
        if (guess->type != KILN_TYPE_SAMPLER2D ||
            (strcmp(key, "image") != 0 && json_get(json_get(self->material, "images"), key))) {
            continue;
        }
        bool usual = conventional_image(key);
        if (count++ == 0 || usual) {
            chosen = guess;
        }
        if (usual) {
            count = 1;
            break;
        }
    }
    if (count == 1 && !chosen->key.hash && !is_taken(self, "image")) {
        set_key(self, chosen, "image");
    }
    self->imageless = samples && count == 0;
}

/* Those that a game can give go first, and so keep their own names. */
static void choose_keys(inference *self) {
    for (uint32_t i = 0; i < self->guesses.count; i++) {
        const char *key = stated_key(self, self->guesses.items[i].uniform);
        if (key && !infer_find(self, key)) {
            set_key(self, &self->guesses.items[i], key);
        }
    }
    choose_image(self);
    for (int custom = 1; custom >= 0; custom--) {
        for (uint32_t i = 0; i < self->guesses.count; i++) {
            kiln_parameter *guess = &self->guesses.items[i];
            if (!guess->key.hash && (guess->semantic == KILN_SEMANTIC_CUSTOM) == custom) {
                choose_key(self, guess,
                           custom ? conventional_key(self->arena, guess->uniform)
                                  : kiln_name(&kiln_semantic_names, guess->semantic));
            }
        }
    }
}

void infer_parameters(inference *self) {
    const kiln_interface *reflection = &self->program->reflection;
    kiln_table whole = {0};
    for (uint32_t i = 0; i < reflection->block_count && i < KILN_MAX_PARAMETERS; i++) {
        const char *block = reflection->blocks[i].name;
        if (is_given_whole(self, block)) {
            map_put(self->arena, &whole, kiln_id_of(block).hash, block);
            add_guess(self, KILN_TYPE_BLOCK, block, NULL);
        }
    }
    guess_uniforms(self, &whole, true);
    guess_uniforms(self, &whole, false);
    choose_keys(self);
}

const kiln_parameter *infer_find(const inference *self, const char *key) {
    return key ? kiln_table_get(&self->keys, kiln_id_of(key).hash) : NULL;
}

/* ---- Completing a contract ---- */

static bool is_covered(const kiln_contract *stated, const kiln_parameter *guess) {
    for (uint32_t i = 0; i < stated->parameter_count; i++) {
        const kiln_parameter *parameter = &stated->parameters[i];
        if (parameter->key.hash == guess->key.hash ||
            kiln_same_name(parameter->uniform, guess->uniform)) {
            return true;
        }
    }
    return false;
}

/* An unused semantic is left out: the model then takes the scale, and the tint the alpha. */
static void add_missing(const inference *self, const kiln_contract *stated, infer_scope scope,
                        bool used, parameter_list *list) {
    for (uint32_t i = 0; i < self->guesses.count; i++) {
        const kiln_parameter *guess = &self->guesses.items[i];
        if (is_used(self, guess) != used || is_covered(stated, guess) ||
            (!used && guess->semantic)) {
            continue;
        }
        kiln_parameter *added = list_add(self->arena, list);
        *added = *guess;
        if (!kiln_parameter_check(list->items, list->count - 1, KILN_PARAMETER_SEMANTIC, NULL)) {
            make_custom(self, added);
        }
        if (scope == INFER_SUPPLIED && !added->semantic && !has_initialiser(self, added)) {
            list->count--;
        }
    }
}

/* Many engines place their vertices on the CPU, and so their shaders take no model. Kiln's need
 * one, and it joins the matrix that a position meets first. Where that goes by way of variables or
 * functions, only the names tell. */
static void place_model(const inference *self, parameter_list *list, uint32_t first_inferred) {
    kiln_parameter *named[KILN_SEMANTIC_MODEL_VIEW_PROJECTION + 1] = {0};
    kiln_parameter *only = NULL;
    bool direct_view = false;
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        kiln_parameter *parameter = &list->items[i];
        if (kiln_factors_of(parameter->semantic) & KILN_MATRIX_MODEL) {
            return;
        }
        if (parameter->type != KILN_TYPE_MAT4 || !parameter->uniform ||
            (count > 2 && !parameter->semantic)) {
            continue;
        }
        unsigned uses = uses_of(self, parameter);
        bool open = uses && i >= first_inferred && !has_initialiser(self, parameter);
        named[parameter->semantic] = open ? parameter : NULL;
        if (uses & USED_FOR_GL_POSITION) {
            count++;
            only = named[parameter->semantic];
            direct_view |= parameter->semantic == KILN_SEMANTIC_VIEW;
        }
    }
    kiln_parameter *combined = named[KILN_SEMANTIC_VIEW_PROJECTION];
    kiln_parameter *projection = named[KILN_SEMANTIC_PROJECTION];
    if (count == 0) {
        only = combined ? combined : projection;
    }
    if (named[KILN_SEMANTIC_VIEW] && (direct_view || (projection && !combined))) {
        named[KILN_SEMANTIC_VIEW]->semantic = KILN_SEMANTIC_MODEL_VIEW;
    } else if (only && count <= 1) {
        only->semantic = KILN_SEMANTIC_MODEL_VIEW_PROJECTION;
        only->missing_value = (kiln_value){0};
    }
}

/* Likewise a shader with no view must still follow the camera, so that joins the projection. */
static void place_view(const inference *self, parameter_list *list, uint32_t first_inferred) {
    kiln_parameter *projection = NULL;
    for (uint32_t i = 0; i < list->count; i++) {
        kiln_parameter *parameter = &list->items[i];
        bool may_be_view = !parameter->semantic && parameter->type == KILN_TYPE_MAT4 &&
                           parameter->uniform && is_used(self, parameter);
        if (may_be_view || kiln_factors_of(parameter->semantic) & KILN_MATRIX_VIEW) {
            return;
        }
        if (i >= first_inferred && parameter->semantic == KILN_SEMANTIC_PROJECTION) {
            projection = parameter;
        }
    }
    if (projection && uses_of(self, projection)) {
        projection->semantic = KILN_SEMANTIC_VIEW_PROJECTION;
    }
}

void infer_complete(const inference *self, infer_scope scope, kiln_contract *contract) {
    const kiln_contract stated = *contract;
    parameter_list list = {0};
    for (uint32_t i = 0; i < stated.parameter_count; i++) {
        *list_add(self->arena, &list) = stated.parameters[i];
    }
    add_missing(self, &stated, scope, true, &list);
    bool takes_quads = kiln_quads_check(contract, NULL);
    if (takes_quads) {
        place_model(self, &list, stated.parameter_count);
    }
    place_view(self, &list, stated.parameter_count);
    uint32_t needed = list.count;
    if (scope == INFER_ALL) {
        add_missing(self, &stated, scope, false, &list);
    }
    /* Or a sprite's image would go to a sampler that is for something else. */
    const kiln_parameter image = {kiln_id_of("image"), KILN_TYPE_SAMPLER2D, "kiln_unread_image",
                                  .optional = true};
    if (scope == INFER_ALL && takes_quads && self->imageless && !infer_find(self, "image") &&
        !is_covered(&stated, &image)) {
        *list_add(self->arena, &list) = image;
    }
    contract->parameters = list.items;
    contract->parameter_count = list.count;
    if (list.count > KILN_MAX_PARAMETERS || !kiln_resource_count_check(contract, NULL)) {
        contract->parameter_count = needed;
    }
}

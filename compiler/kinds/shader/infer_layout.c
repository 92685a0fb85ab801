#include "compiler/kinds/shader/infer.h"

#include "runtime/assets/contract.h"
#include "runtime/assets/interface.h"
#include "runtime/base/names.h"
#include "runtime/materials/roles.h"

/* ---- Named layouts ---- */

/* How an input may claim an attribute, from the strongest claim on. */
typedef enum claim {
    CLAIM_BY_NAME,
    CLAIM_BY_LOCATION,
    CLAIM_BY_ROLE,
    CLAIM_BY_TYPE,
    CLAIM_COUNT,
} claim;

typedef struct naming {
    kiln_attribute *attributes;
    uint32_t count;
    uint32_t taken; /* a bit for each attribute */
} naming;

static bool may_claim(const kiln_variable *input, const kiln_attribute *attribute,
                      uint32_t location, claim how) {
    if (how == CLAIM_BY_NAME) {
        return kiln_same_name(input->name, attribute->name);
    }
    if (input->array_size || strcmp(kiln_attribute_type(attribute), input->type) != 0) {
        return false;
    }
    if (input->location >= 0 || how == CLAIM_BY_LOCATION) {
        return input->location == (int32_t)location;
    }
    return how == CLAIM_BY_TYPE ||
           kiln_role_of_name(input->name) == kiln_role_of_name(attribute->name);
}

static bool is_placed(const naming *self, const kiln_variable *input) {
    for (uint32_t i = 0; i < self->count; i++) {
        if (self->taken >> i & 1 && kiln_same_name(self->attributes[i].name, input->name)) {
            return true;
        }
    }
    return false;
}

/* Returns whether each input, or each active one, has found a place. */
static bool name_inputs(naming *self, const kiln_interface *reflection, bool unused_too) {
    bool all = true;
    for (claim how = 0; how < CLAIM_COUNT; how++) {
        all = true;
        for (uint32_t n = 0; n < reflection->input_count; n++) {
            const kiln_variable *input = &reflection->inputs[n];
            bool placed = (!input->active && !unused_too) || is_placed(self, input);
            for (uint32_t i = 0; !placed && i < self->count; i++) {
                placed = !(self->taken >> i & 1) && may_claim(input, &self->attributes[i], i, how);
                self->attributes[i].name = placed ? input->name : self->attributes[i].name;
                self->taken |= (uint32_t)placed << i;
            }
            all &= placed;
        }
    }
    return all;
}

void infer_input_names(const kiln_interface *reflection, kiln_attribute *attributes, uint32_t count,
                       const json *const *stated) {
    naming self = {attributes, count, 0};
    for (uint32_t i = 0; i < count; i++) {
        self.taken |= (uint32_t)(stated[i] != NULL) << i;
    }
    name_inputs(&self, reflection, false);
}

/* ---- Lists ---- */

/* The input's own location, or else the first from which that many are free. */
static uint32_t find_room(uint64_t taken, const kiln_variable *input, uint64_t span) {
    uint32_t location = input->location >= 0 ? (uint32_t)input->location : 0;
    while (input->location < 0 && location < KILN_MAX_ATTRIBUTES && (taken & span << location)) {
        location++;
    }
    return location;
}

/* An input that nothing can feed is then refused by the check of the whole contract. */
static kiln_layout list_inputs(kiln_arena *arena, const kiln_interface *reflection,
                               bool unused_too) {
    kiln_attribute placed[KILN_MAX_ATTRIBUTES] = {0};
    uint64_t taken = 0;
    for (int located = 1; located >= 0; located--) {
        for (uint32_t i = 0; i < reflection->input_count; i++) {
            const kiln_variable *input = &reflection->inputs[i];
            kiln_attribute attribute;
            if (!kiln_attribute_for(input, &attribute) || (!input->active && !unused_too) ||
                (input->location >= 0) != located ||
                kiln_attribute_locations(&attribute) > KILN_MAX_ATTRIBUTES) {
                continue;
            }
            uint32_t length = kiln_attribute_locations(&attribute);
            uint64_t span = (UINT64_C(1) << length) - 1;
            uint32_t location = find_room(taken, input, span);
            if (location + length <= KILN_MAX_ATTRIBUTES && !(taken & span << location)) {
                placed[location] = attribute;
                taken |= span << location;
            }
        }
    }
    LIST(kiln_attribute) list = {0};
    for (uint32_t at = 0; taken >> at; at += kiln_attribute_locations(&placed[at])) {
        if (!placed[at].name) {
            placed[at] = (kiln_attribute){arena_format(arena, "kiln_unused_%u", at), .count = 1};
        }
        *list_add(arena, &list) = placed[at];
    }
    return kiln_layout_resolve((kiln_layout){list.items, list.count});
}

/* ---- Either ---- */

static bool feeds_all(kiln_layout layout, const kiln_interface *reflection) {
    bool fed = true;
    for (uint32_t i = 0; fed && i < reflection->input_count; i++) {
        fed = kiln_interface_check_input(&layout, &reflection->inputs[i], NULL);
    }
    return fed;
}

/* Whether the input that has the vec2 of position3_uv2 is the shader's position. */
static bool misplaces_position(const naming *self) {
    if (self->taken == 1u << 1) {
        return kiln_role_of_name(self->attributes[1].name) != KILN_VERTEX_TEXCOORD;
    }
    return kiln_roles_of((kiln_layout){self->attributes, self->count}).of[0] !=
           KILN_VERTEX_POSITION;
}

/* Only position3_uv2, the layout of Kiln's own geometry, may have more than the program takes. */
kiln_layout infer_layout(kiln_arena *arena, const kiln_interface *reflection) {
    kiln_attribute *attributes = arena_new(arena, kiln_attribute, KILN_MAX_ATTRIBUTES);
    for (kiln_standard_layout i = 0; i < kiln_layout_names.count; i++) {
        kiln_layout standard = kiln_layout_of(i);
        naming self = {attributes, standard.attribute_count, 0};
        memcpy(attributes, standard.attributes, self.count * sizeof *attributes);
        kiln_layout layout = {attributes, self.count};
        if (name_inputs(&self, reflection, true) && feeds_all(layout, reflection) &&
            (i == KILN_LAYOUT_POSITION3_UV2 ? !misplaces_position(&self)
                                            : reflection->input_count == self.count)) {
            return layout;
        }
    }
    kiln_layout layout = list_inputs(arena, reflection, true);
    return feeds_all(layout, reflection) ? layout : list_inputs(arena, reflection, false);
}

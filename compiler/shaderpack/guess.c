#include "compiler/shaderpack/guess.h"

#include "runtime/assets/contract.h"
#include "runtime/assets/interface.h"
#include "runtime/base/checked.h"
#include "runtime/base/names.h"

#include <ctype.h>
#include <string.h>

typedef LIST(kiln_parameter) parameter_list;

/* ---- Vertex layouts -------------------------------------------------------------------------- */

static bool can_feed(const kiln_attribute *attribute, const kiln_variable *input) {
    return !input->array_size && strcmp(kiln_attribute_type(attribute), input->type) == 0;
}

/* The slot for an input: its own location, else the first free one that can feed it. Of two vec3
 * slots, an input called normal takes the later. */
static uint32_t choose_slot(kiln_layout layout, const char *const *names,
                            const kiln_variable *input) {
    uint32_t chosen = UINT32_MAX;
    for (uint32_t i = 0; i < layout.attribute_count; i++) {
        bool allowed = input->location < 0 || (uint32_t)input->location == i;
        bool wanted = chosen == UINT32_MAX || strcasestr(input->name, "normal");
        if (allowed && wanted && !names[i] && can_feed(&layout.attributes[i], input)) {
            chosen = i;
        }
    }
    return chosen;
}

static bool fit_standard(kiln_layout standard, const kiln_interface *reflection,
                         kiln_attribute *attributes) {
    const char *names[KILN_MAX_ATTRIBUTES] = {0};
    for (int located = 1; located >= 0; located--) {
        for (uint32_t i = 0; i < reflection->input_count; i++) {
            const kiln_variable *input = &reflection->inputs[i];
            if (!input->active || (input->location >= 0) != located) {
                continue;
            }
            uint32_t slot = choose_slot(standard, names, input);
            if (slot == UINT32_MAX) {
                return false;
            }
            names[slot] = input->name;
        }
    }
    for (uint32_t i = 0; i < standard.attribute_count; i++) {
        attributes[i] = standard.attributes[i];
        attributes[i].name = names[i] ? names[i] : attributes[i].name;
    }
    return true;
}

/* The input's own location, or else the first from which that many are free. */
static uint32_t find_room(uint64_t taken, const kiln_variable *input, uint64_t span) {
    uint32_t location = input->location >= 0 ? (uint32_t)input->location : 0;
    while (input->location < 0 && location < KILN_MAX_ATTRIBUTES && (taken & span << location)) {
        location++;
    }
    return location;
}

/* An input that nothing can feed is then refused by the check of the whole contract. */
static kiln_layout declare_layout(kiln_arena *arena, const kiln_interface *reflection) {
    kiln_attribute placed[KILN_MAX_ATTRIBUTES] = {0};
    uint64_t taken = 0;
    for (int located = 1; located >= 0; located--) {
        for (uint32_t i = 0; i < reflection->input_count; i++) {
            const kiln_variable *input = &reflection->inputs[i];
            kiln_attribute attribute;
            kiln_attribute_for(input, &attribute);
            uint32_t length = kiln_attribute_locations(&attribute);
            if (!input->active || (input->location >= 0) != located ||
                length > KILN_MAX_ATTRIBUTES) {
                continue;
            }
            uint64_t span = (UINT64_C(1) << length) - 1;
            uint32_t location = find_room(taken, input, span);
            if (location + length <= KILN_MAX_ATTRIBUTES) {
                placed[location] = attribute;
                taken |= span << location;
            }
        }
    }
    LIST(kiln_attribute) list = {0};
    for (uint32_t at = 0; taken >> at; at += kiln_attribute_locations(&placed[at])) {
        if (!placed[at].name) {
            placed[at] = (kiln_attribute){arena_format(arena, "unused_%u", at), .count = 1};
        }
        *list_add(arena, &list) = placed[at];
    }
    return (kiln_layout){list.items, list.count};
}

static kiln_layout guess_layout(kiln_arena *arena, const kiln_interface *reflection) {
    kiln_attribute *attributes = arena_new(arena, kiln_attribute, KILN_MAX_ATTRIBUTES);
    for (kiln_standard_layout i = 0; i < kiln_layout_names.count; i++) {
        kiln_layout layout = {attributes, kiln_layout_of(i).attribute_count};
        bool fits = fit_standard(kiln_layout_of(i), reflection, attributes);
        for (uint32_t slot = 0; fits && slot < layout.attribute_count; slot++) {
            fits = kiln_attribute_name_check(&layout, slot, NULL);
        }
        if (fits) {
            return layout;
        }
    }
    return declare_layout(arena, reflection);
}

/* ---- Parameters ------------------------------------------------------------------------------ */

/* "u_modelMatrix" and "uModelMatrix" both give "model_matrix". */
static const char *key_for(kiln_arena *arena, const char *name) {
    char *key = arena_allocate(arena, 2 * strlen(name) + 1, 1);
    char *end = key;
    for (const unsigned char *at = (const unsigned char *)name; *at; at++) {
        if (isupper(*at) && end > key && islower(at[-1])) {
            *end++ = '_';
        }
        *end++ = (char)(*at == '.' ? '_' : tolower(*at));
    }
    static const char *const prefixes[] = {"u_", "in_", "uni_", "uniform_"};
    for (size_t i = 0; i < KILN_COUNT(prefixes); i++) {
        size_t length = strlen(prefixes[i]);
        if (strncmp(key, prefixes[i], length) == 0 && key[length]) {
            return key + length;
        }
    }
    return key;
}

static kiln_semantic semantic_for(kiln_arena *arena, const char *key, kiln_type type) {
    static const struct {
        const char *word;
        kiln_semantic semantic;
    } words[] = {
        {"projection", KILN_SEMANTIC_PROJECTION},
        {"proj", KILN_SEMANTIC_PROJECTION},
        {"view", KILN_SEMANTIC_VIEW},
        {"camera", KILN_SEMANTIC_VIEW},
        {"model", KILN_SEMANTIC_MODEL},
        {"world", KILN_SEMANTIC_MODEL},
        {"alpha", KILN_SEMANTIC_ALPHA},
        {"opacity", KILN_SEMANTIC_ALPHA},
        {"scale", KILN_SEMANTIC_SCALE},
    };
    static const char *const forms[][2] = {{"", ""},        {"", "_matrix"}, {"", "_mat"},
                                           {"matrix_", ""}, {"mat_", ""},    {"m_", ""}};
    for (size_t i = 0; i < KILN_COUNT(words); i++) {
        for (size_t form = 0; form < KILN_COUNT(forms); form++) {
            const char *spelling =
                arena_format(arena, "%s%s%s", forms[form][0], words[i].word, forms[form][1]);
            if (kiln_semantic_type(words[i].semantic) == type && strcmp(spelling, key) == 0) {
                return words[i].semantic;
            }
        }
    }
    return KILN_SEMANTIC_CUSTOM;
}

static void add_parameter(kiln_arena *arena, parameter_list *list, kiln_type type,
                          const char *uniform, const char *block) {
    uint32_t index = list->count;
    kiln_parameter *added = list_add(arena, list);
    const char *key = key_for(arena, uniform);
    *added = (kiln_parameter){.type = type, .uniform = uniform, .block = block};
    added->semantic = semantic_for(arena, key, type);
    if (!kiln_parameter_check(list->items, index, KILN_PARAMETER_SEMANTIC, NULL)) {
        added->semantic = KILN_SEMANTIC_CUSTOM;
    }
    key = added->semantic ? kiln_name(&kiln_semantic_names, added->semantic) : key;
    added->key = kiln_id_of(key);
    for (int copy = 2; !kiln_parameter_check(list->items, index, KILN_PARAMETER_KEY, NULL);) {
        added->key = kiln_id_of(arena_format(arena, "%s_%d", key, copy++));
    }
}

/* Member by member where each has a parameter type, and else whole. */
static void add_block(kiln_arena *arena, parameter_list *list, const kiln_interface *reflection,
                      const char *block) {
    uint32_t before = list->count;
    for (uint32_t i = 0; i < reflection->uniform_count; i++) {
        const kiln_variable *member = &reflection->uniforms[i];
        if (!kiln_same_name(member->block, block)) {
            continue;
        }
        kiln_type type = kiln_variable_type(member);
        if (!kiln_is_literal(type) || list->count == KILN_MAX_PARAMETERS) {
            list->count = before;
            add_parameter(arena, list, KILN_TYPE_BLOCK, block, NULL);
            return;
        }
        add_parameter(arena, list, type, member->name, block);
    }
}

/* A sprite's image goes to its material's only sampler, which is then called that. */
static void name_only_sampler(const kiln_contract *contract, parameter_list *list) {
    kiln_parameter *only = NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        only = list->items[i].type == KILN_TYPE_SAMPLER2D ? &list->items[i] : only;
        count += kiln_is_sampler(list->items[i].type);
    }
    if (only && count == 1 && !kiln_contract_find(contract, kiln_id_of("image"), NULL)) {
        only->key = kiln_id_of("image");
    }
}

bool guess_contract(kiln_arena *arena, const kiln_interface *reflection, kiln_contract *contract,
                    kiln_error *error) {
    parameter_list list = {0};
    for (uint32_t i = 0; i < reflection->uniform_count && list.count <= KILN_MAX_PARAMETERS; i++) {
        const kiln_variable *uniform = &reflection->uniforms[i];
        if (uniform->active && !uniform->block && kiln_variable_type(uniform) == KILN_TYPE_NONE) {
            return kiln_fail(error, KILN_ERROR_INTERFACE,
                             "the uniform \"%s\" is %s%s, which no parameter can be", uniform->name,
                             uniform->array_size ? "an array of " : "", uniform->type);
        }
        if (uniform->active && !uniform->block) {
            add_parameter(arena, &list, kiln_variable_type(uniform), uniform->name, NULL);
        }
    }
    for (uint32_t i = 0; i < reflection->block_count; i++) {
        if (reflection->blocks[i].active) {
            add_block(arena, &list, reflection, reflection->blocks[i].name);
        }
    }
    *contract = (kiln_contract){.layout = guess_layout(arena, reflection),
                                .parameters = list.items,
                                .parameter_count = list.count};
    name_only_sampler(contract, &list);
    /* Sprites and tiles are drawn with strips of this layout. */
    if (kiln_layout_equal(contract->layout, kiln_layout_of(KILN_LAYOUT_POSITION3_UV2))) {
        contract->topology = KILN_TOPOLOGY_TRIANGLE_STRIP;
    }
    return kiln_contract_check(contract, error) &&
           kiln_interface_check(contract, reflection, error);
}

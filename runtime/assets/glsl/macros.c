#include "runtime/assets/glsl/preprocessor.h"

#include "runtime/base/hash.h"

enum {
    MOST_PARAMETERS = 127
};

static uint64_t hash_token(const kiln_token *token, uint64_t seed) {
    return kiln_hash(token->text, token->length, seed);
}

/* Other names with two underscores are reserved too, but in practice they are include guards, or
 * __cplusplus in a file that is shared with the game. */
bool kiln_is_driver_macro(const kiln_preprocessor *self, const kiln_token *name) {
    return strncmp(name->text, "GL_", 3) == 0 || strncmp(name->text, "__GLSL_CG_", 10) == 0 ||
           (!self->version && kiln_token_is(name, "__VERSION__"));
}

kiln_macro *kiln_macro_find(const kiln_preprocessor *self, const kiln_token *name) {
    return self->first ? kiln_table_get(&self->macros, hash_token(name, 0)) : NULL;
}

bool kiln_preprocessor_defines(const kiln_preprocessor *preprocessor, const char *name) {
    const kiln_macro *macro =
        kiln_macro_find(preprocessor, &(kiln_token){.text = name, .length = strlen(name)});
    return macro && macro->current && !kiln_macro_is_uncertain(macro);
}

void kiln_macros_spend(kiln_preprocessor *self, const kiln_token *token) {
    self->spent_size += token->length;
    if (++self->spent_tokens > KILN_MAX_EXPANDED_TOKENS ||
        self->spent_size > KILN_MAX_EXPANDED_SIZE) {
        kiln_preprocessor_fail(self, KILN_ERROR_LIMIT,
                               "with %.*s, macros expand past the limit of %d tokens or %d MiB",
                               kiln_token_shown(&self->outermost), self->outermost.text,
                               KILN_MAX_EXPANDED_TOKENS, KILN_MAX_EXPANDED_SIZE >> 20);
    }
}

/* ---- Defining -------------------------------------------------------------------------------- */

static void *add_entry(kiln_preprocessor *self, kiln_table *map, uint64_t key, size_t size) {
    void *entry = kiln_preprocessor_allocate(self, 1, size);
    self->failed = !entry || !kiln_table_put(map, &self->arena.allocator, key, entry, self->error);
    return self->failed ? NULL : entry;
}

static kiln_macro *find_or_add(kiln_preprocessor *self, const kiln_token *name) {
    kiln_macro *macro = kiln_macro_find(self, name);
    if (!macro && (macro = add_entry(self, &self->macros, hash_token(name, 0), sizeof *macro))) {
        macro->next = self->first;
        self->first = macro;
    }
    return macro;
}

typedef struct parameter_list {
    uint64_t names[MOST_PARAMETERS];
    size_t count;
} parameter_list;

static uint8_t find_parameter(const parameter_list *list, const kiln_token *token) {
    uint64_t name = hash_token(token, 0);
    for (size_t i = 0; token->word && i < list->count; i++) {
        if (list->names[i] == name) {
            return (uint8_t)i;
        }
    }
    return KILN_NO_PARAMETER;
}

/* Moves `token` from the opening parenthesis to the closing one. False if it is malformed. */
static bool read_parameters(kiln_token *token, parameter_list *list) {
    while (kiln_token_next_on_line(token) && token->word && list->count < MOST_PARAMETERS &&
           find_parameter(list, token) == KILN_NO_PARAMETER) {
        list->names[list->count++] = hash_token(token, 0);
        if (!kiln_token_next_on_line(token) || !kiln_token_is(token, ",")) {
            return kiln_token_is(token, ")");
        }
    }
    return list->count == 0 && kiln_token_is(token, ")");
}

static void read_body(kiln_preprocessor *self, kiln_token token, const parameter_list *list,
                      kiln_definition *definition) {
    size_t length = 0;
    for (kiln_token ahead = token; kiln_token_next_on_line(&ahead); length++) {
        kiln_macros_spend(self, &ahead);
    }
    kiln_token *body = kiln_preprocessor_allocate(self, length, sizeof *body);
    uint8_t *parameters = kiln_preprocessor_allocate(self, length, 1);
    for (size_t i = 0; body && parameters && kiln_token_next_on_line(&token); i++) {
        body[i] = token;
        parameters[i] = find_parameter(list, &token);
        self->verbatim |= kiln_token_is(&token, "##") && (i == 0 || i == length - 1);
        definition->length++;
    }
    definition->body = body;
    definition->parameters = parameters;
}

/* Equal definitions of one name are one object. */
static const kiln_definition *read_definition(kiln_preprocessor *self, kiln_macro *macro,
                                              kiln_token name) {
    bool function = name.text[name.length] == '(';
    uint64_t key = hash_token(&name, function);
    for (kiln_token token = name; kiln_token_next_on_line(&token);) {
        key = hash_token(&token, key);
    }
    kiln_definition *definition = kiln_table_get(&self->definitions, key);
    if (definition ||
        !(definition = add_entry(self, &self->definitions, key, sizeof *definition))) {
        return definition;
    }
    parameter_list list = {.count = 0};
    kiln_token token = name;
    if (function && !(kiln_token_next(&token) && read_parameters(&token, &list))) {
        self->verbatim = true;
    }
    *definition = (kiln_definition){function, list.count, .other = macro->all};
    read_body(self, token, &list, definition);
    macro->all = definition;
    return definition;
}

kiln_macro *kiln_macro_set(kiln_preprocessor *self, kiln_token word) {
    kiln_token name = word;
    if (!kiln_token_next_on_line(&name) || !name.word || kiln_is_driver_macro(self, &name) ||
        kiln_token_is_one_of(&name, "defined __LINE__ __FILE__ __VERSION__")) {
        self->verbatim = true;
        return NULL;
    }
    self->outermost = name;
    kiln_macros_spend(self, &name);
    kiln_macro *macro = find_or_add(self, &name);
    if (macro && kiln_token_is(&word, "undef")) {
        self->verbatim |= kiln_token_next_on_line(&name);
        macro->current = NULL;
    } else if (macro) {
        const kiln_definition *definition = read_definition(self, macro, name);
        self->verbatim |= macro->current && macro->current != definition && !macro->varies;
        macro->current = definition;
    }
    return macro;
}

/* ---- What is left to the driver -------------------------------------------------------------- */

void kiln_macro_leave(kiln_preprocessor *self, kiln_macro *macro) {
    if (macro && !macro->left) {
        macro->left = true;
        macro->next_left = self->first_left;
        self->first_left = macro;
    }
}

void kiln_macros_leave_named(kiln_preprocessor *self, kiln_token token) {
    while (kiln_token_next_on_line(&token)) {
        kiln_macro_leave(self, kiln_macro_find(self, &token));
    }
}

bool kiln_macros_leave_needed(kiln_preprocessor *self) {
    bool any = self->first_left != NULL;
    while (self->first_left) {
        const kiln_definition *definition = self->first_left->all;
        self->first_left = self->first_left->next_left;
        for (; definition; definition = definition->other) {
            for (size_t i = 0; i < definition->length; i++) {
                if (definition->parameters[i] == KILN_NO_PARAMETER) {
                    kiln_macro_leave(self, kiln_macro_find(self, &definition->body[i]));
                }
            }
        }
    }
    return any;
}

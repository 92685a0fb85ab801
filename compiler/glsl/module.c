#include "compiler/glsl/module.h"

#include "runtime/base/checked.h"
#include "runtime/base/hash.h"
#include "runtime/base/type.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum {
    ID_BOUND_WORD = 3
};

/* In a path, an index that is no constant. */
#define ANY_INDEX UINT32_MAX

typedef struct use {
    uint32_t whole_line, any_line;
} use;

typedef struct reader {
    kiln_arena *arena;
    glsl_module *module;
    uint32_t line;
} reader;

static uint64_t key_within(uint64_t outer, uint32_t index) {
    return kiln_hash(&index, sizeof index, outer);
}

static uint32_t earlier(uint32_t a, uint32_t b) {
    return !a || (b && b < a) ? b : a;
}

const uint32_t *glsl_module_find(const glsl_module *module, SpvId id, SpvOp operation) {
    const uint32_t *found = id < module->bound ? module->definitions[id] : NULL;
    return found && glsl_operation_of(found) == operation ? found : NULL;
}

static use *note_part(reader *read, uint64_t key) {
    use *known = kiln_table_get(&read->module->uses, key);
    if (!known) {
        known = arena_new(read->arena, use, 1);
        map_put(read->arena, &read->module->uses, key, known);
    }
    known->any_line = earlier(known->any_line, read->line);
    return known;
}

/* `path` is a pointer and then indices. */
static void note_use(reader *read, const uint32_t *path, uint32_t length) {
    if (!glsl_module_find(read->module, path[0], SpvOpVariable)) {
        return;
    }
    uint64_t key = key_within(0, path[0]);
    use *part = note_part(read, key);
    for (uint32_t i = 1; i < length; i++) {
        const uint32_t *index = glsl_module_find(read->module, path[i], SpvOpConstant);
        key = key_within(key, index ? index[3] : ANY_INDEX);
        part = note_part(read, key);
    }
    part->whole_line = earlier(part->whole_line, read->line);
}

/* The first operand that can be a pointer, or 0. In a call, those after it can be too. */
static uint32_t pointer_operand(SpvOp operation) {
    switch (operation) {
    case SpvOpStore:
    case SpvOpAtomicStore:
        return 1;
    case SpvOpLoad:
    case SpvOpArrayLength:
    case SpvOpImageTexelPointer:
        return 3;
    case SpvOpFunctionCall:
        return 4;
    case SpvOpExtInst:
        return 5;
    default:
        return operation >= SpvOpAtomicLoad && operation <= SpvOpAtomicXor ? 3 : 0;
    }
}

static void read_instruction(reader *read, const uint32_t *words) {
    SpvOp operation = glsl_operation_of(words);
    uint32_t length = glsl_length_of(words);
    uint32_t pointer = pointer_operand(operation);
    if (pointer) {
        bool call = operation == SpvOpFunctionCall || operation == SpvOpExtInst;
        for (uint32_t i = pointer; i < (call ? length : pointer + 1); i++) {
            note_use(read, &words[i], 1);
        }
    } else if (operation == SpvOpAccessChain) {
        note_use(read, &words[3], length - 3);
    } else if (operation == SpvOpLine) {
        read->line = words[2] ? words[2] : read->line;
    } else if (operation >= SpvOpConstantTrue && operation <= SpvOpConstantComposite) {
        read->module->definitions[words[2]] = words;
    } else if (operation == SpvOpVariable && words[3] != SpvStorageClassFunction) {
        read->module->definitions[words[2]] = words;
        *list_add(read->arena, &read->module->variables) = (glsl_variable){
            words[2], words[1], (SpvStorageClass)words[3], length > 4 ? words[4] : 0};
    } else if (operation == SpvOpSource) {
        read->module->es = words[1] == SpvSourceLanguageESSL;
        read->module->version = words[2];
    }
}

const char *glsl_module_open(kiln_arena *arena, glsl_spirv spirv, spvc_backend backend,
                             glsl_module *module) {
    *module = (glsl_module){0};
    spvc_context_create(&module->context);
    spvc_context context = must(module->context);
    spvc_parsed_ir parsed;
    if (spvc_context_parse_spirv(context, spirv.words, spirv.count, &parsed) != SPVC_SUCCESS ||
        spvc_context_create_compiler(context, backend, parsed, SPVC_CAPTURE_MODE_TAKE_OWNERSHIP,
                                     &module->compiler) != SPVC_SUCCESS) {
        return arena_text(arena, spvc_context_get_last_error_string(context));
    }
    module->bound = spirv.words[ID_BOUND_WORD];
    module->definitions = arena_new(arena, const uint32_t *, module->bound);
    reader read = {arena, module, .line = 1};
    EACH_INSTRUCTION(words, spirv) {
        read_instruction(&read, words);
    }
    return NULL;
}

void glsl_module_close(glsl_module *module) {
    spvc_context_destroy(module->context);
}

glsl_part glsl_part_of_variable(const glsl_module *module, const glsl_variable *variable) {
    glsl_part part = glsl_part_within(module, (glsl_part){.key_count = 1}, variable->id);
    part.initialiser = variable->initialiser;
    return part;
}

/* 0 unless `constant` is a composite with such a constituent. */
static SpvId constituent(const glsl_module *module, SpvId constant, uint32_t index) {
    const uint32_t *words = glsl_module_find(module, constant, SpvOpConstantComposite);
    return words && index < glsl_length_of(words) - 3 ? words[3 + index] : 0;
}

static void add_path(const glsl_module *module, glsl_part *part, uint64_t key) {
    const use *found = kiln_table_get(&module->uses, key);
    if (!found) {
        return;
    }
    /* A path that cannot be followed further may use anything. */
    bool followed = part->key_count < KILN_COUNT(part->keys);
    if (followed) {
        part->keys[part->key_count++] = key;
    }
    part->whole_line = earlier(part->whole_line, followed ? found->whole_line : found->any_line);
    part->use_line = earlier(part->use_line, found->any_line);
}

glsl_part glsl_part_within(const glsl_module *module, glsl_part outer, uint32_t index) {
    glsl_part part = {.whole_line = outer.whole_line,
                      .use_line = outer.whole_line,
                      .initialiser = constituent(module, outer.initialiser, index)};
    for (uint32_t i = 0; i < outer.key_count; i++) {
        add_path(module, &part, key_within(outer.keys[i], index));
        add_path(module, &part, key_within(outer.keys[i], ANY_INDEX));
    }
    return part;
}

/* ---- Initialisers ---------------------------------------------------------------------------- */

/* A catalogue's floats are finite, and GLSL does not promise that 1.0 / 0.0 is not. */
static float finite_float(uint32_t bits) {
    float number;
    memcpy(&number, &bits, sizeof number);
    return isnan(number) ? 0 : isinf(number) ? copysignf(FLT_MAX, number) : number;
}

static void read_scalar(const glsl_module *module, SpvId constant, kiln_type base, void *components,
                        uint32_t index) {
    const uint32_t *number = glsl_module_find(module, constant, SpvOpConstant);
    if (base == KILN_TYPE_BOOL) {
        ((bool *)components)[index] = glsl_module_find(module, constant, SpvOpConstantTrue) != NULL;
    } else if (number && base == KILN_TYPE_FLOAT) {
        ((float *)components)[index] = finite_float(number[3]);
    } else if (number) {
        ((uint32_t *)components)[index] = number[3];
    }
}

kiln_value glsl_part_value(kiln_arena *arena, const glsl_module *module, glsl_part part,
                           kiln_type type) {
    if (!part.initialiser || !kiln_is_literal(type)) {
        return (kiln_value){0};
    }
    kiln_value value = {.type = type};
    void *components = &value.as;
    if (kiln_is_array(type)) {
        components = arena_new(arena, uint32_t, kiln_component_count(type));
        value.as.elements = components;
    }
    uint32_t rows = kiln_type_rows(type);
    uint32_t columns = kiln_type_columns(type);
    for (uint32_t i = 0; i < kiln_component_count(type); i++) {
        SpvId id = part.initialiser;
        id = kiln_is_array(type) ? constituent(module, id, i / (rows * columns)) : id;
        id = columns > 1 ? constituent(module, id, i / rows % columns) : id;
        id = rows > 1 ? constituent(module, id, i % rows) : id;
        read_scalar(module, id, kiln_type_base(type), components, i);
    }
    return value;
}

#include "compiler/glsl/module.h"

#include "runtime/base/hash.h"

enum {
    HEADER_WORDS = 5,
    ID_BOUND_WORD = 3
};

typedef struct use {
    uint32_t whole_line, any_line;
} use;

typedef struct reader {
    kiln_arena *arena;
    glsl_module *module;
    uint32_t bound;
    const uint32_t **definitions; /* by ID: of constants, and of the module's variables */
    uint32_t line;
} reader;

static SpvOp operation_of(const uint32_t *instruction) {
    return (SpvOp)(instruction[0] & SpvOpCodeMask);
}

static uint32_t length_of(const uint32_t *instruction) {
    return instruction[0] >> SpvWordCountShift;
}

static uint64_t key_within(uint64_t outer, uint32_t index) {
    return kiln_hash(&index, sizeof index, outer);
}

static uint32_t earlier(uint32_t a, uint32_t b) {
    return !a || (b && b < a) ? b : a;
}

static const uint32_t *find_definition(const reader *read, SpvId id, SpvOp operation) {
    const uint32_t *found = id < read->bound ? read->definitions[id] : NULL;
    return found && operation_of(found) == operation ? found : NULL;
}

static use *note_part(reader *read, uint64_t key) {
    use *known = kiln_map_get(&read->module->uses, key);
    if (!known) {
        known = arena_new(read->arena, use, 1);
        map_put(read->arena, &read->module->uses, key, known);
    }
    known->any_line = earlier(known->any_line, read->line);
    return known;
}

/* `path` is a pointer and then indices. All that lies past one that is no constant is used. */
static void note_use(reader *read, const uint32_t *path, uint32_t length) {
    if (!find_definition(read, path[0], SpvOpVariable)) {
        return;
    }
    uint64_t key = key_within(0, path[0]);
    use *part = note_part(read, key);
    const uint32_t *index;
    for (uint32_t i = 1; i < length && (index = find_definition(read, path[i], SpvOpConstant));
         i++) {
        key = key_within(key, index[3]);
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
    SpvOp operation = operation_of(words);
    uint32_t length = length_of(words);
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
    } else if (operation == SpvOpConstant) {
        read->definitions[words[2]] = words;
    } else if (operation == SpvOpVariable && words[3] != SpvStorageClassFunction) {
        read->definitions[words[2]] = words;
        *list_add(read->arena, &read->module->variables) =
            (glsl_variable){words[2], words[1], (SpvStorageClass)words[3]};
    } else if (operation == SpvOpSource) {
        read->module->es = words[1] == SpvSourceLanguageESSL;
        read->module->version = words[2];
    }
}

const char *glsl_module_open(kiln_arena *arena, glsl_spirv spirv, glsl_module *module) {
    *module = (glsl_module){0};
    spvc_context_create(&module->context);
    spvc_context context = must(module->context);
    spvc_parsed_ir parsed;
    if (spvc_context_parse_spirv(context, spirv.words, spirv.count, &parsed) != SPVC_SUCCESS ||
        spvc_context_create_compiler(context, SPVC_BACKEND_NONE, parsed,
                                     SPVC_CAPTURE_MODE_TAKE_OWNERSHIP,
                                     &module->compiler) != SPVC_SUCCESS) {
        return arena_text(arena, spvc_context_get_last_error_string(context));
    }
    reader read = {arena, module, spirv.words[ID_BOUND_WORD], .line = 1};
    read.definitions = arena_new(arena, const uint32_t *, read.bound);
    for (size_t at = HEADER_WORDS; at < spirv.count; at += length_of(&spirv.words[at])) {
        read_instruction(&read, &spirv.words[at]);
    }
    return NULL;
}

void glsl_module_close(glsl_module *module) {
    spvc_context_destroy(module->context);
}

glsl_part glsl_part_of_variable(const glsl_module *module, SpvId variable) {
    return glsl_part_within(module, (glsl_part){0}, variable);
}

glsl_part glsl_part_within(const glsl_module *module, glsl_part outer, uint32_t index) {
    uint64_t key = key_within(outer.key, index);
    const use *found = kiln_map_get(&module->uses, key);
    use own = found ? *found : (use){0};
    uint32_t whole_line = earlier(outer.whole_line, own.whole_line);
    return (glsl_part){key, whole_line, earlier(whole_line, own.any_line)};
}

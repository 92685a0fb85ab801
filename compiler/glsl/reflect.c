#include "compiler/glsl/reflect.h"

#include "compiler/glsl/module.h"
#include "runtime/base/checked.h"

#include <string.h>

typedef struct reflector {
    kiln_arena *arena;
    const glsl_declarations *declarations;
    glsl_module module;
    spvc_compiler compiler;
    glsl_reflection *result;
} reflector;

/* A variable, or a member of one, on the way down through its type. */
typedef struct node {
    glsl_storage storage;
    const char *name;
    spvc_type type;
    glsl_part part;
    const char *interpolation;
    int32_t location;
    bool boolean; /* which a block stores as uint */
    bool by_row;
} node;

/* ---- Types ----------------------------------------------------------------------------------- */

static bool is_struct(spvc_type type) {
    return spvc_type_get_basetype(type) == SPVC_BASETYPE_STRUCT;
}

/* Of the outermost dimension, or 0. */
static uint32_t array_size(spvc_type type) {
    unsigned dimensions = spvc_type_get_num_array_dimensions(type);
    uint32_t size = dimensions ? spvc_type_get_array_dimension(type, dimensions - 1) : 0;
    return dimensions && !size ? 1 : size;
}

static uint32_t location_count(spvc_type type) {
    uint32_t count = spvc_type_get_columns(type);
    for (unsigned i = 0; i < spvc_type_get_num_array_dimensions(type); i++) {
        count *= spvc_type_get_array_dimension(type, i);
    }
    return count;
}

static const char *struct_name(const reflector *work, spvc_type type) {
    return spvc_compiler_get_name(work->compiler, spvc_type_get_base_type_id(type));
}

static bool struct_has(const reflector *work, spvc_type type, SpvDecoration decoration) {
    return is_struct(type) && spvc_compiler_has_decoration(
                                  work->compiler, spvc_type_get_base_type_id(type), decoration);
}

typedef struct scalar_spelling {
    spvc_basetype base;
    const char *name, *prefix;
} scalar_spelling;

static const scalar_spelling *spell_scalar(spvc_basetype base) {
    static const scalar_spelling spellings[] = {
        {SPVC_BASETYPE_FP32, "float", ""},       {SPVC_BASETYPE_INT32, "int", "i"},
        {SPVC_BASETYPE_UINT32, "uint", "u"},     {SPVC_BASETYPE_BOOLEAN, "bool", "b"},
        {SPVC_BASETYPE_FP64, "double", "d"},     {SPVC_BASETYPE_FP16, "float16_t", "f16"},
        {SPVC_BASETYPE_INT8, "int8_t", "i8"},    {SPVC_BASETYPE_UINT8, "uint8_t", "u8"},
        {SPVC_BASETYPE_INT16, "int16_t", "i16"}, {SPVC_BASETYPE_UINT16, "uint16_t", "u16"},
        {SPVC_BASETYPE_INT64, "int64_t", "i64"}, {SPVC_BASETYPE_UINT64, "uint64_t", "u64"},
        {SPVC_BASETYPE_UNKNOWN, "unknown", "?"},
    };
    const scalar_spelling *found = spellings;
    while (found->base != base && found->base != SPVC_BASETYPE_UNKNOWN) {
        found++;
    }
    return found;
}

static const char *spell_image(const reflector *work, spvc_type type) {
    static const char *const shapes[] = {
        [SpvDim1D] = "1D",     [SpvDim2D] = "2D",       [SpvDim3D] = "3D",
        [SpvDimCube] = "Cube", [SpvDimRect] = "2DRect", [SpvDimBuffer] = "Buffer"};
    spvc_type texel =
        spvc_compiler_get_type_handle(work->compiler, spvc_type_get_image_sampled_type(type));
    SpvDim shape = spvc_type_get_image_dimension(type);
    return arena_format(work->arena, "%s%s%s%s%s%s",
                        spell_scalar(spvc_type_get_basetype(texel))->prefix,
                        spvc_type_get_image_is_storage(type) ? "image" : "sampler",
                        shape < KILN_COUNT(shapes) ? shapes[shape] : "",
                        spvc_type_get_image_multisampled(type) ? "MS" : "",
                        spvc_type_get_image_arrayed(type) ? "Array" : "",
                        spvc_type_get_image_is_depth(type) ? "Shadow" : "");
}

/* As GLSL does, without the dimensions of an array. */
static const char *spell_type(const reflector *work, const node *at) {
    spvc_basetype base = at->boolean ? SPVC_BASETYPE_BOOLEAN : spvc_type_get_basetype(at->type);
    if (base == SPVC_BASETYPE_STRUCT) {
        return arena_text(work->arena, struct_name(work, at->type));
    }
    if (base == SPVC_BASETYPE_IMAGE || base == SPVC_BASETYPE_SAMPLED_IMAGE) {
        return spell_image(work, at->type);
    }
    if (base == SPVC_BASETYPE_ATOMIC_COUNTER) {
        return "atomic_uint";
    }
    const scalar_spelling *scalar = spell_scalar(base);
    unsigned rows = spvc_type_get_vector_size(at->type);
    unsigned columns = spvc_type_get_columns(at->type);
    if (columns == 1) {
        return rows == 1 ? scalar->name
                         : arena_format(work->arena, "%svec%u", scalar->prefix, rows);
    }
    /* Kiln packs matrices by column, so the other kind must not pass for one. */
    const char *square = arena_format(work->arena, "%s%smat%u", at->by_row ? "row_major " : "",
                                      scalar->prefix, columns);
    return rows == columns ? square : arena_format(work->arena, "%sx%u", square, rows);
}

/* ---- Symbols --------------------------------------------------------------------------------- */

static bool member_has(const reflector *work, const node *outer, unsigned index,
                       SpvDecoration decoration) {
    return spvc_compiler_has_member_decoration(
        work->compiler, spvc_type_get_base_type_id(outer->type), index, decoration);
}

static const char *choose_interpolation(bool flat, bool noperspective, const char *otherwise) {
    return flat ? "flat" : noperspective ? "noperspective" : otherwise;
}

/* It has its own name alone. */
static node member_of(const reflector *work, const node *outer, unsigned index) {
    spvc_type_id owner = spvc_type_get_base_type_id(outer->type);
    const char *name = spvc_compiler_get_member_name(work->compiler, owner, index);
    return (node){
        .storage = outer->storage == GLSL_BLOCK ? GLSL_UNIFORM : outer->storage,
        .name = arena_text(work->arena, name),
        .type = spvc_compiler_get_type_handle(work->compiler,
                                              spvc_type_get_member_type(outer->type, index)),
        .part = glsl_part_within(&work->module, outer->part, index),
        .interpolation = choose_interpolation(
            member_has(work, outer, index, SpvDecorationFlat),
            member_has(work, outer, index, SpvDecorationNoPerspective), outer->interpolation),
        .location = -1,
        .boolean = glsl_member_is_boolean(work->declarations, struct_name(work, outer->type), name),
        .by_row = member_has(work, outer, index, SpvDecorationRowMajor),
    };
}

static glsl_symbol *add_symbol(reflector *work, const node *at) {
    glsl_symbol *symbol = list_add(work->arena, &work->result->symbols);
    *symbol = (glsl_symbol){
        .storage = at->storage,
        .name = at->name,
        .type = spell_type(work, at),
        .interpolation = at->interpolation,
        .array_size = array_size(at->type),
        .location = at->location,
        .location_count = location_count(at->type),
        .use_line = at->part.use_line,
    };
    return symbol;
}

static void add_parts(reflector *work, const node *at) {
    if (!is_struct(at->type) || array_size(at->type)) {
        add_symbol(work, at);
        return;
    }
    for (unsigned i = 0; i < spvc_type_get_num_member_types(at->type); i++) {
        node member = member_of(work, at, i);
        member.name = arena_format(work->arena, "%s.%s", at->name, member.name);
        add_parts(work, &member);
    }
}

/* Any layout but std140 is up to the driver, and so has no size or offsets. */
static void add_block(reflector *work, const node *at) {
    size_t size = 0;
    bool std140 =
        !struct_has(work, at->type, SpvDecorationGLSLShared) &&
        !struct_has(work, at->type, SpvDecorationGLSLPacked) &&
        spvc_compiler_get_declared_struct_size(work->compiler, at->type, &size) == SPVC_SUCCESS;
    glsl_symbol *block = add_symbol(work, at);
    block->std140 = std140;
    /* Rounded up, as GL_UNIFORM_BLOCK_DATA_SIZE is. */
    block->size = (uint32_t)kiln_align(size, 16);
    for (unsigned i = 0; i < spvc_type_get_num_member_types(at->type); i++) {
        node member = member_of(work, at, i);
        glsl_symbol *symbol = add_symbol(work, &member);
        symbol->block = at->name;
        if (std140) {
            spvc_compiler_type_struct_member_offset(work->compiler, at->type, i, &symbol->offset);
        }
    }
}

/* ---- Variables ------------------------------------------------------------------------------- */

typedef struct root {
    node node;
    bool buffer;
    size_t position;
} root;

static int compare_roots(const void *a, const void *b) {
    return compare_numbers(((const root *)a)->position, ((const root *)b)->position);
}

static bool find_storage(SpvStorageClass class, glsl_storage *storage) {
    *storage = class == SpvStorageClassInput    ? GLSL_INPUT
               : class == SpvStorageClassOutput ? GLSL_OUTPUT
                                                : GLSL_UNIFORM;
    return class != SpvStorageClassPrivate;
}

/* False if it is private or built in. A block is known by its own name, not its instance's. */
static bool read_root(const reflector *work, const glsl_variable *variable, root *result) {
    spvc_compiler compiler = work->compiler;
    SpvId id = variable->id;
    node at = {.type = spvc_compiler_get_type_handle(compiler, variable->type), .location = -1};
    bool buffer = struct_has(work, at.type, SpvDecorationBufferBlock) ||
                  variable->storage == SpvStorageClassStorageBuffer;
    bool block = buffer || struct_has(work, at.type, SpvDecorationBlock);
    at.name = arena_text(work->arena,
                         block ? struct_name(work, at.type) : spvc_compiler_get_name(compiler, id));
    if (!find_storage(variable->storage, &at.storage) || strncmp(at.name, "gl_", 3) == 0) {
        return false;
    }
    if (at.storage == GLSL_UNIFORM && block && !buffer && !array_size(at.type)) {
        at.storage = GLSL_BLOCK;
    }
    at.part = glsl_part_of_variable(&work->module, id);
    at.interpolation = choose_interpolation(
        spvc_compiler_has_decoration(compiler, id, SpvDecorationFlat),
        spvc_compiler_has_decoration(compiler, id, SpvDecorationNoPerspective), "smooth");
    if (spvc_compiler_has_decoration(compiler, id, SpvDecorationLocation)) {
        at.location = (int32_t)spvc_compiler_get_decoration(compiler, id, SpvDecorationLocation);
    }
    *result = (root){at, buffer, glsl_declared_position(work->declarations, at.name)};
    return true;
}

static void add_variables(reflector *work) {
    root *roots = arena_new(work->arena, root, work->module.variables.count);
    size_t count = 0;
    for (uint32_t i = 0; i < work->module.variables.count; i++) {
        count += read_root(work, &work->module.variables.items[i], &roots[count]);
    }
    sort_items(roots, count, sizeof *roots, compare_roots);
    for (size_t i = 0; i < count; i++) {
        if (roots[i].buffer) {
            add_symbol(work, &roots[i].node)->type = "buffer";
        } else if (roots[i].node.storage == GLSL_BLOCK) {
            add_block(work, &roots[i].node);
        } else {
            add_parts(work, &roots[i].node);
        }
    }
}

const char *glsl_reflect(kiln_arena *arena, glsl_spirv spirv, const glsl_declarations *declarations,
                         glsl_reflection *reflection) {
    reflector work = {arena, declarations, .result = reflection};
    const char *fault = glsl_module_open(arena, spirv, &work.module);
    *reflection = (glsl_reflection){.version = work.module.version, .es = work.module.es};
    if (!fault) {
        work.compiler = work.module.compiler;
        add_variables(&work);
    }
    glsl_module_close(&work.module);
    return fault;
}

#include "compiler/glsl/reflect.h"

#include "compiler/glsl/module.h"
#include "runtime/base/checked.h"
#include "runtime/base/type.h"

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
    unsigned indices; /* how many of that type's outer dimensions have been gone through */
    glsl_part part;
    const char *interpolation;
    int32_t location;
    bool boolean; /* which a block stores as uint */
    bool by_row;
    const char *block; /* the uniform block that it is in, or NULL */
    bool std140;       /* of that; any other layout is up to the driver */
    unsigned offset, array_stride, matrix_stride;
} node;

/* ---- Types ----------------------------------------------------------------------------------- */

static bool is_struct(spvc_type type) {
    return spvc_type_get_basetype(type) == SPVC_BASETYPE_STRUCT;
}

static unsigned dimension_count(const node *at) {
    return spvc_type_get_num_array_dimensions(at->type) - at->indices;
}

/* Of the outermost dimension that is left, or 0. */
static uint32_t array_size(const node *at) {
    unsigned dimensions = dimension_count(at);
    uint32_t size = dimensions ? spvc_type_get_array_dimension(at->type, dimensions - 1) : 0;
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
    const char *square = arena_format(work->arena, "%smat%u", scalar->prefix, columns);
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

static void lay_out(const reflector *work, const node *outer, unsigned index, node *member) {
    spvc_compiler compiler = work->compiler;
    spvc_type owner =
        spvc_compiler_get_type_handle(compiler, spvc_type_get_base_type_id(outer->type));
    spvc_compiler_type_struct_member_offset(compiler, owner, index, &member->offset);
    member->offset += outer->offset;
    if (array_size(member)) {
        spvc_compiler_type_struct_member_array_stride(compiler, owner, index,
                                                      &member->array_stride);
    }
    if (spvc_type_get_columns(member->type) > 1) {
        spvc_compiler_type_struct_member_matrix_stride(compiler, owner, index,
                                                       &member->matrix_stride);
    }
}

/* It has its own name alone. */
static node member_of(const reflector *work, const node *outer, unsigned index) {
    spvc_type_id owner = spvc_type_get_base_type_id(outer->type);
    const char *name = spvc_compiler_get_member_name(work->compiler, owner, index);
    node member = {
        .storage = outer->storage == GLSL_BLOCK ? GLSL_UNIFORM : outer->storage,
        .name = arena_text(work->arena, name),
        .type = spvc_compiler_get_type_handle(work->compiler,
                                              spvc_type_get_member_type(outer->type, index)),
        .part = glsl_part_within(&work->module, outer->part, index),
        .interpolation = choose_interpolation(
            member_has(work, outer, index, SpvDecorationFlat),
            member_has(work, outer, index, SpvDecorationNoPerspective), outer->interpolation),
        .location = outer->location,
        .boolean = glsl_member_is_boolean(work->declarations, struct_name(work, outer->type), name),
        .by_row = member_has(work, outer, index, SpvDecorationRowMajor),
        .block = outer->block,
        .std140 = outer->std140,
    };
    if (member.std140) {
        lay_out(work, outer, index, &member);
    }
    return member;
}

static node element_of(const reflector *work, const node *array, uint32_t index) {
    node element = *array;
    element.name = arena_format(work->arena, "%s[%u]", array->name, index);
    element.indices++;
    element.part = glsl_part_within(&work->module, array->part, index);
    element.offset += index * array->array_stride;
    uint32_t inner = array_size(&element);
    element.array_stride = inner ? array->array_stride / inner : 0;
    return element;
}

static glsl_symbol *add_symbol(reflector *work, const node *at) {
    glsl_symbol *symbol = list_add(work->arena, &work->result->symbols);
    *symbol = (glsl_symbol){
        .storage = at->storage,
        .name = at->name,
        .type = spell_type(work, at),
        .interpolation = at->interpolation,
        .block = at->block,
        .array_size = array_size(at),
        .location = at->location,
        .location_count = location_count(at->type),
        .offset = at->offset,
        .array_stride = at->array_stride,
        .matrix_stride = at->matrix_stride,
        .row_major = at->by_row && spvc_type_get_columns(at->type) > 1,
        .use_line = at->part.use_line,
    };
    if (at->storage == GLSL_UNIFORM && at->part.initialiser) {
        kiln_type type = kiln_type_parse(symbol->type);
        type = symbol->array_size ? kiln_array_type(type, symbol->array_size) : type;
        symbol->initial_value = glsl_part_value(work->arena, &work->module, at->part, type);
    }
    return symbol;
}

/* As GL does, and samplers too: each has a texture, a unit and a policy of its own. */
static bool is_listed_by_element(const node *at) {
    bool sampler = spvc_type_get_basetype(at->type) == SPVC_BASETYPE_SAMPLED_IMAGE;
    return at->storage == GLSL_UNIFORM &&
           dimension_count(at) > (sampler || is_struct(at->type) ? 0u : 1u);
}

static void add_parts(reflector *work, const node *at) {
    if (is_listed_by_element(at)) {
        for (uint32_t i = 0; i < array_size(at); i++) {
            node element = element_of(work, at, i);
            add_parts(work, &element);
        }
    } else if (is_struct(at->type) && !array_size(at)) {
        for (unsigned i = 0; i < spvc_type_get_num_member_types(at->type); i++) {
            node member = member_of(work, at, i);
            member.name = arena_format(work->arena, "%s.%s", at->name, member.name);
            add_parts(work, &member);
        }
    } else {
        add_symbol(work, at);
    }
}

/* Each block of an array is a block of its own, as it is to GL. */
static void add_block(reflector *work, node at) {
    if (array_size(&at)) {
        for (uint32_t i = 0; i < array_size(&at); i++) {
            add_block(work, element_of(work, &at, i));
        }
        return;
    }
    size_t size = 0;
    at.std140 =
        !struct_has(work, at.type, SpvDecorationGLSLShared) &&
        !struct_has(work, at.type, SpvDecorationGLSLPacked) &&
        spvc_compiler_get_declared_struct_size(work->compiler, at.type, &size) == SPVC_SUCCESS;
    glsl_symbol *block = add_symbol(work, &at);
    block->std140 = at.std140;
    /* Rounded up, as GL_UNIFORM_BLOCK_DATA_SIZE is. */
    block->size = (uint32_t)kiln_align(size, 16);
    at.block = at.name;
    for (unsigned i = 0; i < spvc_type_get_num_member_types(at.type); i++) {
        node member = member_of(work, &at, i);
        add_parts(work, &member);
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
    if (at.storage == GLSL_UNIFORM && block && !buffer) {
        at.storage = GLSL_BLOCK;
    }
    at.part = glsl_part_of_variable(&work->module, variable);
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
            add_block(work, roots[i].node);
        } else {
            add_parts(work, &roots[i].node);
        }
    }
}

const char *glsl_reflect(kiln_arena *arena, glsl_spirv spirv, const glsl_declarations *declarations,
                         glsl_reflection *reflection) {
    reflector work = {arena, declarations, .result = reflection};
    const char *fault = glsl_module_open(arena, spirv, SPVC_BACKEND_NONE, &work.module);
    *reflection = (glsl_reflection){.version = work.module.version, .es = work.module.es};
    if (!fault) {
        work.compiler = work.module.compiler;
        add_variables(&work);
    }
    glsl_module_close(&work.module);
    return fault;
}

/* Generated declarations of every literal type. The shader hashes what it sees into its pixel, and
 * the test hashes what it should have seen. */
#include "compiler/glsl/link.h"
#include "runtime/assets/interface.h"
#include "tests/runtime/draw/canvas.h"
#include "tests/support/scratch.h"

enum {
    ROUNDS = 12,
    MOST_LEAVES = 256,
    MOST_COMPONENTS = 3 * 16
};

/* A variable or a member, as declared. */
typedef struct node {
    const char *name, *type;
    uint32_t length, read_length; /* the first is 0 unless it is an array */
    bool read;
    kiln_type element; /* of a leaf */
    uint32_t columns, rows;
    struct node *members;
    uint32_t member_count;
} node;

typedef struct leaf {
    const char *name, *block;
    const node *declared;
    uint32_t read_count; /* of its components */
    bool initialised, left_out;
} leaf;

typedef struct generator {
    uint64_t seed;
    uint32_t names, types;
    const char *declarations, *statements;
    leaf leaves[MOST_LEAVES];
    uint32_t leaf_count;
} generator;

static const char *const scalars[] = {"float", "int", "uint", "bool"};

static uint32_t element_count(const node *at) {
    return at->length ? at->length : 1;
}

/* Version 0 is the initialiser's. */
static int32_t number_for(const generator *g, const leaf *at, uint32_t index, uint32_t version) {
    uint64_t seed = (uint64_t)(at - g->leaves) * 1000003 + (uint64_t)index * 101 + version;
    kiln_type base = kiln_type_describe(at->declared->element).base;
    int32_t number = (int32_t)random_below(&seed, base == KILN_TYPE_BOOL ? 2 : 2000);
    return base == KILN_TYPE_FLOAT || base == KILN_TYPE_INT ? number - 1000 : number;
}

/* ---- Declarations ---- */

/* The 16 scalars and vectors and the 9 matrices, in turn. */
static void choose_literal(generator *g, node *at) {
    static const char *const prefixes[] = {"", "i", "u", "b"};
    static const kiln_type vectors[] = {
        KILN_TYPE_FLOAT, KILN_TYPE_INT,   KILN_TYPE_UINT,  KILN_TYPE_BOOL,
        KILN_TYPE_VEC2,  KILN_TYPE_IVEC2, KILN_TYPE_UVEC2, KILN_TYPE_BVEC2,
        KILN_TYPE_VEC3,  KILN_TYPE_IVEC3, KILN_TYPE_UVEC3, KILN_TYPE_BVEC3,
        KILN_TYPE_VEC4,  KILN_TYPE_IVEC4, KILN_TYPE_UVEC4, KILN_TYPE_BVEC4};
    uint32_t n = g->types++ * 7 % 25;
    at->columns = n < 16 ? 1 : (n - 16) / 3 + 2;
    at->rows = n < 16 ? n / 4 + 1 : (n - 16) % 3 + 2;
    at->element = n < 16 ? vectors[n] : KILN_TYPE_MATRIX(at->columns, at->rows);
    at->type = n < 4    ? scalars[n]
               : n < 16 ? scratch_format("%svec%u", prefixes[n % 4], at->rows)
                        : scratch_format("mat%ux%u", at->columns, at->rows);
}

static const char *brackets(const node *at) {
    return at->length ? scratch_format("[%u]", at->length) : "";
}

static node generate(generator *g, uint32_t depth, bool read) {
    node at = {.name = scratch_format("n%u", g->names++), .read = read};
    bool aggregate = depth < 2 && random_below(&g->seed, 3) == 0;
    at.length = random_below(&g->seed, 2) ? 0 : 1 + random_below(&g->seed, aggregate ? 2 : 3);
    at.read_length = 1 + random_below(&g->seed, element_count(&at));
    if (!aggregate) {
        choose_literal(g, &at);
        return at;
    }
    at.type = scratch_format("S%u", g->names++);
    at.member_count = 2 + random_below(&g->seed, 2);
    at.members = scratch_allocate(at.member_count * sizeof(node));
    const char *body = "";
    for (uint32_t i = 0; i < at.member_count; i++) {
        node *member = &at.members[i];
        *member = generate(g, depth + 1, i == 1 || random_below(&g->seed, 2));
        body = scratch_format("%s %s %s%s;", body, member->type, member->name, brackets(member));
    }
    g->declarations = scratch_format("%sstruct %s {%s };\n", g->declarations, at.type, body);
    return at;
}

static const char *join(const char *list, const char *item) {
    return scratch_format("%s%s%s", list, list[0] ? ", " : "", item);
}

static const char *construct(const node *at, const char *elements) {
    return at->length ? scratch_format("%s%s(%s)", at->type, brackets(at), elements) : elements;
}

/* Each of the next two gives the initialiser. `prefix` is the instance name of a block. */
static const char *add_leaf(generator *g, leaf made, const char *prefix, bool read) {
    require(g->leaf_count < MOST_LEAVES, "too many leaves");
    const node *at = made.declared;
    uint32_t size = at->columns * at->rows;
    made.read_count = read ? at->read_length * size : 0;
    leaf *added = &g->leaves[g->leaf_count++];
    *added = made;
    const char *elements = "";
    for (uint32_t element = 0; element < element_count(at); element++) {
        const char *numbers = "";
        for (uint32_t i = 0; i < size; i++) {
            numbers = join(
                numbers, scratch_format("%d - 1", number_for(g, added, element * size + i, 0) + 1));
            if (element * size + i < made.read_count) {
                g->statements = scratch_format(
                    "%s    h = h * 31u + uint(int(%s%s%s%s%s));\n", g->statements, prefix,
                    made.name, at->length ? scratch_format("[%u]", element) : "",
                    at->columns > 1 ? scratch_format("[%u]", i / at->rows) : "",
                    at->rows > 1 ? scratch_format("[%u]", i % at->rows) : "");
            }
        }
        elements = join(elements, scratch_format("%s(%s)", at->type, numbers));
    }
    return construct(at, elements);
}

static const char *add_leaves(generator *g, leaf outer, const char *prefix, bool read) {
    const node *at = outer.declared;
    read = read && at->read;
    outer.left_out |= !at->read && random_below(&g->seed, 2);
    if (!at->members) {
        return add_leaf(g, outer, prefix, read);
    }
    const char *elements = "";
    for (uint32_t element = 0; element < element_count(at); element++) {
        const char *index = at->length ? scratch_format("[%u]", element) : "";
        const char *members = "";
        for (uint32_t i = 0; i < at->member_count; i++) {
            leaf inner = outer;
            inner.declared = &at->members[i];
            inner.name = scratch_format("%s%s.%s", outer.name, index, at->members[i].name);
            members =
                join(members, add_leaves(g, inner, prefix, read && element < at->read_length));
        }
        elements = join(elements, scratch_format("%s(%s)", at->type, members));
    }
    return construct(at, elements);
}

static const char *declare(generator *g, const char *block, const char *prefix, bool initialised) {
    node *root = scratch_allocate(sizeof *root);
    *root = generate(g, 0, true);
    leaf top = {.name = root->name, .block = block, .declared = root, .initialised = initialised};
    const char *initialiser = add_leaves(g, top, prefix, true);
    return scratch_format("%s %s%s%s%s;", root->type, root->name, brackets(root),
                          initialised ? " = " : "", initialised ? initialiser : "");
}

static const char *generate_fragment(generator *g) {
    static const char *const layouts[] = {"std140", "std140, row_major", "shared", "row_major"};
    g->declarations = g->statements = "";
    g->leaf_count = 0;
    const char *uniforms = "";
    for (int i = 0; i < 4; i++) {
        uniforms = scratch_format("%suniform %s\n", uniforms, declare(g, NULL, "", i % 2));
    }
    bool named = random_below(&g->seed, 2);
    const char *members = "";
    for (int i = 0; i < 4; i++) {
        const char *layout = random_below(&g->seed, 4) ? "" : "layout(row_major) ";
        members = scratch_format("%s %s%s", members, layout,
                                 declare(g, "Data", named ? "data." : "", false));
    }
    return scratch_format(GLSL
                          "out vec4 result;\n%s%slayout(%s) uniform Data {%s } %s;\n"
                          "void main() {\n    uint h = 1u;\n%s"
                          "    result = vec4(uvec4(h) >> uvec4(24, 16, 8, 0) & 255u) / 255.0;\n}\n",
                          g->declarations, uniforms, layouts[random_below(&g->seed, 4)], members,
                          named ? "data" : "", g->statements);
}

/* ---- Values ---- */

/* In version 2 an array lacks its last element. */
static uint32_t given_count(const leaf *at, uint32_t version) {
    const node *declared = at->declared;
    uint32_t elements = element_count(declared) - (version == 2 && declared->length);
    return elements * declared->columns * declared->rows;
}

static kiln_value value_for(const generator *g, const leaf *at, uint32_t version) {
    const node *declared = at->declared;
    kiln_type base = kiln_type_describe(declared->element).base;
    kiln_value value = {.type = declared->element};
    void *components =
        declared->length ? scratch_allocate(MOST_COMPONENTS * sizeof(float)) : &value.as;
    for (uint32_t i = 0; i < given_count(at, version); i++) {
        int32_t number = number_for(g, at, i, version);
        if (base == KILN_TYPE_FLOAT) {
            ((float *)components)[i] = (float)number;
        } else if (base == KILN_TYPE_BOOL) {
            ((bool *)components)[i] = number;
        } else {
            ((int32_t *)components)[i] = number;
        }
    }
    uint32_t size = declared->columns * declared->rows;
    require(size > 0, "a type has components");
    uint32_t count = given_count(at, version) / size;
    return declared->length ? kiln_array(declared->element, count, components) : value;
}

/* A draw of version 1 gives only what has no initialiser. */
static bool is_given(const leaf *at, uint32_t version) {
    return !at->left_out && (version > 1 || !at->initialised);
}

static uint32_t expected_hash(const generator *g, uint32_t version) {
    uint32_t hash = 1;
    for (const leaf *at = g->leaves; at < g->leaves + g->leaf_count; at++) {
        for (uint32_t i = 0; i < at->read_count; i++) {
            bool given = is_given(at, version) && i < given_count(at, version);
            int32_t number = given ? number_for(g, at, i, version) : 0;
            hash = hash * 31 +
                   (uint32_t)(!given && at->initialised ? number_for(g, at, i, 0) : number);
        }
    }
    return hash;
}

/* ---- Drawing ---- */

/* With the parameters that a draw of this version gives. */
static kiln_material *make_material(canvas *s, const generator *g, const kiln_program *program,
                                    const kiln_interface *baked, uint32_t version) {
    kiln_parameter *parameters = scratch_allocate((MOST_LEAVES + 2) * sizeof *parameters);
    const kiln_parameter placement[] = {PLACEMENT_PARAMETERS};
    kiln_contract contract = CONTRACT(placement);
    contract.parameters = memcpy(parameters, placement, sizeof placement);
    /* Backwards, since a block's members may come in any order. */
    for (const leaf *at = g->leaves + g->leaf_count; at-- > g->leaves;) {
        kiln_parameter made = {kiln_id_of(at->name), value_for(g, at, 1).type, at->name,
                               .block = at->block};
        made.optional = baked && !kiln_interface_uses(baked, &made);
        if (is_given(at, version)) {
            parameters[contract.parameter_count++] = made;
        }
    }
    kiln_material_options options = {.pipeline =
                                         kiln_pipeline_create(program, &contract, &s->error)};
    kiln_material *material = options.pipeline ? kiln_material_create(&options, &s->error) : NULL;
    kiln_release(options.pipeline);
    return canvas_hold(s, material);
}

static void draw(canvas *s, const generator *g, float x, kiln_material *material,
                 uint32_t version) {
    kiln_argument *arguments = scratch_allocate(MOST_LEAVES * sizeof *arguments);
    uint32_t count = 0;
    for (const leaf *at = g->leaves; at < g->leaves + g->leaf_count; at++) {
        if (is_given(at, version)) {
            arguments[count++] = (kiln_argument){kiln_id_of(at->name), value_for(g, at, version)};
        }
    }
    canvas_dot(s, x, material, .arguments = arguments, .argument_count = count);
}

static void assert_seen(canvas *s, const generator *g, uint32_t x, uint32_t version,
                        const char *text) {
    require(gpu_pixel(s->gpu, x, 0) == expected_hash(g, version), "draw %u saw other values:\n%s",
            x, text);
}

static void try_program(canvas *s, const generator *g, const char *fragment, bool baked) {
    kiln_arena arena = {0};
    kiln_program_info info = {.vertex.glsl = PLACED_VERTEX, .fragment.glsl = fragment};
    if (baked) {
        glsl_program linked = glsl_link(&arena, PLACED_VERTEX, fragment);
        require(linked.linked, "%s:\n%s", glsl_first_error(&linked), fragment);
        info.reflection = linked.reflection;
    }
    kiln_program *program = canvas_hold(s, gpu_try_program(s->gpu, info, &s->error));
    kiln_material *full = make_material(s, g, program, baked ? &info.reflection : NULL, 3);
    const uint32_t versions[] = {1, 3, 2, 1, 3};
    for (uint32_t x = 0; x < 5; x++) {
        draw(s, g, (float)x, full, versions[x]);
    }
    gpu_play(s->gpu);
    for (uint32_t x = 0; x < 5; x++) {
        assert_seen(s, g, x, versions[x], fragment);
    }

    /* This one is made once the program has held other values, and takes turns with the first. */
    kiln_material *bare = make_material(s, g, program, baked ? &info.reflection : NULL, 1);
    s->pass = gpu_begin(s->gpu, 0, 0, 0, 1);
    for (uint32_t x = 0; x < 3; x++) {
        draw(s, g, (float)x, x == 1 ? full : bare, x == 1 ? 3 : 1);
    }
    gpu_play(s->gpu);
    for (uint32_t x = 0; x < 3; x++) {
        assert_seen(s, g, x, x == 1 ? 3 : 1, fragment);
    }
    kiln_arena_free(&arena);
}

static void try_programs(bool baked) {
    static generator g;
    g.seed = baked;
    for (int round = 0; round < ROUNDS; round++) {
        canvas *s = canvas_open(5, 1, NULL);
        try_program(s, &g, generate_fragment(&g), baked);
        canvas_close(s);
    }
}

TEST(a_shader_written_by_hand_sees_each_value_or_else_its_initialiser) {
    needs_desktop("initialisers of uniforms");
    try_programs(false);
}

TEST(a_baked_shader_sees_each_value_or_else_its_initialiser) {
    try_programs(true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shader_written_by_hand_sees_each_value_or_else_its_initialiser),
        cmocka_unit_test(a_baked_shader_sees_each_value_or_else_its_initialiser),
    };
    return gpu_run_tests(tests);
}

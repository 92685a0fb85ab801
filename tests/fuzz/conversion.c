/* A vertex and a fragment stage, as the two parts of one input, converted to draw quads. A
 * catalogue may hold any text as GLSL, so nothing has checked them. */
#include "tests/fuzz/fuzz.h"

#include "compiler/support/text.h"
#include "runtime/base/checked.h"
#include "runtime/sprites/derive/derive.h"
#include "tests/support/allocator.h"

static const kiln_parameter parameters[] = {
    {.type = KILN_TYPE_SAMPLER2D, .uniform = "u_image"},
    {.type = KILN_TYPE_MAT4, .uniform = "u_model", .semantic = KILN_SEMANTIC_MODEL},
    {.type = KILN_TYPE_FLOAT, .uniform = "u_alpha", .semantic = KILN_SEMANTIC_ALPHA},
    {.type = KILN_TYPE_FLOAT, .uniform = "u_scale", .semantic = KILN_SEMANTIC_SCALE},
    {.type = KILN_TYPE_VEC4, .uniform = "u_tint", .semantic = KILN_SEMANTIC_TINT},
};

static void check_stage(kiln_buffer converted) {
    assert_int_equal(strlen(converted.data) + 1, converted.size);
    assert_contains((const char *)converted.data, "bool kiln_load() {");
    assert_contains((const char *)converted.data, "\nkiln_main();\n");
    assert_true(text_ends_with(converted.data, "}\n"));
}

static bool run(char *bytes, size_t size) {
    kiln_program_info program = {0};
    char *rest = bytes;
    size_t part_size;
    program.vertex.glsl = fuzz_next_part(&rest, &part_size, bytes + size);
    program.fragment.glsl = fuzz_next_part(&rest, &part_size, bytes + size);
    kiln_contract contract = {.topology = KILN_TOPOLOGY_TRIANGLE_STRIP,
                              .parameters = parameters,
                              .parameter_count = KILN_COUNT(parameters) - size / 2 % 2};
    allocations counts = {0};
    kiln_allocator allocator = counting_allocator(&counts);
    kiln_derived derived = {0};
    kiln_derivation how = {.cells = (kiln_cell_kind)(size % 3), .full_matrix = size % 2};
    kiln_error error;
    bool converted = kiln_derive(&program, &contract, how, &allocator, &derived, &error);
    if (converted) {
        check_stage(derived.vertex);
        check_stage(derived.fragment);
    }
    assert_true(converted || error.code == KILN_ERROR_INTERFACE);
    kiln_buffer_free(&derived.vertex, &allocator);
    kiln_buffer_free(&derived.fragment, &allocator);
    assert_int_equal(counts.live, 0);
    return converted;
}

/* Each fragment stage of the samples, with the vertex stage that follows it by name. */
static void write_seeds(scratch folder) {
    for (int tree = 0; sample_trees()[tree]; tree++) {
        tree_file_list files = sample_files(sample_trees()[tree]);
        const char *vertex = "";
        for (uint32_t i = files.count; i-- > 0;) {
            const char *text = scratch_read((scratch){"."}, files.items[i].path, NULL);
            vertex = text_ends_with(files.items[i].path, ".vert") ? text : vertex;
            if (text_ends_with(files.items[i].path, ".frag")) {
                scratch_write(folder, scratch_format("%d-%u.glsl", tree, i),
                              scratch_format("%s" FUZZ_SEPARATOR "%s", vertex, text));
            }
        }
    }
}

const fuzz_target fuzz_conversion = {"conversion", run, write_seeds, NULL};

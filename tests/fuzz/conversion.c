/* A vertex and a fragment stage, as the two parts of one input, converted for merged draws. A
 * catalogue may hold any text as GLSL, so nothing has checked them. */
#include "tests/fuzz/fuzz.h"

#include "compiler/support/text.h"
#include "runtime/base/checked.h"
#include "runtime/sprites/merge.h"
#include "tests/support/allocator.h"

static const kiln_parameter parameters[] = {
    {.type = KILN_TYPE_MAT4, .uniform = "u_model", .semantic = KILN_SEMANTIC_MODEL},
    {.type = KILN_TYPE_FLOAT, .uniform = "u_alpha", .semantic = KILN_SEMANTIC_ALPHA},
    {.type = KILN_TYPE_FLOAT, .uniform = "u_scale", .semantic = KILN_SEMANTIC_SCALE},
    {.type = KILN_TYPE_VEC4, .uniform = "u_tint", .semantic = KILN_SEMANTIC_TINT},
};

/* The conversion moves names and adds text, and loses nothing else. */
static void check_stage(const char *source, kiln_buffer converted) {
    size_t counts[256] = {0};
    assert_int_equal(strlen(converted.data) + 1, converted.size);
    for (const uint8_t *at = converted.data; *at; at++) {
        counts[*at]++;
    }
    for (const uint8_t *at = (const uint8_t *)source; *at; at++) {
        bool in_name = strchr("u_model u_alpha u_scale u_tint in_Position in_Texcoord", *at);
        require(in_name || counts[*at]-- > 0, "a byte %#x was lost", *at);
    }
    assert_true(text_ends_with(converted.data, "\nkiln_main();\n}\n"));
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
    kiln_merged merged = {0};
    kiln_error error;
    bool converted = kiln_merge_convert(&program, &contract, size % 2, &allocator, &merged, &error);
    if (converted) {
        check_stage(program.vertex.glsl, merged.vertex);
        check_stage(program.fragment.glsl, merged.fragment);
    }
    assert_true(converted || error.code == KILN_ERROR_INTERFACE);
    kiln_buffer_free(&merged.vertex, &allocator);
    kiln_buffer_free(&merged.fragment, &allocator);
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

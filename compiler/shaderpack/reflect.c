#include "compiler/shaderpack/reflect.h"

#include "compiler/inspect/describe.h"
#include "compiler/json/build.h"
#include "compiler/json/print.h"
#include "runtime/assets/contract.h"

static void print_variable(FILE *stream, const char *before, const kiln_variable *variable,
                           bool placed) {
    if (variable->location >= 0) {
        fprintf(stream, "layout(location = %d) ", variable->location);
    }
    fprintf(stream, "%s%s%s %s", before, variable->row_major ? "layout(row_major) " : "",
            variable->type, variable->name);
    if (variable->array_size) {
        fprintf(stream, "[%u]", variable->array_size);
    }
    fputs(variable->initial_value.type ? " = ..." : "", stream);
    if (placed) {
        fprintf(stream, "; // at byte %u%s\n", variable->offset,
                variable->active ? "" : ", inactive");
    } else {
        fputs(variable->active ? ";\n" : "; // inactive\n", stream);
    }
}

/* `block` is NULL for those outside any. */
static void print_uniforms(FILE *stream, const kiln_interface *reflection,
                           const kiln_uniform_block *block) {
    for (uint32_t i = 0; i < reflection->uniform_count; i++) {
        const kiln_variable *uniform = &reflection->uniforms[i];
        if (kiln_same_name(uniform->block, block ? block->name : NULL)) {
            print_variable(stream, block ? "    " : "uniform ", uniform, block && block->std140);
        }
    }
}

static void print_block(FILE *stream, const kiln_interface *reflection,
                        const kiln_uniform_block *block) {
    if (block->std140) {
        fprintf(stream, "layout(std140) uniform %s { // %u bytes", block->name, block->size);
    } else {
        fprintf(stream, "uniform %s { // laid out by the driver", block->name);
    }
    fputs(block->active ? "\n" : ", inactive\n", stream);
    print_uniforms(stream, reflection, block);
    fputs("};\n", stream);
}

void reflect_print(const kiln_program_info *program, FILE *stream) {
    const kiln_interface *reflection = &program->reflection;
    fprintf(stream, "#version %u\n", program->glsl_version);
    for (uint32_t i = 0; i < reflection->input_count; i++) {
        print_variable(stream, "in ", &reflection->inputs[i], false);
    }
    print_uniforms(stream, reflection, NULL);
    for (uint32_t i = 0; i < reflection->block_count; i++) {
        print_block(stream, reflection, &reflection->blocks[i]);
    }
}

void reflect_print_json(const kiln_program_info *program, FILE *stream) {
    kiln_arena arena = {0};
    cJSON *whole = describe_asset(KILN_KIND_PROGRAM, program);
    cJSON *reflection = cJSON_GetObjectItemCaseSensitive(whole, "reflection");
    json_add_number(reflection, "glsl_version", program->glsl_version);
    fputs(json_print(&arena, reflection), stream);
    cJSON_Delete(whole);
    kiln_arena_free(&arena);
}

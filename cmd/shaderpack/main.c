#include "cmd/common/compiling.h"
#include "cmd/common/reporting.h"
#include "compiler/json/read.h"
#include "compiler/shaderpack/reflect.h"
#include "compiler/shaderpack/scaffold.h"

#include <string.h>

static const option_spec define_option = {
    .name = "define",
    .letter = 'D',
    .value = "NAME[=VALUE]",
    .help = "a macro, as in a program's \"defines\"; may be repeated",
};
static const option_spec json_option = {
    .name = "json",
    .help = "print JSON",
};
static const option_spec id_option = {
    .name = "id",
    .value = "NS:NAME",
    .required = true,
    .help = "the material's ID",
};

static exit_status read_defines(invocation *call, glsl_macros *macros) {
    uint32_t count = 0;
    const char *const *words = option_list(call, &define_option, &count);
    for (uint32_t i = 0; i < count; i++) {
        size_t length = strcspn(words[i], "=");
        bool has_value = words[i][length] && words[i][length + 1];
        glsl_macro macro = {arena_slice(&call->arena, words[i], length),
                            has_value ? words[i] + length + 1 : "1"};
        const char *fault = glsl_macro_fault(macro);
        for (uint32_t earlier = 0; earlier < i; earlier++) {
            bool same = strcmp(macros->items[earlier].name, macro.name) == 0;
            fault = same ? "it is given twice" : fault;
        }
        if (fault) {
            return fail_usage(call, "cannot define \"%s\": %s", macro.name, fault);
        }
        *list_add(&call->arena, macros) = macro;
    }
    return STATUS_DONE;
}

/* Runs a command on loose files, and prints its diagnostics. */
static exit_status run_with_files(invocation *call, void (*run)(invocation *, loose_files *)) {
    glsl_macros defines = {0};
    if (read_defines(call, &defines) != STATUS_DONE) {
        return STATUS_USAGE;
    }
    loose_files files;
    loose_begin(&files, defines);
    run(call, &files);
    reporting_print(call, report_finish(files.report));
    exit_status status = report_failed(files.report) ? STATUS_FAILED : STATUS_DONE;
    loose_end(&files);
    return status;
}

static const char *vertex_of(const invocation *call) {
    return call->operand_count > 1 ? call->operands[0] : NULL;
}

static const char *fragment_of(const invocation *call) {
    return call->operands[call->operand_count - 1];
}

static void print_reflection(invocation *call, loose_files *files) {
    kiln_program_info program = {0};
    if (loose_link(files, vertex_of(call), fragment_of(call), &program)) {
        (option_given(call, &json_option) ? reflect_print_json : reflect_print)(&program, stdout);
    }
}

static void print_scaffold(invocation *call, loose_files *files) {
    const char *text =
        scaffold_document(files, vertex_of(call), fragment_of(call), option_text(call, &id_option));
    fputs(text ? text : "", stdout);
}

static void print_expansion(invocation *call, loose_files *files) {
    const char *text = loose_expand(files, call->operands[0]);
    fputs(text ? text : "", stdout);
}

static exit_status run_reflect(invocation *call) {
    return run_with_files(call, print_reflection);
}

static exit_status run_scaffold(invocation *call) {
    const char *id = option_text(call, &id_option);
    return id_valid(id)
               ? run_with_files(call, print_scaffold)
               : fail_usage(call, "--id takes namespace:name in lower case, not \"%s\"", id);
}

static exit_status run_expand(invocation *call) {
    return run_with_files(call, print_expansion);
}

static const command_spec reflect_command = {
    .name = "reflect",
    .operands = "[VERT] FRAG",
    .summary = "list a program's inputs and uniforms",
    .details = "Links two stages, and lists the vertex inputs, uniforms and uniform blocks that\n"
               "they declare. One is active if code that main can reach uses it.\n",
    .options = {&json_option, &define_option},
    .examples = {{"See what a material must give", "water.vert water.frag"},
                 {"The same for one variant, as JSON", "water.vert water.frag -D FOAM --json"}},
    .run = run_reflect,
};

static const command_spec scaffold_command = {
    .name = "scaffold",
    .operands = "[VERT] FRAG",
    .summary = "print a shader document for GLSL files",
    .details = "Checks that a material can draw with the stages, and prints its document. With\n"
               "no VERT, the material has the built-in vertex stage.\n",
    .options = {&id_option, &define_option},
    .examples = {{"Start a material", "graphics/fx.frag --id game:fx > graphics/fx.json"}},
    .run = run_scaffold,
};

static const command_spec expand_command = {
    .name = "expand",
    .operands = "SOURCE",
    .summary = "print GLSL as the driver gets it",
    .details = "Prints one stage with its includes flattened, as a catalogue would store it.\n",
    .options = {&define_option},
    .examples = {{"Number the lines as a driver does", "graphics/water.frag | cat -n"}},
    .run = run_expand,
};

static const command_spec *const commands[] = {
    &check_command,    &build_command,  &watch_command, &reflect_command,
    &scaffold_command, &expand_command, NULL,
};

static const program_spec program = {
    .name = "shaderpack",
    .summary = "Checks and bakes shader documents alone, and helps to write them.",
    .commands = commands,
    .shaders_only = true,
};

int main(int argc, char **argv) {
    return program_main(&program, argc, argv);
}

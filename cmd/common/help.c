#include "cmd/common/help.h"

enum {
    HELP_COLUMN = 28
};

const char *help_choices(kiln_arena *arena, const kiln_names *choices) {
    const char *text = choices->words[0];
    for (uint32_t i = 1; i < choices->count; i++) {
        text = arena_format(arena, "%s|%s", text, choices->words[i]);
    }
    return text;
}

void help_print_name(const program_spec *program, const command_spec *command, FILE *stream) {
    fputs(program->name, stream);
    if (command && command->name) {
        fprintf(stream, " %s", command->name);
    }
}

static void print_example(const program_spec *program, const command_spec *command,
                          command_example example, FILE *stream) {
    fprintf(stream, "  # %s\n  ", example.comment);
    help_print_name(program, command, stream);
    fprintf(stream, " %s\n", example.arguments);
}

void help_print_program(const program_spec *program, FILE *stream) {
    fprintf(stream, "Usage: %s COMMAND [ARGUMENT]...\n\n%s\n\nCommands:\n", program->name,
            program->summary);
    for (const command_spec *const *command = program->commands; *command; command++) {
        fprintf(stream, "  %-10s %s\n", (*command)->name, (*command)->summary);
    }
    fputs("\nExamples:\n", stream);
    for (const command_spec *const *command = program->commands; *command; command++) {
        if ((*command)->examples[0].arguments) {
            fprintf(stream, "  %s %s %s\n", program->name, (*command)->name,
                    (*command)->examples[0].arguments);
        }
    }
    fprintf(stream,
            "\n`%s COMMAND --help` describes a command, and `%s --version` gives the version.\n"
            "Exit status: 0 done, 1 the input or the output failed, 2 wrong usage.\n",
            program->name, program->name);
}

void help_print_usage(const program_spec *program, const command_spec *command, FILE *stream) {
    fputs("Usage: ", stream);
    help_print_name(program, command, stream);
    fprintf(stream, "%s%s", *command->operands ? " " : "", command->operands);
    bool has_others = false;
    for (size_t i = 0; i < MAX_OPTIONS && command->options[i]; i++) {
        const option_spec *option = command->options[i];
        if (!option->required) {
            has_others = true;
        } else if (option->letter) {
            fprintf(stream, " -%c %s", option->letter, option->value);
        } else {
            fprintf(stream, " --%s %s", option->name, option->value);
        }
    }
    fputs(has_others ? " [OPTION]...\n" : "\n", stream);
}

static void print_option(const option_spec *option, FILE *stream) {
    kiln_arena arena = {0};
    const char *letter = option->letter ? arena_format(&arena, "-%c,", option->letter) : "";
    const char *value = option->choices ? help_choices(&arena, option->choices) : option->value;
    int width = fprintf(stream, "  %3s --%s%s%s", letter, option->name, value ? " " : "",
                        value ? value : "");
    if (width > HELP_COLUMN - 2) {
        fputc('\n', stream);
        width = 0;
    }
    fprintf(stream, "%*s%s\n", HELP_COLUMN - width, "", option->help);
    kiln_arena_free(&arena);
}

void help_print_command(const program_spec *program, const command_spec *command, FILE *stream) {
    help_print_usage(program, command, stream);
    if (!command->name && program->summary) {
        fprintf(stream, "\n%s\n", program->summary);
    }
    fprintf(stream, "\n%s\nOptions:\n", command->details);
    for (size_t i = 0; i < MAX_OPTIONS && command->options[i]; i++) {
        print_option(command->options[i], stream);
    }
    print_option(&(option_spec){.name = "help", .letter = 'h', .help = "show this text"}, stream);
    if (!command->name) {
        print_option(&(option_spec){.name = "version", .help = "show the version"}, stream);
    }
    fputs("\nExamples:\n", stream);
    for (size_t i = 0; i < MAX_EXAMPLES && command->examples[i].arguments; i++) {
        print_example(program, command, command->examples[i], stream);
    }
}

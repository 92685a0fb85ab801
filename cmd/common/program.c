#include "cmd/common/program.h"

#include "cmd/common/help.h"
#include "compiler/os/process.h"
#include "compiler/os/terminal.h"
#include "compiler/support/path.h"
#include "compiler/support/text.h"

#include <errno.h>
#include <getopt.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* ---- What a command asks ---- */

bool option_given(const invocation *call, const option_spec *option) {
    return option_text(call, option) != NULL;
}

const char *option_text(const invocation *call, const option_spec *option) {
    for (uint32_t i = call->given.count; i-- > 0;) {
        if (call->given.items[i].option == option) {
            return call->given.items[i].value;
        }
    }
    return NULL;
}

uint32_t option_choice(const invocation *call, const option_spec *option) {
    const char *word = option_text(call, option);
    uint32_t position = 0;
    return word && kiln_name_find(option->choices, word, &position) ? position : 0;
}

uint32_t option_choices(const invocation *call, const option_spec *option) {
    uint32_t chosen = 0;
    for (uint32_t i = 0; i < call->given.count; i++) {
        const given_option *given = &call->given.items[i];
        uint32_t position;
        if (given->option == option && kiln_name_find(option->choices, given->value, &position)) {
            chosen |= 1u << position;
        }
    }
    return chosen;
}

uint32_t option_number(const invocation *call, const option_spec *option) {
    const char *text = option_text(call, option);
    return text ? (uint32_t)strtoull(text, NULL, 10) : 0;
}

const char *const *option_list(invocation *call, const option_spec *option, uint32_t *count) {
    const char **values = arena_new(&call->arena, const char *, call->given.count);
    *count = 0;
    for (uint32_t i = 0; i < call->given.count; i++) {
        if (call->given.items[i].option == option) {
            values[(*count)++] = call->given.items[i].value;
        }
    }
    return values;
}

static void print_error(const invocation *call, const char *format, va_list arguments) {
    kiln_arena arena = {0};
    const char *message = arena_format_list(&arena, format, arguments);
    fprintf(stderr, "%s: error: %s\n", call->program->name, text_printable(&arena, message));
    kiln_arena_free(&arena);
}

exit_status fail(const invocation *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_error(call, format, arguments);
    va_end(arguments);
    return STATUS_FAILED;
}

exit_status fail_usage(const invocation *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_error(call, format, arguments);
    va_end(arguments);
    if (call->command) {
        help_print_usage(call->program, call->command, stderr);
    }
    fputs("See `", stderr);
    help_print_name(call->program, call->command, stderr);
    fputs(" --help`.\n", stderr);
    return STATUS_USAGE;
}

/* ---- Parsing ---- */

static const option_spec help_option = {.name = "help", .letter = 'h'};
static const option_spec version_option = {.name = "version"};

/* A command's options in getopt's terms. */
typedef struct option_table {
    const option_spec *specs[MAX_OPTIONS + 2];
    struct option options[MAX_OPTIONS + 3];
    char letters[2 * (MAX_OPTIONS + 2) + 3];
    int count;
} option_table;

static void table_add(option_table *table, const option_spec *spec) {
    bool takes_value = option_takes_value(spec);
    /* An option with no letter needs some other number that is no character. */
    int number = spec->letter ? spec->letter : 256 + table->count;
    table->specs[table->count] = spec;
    table->options[table->count++] = (struct option){spec->name, takes_value, NULL, number};
    if (spec->letter) {
        sprintf(strchr(table->letters, '\0'), "%c%s", spec->letter, takes_value ? ":" : "");
    }
}

static const option_spec *table_find(const option_table *table, int number) {
    for (int i = 0; i < table->count; i++) {
        if (table->options[i].val == number) {
            return table->specs[i];
        }
    }
    return NULL;
}

/* `word` is the last one that getopt finished with. */
static exit_status refuse_option(invocation *call, const option_table *table, const char *word) {
    const option_spec *known = table_find(table, optopt);
    if (known) {
        return fail_usage(call, "--%s %s", known->name,
                          option_takes_value(known) ? "needs a value" : "takes no value");
    }
    if (optopt) {
        return fail_usage(call, "unknown option \"-%c\"", optopt);
    }
    suggestion search = {.word = arena_slice(&call->arena, word, strcspn(word, "="))};
    for (int i = 0; i < table->count; i++) {
        suggestion_offer(&search, arena_format(&call->arena, "--%s", table->specs[i]->name));
    }
    return fail_usage(call, "unknown option \"%s\"%s", search.word,
                      suggestion_text(&call->arena, &search));
}

static bool is_in_range(const option_spec *option, const char *text) {
    unsigned long long number = strtoull(text, NULL, 10);
    return !text[strspn(text, "0123456789")] && number >= option->least && number <= option->most;
}

static exit_status take_option(invocation *call, const option_spec *option, char *value) {
    uint32_t position = 0;
    if (option_takes_value(option) && !*value) {
        return fail_usage(call, "--%s needs a value, and was given an empty one", option->name);
    }
    if (option->choices && !kiln_name_find(option->choices, value, &position)) {
        return fail_usage(call, "--%s takes %s, not \"%s\"", option->name,
                          help_choices(&call->arena, option->choices), value);
    }
    if (option->most && !is_in_range(option, value)) {
        return fail_usage(call, "--%s takes a whole number from %u to %u, not \"%s\"", option->name,
                          option->least, option->most, value);
    }
    if (option->is_path) {
        path_adopt(value);
    }
    *list_add(&call->arena, &call->given) = (given_option){option, value};
    return STATUS_DONE;
}

/* `words` start with the name of the command, or else of the program. */
static exit_status parse_words(invocation *call, int count, char **words) {
    /* "-" has operands returned in place, as option 1, even under POSIXLY_CORRECT. */
    option_table table = {.letters = "-"};
    for (size_t i = 0; i < MAX_OPTIONS && call->command->options[i]; i++) {
        table_add(&table, call->command->options[i]);
    }
    table_add(&table, &help_option);
    table_add(&table, &version_option);

    char **operand = call->operands = arena_new(&call->arena, char *, (size_t)count);
    exit_status status = STATUS_DONE;
    opterr = 0;
    for (int number; status == STATUS_DONE && (number = getopt_long(count, words, table.letters,
                                                                    table.options, NULL)) != -1;) {
        const option_spec *option = table_find(&table, number);
        if (option) {
            status = take_option(call, option, optarg ? optarg : "");
        } else if (number == 1) {
            *operand++ = optarg;
        } else {
            status = refuse_option(call, &table, words[optind - 1]);
        }
    }
    /* What follows "--". */
    memcpy(operand, words + optind, (size_t)(count - optind) * sizeof *words);
    call->operand_count = (uint32_t)(operand - call->operands + count - optind);
    for (uint32_t i = 0; i < call->operand_count; i++) {
        path_adopt(call->operands[i]);
    }
    return status;
}

static exit_status check_complete(invocation *call) {
    char **operand = call->operands;
    for (const char *name = call->command->operands; *name; operand++) {
        if (*name == '[' && call->operand_count < 2) {
            name = strchr(name, ' ') + 1;
        }
        int length = (int)strcspn(name, " .");
        if (!*operand || !**operand) {
            return fail_usage(call, "%.*s is %s", length, name, *operand ? "empty" : "missing");
        }
        bool repeats = name[length] == '.' && operand[1];
        name += repeats ? 0 : (size_t)length + strspn(name + length, " .");
    }
    if (*operand) {
        return fail_usage(call, "unexpected argument \"%s\"", *operand);
    }
    for (size_t i = 0; i < MAX_OPTIONS && call->command->options[i]; i++) {
        const option_spec *option = call->command->options[i];
        if (option->required && !option_given(call, option)) {
            return fail_usage(call, "--%s %s is missing", option->name, option->value);
        }
    }
    return STATUS_DONE;
}

/* ---- Running ---- */

static exit_status print_version(const invocation *call) {
    printf("%s %s\n", call->program->name, KILN_VERSION);
    return STATUS_DONE;
}

static exit_status print_help(const invocation *call) {
    if (call->command) {
        help_print_command(call->program, call->command, stdout);
    } else {
        help_print_program(call->program, stdout);
    }
    return STATUS_DONE;
}

static exit_status choose_command(invocation *call, const char *name) {
    suggestion search = {.word = name};
    for (const command_spec *const *command = call->program->commands; *command; command++) {
        if (strcmp((*command)->name, name) == 0) {
            call->command = *command;
            return STATUS_DONE;
        }
        suggestion_offer(&search, (*command)->name);
    }
    suggestion_offer(&search, "--help");
    suggestion_offer(&search, "--version");
    return fail_usage(call, "unknown command \"%s\"%s", name,
                      suggestion_text(&call->arena, &search));
}

static exit_status run_command(invocation *call, int count, char **words) {
    if (parse_words(call, count, words) != STATUS_DONE) {
        return STATUS_USAGE;
    }
    if (option_given(call, &help_option)) {
        return print_help(call);
    }
    if (option_given(call, &version_option)) {
        return print_version(call);
    }
    return check_complete(call) == STATUS_DONE ? call->command->run(call) : STATUS_USAGE;
}

/* `words` follow the program's name. */
static exit_status run_named_command(invocation *call, int count, char **words) {
    if (count < 1) {
        help_print_program(call->program, stderr);
        return STATUS_USAGE;
    }
    if (strcmp(words[0], "--version") == 0) {
        return print_version(call);
    }
    if (strcmp(words[0], "--help") == 0 || strcmp(words[0], "-h") == 0 ||
        strcmp(words[0], "help") == 0) {
        bool known = count < 2 || choose_command(call, words[1]) == STATUS_DONE;
        return known ? print_help(call) : STATUS_USAGE;
    }
    return choose_command(call, words[0]) == STATUS_DONE ? run_command(call, count, words)
                                                         : STATUS_USAGE;
}

int program_main(const program_spec *program, int count, char **words) {
    words = process_arguments(&count, words);
    streams_prepare();
    process_survive_size_limit();
    process_report_failed_new();
    const command_spec *first = program->commands[0];
    invocation call = {.program = program, .command = first->name ? NULL : first};
    exit_status status = call.command ? run_command(&call, count, words)
                                      : run_named_command(&call, count - 1, words + 1);
    /* Of an earlier write that failed, only the fact is left. */
    if (fflush(stdout) != 0) {
        status = fail(&call, "cannot write to standard output: %s", strerror(errno));
    } else if (ferror(stdout)) {
        status = fail(&call, "cannot write to standard output");
    }
    kiln_arena_free(&call.arena);
    return (int)status;
}

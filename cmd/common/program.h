/* The command line of every program, examples included. One table for each command drives both
 * parsing and help. */
#ifndef CMD_COMMON_PROGRAM_H
#define CMD_COMMON_PROGRAM_H

#include "compiler/support/memory.h"
#include "runtime/base/names.h"

typedef enum exit_status {
    STATUS_DONE,
    STATUS_FAILED, /* the input or the output */
    STATUS_USAGE,
} exit_status;

enum {
    MAX_OPTIONS = 20,
    MAX_EXAMPLES = 4,
};

typedef struct option_spec {
    const char *name;          /* without the dashes */
    char letter;               /* or 0 */
    const char *value;         /* what it takes, such as "FILE"; NULL for a flag or a choice */
    const kiln_names *choices; /* the words that it takes, the default first; or NULL */
    uint32_t least, most;      /* with `most`, it takes a whole number in this range */
    bool is_path;              /* as every operand is */
    bool required;
    const char *help;
} option_spec;

typedef struct command_example {
    const char *comment;
    const char *arguments; /* what follows the command's name */
} command_example;

typedef struct invocation invocation;

typedef struct command_spec {
    const char *name; /* NULL if it is all that its program does */
    /* A word for each, such as "FILE IMAGE". The last may end in "...", and the first of two may be
     * in brackets. */
    const char *operands;
    const char *summary; /* a few words, for the list of commands */
    const char *details; /* whole lines, for the command's own help */
    const option_spec *options[MAX_OPTIONS];
    command_example examples[MAX_EXAMPLES]; /* the first is also in the program's help */
    exit_status (*run)(invocation *call);
} command_spec;

typedef struct program_spec {
    const char *name;
    const char *summary;
    const command_spec *const *commands; /* NULL last */
    bool shaders_only;                   /* for the commands of compiling.h */
    void *user;
} program_spec;

typedef struct given_option {
    const option_spec *option;
    const char *value;
} given_option;

/* A command line that has the right number of operands, known options and valid values. */
struct invocation {
    const program_spec *program;
    const command_spec *command;
    char **operands;
    uint32_t operand_count;
    LIST(given_option) given;
    kiln_arena arena; /* freed when the command returns */
};

static inline bool option_takes_value(const option_spec *option) {
    return option->value || option->choices;
}

/* All of main: parses, runs the command, and notices a failed write to standard output. */
int program_main(const program_spec *program, int count, char **words);

bool option_given(const invocation *call, const option_spec *option);
/* The last value given, or NULL. */
const char *option_text(const invocation *call, const option_spec *option);
/* The position of that value in the option's choices. */
uint32_t option_choice(const invocation *call, const option_spec *option);
/* A bit for the position of every value given. */
uint32_t option_choices(const invocation *call, const option_spec *option);
/* The last value of an option with a range, or 0. */
uint32_t option_number(const invocation *call, const option_spec *option);
/* Every value given. */
const char *const *option_list(invocation *call, const option_spec *option, uint32_t *count);

/* Print "PROGRAM: error: ..." with control characters escaped, and return the status. */
KILN_PRINTF(2) exit_status fail(const invocation *call, const char *format, ...);
KILN_PRINTF(2) exit_status fail_usage(const invocation *call, const char *format, ...);

#endif

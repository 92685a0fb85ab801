/* Running real programs from tests. A process and its text last until the test program exits, and
 * one that is still running then is killed. A sanitizer's report from a program fails the test. */
#ifndef TESTS_SUPPORT_PROCESS_H
#define TESTS_SUPPORT_PROCESS_H

#include "tests/support/test.h"

#include <sys/types.h>

/* A list of strings that ends with NULL. */
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct command {
    const char *const *arguments;   /* the program first, which is looked for in PATH */
    const char *const *environment; /* "NAME=value" sets and "NAME" unsets; the rest is inherited */
    const char *folder;             /* to run in; by default the project's root */
    int minutes;                    /* that it may take to end; by default two */
} command;

typedef struct process_stream {
    int file;
    size_t seen; /* by the waits so far */
} process_stream;

typedef struct process {
    int status;      /* once it has ended: the exit status, or 128 plus the signal */
    const char *out; /* all that it had written at the last call below */
    const char *err;
    pid_t pid;
    int minutes;
    bool ended;
    process_stream streams[2];
} process;

/* The absolute path of one of this build's programs, such as "manifestc". */
const char *built_program(const char *name);

/* Starts and waits. */
process *process_run(command what);
#define run_program(...) process_run((command){.arguments = WORDS(__VA_ARGS__)})
#define run_program_in(path, ...)                                                                  \
    process_run((command){.arguments = WORDS(__VA_ARGS__), .folder = path})

process *process_start(command what);
/* Fails the test if the process does not end in time. Returns the status. */
int process_wait(process *child);
void process_signal(process *child, int signal);
/* Signals and waits. */
int process_stop(process *child, int signal);

/* Waits for a whole line that contains `part`, on either output, after the lines that earlier waits
 * on that output went past. Returns it without its newline, or NULL if time or the process ends. */
const char *process_wait_for_line(process *child, const char *part, int timeout_ms);
/* The same, with time enough for a busy machine. Fails the test rather than return NULL. */
const char *process_expect_line(process *child, const char *part);

void sleep_ms(int milliseconds);

#define assert_status(call, expected)                                                              \
    do {                                                                                           \
        const process *ended_ = (call);                                                            \
        require(ended_->status == (expected), "status %d, expected %d:\n%s%s", ended_->status,     \
                expected, ended_->out, ended_->err);                                               \
    } while (0)

#endif

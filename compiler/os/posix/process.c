#include "compiler/os/process.h"

#include "compiler/os/file.h"
#include "compiler/os/posix/private.h"
#include "runtime/base/hash.h"

#include <errno.h>
#include <link.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

/* Atomic, since any thread may take the signal. */
static atomic_bool asked_to_stop;
static int stop_event = -1;
static uint32_t patience;

// NOLINTNEXTLINE(readability-non-const-parameter): its twin on Windows sets it
char **process_arguments(int *count, char **words) {
    (void)count;
    return words;
}

const char *process_program(kiln_arena *arena) {
    return link_read(arena, "/proc/self/exe");
}

static int add_identity(struct dl_phdr_info *loaded, size_t size, void *user) {
    (void)size;
    uint64_t *hash = user;
    file_status file;
    file_examine(loaded->dlpi_name[0] ? loaded->dlpi_name : "/proc/self/exe", &file, NULL);
    const uint64_t facts[] = {file.identity, file.size, file.modified, file.changed};
    *hash = kiln_hash(facts, sizeof facts, *hash);
    return 0;
}

uint64_t process_identity(void) {
    uint64_t hash = kiln_hash_text(KILN_VERSION, 0);
    dl_iterate_phdr(add_identity, &hash);
    return hash;
}

void process_survive_size_limit(void) {
    signal(SIGXFSZ, SIG_IGN);
}

void process_survive_closed_pipe(void) {
    signal(SIGPIPE, SIG_IGN);
}

static void ask_to_stop(int number) {
    (void)number;
    const uint64_t one = 1;
    asked_to_stop = true;
    if (write(stop_event, &one, sizeof one) > 0) {
        alarm(patience);
    }
}

static void stop_now(int number) {
    (void)number;
    _exit(0);
}

bool process_catch_stop(uint32_t patience_seconds, kiln_error *error) {
    stop_event = eventfd(0, EFD_CLOEXEC);
    if (stop_event < 0) {
        return kiln_fail(error, KILN_ERROR_IO, "cannot wait for signals: %s", strerror(errno));
    }
    patience = patience_seconds;
    signal(SIGALRM, stop_now);
    signal(SIGINT, ask_to_stop);
    signal(SIGTERM, ask_to_stop);
    /* Under nohup it stays ignored. */
    if (signal(SIGHUP, ask_to_stop) == SIG_IGN) {
        signal(SIGHUP, SIG_IGN);
    }
    return true;
}

bool process_should_stop(void) {
    return asked_to_stop;
}

int stop_descriptor(void) {
    return stop_event;
}

void process_sleep(uint32_t milliseconds) {
    poll(&(struct pollfd){stop_event, POLLIN, 0}, 1, (int)milliseconds);
}

#include "tests/support/process.h"

#include "runtime/base/os.h"
#include "tests/support/scratch.h"

#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    POLL_MS = 1,
    LINE_TIMEOUT_MS = 30000,
};

void sleep_ms(int milliseconds) {
    usleep((useconds_t)milliseconds * 1000);
}

const char *built_program(const char *name) {
    char path[PATH_MAX];
    require(realpath(scratch_format(BUILD_DIR "/bin/%s", name), path), "%s is not built", name);
    return scratch_format("%s", path);
}

static void become(command what, const process *child) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    /* A shell leaves these ignored in its background jobs. */
    signal(SIGINT, SIG_DFL);
    signal(SIGHUP, SIG_DFL);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(child->streams[0].file, STDOUT_FILENO);
    dup2(child->streams[1].file, STDERR_FILENO);
    for (const char *const *setting = what.environment; setting && *setting; setting++) {
        putenv((char *)*setting);
    }
    if (!what.folder || chdir(what.folder) == 0) {
        execvp(what.arguments[0], (char *const *)what.arguments);
    }
    perror(what.arguments[0]);
    _exit(127);
}

process *process_start(command what) {
    process *child = scratch_allocate(sizeof *child);
    child->out = child->err = "";
    child->minutes = what.minutes ? what.minutes : 2;
    /* Files, not pipes, so that a program never blocks on a test that is not reading. */
    for (int i = 0; i < 2; i++) {
        child->streams[i].file = memfd_create("output", MFD_CLOEXEC);
        require(fcntl(child->streams[i].file, F_SETFL, O_APPEND) == 0, "cannot capture output");
    }
    child->pid = fork();
    require(child->pid >= 0, "cannot fork");
    if (child->pid == 0) {
        become(what, child);
    }
    return child;
}

static const char *read_stream(int file, const char *before) {
    struct stat status;
    require(fstat(file, &status) == 0, "cannot read output");
    size_t size = (size_t)status.st_size;
    if (size == strlen(before)) {
        return before;
    }
    char *text = scratch_allocate(size + 1);
    require(pread(file, text, size, 0) == status.st_size, "cannot read output");
    return text;
}

static void refresh(process *child) {
    if (child->ended) {
        return;
    }
    int status = 0;
    child->ended = waitpid(child->pid, &status, WNOHANG) == child->pid;
    child->out = read_stream(child->streams[0].file, child->out);
    child->err = read_stream(child->streams[1].file, child->err);
    if (child->ended) {
        child->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
        close(child->streams[0].file);
        close(child->streams[1].file);
        assert_lacks(child->err, "Sanitizer");
        assert_lacks(child->err, ": runtime error: ");
    }
}

int process_wait(process *child) {
    double deadline = kiln_now_ms() + child->minutes * 60e3;
    for (refresh(child); !child->ended; refresh(child)) {
        require(kiln_now_ms() < deadline, "the process did not end:\n%s%s", child->out, child->err);
        sleep_ms(POLL_MS);
    }
    return child->status;
}

process *process_run(command what) {
    process *child = process_start(what);
    process_wait(child);
    return child;
}

void process_signal(process *child, int signal) {
    if (!child->ended) {
        kill(child->pid, signal);
    }
}

int process_stop(process *child, int signal) {
    process_signal(child, signal);
    return process_wait(child);
}

static const char *take_line(process_stream *stream, const char *text, const char *part) {
    const char *line = text + stream->seen;
    for (const char *end; (end = strchr(line, '\n')); line = end + 1) {
        if (memmem(line, (size_t)(end - line), part, strlen(part))) {
            stream->seen = (size_t)(end + 1 - text);
            return scratch_format("%.*s", (int)(end - line), line);
        }
    }
    return NULL;
}

const char *process_wait_for_line(process *child, const char *part, int timeout_ms) {
    for (double deadline = kiln_now_ms() + timeout_ms;; sleep_ms(POLL_MS)) {
        refresh(child);
        const char *line = take_line(&child->streams[0], child->out, part);
        if (!line) {
            line = take_line(&child->streams[1], child->err, part);
        }
        if (line || child->ended || kiln_now_ms() >= deadline) {
            return line;
        }
    }
}

const char *process_expect_line(process *child, const char *part) {
    const char *line = process_wait_for_line(child, part, LINE_TIMEOUT_MS);
    require(line, "no new line with \"%s\" in:\n%s%s", part, child->out, child->err);
    return line;
}

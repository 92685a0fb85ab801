#include "bench/support/bench.h"

#include "compiler/os/file.h"
#include "compiler/os/staged.h"
#include "runtime/base/os.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

void bench_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("benchmark failed: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(1);
}

void bench_run(const char *const *arguments) {
    static const char log[] = BUILD_DIR "/bench/stderr.txt";
    /* Truncating it instead would have ext4 go to the disk within the timed run. */
    unlink(log);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log, O_WRONLY | O_CREAT | O_TRUNC,
                                     0644);
    pid_t child = 0;
    int status = 0;
    if (posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ) !=
            0 ||
        waitpid(child, &status, 0) < 0 || status != 0) {
        bench_fail("%s %s did not succeed; see %s", arguments[0], arguments[1], log);
    }
    posix_spawn_file_actions_destroy(&actions);
}

void bench_write(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0) {
        bench_fail("cannot write %s", path);
    }
}

static double time_once(const contender *runner) {
    if (runner->before) {
        runner->before(runner->user);
    }
    double start = kiln_now_ms();
    runner->run(runner->user);
    double taken = kiln_now_ms() - start;
    if (runner->after) {
        runner->after(runner->user);
    }
    return taken;
}

static int by_time(const void *a, const void *b) {
    double difference = *(const double *)a - *(const double *)b;
    return (difference > 0) - (difference < 0);
}

static double median(double *times, uint32_t count) {
    qsort(times, count, sizeof *times, by_time);
    return (times[(count - 1) / 2] + times[count / 2]) / 2;
}

void bench_race(contender *contenders, size_t count, uint32_t rounds) {
    double *times = must(calloc(count * rounds, sizeof *times));
    for (size_t i = 0; i < count; i++) {
        time_once(&contenders[i]);
    }
    for (uint32_t round = 0; round < rounds; round++) {
        for (size_t i = 0; i < count; i++) {
            times[i * rounds + round] = time_once(&contenders[i]);
        }
    }
    for (size_t i = 0; i < count; i++) {
        contenders[i].median_ms = median(&times[i * rounds], rounds);
    }
    free(times);
}

void bench_report(const char *name, const contender *kiln, const contender *baseline,
                  double required, double goal) {
    double ratio = baseline->median_ms / kiln->median_ms;
    const char *verdict = ratio >= goal ? "goal reached" : ratio >= required ? "passes" : "SHORT";
    printf("%-10s %7.2f  %s (required %g, goal %g)\n", name, ratio, verdict, required, goal);
    printf("%18.2f ms  %s\n", kiln->median_ms, kiln->name);
    printf("%18.2f ms  %s\n", baseline->median_ms, baseline->name);
    fflush(stdout);

    kiln_arena arena = {0};
    kiln_error error;
    const char *path = arena_format(&arena, BUILD_DIR "/bench/%s.ratio", name);
    const char *member = arena_format(&arena, "\"%s\": %.3f\n", name, ratio);
    if (!staged_replace(path, member, strlen(member), &error)) {
        bench_fail("cannot write %s: %s", path, error.message);
    }
    kiln_arena_free(&arena);
}

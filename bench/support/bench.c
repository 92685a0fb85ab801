#include "bench/support/bench.h"

#include "compiler/image/png.h"
#include "compiler/os/file.h"
#include "compiler/os/replacement.h"
#include "runtime/base/os.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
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
    static const char log[] = BUILD_DIR "/bench/output.txt";
    /* Truncating it instead would have ext4 go to the disk within the timed run. */
    unlink(log);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log, O_WRONLY | O_CREAT | O_TRUNC,
                                     0644);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    pid_t child = 0;
    int status = 0;
    if (posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ) !=
            0 ||
        waitpid(child, &status, 0) < 0 || status != 0) {
        bench_fail("%s %s did not succeed; see %s", arguments[0], arguments[1], log);
    }
    posix_spawn_file_actions_destroy(&actions);
}

static void run_command(void *arguments) {
    bench_run(arguments);
}

contender bench_command(const char **arguments) {
    return (contender){run_command, .user = arguments};
}

void bench_write(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0) {
        bench_fail("cannot write %s", path);
    }
}

void bench_write_png(const char *path, const void *pixels, int width, int height) {
    kiln_buffer png = {0};
    png_encode(pixels, (uint32_t)width, (uint32_t)height, &png);
    bench_write(path, png.data, png.size);
    kiln_buffer_free(&png, &(kiln_allocator){0});
}

static double cpu_now_ms(void) {
    struct timespec own;
    struct rusage children;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &own);
    getrusage(RUSAGE_CHILDREN, &children);
    return (double)(own.tv_sec + children.ru_utime.tv_sec + children.ru_stime.tv_sec) * 1e3 +
           (double)(children.ru_utime.tv_usec + children.ru_stime.tv_usec) / 1e3 +
           (double)own.tv_nsec / 1e6;
}

static void time_once(const contender *runner, double *ms, double *cpu_ms) {
    if (runner->before) {
        runner->before(runner->user);
    }
    double cpu_start = cpu_now_ms();
    double start = kiln_now_ms();
    runner->run(runner->user);
    *ms = kiln_now_ms() - start;
    *cpu_ms = cpu_now_ms() - cpu_start;
    if (runner->after) {
        runner->after(runner->user);
    }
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
    double *ms = must(calloc(count * rounds, sizeof *ms));
    double *cpu_ms = must(calloc(count * rounds, sizeof *cpu_ms));
    for (size_t i = 0; i < count; i++) {
        time_once(&contenders[i], ms, cpu_ms);
    }
    for (uint32_t round = 0; round < rounds; round++) {
        for (size_t i = 0; i < count; i++) {
            time_once(&contenders[i], &ms[i * rounds + round], &cpu_ms[i * rounds + round]);
        }
    }
    for (size_t i = 0; i < count; i++) {
        contenders[i].ms = median(&ms[i * rounds], rounds);
        contenders[i].cpu_ms = median(&cpu_ms[i * rounds], rounds);
    }
    free(ms);
    free(cpu_ms);
}

/* For three significant digits, where %g would turn to exponents. */
static int decimals(double value) {
    return value < 10 ? 2 : value < 100 ? 1 : 0;
}

void bench_figure(const char *what, double value, const char *unit) {
    printf("| %s | %.*f %s |\n", what, decimals(value), value, unit);
    fflush(stdout);
}

void bench_report(const char *name, const contender *kiln, const contender *baseline) {
    double ratio = baseline->ms / kiln->ms;
    double cpu_ratio = baseline->cpu_ms / kiln->cpu_ms;
    printf("| `%s` | %.*f | %.*f | **%.*f** | %.*f |\n", name, decimals(kiln->ms), kiln->ms,
           decimals(baseline->ms), baseline->ms, decimals(ratio), ratio, decimals(cpu_ratio),
           cpu_ratio);
    fflush(stdout);

    kiln_arena arena = {0};
    kiln_error error;
    const char *path = arena_format(&arena, BUILD_DIR "/bench/%s.ratio", name);
    const char *member = arena_format(&arena, "\"%s\": %.3f\n", name, ratio);
    if (!file_replace(path, member, strlen(member), &error)) {
        bench_fail("cannot write %s: %s", path, error.message);
    }
    kiln_arena_free(&arena);
}

/* Timing Kiln against a baseline in one run. Benchmarks run from the project's root. */
#ifndef BENCH_SUPPORT_BENCH_H
#define BENCH_SUPPORT_BENCH_H

#include "runtime/base/error.h"

typedef struct contender {
    void (*run)(void *user);    /* what is timed */
    void (*before)(void *user); /* optional and untimed, before and after each run */
    void (*after)(void *user);
    void *user;
    /* Medians, set by bench_race. CPU time is that of every thread and child process. */
    double ms, cpu_ms;
} contender;

/* Runs the contenders in turn: once to warm up, then `rounds` times. */
void bench_race(contender *contenders, size_t count, uint32_t rounds);

/* These print the figures of docs/performance.md. A ratio also goes to
 * BUILD_DIR/bench/NAME.ratio, for bench.json. */
void bench_report(const char *name, const contender *kiln, const contender *baseline);
void bench_figure(const char *what, double value, const char *unit);

/* Runs a program, whose arguments end with NULL, and writes a file. Either must succeed. */
void bench_run(const char *const *arguments);
void bench_write(const char *path, const void *bytes, size_t size);
void bench_write_png(const char *path, const void *pixels, int width, int height);

/* Times bench_run. */
contender bench_command(const char **arguments);

/* Ends the benchmark with a message. */
KILN_PRINTF(1) _Noreturn void bench_fail(const char *format, ...);

#endif

/* Timing Kiln against a baseline in one run. Benchmarks run from the project's root. */
#ifndef BENCH_SUPPORT_BENCH_H
#define BENCH_SUPPORT_BENCH_H

#include "runtime/base/error.h"

typedef struct contender {
    const char *name;
    void (*run)(void *user);    /* what is timed */
    void (*before)(void *user); /* optional and untimed, before and after each run */
    void (*after)(void *user);
    void *user;
    double median_ms; /* set by bench_race */
} contender;

/* Runs the contenders in turn: once to warm up, then `rounds` times. */
void bench_race(contender *contenders, size_t count, uint32_t rounds);

/* Prints both medians and their ratio beside the required one and the goal, and writes
 * BUILD_DIR/bench/NAME.ratio. */
void bench_report(const char *name, const contender *kiln, const contender *baseline,
                  double required, double goal);

/* Runs a program, whose arguments end with NULL, and writes a file. Either must succeed. */
void bench_run(const char *const *arguments);
void bench_write(const char *path, const void *bytes, size_t size);

/* Ends the benchmark with a message. */
KILN_PRINTF(1) _Noreturn void bench_fail(const char *format, ...);

#endif

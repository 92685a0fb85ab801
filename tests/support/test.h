/* What every test includes: cmocka, and assertions about Kiln's errors. Tests run from the
 * project's root, and BUILD_DIR is the build that they belong to. */
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include <kiln/core.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/* Defines a test that has no use for cmocka's state. */
#define TEST(name) static void name(__attribute__((unused)) void **state)

/* fail_msg jumps out of the test; abort tells the analyser so. */
#define require(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg(__VA_ARGS__);                                                                 \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

/* `call` returns true or a pointer, and was given `&error`. */
#define assert_ok(call, error) require(call, "%s failed: %s", #call, (error).message)

/* `call` returns false or NULL, with this code. */
#define assert_fails(call, error, expected)                                                        \
    do {                                                                                           \
        (error) = (kiln_error){0};                                                                 \
        require(!(call), "%s did not fail", #call);                                                \
        require((error).code == (expected), "expected %s, got: %s", #expected, (error).message);   \
    } while (0)

#define assert_contains(text, part)                                                                \
    require(strstr(text, part), "expected \"%s\" in:\n%s", part, text)

#define assert_lacks(text, part)                                                                   \
    require(!strstr(text, part), "did not expect \"%s\" in:\n%s", part, text)

/* SplitMix64, for seeded property tests: a number below `bound`. */
static inline uint32_t random_below(uint64_t *seed, uint32_t bound) {
    uint64_t z = *seed += 0x9E3779B97F4A7C15u;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9u;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBu;
    return (uint32_t)((z ^ (z >> 31)) % bound);
}

#endif

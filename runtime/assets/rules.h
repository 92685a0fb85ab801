/* What the files that check assets share. */
#ifndef KILN_ASSETS_RULES_H
#define KILN_ASSETS_RULES_H

#include "runtime/assets/check.h"
#include "runtime/assets/order.h"
#include "runtime/base/checked.h"
#include "runtime/base/error.h"

/* True if `condition` holds; otherwise the message says what is wrong. */
#define kiln_rule(condition, error, ...)                                                           \
    ((condition) || kiln_fail(error, KILN_ERROR_DAMAGED, __VA_ARGS__))

/* Whether each item belongs strictly before the next. */
static inline bool kiln_check_rising(const void *items, uint32_t count, size_t size,
                                     kiln_comparison *order, const char *what, kiln_error *error) {
    for (uint32_t i = 1; i < count; i++) {
        const char *item = (const char *)items + i * size;
        if (order(item - size, item) >= 0) {
            return kiln_fail(error, KILN_ERROR_DAMAGED, "its %s repeat or are out of order", what);
        }
    }
    return true;
}

/* Checks the list `member` of `*owner`. */
#define kiln_rising(owner, member, count, order, error)                                            \
    kiln_check_rising((owner)->member, (owner)->count, sizeof *(owner)->member, order, #member,    \
                      error)

#endif

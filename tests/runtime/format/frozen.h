/* What the tests of each format's frozen catalogues share. */
#ifndef TESTS_RUNTIME_FORMAT_FROZEN_H
#define TESTS_RUNTIME_FORMAT_FROZEN_H

#include <kiln/catalogue.h>

kiln_catalogue *frozen_open(const char *path);

/* Verifies the catalogues, and names each field of that format that is zero in all of them. */
const char *frozen_unused_fields(const char *const *paths, uint32_t format);

/* In every field of that format but those that are a release's own affair. */
void assert_same_assets(const char *frozen, const char *today, uint32_t format);

#endif

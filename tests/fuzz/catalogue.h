/* The parts of the catalogue's fuzz target that other tests use too. */
#ifndef TESTS_FUZZ_CATALOGUE_H
#define TESTS_FUZZ_CATALOGUE_H

#include "tests/runtime/catalogue/sample.h"

/* Makes the file's size and all its checksums right, as far as it can be read, and opens it. */
kiln_catalogue *open_crafted(const catalogue_file *file, allocations *counts);

/* Calls every accessor on every asset, and checks that what comes back is safe to use. */
void use_catalogue(const kiln_catalogue *catalogue, uint64_t seed);

#endif

/* Fuzz targets: one for each kind of input that Kiln parses itself. libFuzzer drives them under
 * `make fuzz`, and replay_test.c in the ordinary suite. They run from the project's root. */
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include "compiler/compile.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <stdio.h>

/* Changes some bytes, which may grow to `room`, and returns their new size. */
typedef size_t fuzz_byte_mutator(uint8_t *bytes, size_t size, size_t room);

typedef struct fuzz_mutation {
    uint8_t *bytes;
    size_t size;
    size_t room;
    uint64_t seed;
    fuzz_byte_mutator *mutate_bytes;
} fuzz_mutation;

typedef struct fuzz_target {
    const char *name;
    /* Fails as a test does on any fault, and says whether Kiln accepted the input. A NUL follows
     * the bytes, which it may change. */
    bool (*run)(char *bytes, size_t size);
    /* Optional. Adds to those in tests/fuzz/inputs/NAME what can be made from the samples. */
    void (*write_seeds)(scratch folder);
    /* Optional. A change that keeps the input's structure whole, and so gets past its parser. */
    void (*mutate)(fuzz_mutation *input);
} fuzz_target;

extern const fuzz_target fuzz_catalogue, fuzz_small, fuzz_manifests, fuzz_includes, fuzz_conversion,
    fuzz_importers, fuzz_aseprite, fuzz_maps, fuzz_text;

/* Ends with NULL. */
extern const fuzz_target *const fuzz_targets[];

/* Runs the target on a copy of exactly the right size. */
bool fuzz_run(const fuzz_target *target, const void *bytes, size_t size);

/* Parts the files of an input that holds several. */
#define FUZZ_SEPARATOR "\n----\n"

/* Ends the part at `*rest` with a NUL and returns it; "" when there are no more. */
const char *fuzz_next_part(char **rest, size_t *size, const char *end);

/* For targets whose input is often JSON. It keeps the spaces that the text starts with. */
void fuzz_mutate_json(fuzz_mutation *input);

/* ---- Samples: the asset trees in fixtures/, examples/ and styles/ ---- */

/* Each names a graphics folder. The fixtures, which are small, come first. Ends with NULL. */
const char *const *sample_trees(void);
/* False for NULL. */
bool sample_is_fixture(const char *graphics);

/* The files of one of them. */
tree_file_list sample_files(const char *graphics);
void sample_copy(tree_file file, scratch folder, const char *name);

/* Bakes one of them to `name` in the folder, and returns that path. */
const char *sample_bake(const char *graphics, scratch folder, const char *name);

/* Writes a file without keeping any memory, unlike scratch_write. */
void fuzz_write(const char *path, const void *bytes, size_t size);

/* A stream that discards what is written to it. */
FILE *fuzz_nowhere(void);

/* Prints the diagnostics to nowhere, in the format that `choice` picks.
 * Each must have a message and a file, and none may be a failure to write. */
void fuzz_check_report(report *report, size_t choice);

#endif

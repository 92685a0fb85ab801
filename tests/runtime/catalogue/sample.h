/* Contents that use every kind of record, and catalogue files made of them without the compiler. */
#ifndef TESTS_RUNTIME_CATALOGUE_SAMPLE_H
#define TESTS_RUNTIME_CATALOGUE_SAMPLE_H

#include "runtime/base/checked.h"
#include "runtime/format/record.h"
#include "tests/support/allocator.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <kiln/catalogue.h>

#define ID(text) kiln_id_of(text)

/* Sets a list and its count to these items, which last as long as the enclosing block. */
#define ITEMS(member, count, type, ...)                                                            \
    .member = (type[]){__VA_ARGS__}, .count = KILN_COUNT(((type[]){__VA_ARGS__}))

/* A fresh copy, which a test may change through EDIT. Its images are "a.png" and "b.png", which
 * are equal, "cube.png" and "page.png"; its sheets are "game:ground" and "game:hero". */
kiln_contents *sample_contents(void);
#define EDIT(lvalue, type) (*(type *)&(lvalue))

/* Whether one field of two records holds the same. A `storage` field always does. */
static inline bool field_equal(const kiln_field *field, const void *record, const void *other) {
    const kiln_record_type alone = {.fields = field, .field_count = 1};
    return kiln_record_hash(&alone, record) == kiln_record_hash(&alone, other);
}

/* Byte `at` of each image of the sample. */
static inline uint8_t sample_pixel_byte(size_t at) {
    return (uint8_t)(at / 16 * 5 + at % 4);
}

typedef struct catalogue_file {
    uint8_t *bytes;
    size_t size;
} catalogue_file;

/* The sample's payloads, then this metadata. */
catalogue_file sample_file_of(const kiln_contents *contents);
catalogue_file sample_file(void);

/* Makes the checksums of the header and the sections right again, after a change. */
void file_reseal(catalogue_file file);

kiln_catalogue *file_open(catalogue_file file, kiln_error *error);
/* Reads through a source, with the memory counted. `*file` must outlive the catalogue. */
kiln_catalogue *file_open_counted(const catalogue_file *file, allocations *counts,
                                  kiln_error *error);

#endif

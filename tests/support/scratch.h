/* Temporary folders for tests. A folder, and every pointer that these functions return, lasts until
 * the test program exits. A function that cannot do its work fails the test. */
#ifndef TESTS_SUPPORT_SCRATCH_H
#define TESTS_SUPPORT_SCRATCH_H

#include "runtime/base/error.h"

typedef struct scratch {
    const char *path; /* absolute */
} scratch;

/* A new, empty folder. Each `name` below is a path from it; writing makes the parents. */
scratch scratch_new(void);

const char *scratch_path(scratch folder, const char *name);
bool scratch_exists(scratch folder, const char *name);
void scratch_make_folder(scratch folder, const char *name);
/* A file, or a folder with all that it holds. */
void scratch_remove(scratch folder, const char *name);
void scratch_rename(scratch folder, const char *from, const char *to);

/* These write in place: an existing file is emptied, not replaced. */
void scratch_write(scratch folder, const char *name, const char *text);
void scratch_write_bytes(scratch folder, const char *name, const void *bytes, size_t size);
/* As printf, and then each ' becomes ": "{'rows': %d}". */
KILN_PRINTF(3) void scratch_write_json(scratch folder, const char *name, const char *format, ...);
/* RGBA8, top row first. */
void scratch_write_png(scratch folder, const char *name, int width, int height, const void *pixels);
/* `color` is 0xRRGGBBAA. */
void scratch_write_solid_png(scratch folder, const char *name, int width, int height,
                             uint32_t color);

/* The file's bytes and a NUL. `size` may be NULL. */
char *scratch_read(scratch folder, const char *name, size_t *size);
/* RGBA8, top row first. */
uint8_t *scratch_read_png(scratch folder, const char *name, int *width, int *height);

/* Zeroed memory and text that need no freeing. */
void *scratch_allocate(size_t size);
KILN_PRINTF(1) char *scratch_format(const char *format, ...);
/* A copy of `text` in which each ' is ". */
char *json_quotes(const char *text);

#endif

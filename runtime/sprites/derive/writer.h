/* Writing GLSL to a buffer. After a failure nothing more is written, so no step needs a check. */
#ifndef KILN_SPRITES_DERIVE_WRITER_H
#define KILN_SPRITES_DERIVE_WRITER_H

#include "runtime/base/error.h"
#include "runtime/base/memory.h"

#include <string.h>

#define KILN_MAX_DERIVED_SIZE (32 << 20)

typedef struct kiln_glsl_writer {
    kiln_buffer *output;
    const kiln_allocator *allocator;
    kiln_error *error;
    bool failed;
} kiln_glsl_writer;

static inline void kiln_emit(kiln_glsl_writer *self, const char *text, size_t length) {
    if (!self->failed && self->output->size + length > KILN_MAX_DERIVED_SIZE) {
        kiln_fail(self->error, KILN_ERROR_INTERFACE, "its converted form is over %d MiB",
                  KILN_MAX_DERIVED_SIZE >> 20);
        self->failed = true;
    }
    self->failed = self->failed ||
                   !kiln_buffer_append(self->output, self->allocator, text, length, self->error);
}

/* Emits each text up to a NULL. */
static inline void kiln_emit_all(kiln_glsl_writer *self, const char *const *texts) {
    for (; *texts; texts++) {
        kiln_emit(self, *texts, strlen(*texts));
    }
}

#define kiln_say(self, ...) kiln_emit_all(self, (const char *const[]){__VA_ARGS__, NULL})

#endif

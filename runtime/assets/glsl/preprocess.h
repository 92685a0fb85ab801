/* The GLSL preprocessor, for the runtime and the compiler.
 *
 * Line N of its output is line N of its input, with no comments or dead branches, and with macros
 * expanded. It means to any driver what the input meant, so these stay as they were written:
 * - #version, #extension, #pragma, #line and #error;
 * - a conditional that turns on a driver's own macro, such as GL_ES;
 * - the macros that such a conditional names or sets, and those that they name;
 * - every macro, if one is misused, so that the driver reports it; or if the above are combined
 *   with ## or with a function macro's name as an argument. */
#ifndef KILN_ASSETS_GLSL_PREPROCESS_H
#define KILN_ASSETS_GLSL_PREPROCESS_H

#include "runtime/assets/glsl/tokens.h"
#include "runtime/base/memory.h"

/* What all of a text's macros may hold and expand to, counting the steps on the way. */
#define KILN_MAX_EXPANDED_TOKENS 1000000
#define KILN_MAX_EXPANDED_SIZE (16 << 20)
/* Of conditionals, and of macro calls in each other's arguments. */
#define KILN_MAX_NESTING 256

typedef struct kiln_preprocessor kiln_preprocessor;

typedef struct kiln_include {
    const kiln_preprocessor *preprocessor;
    kiln_token word; /* `include`, from which the rest of the line can be scanned */
    uint32_t line;   /* of the output; the included lines follow it */
    bool certain;    /* every driver reaches it */
} kiln_include;

typedef struct kiln_includer {
    /* Gives text from kiln_join_lines, or NULL for none. It must bound the depth and the size. */
    const char *(*enter)(void *user, const kiln_include *include);
    /* That text has ended, and the one that included it goes on at `line` of the output. */
    void (*leave)(void *user, uint32_t line);
    void *user;
} kiln_includer;

/* Fills `output`, which starts zeroed and which the caller frees either way, with a text that ends
 * in a NUL. `includer` may be NULL. It fails with KILN_ERROR_LIMIT, or with KILN_ERROR_SHADER for a
 * comment or conditional that is not closed properly; `error->line` is then the output's. */
bool kiln_preprocess(const char *glsl, const kiln_includer *includer,
                     const kiln_allocator *allocator, kiln_buffer *output, kiln_error *error);

/* For an includer: whether every driver that gets here has this macro of the author's. */
bool kiln_preprocessor_defines(const kiln_preprocessor *preprocessor, const char *name);

/* Copies `text` with \n at the end of every line, and with continued lines joined, which GLSL 3.30
 * cannot do itself. Blank lines keep the count. `copy` has room for two bytes more than the length
 * of `text`. Returns its length. */
size_t kiln_join_lines(char *copy, const char *text);

#endif

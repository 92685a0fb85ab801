/* A compilation, with the files that go beside its catalogue. */
#ifndef COMPILER_OUTPUT_BUILD_H
#define COMPILER_OUTPUT_BUILD_H

#include "compiler/compile.h"

typedef struct build_options {
    compile_options compile; /* with no `review` */
    const char *depfile;     /* or NULL */
    bool plain_depfile;      /* see depfile_write */
    const char *header;      /* or NULL */
    bool leave_errors;       /* write a failure's diagnostics to OUTPUT.errors */
    bool force;              /* see guard.h */
} build_options;

/* The header and the depfile are written first, so that a new catalogue never has stale ones beside
 * it. A good build removes OUTPUT.errors. */
compile_result build(const build_options *options);
/* Frees its result, and drops from the cache what it had no use for. */
void build_free(compile_result *result, cache *cache);

/* The cache for builds with these options, or NULL if they have none. */
cache *build_open_cache(const compile_options *options, bool resident);
void build_save_cache(cache *cache);

/* What build does first: checks that the outputs may be written, and makes their folders. When it
 * fails there, the result has no inputs. */
bool build_prepare(const build_options *options, report *report);

#endif

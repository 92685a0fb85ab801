/* From an asset tree to a catalogue, or to a list of what is wrong. */
#ifndef COMPILER_COMPILE_H
#define COMPILER_COMPILE_H

#include "compiler/bake/baker.h"
#include "compiler/project/target.h"
#include "compiler/project/tree.h"

typedef struct compile_result compile_result;

/* Zero means the default. */
typedef struct compile_options {
    const char *root;
    const char *const *indexes; /* from the root, or absolute; with none the build is a full one */
    uint32_t index_count;
    const char *const *bases; /* catalogues that the result will be layered over */
    uint32_t base_count;
    uint32_t jobs;      /* by default one for each core */
    target_set targets; /* by default gl alone */
    bool shaders_only;
    bool atlas; /* every grid joins an atlas, unless its document says otherwise */
    report_options report;

    const char *output; /* NULL only checks, and finds all that a build would */
    kiln_codec codec;
    bool no_cache; /* reuse nothing from the previous output */
    bool durable;  /* wait until the output is on the disk, so that no power cut can tear it */
    /* Be quick for the next change: the output may be amended where it lies, and its bytes then
     * depend on what came before. A material also puts up with GLSL that is being edited. */
    bool live;
    cache *cache;       /* or NULL; the result borrows from it */
    evidence *evidence; /* or NULL; gains all that the build learns of its sources */
    lookout lookout;    /* optional */

    /* Called as payloads are done, from any thread but by one at a time. */
    void (*progress)(void *user, uint32_t done, uint32_t total);
    /* Called when there is no error, with the inputs and contents filled in, just before the
     * output is replaced. An error that it reports leaves the previous output in place. */
    void (*review)(void *user, const compile_result *result);
    void *user;
} compile_options;

/* Everything in it lives until compile_free. */
struct compile_result {
    bool ok;        /* no error; the output, if one was named, is in place */
    report *report; /* the caller may add to it, and then calls report_finish */
    input_list inputs;
    kiln_contents contents;    /* only when `ok` */
    bake_summary output;       /* likewise */
    uint32_t decoded_count;    /* times that a source of atlas cells had to be decoded */
    struct project *project;   /* holds the contents, */
    kiln_catalogue *catalogue; /* or else this does */
};

compile_result compile(const compile_options *options);
void compile_free(compile_result *result);

#endif

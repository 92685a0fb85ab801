/* The stages of the compiler that have pixels in them, and writing the catalogue. */
#ifndef COMPILER_BAKE_BAKE_H
#define COMPILER_BAKE_BAKE_H

#include <kiln/catalogue.h>

struct project;

typedef struct bake_options {
    const char *output; /* NULL only checks, and reports all that a build would */
    uint32_t jobs;      /* at least 1 */
    kiln_codec codec;
    bool no_cache; /* do not reuse payloads of the file that `output` replaces */
    bool werror;   /* write nothing if there is a warning, an earlier stage's included */
    /* Optional. Called as images are finished, on any thread but on one at a time. */
    void (*progress)(void *user, uint32_t done, uint32_t total);
    void *user;
} bake_options;

typedef struct bake_summary {
    uint32_t images;  /* cubes and font pages included */
    uint32_t decoded; /* of those, the ones made from their sources */
    uint32_t reused;  /* and the ones taken from the previous output */
    uint64_t size;    /* of the catalogue */
} bake_summary;

/* Gives each image request its size, from the file's header. One that cannot be read is reported
 * and keeps a width of 0, so that grids are not checked against it. */
void bake_probe(struct project *project, uint32_t jobs);

/* Bakes the images and fonts, warns about their uses, and writes them with `assets`, the sorted
 * programs, materials, sheets and styles. After an earlier error it still decodes, so that one run
 * reports every mistake, but writes nothing. False if the project has an error by the end; the
 * output is then as it was. */
bool bake_catalogue(struct project *project, const kiln_contents *assets,
                    const bake_options *options, bake_summary *summary);

#endif

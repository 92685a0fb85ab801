/* Baking one image, wherever its level 0 comes from: one file, several, or a font's glyphs. */
#ifndef COMPILER_KINDS_IMAGE_JOB_H
#define COMPILER_KINDS_IMAGE_JOB_H

#include "compiler/image/image.h"
#include "compiler/project/project.h"

typedef struct image_job image_job;

struct image_job {
    bake_job job;
    report *report;
    cache *cache;
    /* Its shape is known before any pixel is read. `source_hash` is the job's key. */
    kiln_image_info *info;

    /* Gives the picture of the job's file number `face`, or with no files the only one: a layer
     * of level 0, or a grid of them all. False has been reported. */
    bool (*draw)(const image_job *image, uint32_t face, file_data *file, bitmap *picture);
    /* Optional: is shown level 0, in a catalogue's order, even if it is reused; but not if it is
     * opaque. */
    void (*examine)(const image_job *image, const uint8_t *pixels);
    uint64_t examination; /* a hash of all that `examine` looks at, but for the pixels */
    const void *subject;  /* these two are for those functions */
    uint32_t part;
};

/* Adds the job for an image asset that has its size and layers. The options give the
 * rest of its shape, and start its key. It is a page, unless the caller says otherwise.
 * The caller sets `draw` and the job's `origin`, and either
 * gives the job its files or adds all that `draw` depends on to the key. */
image_job *image_job_add(project *project, baker *baker, kiln_image_info *info,
                         kiln_image_options options);

#endif

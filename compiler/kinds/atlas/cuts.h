/* The pictures that go on pages. Their sizes decide the layout, so all are measured before any page
 * is drawn: from the previous catalogue where the source is unchanged, and else by decoding it. */
#ifndef COMPILER_KINDS_ATLAS_CUTS_H
#define COMPILER_KINDS_ATLAS_CUTS_H

#include "compiler/kinds/atlas/atlas.h"
#include "compiler/sources/pixels.h"

/* One frame of one source, prepared in one way. Any number of cells may show it. */
typedef struct cut {
    art_frame frame;
    const atlas_sheet *sheet; /* the first that shows it, which says how it is prepared */
    struct cut_source *source;
    uint64_t preparation; /* a hash of all that it depends on, but for the bytes of its file */

    /* Once it is measured. */
    kiln_cell_digest digest;
    rectangle kept; /* within the frame */
    bitmap picture; /* as a page's level 0 has it; empty unless there was room to hold it */
    const kiln_image_info *old_page; /* of the previous catalogue, if that has it */
    uint32_t old_x, old_y;
} cut;

typedef struct cut_source {
    const art_image *image;
    uint32_t number;
    LIST(cut *) cuts;
    size_t memory; /* the most that decoding it holds at once */
} cut_source;

typedef struct cut_set {
    kiln_arena arena;
    report *report;
    tree *tree;
    const kiln_catalogue *previous; /* or NULL */
    atomic_uint *decoded_count;
    LIST(cut_source *) sources;
    kiln_table sources_by_key;
    kiln_table cuts_by_key;
} cut_set;

/* It lasts as long as the project. */
cut_set *cuts_create(project *project, const kiln_catalogue *previous);

/* The one cut for this frame, made if it is new. */
cut *cuts_add(cut_set *set, const atlas_sheet *sheet, art_frame frame);

/* Failures are reported. With `hold`, what is decoded stays in memory as far as there is room. */
void cuts_measure(cut_set *set, uint32_t jobs, bool hold);

/* Prepares a cut's picture from its opened source. False has been reported. */
bool cut_prepare(const cut *cut, const art_pixels *pixels, art_picture *picture);

/* What a digest has as its content_hash. */
uint64_t cut_hash(const cut *cut, const bitmap *picture);

#endif

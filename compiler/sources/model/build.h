/* How a reader fills in the model. A function that gives NULL or false has reported why. */
#ifndef COMPILER_SOURCES_MODEL_BUILD_H
#define COMPILER_SOURCES_MODEL_BUILD_H

#include "compiler/sources/model/art.h"

/* `options` may be NULL. */
art *art_begin(tree_file file, const art_options *options, report *report);
/* Applies the options' timings; or, after any error, takes the sheets away. */
art *art_end(art *art);

/* Reports at a node, or if that is NULL at the source as a whole. */
#define art_report(art, node, code, ...)                                                           \
    ((node) ? json_report(node, art_count(art, code), __VA_ARGS__)                                 \
            : art_report_file(art, (art)->file.path, code, __VA_ARGS__))
#define art_report_file(art, path, code, ...)                                                      \
    report_add((art)->report, art_count(art, code), (place){.file = (path)}, __VA_ARGS__)

static inline report_code art_count(art *art, report_code code) {
    art->failed = art->failed || code_table[code].severity == SEVERITY_ERROR;
    return code;
}

/* Adds an input. The result is the art's own copy. */
tree_file art_add_input(art *art, tree_file file);
/* `file` is an input already. */
art_image *art_add_image(art *art, tree_file file, uint32_t width, uint32_t height);

/* Its pivot is the options', else the usual one for its kind. */
art_sheet *art_add_sheet(art *art, const char *name, bool tileset);
/* The same for a source that is one sheet, named by the options, else its file, else `title`. */
art_sheet *art_add_only_sheet(art *art, const char *title, bool tileset);

void art_set_grid(art *art, art_sheet *sheet, art_image *image, kiln_grid grid);
/* For a source that is a single image. */
void art_add_whole_image(art *art, art_image *image);
/* Gives the frame the sheet's usual pivot. */
bool art_add_frame(art *art, art_sheet *sheet, art_frame frame);

/* Of one cell, or of a whole grid, in pixels within KILN_FARTHEST. The options' pivot stays. */
void art_set_pivot(const art *art, art_sheet *sheet, uint32_t cell, pivot point, const json *at);

/* A looping clip with room for `count` frames. */
kiln_clip *art_add_clip(art *art, art_sheet *sheet, const char *name, uint64_t count,
                        kiln_clip_frame **frames);
/* Zeroed if the options have none for the clip. */
art_timing art_timing_of(const art *art, const art_sheet *sheet, const char *clip);

/* Counts `size` bytes towards ART_MAX_NOTES_SIZE. */
bool art_spend(art *art, uint64_t size);

/* The borders of a nine-slice whose stretching centre is given from its corner, and may overhang.
 */
kiln_borders borders_around(int64_t x, int64_t y, int64_t width, int64_t height,
                            uint32_t outer_width, uint32_t outer_height);

typedef LIST(kiln_property) property_list;

/* Sorts the list by name. Of several with one name the last stays, and one with none is dropped. */
kiln_properties properties_of(property_list list);

#endif

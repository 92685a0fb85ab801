/* How one image of the catalogue is made. Its shape is known before any pixel is read. */
#ifndef COMPILER_BAKE_RECIPE_H
#define COMPILER_BAKE_RECIPE_H

#include "compiler/image/extrude.h"
#include "compiler/kinds/image/image.h"

typedef struct recipe {
    /* Its source_hash starts as the hash of all but the files' bytes. Making the image fills in
     * the rest of that, `alpha`, `content_hash` and `payload`. */
    kiln_image_info info;
    image_options options;
    const image_request *files; /* one, a cube's six, or none for a font's page */
    uint32_t file_count;
    extrusion extrusion; /* no moves unless the grids are laid out again */
    const struct baked_font *font;
    uint32_t page;
    bool made; /* and so `info` is whole */
    bool reused;
} recipe;

typedef LIST(recipe) recipe_list;

/* Stands for this version of the tool, in every source_hash. */
uint64_t recipe_tool_key(void);

/* Adds a recipe for an image of this size, whose shape and key follow from the options. */
recipe *recipe_add(kiln_arena *arena, recipe_list *recipes, kiln_id id, uint32_t width,
                   uint32_t height, image_options options);

/* Adds one for each image request and cube that could be probed. Sheets on an image that is to be
 * extruded get their new grids. */
void recipes_plan(project *project, recipe_list *recipes);

/* Reports why the file could not be read or decoded. */
void report_bad_image(report *report, const image_request *file, const kiln_error *error);

#endif

/* Aseprite's tags, slices and user data as the model has them: for its own files, and for its
 * export, which is first read into the same structs. Each `at` may be NULL. */
#ifndef COMPILER_SOURCES_ASEPRITE_DESCRIBE_H
#define COMPILER_SOURCES_ASEPRITE_DESCRIBE_H

#include "compiler/sources/aseprite/ase.h"
#include "compiler/sources/model/build.h"

/* The cells that show a file's frames. An export may have several for a file, such as one for each
 * layer. */
typedef struct take {
    const char *prefix; /* of its clips' names, or "" */
    uint32_t first_cell, stride;
    uint32_t frame_count;
} take;

typedef struct wanted_clip {
    const char *name;
    const ase_tag *tag;
    const json *at;
    take take;
} wanted_clip;

typedef struct cell_remarks {
    LIST(kiln_id) events;
    property_list properties;
} cell_remarks;

/* Set the first two, with the sheet's frames in it, and zero the rest. */
typedef struct describer {
    art *art;
    art_sheet *sheet;
    LIST(wanted_clip) clips;
    cell_remarks *cells; /* NULL until one has any */
    kiln_table events;   /* those that a cell has already */
    property_list layers;
} describer;

/* The tag lies within the take, and lasts until describe_end. */
void describe_tag(describer *self, const ase_tag *tag, const json *at, take take);
/* For frames that have no tag. */
void describe_whole_take(describer *self, const char *name, take take);

typedef struct stated_slice {
    const ase_slice *slice;
    const json *at;
} stated_slice;

/* All of one file's slices. Its takes follow each other, and have a stride of 1. */
void describe_slices(describer *self, const stated_slice *slices, uint32_t slice_count,
                     const take *takes, uint32_t take_count);

/* From the bottom layer up. */
void describe_cel(describer *self, uint32_t cell, const ase_user_data *user);
void describe_layer(describer *self, const char *name, const ase_user_data *user);

/* `user` is the sprite's own. */
void describe_end(describer *self, const ase_user_data *user);

/* The rest is shared by the files that do the above. */

void describe_add_clips(describer *self);
kiln_properties describe_user_data(describer *self, const ase_user_data *user);

#endif

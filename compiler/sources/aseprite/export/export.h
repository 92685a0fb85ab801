/* Aseprite's sheet exports, in array and hash form. Frame N of the export becomes cell N. */
#ifndef COMPILER_SOURCES_ASEPRITE_EXPORT_EXPORT_H
#define COMPILER_SOURCES_ASEPRITE_EXPORT_EXPORT_H

#include "compiler/sources/aseprite/describe.h"
#include "compiler/sources/model/packed.h"
#include "compiler/sources/model/source.h"

void aseprite_read_export(art *art, const json *root);

/* The rest is shared by the files that do that. */

typedef struct export_frame {
    const json *node;
    const char *name; /* such as "hero 12.aseprite" */
    const char *stem; /* "hero" */
    long number;      /* 12, or -1 */
    packed_frame stated;
    uint32_t duration_ms;
} export_frame;

typedef struct export_tag {
    ase_tag tag;
    const json *node;
    uint32_t file; /* whose it is */
} export_tag;

/* One of the files that were exported. "Split Layers" gives all its frames for each layer. */
typedef struct export_file {
    const char *title;
    uint32_t first, length;    /* in frames, each of which is the export's `pieces` cells */
    LIST(const char *) layers; /* at least one, which is "" if they are not split */
} export_file;

typedef struct export {
    source source;
    describer describer;
    export_frame *frames; /* by cell */
    uint32_t cell_count;
    uint32_t pieces; /* the cells that "Split Grid" made of each frame; 0 if that varies */
    LIST(export_tag) tags;
    LIST(export_file) files;
    bool split_tags;
    bool regrouped; /* the frames are by tag, and no longer where their files have them */
}
export;

/* Of a title or tag that is looked for within another name. */
#define EXPORT_LONGEST_NAME 256

static inline const export_frame *export_frame_at(const export *self, uint32_t frame) {
    return &self->frames[frame * self->pieces];
}

static inline uint32_t export_frame_count(const export *self) {
    return self->cell_count / self->pieces;
}

/* Whether tag `i` can follow the one before it in one file. A `twin` has the same frames. */
static inline bool export_follows(const export *self, uint32_t i, bool twins) {
    const ase_tag *before = &self->tags.items[i - 1].tag;
    const ase_tag *tag = &self->tags.items[i].tag;
    return tag->first != before->first ? tag->first > before->first
                                       : tag->last < before->last + twins;
}

/* While `files` are still runs of frames with one name: how many tags have a run named after them,
 * or overlap one that has. If that is all of them, it moves them there. */
uint32_t export_move_to_runs(export *self);

/* Works out `files` from the frames' names, and whose each tag is. */
void export_find_files(export *self);

/* These read the members of "meta". The first comes before the function above. */
void export_read_tags(export *self, const json *list);
void export_describe(export *self, const json *meta);

ase_user_data export_user_data(art *art, const json *object);

#endif

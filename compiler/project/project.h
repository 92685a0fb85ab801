/* The project being compiled: its documents, the assets that they declare and the images that
 * those need. Each step of compile.c adds to it. Only `report` and `tree` may be changed from
 * several threads. */
#ifndef COMPILER_PROJECT_PROJECT_H
#define COMPILER_PROJECT_PROJECT_H

#include "compiler/json/read.h"
#include "compiler/project/kind.h"
#include "compiler/project/target.h"
#include "compiler/project/tree.h"
#include "runtime/base/kinds.h"
#include "runtime/pixels/options.h"

#include <kiln/catalogue.h>

typedef struct document {
    tree_file file;
    const char *graphics;   /* the folder where its paths start, named from the root */
    const char *name_space; /* NULL if it has no valid one */
    const json *root;
} document;

typedef struct asset {
    kiln_kind kind;
    kiln_id id;
    /* NULL for an image, and in a --base catalogue, whose info must not be changed. */
    const document *document;
    const json *node; /* the object that declares it, if one does */
    union {
        void *info;
        kiln_program_info *program;
        kiln_material_info *material;
        kiln_image_info *image;
        kiln_sheet_info *sheet;
        kiln_font_info *font;
        kiln_style_info *style;
    };
    void *details; /* what its reader keeps for a later step */
} asset;

typedef LIST(asset *) asset_list;

/* An image file to bake. */
typedef struct image_request {
    kiln_id id;            /* its path from the root */
    const char *path;      /* opens from the working directory */
    const json *node;      /* the first path that names it; NULL for a standalone image */
    asset_list sheets;     /* those on it whose grid is valid */
    LIST(kiln_grid) grids; /* every one that lies on the source */
    kiln_blending blending;
    kiln_image_options options;        /* what "2.0+kiln" documents ask for */
    uint8_t stated;                    /* which of those the project's own documents gave */
    const json *options_node;          /* where they were first stated, or NULL */
    uint32_t width, height;            /* of the source, once probed; 0 if it cannot be read */
    const kiln_image_info *base_image; /* the last that a base has at this path, or NULL */
    LIST(kiln_id) made_for;            /* as in a kiln_image_source */
    uint32_t color_key;                /* pixels of this 0xRRGGBBAA become transparent; or 0 */
    bool named;                        /* by a document, and not only as what a grid lies on */
    bool superseded;                   /* art or an atlas has taken its pixels */
    bool needed_whole;                 /* by what a base keeps */
    /* Optional: is shown the baked level 0 unless that is opaque, on any thread. */
    void (*examine)(const struct image_request *request, const kiln_image_info *image,
                    const uint8_t *pixels);
    const struct extrusion *extrusion;    /* if its grids are laid out again */
    const struct image_request *extruded; /* has its sheets, if they moved to a second image */
    const struct image_job *job;          /* from the bake step on, if it could be probed */
} image_request;

typedef struct deferred_call {
    void (*run)(void *user);
    void *user;
} deferred_call;

struct project {
    kiln_arena arena;
    report *report;
    tree *tree;
    uint32_t jobs; /* at least 1 */
    target_set targets;
    bool shaders_only;
    bool atlas;                /* as in compile_options */
    bool live;                 /* likewise */
    bool merging_tried;        /* by materials_try_merging */
    atomic_uint decoded_count; /* as in compile_result; any thread adds to it */

    LIST(document *) documents; /* by name */
    LIST(kiln_catalogue *) bases;
    kiln_table paged_sources; /* see bases_find_source */
    /* In the order read, faulty ones included. Images join in the bake step. */
    asset_list assets[KILN_KIND_COUNT];
    LIST(image_request *) images;        /* in the order asked for */
    LIST(struct stack_request *) stacks; /* cubes, arrays and volumes */
    LIST(struct art_source *) art_sources;

    /* The rest is project.c's. */
    LIST(json_document *) parsed;
    LIST(deferred_call) deferred;
    const asset_kind *kinds[KILN_KIND_COUNT];
    kiln_table image_ids;
    kiln_table ids[KILN_KIND_COUNT];
    kiln_table borrowed[KILN_KIND_COUNT]; /* the bases' assets that have been looked up */
    kiln_table names;
    kiln_table used;
    kiln_table gaps; /* where assets may be missing */
    size_t suggestions_offered;
};

/* For a class's reader, which closes the root: json_object(root, DOCUMENT_KEYS " namespace fonts").
 * A missing version has its own error. */
#define DOCUMENT_KEYS "$schema? asset_class version?"

/* `kinds` has one of each, in any order. */
project *project_create(const char *root, report *report, const asset_kind *const *kinds);
void project_destroy(project *project);
/* Has project_destroy call `run`, to free what is not in the arena. */
void project_defer(project *project, void (*run)(void *user), void *user);

/* kiln_id_of for a name or key that goes into the catalogue, where only hashes are compared: it
 * reports at `node` if another text has the same one. */
kiln_id project_id(project *project, const char *text, const json *node);

/* Adds an asset, with zeroed info but for its ID. `name` is from json_name or json_key_name. It
 * never fails: with a NULL name or an ID that is taken the asset is still listed, to be read and
 * checked, but references do not find it. */
asset *project_declare(project *project, const document *document, kiln_kind kind, const char *name,
                       const json *node);

/* Adds an asset whose ID the compiler made, and which is known to be free. `node` may be NULL. */
asset *project_add(project *project, kiln_kind kind, kiln_id id, const json *node);

/* Reads the ID at `reference`, finds it in the selection, else in the bases, later ones first, and
 * marks it as used. Call it when every document has been read. NULL has been reported, here or as
 * the fault of a document that may have been meant to declare the ID. */
const asset *project_refer(project *project, const json *reference, kiln_kind kind);

/* The same search, in silence. It changes nothing unless the asset is a base's. */
const asset *project_find(project *project, kiln_kind kind, kiln_id id);

void project_mark_used(project *project, const asset *used);
bool project_is_used(const project *project, const asset *candidate);

/* Says that assets of `kind` may be missing from `name_space` because of an error that has been
 * reported, so that references to them stay quiet. NULL stands for every namespace. */
void project_mark_incomplete(project *project, kiln_kind kind, const char *name_space);
void project_mark_all_incomplete(project *project);
bool project_is_complete(const project *project);

/* Whether a path or a pattern is written as the format demands. False has been reported. */
bool project_path_is_sound(const json *node, const char *path);
/* Reads the path at `node`, and finds its file. False has been reported, unless `node` is NULL. */
bool project_path(project *project, const document *document, const json *node, tree_file *file);
/* The same for a path that is the key of a map's member. */
bool project_key_path(project *project, const document *document, const json *member,
                      tree_file *file);

/* The one request for the image `file`, made if it is new. `node` may be NULL. */
image_request *project_image(project *project, tree_file file, const json *node);
/* The same for a grid to lie on, which may yet move to an atlas. */
image_request *project_grid_image(project *project, tree_file file, const json *node);
/* Forgets those that are superseded, unless a document, a sheet or a base still needs them. */
void project_drop_superseded_images(project *project);
/* NULL if nothing has asked for the image. */
image_request *project_find_image(const project *project, kiln_id id);

/* Every asset's info in a catalogue's order. It copies the infos as they are, but for the
 * stages of targets that are not baked. */
kiln_contents project_contents(project *project);

#endif

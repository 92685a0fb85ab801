/* The project being compiled: its documents, the assets that they declare and the images that
 * those need. Each step of compile.c adds to it. Only `report` and `tree` may be changed from
 * several threads. */
#ifndef COMPILER_PROJECT_PROJECT_H
#define COMPILER_PROJECT_PROJECT_H

#include "compiler/image/options.h"
#include "compiler/json/read.h"
#include "compiler/project/tree.h"

#include <kiln/catalogue.h>

typedef struct document {
    tree_file file;
    const char *graphics;   /* the folder where its paths start, named from the root */
    const char *name_space; /* NULL if it has no valid one */
    const json *root;
} document;

/* A program, material, sheet, font or style. */
typedef struct asset {
    kiln_kind kind;
    kiln_id id;
    const document *document; /* NULL in a --base catalogue, whose info must not be changed */
    const json *node;         /* the object that declares it; NULL likewise */
    union {
        void *info;
        kiln_program_info *program;
        kiln_material_info *material;
        kiln_sheet_info *sheet;
        kiln_font_info *font;
        kiln_style_info *style;
    };
    void *details; /* what its reader keeps for a later step */
} asset;

typedef LIST(asset *) asset_list;

/* An image file to bake. */
typedef struct image_request {
    kiln_id id;               /* its path from the root */
    const char *path;         /* opens from the working directory */
    const json *node;         /* the first path that names it; NULL for a standalone image */
    asset_list sheets;        /* those on it whose grid is valid */
    image_options options;    /* what "2.0+kiln" documents ask for */
    const json *options_node; /* where they were first stated, or NULL */
    uint32_t width, height;   /* of the source, once probed; 0 if it cannot be read */
} image_request;

typedef struct project {
    kiln_arena arena;
    report *report;
    tree *tree;
    uint32_t jobs; /* at least 1 */
    bool shaders_only;

    LIST(document *) documents; /* by name */
    LIST(kiln_catalogue *) bases;
    /* In the order read, faulty ones included. The list for KILN_KIND_IMAGE stays empty. */
    asset_list assets[KILN_KIND_COUNT];
    LIST(image_request *) images; /* in the order asked for */
    LIST(struct cube_request *) cubes;

    /* The rest is project.c's. */
    LIST(json_document *) parsed;
    kiln_map ids[KILN_KIND_COUNT];
    kiln_map borrowed[KILN_KIND_COUNT]; /* the bases' assets that have been looked up */
    kiln_map names;
    kiln_map doubts;
    size_t suggestions_offered;
} project;

/* Reads a document of one asset_class. Its asset_class, version and namespace have been read; the
 * reader closes the root: json_object(document->root, DOCUMENT_KEYS " namespace fonts"). */
#define DOCUMENT_KEYS "$schema? asset_class version?" /* a missing version has its own error */
typedef void document_reader(project *project, const document *document);

project *project_create(const char *root, report *report);
void project_destroy(project *project);

/* kiln_id_of for a name or key that goes into the catalogue, where only hashes are compared: it
 * reports at `node` if another text has the same one. */
kiln_id project_id(project *project, const char *text, const json *node);

/* Adds an asset, with zeroed info but for its ID. `name` is from json_name or json_key_name. It
 * never fails: with a NULL name or an ID that is taken the asset is still listed, to be read and
 * checked, but references do not find it. Programs and materials share one space of IDs; sheets,
 * fonts and styles each have their own. */
asset *project_declare(project *project, const document *document, kiln_kind kind, const char *name,
                       const json *node);

/* Reads the ID at `reference`, and finds it in the selection, else in the bases, later ones first.
 * Call it when every document has been read. NULL has been reported, here or as the fault of a
 * document that may have been meant to declare the ID. */
const asset *project_refer(project *project, const json *reference, kiln_kind kind);

/* The same search, in silence. It changes nothing unless the asset is a base's. */
const asset *project_find(project *project, kiln_kind kind, kiln_id id);

/* Says that assets of `kind` may be missing from `name_space` because of an error that has been
 * reported, so that references to them stay quiet. NULL stands for every namespace. */
void project_doubt(project *project, kiln_kind kind, const char *name_space);
void project_doubt_all(project *project);

/* Reads the path at `node`, and finds its file. False has been reported, unless `node` is NULL. */
bool project_path(project *project, const document *document, const json *node, tree_file *file);
/* The same for a path that is the key of a map's member. */
bool project_key_path(project *project, const document *document, const json *member,
                      tree_file *file);

/* The one request for the image `file`, made if it is new. `node` may be NULL. */
image_request *project_image(project *project, tree_file file, const json *node);
/* NULL if nothing has asked for the image. */
image_request *project_find_image(const project *project, kiln_id id);

/* Every asset's info in a catalogue's order, with no images. It copies the infos as they are. */
kiln_contents project_contents(project *project);

#endif

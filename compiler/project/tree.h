/* The files under an asset root. Letter case must match on every file system, so names are looked
 * up in each folder's listing. Accents match whether composed or not. The tree remembers what was
 * asked for, which is what a build depends on. Any thread may use it. */
#ifndef COMPILER_PROJECT_TREE_H
#define COMPILER_PROJECT_TREE_H

#include "compiler/cache/evidence.h"
#include "compiler/cache/memo.h"
#include "compiler/report/report.h"

/* The folder that documents' paths start in. */
#define GRAPHICS "graphics"

typedef struct tree tree;

/* Its strings live as long as the tree. */
typedef struct tree_file {
    const char *name; /* its normalised path from the root, composed, as a catalogue has it */
    const char *path; /* opens from the working directory, as a diagnostic names it */
} tree_file;

typedef enum input_kind {
    INPUT_FILE,
    INPUT_FOLDER,  /* searched, so that a new or removed entry may change the result */
    INPUT_MISSING, /* looked for and not found */
} input_kind;

typedef struct input {
    const char *path; /* opens from the working directory */
    input_kind kind;
    bool for_art;       /* a folder where an art document's sources were looked for */
    file_status status; /* of a file, when it was found */
} input;

/* The file at `path` as it is now. */
input input_at(const char *path);

typedef LIST(input) input_list;
typedef LIST(tree_file) tree_file_list;

/* By the name that it is given, or by its real one. */
bool is_graphics_folder(kiln_arena *arena, const char *path);

tree *tree_create(const char *root, report *report);
void tree_destroy(tree *tree);

/* Someone who has been told of every change since the last build, and so saves asking about the
 * rest. It gives the settled status of a file or folder that is no link, or else NULL. */
typedef struct lookout {
    const file_status *(*find)(const void *user, const char *path);
    const void *user;
} lookout;

/* Before any other call: gives the tree a cache, and has it note what it learns of the file system.
 * Each may be zero. */
void tree_attach(tree *tree, cache *cache, evidence *evidence, lookout lookout);
cache *tree_cache(const tree *tree);

/* The version that the file at `path` had when the tree found it. `tree` may be NULL. */
file_version tree_version(tree *tree, const char *path);
/* Its size then. */
uint64_t tree_size_of(tree *tree, const char *path);

/* Packs what tree_find gives for these names. False if that may not be what was read. */
bool tree_put_findings(tree *tree, const char *const *names, uint32_t count, parcel *to);
/* Finds them again, and says whether they are the same. */
bool tree_findings_hold(tree *tree, parcel_reader *from);

/* location_of, for a result that shapes the build. */
const char *tree_location(tree *tree, const char *path);

/* Why a file cannot be used. The caller knows who asked for it, and reports it there. */
typedef struct tree_fault {
    report_code code;
    const char *message; /* names the file, and a near miss if there is one */
} tree_fault;

/* Finds a regular file by its normalised path from the root, and notes it as an input either way.
 */
bool tree_find(tree *tree, const char *name, tree_file *file, tree_fault *fault);

/* The name of the nearest `graphics` folder around the file `name`: "" where that is the root, and
 * NULL where there is none. */
const char *tree_graphics_folder(tree *tree, const char *name);

/* Every file whose own name `wanted` accepts, at any depth and in a fixed order. The search skips
 * names that start with a dot, and follows links without looping. */
tree_file_list tree_search(tree *tree, bool (*wanted)(const char *name));

/* The same, and also the files that `wanted_in_graphics` accepts, if they lie below a `graphics`
 * folder and behind no link that leaves the root. */
tree_file_list tree_search_assets(tree *tree, bool (*wanted)(const char *name),
                                  bool (*wanted_in_graphics)(const char *name));

/* `accepts` is given the path of a file or a folder, from the folder where the search began. */
typedef struct tree_filter {
    bool (*accepts)(void *user, const char *path, bool folder);
    void *user;
} tree_filter;

/* Finds the folder `name` as tree_find would a file, and searches only that. It follows no link
 * out of both that folder and the root. */
bool tree_search_art(tree *tree, const char *name, tree_filter filter, tree_file *folder,
                     tree_file_list *found, tree_fault *fault);

/* Notes an input that is not found through the tree. Call it before the file is read. */
void tree_note(tree *tree, const char *path);

/* Everything noted so far, once each, sorted by path. */
input_list tree_inputs(tree *tree);

#endif

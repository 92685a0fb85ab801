/* What the parts of a tree share. Each function is called with the tree's mutex held. */
#ifndef COMPILER_PROJECT_TREE_PRIVATE_H
#define COMPILER_PROJECT_TREE_PRIVATE_H

#include "compiler/project/tree.h"
#include "runtime/base/os.h"

typedef struct listing {
    kiln_arena arena;  /* of one that outlives the build */
    kiln_code failure; /* of reading the folder */
    const char *cause;
    folder_entries entries; /* by name */
    kiln_table composed;    /* those whose names are not composed, by what they would be */
    kiln_table caseless;
} listing;

typedef struct lookup {
    const char *asked;
    tree_file file;
    tree_fault fault; /* with no message if the file was found */
    file_status status;
    uint64_t stamp;
} lookup;

struct tree {
    kiln_mutex mutex; /* over all that follows */
    kiln_arena arena;
    report *report;
    const char *root;
    bool root_is_graphics;
    kiln_table listings; /* these two by the hash of a name */
    kiln_table lookups;
    kiln_table found; /* the lookups that found a file, by the hash of its path */
    cache *cache;
    evidence *evidence;
    lookout lookout;
    input_list inputs;
    size_t suggestions_offered;
};

const char *tree_path_of(tree *tree, const char *name);
/* As tree_location. */
const char *tree_locate(tree *tree, const char *path);
void tree_add_input(tree *tree, const char *path, input_kind kind, file_status status);

/* What the lookout says of `path`, or NULL. */
const file_status *tree_ask_lookout(const tree *tree, const char *path);

/* These two ask the file system once for each name. */
const listing *tree_list_folder(tree *tree, const char *folder);
const lookup *tree_look_up(tree *tree, const char *name);

/* Unless it fails, or `name` is the root's "", `*spelt` gets the name as the disk has it. */
tree_fault tree_find_folder(tree *tree, const char *name, tree_file *folder, const char **spelt,
                            uint64_t *identity);

#endif

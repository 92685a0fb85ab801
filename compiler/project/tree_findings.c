/* The part of tree.h that lets a result be kept with the files that it came from. */
#include "compiler/project/tree.h"

#include "runtime/base/hash.h"

#define NO_FILE 2 /* no stamp is even */

/* 0 for a file that is not settled. */
static uint64_t find(tree *tree, const char *name, file_version *version) {
    tree_file file;
    tree_fault fault;
    *version = (file_version){0};
    if (!tree_find(tree, name, &file, &fault)) {
        return NO_FILE;
    }
    *version = tree_version(tree, file.path);
    return version->stamp ? kiln_hash_text(file.name, version->stamp) | 1 : 0;
}

bool tree_put_findings(tree *tree, const char *const *names, uint32_t count, parcel *to) {
    parcel_put_number(to, count);
    for (uint32_t i = 0; i < count; i++) {
        file_version version;
        uint64_t finding = find(tree, names[i], &version);
        if (finding != NO_FILE && !version_holds(version)) {
            return false;
        }
        parcel_put_text(to, names[i]);
        parcel_put_number(to, finding);
    }
    return true;
}

/* It stops at the first that differs, since the work might then not have looked for the rest. */
bool tree_findings_hold(tree *tree, parcel_reader *from) {
    for (uint64_t left = parcel_take_number(from); left > 0; left--) {
        const char *name = parcel_take_text(from);
        file_version version;
        if (!name || parcel_take_number(from) != find(tree, name, &version)) {
            return false;
        }
    }
    return true;
}

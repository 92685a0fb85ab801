/* What the library needs to know of an asset kind. Each one's descriptor is in the file that is
 * named after it. */
#ifndef KILN_LIBRARY_KINDS_H
#define KILN_LIBRARY_KINDS_H

#include "runtime/library/build.h"
#include "runtime/library/link.h"

/* Below, `info` is the kind's kiln_*_info. A function is NULL where there is nothing to do. */
typedef struct kiln_kind_loader {
    /* For a kind whose equal assets are one object whatever their IDs: a hash of what makes them
     * equal. Otherwise the whole record counts. */
    uint64_t (*hash_content)(const void *info);
    /* Follows each reference, and checks that what it finds fits. */
    bool (*link)(kiln_linker *linker, const void *info);
    /* Whether it could use `material`, if it names that ID. */
    bool (*accepts_material)(const void *info, const kiln_material_info *material,
                             kiln_error *error);
    /* Returns a reference to what draws with the asset. `payloads` are its own, decoded and back to
     * back; or NULL if it has none, or if an object is shared under its `own_hash` already. */
    const void *(*build)(kiln_builder *builder, const kiln_asset *asset, const void *payloads,
                         kiln_error *error);
} kiln_kind_loader;

/* Defines a kind's descriptor, and fails to compile unless it is given every member. */
#define KILN_KIND_LOADER(name, a, b, c, d)                                                         \
    const kiln_kind_loader kiln_##name##_loader = {a, b, c, d}

#define KILN_DECLARE_LOADER(kind, name) extern const kiln_kind_loader kiln_##name##_loader;
KILN_KINDS(KILN_DECLARE_LOADER)

#define KILN_LOADER_ROW(kind, name) [kind] = &kiln_##name##_loader,

static inline const kiln_kind_loader *kiln_loader_of(kiln_kind kind) {
    static const kiln_kind_loader *const loaders[] = {KILN_KINDS(KILN_LOADER_ROW)};
    return loaders[kind];
}

#endif

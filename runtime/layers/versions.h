/* The layers' images, grouped by path. A path is no ID: two catalogues may have chosen it for
 * unrelated pictures. So each layer's *version* is kept apart, with what uses it, and replaces an
 * earlier one only where it was meant to. docs/hot-reload.md has the rules. */
#ifndef KILN_LAYERS_VERSIONS_H
#define KILN_LAYERS_VERSIONS_H

#include "runtime/base/table.h"
#include "runtime/layers/overlay.h"

/* A file gives one image, or two if its cells are extruded while it also stays whole. */
typedef enum kiln_image_role {
    KILN_ROLE_FIRST,
    KILN_ROLE_EXTRUDED,
    KILN_ROLE_COUNT,
} kiln_image_role;

typedef struct kiln_image_use {
    struct kiln_image_use *next;
    kiln_kind kind;
    const void *info;   /* of the asset that names the image */
    kiln_asset *winner; /* that asset, or NULL if another layer's has taken its ID */
    kiln_image_role role;
} kiln_image_use;

typedef struct kiln_version {
    const kiln_layer *layer;
    const kiln_image_info *images[KILN_ROLE_COUNT];
    struct kiln_version *first; /* of its path */
    struct kiln_version *next;  /* in a later layer */

    /* The rest is filled in only where the path has several. The first one's uses include those of
     * layers that have no version of their own. */
    kiln_image_use *uses;
    const struct kiln_version *replacement; /* the last that replaces it, or NULL */
    kiln_id names[KILN_ROLE_COUNT];         /* what its images are called in the overlay */

    /* versions.c's own. */
    struct kiln_version *last;
    const struct kiln_version *aimed_at_by;
    const struct kiln_version *replaced; /* the first that it replaces */
    bool has_new_users;
} kiln_version;

/* Set the first two members, and zero the rest. */
typedef struct kiln_versions {
    const kiln_layers *layers;
    kiln_overlay *overlay; /* which has its assets of every other kind */
    kiln_arena arena;
    kiln_table paths;  /* the first version of each */
    kiln_table owners; /* the version of each image, by its address */
    kiln_table homes;  /* the first version of a path that an ID uses */
    kiln_version *all; /* in the order of the layers */
    uint32_t count;
} kiln_versions;

bool kiln_versions_find(kiln_versions *self, kiln_error *error);
void kiln_versions_free(kiln_versions *self);

/* The version that a catalogue has of the image `id`, or NULL. */
kiln_version *kiln_versions_get(const kiln_versions *self, const kiln_catalogue *catalogue,
                                kiln_id id, kiln_image_role *role);

/* Whether an asset that stays uses that image. */
bool kiln_version_is_used(const kiln_version *version, kiln_image_role role);

#endif

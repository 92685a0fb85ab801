#include "runtime/layers/versions.h"

#include "runtime/assets/pixels.h"
#include "runtime/base/hash.h"
#include "runtime/layers/resizing.h"
#include "runtime/pixels/extrude.h"

static const kiln_image_info *find_image(const kiln_catalogue *catalogue, uint64_t hash) {
    return kiln_index_find(kiln_catalogue_get_index(catalogue), KILN_KIND_IMAGE,
                           (kiln_id){.hash = hash}, NULL);
}

static uint64_t address_key(const void *address) {
    return kiln_hash(&address, sizeof address, 0);
}

/* ---- Grouping ---- */

/* The same for both spellings of a path, unless the catalogue has both. */
static uint64_t path_key(const kiln_versions *self, const kiln_catalogue *catalogue, kiln_id path) {
    bool prefixed = strncmp(path.text, KILN_GRAPHICS_PREFIX, strlen(KILN_GRAPHICS_PREFIX)) == 0;
    uint64_t other = prefixed ? 0 : kiln_path_respell(path);
    uint64_t hash = other && !find_image(catalogue, other) ? other : path.hash;
    /* Seeded by an address, so that a file's author cannot crowd one slot. */
    return kiln_hash(&hash, sizeof hash, address_key(self));
}

/* The version whose extruded cells `image` holds. Its first image sorts before it. */
static kiln_version *version_of_cells(const kiln_versions *self, const kiln_catalogue *catalogue,
                                      const kiln_image_info *image) {
    const char *suffix = strrchr(image->id.text, '#');
    if (!suffix || strcmp(suffix, KILN_EXTRUDED_SUFFIX) != 0) {
        return NULL;
    }
    kiln_id whole = {.hash = kiln_hash(image->id.text, (size_t)(suffix - image->id.text), 0)};
    kiln_image_role role = KILN_ROLE_FIRST;
    kiln_version *version = kiln_versions_get(self, catalogue, whole, &role);
    return role == KILN_ROLE_FIRST ? version : NULL;
}

static kiln_version *add_version(kiln_versions *self, const kiln_layer *layer,
                                 const kiln_image_info *image, kiln_error *error) {
    uint64_t key = path_key(self, layer->catalogue, image->id);
    kiln_version *version = &self->all[self->count++];
    kiln_version *first = kiln_table_get(&self->paths, key);
    *version = (kiln_version){.layer = layer, .images = {image}, .first = first ? first : version};
    if (first) {
        first->last->next = version;
    }
    version->first->last = version;
    bool added = first || kiln_table_put(&self->paths, &self->arena.allocator, key, version, error);
    return added ? version : NULL;
}

static bool add_images(kiln_versions *self, const kiln_layer *layer, kiln_error *error) {
    const kiln_contents *contents = kiln_catalogue_get_contents(layer->catalogue);
    for (uint32_t i = 0; i < contents->image_count; i++) {
        const kiln_image_info *image = &contents->images[i];
        kiln_version *version = version_of_cells(self, layer->catalogue, image);
        if (version) {
            version->images[KILN_ROLE_EXTRUDED] = image;
        } else {
            version = add_version(self, layer, image, error);
        }
        if (!version || !kiln_table_put(&self->owners, &self->arena.allocator, address_key(image),
                                        version, error)) {
            return false;
        }
    }
    return true;
}

kiln_version *kiln_versions_get(const kiln_versions *self, const kiln_catalogue *catalogue,
                                kiln_id id, kiln_image_role *role) {
    const kiln_image_info *image = find_image(catalogue, id.hash);
    kiln_version *version = image ? kiln_table_get(&self->owners, address_key(image)) : NULL;
    bool cells = version && version->images[KILN_ROLE_EXTRUDED] == image;
    *role = cells ? KILN_ROLE_EXTRUDED : KILN_ROLE_FIRST;
    return version;
}

/* ---- Uses ---- */

typedef struct use_finder {
    kiln_versions *versions;
    const kiln_catalogue *catalogue;
    kiln_image_use use; /* its kind and info */
    kiln_error *error;
} use_finder;

static bool note_use(void *user, const kiln_field *field, const void *record) {
    use_finder *finder = user;
    kiln_versions *self = finder->versions;
    kiln_id id = *(const kiln_id *)kiln_field_at(field, record);
    kiln_version *version = kiln_versions_get(self, finder->catalogue, id, &finder->use.role);
    if (!version && id.text) {
        version = kiln_table_get(&self->paths, path_key(self, finder->catalogue, id));
    }
    if (!version || !version->first->next) {
        return true;
    }
    kiln_image_use *use =
        kiln_arena_copy(&self->arena, &finder->use, 1, sizeof *use, finder->error);
    if (use) {
        kiln_asset *winner =
            kiln_assets_find(self->overlay->assets[use->kind], *(const kiln_id *)use->info);
        use->winner = winner && winner->info == use->info ? winner : NULL;
        use->next = version->uses;
        version->uses = use;
    }
    return use != NULL;
}

static bool add_uses(kiln_versions *self, const kiln_catalogue *catalogue, kiln_error *error) {
    use_finder finder = {.versions = self, .catalogue = catalogue, .error = error};
    bool added = true;
    for (kiln_kind kind = 0; added && kind < KILN_KIND_COUNT; kind++) {
        kiln_list assets = kiln_contents_list(kiln_catalogue_get_contents(catalogue), kind);
        uint32_t count = kiln_record_has(assets.type, kiln_field_names_image) ? assets.count : 0;
        for (uint32_t i = 0; added && i < count; i++) {
            finder.use = (kiln_image_use){.kind = kind, .info = kiln_list_at(assets, i)};
            added = kiln_record_visit(assets.type, finder.use.info, kiln_field_names_image,
                                      note_use, &finder);
        }
    }
    return added;
}

bool kiln_version_is_used(const kiln_version *version, kiln_image_role role) {
    const kiln_image_use *use = version->uses;
    while (use && !(use->winner && use->role == role)) {
        use = use->next;
    }
    return use != NULL;
}

/* ---- What replaces what ---- */

static uint64_t home_key(const kiln_version *version, const kiln_id *user) {
    return kiln_hash(&user->hash, sizeof user->hash, address_key(version->first));
}

/* Marks the earlier versions that this one knows of: through an asset that it declares again, or
 * that it was baked for. One that nothing of its own uses can only be meant to replace. */
static bool take_aim(kiln_versions *self, kiln_version *version, kiln_error *error) {
    const kiln_image_info *image = version->images[KILN_ROLE_FIRST];
    bool aimed = false;
    for (uint32_t i = 0; i < image->source.made_for_count; i++) {
        const kiln_id *user = &image->source.made_for[i];
        bool for_path = user->hash == image->id.hash;
        kiln_version *home =
            for_path ? version->first : kiln_table_get(&self->homes, home_key(version, user));
        if (for_path || home) {
            home->aimed_at_by = version;
            aimed = true;
        }
    }
    for (const kiln_image_use *use = version->uses; use; use = use->next) {
        uint64_t key = home_key(version, use->info);
        kiln_version *home = kiln_table_get(&self->homes, key);
        if (home) {
            home->aimed_at_by = version;
        } else if (!kiln_table_put(&self->homes, &self->arena.allocator, key, version, error)) {
            return false;
        }
        version->has_new_users |= !home;
    }
    if (!aimed && !version->uses) {
        version->first->aimed_at_by = version;
    }
    return true;
}

static bool replaces(const kiln_version *version, const kiln_version *earlier) {
    const kiln_image_info *new = version->images[KILN_ROLE_FIRST];
    const kiln_image_info *old = earlier->images[KILN_ROLE_FIRST];
    if (version->layer->keep_existing || new->source.page || old->source.page) {
        return false;
    }
    /* What is not flat is named by an ID. */
    if (earlier->aimed_at_by == version || !kiln_image_is_flat(new) || !kiln_image_is_flat(old)) {
        return true;
    }
    /* Both repaint one picture. A mod's new sprites keep their own against another mod's. */
    return earlier->replaced && earlier->replaced->replacement == version &&
           kiln_extents_equal(kiln_source_size(old), kiln_source_size(new)) &&
           !(version->has_new_users && earlier->has_new_users);
}

static bool choose_replacements(kiln_versions *self, kiln_version *first, kiln_error *error) {
    for (kiln_version *version = first; version; version = version->next) {
        if (!take_aim(self, version, error)) {
            return false;
        }
        for (kiln_version *earlier = first; earlier != version; earlier = earlier->next) {
            if (replaces(version, earlier)) {
                earlier->replacement = version;
                version->replaced = version->replaced ? version->replaced : earlier;
            }
        }
    }
    return true;
}

bool kiln_versions_find(kiln_versions *self, kiln_error *error) {
    const kiln_layer *layers = self->layers->items;
    size_t most = 0;
    for (uint32_t i = 0; i < self->layers->count; i++) {
        most += kiln_catalogue_get_contents(layers[i].catalogue)->image_count;
    }
    self->arena.allocator = self->overlay->arena.allocator;
    self->all = kiln_arena_allocate(&self->arena, most, sizeof *self->all, error);
    bool found = self->all != NULL;
    for (uint32_t i = 0; found && i < self->layers->count; i++) {
        found = add_images(self, &layers[i], error);
    }
    bool contested = self->paths.count < self->count;
    for (uint32_t i = 0; found && contested && i < self->layers->count; i++) {
        found = add_uses(self, layers[i].catalogue, error);
    }
    for (uint32_t i = 0; found && i < self->count; i++) {
        kiln_version *version = &self->all[i];
        found = version != version->first || !version->next ||
                choose_replacements(self, version, error);
    }
    return found;
}

void kiln_versions_free(kiln_versions *self) {
    kiln_table_free(&self->paths, &self->arena.allocator);
    kiln_table_free(&self->owners, &self->arena.allocator);
    kiln_table_free(&self->homes, &self->arena.allocator);
    kiln_arena_free(&self->arena);
}

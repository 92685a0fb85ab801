#include "runtime/layers/images.h"

#include "runtime/assets/order.h"
#include "runtime/base/hash.h"
#include "runtime/format/kinds.h"
#include "runtime/layers/replacement.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct image_lister {
    kiln_versions versions;
    kiln_table listed; /* the overlay's images so far, by name */
    kiln_error *error;
} image_lister;

/* ---- Listing ---- */

static uint64_t name_key(const image_lister *self, kiln_id name) {
    return kiln_hash(&name.hash, sizeof name.hash, (uintptr_t)self);
}

/* "graphics/s.png#layer2", or a zeroed ID for a lack of memory. */
static kiln_id private_name(image_lister *self, const kiln_version *version, kiln_id path) {
    size_t size = strlen(path.text) + sizeof "#layer4294967295";
    char *text = kiln_arena_allocate(&self->versions.overlay->arena, size, 1, self->error);
    if (text) {
        snprintf(text, size, "%s#layer%u", path.text,
                 (unsigned)(version->layer - self->versions.layers->items));
    }
    return kiln_id_of(text);
}

static bool is_needed(const kiln_version *version, kiln_image_role role) {
    const kiln_version *first = version->first;
    bool holds_the_path =
        version == first && role == KILN_ROLE_FIRST && !first->images[role]->source.page;
    return !first->next || holds_the_path || kiln_version_is_used(version, role);
}

static bool have_same_pixels(const kiln_asset *a, const kiln_asset *b) {
    const kiln_image_info *first = a->info, *second = b->info;
    return a->catalogue == b->catalogue && first->content_hash == second->content_hash;
}

static bool add_image(image_lister *self, kiln_asset image, kiln_id name) {
    kiln_overlay *overlay = self->versions.overlay;
    if (kiln_asset_id(&image).hash != name.hash) {
        kiln_image_info *renamed =
            kiln_arena_copy(&overlay->arena, image.info, 1, sizeof *renamed, self->error);
        if (!renamed) {
            return false;
        }
        renamed->id = name;
        image.info = renamed;
    }
    kiln_asset_list *list = &overlay->assets[KILN_KIND_IMAGE];
    list->items[list->count] = image;
    return kiln_table_put(&self->listed, &overlay->arena.allocator, name_key(self, name),
                          &list->items[list->count++], self->error);
}

static bool list_image(image_lister *self, kiln_version *version, kiln_image_role role) {
    const kiln_image_info *own = version->images[role];
    kiln_asset image = {.info = own, .catalogue = version->layer->catalogue};
    if (version->replacement &&
        !kiln_replace_image(self->versions.overlay, version, role, &image, self->error)) {
        return false;
    }
    const kiln_image_info *first = version->first->images[role];
    kiln_id *name = &version->names[role];
    *name = first ? first->id : own->id;
    const kiln_asset *holder = kiln_table_get(&self->listed, name_key(self, *name));
    if (holder && have_same_pixels(holder, &image)) {
        return true;
    }
    if (holder) {
        *name = private_name(self, version, own->id);
    }
    return name->text && add_image(self, image, *name);
}

static int by_id(const void *a, const void *b) {
    return kiln_order_by_name(((const kiln_asset *)a)->info, ((const kiln_asset *)b)->info);
}

static bool list_images(image_lister *self) {
    for (uint32_t i = 0; i < self->versions.count; i++) {
        kiln_version *version = &self->versions.all[i];
        for (kiln_image_role role = 0; role < KILN_ROLE_COUNT; role++) {
            if (version->images[role] && is_needed(version, role) &&
                !list_image(self, version, role)) {
                return false;
            }
        }
    }
    kiln_asset_list images = self->versions.overlay->assets[KILN_KIND_IMAGE];
    if (images.count > 1) {
        qsort(images.items, images.count, sizeof *images.items, by_id);
    }
    return true;
}

/* ---- Renaming references ---- */

typedef struct renamer {
    const kiln_versions *versions;
    const kiln_catalogue *catalogue;
    kiln_error *error;
} renamer;

/* `record` is part of a copy. */
static bool rename_reference(void *user, const kiln_field *field, const void *record) {
    const renamer *self = user;
    kiln_id *id = (kiln_id *)kiln_field_at(field, record);
    kiln_image_role role;
    const kiln_version *version = kiln_versions_get(self->versions, self->catalogue, *id, &role);
    if (!version || !version->names[role].text) {
        return true;
    }
    kiln_arena *arena = &self->versions->overlay->arena;
    *id = kiln_id_of(kiln_arena_copy_text(arena, version->names[role].text, self->error));
    return id->text != NULL;
}

static bool rename_references(image_lister *self, const kiln_image_use *use) {
    kiln_overlay *overlay = self->versions.overlay;
    const kiln_record_type *type = kiln_format_of(use->kind)->record;
    const void *copy = kiln_record_copy(type, use->info, &overlay->arena, self->error);
    if (!copy) {
        return false;
    }
    use->winner->info = copy;
    use->winner->owner = overlay;
    return kiln_record_visit(type, copy, kiln_field_names_image, rename_reference,
                             &(renamer){&self->versions, use->winner->catalogue, self->error});
}

static bool follow_names(image_lister *self, const kiln_version *version) {
    for (const kiln_image_use *use = version->uses; use; use = use->next) {
        bool renamed = version->names[use->role].hash != version->images[use->role]->id.hash;
        if (renamed && use->winner && use->winner->info == use->info &&
            !rename_references(self, use)) {
            return false;
        }
    }
    return true;
}

bool kiln_overlay_images(kiln_overlay *overlay, const kiln_layers *layers, kiln_error *error) {
    image_lister self = {.versions = {.layers = layers, .overlay = overlay}, .error = error};
    bool listed = kiln_versions_find(&self.versions, error) && list_images(&self);
    for (uint32_t i = 0; listed && i < self.versions.count; i++) {
        listed = follow_names(&self, &self.versions.all[i]);
    }
    kiln_table_free(&self.listed, &overlay->arena.allocator);
    kiln_versions_free(&self.versions);
    return listed;
}

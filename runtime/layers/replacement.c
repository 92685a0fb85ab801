#include "runtime/layers/replacement.h"

#include "runtime/assets/pixels.h"
#include "runtime/base/hash.h"
#include "runtime/layers/refit.h"
#include "runtime/layers/resizing.h"
#include "runtime/pixels/alpha.h"
#include "runtime/pixels/bleed.h"
#include "runtime/pixels/options.h"

typedef struct replacement {
    kiln_overlay *overlay;
    const kiln_version *version; /* the one that is replaced */
    kiln_image_role role;
    const kiln_image_info *old, *new;
    const kiln_catalogue *catalogue; /* the new one's */
    kiln_error *error;
} replacement;

/* The next use, from `use` on, by an asset that will draw the new image. */
static const kiln_image_use *next_use(const replacement *self, const kiln_image_use *use) {
    while (use && !(use->winner && use->role == self->role)) {
        use = use->next;
    }
    return use;
}

#define EACH_USE(use, self)                                                                        \
    for (const kiln_image_use *use = next_use(self, (self)->version->uses); use;                   \
         use = next_use(self, use->next))

static const kiln_sheet_info *sheet_of(const kiln_image_use *use) {
    return use->kind == KILN_KIND_SHEET ? use->info : NULL;
}

/* ---- Whether it can stand in ---- */

static bool refuse(const replacement *self, const kiln_image_use *use, const char *cause) {
    kiln_fail(self->error, KILN_ERROR_DAMAGED, "image \"%s\" from %s %s", self->new->id.text,
              kiln_catalogue_get_name(self->catalogue), cause);
    return kiln_blame(self->error, kiln_name(&kiln_kind_names, use->kind),
                      ((const kiln_id *)use->info)->text);
}

static bool refuse_size(const replacement *self, const kiln_image_use *use,
                        const kiln_resizing *resizing, const char *outcome) {
    kiln_error cause;
    kiln_error_set(&cause, KILN_OK, NULL, "is %u x %u pixels and replaces one of %u x %u, so %s",
                   (unsigned)resizing->after.width, (unsigned)resizing->after.height,
                   (unsigned)resizing->before.width, (unsigned)resizing->before.height, outcome);
    return refuse(self, use, cause.message);
}

static kiln_resizing describe_resizing(const replacement *self) {
    const kiln_version *later = self->version->replacement;
    kiln_resizing resizing = {kiln_source_size(self->old), kiln_source_size(self->new), false,
                              false};
    for (const kiln_image_use *use = later->uses; use; use = use->next) {
        const kiln_sheet_info *sheet = sheet_of(use);
        const kiln_sheet_info *before =
            sheet ? kiln_catalogue_find_sheet(self->version->layer->catalogue, sheet->id, NULL)
                  : NULL;
        resizing.has_sheets |= sheet != NULL;
        resizing.rescales |=
            before && kiln_grid_is_rescaled(&before->grid, &sheet->grid, &resizing);
    }
    /* It may repaint the image of a mod that made room for its own sheets. */
    for (const kiln_version *between = self->version->next; between != later;
         between = between->next) {
        resizing.has_sheets |=
            between->uses && between->replacement == later &&
            kiln_extents_equal(kiln_source_size(between->images[KILN_ROLE_FIRST]), resizing.after);
    }
    return resizing;
}

static bool check_size(const replacement *self) {
    if (kiln_extents_equal(kiln_source_size(self->old), kiln_source_size(self->new))) {
        return true;
    }
    kiln_resizing resizing = describe_resizing(self);
    EACH_USE(use, self) {
        if (use->kind != KILN_KIND_SHEET) {
            if (self->old->source.move_count > 0) {
                return refuse_size(self, use, &resizing,
                                   "it would not line up with the extruded cells");
            }
            continue;
        }
        const kiln_sheet_info *sheet = use->info;
        kiln_grid grid = kiln_source_grid(self->old, &sheet->grid);
        kiln_grid_fate fate = kiln_grid_fate_after(&grid, &resizing);
        if (fate == KILN_GRID_CUT) {
            return refuse_size(self, use, &resizing, "the grid does not fit in it");
        }
        if (fate == KILN_GRID_MISPLACED) {
            return refuse_size(self, use, &resizing, "the grid would pick the wrong cells");
        }
    }
    return true;
}

/* Format 1 does not record moves, and its borders of one pixel look like a lack of mips. */
static bool is_extruded_alike(const replacement *self) {
    const kiln_image_info *old = self->old, *new = self->new;
    const kiln_image_source *before = &old->source, *after = &new->source;
    bool recorded = kiln_catalogue_get_facts(self->catalogue).format_version > 1;
    if (old->width != new->width || old->height != new->height ||
        old->level_count != new->level_count) {
        return false;
    }
    if (before->move_count == 0 || after->move_count == 0) {
        return before->move_count
                   ? !recorded && (after->options.extrude || after->options.no_mipmaps)
                   : before->options.extrude && after->options.extrude;
    }
    return before->move_count == after->move_count &&
           before->options.premultiply == after->options.premultiply &&
           memcmp(before->moves, after->moves, before->move_count * sizeof *before->moves) == 0;
}

static bool check_layout(const replacement *self, const kiln_image_use *use) {
    if (self->new->source.options.extrude) {
        return refuse(self, use, "is extruded for other cells; bake that catalogue with --base");
    }
    if (self->old->source.options.extrude && self->old->source.move_count == 0) {
        return refuse(
            self, use,
            "replaces one that Kiln 0.1 extruded, and did not say how; bake the base again");
    }
    return true;
}

/* ---- What must be done to it ---- */

static kiln_blending find_blending(const replacement *self) {
    kiln_blending blending = {0};
    EACH_USE(use, self) {
        const kiln_sheet_info *sheet = sheet_of(use);
        const kiln_asset *material = use->kind == KILN_KIND_MATERIAL ? use->winner : NULL;
        if (sheet) {
            material = kiln_assets_find(self->overlay->assets[KILN_KIND_MATERIAL], sheet->material);
        }
        const kiln_material_info *info = material ? material->info : NULL;
        kiln_alpha_kind expected =
            info ? kiln_blend_expected_alpha(&info->contract.state) : KILN_ALPHA_STRAIGHT;
        blending.straight |= sheet && expected == KILN_ALPHA_STRAIGHT;
        blending.premultiplied |= expected == KILN_ALPHA_PREMULTIPLIED;
    }
    return blending;
}

static bool list_grids(const replacement *self, kiln_refit *refit) {
    uint32_t count = 0;
    EACH_USE(use, self) {
        count++;
    }
    kiln_grid *grids =
        kiln_arena_allocate(&self->overlay->arena, count, sizeof *grids, self->error);
    if (!grids) {
        return false;
    }
    count = 0;
    EACH_USE(use, self) {
        if (sheet_of(use)) {
            grids[count++] = sheet_of(use)->grid;
        }
    }
    refit->grids = grids;
    refit->grid_count = kiln_grids_sort(grids, count, self->new->width, self->new->height);
    return true;
}

static kiln_image_info describe_result(const replacement *self) {
    const kiln_image_info *old = self->old, *new = self->new;
    kiln_image_info image = *new;
    kiln_image_source *source = &image.source;
    source->options =
        kiln_image_options_inherit(&new->source.options, new->source.stated, &old->source.options);
    source->options.extrude = old->source.options.extrude;
    if (old->source.move_count > 0) {
        source->width = new->width;
        source->height = new->height;
        source->moves = old->source.moves;
        source->move_count = old->source.move_count;
        image.width = old->width;
        image.height = old->height;
    }
    image.level_count = kiln_count_levels(image.width, image.height, &source->options);
    image.color_space = source->options.color_space;
    /* Extruding may leave gaps. */
    if (new->alpha != KILN_ALPHA_OPAQUE ||
        (source->move_count > 0 && old->alpha != KILN_ALPHA_OPAQUE)) {
        image.alpha = source->options.premultiply ? KILN_ALPHA_PREMULTIPLIED : KILN_ALPHA_STRAIGHT;
    }
    return image;
}

static bool is_baked_so(const kiln_image_info *image, const kiln_refit *refit) {
    const kiln_image_info *stored = refit->stored;
    kiln_image_options wanted = image->source.options;
    if (stored->alpha == KILN_ALPHA_OPAQUE) {
        wanted.premultiply = stored->source.options.premultiply;
        wanted.bleed = stored->source.options.bleed;
    }
    if (kiln_image_options_key(&wanted) != kiln_image_options_key(&stored->source.options)) {
        return false;
    }
    /* With --base, the compiler knew the same of its users. */
    if (stored->alpha != KILN_ALPHA_STRAIGHT || stored->source.made_for_count > 0) {
        return true;
    }
    bool was_bled = stored->source.hidden_color != 0;
    if (refit->bleed == KILN_BLEED_NEVER) {
        return !was_bled;
    }
    return refit->grid_count == 0 && (was_bled || refit->bleed == KILN_BLEED_DEFAULT);
}

static uint64_t hash_result(const kiln_image_info *image, const kiln_refit *refit) {
    const kiln_image_source *source = &image->source;
    uint64_t inputs[] = {refit->stored->content_hash, source->hidden_color, refit->bleed,
                         kiln_image_options_key(&source->options)};
    uint64_t hash = kiln_hash(inputs, sizeof inputs, 0);
    return source->move_count
               ? kiln_hash(source->moves, source->move_count * sizeof *source->moves, hash)
               : kiln_hash(refit->grids, refit->grid_count * sizeof *refit->grids, hash);
}

static bool plan_refit(const replacement *self, kiln_asset *asset) {
    kiln_image_info image = describe_result(self);
    kiln_refit refit = {.stored = self->new,
                        .bleed = kiln_choose_bleed(&image.source.options, find_blending(self))};
    if (image.source.move_count == 0 && !list_grids(self, &refit)) {
        return false;
    }
    if (is_baked_so(&image, &refit)) {
        return true;
    }
    image.content_hash = hash_result(&image, &refit);
    kiln_arena *arena = &self->overlay->arena;
    asset->info = kiln_arena_copy(arena, &image, 1, sizeof image, self->error);
    asset->refit = kiln_arena_copy(arena, &refit, 1, sizeof refit, self->error);
    return asset->info && asset->refit;
}

bool kiln_replace_image(kiln_overlay *overlay, const kiln_version *version, kiln_image_role role,
                        kiln_asset *image, kiln_error *error) {
    const kiln_version *later = version->replacement;
    replacement self = {overlay,
                        version,
                        role,
                        version->images[role],
                        later->images[KILN_ROLE_FIRST],
                        later->layer->catalogue,
                        error};
    const kiln_image_info *old = self.old, *new = self.new;
    *image = (kiln_asset){.info = new, .catalogue = self.catalogue};
    bool equal =
        old->content_hash == new->content_hash &&kiln_image_shape(old) == kiln_image_shape(new);
    if (equal || !kiln_image_is_flat(old) || !kiln_image_is_flat(new) || is_extruded_alike(&self)) {
        return true;
    }
    const kiln_image_use *use = next_use(&self, version->uses);
    if (!use) {
        /* Only a game's own code is left to expect anything of it. */
        return later->uses || old->source.options.extrude || new->source.options.extrude ||
               plan_refit(&self, image);
    }
    return check_layout(&self, use) && check_size(&self) && plan_refit(&self, image);
}

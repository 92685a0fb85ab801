#include "runtime/library/build.h"

#include "runtime/assets/contract.h"
#include "runtime/base/error.h"
#include "runtime/base/hash.h"

#include <kiln/texture.h>

#include <stdio.h>

/* The object with this content in either generation, as a new reference; or NULL. */
static void *find_shared(const kiln_builder *self, kiln_shared_kind kind, uint64_t hash) {
    void *object = kiln_map_get(&self->generation->shared[kind], hash);
    return kiln_retain(object ? object : kiln_map_get(&self->previous->shared[kind], hash));
}

/* Takes over a reference to `object`, which may be NULL after a failure, and lends it back. */
static const void *share(kiln_builder *self, kiln_shared_kind kind, uint64_t hash,
                         const void *object, kiln_error *error) {
    kiln_map *shared = &self->generation->shared[kind];
    if (!object) {
        return NULL;
    }
    if (kiln_map_get(shared, hash) ||
        !kiln_map_put(shared, &self->generation->arena.allocator, hash, object, error)) {
        kiln_release(object);
    }
    return kiln_map_get(shared, hash);
}

/* Linking has shown that the asset exists, and it has been built before what refers to it. */
static const kiln_asset *built(const kiln_builder *self, kiln_kind kind, kiln_id id) {
    return kiln_generation_find(self->generation, kind, id, NULL);
}

static const kiln_program *share_program(kiln_builder *self, const kiln_asset *asset,
                                         kiln_error *error) {
    kiln_program *program = find_shared(self, KILN_SHARED_PROGRAM, asset->hash);
    if (!program) {
        program = kiln_program_create(self->device, asset->info, error);
    }
    return share(self, KILN_SHARED_PROGRAM, asset->hash, program, error);
}

static const kiln_texture *share_texture(kiln_builder *self, const kiln_asset *asset,
                                         const void *pixels, kiln_error *error) {
    const kiln_image_info *image = asset->info;
    kiln_texture *texture = find_shared(self, KILN_SHARED_TEXTURE, asset->hash);
    if (!texture) {
        kiln_texture_options options = {
            .name = image->id.text,
            .width = image->width,
            .height = image->height,
            .pixels = {pixels, kiln_image_size(image)},
            .level_count = image->level_count,
            .bottom_up = true,
            .cube = image->cube,
            .alpha = image->alpha,
        };
        texture = kiln_texture_create(self->device, &options, error);
    }
    return share(self, KILN_SHARED_TEXTURE, asset->hash, texture, error);
}

static const kiln_pipeline *share_pipeline(kiln_builder *self, const kiln_material_info *material,
                                           kiln_error *error) {
    const kiln_asset *program = built(self, KILN_KIND_PROGRAM, material->program);
    uint64_t hash = kiln_hash(&program->hash, sizeof program->hash,
                              kiln_record_hash(&kiln_contract_record, &material->contract));
    kiln_pipeline *pipeline = find_shared(self, KILN_SHARED_PIPELINE, hash);
    if (!pipeline) {
        pipeline = kiln_pipeline_create(program->object, &material->contract, error);
    }
    return share(self, KILN_SHARED_PIPELINE, hash, pipeline, error);
}

/* `options` has all but the values, which are the info's defaults and default images. */
static kiln_material *create_material(kiln_builder *self, const kiln_material_info *info,
                                      kiln_material_options options, kiln_error *error) {
    const kiln_allocator *allocator = &self->generation->arena.allocator;
    uint32_t count = info->default_count + info->image_count;
    kiln_argument *values = kiln_allocate(allocator, count, sizeof *values, error);
    if (!values) {
        return NULL;
    }
    for (uint32_t i = 0; i < info->default_count; i++) {
        values[i] = info->defaults[i];
    }
    for (uint32_t i = 0; i < info->image_count; i++) {
        const kiln_texture *texture = built(self, KILN_KIND_IMAGE, info->images[i].image)->object;
        values[info->default_count + i] =
            (kiln_argument){info->images[i].key, kiln_image(texture, NULL)};
    }
    options.defaults = values;
    options.default_count = count;
    options.policies = info->policies;
    options.policy_count = info->policy_count;
    kiln_material *material = kiln_material_create(&options, error);
    kiln_free(allocator, values);
    return material;
}

/* A material or one of its passes. The pipeline is listed even if the material is not new, so that
 * a later change of values alone still finds it. */
static const kiln_material *share_pass(kiln_builder *self, const kiln_material_info *info,
                                       uint64_t hash, kiln_material_options options,
                                       kiln_error *error) {
    options.pipeline = share_pipeline(self, info, error);
    if (!options.pipeline) {
        error->asset[0] = '\0'; /* to the author, a pipeline is a part of the material */
        kiln_blame(error, "material", options.name);
        return NULL;
    }
    kiln_material *material = find_shared(self, KILN_SHARED_MATERIAL, hash);
    if (!material) {
        material = create_material(self, info, options, error);
    }
    return share(self, KILN_SHARED_MATERIAL, hash, material, error);
}

static const kiln_material *share_material(kiln_builder *self, const kiln_asset *asset,
                                           kiln_error *error) {
    const kiln_material_info *info = asset->info;
    kiln_material_pass passes[KILN_MAX_MATERIAL_PASSES];
    for (uint32_t i = 0; i < info->pass_count; i++) {
        const kiln_material_info *pass = &info->passes[i];
        char name[sizeof error->asset];
        snprintf(name, sizeof name, "%s/%s", info->id.text, pass->id.text);
        passes[i].name = pass->id;
        passes[i].material = share_pass(self, pass, kiln_hash_text(pass->id.text, asset->hash),
                                        (kiln_material_options){.name = name}, error);
        if (!passes[i].material) {
            return NULL;
        }
    }
    kiln_material_options options = {
        .name = info->id.text, .passes = passes, .pass_count = info->pass_count};
    return share_pass(self, info, asset->hash, options, error);
}

/* Sheets and fonts point into their catalogue, so sharing them would keep old files open. */
static kiln_sheet *create_sheet(const kiln_builder *self, const kiln_asset *asset,
                                kiln_error *error) {
    const kiln_sheet_info *info = asset->info;
    kiln_sheet_options options = {
        .info = info,
        .owner = asset->catalogue,
        .texture = built(self, KILN_KIND_IMAGE, info->image)->object,
    };
    if (info->material.hash != 0) {
        options.material = built(self, KILN_KIND_MATERIAL, info->material)->object;
    }
    return kiln_sheet_create(&options, error);
}

static kiln_font *create_font(const kiln_builder *self, const kiln_asset *asset,
                              kiln_error *error) {
    const kiln_font_info *info = asset->info;
    const kiln_texture **pages =
        kiln_arena_allocate(&self->generation->arena, info->page_count, sizeof *pages, error);
    if (!pages) {
        return NULL;
    }
    for (uint32_t i = 0; i < info->page_count; i++) {
        pages[i] = built(self, KILN_KIND_IMAGE, info->pages[i])->object;
    }
    kiln_font_options options = {.info = info, .owner = asset->catalogue, .pages = pages};
    return kiln_font_create(self->device, &options, error);
}

const kiln_asset *kiln_builder_peek(kiln_builder *builder) {
    if (!builder->device) {
        return NULL;
    }
    /* Styles come last, and have no object. */
    for (; kiln_dependency_order[builder->stage] != KILN_KIND_STYLE; builder->stage++) {
        kiln_kind kind = kiln_dependency_order[builder->stage];
        uint32_t count = kiln_generation_count(builder->generation, kind);
        for (; builder->position < count; builder->position++) {
            const kiln_asset *asset = &builder->generation->assets[kind][builder->position];
            if (asset->resident && !asset->object) {
                return asset;
            }
        }
        builder->position = 0;
    }
    return NULL;
}

bool kiln_builder_step(kiln_builder *builder, const void *pixels, kiln_error *error) {
    kiln_kind kind = kiln_dependency_order[builder->stage];
    kiln_asset *asset = &builder->generation->assets[kind][builder->position];
    switch (kind) {
    case KILN_KIND_PROGRAM:
        asset->object = kiln_retain(share_program(builder, asset, error));
        break;
    case KILN_KIND_IMAGE:
        asset->object = kiln_retain(share_texture(builder, asset, pixels, error));
        break;
    case KILN_KIND_MATERIAL:
        asset->object = kiln_retain(share_material(builder, asset, error));
        break;
    case KILN_KIND_SHEET:
        asset->object = create_sheet(builder, asset, error);
        break;
    default:
        asset->object = create_font(builder, asset, error);
        break;
    }
    asset->failed = !asset->object;
    if (asset->failed && !error->asset[0]) {
        kiln_blame(error, kiln_name(&kiln_kind_names, kind), kiln_asset_id(asset).text);
    }
    return !asset->failed;
}

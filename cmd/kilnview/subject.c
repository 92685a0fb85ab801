#include "cmd/kilnview/subject.h"

#include "runtime/base/error.h"
#include "runtime/materials/cells.h"

static bool find_material(subject *found, const kiln_generation *assets, kiln_id material,
                          kiln_error *error) {
    if (!material.hash) {
        return true;
    }
    found->material_info =
        kiln_catalogue_find_material(kiln_generation_get_catalogue(assets), material, NULL);
    found->material = kiln_generation_find_material(assets, material, error);
    return found->material != NULL;
}

bool subject_of_sheet(subject *found, const kiln_generation *assets, const kiln_sheet_info *sheet,
                      uint32_t cell, kiln_id material, kiln_error *error) {
    *found =
        (subject){.sheet = kiln_generation_find_sheet(assets, sheet->id, error), .index = cell};
    if (!found->sheet) {
        return false;
    }
    found->texture = kiln_sheet_get_texture(found->sheet);
    return kiln_sheet_place(sheet, cell, &found->place, error) &&
           find_material(found, assets, material.hash ? material : sheet->material, error);
}

bool subject_of_image(subject *found, const kiln_generation *assets, const kiln_image_info *image,
                      kiln_id material, kiln_error *error) {
    *found = (subject){
        .texture = kiln_generation_find_texture(assets, image->id, error),
        .place = {.frame_width = image->width,
                  .frame_height = image->height,
                  .pivot_y = (float)image->height},
    };
    return found->texture && find_material(found, assets, material, error);
}

/* A paint, and what it points to. */
typedef struct cell_paint {
    kiln_paint paint;
    kiln_state state;
    kiln_argument images[KILN_MAX_SAMPLERS];
} cell_paint;

/* Anisotropic filters may blur even at one texel to a pixel. */
static kiln_sampler *create_sampler(kiln_device *device, const kiln_material_info *material,
                                    kiln_id key, const kiln_texture *texture, kiln_error *error) {
    kiln_sampling sampling = kiln_texture_get_info(texture)->sampling;
    for (uint32_t i = 0; i < material->policy_count; i++) {
        if (material->policies[i].key.hash == key.hash) {
            sampling = material->policies[i].sampling;
        }
    }
    sampling.anisotropy = KILN_ANISOTROPY_DISABLED;
    return kiln_sampler_create(device, &sampling, error);
}

/* The key that Kiln gives a sprite's image to. */
static kiln_id find_image_key(const kiln_contract *contract) {
    uint32_t image = kiln_quads_find_image(contract);
    return image == KILN_NO_IMAGE ? (kiln_id){0} : contract->parameters[image].key;
}

static bool choose_samplers(cell_paint *own, const subject *self, kiln_device *device,
                            kiln_error *error) {
    const kiln_material_info *info = self->material_info;
    if (!info) {
        const kiln_sampling exact = KILN_SAMPLING_NEAREST;
        own->paint.sampler = kiln_sampler_create(device, &exact, error);
        return own->paint.sampler != NULL;
    }
    kiln_id image_key = find_image_key(&info->contract);
    for (uint32_t i = 0; i < info->image_count; i++) {
        kiln_id key = info->images[i].key;
        if (key.hash == image_key.hash) {
            continue;
        }
        const kiln_texture *texture =
            kiln_material_find_default(self->material, key)->as.binding.texture;
        kiln_sampler *sampler = create_sampler(device, info, key, texture, error);
        if (!sampler) {
            return false;
        }
        own->images[own->paint.argument_count++] =
            (kiln_argument){key, kiln_image(texture, sampler)};
    }
    own->paint.sampler = create_sampler(device, info, image_key, self->texture, error);
    return own->paint.sampler != NULL;
}

/* The projection alone frames the cell, since a material need not take a view or a model. */
static void frame_cell(kiln_pass *pass, const kiln_place *place) {
    kiln_camera camera = kiln_camera_2d((int32_t)place->frame_width, (int32_t)place->frame_height);
    camera.projection[12] += place->pivot_x * camera.projection[0];
    camera.projection[13] += ((float)place->frame_height - place->pivot_y) * camera.projection[5];
    kiln_pass_set_camera(pass, &camera);
}

static bool add(const subject *self, kiln_pass *pass, const kiln_paint *paint, kiln_error *error) {
    kiln_error cause;
    if (self->sheet ? kiln_pass_add_sprite(pass, self->sheet, self->index, NULL, paint, &cause)
                    : kiln_pass_add_image(pass, self->texture, NULL, paint, &cause)) {
        return true;
    }
    return kiln_fail(error, cause.code, "%s%s", cause.message,
                     cause.code == KILN_ERROR_MISSING_VALUE
                         ? "; kilnview supplies only the image and the engine's semantics, so "
                           "give the material a default"
                         : "");
}

bool subject_draw(const subject *self, kiln_device *device, kiln_pass *pass, kiln_rect viewport,
                  bool blended, kiln_error *error) {
    cell_paint own = {0};
    own.paint = (kiln_paint){.material = self->material,
                             .state = self->material || !blended ? &own.state : NULL,
                             .arguments = own.images,
                             .viewport = viewport};
    if (self->material) {
        own.state = kiln_material_get_contract(self->material)->state;
        own.state.depth = KILN_COMPARE_DISABLED;
        own.state.depth_write = false;
        own.state.stencil = (kiln_stencil){0};
    }
    if (!blended) {
        own.state.blend = KILN_BLEND_OPAQUE;
    }
    frame_cell(pass, &self->place);
    bool drawn = choose_samplers(&own, self, device, error) && add(self, pass, &own.paint, error);
    kiln_release(own.paint.sampler);
    for (uint32_t i = 0; i < own.paint.argument_count; i++) {
        kiln_release(own.images[i].value.as.binding.sampler);
    }
    return drawn;
}

#include "compiler/kinds/image/blending.h"

kiln_alpha_kind blend_expected_alpha(const kiln_state *state) {
    kiln_blend_function color = state->color_blend;
    switch (state->blend) {
    case KILN_BLEND_STRAIGHT_ALPHA:
    case KILN_BLEND_ADDITIVE:
        return KILN_ALPHA_STRAIGHT;
    case KILN_BLEND_PREMULTIPLIED_ALPHA:
        return KILN_ALPHA_PREMULTIPLIED;
    case KILN_BLEND_CUSTOM:
        if (color.source == KILN_FACTOR_ONE &&
            color.destination == KILN_FACTOR_ONE_MINUS_SOURCE_ALPHA) {
            return KILN_ALPHA_PREMULTIPLIED;
        }
        return color.source == KILN_FACTOR_SOURCE_ALPHA ? KILN_ALPHA_STRAIGHT : KILN_ALPHA_OPAQUE;
    default:
        return KILN_ALPHA_OPAQUE;
    }
}

void image_note_sheet(project *project, image_request *image, const kiln_sheet_info *sheet) {
    *list_add(&project->arena, &image->grids) = sheet->grid;
    const asset *material =
        sheet->material.hash ? project_find(project, KILN_KIND_MATERIAL, sheet->material) : NULL;
    kiln_alpha_kind expected =
        material ? blend_expected_alpha(&material->material->contract.state) : KILN_ALPHA_STRAIGHT;
    image->blended_straight |= expected == KILN_ALPHA_STRAIGHT;
    image->blended_premultiplied |= expected == KILN_ALPHA_PREMULTIPLIED;
}

void images_note_materials(project *project) {
    const asset_list *materials = &project->assets[KILN_KIND_MATERIAL];
    for (uint32_t i = 0; i < materials->count; i++) {
        const kiln_material_info *material = materials->items[i]->material;
        kiln_alpha_kind expected = blend_expected_alpha(&material->contract.state);
        for (uint32_t j = 0; expected == KILN_ALPHA_PREMULTIPLIED && j < material->image_count;
             j++) {
            image_request *image = project_find_image(project, material->images[j].image);
            if (image) {
                image->blended_premultiplied = true;
            }
        }
    }
}

image_bleed image_choose_bleed(const image_request *image) {
    const image_options *options = &image->options;
    if (options->bleed != BLEED_DEFAULT) {
        return options->bleed;
    }
    /* A premultiplied blend would add the bled colour to the screen. */
    if (options->premultiply || image->blended_premultiplied ||
        options->color_space == KILN_COLOR_LINEAR) {
        return BLEED_NEVER;
    }
    return image->blended_straight ? BLEED_ALWAYS : BLEED_DEFAULT;
}

#include "compiler/kinds/image/blending.h"

#include "runtime/pixels/alpha.h"

void image_note_sheet(project *project, image_request *image, const kiln_sheet_info *sheet,
                      kiln_grid grid) {
    *list_add(&project->arena, &image->grids) = grid;
    const asset *material =
        sheet->material.hash ? project_find(project, KILN_KIND_MATERIAL, sheet->material) : NULL;
    kiln_alpha_kind expected = material
                                   ? kiln_blend_expected_alpha(&material->material->contract.state)
                                   : KILN_ALPHA_STRAIGHT;
    image->blending.straight |= expected == KILN_ALPHA_STRAIGHT;
    image->blending.premultiplied |= expected == KILN_ALPHA_PREMULTIPLIED;
}

void images_note_materials(project *project) {
    const asset_list *materials = &project->assets[KILN_KIND_MATERIAL];
    for (uint32_t i = 0; i < materials->count; i++) {
        const kiln_material_info *material = materials->items[i]->material;
        kiln_alpha_kind expected = kiln_blend_expected_alpha(&material->contract.state);
        for (uint32_t j = 0; expected == KILN_ALPHA_PREMULTIPLIED && j < material->image_count;
             j++) {
            image_request *image = project_find_image(project, material->images[j].image);
            if (image) {
                image->blending.premultiplied = true;
            }
        }
    }
}

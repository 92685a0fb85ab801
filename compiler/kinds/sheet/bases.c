#include "compiler/kinds/sheet/bases.h"

#include "compiler/kinds/image/blending.h"
#include "compiler/kinds/sheet/grid.h"
#include "compiler/kinds/sheet/sheet.h"
#include "compiler/project/bases.h"

#include <inttypes.h>

static void check_material(project *project, const kiln_sheet_info *sheet) {
    const asset *material =
        sheet->material.hash ? project_find(project, KILN_KIND_MATERIAL, sheet->material) : NULL;
    const char *needs = material && material->node ? sheet_material_needs(project, material) : NULL;
    if (needs) {
        json_report_cause(material->node, material->id.text, CODE_UNFIT_MATERIAL,
                          "this material replaces the one that draws the base's \"%s\", so it "
                          "needs %s",
                          sheet->id.text, needs);
    }
}

static void check_image(project *project, const kiln_sheet_info *sheet) {
    image_request *image = project_find_image(project, sheet->image);
    /* The size of an extruded image is not its file's, and is left to the runtime. */
    if (!image || image->width == 0 || image->options.extrude > 0) {
        return;
    }
    grid_extent needed = grid_extent_of(&sheet->grid);
    if (needed.width > image->width || needed.height > image->height) {
        report_add(project->report, CODE_GRID_OUTSIDE_IMAGE,
                   (place){.file = image->path, .cause = image->id.hash},
                   "this %ux%u image replaces the base's \"%s\", where \"%s\" needs at least "
                   "%" PRIu64 "x%" PRIu64 "\nto keep both images, give this one another path",
                   image->width, image->height, image->id.text, sheet->id.text, needed.width,
                   needed.height);
    } else {
        image_note_sheet(project, image, sheet);
    }
}

static void check_sheets(project *project, const kiln_contents *base) {
    for (uint32_t i = 0; i < base->sheet_count; i++) {
        const kiln_sheet_info *sheet = &base->sheets[i];
        const asset *topmost = project_find(project, KILN_KIND_SHEET, sheet->id);
        if (topmost && topmost->sheet == sheet) {
            check_material(project, sheet);
            check_image(project, sheet);
        }
    }
}

void sheets_check_bases(project *project) {
    for (uint32_t i = 0; bases_comparable(project) && i < project->bases.count; i++) {
        check_sheets(project, kiln_catalogue_get_contents(project->bases.items[i]));
    }
}

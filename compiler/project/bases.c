#include "compiler/project/bases.h"

#include "compiler/kinds/sheet/grid.h"
#include "compiler/kinds/sheet/sheet.h"

#include <inttypes.h>
#include <unistd.h>

void bases_open(project *project, const char *const *paths, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const char *path = paths[i];
        kiln_error error;
        kiln_catalogue *base = kiln_catalogue_open(&(kiln_catalogue_options){.path = path}, &error);
        tree_note(project->tree, path, access(path, F_OK) == 0 ? INPUT_FILE : INPUT_MISSING);
        if (base) {
            *list_add(&project->arena, &project->bases) = base;
        } else {
            report_add(project->report, CODE_INVALID_BASE, (place){.file = path},
                       "cannot use this base: %s", error.message);
            project_doubt_all(project);
        }
    }
}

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
    const image_request *image = project_find_image(project, sheet->image);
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

static bool base_has_image(const project *project, kiln_id image) {
    bool found = false;
    for (uint32_t i = 0; i < project->bases.count; i++) {
        found = found || kiln_catalogue_find_image(project->bases.items[i], image, NULL);
    }
    return found;
}

/* A shader-only catalogue has no images, so the bases must have those that its materials name. */
static void check_default_images(project *project, const asset *material) {
    for (uint32_t i = 0; i < material->material->image_count; i++) {
        const kiln_default_image *entry = &material->material->images[i];
        const json *node = json_get(json_get(material->node, "images"), entry->key.text);
        if (node && !base_has_image(project, entry->image)) {
            json_report_cause(node, entry->image.text, CODE_UNKNOWN_REFERENCE,
                              "no base catalogue has the image \"%s\"\n"
                              "an image is named by its path from ROOT, so bake both catalogues "
                              "from the same folder",
                              entry->image.text);
        }
    }
}

void bases_check(project *project) {
    /* After a fault in a base or a document, it is not known what is replaced. */
    if (project->bases.count == 0 || project->doubts.count > 0) {
        return;
    }
    for (uint32_t i = 0; i < project->bases.count; i++) {
        check_sheets(project, kiln_catalogue_get_contents(project->bases.items[i]));
    }
    const asset_list *materials = &project->assets[KILN_KIND_MATERIAL];
    for (uint32_t i = 0; project->shaders_only && i < materials->count; i++) {
        check_default_images(project, materials->items[i]);
    }
}

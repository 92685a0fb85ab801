#include "compiler/kinds/sheet/paging.h"

#include "compiler/kinds/atlas/atlas.h"
#include "compiler/kinds/image/blending.h"
#include "compiler/kinds/shader/merging.h"
#include "compiler/kinds/sheet/details.h"
#include "compiler/kinds/sheet/sheet.h"

const char *sheet_read_atlas(const document *document, const json *object, const char *inherited) {
    const json *node = json_get(object, "atlas");
    if (!node) {
        return inherited;
    }
    if (cJSON_IsBool(node->value)) {
        return json_bool(node, false) ? document->name_space : NULL;
    }
    if (!json_string(node)) {
        json_report(node, CODE_WRONG_TYPE, "expected an atlas's name, true or false, not %s",
                    json_describe(node));
        return NULL;
    }
    return json_namespace(node);
}

kiln_filter sheet_read_filter(const json *object, kiln_filter inherited) {
    const json *node = json_get(object, "filter");
    return node ? (kiln_filter)json_enum(node, &kiln_filter_names) : inherited;
}

/* ---- Choosing ---- */

static const char *material_objects(project *project, const asset *sheet) {
    const asset *material = ((const sheet_details *)sheet->details)->material;
    if (!material) {
        return NULL;
    }
    const kiln_sampling *policy;
    if (sheet_sampling(sheet, &policy) && policy &&
        (policy->wrap_u != KILN_WRAP_CLAMP_TO_EDGE || policy->wrap_v != KILN_WRAP_CLAMP_TO_EDGE)) {
        return arena_format(&project->arena, "its material \"%s\" repeats the image",
                            material->id.text);
    }
    const char *cause = material_unconverted_cause(project, material);
    return cause ? arena_format(&project->arena, "its material \"%s\" cannot be converted: %s",
                                material->id.text, cause)
                 : NULL;
}

static const char *grid_objects(project *project, const asset *sheet, const image_request *image) {
    const asset *material = ((const sheet_details *)sheet->details)->material;
    if (grid_cell_count(&sheet->sheet->grid) > ART_MAX_FRAMES) {
        return arena_format(&project->arena, "it has over %d cells", ART_MAX_FRAMES);
    }
    /* Two extruded images have the same UVs only while both lie as extruding left them. */
    bool paired = image->named || (material && material->material->image_count > 0);
    return image->options.extrude && paired
               ? "it is extruded, and may be drawn together with another extruded image"
               : NULL;
}

/* `image` is NULL for a sheet of frames. */
static bool joins_atlas(project *project, const asset *sheet, const image_request *image) {
    sheet_details *details = sheet->details;
    if (!details->atlas) {
        return false;
    }
    const char *reason = material_objects(project, sheet);
    reason = reason || !image ? reason : grid_objects(project, sheet, image);
    sheet->sheet->off_atlas_reason = reason;
    details->atlas = reason ? NULL : details->atlas;
    return !reason;
}

static void move_grid(project *project, const asset *sheet, const image_request *image) {
    sheet_details *details = sheet->details;
    art_image *source = arena_new(&project->arena, art_image, 1);
    *source = (art_image){.file = {image->id.text, image->path},
                          .width = image->width,
                          .height = image->height,
                          .color_key = image->color_key};
    details->paged_image = source;
    details->options = image->options;
    sheet->sheet->image_width = image->width;
    sheet->sheet->image_height = image->height;
}

static void move_grids(project *project, image_request *image) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < image->sheets.count; i++) {
        asset *sheet = image->sheets.items[i];
        if (joins_atlas(project, sheet, image)) {
            move_grid(project, sheet, image);
        } else {
            image->sheets.items[kept++] = sheet;
        }
    }
    if (kept == 0 && image->sheets.count > 0) {
        image->options.extrude = 0;
        image->superseded = true;
    }
    image->sheets.count = kept;
}

static void check_whole_frames(const asset *sheet, const art_sheet *art) {
    uint64_t pixels = 0;
    for (const art_frame *at = art->frames.items; at < art->frames.items + art->frames.count;
         at++) {
        pixels += (uint64_t)at->width * at->height;
    }
    if (pixels > ART_MAX_CUT_PIXELS) {
        json_report(sheet->node, CODE_LIMIT,
                    "\"%s\" is on no atlas, so its frames are not trimmed, and they have more "
                    "pixels than an image of %u a side",
                    sheet->id.text, KILN_MAX_IMAGE_SIDE);
    }
}

void sheets_choose_pages(project *project) {
    for (uint32_t i = 0; i < project->images.count; i++) {
        if (project->images.items[i]->width) {
            move_grids(project, project->images.items[i]);
        }
    }
    project_drop_superseded_images(project);
    const asset_list *sheets = &project->assets[KILN_KIND_SHEET];
    for (uint32_t i = 0; i < sheets->count; i++) {
        const sheet_details *details = sheets->items[i]->details;
        if (sheet_has_frames(details) && !joins_atlas(project, sheets->items[i], NULL)) {
            check_whole_frames(sheets->items[i], details->art);
        }
    }
}

/* ---- Baking ---- */

static kiln_bleed choose_bleed(project *project, const asset *sheet, kiln_image_options options) {
    image_request alone = {0};
    image_note_sheet(project, &alone, sheet->sheet, sheet->sheet->grid);
    return kiln_choose_bleed(&options, alone.blending);
}

void sheets_bake_pages(project *project, baker *baker) {
    atlas_sheets paged = {0};
    const asset_list *sheets = &project->assets[KILN_KIND_SHEET];
    for (uint32_t i = 0; i < sheets->count; i++) {
        const asset *sheet = sheets->items[i];
        const sheet_details *details = sheet->details;
        bool frames = sheet_has_frames(details) && (details->atlas || json_valid(sheet->node));
        if (frames || details->paged_image) {
            *list_add(&project->arena, &paged) = (atlas_sheet){
                .info = sheet->sheet,
                .frames = frames ? details->art : NULL,
                .image = details->paged_image,
                .atlas = details->atlas,
                .options = details->options,
                .bleed = choose_bleed(project, sheet, details->options),
            };
        }
    }
    atlases_bake(project, baker, paged);
}

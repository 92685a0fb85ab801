#include "compiler/kinds/sheet/image_check.h"

#include "compiler/kinds/image/blending.h"
#include "compiler/kinds/image/job.h"
#include "compiler/kinds/shader/merging.h"
#include "compiler/kinds/sheet/details.h"
#include "compiler/kinds/sheet/grid.h"
#include "compiler/kinds/sheet/sheet.h"
#include "runtime/assets/sheet.h"
#include "runtime/pixels/alpha.h"

#include <inttypes.h>
#include <stdlib.h>

/* ---- Transparent cells ---- */

typedef enum visibility {
    NOT_LOOKED_AT,
    VISIBLE,
    TRANSPARENT,
} visibility;

/* The cells of a sheet with a mistake in it may lie anywhere. An artist's blank frame is meant. */
static bool has_sound_clips(const asset *sheet) {
    const sheet_details *details = sheet->details;
    return !details->art && sheet->sheet->clip_count > 0 && json_valid(sheet->node);
}

/* `pixels` is NULL for a sheet on an atlas, which has been trimmed. */
static visibility look_at(const kiln_sheet_info *sheet, uint32_t index,
                          const kiln_image_info *image, const uint8_t *pixels) {
    kiln_cell cell = {0};
    if (!kiln_sheet_cell(sheet, index, &cell, NULL)) {
        return VISIBLE;
    }
    if (!pixels) {
        return cell.width ? VISIBLE : TRANSPARENT;
    }
    for (uint32_t y = cell.y; y < cell.y + cell.height; y++) {
        size_t first = (size_t)(image->height - 1 - y) * image->width + cell.x;
        if (!kiln_pixels_have_alpha(pixels + first * 4, cell.width, 0)) {
            return VISIBLE;
        }
    }
    return TRANSPARENT;
}

static void warn_of_sheet(const asset *entry, const kiln_image_info *image, const uint8_t *pixels) {
    const kiln_sheet_info *sheet = entry->sheet;
    /* Clips may show one cell any number of times. */
    uint8_t *known = must(calloc(sheet->grid.rows, sheet->grid.columns));
    for (const kiln_clip *clip = sheet->clips; clip < sheet->clips + sheet->clip_count; clip++) {
        for (uint32_t frame = 0; frame < clip->frame_count; frame++) {
            uint32_t cell = clip->frames[frame].cell;
            if (known[cell] == NOT_LOOKED_AT) {
                known[cell] = (uint8_t)look_at(sheet, cell, image, pixels);
            }
            if (known[cell] == TRANSPARENT) {
                json_report(sheet_clip_node(entry, clip), CODE_TRANSPARENT_CELL,
                            "clip \"%s\" of \"%s\" shows cell %u (row %u, column %u), which is "
                            "fully transparent in \"%s\"",
                            kiln_id_text(clip->name), kiln_id_text(sheet->id), cell,
                            cell / sheet->grid.columns, cell % sheet->grid.columns, image->id.text);
                break;
            }
        }
    }
    free(known);
}

static void warn_of_transparent_cells(const image_request *request, const kiln_image_info *image,
                                      const uint8_t *pixels) {
    for (uint32_t i = 0; i < request->sheets.count; i++) {
        if (has_sound_clips(request->sheets.items[i])) {
            warn_of_sheet(request->sheets.items[i], image, pixels);
        }
    }
}

/* ---- Before baking ---- */

static bool check_fit(const asset *entry, const image_request *image) {
    kiln_extent needed = kiln_grid_extent(&entry->sheet->grid);
    if (needed.width <= image->width && needed.height <= image->height) {
        return true;
    }
    const json *grid = json_get(entry->node, "grid");
    json_report_cause(grid ? grid : entry->node, image->id.text, CODE_GRID_OUTSIDE_IMAGE,
                      "the grid needs an image of at least %" PRIu64 "x%" PRIu64
                      " pixels, but \"%s\" is %ux%u",
                      needed.width, needed.height, image->id.text, image->width, image->height);
    return false;
}

void sheets_check_images(project *project) {
    for (uint32_t i = 0; i < project->images.count; i++) {
        image_request *image = project->images.items[i];
        uint32_t kept = 0;
        for (uint32_t j = 0; j < image->sheets.count && image->width > 0; j++) {
            asset *entry = image->sheets.items[j];
            if (check_fit(entry, image)) {
                image_note_sheet(project, image, entry->sheet, entry->sheet->grid);
                image->sheets.items[kept++] = entry;
                if (has_sound_clips(entry) &&
                    report_wants(project->report, CODE_TRANSPARENT_CELL)) {
                    image->examine = warn_of_transparent_cells;
                }
            }
        }
        image->sheets.count = kept;
    }
}

/* ---- After baking ---- */

static void warn_of_blend(project *project, const asset *sheet, const asset *material,
                          const kiln_image_info *image) {
    const kiln_state *state = &material->material->contract.state;
    kiln_alpha_kind expected = kiln_blend_expected_alpha(state);
    if (image->alpha == KILN_ALPHA_OPAQUE || expected == KILN_ALPHA_OPAQUE ||
        expected == image->alpha) {
        return;
    }
    const char *blend = kiln_name(&kiln_blend_names, state->blend);
    if (image->alpha == KILN_ALPHA_STRAIGHT) {
        json_report_key(sheet->node, CODE_ALPHA_MISMATCH,
                        "\"%s\" has straight alpha, but material \"%s\" blends as %s, so "
                        "translucent pixels will be too bright\nset \"premultiply\" in "
                        "\"texture_options\", or blend as straight_alpha",
                        image->id.text, material->id.text, blend);
    } else if (material_unconverted_cause(project, material)) {
        /* A converted shader reads straight colours. */
        json_report_key(
            sheet->node, CODE_ALPHA_MISMATCH,
            "\"%s\" is premultiplied, but material \"%s\" blends as %s, so translucent "
            "pixels will be too dark\nblend as premultiplied_alpha, or leave \"premultiply\" out",
            image->id.text, material->id.text, blend);
    }
}

/* Drawing would refuse it. An image of one pixel has all the mips that it can have. */
static void check_mips(const asset *sheet, const asset *material, const kiln_image_info *image) {
    if (image->level_count > 1 || (image->width == 1 && image->height == 1)) {
        return;
    }
    const kiln_sampling *policy = NULL;
    if (sheet_sampling(sheet, &policy) && policy && policy->mipmaps != KILN_MIPMAPS_NONE) {
        json_report_key(
            sheet->node, CODE_CONFLICTING_OPTIONS,
            "the options of \"%s\" leave it no mips, but material \"%s\" samples it with them\n"
            "set \"mipmaps\": \"none\" in the material's sampling policy",
            image->id.text, material->id.text);
    }
}

static void check_materials(project *project, asset_list sheets, const kiln_image_info *image) {
    for (uint32_t i = 0; i < sheets.count; i++) {
        /* The built-in material follows the image's alpha kind. */
        kiln_id id = sheets.items[i]->sheet->material;
        const asset *material = id.hash ? project_find(project, KILN_KIND_MATERIAL, id) : NULL;
        if (material && (!material->node || json_valid(material->node))) {
            warn_of_blend(project, sheets.items[i], material, image);
            check_mips(sheets.items[i], material, image);
        }
    }
}

/* As if its cells were an image of their own. */
static void check_paged(project *project, asset *sheet) {
    const sheet_details *details = sheet->details;
    const kiln_sheet_info *info = sheet->sheet;
    kiln_image_options options = details->options;
    options.extrude = details->atlas ? options.extrude : 0;
    kiln_image_info image = {.id = info->image.text ? info->image : info->id,
                             .width = info->grid.frame_width,
                             .height = info->grid.frame_height,
                             .alpha = KILN_ALPHA_OPAQUE};
    image.level_count = kiln_count_levels(image.width, image.height, &options);
    for (uint32_t i = 0; i < info->digest_count; i++) {
        if (!info->digests[i].opaque) {
            image.alpha = options.premultiply ? KILN_ALPHA_PREMULTIPLIED : KILN_ALPHA_STRAIGHT;
        }
    }
    check_materials(project, (asset_list){&sheet, 1, 1}, &image);
    if (has_sound_clips(sheet)) {
        warn_of_sheet(sheet, &image, NULL);
    }
}

void sheets_check_baked_images(project *project) {
    const asset_list *sheets = &project->assets[KILN_KIND_SHEET];
    for (uint32_t i = 0; i < sheets->count; i++) {
        if (sheets->items[i]->sheet->place_count) {
            check_paged(project, sheets->items[i]);
        }
    }
    for (uint32_t i = 0; i < project->images.count; i++) {
        const image_request *request = project->images.items[i];
        if (request->job && request->job->job.done) {
            check_materials(project, request->sheets, request->job->info);
        }
    }
}

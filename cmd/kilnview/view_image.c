/* An image, whole, and on a page of an atlas its cells. */
#include "cmd/kilnview/browser.h"
#include "cmd/kilnview/capture.h"
#include "cmd/kilnview/layers.h"
#include "runtime/assets/pixels.h"

#define COLOR_CELL 0x8B8FA3A0u
#define COLOR_FILL 0x58B878FFu

static badge choose_badge(const void *info) {
    const kiln_image_info *image = info;
    return (badge){image->source.page ? "page" : "image", 0x6CB8DCFF};
}

typedef struct page_cell {
    const kiln_sheet_info *sheet;
    uint32_t index;
    box area;
} page_cell;

static void outline_sheet(const browser *self, ui *ui, const kiln_sheet_info *sheet, kiln_id page,
                          box picture, uint32_t color, page_cell *pointed) {
    for (uint32_t i = 0; i < sheet->place_count; i++) {
        const kiln_place *place = &sheet->places[i];
        if (!place->width || sheet->pages[place->page].hash != page.hash) {
            continue;
        }
        box area = {picture.x + (float)place->x * self->zoom,
                    picture.y + (float)place->y * self->zoom, (float)place->width * self->zoom,
                    (float)place->height * self->zoom};
        if (color) {
            ui_outline(ui, inset(area, -1, -1), color);
        }
        if (!pointed->sheet && ui_is_over(ui, area)) {
            *pointed = (page_cell){sheet, i, area};
        }
    }
}

/* A click on a cell leads to its sheet. */
static void draw_cells(browser *self, ui *ui, kiln_id page, box canvas, box picture) {
    const kiln_contents *contents = kiln_catalogue_get_contents(self->catalogue);
    page_cell pointed = {0};
    for (uint32_t i = 0; i < contents->sheet_count; i++) {
        outline_sheet(self, ui, &contents->sheets[i], page, picture, self->grid ? COLOR_CELL : 0,
                      &pointed);
    }
    const kiln_sheet_info *last =
        kiln_catalogue_find_sheet(self->catalogue, (kiln_id){self->last_sheet, ""}, NULL);
    if (last && self->outlines) {
        outline_sheet(self, ui, last, page, picture, COLOR_ACCENT, &pointed);
    }
    if (!pointed.sheet || !ui_is_over(ui, canvas)) {
        return;
    }
    char name[256];
    snprintf(name, sizeof name, "%s, cell %u", pointed.sheet->id.text, pointed.index);
    ui_outline(ui, inset(pointed.area, -1, -1), COLOR_TEXT);
    ui_tag(ui, ui_place_tag(ui, canvas.x + 4, canvas.y + canvas.height - 4, name), COLOR_TEXT,
           name);
    if (ui->pointer.clicked) {
        browser_go_to(self, &sheet_view, pointed.sheet->id);
        browser_show_cell(self, pointed.index);
    }
}

static void draw_all_layers(browser *self, ui *ui, box canvas, const kiln_image_info *image) {
    if (self->flattened_hash != image->content_hash) {
        kiln_release(self->flattened);
        self->flattened_hash = image->content_hash;
        self->flattened = layers_flatten(ui->device, self->catalogue, image, 0,
                                         kiln_image_level(image, 0).layer_count, NULL);
    }
    box picture;
    if (!canvas_draw_texture(self, ui, canvas, self->flattened, &picture)) {
        canvas_say(ui, canvas, "Its layers cannot be shown. manifestc extract writes them.");
    }
}

static void draw_image(browser *self, ui *ui, box canvas, const void *info) {
    const kiln_image_info *image = info;
    box picture;
    if (!kiln_image_is_flat(image)) {
        draw_all_layers(self, ui, canvas, image);
    } else if (canvas_draw_image(self, ui, canvas, image->id, &picture)) {
        draw_cells(self, ui, image->id, canvas, picture);
    }
}

static void describe_image(const browser *self, ui *ui, box *rest, const void *info) {
    const kiln_image_info *image = info;
    ui_label(ui, inspector_row(ui, rest, "size"), COLOR_TEXT, "%u × %u px", image->width,
             image->height);
    if (!kiln_image_is_flat(image)) {
        ui_label(ui, inspector_row(ui, rest, "layers"), COLOR_TEXT, "%u, as %s",
                 kiln_image_level(image, 0).layer_count, kiln_image_noun(image));
    }
    const page_use *page = browser_find_page(self, image);
    if (page) {
        ui_label(ui, inspector_row(ui, rest, "cells"), COLOR_TEXT, "%u, in %u pictures",
                 page->cell_count, page->picture_count);
        box row = inspector_row(ui, rest, "fill"), bar = inset(cut_right(&row, 150), 0, 6);
        ui_label(ui, row, COLOR_TEXT, "%.0f%%", 100 * page->fill);
        ui_fill(ui, bar, COLOR_CANVAS);
        ui_fill(ui, cut_left(&bar, bar.width * (float)page->fill), COLOR_FILL);
    }
    ui_label(ui, inspector_row(ui, rest, "levels"), COLOR_TEXT, "%u", image->level_count);
    ui_label(ui, inspector_row(ui, rest, "alpha"), COLOR_TEXT, "%s",
             kiln_name(&kiln_alpha_kind_names, image->alpha));
    ui_label(ui, inspector_row(ui, rest, "stored"), COLOR_TEXT, "%.1f KiB",
             (double)image->payload.size / 1024);
    ui_label(ui, inspector_row(ui, rest, "decoded"), COLOR_TEXT, "%.1f KiB",
             (double)kiln_image_size(image) / 1024);
}

static bool take_layer(capture *shot, const kiln_generation *assets, const kiln_image_info *image,
                       kiln_error *error) {
    const viewer *viewer = shot->viewer;
    uint32_t count = kiln_image_level(image, 0).layer_count;
    if (viewer->cell >= count) {
        return kiln_fail(error, KILN_ERROR_NOT_FOUND, "\"%s\" has no cell %u; it has %u layers",
                         image->id.text, viewer->cell, count);
    }
    subject subject;
    if (!subject_of_image(&subject, assets, image, viewer->material, error)) {
        return false;
    }
    subject.texture = layers_flatten(viewer->device, kiln_generation_get_catalogue(assets), image,
                                     viewer->cell, 1, error);
    bool taken = subject.texture && capture_subject(shot, &subject, error);
    kiln_release(subject.texture);
    return taken;
}

static bool take_picture(capture *shot, const kiln_generation *assets, const void *info,
                         kiln_error *error) {
    const kiln_image_info *image = info;
    if (!kiln_image_is_flat(image)) {
        return take_layer(shot, assets, image, error);
    }
    if (shot->viewer->cell != 0) {
        return kiln_fail(error, KILN_ERROR_NOT_FOUND,
                         "the image \"%s\" has no cell %u; it is drawn whole, as cell 0",
                         image->id.text, shot->viewer->cell);
    }
    subject subject;
    return subject_of_image(&subject, assets, image, shot->viewer->material, error) &&
           capture_subject(shot, &subject, error);
}

const kind_view image_view =
    KIND_VIEW(KILN_KIND_IMAGE, NO_SHEET, choose_badge, draw_image, describe_image, take_picture);

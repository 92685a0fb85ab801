/* The top of the inspector: the cell as a game draws it, and its panel stretched. */
#include "cmd/kilnview/browser.h"
#include "cmd/kilnview/marks.h"
#include "cmd/kilnview/subject.h"
#include "runtime/assets/sheet.h"

#include <math.h>

#define PREVIEW_HEIGHT 240.0f
#define PANEL_HEIGHT 110.0f

static void include_frame(kiln_edges *reach, kiln_place place) {
    reach->left = fminf(reach->left, -place.pivot_x);
    reach->top = fminf(reach->top, -place.pivot_y);
    reach->right = fmaxf(reach->right, (float)place.frame_width - place.pivot_x);
    reach->bottom = fmaxf(reach->bottom, (float)place.frame_height - place.pivot_y);
}

/* As in a game the pivot keeps still, so all of the clip's frames must fit around it. */
static box fit_frame(const browser *self, const kiln_sheet_info *sheet, box room) {
    const kiln_clip *clip = browser_get_clip(self);
    kiln_place place = kiln_place_of(sheet, self->cell);
    kiln_edges reach = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    include_frame(&reach, place);
    for (uint32_t i = 0; clip && i < clip->frame_count; i++) {
        include_frame(&reach, kiln_place_of(sheet, clip->frames[i].cell));
    }
    float width = fmaxf(reach.right - reach.left, 1), height = fmaxf(reach.bottom - reach.top, 1);
    float zoom = fminf(room.width / width, room.height / height);
    zoom = zoom > 1 ? floorf(zoom) : zoom;
    return (box){
        floorf(room.x + (room.width - width * zoom) / 2 - (reach.left + place.pivot_x) * zoom),
        floorf(room.y + (room.height - height * zoom) / 2 - (reach.top + place.pivot_y) * zoom),
        fmaxf(floorf((float)place.frame_width * zoom), 1),
        fmaxf(floorf((float)place.frame_height * zoom), 1)};
}

static bool draw_subject(const browser *self, ui *ui, const kiln_sheet_info *sheet, box area,
                         kiln_error *error) {
    const entry *shown = browser_get_entry(self);
    kiln_id material = shown->view->kind == KILN_KIND_MATERIAL ? *shown->id : (kiln_id){0};
    subject subject;
    if (!subject_of_sheet(&subject, self->assets, sheet, self->cell, material, error)) {
        return false;
    }
    box frame = fit_frame(self, sheet, inset(area, UI_GAP, UI_GAP));
    bool drawn = subject_draw(&subject, ui->device, ui->pass, ui_to_pixels(ui, frame), true, error);
    kiln_pass_set_camera(ui->pass, &ui->camera);
    if (drawn && self->grid) {
        ui_outline(ui, inset(frame, -1, -1), COLOR_FAINT);
    }
    if (drawn) {
        mark_cell(self, ui, sheet, frame);
    }
    return drawn;
}

static void draw_events(const browser *self, ui *ui, box area) {
    for (uint32_t i = 0; i < SHOWN_EVENTS && self->events[i].life_ms > 0; i++) {
        float life = (float)(self->events[i].life_ms / EVENT_LIFE_MS);
        box row = cut_bottom(&area, UI_ROW);
        const char *name = self->events[i].name;
        ui_tag(ui, ui_place_tag(ui, row.x + 4, row.y + row.height - 4, name),
               with_alpha(COLOR_EVENT, fminf(2 * life, 1)), name);
    }
}

/* The cell's first box that has borders, or NULL. */
static const kiln_box_key *find_panel(const kiln_sheet_info *sheet, uint32_t cell) {
    for (uint32_t i = 0; i < sheet->box_count; i++) {
        const kiln_box_key *key = kiln_box_key_at(&sheet->boxes[i], cell);
        if (key && has_borders(key->borders)) {
            return key;
        }
    }
    return NULL;
}

static bool has_panel(const kiln_sheet_info *sheet) {
    for (uint32_t i = 0; i < sheet->box_count; i++) {
        for (uint32_t j = 0; j < sheet->boxes[i].key_count; j++) {
            if (has_borders(sheet->boxes[i].keys[j].borders)) {
                return true;
            }
        }
    }
    return false;
}

/* A material that cannot draw it has its error in the preview above. */
static void draw_panel(const browser *self, ui *ui, const kiln_sheet_info *info, box area) {
    const kiln_box_key *key = find_panel(info, self->cell);
    const kiln_sheet *sheet = kiln_generation_find_sheet(self->assets, info->id, NULL);
    if (!key || !sheet || area.height < 1) {
        return;
    }
    float zoom = fminf(area.width / key->width, area.height / key->height) / 1.5f;
    zoom = zoom > 1 ? fminf(floorf(zoom), 4) : zoom;
    const kiln_panel panel = {.width = area.width / zoom, .height = area.height / zoom};
    const kiln_placement placement = {
        .x = area.x, .y = (float)ui->camera.height - area.y - area.height, .scale = zoom};
    const kiln_paint paint = {.clip = &ui->clip, .sampler = zoom < 1 ? NULL : ui->nearest};
    kiln_pass_add_panel(ui->pass, sheet, self->cell, &panel, &placement, &paint, NULL);
}

void draw_preview(const browser *self, ui *ui, const kiln_sheet_info *sheet, box *rest) {
    box area = cut_top(rest, fminf(PREVIEW_HEIGHT, floorf(rest->height / 2)));
    ui_clip(ui, area);
    ui_checks(ui, area, self->light);
    kiln_error error;
    if (draw_subject(self, ui, sheet, area, &error)) {
        draw_events(self, ui, area);
    } else {
        ui_fill(ui, area, COLOR_CANVAS);
        area = inset(area, UI_GAP, UI_GAP);
        ui_paragraph(ui, &area, COLOR_ERROR,
                     error.code == KILN_ERROR_NOT_RESIDENT ? "It failed to load." : error.message);
    }
    if (has_panel(sheet)) {
        area = cut_top(rest, fminf(PANEL_HEIGHT, floorf(rest->height / 3)));
        ui_clip(ui, area);
        ui_checks(ui, area, self->light);
        draw_panel(self, ui, sheet, inset(area, UI_GAP, UI_GAP));
    }
}

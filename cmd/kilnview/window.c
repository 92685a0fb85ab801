/* The window's loop and layout, and the errors that it shows over the last good picture. */
#include "cmd/kilnview/browser.h"

#include <inttypes.h>
#include <math.h>

#define SIDEBAR_WIDTH 290.0f
#define INSPECTOR_WIDTH 300.0f
#define COLOR_ERROR_PANEL 0x3A1620F0u
#define FRAME_SECONDS (1.0 / 60)
/* How soon a still window shows a new error, or repairs what another window covered. */
#define IDLE_SECONDS 0.25

static const char sheet_keys[] = "↑↓ asset  ←→ cell  ,. clip  space play  +- zoom  f fit  g grid  "
                                 "p pivot  o boxes  a page  b backdrop  q quit";
static const char map_keys[] = "↑↓ asset  space play  +- zoom  drag pan  f fit  o objects  "
                               "c collision  x parallax  b backdrop  q quit";

typedef struct window {
    const viewer *viewer;
    kiln_library *library;
    browser browser;
    ui ui;
} window;

static void draw_error(ui *ui, box *rest, const char *heading, const char *text) {
    box spare = inset(*rest, 2 * UI_GAP, UI_GAP);
    cut_top(&spare, UI_ROW);
    bool whole = ui_paragraph(ui, &spare, 0, text);
    box panel = cut_bottom(rest, rest->height - spare.height);
    box inside = inset(panel, 2 * UI_GAP, UI_GAP);
    ui_fill(ui, panel, COLOR_ERROR_PANEL);
    ui_fill(ui, cut_left(&panel, 4), COLOR_ERROR);
    ui_label(ui, cut_top(&inside, UI_ROW), COLOR_ERROR, "%s%s", heading,
             whole ? "" : " (there is more than fits here)");
    ui_paragraph(ui, &inside, COLOR_TEXT, text);
}

static void draw_errors(window *self, box area) {
    const kiln_error *refusal = kiln_library_get_error(self->library);
    const char *diagnostics = kiln_library_get_diagnostics(self->library);
    ui_clip(&self->ui, area);
    /* Half of the picture stays in view, however long the list. */
    cut_top(&area, floorf(area.height / 2));
    if (refusal) {
        draw_error(&self->ui, &area, "Loading failed", refusal->message);
    }
    if (diagnostics && (!refusal || diagnostics != refusal->message)) {
        draw_error(&self->ui, &area, "The build failed", diagnostics);
    }
}

static void draw_status(window *self, box area) {
    ui *ui = &self->ui;
    ui_clip(ui, area);
    ui_fill(ui, area, COLOR_RAISED);
    area = inset(area, UI_GAP, 0);
    char status[96];
    snprintf(status, sizeof status, "  %.0f%%  %sgeneration %" PRIu64, self->browser.zoom * 100,
             self->viewer->watch ? "watching, " : "",
             kiln_generation_get_number(self->browser.assets));
    ui_label(ui, cut_right(&area, ui_measure(ui, status)), COLOR_TEXT, "%s", status);
    ui_label(ui, area, COLOR_FAINT, "%s", browser_get_map(&self->browser) ? map_keys : sheet_keys);
}

static bool draw(window *self, kiln_error *error) {
    const viewer *viewer = self->viewer;
    box rest;
    self->ui.scale = viewer->scale ? viewer->scale : host_get_scale(viewer->host);
    if (!ui_begin(&self->ui, viewer->frame, host_get_size(viewer->host), &rest, error)) {
        return false;
    }
    box status = cut_bottom(&rest, UI_ROW + 4);
    float widest = floorf(rest.width / 3);
    draw_sidebar(&self->browser, &self->ui, cut_left(&rest, fminf(SIDEBAR_WIDTH, widest)));
    box beside_list = rest;
    draw_inspector(&self->browser, &self->ui, cut_right(&rest, fminf(INSPECTOR_WIDTH, widest)));
    draw_canvas(&self->browser, &self->ui, rest);
    draw_errors(self, beside_list);
    draw_status(self, status);
    self->browser.reveal = false;
    if (!ui_end(&self->ui, viewer->frame, error)) {
        return false;
    }
    host_present(viewer->host);
    return true;
}

/* Returns whether there was any. */
static bool take_input(window *self) {
    uint32_t count;
    const host_event *events = host_get_events(self->viewer->host, &count);
    for (uint32_t i = 0; i < count; i++) {
        ui_track_pointer(&self->ui, &events[i]);
        browser_handle_key(&self->browser, &events[i]);
    }
    return count > 0;
}

static bool browse(window *self, kiln_error *error) {
    browser *browser = &self->browser;
    double before = host_get_time(), next_draw = before;
    while (!browser->quit && host_poll(self->viewer->host, FRAME_SECONDS)) {
        const kiln_generation *assets = kiln_library_update(self->library);
        if (assets != browser->assets) {
            /* What is new in it has only just been acquired. */
            kiln_library_finish(self->library, NULL);
            assets = kiln_library_update(self->library);
        }
        bool reloaded = assets != browser->assets;
        if (reloaded) {
            browser_load(browser, assets);
        }
        bool touched = take_input(self);
        double now = host_get_time();
        bool moving = browser_advance(browser, (now - before) * 1000);
        before = now;
        if (reloaded || touched || moving || now >= next_draw) {
            if (!draw(self, error)) {
                return false;
            }
            /* A click is found while drawing, so its whole effect shows one frame later. */
            next_draw = touched || moving ? now : now + IDLE_SECONDS;
        }
    }
    return true;
}

/* Acquiring each asset by itself lets the rest be browsed when one cannot be built. */
static void acquire_everything(void *user, const kiln_generation *generation) {
    window *self = user;
    uint32_t count;
    const kiln_change *changes = kiln_generation_get_changes(generation, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (changes[i].type == KILN_CHANGE_ADDED) {
            kiln_library_acquire(self->library, changes[i].id, &self->ui.error);
        } else if (changes[i].type == KILN_CHANGE_REMOVED) {
            kiln_library_release(self->library, changes[i].id, &self->ui.error);
        }
    }
}

bool run_window(const viewer *viewer, kiln_error *error) {
    window self = {.viewer = viewer, .browser = {.grid = true, .pivot = true, .outlines = true}};
    const kiln_library_options options = {
        .on_demand = true, .published = acquire_everything, .user = &self};
    bool done = ui_open(&self.ui, viewer->device, error) &&
                viewer_open_library(viewer, options, &self.library, error) && browse(&self, error);
    browser_free(&self.browser);
    kiln_library_destroy(self.library);
    ui_close(&self.ui);
    return done;
}

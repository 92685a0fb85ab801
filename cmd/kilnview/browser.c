#include "cmd/kilnview/browser.h"

#include "runtime/format/record.h"

#include <stdlib.h>
#include <string.h>

const entry *browser_get_entry(const browser *self) {
    return self->entry_count ? &self->entries[self->position] : NULL;
}

const kiln_sheet_info *browser_get_sheet(const browser *self) {
    if (!self->entry_count || self->view->sheet == NO_SHEET) {
        return NULL;
    }
    return kiln_catalogue_find_sheet(self->catalogue, (kiln_id){self->sheet, ""}, NULL);
}

const kiln_clip *browser_get_clip(const browser *self) {
    const kiln_sheet_info *sheet = browser_get_sheet(self);
    return sheet && self->clip < sheet->clip_count ? &sheet->clips[self->clip] : NULL;
}

const kiln_map_info *browser_get_map(const browser *self) {
    const entry *shown = browser_get_entry(self);
    return shown && shown->view == &map_view ? (const kiln_map_info *)shown->id : NULL;
}

const page_use *browser_find_page(const browser *self, const kiln_image_info *image) {
    for (uint32_t i = 0; i < self->pages.count; i++) {
        if (self->pages.items[i].image == image) {
            return &self->pages.items[i];
        }
    }
    return NULL;
}

void browser_show_cell(browser *self, uint32_t cell) {
    self->cell = cell;
    self->clip = NO_CLIP;
}

void browser_play_clip(browser *self, uint32_t clip) {
    self->clip = clip;
    self->cursor = (kiln_cursor){0};
    self->paused = false;
    self->reveal = true;
}

static bool is_selected(const browser *self, const entry *item) {
    return item->view == self->view && item->id->hash == self->selected;
}

void browser_select(browser *self, uint32_t position) {
    self->position = position;
    self->reveal = true;
    const entry *chosen = browser_get_entry(self);
    if (!chosen) {
        return;
    }
    if (!is_selected(self, chosen)) {
        self->fitted = true;
        self->facts_scroll = 0;
        memset(self->events, 0, sizeof self->events);
    }
    if (chosen->view == &map_view) {
        map_state_follow(&self->map, browser_get_map(self));
    }
    self->view = chosen->view;
    self->selected = chosen->id->hash;
    bool is_sheet = chosen->view->sheet == OWN_SHEET;
    /* Sheets that a half-typed filter passes over were not chosen. */
    if (is_sheet && !self->typing) {
        self->last_sheet = self->selected;
    }
    uint64_t sheet = is_sheet ? self->selected : self->last_sheet;
    if (sheet != self->sheet) {
        self->sheet = sheet;
        self->cell = 0;
        self->first_clip = 0;
        browser_play_clip(self, 0);
    }
}

static void list_kind(browser *self, const kind_view *view) {
    kiln_list assets = kiln_contents_list(kiln_catalogue_get_contents(self->catalogue), view->kind);
    for (uint32_t i = 0; view->choose_badge && i < assets.count; i++) {
        const kiln_id *id = kiln_list_at(assets, i);
        if (strcasestr(id->text, self->filter)) {
            self->entries[self->entry_count++] = (entry){view, id};
        }
    }
}

void browser_filter(browser *self) {
    self->entry_count = 0;
    for (uint32_t row = 0; row < KILN_KIND_COUNT; row++) {
        list_kind(self, kind_views[row]);
    }
    uint32_t position = 0;
    for (uint32_t i = 0; i < self->entry_count; i++) {
        position = is_selected(self, &self->entries[i]) ? i : position;
    }
    browser_select(self, position);
}

void browser_go_to(browser *self, const kind_view *view, kiln_id id) {
    if (!strcasestr(id.text, self->filter)) {
        self->filter[0] = '\0';
        browser_filter(self);
    }
    for (uint32_t i = 0; i < self->entry_count; i++) {
        if (self->entries[i].view == view && self->entries[i].id->hash == id.hash) {
            browser_select(self, i);
        }
    }
}

static void unload(browser *self) {
    free(self->entries);
    kiln_arena_free(&self->arena);
    kiln_release(self->assets);
}

void browser_load(browser *self, const kiln_generation *assets) {
    unload(self);
    self->assets = kiln_retain(assets);
    self->catalogue = kiln_generation_get_catalogue(assets);
    const kiln_contents *contents = kiln_catalogue_get_contents(self->catalogue);
    self->pages = pages_measure(&self->arena, contents);
    size_t most = 1;
    for (kiln_kind kind = 0; kind < KILN_KIND_COUNT; kind++) {
        most += kiln_contents_list(contents, kind).count;
    }
    self->entries = must(calloc(most, sizeof *self->entries));
    browser_filter(self);
}

void browser_free(browser *self) {
    kiln_release(self->flattened);
    unload(self);
    map_state_free(&self->map);
}

/* Returns whether any was still on show. */
static bool age_events(browser *self, double time_ms) {
    bool shown = self->events[0].life_ms > 0;
    for (uint32_t i = 0; i < SHOWN_EVENTS; i++) {
        self->events[i].life_ms -= time_ms;
    }
    return shown;
}

static void play(browser *self, const kiln_sheet_info *sheet, const kiln_clip *clip,
                 double time_ms) {
    kiln_cursor_advance(&self->cursor, clip, time_ms, NULL);
    self->cell = kiln_cursor_cell(&self->cursor, clip);
    kiln_event_search search = {.sheet = sheet, .clip = clip, .cursor = &self->cursor};
    for (kiln_event event; kiln_event_next(&search, &event);) {
        recent_event *newest = self->events;
        memmove(newest + 1, newest, sizeof self->events - sizeof *newest);
        snprintf(newest->name, sizeof newest->name, "%s", event.name.text);
        newest->life_ms = EVENT_LIFE_MS;
    }
}

bool browser_advance(browser *self, double time_ms) {
    const kiln_map_info *map = browser_get_map(self);
    if (map) {
        return map_state_advance(&self->map, map, self->catalogue, time_ms);
    }
    const kiln_sheet_info *sheet = browser_get_sheet(self);
    const kiln_clip *clip = browser_get_clip(self);
    time_ms = clip && self->paused ? 0 : time_ms;
    bool fading = age_events(self, time_ms);
    if (clip) {
        play(self, sheet, clip, time_ms);
    } else if (sheet && self->cell >= kiln_sheet_cell_count(sheet)) {
        self->cell = 0; /* a reload has shrunk the sheet */
    }
    return clip ? !self->paused && (fading || !self->cursor.finished) : fading;
}

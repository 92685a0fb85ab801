#include "cmd/kilnview/browser.h"

#include "compiler/support/text.h"
#include "runtime/format/record.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum {
    PAGE_ROWS = 20
};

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
    self->fitted |= !is_selected(self, chosen);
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

static void list_entries(browser *self) {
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

void browser_load(browser *self, const kiln_generation *assets) {
    browser_free(self);
    self->assets = kiln_retain(assets);
    self->catalogue = kiln_generation_get_catalogue(assets);
    size_t most = 1;
    for (kiln_kind kind = 0; kind < KILN_KIND_COUNT; kind++) {
        most += kiln_contents_list(kiln_catalogue_get_contents(self->catalogue), kind).count;
    }
    self->entries = must(calloc(most, sizeof *self->entries));
    list_entries(self);
}

void browser_free(browser *self) {
    free(self->entries);
    kiln_release(self->assets);
}

static void move_selection(browser *self, int64_t rows) {
    int64_t position = self->position + rows, last = (int64_t)self->entry_count - 1;
    position = position > last ? last : position;
    browser_select(self, position < 0 ? 0 : (uint32_t)position);
}

static void step_cell(browser *self, bool forward) {
    const kiln_sheet_info *sheet = browser_get_sheet(self);
    if (sheet) {
        uint32_t count = sheet->grid.rows * sheet->grid.columns;
        browser_show_cell(self, (self->cell + (forward ? 1 : count - 1)) % count);
    }
}

static void step_clip(browser *self, bool forward) {
    const kiln_sheet_info *sheet = browser_get_sheet(self);
    uint32_t count = sheet ? sheet->clip_count : 0;
    if (self->clip < count) {
        browser_play_clip(self, (self->clip + (forward ? 1 : count - 1)) % count);
    } else if (count) {
        browser_play_clip(self, forward ? 0 : count - 1);
    }
}

static void add_to_filter(browser *self, int character) {
    utf8proc_uint8_t bytes[5] = {0};
    size_t size = (size_t)utf8proc_encode_char(character, bytes) + 1;
    size_t length = strlen(self->filter);
    if (length + size <= sizeof self->filter) {
        memcpy(self->filter + length, bytes, size);
        list_entries(self);
    }
}

static void erase_from_filter(browser *self) {
    size_t length = strlen(self->filter);
    while (length > 0 && utf8_continues(self->filter[--length])) {
    }
    self->filter[length] = '\0';
    list_entries(self);
}

static void toggle_playing(browser *self) {
    if (!browser_get_clip(self)) {
        step_clip(self, true);
    } else if (self->cursor.finished) {
        browser_play_clip(self, self->clip);
    } else {
        self->paused = !self->paused;
    }
}

/* By character, so that they work on any keyboard layout. */
static void press_character(browser *self, int character) {
    switch (character) {
    case '/':
        self->typing = true;
        break;
    case ' ':
        toggle_playing(self);
        break;
    case '+':
    case '=':
        self->zoom_steps++;
        break;
    case '-':
        self->zoom_steps--;
        break;
    case ',':
    case '.':
        step_clip(self, character == '.');
        break;
    case 'f':
        self->fitted = true;
        break;
    case 'g':
        self->grid = !self->grid;
        break;
    case 'p':
        self->pivot = !self->pivot;
        break;
    case 'b':
        self->light = !self->light;
        break;
    case 'q':
        self->quit = true;
        break;
    default:
        break;
    }
}

static void press_key(browser *self, int key) {
    switch (key) {
    case GLFW_KEY_UP:
    case GLFW_KEY_DOWN:
        move_selection(self, key == GLFW_KEY_UP ? -1 : 1);
        break;
    case GLFW_KEY_PAGE_UP:
    case GLFW_KEY_PAGE_DOWN:
        move_selection(self, key == GLFW_KEY_PAGE_UP ? -PAGE_ROWS : PAGE_ROWS);
        break;
    case GLFW_KEY_HOME:
    case GLFW_KEY_END:
        move_selection(self, key == GLFW_KEY_HOME ? INT32_MIN : INT32_MAX);
        break;
    case GLFW_KEY_LEFT:
    case GLFW_KEY_RIGHT:
        step_cell(self, key == GLFW_KEY_RIGHT);
        break;
    case GLFW_KEY_BACKSPACE:
        erase_from_filter(self);
        break;
    case GLFW_KEY_ESCAPE:
        self->filter[0] = '\0';
        self->typing = false;
        list_entries(self);
        break;
    case GLFW_KEY_ENTER:
        self->typing = false;
        browser_select(self, self->position);
        break;
    default:
        break;
    }
}

void browser_handle_key(browser *self, const host_event *event) {
    if (event->kind == HOST_KEY) {
        press_key(self, event->code);
    } else if (event->kind == HOST_TEXT && self->typing) {
        add_to_filter(self, event->code);
    } else if (event->kind == HOST_TEXT) {
        press_character(self, event->code);
    }
}

bool browser_advance(browser *self, double time_ms) {
    const kiln_sheet_info *sheet = browser_get_sheet(self);
    const kiln_clip *clip = browser_get_clip(self);
    if (clip) {
        kiln_cursor_advance(&self->cursor, clip, self->paused ? 0 : time_ms, NULL);
        self->cell = kiln_cursor_cell(&self->cursor, clip);
    } else if (sheet && self->cell >= sheet->grid.rows * sheet->grid.columns) {
        self->cell = 0; /* a reload has shrunk the grid */
    }
    return clip && !self->paused && !self->cursor.finished;
}

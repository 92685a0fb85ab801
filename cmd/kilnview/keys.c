/* What each key does. */
#include "cmd/kilnview/browser.h"

#include "compiler/support/text.h"

#include <string.h>
#include <utf8proc.h>

enum {
    PAGE_ROWS = 20
};

static void move_selection(browser *self, int64_t rows) {
    int64_t position = self->position + rows, last = (int64_t)self->entry_count - 1;
    position = position > last ? last : position;
    browser_select(self, position < 0 ? 0 : (uint32_t)position);
}

static void step_cell(browser *self, bool forward) {
    const kiln_sheet_info *sheet = browser_get_sheet(self);
    if (sheet) {
        uint32_t count = kiln_sheet_cell_count(sheet);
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
        browser_filter(self);
    }
}

static void erase_from_filter(browser *self) {
    size_t length = strlen(self->filter);
    while (length > 0 && utf8_continues(self->filter[--length])) {
    }
    self->filter[length] = '\0';
    browser_filter(self);
}

static void toggle_playing(browser *self) {
    if (browser_get_map(self)) {
        self->map.paused = !self->map.paused;
    } else if (!browser_get_clip(self)) {
        step_clip(self, true);
    } else if (self->cursor.finished) {
        browser_play_clip(self, self->clip);
    } else {
        self->paused = !self->paused;
    }
}

static void go_to_page(browser *self) {
    const kiln_sheet_info *sheet = browser_get_sheet(self);
    kiln_cell cell;
    if (sheet && kiln_sheet_cell(sheet, self->cell, &cell, NULL)) {
        browser_go_to(self, &image_view, cell.image);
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
    case 'o':
        self->outlines = !self->outlines;
        break;
    case 'c':
        self->colliders = !self->colliders;
        break;
    case 'x':
        self->map.no_parallax = !self->map.no_parallax;
        break;
    case 'a':
        go_to_page(self);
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
        browser_filter(self);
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

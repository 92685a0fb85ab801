/* A small immediate-mode interface, drawn with Kiln. Units count from the window's top left, and
 * each is `scale` pixels a side. Colours are 0xRRGGBBAA. */
#ifndef CMD_KILNVIEW_UI_UI_H
#define CMD_KILNVIEW_UI_UI_H

#include "host/host.h"
#include "runtime/base/error.h"

#include <kiln/kiln.h>

#define COLOR_CANVAS 0x16171DFFu
#define COLOR_PANEL 0x20222BFFu
#define COLOR_RAISED 0x2E313EFFu
#define COLOR_TEXT 0xE4E2DCFFu
#define COLOR_FAINT 0x8B8FA3FFu
#define COLOR_ACCENT 0xF09A52FFu
#define COLOR_ERROR 0xFF6B6BFFu

#define UI_ROW 22.0f     /* the height of a line of text */
#define UI_HEADING 26.0f /* and of a list's heading */
#define UI_GAP 10.0f     /* between an edge and its text */

void unpack_color(uint32_t color, float rgba[4]);
uint32_t with_alpha(uint32_t color, float alpha);
/* One of a few bright colours, which tell boxes or classes apart. */
uint32_t color_of_mark(uint64_t number);

typedef struct box {
    float x, y, width, height;
} box;

/* Each takes a strip off one side of `rest`, and returns it. */
box cut_left(box *rest, float width);
box cut_right(box *rest, float width);
box cut_top(box *rest, float height);
box cut_bottom(box *rest, float height);
box inset(box outer, float x, float y);

typedef struct pointer {
    float x, y; /* it waits at a click until that has been drawn, however slow the frame */
    float latest_x, latest_y;
    bool held;
    float pressed_x, pressed_y;
    /* Since the last frame. */
    bool clicked; /* released near where it was pressed */
    float drag_x, drag_y;
    float wheel;
} pointer;

typedef struct ui {
    kiln_device *device;
    kiln_library *library;                    /* of the font */
    const kiln_font *small_font, *large_font; /* the second is twice the size */
    uint32_t scale;                           /* the caller may set it between frames */
    kiln_texture *checks;
    kiln_sampler *nearest;
    pointer pointer;
    kiln_camera camera;
    kiln_pass *pass;
    kiln_clip_region clip;
    kiln_error error; /* a draw that fails leaves its error here, for ui_end */
} ui;

/* Call ui_close even if it fails. */
bool ui_open(ui *self, kiln_device *device, kiln_error *error);
void ui_close(ui *self);

void ui_track_pointer(ui *self, const host_event *event);

/* Starts a frame, and gives the whole window. */
bool ui_begin(ui *self, kiln_frame *frame, host_size size, box *window, kiln_error *error);
/* Plays it. */
bool ui_end(ui *self, kiln_frame *frame, kiln_error *error);

/* Later draws touch only `area`. */
void ui_clip(ui *self, box area);
bool box_contains(box area, float x, float y);
bool boxes_overlap(box a, box b);
kiln_rect ui_to_pixels(const ui *self, box area);
bool ui_is_over(const ui *self, box area);

void ui_fill(ui *self, box area, uint32_t color);
void ui_outline(ui *self, box area, uint32_t color);
/* The pattern that stands for transparency. */
void ui_checks(ui *self, box area, bool light);
/* `area` has the shape of `part`. */
void ui_image(ui *self, const kiln_texture *texture, kiln_rect part, box area);
void ui_line(ui *self, kiln_point from, kiln_point to, uint32_t color);
void ui_cross(ui *self, float x, float y, uint32_t color);

/* One line, centred in the area's height. What is too long loses its start, since the end of a
 * path or an ID says the most. */
KILN_PRINTF(4) void ui_label(ui *self, box area, uint32_t color, const char *format, ...);
/* A label that can be read over any picture, and the place for one with its bottom left at (x, y).
 */
void ui_tag(ui *self, box area, uint32_t color, const char *text);
box ui_place_tag(const ui *self, float x, float y, const char *text);
float ui_measure(const ui *self, const char *text);
/* Wraps `text` to the width of `rest`, and cuts what it uses off the top. With a colour of 0 it
 * only cuts. Returns whether it all fitted. */
bool ui_paragraph(ui *self, box *rest, uint32_t color, const char *text);

/* At the right of `area`, which shows `shown` of `total` from `first`. Nothing if all of it fits.
 */
void ui_scroll_bar(ui *self, box area, float first, float shown, float total);

/* Rows that scroll. `first` is the caller's to keep. */
typedef struct list {
    box area;
    uint32_t count;
    uint32_t selected; /* or beyond `count`, for none */
    float *first;
    bool reveal; /* scroll to the selected row */
    void (*draw_row)(ui *ui, const void *user, uint32_t row, box area);
    const void *user;
} list;

/* Returns whether a row was clicked, and then sets `selected`. */
bool ui_list(ui *self, list *list);

#endif

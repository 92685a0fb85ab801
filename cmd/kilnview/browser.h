/* What the window shows, and how keys change it. It holds IDs, so it follows reloads. */
#ifndef CMD_KILNVIEW_BROWSER_H
#define CMD_KILNVIEW_BROWSER_H

#include "cmd/kilnview/kind.h"
#include "cmd/kilnview/map_state.h"
#include "compiler/inspect/pages.h"

typedef struct entry {
    const kind_view *view;
    const kiln_id *id; /* which is the start of the asset's info */
} entry;

#define NO_CLIP UINT32_MAX

enum {
    SHOWN_EVENTS = 4
};
#define EVENT_LIFE_MS 900

/* An event that the clip has just passed. */
typedef struct recent_event {
    char name[64];
    double life_ms; /* that it has left */
} recent_event;

struct browser {
    const kiln_generation *assets;
    const kiln_catalogue *catalogue; /* of `assets` */
    kiln_arena arena;                /* of `pages` */
    page_uses pages;
    entry *entries; /* those that pass the filter */
    uint32_t entry_count;
    uint32_t position; /* of the selected one */
    /* The selection, as hashes: an ID's text goes with its generation. */
    const kind_view *view;
    uint64_t selected;
    uint64_t sheet;      /* on show */
    uint64_t last_sheet; /* that was selected */

    char filter[128];
    bool typing; /* text goes to the filter */
    uint32_t cell;
    uint32_t clip; /* a position in the sheet's clips, or NO_CLIP */
    kiln_cursor cursor;
    bool paused;
    recent_event events[SHOWN_EVENTS]; /* the newest first */
    map_state map;
    kiln_texture *flattened; /* the layers that were shown last, or NULL */
    uint64_t flattened_hash;

    bool fitted;        /* the zoom follows the window's size */
    float zoom;         /* window pixels to a texel */
    float pan_x, pan_y; /* of the picture's centre from the canvas's */
    float zoom_steps;   /* asked for by key, and not yet applied */
    bool grid, pivot, outlines, colliders, light;
    float first_entry, first_clip;
    float facts_scroll, facts_height;
    bool reveal; /* the selection has moved since the last frame */
    bool quit;
};

/* Lists `assets`, keeping the selection where it still exists. */
void browser_load(browser *self, const kiln_generation *assets);
void browser_free(browser *self);

/* NULL if nothing is listed. */
const entry *browser_get_entry(const browser *self);
/* The sheet on show and its playing clip. Either may be NULL. */
const kiln_sheet_info *browser_get_sheet(const browser *self);
const kiln_clip *browser_get_clip(const browser *self);
/* NULL unless a map is selected. */
const kiln_map_info *browser_get_map(const browser *self);
/* NULL unless the image is a page of an atlas. */
const page_use *browser_find_page(const browser *self, const kiln_image_info *image);

void browser_select(browser *self, uint32_t position);
/* Clears the filter if it hides that asset. */
void browser_go_to(browser *self, const kind_view *view, kiln_id id);
void browser_show_cell(browser *self, uint32_t cell);
void browser_play_clip(browser *self, uint32_t clip);

/* Lists the assets again, after `filter` has changed. */
void browser_filter(browser *self);

void browser_handle_key(browser *self, const host_event *event);
/* Returns whether anything is moving. */
bool browser_advance(browser *self, double time_ms);

/* The three parts of the window, in sidebar.c, canvas.c and inspector.c. */
void draw_sidebar(browser *self, ui *ui, box area);
void draw_canvas(browser *self, ui *ui, box area);
void draw_inspector(browser *self, ui *ui, box area);

/* Parts of the inspector, in sheet_facts.c, map_facts.c and preview.c. */
void describe_sheet(const browser *self, ui *ui, box *rest, const void *info);
void describe_map(const browser *self, ui *ui, box *rest, const void *info);
void draw_preview(const browser *self, ui *ui, const kiln_sheet_info *sheet, box *rest);
void draw_layers(browser *self, ui *ui, const kiln_map_info *map, box area);

/* For the kinds' views. What failed to load is left out, and the window shows why. */

/* Applies the pointer to the zoom and pan, and returns where a picture of this size goes. */
box canvas_place(browser *self, const ui *ui, box canvas, float width, float height);
/* The same, for a picture that costs too much below some zoom. */
box canvas_place_at_least(browser *self, const ui *ui, box canvas, float width, float height,
                          float least_zoom);
bool canvas_draw_image(browser *self, ui *ui, box canvas, kiln_id image, box *picture);
bool canvas_draw_texture(browser *self, ui *ui, box canvas, const kiln_texture *texture,
                         box *picture);
void canvas_say(ui *ui, box canvas, const char *text);
/* Labels the next row, and returns the place for its value. */
box inspector_row(ui *ui, box *rest, const char *name);
/* A row for each, and for what is within it. */
void inspector_properties(ui *ui, box *rest, kiln_properties properties);
/* The same, after the class if there is one. */
void inspector_class(ui *ui, box *rest, kiln_id class_name, kiln_properties properties);
/* Starts the facts of one part of an asset. */
void inspector_section(ui *ui, box *rest, uint32_t color, const char *noun, const char *name);

#endif

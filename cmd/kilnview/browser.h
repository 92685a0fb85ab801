/* What the window shows, and how keys change it. It holds IDs, so it follows reloads. */
#ifndef CMD_KILNVIEW_BROWSER_H
#define CMD_KILNVIEW_BROWSER_H

#include "cmd/kilnview/ui.h"

typedef enum entry_kind {
    ENTRY_SPRITE,
    ENTRY_TILESET,
    ENTRY_FONT,
    ENTRY_MATERIAL,
    ENTRY_IMAGE,
} entry_kind;

typedef struct entry {
    entry_kind kind;
    kiln_id id;
} entry;

#define NO_CLIP UINT32_MAX

typedef struct browser {
    const kiln_generation *assets;
    const kiln_catalogue *catalogue; /* of `assets` */
    entry *entries;                  /* those that pass the filter */
    uint32_t entry_count;
    uint32_t position; /* of the selected one */
    /* The selection, as hashes: an ID's text goes with its generation. */
    entry_kind kind;
    uint64_t selected;
    uint64_t sheet; /* on show */
    uint64_t model; /* the sheet that materials are shown on */

    char filter[128];
    bool typing; /* text goes to the filter */
    uint32_t cell;
    uint32_t clip; /* a position in the sheet's clips, or NO_CLIP */
    kiln_cursor cursor;
    bool paused;

    bool fitted;        /* the zoom follows the window's size */
    float zoom;         /* window pixels to a texel */
    float pan_x, pan_y; /* of the picture's centre from the stage's */
    float zoom_steps;   /* asked for by key, and not yet applied */
    bool grid, pivot, light;
    float first_entry, first_clip;
    bool reveal; /* the selection has moved since the last frame */
    bool quit;
} browser;

/* Lists `assets`, keeping the selection where it still exists. False if memory runs out. */
bool browser_load(browser *self, const kiln_generation *assets);
void browser_free(browser *self);

/* NULL if nothing is listed. */
const entry *browser_get_entry(const browser *self);
/* The sheet on show and its playing clip. Either may be NULL. */
const kiln_sheet_info *browser_get_sheet(const browser *self);
const kiln_clip *browser_get_clip(const browser *self);

void browser_select(browser *self, uint32_t position);
void browser_show_cell(browser *self, uint32_t cell);
void browser_play_clip(browser *self, uint32_t clip);

void browser_handle_key(browser *self, const host_event *event);
/* Returns whether a clip is moving. */
bool browser_advance(browser *self, double time_ms);

/* The three parts of the window, in sidebar.c, stage.c and inspector.c. */
void draw_sidebar(browser *self, ui *ui, box area);
void draw_stage(browser *self, ui *ui, box area);
void draw_inspector(browser *self, ui *ui, box area);

#endif

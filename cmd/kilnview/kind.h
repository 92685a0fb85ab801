/* How the viewer shows each kind of asset. kinds.c lists them. */
#ifndef CMD_KILNVIEW_KIND_H
#define CMD_KILNVIEW_KIND_H

#include "cmd/kilnview/ui/ui.h"
#include "cmd/kilnview/viewer.h"

typedef struct browser browser;
typedef struct capture capture;

typedef struct badge {
    const char *noun;
    uint32_t color;
} badge;

/* The sheet whose cells and clips the window offers while an asset is selected. */
typedef enum sheet_choice {
    NO_SHEET,
    OWN_SHEET,
    LAST_SHEET, /* the one that was selected last */
} sheet_choice;

/* Below, `info` is the kind's kiln_*_info. */
typedef struct kind_view {
    kiln_kind kind;
    /* In the window. A kind that is not listed has NULL for all three functions. */
    sheet_choice sheet;
    badge (*choose_badge)(const void *info);
    void (*draw)(browser *self, ui *ui, box canvas, const void *info);
    void (*describe)(const browser *self, ui *ui, box *rest, const void *info);
    /* Draws what --headless saves, or is NULL. */
    bool (*take_picture)(capture *shot, const kiln_generation *assets, const void *info,
                         kiln_error *error);
} kind_view;

/* An initialiser that fails to compile unless it states every member. */
#define KIND_VIEW(a, b, c, d, e, f)                                                                \
    { a, b, c, d, e, f }

extern const kind_view sheet_view, map_view, font_view, material_view, image_view;

/* One for each kiln_kind, in the order of the window's list. */
extern const kind_view *const kind_views[];

#endif

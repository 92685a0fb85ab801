/* A library under test: a real context, a device whose GL objects and memory are counted, a folder
 * for catalogues, and a record of the callbacks. */
#ifndef TESTS_RUNTIME_LIBRARY_RIG_H
#define TESTS_RUNTIME_LIBRARY_RIG_H

#include "tests/runtime/library/game.h"
#include "tests/support/gl_spy.h"
#include "tests/support/gpu.h"

typedef struct library_rig {
    scratch folder;
    const char *path; /* of "game.kcat" in it */
    allocations memory;
    gpu *gpu;
    kiln_device *device; /* the gpu's */
    kiln_library *library;
    const kiln_generation *assets; /* as of the last call below */
    int published, refused;        /* counts of the callbacks */
    kiln_error refusal;            /* the last one */
} library_rig;

extern library_rig rig;

/* A test with a new device and no library. It fails if it leaves memory or GL objects behind. */
#define RIG_TEST(name) cmocka_unit_test_setup_teardown(name, rig_set_up, rig_tear_down)
int rig_set_up(void **state);
int rig_tear_down(void **state);

/* `options` with the rig's device, allocator and callbacks, and its path if they have no layers. */
kiln_library_options rig_options(kiln_library_options options);
/* Makes the rig's library with exactly these options, in place of any other. */
void rig_create(kiln_library_options options);
/* Saves `first`, and makes a library of it. */
void rig_start(game *first, kiln_library_options options);

/* Replaces a file of the folder by a rename, and returns its path. */
const char *rig_save_file(const char *name, catalogue_file file);
void rig_save(game *next);

/* These finish the library's requests, and expect a success or a refusal. */
void rig_finish(void);
void rig_finish_refused(kiln_code code);
void rig_reload(game *next);
void rig_reload_refused(game *next, kiln_code code);

/* Updates once a millisecond until `condition` holds. */
#define rig_update_until(condition)                                                                \
    for (int waited_ = 0; rig_update(waited_++, #condition), !(condition);) {                      \
    }
void rig_update(int waited_ms, const char *awaited);

/* The current generation's. */
const kiln_catalogue *rig_catalogue(void);

/* Of the current generation, such as "+image a.png, ~sheet x:y". The signs are + added, ~ changed,
 * - removed, > acquired and < released. */
const char *rig_changes(void);

/* A frame that draws a cell over the whole of a 4 by 4 screen. */
kiln_frame *rig_record(const kiln_sheet *sheet, const kiln_material *material);
/* Plays and destroys it, and returns a pixel as 0xRRGGBBAA. */
uint32_t rig_play(kiln_frame *frame);
/* Both, for a sheet of the current generation. */
uint32_t rig_color_of(const char *sheet);

#endif

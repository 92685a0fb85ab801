/* The loop that the examples share: a window or none, a device, a catalogue and a frame.
 *
 *     example app;
 *     bool running = example_start(&app, count, words, &(example_options){.summary = "...\n"});
 *     while (running && example_next_frame(&app)) {
 *         // draw fills app.frame from app.assets, and reports to &app.error
 *         running = draw(&app) || example_carry_on(&app);
 *     }
 *     return example_finish(&app);
 *
 * In a window, the catalogue is watched. Headless there are two frames, at time 0 and at the moment
 * of the screenshot, so that the scene is the same on every run. */
#ifndef EXAMPLES_SUPPORT_EXAMPLE_H
#define EXAMPLES_SUPPORT_EXAMPLE_H

#include "examples/support/command.h"
#include "host/host.h"

#include <kiln/kiln.h>

typedef struct example {
    example_command command;
    bool recovers;
    host *host;
    kiln_device *device;
    kiln_library *library;
    kiln_error error;    /* if it holds one at the end, the example has failed */
    kiln_error reported; /* by example_carry_on */
    /* For the present frame. */
    const kiln_generation *assets;
    kiln_frame *frame;  /* empty; the next example_next_frame plays it */
    kiln_camera camera; /* 2D unless the example changes it, and of the screen's size */
    double time_ms;
    double step_ms;  /* since the frame before */
    uint64_t number; /* from 1 */
    double started;
} example;

/* Loads `assets` too. Call example_finish even if it fails. */
bool example_start(example *app, int count, char **words, const example_options *options);

/* Shows the frame before, and readies the next. False when it is time to stop. */
bool example_next_frame(example *app);

/* For a draw that failed. A reload may have taken its asset away, and the next may bring it back,
 * so in a window this reports the error, unless it just has, and returns true. */
bool example_carry_on(example *app);

/* Whether the key went down since the frame before. */
bool example_was_pressed(const example *app, int key);

/* Frees everything, prints the error if there is one, and returns the exit status. */
int example_finish(example *app);

#endif

/* kilnview's two modes, and what they share. */
#ifndef CMD_KILNVIEW_VIEWER_H
#define CMD_KILNVIEW_VIEWER_H

#include "cmd/common/program.h"
#include "host/host.h"

#include <kiln/kiln.h>

typedef struct viewer {
    /* The command line. */
    const invocation *call; /* its operands are the layers */
    bool watch;
    bool headless;
    uint32_t scale; /* or 0, for the display's */
    kiln_id asset;
    uint32_t cell;
    kiln_id material;
    const char *text; /* or NULL */
    uint32_t width;   /* that it wraps to, or 0 */
    const char *screenshot;
    /* What main opens for either mode. */
    host *host;
    kiln_device *device;
    kiln_frame *frame;
} viewer;

bool run_headless(const viewer *viewer, kiln_error *error);
bool run_window(const viewer *viewer, kiln_error *error);

/* Makes a library with the rest of `options`, and loads the command line's files. `library` is set
 * before any callback runs, and is the caller's to destroy even if this fails. */
bool viewer_open_library(const viewer *viewer, kiln_library_options options, kiln_library **library,
                         kiln_error *error);

#endif

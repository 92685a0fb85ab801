/* A 2D game's screen: its own resolution, fitted into any window, and a camera that follows a
 * point. A window's pixels are its framebuffer's, from the top left, as a mouse gives them. */
#ifndef KILN_SCREEN_H
#define KILN_SCREEN_H

#include <kiln/frame.h>

typedef enum kiln_fit {
    KILN_FIT_WHOLE,  /* the largest whole scale, with bars; a window that is too small shrinks it */
    KILN_FIT_ANY,    /* the largest scale, with bars on two sides at most */
    KILN_FIT_EXPAND, /* as KILN_FIT_WHOLE, with more of the world in place of the bars */
} kiln_fit;

typedef struct kiln_screen_options {
    uint32_t window_width, window_height;
    uint32_t width, height; /* the game's resolution; zeroed, the window's */
    kiln_fit fit;
    float bar_color[3];

    const kiln_point *center; /* of the world; NULL puts its origin at the bottom left, for a HUD */
    float zoom;               /* the game's pixels to a unit; 0 is 1 */
    float rotation;           /* of the camera: radians, counter-clockwise */
    /* The camera shows nothing beyond these, and centres a level that is too small to fill it. An
     * axis whose two limits are equal has none. */
    float left, bottom, right, top;
    bool coarse; /* the camera moves by the game's pixels, and not by the window's */
} kiln_screen_options;

/* A plain value: make one each frame. */
typedef struct kiln_screen {
    kiln_camera camera;
    kiln_rect viewport; /* the picture, in the window */
    float scale;        /* the window's pixels to one of the game's */
    float bar_color[3];
} kiln_screen;

/* Any window will do, even one of no size. */
KILN_API kiln_screen kiln_screen_of(const kiln_screen_options *options);

/* kiln_frame_begin_pass, with the screen's camera and viewport. A clear of the whole target's
 * colour fills the picture, and gives the bars theirs. */
KILN_API kiln_pass *kiln_frame_begin_screen(kiln_frame *frame, const kiln_screen *screen,
                                            const kiln_pass_options *options, kiln_error *error);

/* Between the window and the world. Points on the bars, or beyond the window, convert too. */
KILN_API kiln_point kiln_screen_to_world(const kiln_screen *screen, float x, float y);
KILN_API kiln_point kiln_screen_from_world(const kiln_screen *screen, float x, float y);

#endif

/* A private X server, for driving real windows and looking at them. It has no window manager, so a
 * window opens at the screen's top left, and has the keyboard while the pointer is over it. */
#ifndef TESTS_SUPPORT_DISPLAY_H
#define TESTS_SUPPORT_DISPLAY_H

#include "tests/support/process.h"

/* A cmocka group's set-up and tear-down. Programs started between them use this display. */
int display_start(void **state);
int display_stop(void **state);

/* Runs xdotool: display_send("key", "Down"). */
#define display_send(...) assert_status(run_program("xdotool", __VA_ARGS__), 0)

/* Waits until from `least` to `most` of the screen's pixels have the colour 0xRRGGBB, and returns
 * how many. Fails the test if that never happens, or if `program` ends first. */
int display_expect_color(process *program, uint32_t color, int least, int most);

/* The same, until at most `most` pixels of a PNG differ by more than 1 in 255 from the screen's top
 * left. */
void display_expect_picture(process *program, const char *path, int most);

/* The same, until something is drawn, and until nothing is. */
void display_expect_window(process *program);
void display_expect_no_window(void);

#endif

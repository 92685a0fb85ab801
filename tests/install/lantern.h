/* The game of docs/tutorial.md as it is after step 5, for each way of getting Kiln. Running it
 * needs tests/support/display.h. */
#ifndef TESTS_INSTALL_LANTERN_H
#define TESTS_INSTALL_LANTERN_H

#include "tests/support/process.h"
#include "tests/support/scratch.h"

/* Saves game.c, and adds to the assets/ that `manifestc init` has written. */
void lantern_write(scratch folder);

/* It must show the tutorial's picture, and end at Escape. */
void lantern_play(command game);

#endif

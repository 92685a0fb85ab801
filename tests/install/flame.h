/* The game in fixtures/host, which draws the flame of `manifestc init`. */
#ifndef TESTS_INSTALL_FLAME_H
#define TESTS_INSTALL_FLAME_H

#include "tests/support/scratch.h"

enum {
    FLAME_WIDTH = 12,
    FLAME_HEIGHT = 14,
};

/* Makes host/ in the folder: the game, with its own glad and its assets. */
void flame_write_game(scratch folder);

/* What the game prints if it draws the right picture. */
const char *flame_expected_output(scratch folder);

#endif

/* GL state that a host may leave behind, each piece of which would spoil a picture. */
#ifndef TESTS_SUPPORT_MESS_H
#define TESTS_SUPPORT_MESS_H

#include "tests/support/gpu.h"

void mess_up_pixel_store(const gpu *self);
void mess_up_drawing(const gpu *self);

#endif

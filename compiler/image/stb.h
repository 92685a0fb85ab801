/* stb_image, compiled here so that its memory is zeroed and bounded. */
#ifndef COMPILER_IMAGE_STB_H
#define COMPILER_IMAGE_STB_H

#include <stb_image.h>
#include <stdbool.h>

/* Until the next call on this thread, no buffer may grow past `size` bytes; 0 is no limit. Returns
 * whether one tried to since the last call. */
bool stb_limit_growth(size_t size);

#endif

/* glad's generated loader, under the names that features.h gives it. */
#define GLAD_GL_IMPLEMENTATION
#include "runtime/opengl/features.h"

/* glad's generated loader, under the names that context.h gives it. */
#define GLAD_GL_IMPLEMENTATION
#include "runtime/opengl/context.h"

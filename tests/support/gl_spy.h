/* A proc-address function that stands between a device and the real driver, to count what the
 * device makes and to make that fail. Give gl_spy_get_proc_address to kiln_gl_device_create. */
#ifndef TESTS_SUPPORT_GL_SPY_H
#define TESTS_SUPPORT_GL_SPY_H

#include <kiln/gl.h>

typedef struct gl_counts {
    int made;     /* objects of every kind, deleted ones included */
    int live;     /* those not deleted */
    int textures; /* of those */
    int programs;
    int uploads; /* calls of glTexImage2D for level 0: one a texture, or six a cube */
    int links;
    /* Calls so far that make an object, give it storage, compile or link; failed ones included. */
    int creations;
    /* The call that brings `creations` to this does nothing, and fails as a driver would: with the
     * name 0, GL_OUT_OF_MEMORY, or a false status. 0 for none. */
    int fail_at;
} gl_counts;

/* One for the process, since a proc-address function has no user pointer. GL thread. */
extern gl_counts gl_spy;

kiln_gl_function gl_spy_get_proc_address(const char *name);

#endif

/* libkiln-gl: a device on the host's OpenGL context, which must be 3.3 core or later.
 *
 * Each call sets all the GL state that it depends on, and leaves the host's as it found it, even
 * when it fails. It discards GL errors that are pending, since those cannot be put back. */
#ifndef KILN_GL_H
#define KILN_GL_H

#include <kiln/target.h>

typedef void (*kiln_gl_function)(void);

typedef struct kiln_gl_options {
    kiln_gl_function (*get_proc_address)(const char *name); /* such as glfwGetProcAddress */
    kiln_allocator allocator; /* for the device, and all that is made with it */
    kiln_log log;
    bool unmerged; /* one GL draw for each sprite, with its placement in uniforms: for debugging */
    /* Saves the cost of asking for the host's state. A call then leaves at GL's default whichever
     * it has used of the framebuffer, vertex array, program, sampler objects, active texture unit,
     * scissor test and write masks. Any other state may have changed. */
    bool clobber_state;
} kiln_gl_options;

/* Makes a device for the context that is current. */
KILN_API kiln_device *kiln_gl_device_create(const kiln_gl_options *options, kiln_error *error);

/* The texture's GL name, which stays Kiln's; 0 once its device is gone. */
KILN_API uint32_t kiln_gl_texture_get_name(const kiln_texture *texture);

/* GL thread. Wraps a texture of the host's, which `info` describes. Its own parameters are its
 * default sampling. Kiln never changes or deletes it, and the host keeps it while frames use it. */
KILN_API kiln_texture *kiln_gl_texture_wrap(kiln_device *device, uint32_t name,
                                            const kiln_texture_info *info, kiln_error *error);

/* GL thread. The same for a complete framebuffer of the host's. Wrap it again after changing its
 * attachments, since Kiln refuses draws that sample those it had. */
KILN_API kiln_target *kiln_gl_target_wrap(kiln_device *device, uint32_t framebuffer, uint32_t width,
                                          uint32_t height, kiln_error *error);

#endif

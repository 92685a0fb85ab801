/* What each API has. The rest of the backend asks about a feature, and not about the API. */
#ifndef KILN_OPENGL_FEATURES_H
#define KILN_OPENGL_FEATURES_H

#include <kiln/gl.h>

/* glad's external names, so that a host's own glad does not clash with them. */
#define gladLoadGLContext kiln_glad_load
#define gladLoadGLContextUserPtr kiln_glad_load_with
#define gladLoadGLES2Context kiln_glad_load_es
#define gladLoadGLES2ContextUserPtr kiln_glad_load_es_with
#include <glad/gl.h>

typedef enum kiln_gl_flavor {
    KILN_GL_DESKTOP = 1 << 0,
    KILN_GL_ES = 1 << 1,
    KILN_GL_WEB = 1 << 2,
} kiln_gl_flavor;

/* Where WebGL 2 is stricter than OpenGL ES 3.0, its rule holds for both. */
typedef struct kiln_gl_features {
    kiln_gl_flavor flavor;
    uint32_t shapes;      /* a bit for each kiln_texture_shape */
    uint32_t most_stride; /* of a vertex or an instance */
    bool buffer_textures; /* else quads go in the rows of a 2D texture */
    bool mixed_buffers;   /* one may hold both vertices and indices */
    bool masks_apart;     /* each colour of a target has its own write mask */
    bool swizzles;
    bool bound_outputs; /* the host may place a fragment output */
    bool initialisers;  /* a uniform may have one */
    bool any_read;      /* pixels are read back in any layout, and not only as RGBA */
    bool idle_unbound;  /* a block or a sampler that nothing reads needs nothing bound */
    /* No name is used twice, no draw can read out of bounds, and each question waits for another
     * process. */
    bool sandboxed;

    /* These turn on extensions. */
    uint32_t drawn, filtered;                         /* a bit for each kiln_pixel_format */
    bool blends_floats;                               /* of 32 bits */
    PFNGLGETGRAPHICSRESETSTATUSPROC get_reset_status; /* or NULL */
} kiln_gl_features;

/* OpenGL 3.3 takes only a double, and ES only a float. */
static inline void kiln_gl_set_clear_depth(const GladGLContext *api, GLfloat depth) {
    api->ClearDepthf ? api->ClearDepthf(depth) : api->ClearDepth(depth);
}

/* Loads the functions of the current context, and gives its version as glad does; 0 for none. */
int kiln_gl_load(GladGLContext *api, GLADloadfunc get_proc_address);

/* Of the current context, once it has been loaded. */
kiln_gl_features kiln_gl_find_features(const GladGLContext *api);

#endif

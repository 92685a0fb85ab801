/* What the files of the OpenGL backend share. Each function that takes a resource or a device
 * fills the entry of that name in kiln_backend. */
#ifndef KILN_OPENGL_CONTEXT_H
#define KILN_OPENGL_CONTEXT_H

#include "runtime/materials/draw.h"
#include "runtime/opengl/features.h"

enum {
    KILN_GL_MAX_UNITS = 256,
    KILN_GL_TOKEN_SIZE = 32,
    KILN_GL_IDLE_POINT = KILN_MAX_BLOCKS, /* the binding of the blocks that nothing reads */
};

typedef struct kiln_gl_host kiln_gl_host;

/* A buffer, and what its next upload will fill it with. */
typedef struct kiln_gl_stream {
    GLuint buffer;
    kiln_buffer bytes;
} kiln_gl_stream;

enum {
    KILN_GL_VERTEX_STREAM,
    KILN_GL_BLOCK_STREAM,
    KILN_GL_INDEX_STREAM, /* unless buffers are mixed */
    KILN_GL_QUAD_STREAM,
    KILN_GL_STREAM_COUNT,
};

typedef struct kiln_gl_range {
    size_t offset, size;
} kiln_gl_range;

/* Where the attribute pointers point. */
typedef struct kiln_gl_vertices {
    const kiln_attribute *attributes;
    GLuint buffers[2]; /* per vertex, and per instance */
    size_t offsets[2];
} kiln_gl_vertices;

/* What GL has been told during this playback. All ones, which nothing equals, stands for unknown.
 */
typedef struct kiln_gl_shadow {
    kiln_packed_state state;
    kiln_rect viewport; /* these two from the bottom left */
    kiln_rect scissor;
    uint8_t scissoring;
    uint8_t undrawn; /* a bit for each of the target's colours that is off; never unknown */
    GLuint idle_block;
    GLuint program;
    GLuint elements;
    GLuint textures[KILN_GL_MAX_UNITS];
    GLuint samplers[KILN_GL_MAX_UNITS];
    kiln_gl_vertices vertices;
    kiln_gl_range blocks[KILN_MAX_BLOCKS];
} kiln_gl_shadow;

typedef struct kiln_gl {
    GladGLContext api;
    kiln_gl_features has;
    kiln_device *device;
    bool unmerged;
    char renderer[128];
    GLuint token_shader; /* has `token` as its source, in this context alone */
    char token[KILN_GL_TOKEN_SIZE];
    size_t block_alignment;
    uint32_t most_colors;
    size_t most_quad_bytes; /* of one upload */
    kiln_gl_host *host;     /* its state: see guest.h */

    GLuint vertex_array;
    uint32_t enabled_attributes; /* how many, from location 0 */
    kiln_gl_stream streams[KILN_GL_STREAM_COUNT];
    GLuint quad_texture; /* on the unit after the device's last; a draw's other pages follow */
    GLuint quad_indices;
    GLuint idle_block; /* for the blocks that nothing reads, unless those may be unbound */
    GLuint samplers[2 * KILN_SAMPLING_COUNT]; /* plain and comparing; each made when first needed */

    /* Of what has been staged. */
    kiln_buffer block_ranges; /* in the order that draws bind them */
    kiln_gl_range last_blocks[KILN_MAX_BLOCKS];
    const void *last_mesh;
    kiln_gl_range last_mesh_range;

    uint64_t playback; /* counts them */
    const kiln_target *target;
    uint32_t height;    /* of the target */
    kiln_error failure; /* why a draw of this playback was left out; or zeroed */
    kiln_gl_shadow shadow;
} kiln_gl;

static inline kiln_gl *kiln_gl_of(const void *resource) {
    return ((const kiln_resource *)resource)->device->native;
}

/* A GL call that changes state during playback, counted. */
#define SET(gl, call) ((gl)->device->statistics.state_changes++, (gl)->api.call)

/* So that kiln_gl_enter knows it again. */
bool kiln_gl_mark_context(kiln_gl *gl, kiln_error *error);
bool kiln_gl_enter(kiln_device *device, kiln_error *error);

/* Discards GL's errors, and fails if the context has been lost. Whatever else seems to have gone
 * wrong asks this before it reports itself. */
bool kiln_gl_check_alive(const kiln_gl *gl, kiln_error *error);

/* Fails if GL has an error pending. `doing` goes after "while". */
bool kiln_gl_check(const kiln_gl *gl, const char *doing, kiln_error *error);

/* The same for an object that was just made: GL gives the name 0 for one that it could not make. */
bool kiln_gl_check_made(const kiln_gl *gl, GLuint name, const char *doing, kiln_error *error);

typedef struct kiln_gl_format {
    GLenum internal;
    GLenum layout; /* these two in the caller's memory */
    GLenum type;
} kiln_gl_format;

const kiln_gl_format *kiln_gl_format_of(kiln_pixel_format format);
GLenum kiln_gl_texture_target(kiln_texture_shape shape);

bool kiln_gl_create_texture(kiln_texture *texture, const void *pixels, uint32_t levels,
                            kiln_error *error);
bool kiln_gl_create_sampler(kiln_sampler *sampler, kiln_error *error);
/* The sampler with which a uniform of `type` reads the binding; 0 leaves it to the texture.
 * `instead` replaces the binding's sampling, or is NULL. */
GLuint kiln_gl_find_sampler(kiln_gl *gl, const kiln_binding *binding, kiln_type type,
                            const kiln_sampling *instead);
bool kiln_gl_create_target(kiln_target *target, kiln_error *error);
bool kiln_gl_read_pixels(kiln_device *device, const kiln_target *target, uint32_t width,
                         uint32_t height, void *pixels, kiln_error *error);

void kiln_gl_begin_frame(kiln_device *device);
void kiln_gl_begin_pass(kiln_device *device, const kiln_target *target, uint32_t height);
void kiln_gl_clear(kiln_device *device, const kiln_clear *clear, const kiln_rect *area);
bool kiln_gl_end_frame(kiln_device *device, kiln_error *error);
/* `scissor` may be NULL. */
void kiln_gl_set_state(kiln_gl *gl, const kiln_packed_state *state, kiln_rect viewport,
                       const kiln_rect *scissor);
void kiln_gl_bind_texture(kiln_gl *gl, GLuint unit, GLenum target, GLuint texture, GLuint sampler);

void kiln_gl_draw(kiln_device *device, const kiln_draw *draw);

#endif

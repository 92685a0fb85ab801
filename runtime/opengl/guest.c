#include "runtime/opengl/guest.h"

#include "runtime/base/checked.h"

enum {
    MOST_COPIES = 16, /* of a piece that GL has for each draw buffer, viewport or block */
    MOST_PARTS = 4,
    UNPACK_FLIP_Y_WEBGL = 0x9240,
    UNPACK_PREMULTIPLY_ALPHA_WEBGL = 0x9241,
};

_Static_assert((int)KILN_GL_IDLE_POINT < (int)MOST_COPIES, "each block's binding is remembered");

/* The call that sets a piece of state. */
typedef enum setter {
    SWITCH,
    PIXEL_STORE,
    BUFFER,
    BLOCK,
    FRAMEBUFFER,
    VERTEX_ARRAY,
    PROGRAM,
    ACTIVE_UNIT,
    READ_CLAMP,
    COLOR_MASK,
    BLEND_FACTORS,
    BLEND_EQUATIONS,
    DEPTH_FUNCTION,
    DEPTH_MASK,
    STENCIL_FUNCTION,
    STENCIL_ACTIONS,
    STENCIL_MASK,
    CULL_FACE,
    FRONT_FACE,
    POLYGON_MODE,
    PROVOKING_VERTEX,
    CLIP_CONTROL,
    SCISSOR,
    CLEAR_STENCIL,
    /* These take floats. */
    VIEWPORT,
    DEPTH_RANGE,
    CLEAR_COLOR,
    CLEAR_DEPTH,
} setter;

typedef enum treatment {
    VARIED, /* Kiln sets it as it goes */
    TIDIED, /* the same, but it ends as `usual` where the host's is not restored */
    FIXED,  /* Kiln needs it `usual` */
} treatment;

typedef enum repetition {
    ONCE,
    BY_DRAW_BUFFER,
    BY_BLENDER, /* by draw buffer, from GL 4.0 */
    BY_VIEWPORT,
    BY_BLOCK,
    REPETITION_COUNT,
} repetition;

typedef struct setting {
    double parts[MOST_PARTS]; /* the setter's arguments */
} setting;

typedef struct piece {
    unsigned group;
    setter setter;
    GLenum target;              /* the setter's first argument, if it has such a one */
    GLenum queries[MOST_PARTS]; /* one for each part, or one for all; with none, `target` */
    treatment treatment;
    setting usual;
    repetition repeated;
    kiln_gl_flavor only; /* 0 where every API has it */
} piece;

#define DESKTOP .only = KILN_GL_DESKTOP
#define OFF(name) KILN_GL_DRAWING, SWITCH, name, .treatment = FIXED
#define ON(name) OFF(name), .usual = {{1}}
#define STORE(group, name, value) group, PIXEL_STORE, name, .treatment = FIXED, .usual = {{value}}

/* All that Kiln changes or depends on, but for texture units. It is put back from the last row. */
static const piece pieces[] = {
    {OFF(GL_DITHER)},
    {OFF(GL_FRAMEBUFFER_SRGB), DESKTOP},
    {OFF(GL_RASTERIZER_DISCARD)},
    {OFF(GL_POLYGON_OFFSET_FILL)},
    {OFF(GL_POLYGON_SMOOTH), DESKTOP},
    {OFF(GL_PRIMITIVE_RESTART), DESKTOP},
    {OFF(GL_COLOR_LOGIC_OP), DESKTOP},
    {OFF(GL_DEPTH_CLAMP), DESKTOP},
    {OFF(GL_SAMPLE_ALPHA_TO_COVERAGE)},
    {OFF(GL_SAMPLE_ALPHA_TO_ONE), DESKTOP},
    {OFF(GL_SAMPLE_COVERAGE)},
    {OFF(GL_SAMPLE_MASK), DESKTOP},
    {OFF(GL_CLIP_DISTANCE0), DESKTOP},
    {OFF(GL_CLIP_DISTANCE1), DESKTOP},
    {OFF(GL_CLIP_DISTANCE2), DESKTOP},
    {OFF(GL_CLIP_DISTANCE3), DESKTOP},
    {OFF(GL_CLIP_DISTANCE4), DESKTOP},
    {OFF(GL_CLIP_DISTANCE5), DESKTOP},
    {OFF(GL_CLIP_DISTANCE6), DESKTOP},
    {OFF(GL_CLIP_DISTANCE7), DESKTOP},
    {ON(GL_MULTISAMPLE), DESKTOP},
    {ON(GL_TEXTURE_CUBE_MAP_SEAMLESS), DESKTOP},
    {KILN_GL_DRAWING,
     COLOR_MASK,
     0,
     {GL_COLOR_WRITEMASK},
     FIXED,
     {{1, 1, 1, 1}},
     .repeated = BY_DRAW_BUFFER},
    {KILN_GL_DRAWING, DEPTH_RANGE, 0, {GL_DEPTH_RANGE}, FIXED, {{0, 1}}, .repeated = BY_VIEWPORT},
    {KILN_GL_DRAWING, POLYGON_MODE, GL_POLYGON_MODE, .treatment = FIXED, {{GL_FILL}}, DESKTOP},
    {KILN_GL_DRAWING,
     PROVOKING_VERTEX,
     GL_PROVOKING_VERTEX,
     .treatment = FIXED,
     {{GL_LAST_VERTEX_CONVENTION}},
     DESKTOP},
    {KILN_GL_DRAWING,
     CLIP_CONTROL,
     .queries = {GL_CLIP_ORIGIN, GL_CLIP_DEPTH_MODE},
     FIXED,
     {{GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE}}},

    {KILN_GL_DRAWING, SWITCH, GL_BLEND, .repeated = BY_DRAW_BUFFER},
    {KILN_GL_DRAWING, SWITCH, GL_SCISSOR_TEST, .treatment = TIDIED, .repeated = BY_VIEWPORT},
    {KILN_GL_DRAWING, SWITCH, .target = GL_DEPTH_TEST},
    {KILN_GL_DRAWING, SWITCH, .target = GL_STENCIL_TEST},
    {KILN_GL_DRAWING, SWITCH, .target = GL_CULL_FACE},
    {KILN_GL_DRAWING, BLEND_FACTORS, .repeated = BY_BLENDER,
     .queries = {GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA, GL_BLEND_DST_ALPHA}},
    {KILN_GL_DRAWING, BLEND_EQUATIONS, .repeated = BY_BLENDER,
     .queries = {GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA}},
    {KILN_GL_DRAWING, DEPTH_FUNCTION, .queries = {GL_DEPTH_FUNC}},
    {KILN_GL_DRAWING, DEPTH_MASK, .queries = {GL_DEPTH_WRITEMASK}, TIDIED, {{1}}},
    {KILN_GL_DRAWING, STENCIL_MASK, GL_FRONT, {GL_STENCIL_WRITEMASK}, TIDIED, .usual = {{255}}},
    {KILN_GL_DRAWING, STENCIL_MASK, GL_BACK, {GL_STENCIL_BACK_WRITEMASK}, TIDIED, .usual = {{255}}},
    {KILN_GL_DRAWING, CULL_FACE, .queries = {GL_CULL_FACE_MODE}},
    {KILN_GL_DRAWING, FRONT_FACE, .queries = {GL_FRONT_FACE}},
    {KILN_GL_DRAWING, VIEWPORT, .queries = {GL_VIEWPORT}, .repeated = BY_VIEWPORT},
    {KILN_GL_DRAWING, SCISSOR, .queries = {GL_SCISSOR_BOX}, .repeated = BY_VIEWPORT},
    {KILN_GL_DRAWING, CLEAR_COLOR, .queries = {GL_COLOR_CLEAR_VALUE}},
    {KILN_GL_DRAWING, CLEAR_DEPTH, .queries = {GL_DEPTH_CLEAR_VALUE}},
    {KILN_GL_DRAWING, CLEAR_STENCIL, .queries = {GL_STENCIL_CLEAR_VALUE}},
    {KILN_GL_DRAWING, PROGRAM, .queries = {GL_CURRENT_PROGRAM}, TIDIED},

    /* Apart, since GL tells the reference only while a framebuffer with a stencil is bound. */
    {KILN_GL_STENCIL, STENCIL_FUNCTION, GL_FRONT,
     .queries = {GL_STENCIL_FUNC, GL_STENCIL_REF, GL_STENCIL_VALUE_MASK}},
    {KILN_GL_STENCIL, STENCIL_FUNCTION, GL_BACK,
     .queries = {GL_STENCIL_BACK_FUNC, GL_STENCIL_BACK_REF, GL_STENCIL_BACK_VALUE_MASK}},
    {KILN_GL_STENCIL, STENCIL_ACTIONS, GL_FRONT,
     .queries = {GL_STENCIL_FAIL, GL_STENCIL_PASS_DEPTH_FAIL, GL_STENCIL_PASS_DEPTH_PASS}},
    {KILN_GL_STENCIL, STENCIL_ACTIONS, GL_BACK,
     .queries = {GL_STENCIL_BACK_FAIL, GL_STENCIL_BACK_PASS_DEPTH_FAIL,
                 GL_STENCIL_BACK_PASS_DEPTH_PASS}},

    /* Binding a block also binds the row before it. */
    {KILN_GL_BLOCKS, BUFFER, GL_UNIFORM_BUFFER, .queries = {GL_UNIFORM_BUFFER_BINDING}},
    {KILN_GL_BLOCKS, BLOCK, .repeated = BY_BLOCK,
     .queries = {GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE}},

    {KILN_GL_FRAMEBUFFERS, FRAMEBUFFER, GL_DRAW_FRAMEBUFFER,
     .queries = {GL_DRAW_FRAMEBUFFER_BINDING}, TIDIED},
    {KILN_GL_FRAMEBUFFERS, FRAMEBUFFER, GL_READ_FRAMEBUFFER,
     .queries = {GL_READ_FRAMEBUFFER_BINDING}, TIDIED},

    {KILN_GL_BUFFERS, VERTEX_ARRAY, .queries = {GL_VERTEX_ARRAY_BINDING}, TIDIED},
    {KILN_GL_BUFFERS, BUFFER, GL_ARRAY_BUFFER, .queries = {GL_ARRAY_BUFFER_BINDING}},
    {KILN_GL_BUFFERS, BUFFER, .target = GL_COPY_WRITE_BUFFER},

    {KILN_GL_ACTIVE_UNIT, ACTIVE_UNIT, .queries = {GL_ACTIVE_TEXTURE}, TIDIED, {{GL_TEXTURE0}}},

    {KILN_GL_UNPACKING, BUFFER, GL_PIXEL_UNPACK_BUFFER, .queries = {GL_PIXEL_UNPACK_BUFFER_BINDING},
     FIXED},
    {STORE(KILN_GL_UNPACKING, GL_UNPACK_ALIGNMENT, 1)},
    {STORE(KILN_GL_UNPACKING, GL_UNPACK_SWAP_BYTES, 0), DESKTOP},
    {STORE(KILN_GL_UNPACKING, GL_UNPACK_ROW_LENGTH, 0)},
    {STORE(KILN_GL_UNPACKING, GL_UNPACK_IMAGE_HEIGHT, 0)},
    {STORE(KILN_GL_UNPACKING, GL_UNPACK_SKIP_PIXELS, 0)},
    {STORE(KILN_GL_UNPACKING, GL_UNPACK_SKIP_ROWS, 0)},
    {STORE(KILN_GL_UNPACKING, GL_UNPACK_SKIP_IMAGES, 0)},
    {STORE(KILN_GL_UNPACKING, UNPACK_FLIP_Y_WEBGL, 0), .only = KILN_GL_WEB},
    {STORE(KILN_GL_UNPACKING, UNPACK_PREMULTIPLY_ALPHA_WEBGL, 0), .only = KILN_GL_WEB},

    {KILN_GL_PACKING, BUFFER, GL_PIXEL_PACK_BUFFER, .queries = {GL_PIXEL_PACK_BUFFER_BINDING},
     FIXED},
    {STORE(KILN_GL_PACKING, GL_PACK_ALIGNMENT, 1)},
    {STORE(KILN_GL_PACKING, GL_PACK_SWAP_BYTES, 0), DESKTOP},
    {STORE(KILN_GL_PACKING, GL_PACK_ROW_LENGTH, 0)},
    {STORE(KILN_GL_PACKING, GL_PACK_SKIP_PIXELS, 0)},
    {STORE(KILN_GL_PACKING, GL_PACK_SKIP_ROWS, 0)},
    {KILN_GL_PACKING,
     READ_CLAMP,
     GL_CLAMP_READ_COLOR,
     .treatment = FIXED,
     {{GL_FIXED_ONLY}},
     DESKTOP},
};

/* Each texture target, and what tells its binding. */
static const GLenum texture_targets[][2] = {
    {GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
    {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP},
    {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY},
    {GL_TEXTURE_3D, GL_TEXTURE_BINDING_3D},
    {GL_TEXTURE_1D, GL_TEXTURE_BINDING_1D},
    {GL_TEXTURE_1D_ARRAY, GL_TEXTURE_BINDING_1D_ARRAY},
    {GL_TEXTURE_RECTANGLE, GL_TEXTURE_BINDING_RECTANGLE},
    {GL_TEXTURE_BUFFER, GL_TEXTURE_BINDING_BUFFER},
    {GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_BINDING_2D_MULTISAMPLE},
    {GL_TEXTURE_2D_MULTISAMPLE_ARRAY, GL_TEXTURE_BINDING_2D_MULTISAMPLE_ARRAY},
};

typedef struct host_unit {
    GLenum target; /* 0 unless it is borrowed */
    GLint texture;
    GLint sampler;
} host_unit;

struct kiln_gl_host {
    bool restoring;
    GLuint copies[REPETITION_COUNT];
    unsigned borrowed; /* groups */
    setting found[KILN_COUNT(pieces)][MOST_COPIES];
    host_unit units[KILN_GL_MAX_UNITS];
    GLuint unit_count; /* none after these is borrowed */
};

static GLuint count_copies(const kiln_gl *gl, bool several, GLenum limit) {
    GLint count = 1;
    if (several) {
        gl->api.GetIntegerv(limit, &count);
    }
    return count < MOST_COPIES ? (GLuint)count : MOST_COPIES;
}

bool kiln_gl_meet_host(kiln_gl *gl, bool restoring, kiln_error *error) {
    kiln_gl_host *host = kiln_allocate(&gl->device->allocator, 1, sizeof *host, error);
    if (host) {
        host->restoring = restoring;
        host->copies[ONCE] = 1;
        host->copies[BY_DRAW_BUFFER] = count_copies(gl, gl->has.masks_apart, GL_MAX_DRAW_BUFFERS);
        host->copies[BY_BLENDER] =
            count_copies(gl, gl->api.ARB_draw_buffers_blend, GL_MAX_DRAW_BUFFERS);
        host->copies[BY_VIEWPORT] = count_copies(gl, gl->api.ARB_viewport_array, GL_MAX_VIEWPORTS);
        host->copies[BY_BLOCK] = KILN_MAX_BLOCKS + (gl->has.idle_unbound ? 0u : 1u);
    }
    gl->host = host;
    return host != NULL;
}

static setting query(const GladGLContext *api, const piece *row, GLuint copy) {
    setting found = {{0}};
    if (row->setter == SWITCH) {
        found.parts[0] = copy ? api->IsEnabledi(row->target, copy) : api->IsEnabled(row->target);
        return found;
    }
    GLint integers[MOST_PARTS] = {0};
    GLint64 offsets[MOST_PARTS] = {0};
    GLfloat floats[MOST_PARTS] = {0};
    for (size_t i = 0; i == 0 || (i < MOST_PARTS && row->queries[i]); i++) {
        GLenum name = row->queries[i] ? row->queries[i] : row->target;
        if (row->setter == BLOCK) {
            api->GetInteger64i_v(name, copy, &offsets[i]);
        } else if (row->setter >= VIEWPORT) {
            copy ? api->GetFloati_v(name, copy, floats) : api->GetFloatv(name, floats);
        } else {
            copy ? api->GetIntegeri_v(name, copy, &integers[i])
                 : api->GetIntegerv(name, &integers[i]);
        }
    }
    /* GL may give the polygon mode twice, for the two faces of its older versions. */
    for (size_t i = 0; i < (row->setter == POLYGON_MODE ? 1 : MOST_PARTS); i++) {
        found.parts[i] = integers[i] + (double)offsets[i] + floats[i];
    }
    return found;
}

#define NAME(part) ((GLuint)(int64_t)to->parts[part])
#define NUMBER(part) ((GLint)to->parts[part])
#define REAL(part) ((GLfloat)to->parts[part])
#define FLAG(part) (to->parts[part] != 0)

/* For one copy of a piece that is repeated. */
static void set_copy(const GladGLContext *api, const piece *row, GLuint copy, const setting *to) {
    switch (row->setter) {
    case SWITCH:
        (FLAG(0) ? api->Enablei : api->Disablei)(row->target, copy);
        break;
    case COLOR_MASK:
        api->ColorMaski(copy, FLAG(0), FLAG(1), FLAG(2), FLAG(3));
        break;
    case BLEND_FACTORS:
        api->BlendFuncSeparateiARB(copy, NAME(0), NAME(1), NAME(2), NAME(3));
        break;
    case BLEND_EQUATIONS:
        api->BlendEquationSeparateiARB(copy, NAME(0), NAME(1));
        break;
    case VIEWPORT:
        api->ViewportIndexedf(copy, REAL(0), REAL(1), REAL(2), REAL(3));
        break;
    case SCISSOR:
        api->ScissorIndexed(copy, NUMBER(0), NUMBER(1), NUMBER(2), NUMBER(3));
        break;
    case DEPTH_RANGE:
        api->DepthRangeIndexed(copy, REAL(0), REAL(1));
        break;
    default:
        FLAG(0) && FLAG(2) ? api->BindBufferRange(GL_UNIFORM_BUFFER, copy, NAME(0),
                                                  (GLintptr)to->parts[1], (GLsizeiptr)to->parts[2])
                           : api->BindBufferBase(GL_UNIFORM_BUFFER, copy, NAME(0));
    }
}

/* For all its copies. */
static void set(const GladGLContext *api, const piece *row, const setting *to) {
    /* clang-format off */
    switch (row->setter) {
    case SWITCH: (FLAG(0) ? api->Enable : api->Disable)(row->target); break;
    case PIXEL_STORE: api->PixelStorei(row->target, NUMBER(0)); break;
    case BUFFER: api->BindBuffer(row->target, NAME(0)); break;
    case BLOCK: break;
    case FRAMEBUFFER: api->BindFramebuffer(row->target, NAME(0)); break;
    case VERTEX_ARRAY: api->BindVertexArray(NAME(0)); break;
    /* One that was deleted while in use went when Kiln's took its place. */
    case PROGRAM: api->UseProgram(FLAG(0) && api->IsProgram(NAME(0)) ? NAME(0) : 0); break;
    case ACTIVE_UNIT: api->ActiveTexture(NAME(0)); break;
    case READ_CLAMP: api->ClampColor(row->target, NAME(0)); break;
    case COLOR_MASK: api->ColorMask(FLAG(0), FLAG(1), FLAG(2), FLAG(3)); break;
    case BLEND_FACTORS: api->BlendFuncSeparate(NAME(0), NAME(1), NAME(2), NAME(3)); break;
    case BLEND_EQUATIONS: api->BlendEquationSeparate(NAME(0), NAME(1)); break;
    case DEPTH_FUNCTION: api->DepthFunc(NAME(0)); break;
    case DEPTH_MASK: api->DepthMask(FLAG(0)); break;
    case STENCIL_FUNCTION: api->StencilFuncSeparate(row->target, NAME(0), NUMBER(1), NAME(2)); break;
    case STENCIL_ACTIONS: api->StencilOpSeparate(row->target, NAME(0), NAME(1), NAME(2)); break;
    case STENCIL_MASK: api->StencilMaskSeparate(row->target, NAME(0)); break;
    case CULL_FACE: api->CullFace(NAME(0)); break;
    case FRONT_FACE: api->FrontFace(NAME(0)); break;
    case POLYGON_MODE: api->PolygonMode(GL_FRONT_AND_BACK, NAME(0)); break;
    case PROVOKING_VERTEX: api->ProvokingVertex(NAME(0)); break;
    case CLIP_CONTROL: api->ClipControl(NAME(0), NAME(1)); break;
    case SCISSOR: api->Scissor(NUMBER(0), NUMBER(1), NUMBER(2), NUMBER(3)); break;
    case CLEAR_STENCIL: api->ClearStencil(NUMBER(0)); break;
    case VIEWPORT: api->Viewport(NUMBER(0), NUMBER(1), NUMBER(2), NUMBER(3)); break;
    case DEPTH_RANGE: api->DepthRangef ? api->DepthRangef(REAL(0), REAL(1)) : api->DepthRange(REAL(0), REAL(1)); break;
    case CLEAR_COLOR: api->ClearColor(REAL(0), REAL(1), REAL(2), REAL(3)); break;
    case CLEAR_DEPTH: kiln_gl_set_clear_depth(api, REAL(0)); break;
    }
    /* clang-format on */
}

static bool same(const setting *a, const setting *b) {
    return a->parts[0] == b->parts[0] && a->parts[1] == b->parts[1] && a->parts[2] == b->parts[2] &&
           a->parts[3] == b->parts[3];
}

static bool is_among(const kiln_gl *gl, const piece *row, unsigned groups) {
    return row->group & groups && (!row->only || row->only == gl->has.flavor) &&
           (row->setter != CLIP_CONTROL || gl->api.ARB_clip_control);
}

/* Whether the host has it just as Kiln needs it, so that neither has to set it. */
static bool suits_both(const kiln_gl_host *host, const piece *row) {
    bool suits = host->restoring && row->treatment == FIXED;
    for (GLuint copy = 0; suits && copy < host->copies[row->repeated]; copy++) {
        suits = same(&host->found[row - pieces][copy], &row->usual);
    }
    return suits;
}

void kiln_gl_borrow(const kiln_gl *gl, unsigned groups) {
    kiln_gl_host *host = gl->host;
    groups &= ~host->borrowed;
    host->borrowed |= groups;
    for (const piece *row = pieces; groups && row < pieces + KILN_COUNT(pieces); row++) {
        if (!is_among(gl, row, groups)) {
            continue;
        }
        for (GLuint copy = 0; host->restoring && copy < host->copies[row->repeated]; copy++) {
            host->found[row - pieces][copy] = query(&gl->api, row, copy);
        }
        if (row->treatment == FIXED && !suits_both(host, row)) {
            set(&gl->api, row, &row->usual);
        }
    }
}

static void restore(const kiln_gl *gl, const piece *row) {
    const setting *found = gl->host->found[row - pieces];
    GLuint copies = gl->host->copies[row->repeated];
    set(&gl->api, row, found);
    /* The first too, since only so can a viewport have fractions. */
    for (GLuint copy = 0; copies > 1 && copy < copies; copy++) {
        if (copy == 0 || row->setter == BLOCK || !same(&found[copy], found)) {
            set_copy(&gl->api, row, copy, &found[copy]);
        }
    }
}

void kiln_gl_borrow_unit(const kiln_gl *gl, GLuint unit, GLenum target) {
    const GladGLContext *api = &gl->api;
    kiln_gl_host *host = gl->host;
    host_unit *found = &host->units[unit];
    kiln_gl_borrow(gl, KILN_GL_ACTIVE_UNIT);
    api->ActiveTexture(GL_TEXTURE0 + unit);
    if (host->restoring && found->target != target) {
        /* A unit has one texture borrowed at a time. */
        if (found->target) {
            api->BindTexture(found->target, (GLuint)found->texture);
        } else {
            api->GetIntegerv(GL_SAMPLER_BINDING, &found->sampler);
        }
        for (size_t i = 0; i < KILN_COUNT(texture_targets); i++) {
            if (texture_targets[i][0] == target) {
                api->GetIntegerv(texture_targets[i][1], &found->texture);
            }
        }
    }
    found->target = target;
    host->unit_count = unit < host->unit_count ? host->unit_count : unit + 1;
}

static void give_back_unit(const kiln_gl *gl, GLuint unit) {
    host_unit *found = &gl->host->units[unit];
    if (found->target && gl->host->restoring) {
        gl->api.ActiveTexture(GL_TEXTURE0 + unit);
        gl->api.BindTexture(found->target, (GLuint)found->texture);
    }
    if (found->target) {
        gl->api.BindSampler(unit, (GLuint)found->sampler);
    }
    *found = (host_unit){0};
}

void kiln_gl_give_back(const kiln_gl *gl) {
    kiln_gl_host *host = gl->host;
    while (host->unit_count > 0) {
        give_back_unit(gl, --host->unit_count);
    }
    for (size_t i = KILN_COUNT(pieces); i-- > 0;) {
        const piece *row = &pieces[i];
        if (!is_among(gl, row, host->borrowed) || suits_both(host, row)) {
            continue;
        }
        if (host->restoring) {
            restore(gl, row);
        } else if (row->treatment == TIDIED) {
            set(&gl->api, row, &row->usual);
        }
    }
    host->borrowed = 0;
}

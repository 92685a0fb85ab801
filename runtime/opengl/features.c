#include "runtime/opengl/features.h"

#include "runtime/base/names.h"
#include "runtime/gpu/shapes.h"

#include <string.h>

#define SHAPE(name) (1u << KILN_TEXTURE_##name)
#define FORMAT(name) (1u << KILN_PIXELS_##name)

#define ES_SHAPES (SHAPE(2D) | SHAPE(3D) | SHAPE(CUBE) | SHAPE(2D_ARRAY))
#define HALVES (FORMAT(R16F) | FORMAT(RG16F) | FORMAT(RGBA16F))
#define FLOATS (FORMAT(R32F) | FORMAT(RG32F) | FORMAT(RGBA32F))
#define DEPTHS (FORMAT(DEPTH_STENCIL) | FORMAT(DEPTH32F))

static const kiln_gl_features desktop = {
    KILN_GL_DESKTOP,           .shapes = (1u << KILN_SHAPE_COUNT) - 1,
    .most_stride = UINT32_MAX, .buffer_textures = true,
    .mixed_buffers = true,     .masks_apart = true,
    .swizzles = true,          .bound_outputs = true,
    .initialisers = true,      .any_read = true,
    .idle_unbound = true,      .blends_floats = true,
};
static const kiln_gl_features es = {KILN_GL_ES, ES_SHAPES, .most_stride = 255};
static const kiln_gl_features web = {KILN_GL_WEB, ES_SHAPES, .most_stride = 255, .sandboxed = true};

/* Emscripten's is "OpenGL ES 3.0 (WebGL 2.0 ...)". */
static const kiln_gl_features *identify(PFNGLGETSTRINGPROC get_string) {
    const char *version = get_string ? (const char *)get_string(GL_VERSION) : NULL;
    if (!version || strncmp(version, "OpenGL ES", strlen("OpenGL ES")) != 0) {
        return &desktop;
    }
    return strstr(version, "WebGL") ? &web : &es;
}

int kiln_gl_load(GladGLContext *api, GLADloadfunc get_proc_address) {
    bool is_desktop = identify((PFNGLGETSTRINGPROC)get_proc_address("glGetString")) == &desktop;
    return (is_desktop ? kiln_glad_load : kiln_glad_load_es)(api, get_proc_address);
}

static uint32_t unless(int extension, uint32_t formats) {
    return extension ? 0 : formats;
}

kiln_gl_features kiln_gl_find_features(const GladGLContext *api) {
    kiln_gl_features has = *identify(api->GetString);
    has.drawn = has.filtered = (1u << kiln_pixel_format_names.count) - 1;
    if (has.flavor == KILN_GL_DESKTOP) {
        has.get_reset_status = api->GetGraphicsResetStatusARB;
        return has;
    }
    has.drawn &= ~unless(api->EXT_color_buffer_float, FLOATS | FORMAT(R11G11B10F));
    has.drawn &= ~unless(api->EXT_color_buffer_float || api->EXT_color_buffer_half_float, HALVES);
    has.blends_floats = api->EXT_float_blend;
    has.filtered &= ~(DEPTHS | unless(api->OES_texture_float_linear, FLOATS));
    has.get_reset_status =
        api->KHR_robustness ? api->GetGraphicsResetStatusKHR : api->GetGraphicsResetStatusEXT;
    return has;
}

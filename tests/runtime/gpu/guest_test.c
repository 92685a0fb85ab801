/* Each kind of call leaves the host's GL state alone. The tests know no list of that state: they
 * ask GL about every number that could name some. */
#include "tests/runtime/draw/canvas.h"
#include "tests/runtime/library/rig.h"
#include "tests/support/mess.h"

enum {
    LAST_NAME = 0x93FF, /* Mesa crashes on some later ones */
    MOST_NAMES = 2048,
    COPIES = 4, /* of indexed state, that are made to differ and compared */
};

typedef struct question {
    GLenum name;
    bool indexed;
} question;

static question questions[MOST_NAMES];
static size_t question_count;

static const GLenum texture_state[][2] = {
    {GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
    {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP},
    {GL_TEXTURE_3D, GL_TEXTURE_BINDING_3D},
    {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY},
    {0, GL_SAMPLER_BINDING},
    {GL_TEXTURE_BUFFER, GL_TEXTURE_BINDING_BUFFER},
};

/* ES lacks the last. */
static size_t count_texture_state(void) {
    return KILN_COUNT(texture_state) - host_is_es();
}

typedef struct snapshot {
    GLint answers[MOST_NAMES][COPIES][4];
    GLint units[KILN_GL_MAX_UNITS][KILN_COUNT(texture_state)];
} snapshot;

static snapshot before;

/* With those that Kiln keeps for itself. */
static GLuint count_units(void) {
    return kiln_device_get_info(rig.device)->texture_units + KILN_MAX_PAGES;
}

static void find_questions(const GladGLContext *gl) {
    static GLint answer[4096];
    question_count = 0;
    gl->Disable(GL_DEBUG_OUTPUT);
    for (GLenum name = 1; name <= LAST_NAME; name++) {
        for (int indexed = 0; indexed < 2 && name != GL_TIMESTAMP; indexed++) {
            indexed ? gl->GetIntegeri_v(name, 1, answer) : gl->GetIntegerv(name, answer);
            if (gl->GetError() == GL_NO_ERROR) {
                assert_true(question_count < MOST_NAMES);
                questions[question_count++] = (question){name, indexed};
            }
        }
    }
    gl->Enable(GL_DEBUG_OUTPUT);
}

static void take_snapshot(const GladGLContext *gl, snapshot *state) {
    static GLint answer[4096];
    assert_int_equal(gl->GetError(), GL_NO_ERROR);
    gl->Disable(GL_DEBUG_OUTPUT);
    for (size_t i = 0; i < question_count; i++) {
        for (GLuint copy = 0; copy < (questions[i].indexed ? COPIES : 1); copy++) {
            memset(answer, 0, sizeof state->answers[i][copy]);
            questions[i].indexed ? gl->GetIntegeri_v(questions[i].name, copy, answer)
                                 : gl->GetIntegerv(questions[i].name, answer);
            memcpy(state->answers[i][copy], answer, sizeof state->answers[i][copy]);
        }
    }
    gl->GetError();
    gl->Enable(GL_DEBUG_OUTPUT);
    GLint active = 0;
    gl->GetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (GLuint unit = 0; unit < count_units(); unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        for (size_t i = 0; i < count_texture_state(); i++) {
            gl->GetIntegerv(texture_state[i][1], &state->units[unit][i]);
        }
    }
    gl->ActiveTexture((GLenum)active);
}

static void assert_untouched(const char *by) {
    static snapshot after;
    take_snapshot(&rig.gpu->gl, &after);
    for (size_t i = 0; i < question_count; i++) {
        require(memcmp(before.answers[i], after.answers[i], sizeof after.answers[i]) == 0,
                "%s changed 0x%04X", by, questions[i].name);
    }
    require(memcmp(before.units, after.units, sizeof after.units) == 0, "%s changed a unit", by);
}

static void bind_textures(const GladGLContext *gl) {
    for (size_t i = 0; i < count_texture_state(); i++) {
        for (GLuint unit = 0; texture_state[i][0] && unit < count_units(); unit++) {
            GLuint name = 0;
            gl->GenTextures(1, &name);
            gl->ActiveTexture(GL_TEXTURE0 + unit);
            gl->BindTexture(texture_state[i][0], name);
            gl->BindSampler(unit, rig.gpu->stray_sampler);
        }
    }
}

static GLuint bind_framebuffer(const GladGLContext *gl, GLenum target) {
    GLuint framebuffer = 0;
    GLuint storage = 0;
    gl->GenRenderbuffers(1, &storage);
    gl->BindRenderbuffer(GL_RENDERBUFFER, storage);
    gl->RenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH24_STENCIL8, 1, 1);
    gl->GenFramebuffers(1, &framebuffer);
    gl->BindFramebuffer(target, framebuffer);
    gl->FramebufferRenderbuffer(target, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, storage);
    return framebuffer;
}

static void bind_objects(const GladGLContext *gl) {
    GLuint program = gl->CreateProgram();
    for (int vertex = 0; vertex < 2; vertex++) {
        const char *glsl[] = {host_is_es() ? "#version 300 es\n" : GLSL,
                              vertex ? "void main() { gl_Position = vec4(0); }" : "void main() {}"};
        GLuint shader = gl->CreateShader(vertex ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        gl->ShaderSource(shader, 2, glsl, NULL);
        gl->CompileShader(shader);
        gl->AttachShader(program, shader);
    }
    gl->LinkProgram(program);
    gl->UseProgram(program);
    GLuint names[2];
    gl->GenVertexArrays(1, names);
    gl->BindVertexArray(names[0]);
    gl->GenBuffers(2, names);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, names[0]);
    gl->BufferData(GL_COPY_WRITE_BUFFER, 4096, NULL, GL_STATIC_DRAW);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, names[0]);
    gl->BindBufferRange(GL_UNIFORM_BUFFER, 0, names[0], 1024, 64);
    gl->BindBufferBase(GL_UNIFORM_BUFFER, 1, names[0]);
    gl->BindBuffer(GL_UNIFORM_BUFFER, names[1]);
    bind_framebuffer(gl, GL_DRAW_FRAMEBUFFER);
    bind_framebuffer(gl, GL_READ_FRAMEBUFFER);
    bind_textures(gl);
}

static void dirty_desktop(const GladGLContext *gl) {
    gl->Enable(GL_SAMPLE_ALPHA_TO_ONE);
    gl->Enable(GL_SAMPLE_MASK);
    for (GLenum plane = GL_CLIP_DISTANCE0; plane <= GL_CLIP_DISTANCE7; plane++) {
        gl->Enable(plane);
    }
    gl->Disable(GL_MULTISAMPLE);
    gl->Disablei(GL_BLEND, 2);
    gl->ColorMaski(1, GL_TRUE, GL_FALSE, GL_TRUE, GL_FALSE);
    gl->ClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    gl->BlendFuncSeparateiARB(3, GL_DST_COLOR, GL_ONE, GL_ZERO, GL_DST_ALPHA);
    gl->BlendEquationSeparateiARB(1, GL_MIN, GL_MAX);
    gl->ViewportIndexedf(2, 1, 2, 3, 4);
    gl->ScissorIndexed(3, 4, 3, 2, 1);
    gl->DepthRangeIndexed(1, 0.25, 0.5);
    gl->Disablei(GL_SCISSOR_TEST, 1);
}

/* More than mess_up_drawing, which only needs to spoil a picture. */
static void dirty_everything(const GladGLContext *gl) {
    bind_objects(gl);
    mess_up_drawing(rig.gpu);
    gl->Enable(GL_SAMPLE_ALPHA_TO_COVERAGE);
    gl->Enable(GL_SAMPLE_COVERAGE);
    gl->ClearColor(0.25f, 0.5f, 0.125f, 0.75f);
    gl->ClearStencil(5);
    gl->StencilFuncSeparate(GL_BACK, GL_EQUAL, 3, 6);
    gl->StencilOpSeparate(GL_BACK, GL_ZERO, GL_INCR, GL_DECR);
    gl->StencilMaskSeparate(GL_BACK, 12);
    if (!host_is_es()) {
        dirty_desktop(gl);
    }
}

static kiln_material *material_with_a_block(kiln_device *device) {
    kiln_parameter parameters[] = {PLACEMENT_PARAMETERS, PARAMETER("image", SAMPLER2D),
                                   PARAMETER("shade", VEC4, .block = "Look")};
    parameters[3].default_value = kiln_vec4(0, 1, 0, 1);
    gpu on = {.device = device};
    return gpu_material(&on, PLACED_VERTEX,
                        FRAGMENT("layout(std140) uniform Look { vec4 shade; };"
                                 "uniform sampler2D image;",
                                 "shade * texture(image, uv)"),
                        &CONTRACT(parameters));
}

/* A green screen, by way of a target, with every kind of state and of draw. */
static kiln_frame *record_everything(kiln_device *device, const kiln_target *target) {
    static const float corners[] = {0, 0, 0, 0, 0, 4, 0, 0, 1, 0, 0, 4, 0, 0, 1, 4, 4, 0, 1, 1};
    const kiln_mesh mesh = {.topology = KILN_TOPOLOGY_TRIANGLE_STRIP,
                            .vertices = {corners, sizeof corners}};
    const kiln_state state = {.depth = KILN_COMPARE_ALWAYS,
                              .depth_write = true,
                              .cull = KILN_CULL_BACK,
                              .stencil = {KILN_COMPARE_ALWAYS, .pass = KILN_STENCIL_REPLACE, 1}};
    kiln_error error;
    kiln_material *material = material_with_a_block(device);
    kiln_geometry *geometry = kiln_geometry_create(device, &mesh, &error);
    kiln_frame *frame = kiln_frame_create(device, &error);
    kiln_pass_options options = {target, .clear = {KILN_CLEAR_ALL, {1, 0, 0, 1}, 2, {0, 0, 2, 2}},
                                 .camera = &rig.gpu->camera, .constraints.depth = KILN_ALLOW_ANY};
    kiln_pass *pass = kiln_frame_begin_pass(frame, &options, &error);
    const kiln_texture *blank = kiln_device_get_white(device);
    const kiln_paint paint = {material, &state, WITH(ARGUMENT("image", kiln_image(blank, NULL)))};
    const kiln_packet packets[] = {{geometry, .paint = paint}, {.mesh = &mesh, .paint = paint}};
    assert_ok(kiln_pass_add(pass, packets, KILN_COUNT(packets), &error), error);
    options.target = NULL;
    pass = kiln_frame_begin_pass(frame, &options, &error);
    assert_ok(kiln_pass_add_image(pass, kiln_target_get_info(target)->color, NULL, NULL, &error),
              error);
    kiln_release(material);
    kiln_release(geometry);
    return frame;
}

static kiln_target *new_target(kiln_device *device, kiln_error *error) {
    return kiln_target_create(device, &(kiln_target_options){"t", 4, 4, .depth = true}, error);
}

static void assert_screen_is_green(kiln_device *device) {
    uint8_t pixels[4][4][4];
    kiln_error error;
    assert_ok(kiln_device_read_pixels(device, NULL, 4, 4, pixels, sizeof pixels, &error), error);
    assert_memory_equal(pixels[0][0], "\0\xFF\0\xFF", 4);
    assert_memory_equal(pixels[3][3], "\0\xFF\0\xFF", 4);
}

static void use_a_device(void) {
    kiln_error error;
    kiln_device *device = kiln_gl_device_create(
        &(kiln_gl_options){.get_proc_address = host_get_proc_address}, &error);
    assert_ok(device, error);
    assert_untouched("making a device");
    kiln_target *target = new_target(device, &error);
    assert_ok(target, error);
    assert_untouched("making a target");
    kiln_frame *frame = record_everything(device, target);
    assert_untouched("making a material");
    assert_ok(kiln_frame_play(frame, 4, 4, &error), error);
    assert_untouched("playback");
    assert_screen_is_green(device);
    assert_untouched("reading pixels");

    const kiln_texture *color = kiln_target_get_info(target)->color;
    kiln_texture *wrapped = kiln_gl_texture_wrap(device, kiln_gl_texture_get_name(color),
                                                 kiln_texture_get_info(color), &error);
    kiln_target *screen = kiln_gl_target_wrap(device, 0, 4, 4, &error);
    assert_ok(wrapped && screen, error);
    assert_untouched("wrapping");
    kiln_release(wrapped);
    kiln_release(screen);
    kiln_release(target);
    kiln_frame_destroy(frame);
    kiln_device_collect(device);
    assert_untouched("collecting");
    kiln_device_destroy(device);
    assert_untouched("destroying a device");
}

static void make_each_shape(void) {
    static const uint8_t pixels[6];
    for (kiln_texture_shape shape = 0; shape < KILN_SHAPE_COUNT; shape++) {
        if (!(kiln_device_get_info(rig.device)->texture_shapes >> shape & 1)) {
            continue;
        }
        const kiln_shape_traits *traits = kiln_shape_traits_of(shape);
        const kiln_texture_options options = {
            .width = 1,
            .height = 1,
            .pixels = {traits->multisample ? NULL : pixels, shape == KILN_TEXTURE_CUBE ? 6 : 1},
            .shape = shape,
            .format = KILN_PIXELS_R8UI,
            .layer_count = traits->layered};
        kiln_error error;
        kiln_texture *texture = kiln_texture_create(rig.device, &options, &error);
        assert_ok(texture, error);
        kiln_release(texture);
        assert_untouched(traits->noun);
    }
}

static void use_a_library(void) {
    game *assets = game_sample();
    rig_start(assets, (kiln_library_options){0});
    assert_untouched("loading");
    game_image(assets, "hero.png", 8, BLUE);
    game_program(assets, "fx:program", SWAPPED);
    rig_reload(assets);
    assert_untouched("a reload");
    game_image(assets, "hero.png", 8, GREEN);
    game_program(assets, "fx:program", "mistake");
    rig_reload_refused(assets, KILN_ERROR_SHADER);
    assert_untouched("a refused reload");
}

static void start(bool dirty) {
    find_questions(&rig.gpu->gl);
    if (dirty) {
        dirty_everything(&rig.gpu->gl);
    }
    take_snapshot(&rig.gpu->gl, &before);
}

TEST(a_new_context_stays_as_it_was) {
    start(false);
    use_a_device();
    use_a_library();
}

TEST(a_context_with_everything_changed_stays_as_it_was) {
    start(true);
    use_a_device();
    make_each_shape();
    use_a_library();
}

TEST(so_it_does_when_gl_runs_out_of_memory_and_the_next_frame_is_drawn) {
    start(true);
    kiln_error error;
    kiln_target *target = NULL;
    for (int step = 1; !target; step++) {
        gl_spy.fail_at = gl_spy.creations + step;
        target = new_target(rig.device, &error);
        assert_untouched("a failure to make a target");
    }
    gl_spy.fail_at = 0;
    kiln_frame *frame = record_everything(rig.device, target);
    int failures = 0;
    for (bool played = false; !played; failures += !played) {
        gl_spy.fail_at = gl_spy.creations + 1 + failures / 2;
        played = kiln_frame_play(frame, 4, 4, &error);
        assert_untouched("a failed playback");
    }
    gl_spy.fail_at = 0;
    assert_true(failures > 0);
    assert_ok(kiln_frame_play(frame, 4, 4, &error), error);
    assert_screen_is_green(rig.device);
    kiln_frame_destroy(frame);
    kiln_release(target);
}

TEST(a_frame_too_large_for_the_gpu_does_not_spoil_those_that_fit) {
    enum {
        MANY = 30000
    };
    static float vertices[MANY][5];
    const kiln_mesh mesh = {.topology = KILN_TOPOLOGY_TRIANGLE_STRIP,
                            .vertices = {vertices, sizeof vertices}};
    kiln_error error;
    kiln_target *target = new_target(rig.device, &error);
    kiln_frame *small = record_everything(rig.device, target);
    assert_ok(kiln_frame_play(small, 4, 4, &error), error);

    kiln_material *material = material_with_a_block(rig.device);
    const kiln_texture *blank = kiln_device_get_white(rig.device);
    const kiln_packet large = {
        .mesh = &mesh, .paint = {material, WITH(ARGUMENT("image", kiln_image(blank, NULL)))}};
    assert_ok(kiln_pass_add(gpu_begin(rig.gpu, 1, 0, 0, 1), &large, 1, &error), error);
    gl_spy.fail_at = gl_spy.creations + 1;
    assert_fails(kiln_frame_play(rig.gpu->frame, 4, 4, &error), error, KILN_ERROR_MEMORY);
    assert_ok(kiln_frame_play(small, 4, 4, &error), error);
    assert_screen_is_green(rig.device);
    assert_ok(kiln_frame_play(rig.gpu->frame, 4, 4, &error), error);
    kiln_frame_destroy(small);
    kiln_release(material);
    kiln_release(target);
}

TEST(an_error_that_the_host_left_is_not_taken_for_kilns) {
    kiln_error error;
    rig.gpu->gl.Enable(0);
    rig.gpu->debug_error[0] = '\0';
    kiln_target *target = new_target(rig.device, &error);
    assert_ok(target, error);
    kiln_release(target);
}

TEST(a_device_that_clobbers_state_draws_the_same_and_unbinds_its_own) {
    static const GLenum unbound[] = {
        GL_VERTEX_ARRAY_BINDING, GL_CURRENT_PROGRAM, GL_DRAW_FRAMEBUFFER_BINDING,
        GL_SAMPLER_BINDING,      GL_SCISSOR_TEST,    GL_RASTERIZER_DISCARD};
    kiln_error error;
    kiln_gl_options options = {host_get_proc_address, .clobber_state = true};
    kiln_device *device = kiln_gl_device_create(&options, &error);
    kiln_target *target = new_target(device, &error);
    kiln_frame *frame = record_everything(device, target);
    dirty_everything(&rig.gpu->gl);
    assert_ok(kiln_frame_play(frame, 4, 4, &error), error);
    for (size_t i = 0; i < KILN_COUNT(unbound); i++) {
        GLint value = -1;
        rig.gpu->gl.GetIntegerv(unbound[i], &value);
        assert_int_equal(value, 0);
    }
    assert_screen_is_green(device);
    kiln_frame_destroy(frame);
    kiln_release(target);
    kiln_device_destroy(device);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_new_context_stays_as_it_was),
        RIG_TEST(a_context_with_everything_changed_stays_as_it_was),
        RIG_TEST(so_it_does_when_gl_runs_out_of_memory_and_the_next_frame_is_drawn),
        RIG_TEST(a_frame_too_large_for_the_gpu_does_not_spoil_those_that_fit),
        RIG_TEST(an_error_that_the_host_left_is_not_taken_for_kilns),
        RIG_TEST(a_device_that_clobbers_state_draws_the_same_and_unbinds_its_own),
    };
    return gpu_run_tests(tests);
}

/* What is particular to OpenGL ES. `make test-es` runs the other tests of drawing there too. */
#include "tests/runtime/draw/canvas.h"
#include "tests/support/bake.h"

static canvas *open_on(const char *api, const kiln_gl_options *options) {
    setenv("KILN_API", api, 1);
    return canvas_open(2, 1, options);
}

static kiln_library *load(canvas *s, const char *path) {
    return kiln_library_create(&(kiln_library_options){s->gpu->device, .path = path}, &s->error);
}

static const char *bake_for(scratch tree, const char *target, const char *other) {
    assert_status(run_manifestc(tree, "build", ".", "-o", "game.kcat", target, other), 0);
    return scratch_path(tree, "game.kcat");
}

/* Both of the hero's cells must take one draw. */
static void assert_shows(canvas *s, const char *path, const char *picture) {
    kiln_library *library = load(s, path);
    assert_ok(library, s->error);
    const kiln_sheet *hero =
        kiln_generation_find_sheet(kiln_library_update(library), kiln_id_of("world:hero"), NULL);
    const kiln_sprite sprites[] = {{0, {.x = -3}}, {1, {.x = 1}}};
    assert_ok(kiln_pass_add_sprites(s->pass, hero, sprites, 2, NULL, &s->error), s->error);
    assert_picture(s, picture);
    assert_int_equal(kiln_device_get_statistics(s->gpu->device).draws, 1);
    kiln_library_destroy(library);
}

TEST(a_catalogue_that_lacks_the_devices_target_names_the_flag) {
    scratch tree = tree_sample();
    canvas *s = open_on("es", NULL);
    assert_fails(load(s, bake_for(tree, NULL, NULL)), s->error, KILN_ERROR_VERSION);
    assert_contains(s->error.message, "--target es");
    canvas_close(s);
    s = open_on("gl", NULL);
    assert_fails(load(s, bake_for(tree, "--target=es", NULL)), s->error, KILN_ERROR_VERSION);
    assert_contains(s->error.message, "--target gl");
    canvas_close(s);
}

/* Implicit conversions, an initialiser, blocks between the stages whose instances differ, and names
 * that ES or WebGL keeps for itself, for every kind of variable. */
static scratch tree_for_the_desktop(void) {
    scratch tree = tree_sample();
    scratch_write(tree, "graphics/fx.vert",
                  GLSL "in vec3 in_Position; in vec2 in_Texcoord; uniform mat4 step, a__b;\n"
                       "out Link { vec2 sample; } sent;\n"
                       "void main() {\n"
                       "    sent.sample = in_Texcoord;\n"
                       "    gl_Position = step * a__b * vec4(in_Position * 1, 1);\n"
                       "}\n");
    scratch_write(tree, "graphics/fx.frag",
                  GLSL
                  "uniform sampler2D buffer; uniform float distance = 1;\n"
                  "struct Lamp { float sample; }; uniform Lamp webgl_lamp;\n"
                  "layout(std140) uniform patch { bool resource; };\n"
                  "in Link { vec2 sample; } got; out vec4 color;\n"
                  "void main() {\n"
                  "    vec4 read = texture(buffer, got.sample) * distance * webgl_lamp.sample;\n"
                  "    color = resource ? read.grba : read;\n"
                  "}\n");
    scratch_write_json(
        tree, "graphics/fx.json",
        "{'asset_class': 'shader', 'version': '2.0+kiln', 'namespace': 'fx', 'materials': ["
        "{'name': 'material', 'vertex': 'fx.vert', 'fragment': 'fx.frag', 'parameters': ["
        " {'key': 'step', 'semantic': 'view_projection'}, {'key': 'a__b', 'semantic': 'model'},"
        " {'key': 'webgl_lamp.sample', 'default': 1}, {'key': 'resource', 'default': true}]}]}");
    return tree;
}

TEST(one_catalogue_draws_the_authors_glsl_on_both) {
    const char *path = bake_for(tree_for_the_desktop(), "--target=gl", "--target=es");
    for (int es = 0; es < 2; es++) {
        canvas *s = open_on(es ? "es" : "gl", NULL);
        assert_shows(s, path, "GG");
        canvas_close(s);
    }
}

static kiln_program *create_by_hand(canvas *s, const char *fragment) {
    const kiln_program_info source = {.vertex.glsl = PLACED_VERTEX, .fragment.glsl = fragment};
    return kiln_program_create(s->gpu->device, &source, &s->error);
}

TEST(glsl_in_code_runs_if_it_is_also_es_and_else_says_what_to_do) {
    canvas *s = open_on("es", NULL);
    canvas_hold(s, create_by_hand(s, FRAGMENT("", "vec4(uv * 2.0, 0.0, 1.0)")));
    assert_fails(create_by_hand(s, FRAGMENT("", "vec4(uv * 2, 0.0, 1.0)")), s->error,
                 KILN_ERROR_SHADER);
    assert_contains(s->error.message, "line 5 of its fragment stage");
    assert_contains(s->error.message, "es_fragment");
    canvas_close(s);
}

/* Mesa's software cannot lose a context, so this says that it has. The web's tests lose real ones.
 */
static bool lost;

static GLenum GLAD_API_PTR get_error(void) {
    return lost ? GL_CONTEXT_LOST : ((PFNGLGETERRORPROC)host_get_proc_address("glGetError"))();
}

static kiln_gl_function get_proc_address(const char *name) {
    return strcmp(name, "glGetError") == 0 ? (kiln_gl_function)get_error
                                           : host_get_proc_address(name);
}

TEST(a_lost_context_is_reported_and_a_new_device_loads_again) {
    const char *path = bake_for(tree_sample(), "--target=gl", "--target=es");
    for (int es = 0; es < 2; es++) {
        canvas *s =
            open_on(es ? "es" : "gl", &(kiln_gl_options){.get_proc_address = get_proc_address});
        kiln_library *library = load(s, path);
        assert_ok(library, s->error);
        lost = true;
        assert_fails(kiln_frame_play(s->gpu->frame, 2, 1, &s->error), s->error,
                     KILN_ERROR_CONTEXT_LOST);
        /* WebGL says so only once. */
        lost = false;
        assert_fails(kiln_frame_play(s->gpu->frame, 2, 1, &s->error), s->error,
                     KILN_ERROR_CONTEXT_LOST);
        assert_fails(load(s, path), s->error, KILN_ERROR_CONTEXT_LOST);
        kiln_library_destroy(library);
        canvas_close(s);

        s = open_on(es ? "es" : "gl", NULL);
        assert_shows(s, path, "RR");
        canvas_close(s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_catalogue_that_lacks_the_devices_target_names_the_flag),
        cmocka_unit_test(one_catalogue_draws_the_authors_glsl_on_both),
        cmocka_unit_test(glsl_in_code_runs_if_it_is_also_es_and_else_says_what_to_do),
        cmocka_unit_test(a_lost_context_is_reported_and_a_new_device_loads_again),
    };
    return gpu_run_tests(tests);
}

/* From an author's save to the picture, through a real `manifestc watch`. */
#include "tests/runtime/library/rig.h"
#include "tests/support/bake.h"

#include <signal.h>

static process *start_watching(scratch tree) {
    return process_start((command){
        .arguments = WORDS(built_program("manifestc"), "watch", ".", "-o", rig.path, host_target()),
        .folder = tree.path});
}

static bool hero_is(uint32_t color) {
    return kiln_generation_get_number(rig.assets) > 0 && rig_color_of("world:hero") == color;
}

static void write_fragment(scratch tree, const char *head) {
    scratch_write(tree, "graphics/fx.frag",
                  scratch_format("#version 330 core\n%s\n"
                                 "uniform sampler2D u_image;\nin vec2 v_uv;\nout vec4 color;\n"
                                 "void main() { color = texture(u_image, v_uv).ORDER; }\n",
                                 head));
}

TEST(saving_an_image_a_shader_an_include_or_a_manifest_changes_the_picture) {
    scratch tree = tree_sample();
    rig_create(rig_options((kiln_library_options){.watch = true}));
    process *compiler = start_watching(tree);
    rig_update_until(hero_is(RED));

    gl_counts before = gl_spy;
    scratch_write_solid_png(tree, "saved.png", 8, 4, YELLOW);
    scratch_rename(tree, "saved.png", "graphics/hero.png");
    rig_update_until(hero_is(YELLOW));
    assert_string_equal(rig_changes(), "~image graphics/hero.png, ~sheet world:hero");
    assert_int_equal(gl_spy.uploads, before.uploads + 1);
    assert_int_equal(gl_spy.links, before.links);

    scratch_write(tree, "graphics/parts/order.glsl", "#define ORDER bgra\n");
    write_fragment(tree, "#include \"parts/order.glsl\"");
    rig_update_until(hero_is(0x00FFFFFF));
    scratch_remove(tree, "graphics/parts/order.glsl");
    scratch_write(tree, "graphics/parts/order.glsl", "#define ORDER rbga\n");
    rig_update_until(hero_is(0xFF00FFFF));

    tree_write_sheets(tree, "world.json", "world",
                      "'texture': 'hero.png', 'sprites': {'hero': {" GRID(4, 4, 1, 1) "}}");
    rig_update_until(hero_is(YELLOW));
    assert_int_equal(process_stop(compiler, SIGTERM), 0);
}

static void be_refused_by_the_driver(scratch tree) {
    /* glslang knows this extension, which is for Vulkan and which no GL driver has. */
    scratch_write(tree, "graphics/order.glsl",
                  "#define ORDER bgra\n\n#extension GL_EXT_debug_printf : require\n");
    write_fragment(tree, "#include \"order.glsl\"");
    rig_update_until(rig.refusal.code == KILN_ERROR_SHADER);
    assert_string_equal(rig.refusal.asset, "fx:program");
    assert_string_equal(rig.refusal.file, "graphics/order.glsl");
    assert_int_equal(rig.refusal.line, 3);
    assert_true(hero_is(RED));
}

TEST(a_mistake_is_shown_over_the_last_good_picture_until_it_is_mended) {
    scratch tree = tree_sample();
    rig_create(rig_options((kiln_library_options){.watch = true}));
    process *compiler = start_watching(tree);
    rig_update_until(hero_is(RED));

    write_fragment(tree, "mistake");
    rig_update_until(kiln_library_get_diagnostics(rig.library));
    assert_contains(kiln_library_get_diagnostics(rig.library), "graphics/fx.frag:");
    assert_true(hero_is(RED));

    /* Translating for ES drops the extension that this takes. */
    if (!host_is_es()) {
        be_refused_by_the_driver(tree);
    }

    scratch_write(tree, "graphics/order.glsl", "#define ORDER bgra\n");
    write_fragment(tree, "#include \"order.glsl\"");
    rig_update_until(hero_is(BLUE) && !kiln_library_get_diagnostics(rig.library));
    assert_null(kiln_library_get_error(rig.library));
    assert_int_equal(process_stop(compiler, SIGTERM), 0);
}

TEST(a_mod_baked_over_a_base_uses_the_bases_material) {
    scratch base = tree_sample();
    tree_write_shader(base, "fx.json", "fx", "texture(u_image, v_uv).bgra");
    kiln_layer layers[] = {{.path = tree_bake(base, "base.kcat")}, {.path = rig.path}};
    scratch mod = scratch_new();
    tree_write_index(mod, "mod.json");
    tree_write_sheets(
        mod, "mod.json", "mod",
        "'texture': 'knight.png', 'shader': 'fx:material', 'sprites': {'knight': {" GRID(4, 4, 1,
                                                                                         1) "}}");
    scratch_write_solid_png(mod, "graphics/knight.png", 4, 4, BLUE);
    assert_status(
        run_manifestc(mod, "build", ".", "-o", rig.path, "--base", layers[0].path, host_target()),
        0);

    kiln_error error;
    assert_fails(kiln_library_create(&(kiln_library_options){.path = rig.path}, &error), error,
                 KILN_ERROR_NOT_FOUND);
    rig_create(rig_options((kiln_library_options){.layers = layers, .layer_count = 2}));
    assert_int_equal(rig_color_of("mod:knight"), RED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(saving_an_image_a_shader_an_include_or_a_manifest_changes_the_picture),
        RIG_TEST(a_mistake_is_shown_over_the_last_good_picture_until_it_is_mended),
        RIG_TEST(a_mod_baked_over_a_base_uses_the_bases_material),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

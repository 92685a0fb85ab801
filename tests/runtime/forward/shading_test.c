/* What a pass is given, checked in its pixels. */
#include "tests/runtime/forward/studio.h"

#include <math.h>

enum {
    BLACK = 0x000000FF
};
#define WHITE 0xFFFFFFFFu
#define CLAY 0xCC9966FFu

static const kiln_light lights[] = {
    {.position = {3, 0, 4}, .color = {0.5f, 0.4f, 0.1f}},
    {.position = {0, 0, -1}, .color = {1, 1, 1}}, /* behind */
    {.position = {-0.5f, 0.5f, 1}, .range = 2.5f, .color = {0.2f, 0.7f, 0.3f}},
    {.position = {1, -1, 0.25f}, .range = 1, .color = {0.1f, 0.1f, 2}},
};

static uint32_t lit_clay(const double place[3], const double normal[3]) {
    double sum[3] = {0.05, 0.1, 0.15};
    for (const kiln_light *light = lights; light < lights + 4; light++) {
        double towards[3];
        for (int i = 0; i < 3; i++) {
            towards[i] = light->position[i] - (light->range ? place[i] : 0);
        }
        double distance = hypot(hypot(towards[0], towards[1]), towards[2]);
        double facing = towards[0] * normal[0] + towards[1] * normal[1] + towards[2] * normal[2];
        double fade = light->range ? pow(fmax(1 - pow(distance / light->range, 2), 0), 2) : 1;
        for (int i = 0; i < 3; i++) {
            sum[i] += light->color[i] * fade * fmax(facing / distance, 0);
        }
    }
    return studio_color(0.8 * sum[0], 0.6 * sum[1], 0.4 * sum[2]);
}

/* The quad is sheared into the plane z = slope * x, which only the inverse transpose survives. */
static void check_lighting(float slope) {
    kiln_forward_object wall = studio_object("scene:clay");
    wall.model = (const float[]){9, 0, 9 * slope, 0, 0, 9, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    studio.scene = (kiln_forward_scene){.camera = &studio.camera,
                                        .lights = lights,
                                        .light_count = 4,
                                        .ambient = {0.05f, 0.1f, 0.15f}};
    studio_draw(&wall, 1);
    const double normal[] = {-slope / hypot(slope, 1), 0, 1 / hypot(slope, 1)};
    for (uint32_t y = 0; y < STUDIO_SIDE; y++) {
        for (uint32_t x = 0; x < STUDIO_SIDE; x++) {
            double across = (x + 0.5) / STUDIO_MIDDLE - 1, up = 1 - (y + 0.5) / STUDIO_MIDDLE;
            double along = 2 / (1 + slope * across);
            const double place[] = {along * across, along * up, 2 - along};
            assert_pixel(studio.gpu, x, y, lit_clay(place, normal));
        }
    }
}

TEST(every_pixel_is_lit_as_the_cpu_computes) {
    check_lighting(0);
    check_lighting(-0.5f);
}

TEST(the_last_of_eight_lights_shines_and_a_ninth_is_refused) {
    kiln_light many[KILN_MAX_LIGHTS + 1];
    for (int i = 0; i <= KILN_MAX_LIGHTS; i++) {
        many[i] = (kiln_light){.position = {0, 0, 1}, .color = {0.1f, i == 7 ? 0.4f : 0, 0}};
    }
    studio.scene = (kiln_forward_scene){.camera = &studio.camera, .lights = many, .light_count = 8};
    kiln_forward_object wall = studio_object("scene:plain");
    studio_draw(&wall, 1);
    assert_middle(studio_color(0.8, 0.4, 0));

    kiln_error error;
    studio.scene.light_count = 9;
    assert_fails(kiln_forward_draw(studio.forward, studio.gpu->frame, &studio.scene,
                                   &studio.surface, &error),
                 error, KILN_ERROR_LIMIT);
}

TEST(a_material_with_no_parameters_has_a_base_colour_and_a_white_texture) {
    kiln_forward_object wall = studio_object("scene:plain");
    studio_draw(&wall, 1);
    assert_middle(WHITE);
    assert_pixel(studio.gpu, 7, 7, BLACK);
    assert_pixel(studio.gpu, 8, 8, WHITE);

    wall = studio_object("scene:clay");
    wall.tint = (const float[]){0.5f, 1, 0, 1};
    studio_draw(&wall, 1);
    assert_middle(studio_color(0.4, 0.6, 0));
}

TEST(material_constants_are_packed_as_std140) {
    kiln_forward_object wall = studio_object("scene:mixed");
    studio_draw(&wall, 1);
    assert_middle(studio_color(0.5 * 0.2 + 0.1, 0.5 * 1 + 0.2, 0.5 * 0.6 + 0.3));
}

TEST(an_object_wins_over_the_scene_and_the_scene_over_the_material) {
    const kiln_argument everywhere[] = {{kiln_id_of("gain"), kiln_float(0)},
                                        {kiln_id_of("bias"), kiln_vec3(0.2f, 0.4f, 0.6f)}};
    studio.scene.arguments = everywhere;
    studio.scene.argument_count = 2;
    kiln_forward_object objects[] = {studio_object("scene:clay"), studio_object("scene:mixed")};
    objects[0].model = studio_model(0, 0, -1, 3);
    studio_draw(objects, 2);
    assert_middle(studio_color(0.2, 0.4, 0.6));
    assert_pixel(studio.gpu, 2, 2, CLAY); /* it has neither key */

    objects[1].arguments = &(kiln_argument){kiln_id_of("bias"), kiln_vec3(1, 0, 1)};
    objects[1].argument_count = 1;
    studio_draw(objects, 2);
    assert_middle(0xFF00FFFF);
}

TEST(a_pass_gets_the_time_and_the_cameras_position) {
    kiln_forward_object wall = studio_object("scene:mixed");
    wall.arguments = &(kiln_argument){kiln_id_of("timed"), kiln_bool(true)};
    wall.argument_count = 1;
    studio.scene.time_ms = 800;
    kiln_camera_look_at(&studio.camera, (float[]){1, 0, 4}, (float[]){0, 0, 0});
    studio_draw(&wall, 1);
    assert_middle(studio_color(0.8, 0.4, 0.6));
}

TEST(the_sampler_is_linear_and_clamped_and_a_null_image_is_white) {
    const kiln_texture_options options = {
        .width = 2,
        .height = 1,
        .pixels = {(const uint8_t[]){0, 0, 0, 255, 255, 255, 255, 255}, 8},
        .sampling = {.magnification = KILN_FILTER_NEAREST, .wrap_u = KILN_WRAP_REPEAT}};
    kiln_error error;
    kiln_texture *ramp = kiln_texture_create(studio.gpu->device, &options, &error);
    assert_ok(ramp, error);
    kiln_argument image = {kiln_id_of("base_color_texture"), kiln_image(ramp, NULL)};
    kiln_forward_object wall = studio_object("scene:plain");
    wall.arguments = &image;
    wall.argument_count = 1;
    studio_draw(&wall, 1);
    for (uint32_t x = 8; x < 24; x++) {
        double level = fmax((x + 0.5 - 12) / 8, 0);
        assert_pixel_near(studio.gpu, x, 16, studio_color(level, level, level), 2);
    }
    kiln_release(ramp);

    image.value = kiln_image(NULL, NULL);
    studio_draw(&wall, 1);
    assert_pixel(studio.gpu, 8, 16, WHITE);
}

static void load(scratch tree) {
    kiln_error error;
    const kiln_layer layer = {.path = tree_bake(tree, "edited.kcat")};
    assert_ok(kiln_library_set_layers(studio.library, &layer, 1, &error), error);
    assert_ok(kiln_library_finish(studio.library, &error), error);
}

TEST(a_cube_shows_the_face_that_it_was_baked_with_and_a_missing_one_is_white) {
    scratch tree = studio_copy_tree();
    scratch_write_solid_png(tree, "graphics/grey.png", 4, 4, 0x808080FF);
    scratch_write_solid_png(tree, "graphics/front.png", 4, 4, 0x2060A0FF);
    studio_edit(tree, "cubes.json", "'positive_z': 'grey.png'", "'positive_z': 'front.png'");
    load(tree);
    kiln_forward_object wall = studio_object("scene:sky");
    studio_draw(&wall, 1);
    assert_middle(0x2060A0FF);

    /* Facing +X, and seen from there. */
    wall.model = (const float[]){0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1};
    kiln_camera_look_at(&studio.camera, (float[]){2, 0, 0}, (float[]){0, 0, 0});
    studio_draw(&wall, 1);
    assert_middle(0x808080FF);

    studio_edit(tree, "materials.json", "'images': {'base_color_texture': 'scene:overcast'},", "");
    load(tree);
    wall.material = studio_object("scene:sky").material;
    studio_draw(&wall, 1);
    assert_middle(WHITE);
}

TEST(a_mirrored_object_keeps_its_front) {
    kiln_forward_object wall = studio_object("scene:clay");
    studio.scene = (kiln_forward_scene){.camera = &studio.camera,
                                        .lights = &(kiln_light){{0, 0, 1}, 0, {1, 1, 1}},
                                        .light_count = 1};
    wall.model = (const float[]){-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    studio_draw(&wall, 1);
    assert_middle(CLAY);
    /* Turned about, it shows its back. */
    wall.model = (const float[]){-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1};
    studio.scene.ambient[0] = 1;
    studio_draw(&wall, 1);
    assert_middle(BLACK);
}

static void draw_normals(void) {
    kiln_error error;
    const kiln_forward_step normals = {.pass = kiln_id_of("normals")};
    assert_ok(kiln_forward_draw_steps(studio.forward, studio.gpu->frame, &studio.scene,
                                      &studio.surface, &normals, 1, &error),
              error);
    gpu_play(studio.gpu);
}

TEST(a_restyle_keeps_the_objects_colour_and_its_other_passes) {
    const kiln_argument values[] = {{kiln_id_of("gain"), kiln_float(1)},
                                    {kiln_id_of("bias"), kiln_vec3(0, 0, 0)}};
    kiln_forward_object wall = studio_object("scene:clay");
    wall.restyle = &(kiln_restyle){studio_object("scene:mixed").material, values, 2};
    wall.arguments = &(kiln_argument){kiln_id_of("gain"), kiln_float(0)};
    wall.argument_count = 1;
    studio_draw(&wall, 1);
    assert_middle(studio_color(0.4, 0.8, 0.6));
    draw_normals();
    assert_middle(0x8080FFFF);
    assert_int_equal(studio.skipped_count, 0);
}

TEST(a_reload_that_changes_only_values_links_nothing) {
    int links = gl_spy.links;
    scratch tree = studio_copy_tree();
    studio_edit(tree, "materials.json", "[0.8, 0.6, 0.4, 1]", "[0, 1, 0, 1]");
    load(tree);
    kiln_forward_object wall = studio_object("scene:clay");
    studio_draw(&wall, 1);
    assert_middle(0x00FF00FF);
    assert_int_equal(gl_spy.links, links);
}

TEST(a_reload_is_drawn_and_nothing_of_the_old_generation_stays) {
    scratch tree = studio_copy_tree();
    int live = 0;
    size_t blocks = 0;
    for (int round = 0; round < 4; round++) {
        studio_edit(tree, "lit.frag", "normal));", "normal)); color.g *= 0.5;");
        scratch_write_solid_png(tree, "graphics/grey.png", 4, 4, 0xFF + ((uint32_t)round << 8));
        load(tree);
        kiln_forward_object objects[] = {studio_object("scene:sky"), studio_object("scene:clay")};
        objects[0].model = studio_model(0, 0, -1, 1);
        studio_draw(objects, 2);
        assert_middle(studio_color(0.8, 0.3 / (1 << round), 0.4));
        live = round ? live : gl_spy.live;
        blocks = round ? blocks : studio.memory.live;
        assert_int_equal(gl_spy.live, live);
        assert_int_equal(studio.memory.live, blocks);
    }
    /* Not even the last generation that it drew is kept. */
    kiln_frame_recycle(studio.gpu->frame);
    kiln_library_destroy(studio.library);
    studio.library = NULL;
    kiln_device_collect(studio.gpu->device);
    /* The whites: the device's, three for each of eight shapes, and six of depth. ES has four and
     * three. */
    assert_int_equal(kiln_device_get_statistics(studio.gpu->device).textures,
                     host_is_es() ? 1 + 3 * 4 + 3 : 1 + 3 * 8 + 6);
    assert_int_equal(gl_spy.programs, studio.bare.programs);
}

#define GAIN                                                                                       \
    "'parameters': [{'key': 'base_color', 'type': 'vec4'}, {'key': 'gain', 'type': 'vec2', "       \
    "'default': [0, 0]}]"

TEST(a_restyle_and_an_object_may_mean_different_things_by_one_key) {
    scratch tree = studio_copy_tree();
    studio_edit(tree, "lit.frag", "vec4 base_color;", "vec4 base_color; vec2 gain;");
    studio_edit(tree, "materials.json", "'name': 'clay',", "'name': 'clay', " GAIN ",");
    studio_edit(tree, "materials.json", "'name': 'plain',", "'name': 'plain', " GAIN ",");
    studio_edit(tree, "materials.json", "'name': 'glass',", "'name': 'glass', " GAIN ",");
    load(tree);
    const kiln_argument gain = {kiln_id_of("gain"), kiln_float(0)};
    kiln_restyle look = {studio_object("scene:mixed").material, NULL, 0};
    kiln_forward_object wall = studio_object("scene:clay");
    wall.restyle = &look;
    wall.arguments = &(kiln_argument){gain.key, kiln_vec2(1, 1)};
    wall.argument_count = 1;
    studio_draw(&wall, 1);
    assert_middle(studio_color(0.4 / 2 + 0.1, 0.8 / 2 + 0.2, 0.6 / 2 + 0.3));

    /* The object's own passes take nothing from the restyle. */
    look.arguments = &gain;
    look.argument_count = 1;
    draw_normals();
    assert_middle(0x8080FFFF);
}

TEST(an_object_may_set_a_parameter_that_only_another_pass_has) {
    scratch tree = studio_copy_tree();
    studio_edit(tree, "materials.json",
                "'normals': {'program': 'scene:normals'}, 'forward': {'program': 'scene:lit'}",
                "'normals': {'program': 'scene:lit'}, 'forward': {'program': 'scene:normals', "
                "'resources': [{'set': 0, 'binding': 0, 'semantic': 'per_object'}, {'set': 0, "
                "'binding': 1, 'semantic': 'per_frame'}]}");
    load(tree);
    kiln_forward_object wall = studio_object("scene:clay");
    wall.arguments = &(kiln_argument){kiln_id_of("base_color"), kiln_vec4(0, 1, 0, 1)};
    wall.argument_count = 1;
    studio_draw(&wall, 1);
    assert_middle(0x8080FFFF);
    draw_normals();
    assert_middle(0x00FF00FF);
}

TEST(toon_samples_a_texture_as_the_objects_own_material_does) {
    scratch tree = studio_copy_tree();
    scratch_write_png(tree, "graphics/ramp.png", 2, 1,
                      (const uint8_t[]){0, 0, 0, 255, 255, 255, 255, 255});
    studio_edit(tree, "materials.json", "'name': 'plain',",
                "'name': 'plain', 'images': {'base_color_texture': 'ramp.png'}, 'sampling': "
                "{'base_color_texture': {'magnification': 'nearest', 'anisotropy': 'disabled'}},");
    kiln_error error;
    const kiln_layer layers[] = {{.path = BUILD_DIR "/styles.kcat"},
                                 {.path = tree_bake(tree, "edited.kcat")}};
    assert_ok(kiln_library_set_layers(studio.library, layers, 2, &error), error);
    assert_ok(kiln_library_finish(studio.library, &error), error);
    const kiln_argument values[] = {{kiln_id_of("bands"), kiln_int(2)},
                                    {kiln_id_of("highlight"), kiln_float(0)},
                                    {kiln_id_of("rim"), kiln_float(0)}};
    kiln_forward_object wall = studio_object("scene:plain");
    wall.restyle = &(kiln_restyle){studio_object("stock:toon").material, values, 3};
    studio_draw(&wall, 1);
    assert_pixel(studio.gpu, 15, 16, 0x000000FF);
    assert_pixel(studio.gpu, 16, 16, WHITE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(every_pixel_is_lit_as_the_cpu_computes),
        STUDIO_TEST(the_last_of_eight_lights_shines_and_a_ninth_is_refused),
        STUDIO_TEST(a_material_with_no_parameters_has_a_base_colour_and_a_white_texture),
        STUDIO_TEST(material_constants_are_packed_as_std140),
        STUDIO_TEST(an_object_wins_over_the_scene_and_the_scene_over_the_material),
        STUDIO_TEST(a_pass_gets_the_time_and_the_cameras_position),
        STUDIO_TEST(the_sampler_is_linear_and_clamped_and_a_null_image_is_white),
        STUDIO_TEST(a_cube_shows_the_face_that_it_was_baked_with_and_a_missing_one_is_white),
        STUDIO_TEST(a_mirrored_object_keeps_its_front),
        STUDIO_TEST(a_restyle_keeps_the_objects_colour_and_its_other_passes),
        STUDIO_TEST(a_reload_that_changes_only_values_links_nothing),
        STUDIO_TEST(a_reload_is_drawn_and_nothing_of_the_old_generation_stays),
        STUDIO_TEST(a_restyle_and_an_object_may_mean_different_things_by_one_key),
        STUDIO_TEST(an_object_may_set_a_parameter_that_only_another_pass_has),
        STUDIO_TEST(toon_samples_a_texture_as_the_objects_own_material_does),
    };
    return gpu_run_tests(tests);
}

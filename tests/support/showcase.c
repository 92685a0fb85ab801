#include "tests/support/showcase.h"

#include "runtime/base/checked.h"

#include <kiln/forward.h>
#include <kiln/stylize.h>

typedef struct showcase {
    const gpu *screen;
    const kiln_generation *generation;
    const kiln_catalogue *catalogue;
    const kiln_contents *contents;
    kiln_allocator allocator;
    kiln_queue *queue;
    kiln_pass *pass;
    const kiln_texture *cube;
    kiln_error error;
    showcase_tally tally;
} showcase;

static bool counted(showcase *self, bool succeeded) {
    if (succeeded) {
        self->tally.drawn++;
    } else {
        assert_true(self->error.code != KILN_OK && self->error.message[0]);
        self->tally.out_of_memory += self->error.code == KILN_ERROR_MEMORY;
        self->tally.refused += self->error.code != KILN_ERROR_MEMORY;
    }
    self->error.code = KILN_OK;
    return succeeded;
}

/* A whole number of vertices in most layouts. */
static const uint8_t zeros[10080];

static kiln_bytes block_for(const showcase *self, kiln_id program, const char *name) {
    const kiln_interface *reflection =
        &kiln_catalogue_find_program(self->catalogue, program, NULL)->reflection;
    for (uint32_t i = 0; i < reflection->block_count; i++) {
        if (strcmp(reflection->blocks[i].name, name) == 0) {
            return (kiln_bytes){zeros, reflection->blocks[i].size % sizeof zeros};
        }
    }
    return (kiln_bytes){zeros, 16};
}

/* Gives a value to each custom parameter that has none. The paint lasts until the next. */
static kiln_paint paint_with(const showcase *self, const kiln_material *material, kiln_id program,
                             bool with_images) {
    static kiln_argument arguments[KILN_MAX_PARAMETERS];
    kiln_paint paint = {.material = material, .arguments = arguments};
    const kiln_contract *contract = kiln_material_get_contract(material);
    for (uint32_t i = 0; i < contract->parameter_count; i++) {
        const kiln_parameter *parameter = &contract->parameters[i];
        kiln_value value = {.type = parameter->type};
        if (value.type == KILN_TYPE_SAMPLER2D) {
            value.as.binding.texture = kiln_device_get_white(self->screen->device);
        } else if (value.type == KILN_TYPE_SAMPLER_CUBE) {
            value.as.binding.texture = self->cube;
        } else if (value.type == KILN_TYPE_BLOCK) {
            value.as.block = block_for(self, program, parameter->uniform);
        }
        bool wanted = with_images || value.type != KILN_TYPE_SAMPLER2D;
        if (wanted && !parameter->semantic &&
            !kiln_material_find_default(material, parameter->key)) {
            arguments[paint.argument_count++] = (kiln_argument){parameter->key, value};
        }
    }
    return paint;
}

static void draw_material(showcase *self, const kiln_material *material, kiln_id program) {
    const kiln_contract *contract = kiln_material_get_contract(material);
    kiln_mesh mesh = {contract->layout, contract->topology, .vertices = {zeros, sizeof zeros}};
    kiln_packet packet = {
        .mesh = &mesh, .count = 3, .paint = paint_with(self, material, program, true)};
    for (uint32_t i = 0; i < contract->layout.attribute_count; i++) {
        if (contract->layout.attributes[i].per_instance) {
            packet.instances = mesh.vertices;
            packet.instance_count = 2;
        }
    }
    counted(self, kiln_queue_draw(self->queue, NULL, &packet, &self->error));
    const kiln_texture *white = kiln_device_get_white(self->screen->device);
    kiln_paint paint = paint_with(self, material, program, false);
    for (int i = 0; i < 2; i++) {
        counted(self, kiln_pass_add_image(self->pass, white, NULL, &paint, &self->error));
    }
}

static void draw_materials(showcase *self) {
    for (uint32_t i = 0; i < self->contents->material_count; i++) {
        const kiln_material_info *info = &self->contents->materials[i];
        const kiln_material *material =
            kiln_generation_find_material(self->generation, info->id, &self->error);
        assert_ok(material, self->error);
        draw_material(self, material, info->program);
        for (uint32_t n = 0; n < info->pass_count; n++) {
            const kiln_material *pass = kiln_material_find_pass(material, info->passes[n].id);
            require(pass, "%s lacks its pass %s", info->id.text, info->passes[n].id.text);
            draw_material(self, pass, info->passes[n].program);
        }
    }
}

static void draw_images(showcase *self) {
    for (uint32_t i = 0; i < self->contents->image_count; i++) {
        const kiln_image_info *info = &self->contents->images[i];
        const kiln_texture *texture =
            kiln_generation_find_texture(self->generation, info->id, &self->error);
        assert_ok(texture, self->error);
        self->cube = info->cube ? texture : self->cube;
        counted(self, kiln_pass_add_image(self->pass, texture, NULL, NULL, &self->error));
    }
}

static void draw_sheet(showcase *self, const kiln_sheet_info *info) {
    const kiln_sheet *sheet = kiln_generation_find_sheet(self->generation, info->id, &self->error);
    assert_ok(sheet, self->error);
    uint32_t last = info->grid.rows * info->grid.columns - 1;
    uint32_t cells[] = {0, last, KILN_NO_CELL, info->clip_count ? info->clips[0].target : 0};
    kiln_sprite sprites[] = {{0, {.rotation = 1}}, {last, {.flip_x = true}}};
    kiln_paint clipped = {.clip = &(kiln_clip_region){{0, 0, 2, 2}, 4, 4}};
    kiln_pass *pass = self->pass;
    kiln_error *error = &self->error;
    counted(self, kiln_pass_add_sprite(pass, sheet, last, NULL, &clipped, error));
    counted(self, kiln_pass_add_sprites(pass, sheet, sprites, KILN_COUNT(sprites), NULL, error));
    counted(self, kiln_pass_add_tile(pass, sheet, cells[3], 250, NULL, NULL, error));
    counted(self, kiln_pass_add_tiles(pass, sheet, &(kiln_tile_layer){cells, 2, 2, 1e9}, NULL, NULL,
                                      error));
}

static void draw_font(showcase *self, const kiln_font_info *info) {
    const kiln_font *font = kiln_generation_find_font(self->generation, info->id, &self->error);
    assert_ok(font, self->error);
    kiln_shaped_glyph glyphs[] = {{info->glyphs[info->glyph_count - 1].index, 0, 0},
                                  {UINT32_MAX, 1, 1}};
    counted(self, kiln_pass_add_text(self->pass, font, "A 01\n\xFF", NULL, NULL, &self->error));
    counted(self, kiln_pass_add_glyphs(self->pass, font, glyphs, KILN_COUNT(glyphs), NULL, NULL,
                                       &self->error));
}

static void draw_assets(showcase *self) {
    draw_images(self);
    draw_materials(self);
    for (uint32_t i = 0; i < self->contents->sheet_count; i++) {
        draw_sheet(self, &self->contents->sheets[i]);
    }
    for (uint32_t i = 0; i < self->contents->font_count; i++) {
        draw_font(self, &self->contents->fonts[i]);
    }
}

static void draw_through_queue(showcase *self) {
    const gpu *screen = self->screen;
    self->queue = kiln_queue_create(screen->device, NULL, &self->error);
    if (counted(self, self->queue)) {
        kiln_queue_set_camera(self->queue, &screen->camera);
        self->pass = kiln_queue_get_pass(self->queue, NULL, &self->error);
        if (counted(self, self->pass)) {
            draw_assets(self);
        }
        counted(self, kiln_queue_flush(self->queue, screen->width, screen->height, &self->error));
    }
    kiln_queue_destroy(self->queue);
}

/* ---- Scenes ---------------------------------------------------------------------------------- */

static void play(showcase *self, kiln_frame *frame) {
    counted(self, kiln_frame_play(frame, self->screen->width, self->screen->height, &self->error));
    kiln_frame_recycle(frame);
}

static bool draw_nothing(void *user, kiln_frame *frame, const kiln_target *target,
                         kiln_error *error) {
    (void)user, (void)frame, (void)target, (void)error;
    return true;
}

static void draw_style(showcase *self, kiln_frame *frame, kiln_scheduler *scheduler,
                       kiln_recipe *recipe, const kiln_style_info *info) {
    const kiln_generation *assets = self->generation;
    kiln_error *error = &self->error;
    kiln_style_instance *style = kiln_style_instance_create(info->id, &self->allocator, error);
    if (!counted(self, style)) {
        return;
    }
    for (uint32_t i = 0; i < info->parameter_count; i++) {
        const kiln_style_parameter *knob = &info->parameters[i];
        counted(self,
                kiln_style_instance_set(style, assets, knob->key, knob->default_value, error));
    }
    counted(self, kiln_style_instance_get_mesh(style, assets, &(kiln_restyle){0}, error));
    kiln_effect_chain chain;
    kiln_scene scene = {.width = self->screen->width,
                        .height = self->screen->height,
                        .normals = draw_nothing,
                        .depth = true,
                        .camera = &self->screen->camera,
                        .chains = &chain,
                        .chain_count = 1};
    if (counted(self, kiln_recipe_compile(recipe, assets, &style, 1, &chain, error))) {
        counted(self, kiln_scheduler_record(scheduler, frame, &scene, error));
        play(self, frame);
    }
    kiln_style_instance_destroy(style);
}

static void draw_styles(showcase *self, kiln_frame *frame) {
    kiln_scheduler *scheduler = kiln_scheduler_create(self->screen->device, &self->error);
    if (counted(self, scheduler)) {
        kiln_recipe *recipe = kiln_recipe_create(&self->allocator, &self->error);
        for (uint32_t i = 0; counted(self, recipe) && i < self->contents->style_count; i++) {
            draw_style(self, frame, scheduler, recipe, &self->contents->styles[i]);
        }
        kiln_recipe_destroy(recipe);
    }
    kiln_scheduler_destroy(scheduler);
}

static void draw_object(showcase *self, kiln_frame *frame, kiln_forward *forward,
                        const kiln_geometry *geometry, kiln_id material) {
    kiln_forward_object object = {
        geometry, .material = kiln_generation_find_material(self->generation, material, NULL)};
    kiln_forward_scene scene = {&self->screen->camera, &object, .object_count = 1};
    counted(self, kiln_forward_draw(forward, frame, &scene, &(kiln_surface){0}, &self->error));
}

static void draw_objects(showcase *self, kiln_frame *frame) {
    kiln_mesh triangle = {kiln_layout_of(KILN_LAYOUT_POSITION3_NORMAL3_UV2),
                          .vertices = {zeros, sizeof(float[3][8])}};
    kiln_geometry *geometry = kiln_geometry_create(self->screen->device, &triangle, &self->error);
    if (counted(self, geometry)) {
        kiln_forward_options options = {.allocator = self->allocator};
        kiln_forward *forward = kiln_forward_create(self->screen->device, &options, &self->error);
        for (uint32_t i = 0; counted(self, forward) && i < self->contents->material_count; i++) {
            draw_object(self, frame, forward, geometry, self->contents->materials[i].id);
        }
        play(self, frame);
        kiln_forward_destroy(forward);
    }
    kiln_release(geometry);
}

showcase_tally showcase_draw(const gpu *screen, const kiln_generation *generation,
                             kiln_allocator allocator) {
    const kiln_catalogue *catalogue = kiln_generation_get_catalogue(generation);
    showcase self = {screen, generation, catalogue, kiln_catalogue_get_contents(catalogue),
                     .allocator = allocator};
    draw_through_queue(&self);
    kiln_frame *frame = kiln_frame_create(screen->device, &self.error);
    if (counted(&self, frame)) {
        draw_objects(&self, frame);
        if (self.contents->style_count > 0) {
            draw_styles(&self, frame);
        }
    }
    kiln_frame_destroy(frame);
    return self.tally;
}

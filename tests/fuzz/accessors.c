#include "tests/fuzz/catalogue.h"

#include "runtime/format/record.h"

#include <math.h>

static kiln_error error;

static kiln_site sample_seeded(void *user, kiln_direction direction, uint32_t *terrain) {
    (void)direction;
    *terrain = random_below(user, 8) > 0;
    return random_below(user, 16) ? KILN_SITE_KNOWN : KILN_SITE_OUTSIDE;
}

static void use_properties(kiln_properties properties) {
    for (uint32_t i = 0; i < properties.count; i++) {
        kiln_id name = properties.items[i].name;
        assert_true(!name.hash || kiln_properties_find(properties, name));
        assert_non_null(kiln_properties_text(properties, name, ""));
        assert_false(isnan(kiln_properties_number(properties, name, 0)));
        kiln_properties_integer(properties, name, 0);
        use_properties(properties.items[i].members);
    }
}

static void use_cell(const kiln_catalogue *catalogue, const kiln_sheet_info *sheet,
                     uint32_t index) {
    kiln_cell cell;
    assert_ok(kiln_sheet_cell(sheet, index, &cell, &error), error);
    const kiln_image_info *image = kiln_catalogue_find_image(catalogue, cell.image, NULL);
    if (image) {
        assert_true(kiln_range_fits(cell.x, cell.width, image->width) &&
                    kiln_range_fits(cell.y, cell.height, image->height));
        kiln_quad quad = kiln_cell_quad(&cell, image->width, image->height);
        assert_true(quad.left <= quad.right && quad.u_left >= 0 && quad.u_right <= 1);
    }
    kiln_box_search search = {.sheet = sheet, .cell = index};
    for (kiln_box box; kiln_box_next(&search, &box);) {
        assert_true(box.left <= box.right && box.bottom <= box.top && isfinite(box.x + box.y));
        use_properties(box.properties);
    }
    use_properties(kiln_sheet_cell_properties(sheet, index));
}

static void use_clip(const kiln_catalogue *catalogue, const kiln_sheet_info *sheet,
                     const kiln_clip *clip, uint64_t *seed) {
    uint32_t cell;
    assert_ok(kiln_sheet_find_clip(sheet, clip->name, clip->facing, &error), error);
    assert_ok(kiln_clip_cell_at(clip, random_below(seed, 1000), &cell, &error), error);
    use_cell(catalogue, sheet, cell);
    assert_ok(kiln_sheet_tile_at(sheet, clip->target, 1e300, &cell, &error), error);
    use_cell(catalogue, sheet, cell);
    kiln_cursor cursor = {0};
    kiln_cursor_set_frame(&cursor, clip, random_below(seed, 100));
    assert_ok(kiln_cursor_advance(&cursor, clip, random_below(seed, UINT32_MAX), &error), error);
    use_cell(catalogue, sheet, kiln_cursor_cell(&cursor, clip));
    assert_ok(kiln_cursor_play(&cursor, clip, random_below(seed, 1000), -2, &error), error);
    kiln_event_search search = {.sheet = sheet, .clip = clip, .cursor = &cursor};
    for (kiln_event event; kiln_event_next(&search, &event);) {
        assert_int_equal(clip->frames[event.frame].cell, event.cell);
    }
    use_properties(clip->properties);
}

static void use_sheet(const kiln_catalogue *catalogue, const kiln_sheet_info *sheet,
                      uint64_t seed) {
    uint32_t cell = sheet->grid.rows * sheet->grid.columns - 1;
    assert_ptr_equal(kiln_catalogue_find_sheet(catalogue, sheet->id, NULL), sheet);
    use_cell(catalogue, sheet, cell);
    use_properties(sheet->properties);
    for (uint32_t i = 0; i < sheet->clip_count; i++) {
        use_clip(catalogue, sheet, &sheet->clips[i], &seed);
    }
    for (uint32_t i = 0; i < sheet->view_count; i++) {
        const kiln_view *view = &sheet->views[i];
        assert_ok(kiln_sheet_find_view(sheet, view->name, &error), error);
        use_cell(catalogue, sheet,
                 (view->row + view->rows - 1) * sheet->grid.columns + view->column + view->columns -
                     1);
    }
    for (uint32_t i = 0; i < sheet->orientation_count; i++) {
        assert_ok(kiln_sheet_find_orientation(sheet, sheet->orientations[i].name, &error), error);
        use_cell(catalogue, sheet, sheet->orientations[i].cell);
    }
    for (uint32_t i = 0; i < sheet->autotile_count; i++) {
        kiln_autotile_query query = {sample_seeded, &seed, .terrain = 1, .seed = seed,
                                     .outside = random_below(&seed, 4)};
        assert_ok(kiln_sheet_find_autotile(sheet, sheet->autotiles[i].name, &error), error);
        kiln_autotile_choose(&sheet->autotiles[i], &query, &cell);
        use_cell(catalogue, sheet, cell);
    }
}

static void use_font(const kiln_font_info *font) {
    static const char text[] = "A\t AA\n01\xFF";
    kiln_text_size size = kiln_text_measure(font, text, strlen(text));
    assert_true(isfinite(size.width) && isfinite(size.height));
    kiln_text_layout layout = {.font = font, .text = text, .length = strlen(text)};
    for (kiln_placed_glyph placed; kiln_text_next(&layout, &placed);) {
        assert_ptr_equal(kiln_font_find_face_glyph(font, placed.glyph->face, placed.glyph->index),
                         placed.glyph);
        assert_true(!placed.glyph->width || !placed.glyph->height ||
                    placed.glyph->page < font->page_count);
    }
}

static void use_stage(const kiln_stage *stage, uint32_t line) {
    const char *file = NULL;
    assert_true(!kiln_stage_locate(stage, line, &file, &line) || file);
}

static void use_image(const kiln_catalogue *catalogue, const kiln_image_info *image,
                      bool verified) {
    size_t size = kiln_image_size(image);
    kiln_level last = kiln_image_level(image, image->level_count - 1);
    assert_int_equal(last.offset + last.size, size);
    void *pixels = malloc(size);
    bool read = kiln_catalogue_read_image(catalogue, image, pixels, size, NULL);
    free(pixels);
    assert_true(read || !verified);
}

static void use_map(const kiln_catalogue *catalogue, const kiln_map_info *map) {
    assert_ptr_equal(kiln_catalogue_find_map(catalogue, map->id, NULL), map);
    kiln_map_search layers = {.map = map};
    for (const kiln_map_layer *layer; (layer = kiln_map_layer_next(&layers)) != NULL;) {
        kiln_area_search tiles = {map, layer, -1e30f, -1e30f, 1e30f, 1e30f, .catalogue = catalogue};
        kiln_area_search shapes = tiles;
        for (kiln_placed_tile tile; kiln_tile_next(&tiles, &tile);) {
            assert_non_null(kiln_map_get_tileset(map, tile.tile, NULL));
            kiln_map_from_world(map, layer, tile.left, tile.top);
        }
        for (kiln_collider collider; kiln_collider_next(&shapes, &collider);) {
            assert_true(collider.left <= collider.right);
        }
    }
}

void use_catalogue(const kiln_catalogue *catalogue, uint64_t seed) {
    const kiln_contents *contents = kiln_catalogue_get_contents(catalogue);
    kiln_record_hash(&kiln_contents_record, contents);
    bool verified = kiln_catalogue_verify(catalogue, NULL);
    for (uint32_t i = 0; i < contents->program_count; i++) {
        const kiln_program_info *program = &contents->programs[i];
        assert_ptr_equal(kiln_catalogue_find_program(catalogue, program->id, NULL), program);
        use_stage(&program->vertex, random_below(&seed, 20));
        use_stage(&program->fragment, UINT32_MAX);
    }
    for (uint32_t i = 0; i < contents->material_count; i++) {
        const kiln_material_info *material = &contents->materials[i];
        assert_ptr_equal(kiln_catalogue_find_material(catalogue, material->id, NULL), material);
    }
    for (uint32_t i = 0; i < contents->image_count; i++) {
        use_image(catalogue, &contents->images[i], verified);
    }
    for (uint32_t i = 0; i < contents->sheet_count; i++) {
        use_sheet(catalogue, &contents->sheets[i], seed);
    }
    for (uint32_t i = 0; i < contents->font_count; i++) {
        const kiln_font_info *font = &contents->fonts[i];
        assert_ptr_equal(kiln_catalogue_find_font(catalogue, font->id, NULL), font);
        use_font(font);
    }
    for (uint32_t i = 0; i < contents->map_count; i++) {
        use_map(catalogue, &contents->maps[i]);
    }
    for (uint32_t i = 0; i < contents->style_count; i++) {
        const kiln_style_info *style = &contents->styles[i];
        assert_ptr_equal(kiln_catalogue_find_style(catalogue, style->id, NULL), style);
    }
}

#include "runtime/sprites/sheet.h"

#include "runtime/assets/check.h"
#include "runtime/assets/sheet.h"
#include "runtime/sprites/quads.h"

/* A description that is written by hand must obey the catalogue's rules too. Breaking one is then
 * the caller's mistake, and no damage to a file. */
static bool blame_caller(kiln_error *error) {
    if (error) {
        error->code = KILN_ERROR_ARGUMENT;
    }
    return false;
}

/* Gives a copy of the list. */
static const kiln_texture **hold_pages(kiln_resource *resource, const kiln_texture *const *pages,
                                       uint32_t count, kiln_error *error) {
    for (uint32_t i = 0; i < count; i++) {
        if (!kiln_have(pages[i], "a page", error) ||
            !kiln_resource_check(pages[i], resource->device, error) ||
            !kiln_resource_hold(resource, pages[i], error)) {
            return NULL;
        }
    }
    return kiln_arena_copy(&resource->arena, pages, count, sizeof(void *), error);
}

static uint32_t find_last_level(const kiln_grid *grid, const kiln_texture_info *image) {
    uint32_t level = image->level_count - 1;
    for (uint32_t column = 0; column < grid->columns; column++) {
        uint32_t x = grid->origin_x + column * (grid->frame_width + grid->spacing_x);
        level = kiln_limit_level(level, x, grid->frame_width, image->width);
    }
    for (uint32_t row = 0; row < grid->rows; row++) {
        uint32_t y = grid->origin_y + row * (grid->frame_height + grid->spacing_y);
        level = kiln_limit_level(level, y, grid->frame_height, image->height);
    }
    return level;
}

static float reach_of(const kiln_place *place) {
    return fmaxf(fmaxf(fabsf(place->pivot_x), fabsf((float)place->frame_width - place->pivot_x)),
                 fmaxf(fabsf(place->pivot_y), fabsf((float)place->frame_height - place->pivot_y)));
}

static void prepare_grid(kiln_sheet *sheet, const kiln_texture_info *image) {
    const kiln_grid *grid = &sheet->info->grid;
    kiln_place place = kiln_grid_place(sheet->info, 0);
    kiln_rect area = {(int32_t)place.x, (int32_t)place.y, place.width, place.height};
    uint32_t across = grid->frame_width + grid->spacing_x;
    uint32_t down = grid->frame_height + grid->spacing_y;
    sheet->first =
        kiln_cutout_of(area, image->height, -place.pivot_x, place.pivot_y - (float)place.height,
                       find_last_level(grid, image));
    sheet->reach = reach_of(&place);
    sheet->per_column = ((uint64_t)1 << 40) / grid->columns + 1;
    sheet->steps[0] = kiln_pair(across, across);
    sheet->steps[1] = kiln_pair(down, down);
}

/* A frame that never lay on a grid is a whole source of its own. */
static kiln_moved_cell prepare_cell(const kiln_sheet_info *info, uint32_t index,
                                    const kiln_texture *page) {
    const kiln_place *place = &info->places[index];
    bool on_grid = info->image.hash != 0;
    kiln_place was = on_grid ? kiln_grid_place(info, index) : (kiln_place){0};
    uint32_t width = on_grid ? info->image_width : place->frame_width;
    uint32_t height = on_grid ? info->image_height : place->frame_height;
    kiln_rect frame = {(int32_t)was.x, (int32_t)was.y, place->frame_width, place->frame_height};
    kiln_rect lies = {(int32_t)place->x, (int32_t)place->y, place->width, place->height};
    uint32_t left = was.x + place->trim_x;
    uint32_t top = height - was.y - place->trim_y;
    return (kiln_moved_cell){
        .page = page,
        .cutout = kiln_cutout_of(frame, height, -place->pivot_x,
                                 place->pivot_y - (float)place->frame_height,
                                 kiln_last_level_of(lies, page)),
        .move = {{kiln_pair(left, left + place->width), kiln_pair(top - place->height, top)},
                 kiln_pair(place->x, page->info.height - place->y - place->height),
                 kiln_pair(width, height)},
    };
}

/* Such a page is the frame's own image, so even a shader that cannot be converted draws it. */
static bool is_whole_page(const kiln_sheet_info *info, const kiln_place *place,
                          const kiln_texture_info *page) {
    return !info->image.hash && place->width == place->frame_width && place->width == page->width &&
           place->height == place->frame_height && place->height == page->height;
}

static bool prepare_pages(kiln_sheet *sheet, const kiln_texture *const *pages, kiln_error *error) {
    const kiln_sheet_info *info = sheet->info;
    kiln_resource *resource = &sheet->resource;
    kiln_moved_cell *cells =
        kiln_arena_allocate(&resource->arena, info->place_count, sizeof *cells, error);
    if (!cells || !hold_pages(resource, pages, info->page_count, error)) {
        return false;
    }
    for (uint32_t i = 0; i < info->place_count; i++) {
        const kiln_texture *page = pages[info->places[i].page];
        const kiln_image_info image = kiln_texture_as_image(&page->info);
        if (!kiln_place_check_page(&info->places[i], &image, error)) {
            return blame_caller(error);
        }
        cells[i] = prepare_cell(info, i, page);
        sheet->reach = fmaxf(sheet->reach, reach_of(&info->places[i]));
        if (!is_whole_page(info, &info->places[i], &page->info)) {
            sheet->source.cells = KILN_CELL_MOVED;
        }
    }
    sheet->moved = cells;
    return true;
}

static bool build_sheet(kiln_sheet *sheet, const kiln_sheet_options *options,
                        const kiln_texture *texture, kiln_error *error) {
    kiln_resource *resource = &sheet->resource;
    const kiln_sheet_info *info = options->info;
    sheet->info = info;
    sheet->source = (kiln_quad_source){texture, options->material,
                                       .nearest = info->filter == KILN_FILTER_NEAREST};
    if (!kiln_resource_check(options->material, resource->device, error) ||
        !kiln_resource_hold(resource, options->owner, error) ||
        !kiln_resource_hold(resource, options->material, error)) {
        return false;
    }
    if (info->page_count > 0) {
        return prepare_pages(sheet, options->pages, error);
    }
    prepare_grid(sheet, &texture->info);
    return kiln_resource_hold(resource, texture, error);
}

kiln_sheet *kiln_sheet_create(const kiln_sheet_options *options, kiln_error *error) {
    if (!kiln_given(options, "the sheet's description", error) ||
        !kiln_have(options->info, "the sheet's info", error)) {
        return NULL;
    }
    bool paged = options->info->page_count > 0;
    if (paged && !kiln_given(options->pages, "the list of pages", error)) {
        return NULL;
    }
    const kiln_texture *texture = paged ? options->pages[0] : options->texture;
    if (!kiln_have(texture, paged ? "a page" : "the sheet's texture", error)) {
        return NULL;
    }
    kiln_device *device = texture->resource.device;
    const kiln_image_info image = kiln_texture_as_image(&texture->info);
    if (!kiln_device_check(device, error) ||
        !(kiln_sheet_check(options->info, paged ? NULL : &image, error) || blame_caller(error))) {
        return NULL;
    }
    kiln_sheet *sheet = kiln_resource_new(device, KILN_RESOURCE_SHEET, sizeof *sheet,
                                          options->info->id.text, error);
    return sheet ? kiln_resource_finish(&sheet->resource,
                                        build_sheet(sheet, options, texture, error), error)
                 : NULL;
}

const kiln_sheet_info *kiln_sheet_get_info(const kiln_sheet *sheet) {
    return sheet ? sheet->info : NULL;
}

const kiln_texture *kiln_sheet_get_texture(const kiln_sheet *sheet) {
    return sheet ? sheet->source.texture : NULL;
}

static bool check_glyphs(const kiln_font *font, kiln_error *error) {
    const kiln_font_info *info = font->info;
    bool sound = kiln_font_check(info, error);
    for (uint32_t i = 0; sound && info->page_count > 0 && i < info->glyph_count; i++) {
        const kiln_image_info page =
            kiln_texture_as_image(&font->pages[info->glyphs[i].page]->info);
        sound = kiln_glyph_check_page(&info->glyphs[i], &page, error);
    }
    return sound || blame_caller(error);
}

static bool build_font(kiln_font *font, const kiln_font_options *options, kiln_error *error) {
    kiln_resource *resource = &font->resource;
    font->info = options->info;
    font->catalogue = options->catalogue;
    font->pages = hold_pages(resource, options->pages, options->info->page_count, error);
    return font->pages && check_glyphs(font, error) &&
           kiln_resource_hold(resource, options->catalogue, error) &&
           kiln_resource_hold(resource, options->owner, error);
}

kiln_font *kiln_font_create(kiln_device *device, const kiln_font_options *options,
                            kiln_error *error) {
    if (!kiln_device_check(device, error)) {
        return NULL;
    }
    if (!kiln_given(options, "the font's description", error) ||
        !kiln_have(options->info, "the font's info", error) ||
        (options->info->page_count > 0 &&
         !kiln_given(options->pages, "the list of pages", error))) {
        return NULL;
    }
    kiln_font *font =
        kiln_resource_new(device, KILN_RESOURCE_FONT, sizeof *font, options->info->id.text, error);
    return font ? kiln_resource_finish(&font->resource, build_font(font, options, error), error)
                : NULL;
}

const kiln_font_info *kiln_font_get_info(const kiln_font *font) {
    return font ? font->info : NULL;
}

static bool read_tables(kiln_font *font, kiln_error *error) {
    size_t size = font->info->tables_size;
    if (!font->tables) {
        font->tables = kiln_arena_allocate(&font->resource.arena, size, 1, error);
    }
    font->tables_read = font->tables && kiln_catalogue_read_font_tables(font->catalogue, font->info,
                                                                        font->tables, size, error);
    return font->tables_read;
}

bool kiln_font_get_tables(const kiln_font *font, kiln_bytes *tables, kiln_error *error) {
    if (!kiln_have(font, "the font", error) || !kiln_given(tables, "the result", error)) {
        return false;
    }
    *tables = (kiln_bytes){0};
    if (font->info->tables_size == 0 || !font->catalogue) {
        return true;
    }
    kiln_device *device = font->resource.device;
    if (!kiln_device_check(device, error)) {
        return false;
    }
    kiln_mutex_lock(&device->mutex);
    bool read = font->tables_read || read_tables((kiln_font *)font, error);
    kiln_mutex_unlock(&device->mutex);
    if (read) {
        *tables = (kiln_bytes){font->tables, font->info->tables_size};
    }
    return read;
}

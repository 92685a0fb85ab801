#include "runtime/sprites/sheet.h"

#include "runtime/assets/check.h"
#include "runtime/gpu/texture.h"

/* For the catalogue's rules, which a description that is written by hand must obey too. */
static kiln_image_info as_image(const kiln_texture *texture) {
    const kiln_texture_info *info = &texture->info;
    return (kiln_image_info){{.text = info->name}, info->width, info->height, .cube = info->cube};
}

/* Breaking one of those rules is the caller's mistake here, and no damage to a file. */
static bool blame_caller(kiln_error *error) {
    if (error) {
        error->code = KILN_ERROR_ARGUMENT;
    }
    return false;
}

static bool build_sheet(kiln_sheet *sheet, const kiln_sheet_options *options, kiln_error *error) {
    kiln_resource *resource = &sheet->resource;
    sheet->info = options->info;
    sheet->texture = options->texture;
    sheet->material = options->material;
    return kiln_resource_check(sheet->material, resource->device, error) &&
           kiln_resource_hold(resource, options->owner, error) &&
           kiln_resource_hold(resource, sheet->texture, error) &&
           kiln_resource_hold(resource, sheet->material, error);
}

kiln_sheet *kiln_sheet_create(const kiln_sheet_options *options, kiln_error *error) {
    if (!kiln_given(options, "the sheet's description", error) ||
        !kiln_have(options->info, "the sheet's info", error) ||
        !kiln_have(options->texture, "the sheet's texture", error)) {
        return NULL;
    }
    kiln_device *device = options->texture->resource.device;
    const kiln_image_info image = as_image(options->texture);
    if (!kiln_device_check(device, error) ||
        !(kiln_sheet_check(options->info, &image, error) || blame_caller(error))) {
        return NULL;
    }
    kiln_sheet *sheet = kiln_resource_new(device, KILN_RESOURCE_SHEET, sizeof *sheet,
                                          options->info->id.text, error);
    return sheet ? kiln_resource_finish(&sheet->resource, build_sheet(sheet, options, error), error)
                 : NULL;
}

const kiln_sheet_info *kiln_sheet_get_info(const kiln_sheet *sheet) {
    return sheet ? sheet->info : NULL;
}

const kiln_texture *kiln_sheet_get_texture(const kiln_sheet *sheet) {
    return sheet ? sheet->texture : NULL;
}

static bool check_glyphs(const kiln_font *font, kiln_error *error) {
    const kiln_font_info *info = font->info;
    bool sound = kiln_font_check(info, error);
    for (uint32_t i = 0; sound && info->page_count > 0 && i < info->glyph_count; i++) {
        const kiln_image_info page = as_image(font->pages[info->glyphs[i].page]);
        sound = kiln_glyph_check_page(&info->glyphs[i], &page, error);
    }
    return sound || blame_caller(error);
}

static bool build_font(kiln_font *font, const kiln_font_options *options, kiln_error *error) {
    kiln_resource *resource = &font->resource;
    uint32_t count = options->info->page_count;
    font->info = options->info;
    font->pages = kiln_arena_copy(&resource->arena, options->pages, count, sizeof(void *), error);
    for (uint32_t i = 0; font->pages && i < count; i++) {
        if (!kiln_have(font->pages[i], "a page", error) ||
            !kiln_resource_check(font->pages[i], resource->device, error) ||
            !kiln_resource_hold(resource, font->pages[i], error)) {
            return false;
        }
    }
    return font->pages && check_glyphs(font, error) &&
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

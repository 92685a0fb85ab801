#include "runtime/format/kinds.h"

#include "runtime/assets/contract.h"
#include "runtime/assets/pixels.h"
#include "runtime/assets/rules.h"
#include "runtime/base/hash.h"
#include "runtime/base/table.h"
#include "runtime/format/prefetch.h"
#include "runtime/pixels/extrude.h"

/* What checking one asset may know of the others. */
struct kiln_checker {
    const kiln_index *index;
    const kiln_allocator *allocator;
    const kiln_sheet_info *animated; /* for kiln_sheet_check_among */
    kiln_table images;               /* by their payload and shape */
};

static bool check_program(kiln_checker *checker, const void *program, kiln_error *error) {
    (void)checker;
    return kiln_program_check(program, error);
}

/* Textures are shared by content hash, so without this one payload could fill any GPU. */
static bool check_twin(kiln_checker *checker, const kiln_image_info *image, kiln_error *error) {
    uint64_t identity[] = {image->payload.offset, kiln_image_shape(image)};
    /* Seeded by an address, so that a file's author cannot crowd one slot. */
    uint64_t key = kiln_hash(identity, sizeof identity, (uintptr_t)checker);
    const kiln_image_info *twin = kiln_table_get(&checker->images, key);
    if (!twin) {
        return kiln_table_put(&checker->images, checker->allocator, key, image, error);
    }
    return kiln_rule(image->content_hash == twin->content_hash, error,
                     "it has the pixels of \"%s\", but another content hash", twin->id.text);
}

static bool check_image(kiln_checker *checker, const void *image, kiln_error *error) {
    return kiln_image_check(image, error) && kiln_extrusion_check(image, error) &&
           check_twin(checker, image, error);
}

static bool check_material(kiln_checker *checker, const void *material, kiln_error *error) {
    (void)checker;
    return kiln_material_info_check(material, error);
}

bool kiln_sheet_check_pages(const kiln_sheet_info *sheet, const kiln_index *index,
                            kiln_error *error) {
    for (uint32_t i = 0; i < sheet->place_count; i++) {
        const kiln_place *place = &sheet->places[i];
        const kiln_image_info *page =
            kiln_index_find(index, KILN_KIND_IMAGE, sheet->pages[place->page], NULL);
        if (page && !kiln_place_check_page(place, page, error)) {
            return false;
        }
    }
    return true;
}

static bool check_sheet(kiln_checker *checker, const void *asset, kiln_error *error) {
    const kiln_sheet_info *sheet = asset;
    const kiln_image_info *image =
        kiln_index_find(checker->index, KILN_KIND_IMAGE, sheet->image, NULL);
    return kiln_rule(sheet->image.text || sheet->place_count, error, "it has no image") &&
           kiln_sheet_check_among(sheet, image, &checker->animated, error) &&
           kiln_sheet_check_pages(sheet, checker->index, error);
}

bool kiln_font_check_pages(const kiln_font_info *font, const kiln_index *index, kiln_error *error) {
    for (uint32_t i = 0; font->page_count > 0 && i < font->glyph_count; i++) {
        const kiln_glyph *glyph = &font->glyphs[i];
        const kiln_image_info *page =
            kiln_index_find(index, KILN_KIND_IMAGE, font->pages[glyph->page], NULL);
        if (page && !kiln_glyph_check_page(glyph, page, error)) {
            return false;
        }
    }
    return true;
}

static bool check_font(kiln_checker *checker, const void *font, kiln_error *error) {
    return kiln_font_check(font, error) && kiln_font_check_pages(font, checker->index, error);
}

static bool check_style(kiln_checker *checker, const void *style, kiln_error *error) {
    (void)checker;
    return kiln_style_check(style, error);
}

static bool check_map(kiln_checker *checker, const void *map, kiln_error *error) {
    (void)checker;
    return kiln_map_check(map, error);
}

#define KIND(name, tag, since)                                                                     \
    static const kiln_kind_format name##_format = {tag, since, &kiln_##name##_record, check_##name}

KIND(program, "PROG", 1);
KIND(image, "IMAG", 1);
KIND(material, "MATL", 1);
KIND(sheet, "SHET", 1);
KIND(font, "FONT", 1);
KIND(style, "STYL", 1);
KIND(map, "MAPS", 2);

#define ROW(kind, name) [kind] = &name##_format,

const kiln_kind_format *kiln_format_of(kiln_kind kind) {
    static const kiln_kind_format *const formats[] = {KILN_KINDS(ROW)};
    return formats[kind];
}

/* Whatever rule was broken, the fault is the file's, and the asset to name is the whole one. */
static bool refuse(kiln_list assets, const kiln_id *id, kiln_error *error) {
    if (error && error->code != KILN_ERROR_MEMORY) {
        error->code = KILN_ERROR_DAMAGED;
        error->asset[0] = '\0';
    }
    return kiln_blame(error, assets.type->name, id->text);
}

static bool check_assets(kiln_checker *checker, kiln_kind kind, kiln_list assets,
                         kiln_error *error) {
    const kiln_kind_format *format = kiln_format_of(kind);
    for (uint32_t i = 0; i < assets.count; i++) {
        kiln_list_prefetch(assets, i, assets.type->size);
        const void *asset = kiln_list_at(assets, i);
        bool in_order = i == 0 || kiln_order_by_name(kiln_list_at(assets, i - 1), asset) < 0;
        if (!kiln_rule(in_order, error, "it is out of order") ||
            !format->check(checker, asset, error)) {
            return refuse(assets, asset, error);
        }
    }
    return true;
}

bool kiln_contents_check(const kiln_contents *contents, const kiln_index *index,
                         const kiln_allocator *allocator, kiln_error *error) {
    kiln_checker checker = {.index = index, .allocator = allocator};
    bool sound = kiln_table_reserve(&checker.images, allocator, contents->image_count, error);
    for (kiln_kind kind = 0; sound && kind < KILN_KIND_COUNT; kind++) {
        sound = check_assets(&checker, kind, kiln_contents_list(contents, kind), error);
    }
    kiln_table_free(&checker.images, allocator);
    return sound;
}

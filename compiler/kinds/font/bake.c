#include "compiler/kinds/font/bake.h"

#include "compiler/image/packing.h"
#include "compiler/kinds/font/characters.h"
#include "compiler/kinds/font/kerning.h"
#include "compiler/kinds/image/job.h"
#include "runtime/base/hash.h"
#include "runtime/format/record.h"

#include <hb.h>
#include <stdlib.h>

#define FONT_MAX_FILE_SIZE ((size_t)256 << 20)
#define PAGE_SIDE 2048
/* Between glyphs and around the page, so that filtering reaches no neighbour. */
#define GAP 1

typedef struct baked_font {
    const asset *asset;
    file_data file;
    uint64_t key; /* of the file, the request and the libraries */
} baked_font;

typedef struct planner {
    project *project;
    baker *baker;
    kiln_map files; /* by path, since one file often serves several sizes */
} planner;

typedef struct font_file {
    file_data data;
    uint64_t hash;
} font_file;

static const font_file *read_file(planner *planner, const asset *font) {
    kiln_arena *arena = &planner->project->arena;
    const char *path = ((const font_request *)font->details)->path;
    font_file *file = kiln_map_get(&planner->files, kiln_hash_text(path, 0));
    if (file) {
        return file;
    }
    file = arena_new(arena, font_file, 1);
    kiln_error error;
    if (!file_read(arena, path, FONT_MAX_FILE_SIZE, &file->data, &error)) {
        json_report(json_get(font->node, "file"), code_of_read_failure(&error),
                    "cannot read \"%s\": %s", path, error.message);
        return NULL;
    }
    file->hash = kiln_hash(file->data.bytes, file->data.size, 0);
    map_put(arena, &planner->files, kiln_hash_text(path, 0), file);
    return file;
}

static uint64_t font_key(const font_face *face, uint64_t file_hash) {
    const font_request *request = face->request;
    FT_Int version[3];
    FT_Library_Version(face->library, &version[0], &version[1], &version[2]);
    uint32_t settings[] = {request->face,       request->size,           request->hinting,
                           request->all_glyphs, request->fallback.first, !request->fallback.node};
    uint64_t key =
        kiln_hash(settings, sizeof settings, kiln_hash(version, sizeof version, file_hash));
    key = kiln_hash_text(hb_version_string(), key);
    for (uint32_t i = 0; i < request->ranges.count; i++) {
        uint32_t ends[] = {request->ranges.items[i].first, request->ranges.items[i].last};
        key = kiln_hash(ends, sizeof ends, key);
    }
    return key;
}

static bool check_ranges(const font_face *face, character_list all) {
    const font_request *request = face->request;
    bool any = false;
    for (uint32_t i = 0; i < request->ranges.count; i++) {
        font_range range = request->ranges.items[i];
        uint32_t count = characters_in(all, range).count;
        if (count == 0 && range.node) {
            json_report(range.node, CODE_EMPTY_RANGE, "\"%s\" has no character in %s",
                        request->path, range.text);
        }
        any |= count > 0;
    }
    if (!any && !request->ranges.items[0].node) {
        json_report(face->font->node, CODE_EMPTY_RANGE,
                    "\"%s\" has no character in the default ranges; state its \"ranges\"",
                    request->path);
    }
    if (request->fallback.node && characters_in(all, request->fallback).count == 0) {
        json_report(request->fallback.node, CODE_INVALID_FONT,
                    "\"%s\" has no character %s to fall back on", request->path,
                    request->fallback.text);
        return false;
    }
    return true;
}

static int compare_ranges(const void *a, const void *b) {
    return compare_numbers(((const font_range *)a)->first, ((const font_range *)b)->first);
}

/* A space is always taken, since tabs are measured in spaces. */
static character_list choose_characters(kiln_arena *arena, const font_face *face,
                                        character_list all) {
    uint32_t range_count = face->request->ranges.count + 1;
    font_range *ranges = arena_new(arena, font_range, range_count);
    ranges[0] = (font_range){.first = ' ', .last = ' '};
    memcpy(ranges + 1, face->request->ranges.items, (range_count - 1) * sizeof *ranges);
    qsort(ranges, range_count, sizeof *ranges, compare_ranges);

    character_list chosen = {0};
    const font_range *range = ranges;
    for (uint32_t i = 0; i < all.count; i++) {
        while (range < ranges + range_count && range->last < all.items[i].codepoint) {
            range++;
        }
        if (range < ranges + range_count && range->first <= all.items[i].codepoint) {
            *list_add(arena, &chosen) = all.items[i];
        }
    }
    return chosen;
}

static kiln_glyph *choose_glyphs(kiln_arena *arena, const font_face *face, character_list all,
                                 kiln_font_info *info) {
    const font_request *request = face->request;
    character_list chosen = choose_characters(arena, face, all);
    kiln_character *characters = chosen.items;
    info->character_count = chosen.count;
    uint32_t fallback =
        request->fallback.node ? characters_in(all, request->fallback).items[0].glyph : 0;
    uint32_t total = face->face->num_glyphs > 0 ? (uint32_t)face->face->num_glyphs : 1;

    /* First whether each of the file's glyphs is wanted, then its position among those. */
    uint32_t *positions = arena_new(arena, uint32_t, total);
    positions[fallback] = true;
    for (uint32_t i = 0; i < info->character_count; i++) {
        positions[characters[i].glyph] = true;
    }
    LIST(kiln_glyph) glyphs = {0};
    for (uint32_t index = 0; index < total; index++) {
        if (positions[index] || request->all_glyphs) {
            positions[index] = glyphs.count;
            list_add(arena, &glyphs)->index = index;
        }
    }
    for (uint32_t i = 0; i < info->character_count; i++) {
        characters[i].glyph = positions[characters[i].glyph];
    }
    info->characters = characters;
    info->fallback = positions[fallback];
    info->glyphs = glyphs.items;
    info->glyph_count = glyphs.count;
    return glyphs.items;
}

static void pack_glyphs(kiln_arena *arena, kiln_glyph *glyphs, kiln_font_info *info) {
    packing_item *items = arena_new(arena, packing_item, info->glyph_count);
    for (uint32_t i = 0; i < info->glyph_count; i++) {
        items[i] = (packing_item){.width = glyphs[i].width, .height = glyphs[i].height};
    }
    packing_pages pages = pack_rectangles(arena, items, info->glyph_count,
                                          (packing_options){.side = PAGE_SIDE, .padding = GAP});
    for (uint32_t i = 0; i < info->glyph_count; i++) {
        glyphs[i].page = items[i].page;
        glyphs[i].x = items[i].x;
        glyphs[i].y = items[i].y;
    }
    /* Even a blank font has one, which carries its key. */
    info->page_count = pages.count > 0 ? pages.count : 1;
}

static bool measure_font(kiln_arena *arena, const font_face *face, character_list all,
                         kiln_font_info *info) {
    kiln_glyph *glyphs = choose_glyphs(arena, face, all, info);
    for (kiln_glyph *glyph = glyphs; glyph < glyphs + info->glyph_count; glyph++) {
        if (!face_measure(face, glyph)) {
            return false;
        }
        if (glyph->width > PAGE_SIDE - 2 * GAP || glyph->height > PAGE_SIDE - 2 * GAP) {
            json_report(json_get(face->font->node, "size"), CODE_LIMIT,
                        "at this size glyph %u is %u x %u pixels; the limit is %u a side",
                        glyph->index, glyph->width, glyph->height, PAGE_SIDE - 2 * GAP);
            return false;
        }
    }
    const FT_Size_Metrics *metrics = &face->face->size->metrics;
    info->size = (float)face->request->size;
    info->hinted = face->request->hinting != HINTING_NONE || !FT_IS_SCALABLE(face->face);
    info->pixelated = face->request->hinting == HINTING_MONO || !FT_IS_SCALABLE(face->face);
    info->ascent = face_pixels(face, metrics->ascender);
    info->descent = face_pixels(face, -metrics->descender);
    info->line_height = face_pixels(face, metrics->height);
    pack_glyphs(arena, glyphs, info);
    kerning_read(arena, face, info);
    return true;
}

static uint64_t page_key(const baked_font *font, uint32_t page) {
    return kiln_hash(&page, sizeof page, font->key);
}

/* Hinting every glyph of a large font takes far longer than the rest of a rebuild. The first page's
 * source_hash says whether the previous font came from the same file and request. */
static bool reuse_font(const planner *planner, const baked_font *font, kiln_font_info *info) {
    const kiln_catalogue *previous = baker_previous(planner->baker);
    const kiln_font_info *old =
        previous ? kiln_catalogue_find_font(previous, info->id, NULL) : NULL;
    if (!old || old->page_count == 0) {
        return false;
    }
    const kiln_image_info *page = kiln_catalogue_find_image(previous, old->pages[0], NULL);
    if (!page || page->source_hash != page_key(font, 0)) {
        return false;
    }
    *info = *(kiln_font_info *)must(
        kiln_record_copy(&kiln_font_record, old, &planner->project->arena, NULL));
    return true;
}

static bool draw_page(const image_job *page, uint32_t side, file_data *file, bitmap *image) {
    (void)side;
    (void)file;
    const baked_font *font = page->subject;
    /* White even where it is transparent, so that filtering adds no dark edge. */
    *image = bitmap_create(page->info->width, page->info->height);
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        memset(image->pixels + 4 * i, 255, 3);
    }
    const kiln_font_info *info = font->asset->font;
    font_face face;
    bool ok = face_open(&face, font->asset, font->file);
    for (const kiln_glyph *at = info->glyphs; ok && at < info->glyphs + info->glyph_count; at++) {
        ok = at->page != page->part || at->width == 0 || face_draw(&face, at, image);
    }
    face_close(&face);
    if (!ok) {
        bitmap_free(image);
    }
    return ok;
}

/* Each page is just large enough for its glyphs. */
static void add_pages(const planner *planner, const baked_font *font, kiln_font_info *info) {
    kiln_arena *arena = &planner->project->arena;
    kiln_id *ids = arena_new(arena, kiln_id, info->page_count);
    for (uint32_t page = 0; page < info->page_count; page++) {
        uint32_t width = 0;
        uint32_t height = 0;
        for (const kiln_glyph *at = info->glyphs; at < info->glyphs + info->glyph_count; at++) {
            if (at->page == page) {
                width = at->x + at->width > width ? at->x + at->width : width;
                height = at->y + at->height > height ? at->y + at->height : height;
            }
        }
        ids[page] = kiln_id_of(arena_format(arena, "%s#%u", kiln_id_text(info->id), page));
        kiln_image_info *shape =
            project_add(planner->project, KILN_KIND_IMAGE, ids[page], NULL)->image;
        shape->width = width + GAP;
        shape->height = height + GAP;
        image_job *image = image_job_add(planner->project, planner->baker, shape,
                                         (kiln_image_options){.no_mipmaps = true});
        shape->source_hash = page_key(font, page);
        image->job.origin = ((const font_request *)font->asset->details)->path;
        image->draw = draw_page;
        image->subject = font;
        image->part = page;
    }
    info->pages = ids;
}

static void plan_font(planner *planner, const asset *font) {
    const font_file *file = read_file(planner, font);
    if (!file) {
        return;
    }
    kiln_arena *arena = &planner->project->arena;
    font_face face;
    kiln_arena scratch = {0};
    character_list all;
    if (face_open(&face, font, file->data) && characters_read(&scratch, &face, &all) &&
        check_ranges(&face, all)) {
        baked_font *baked = arena_new(arena, baked_font, 1);
        *baked = (baked_font){font, file->data, font_key(&face, file->hash ^ bake_tool_key())};
        if (reuse_font(planner, baked, font->font) || measure_font(arena, &face, all, font->font)) {
            add_pages(planner, baked, font->font);
        }
    }
    kiln_arena_free(&scratch);
    face_close(&face);
}

void fonts_bake(project *project, baker *baker) {
    planner shared = {.project = project, .baker = baker};
    const asset_list *fonts = &project->assets[KILN_KIND_FONT];
    for (uint32_t i = 0; i < fonts->count; i++) {
        const font_request *request = fonts->items[i]->details;
        if (json_valid(fonts->items[i]->node) && request->path) {
            plan_font(&shared, fonts->items[i]);
        }
    }
}

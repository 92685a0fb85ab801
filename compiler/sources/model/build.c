#include "compiler/sources/model/build.h"

#include "compiler/sources/model/names.h"
#include "runtime/base/hash.h"

#include <stdlib.h>
#include <string.h>

static tree_file copy_of(art *art, tree_file file) {
    return (tree_file){arena_text(&art->arena, file.name), arena_text(&art->arena, file.path)};
}

art *art_begin(tree_file file, const art_options *options, report *report) {
    art *made = must(calloc(1, sizeof *made));
    made->report = report;
    made->options = options ? *options : (art_options){0};
    made->file = copy_of(made, file);
    return made;
}

art_timing art_timing_of(const art *art, const art_sheet *sheet, const char *clip) {
    art_timing found = {0};
    size_t length = strlen(sheet->name);
    for (uint32_t i = 0; i < art->options.timing_count; i++) {
        const art_timing *timing = &art->options.timings[i];
        if (strncmp(timing->clip, sheet->name, length) == 0 && timing->clip[length] == '/' &&
            strcmp(timing->clip + length + 1, clip) == 0) {
            return *timing;
        }
        found = strcmp(timing->clip, clip) == 0 ? *timing : found;
    }
    return found;
}

static void apply_timings(const art *art, const art_sheet *sheet) {
    for (uint32_t i = 0; i < sheet->clips.count; i++) {
        kiln_clip *clip = &sheet->clips.items[i];
        art_timing timing = art_timing_of(art, sheet, clip->name.text);
        clip->loop = timing.looping ? timing.looping == ART_LOOP : clip->loop;
        for (uint32_t frame = 0; timing.duration_ms && frame < clip->frame_count; frame++) {
            ((kiln_clip_frame *)clip->frames)[frame].duration_ms = timing.duration_ms;
        }
    }
}

art *art_end(art *art) {
    for (uint32_t i = 0; i < art->documents.count; i++) {
        art->failed = art->failed || !json_valid(art->documents.items[i]->root);
    }
    if (art->failed) {
        art->sheets.count = art->images.count = 0;
    }
    for (uint32_t i = 0; i < art->sheets.count; i++) {
        apply_timings(art, art->sheets.items[i]);
    }
    return art;
}

tree_file art_add_input(art *art, tree_file file) {
    file = copy_of(art, file);
    *list_add(&art->arena, &art->inputs) = file;
    return file;
}

art_image *art_add_image(art *art, tree_file file, uint32_t width, uint32_t height) {
    art_image *image = arena_new(&art->arena, art_image, 1);
    *image = (art_image){.file = file, .width = width, .height = height};
    *list_add(&art->arena, &art->images) = image;
    return image;
}

static pivot usual_pivot(const art *art, const art_sheet *sheet) {
    return art->options.pivot ? *art->options.pivot : sheet->tileset ? TILESET_PIVOT : SPRITE_PIVOT;
}

art_sheet *art_add_sheet(art *art, const char *name, bool tileset) {
    art_sheet *sheet = arena_new(&art->arena, art_sheet, 1);
    *sheet = (art_sheet){.name = name, .title = "", .file = art->file.path, .tileset = tileset};
    sheet->pivot = usual_pivot(art, sheet);
    *list_add(&art->arena, &art->sheets) = sheet;
    return sheet;
}

art_sheet *art_add_only_sheet(art *art, const char *title, bool tileset) {
    kiln_arena *arena = &art->arena;
    const char *name = art->options.name;
    name = name ? name : name_from_text(arena, file_stem(arena, art->file.name));
    title = name_from_text(arena, title);
    if (!*name && !*title) {
        art_report_file(art, art->file.path, CODE_INVALID_NAME,
                        "the file's name has no letter or digit to name the asset by\n"
                        "rename the file, or give the asset a name");
    }
    art_sheet *sheet = art_add_sheet(art, *name ? name : title, tileset);
    sheet->title = title;
    return sheet;
}

static void add_use(art *art, art_image *image, art_use use) {
    art_use *last = image->uses.count ? &image->uses.items[image->uses.count - 1] : NULL;
    if (last && last->sheet == use.sheet && last->first + last->count == use.first) {
        last->count += use.count;
    } else {
        *list_add(&art->arena, &image->uses) = use;
    }
}

void art_set_grid(art *art, art_sheet *sheet, art_image *image, kiln_grid grid) {
    sheet->image = image;
    sheet->grid = grid;
    add_use(art, image, (art_use){sheet, 0, grid_cell_count(&grid)});
}

void art_add_whole_image(art *art, art_image *image) {
    kiln_grid whole = {
        .frame_width = image->width, .frame_height = image->height, .rows = 1, .columns = 1};
    art_set_grid(art, art_add_only_sheet(art, "", false), image, whole);
}

/* Adds to a total, and says whether that is within its limit. `*first` says if it just left it. */
static bool count_within(uint64_t *total, uint64_t amount, uint64_t limit, bool *first) {
    *first = *total <= limit && amount > limit - *total;
    *total = *total > limit || *first ? limit + 1 : *total + amount;
    return *total <= limit;
}

/* Frames may overlap, so a small file could otherwise ask for any number of pixels. */
static bool count_cut(art *art, art_image *image, const art_frame *frame) {
    uint64_t key = kiln_hash_text(image->file.path, art_frame_key(frame));
    if (image->frame_count || kiln_table_get(&art->cuts, key)) {
        return true;
    }
    map_put(&art->arena, &art->cuts, key, image);
    bool first;
    bool within = count_within(&image->cut_pixels, (uint64_t)frame->area.width * frame->area.height,
                               ART_MAX_CUT_PIXELS, &first);
    if (first) {
        art_report_file(art, art->file.path, CODE_LIMIT,
                        "the frames cut from %s come to more than %llu pixels, which is the limit",
                        image->file.path, (unsigned long long)ART_MAX_CUT_PIXELS);
    }
    return within;
}

static bool count_frames(art *art, uint64_t *total, uint64_t count, const char *what) {
    bool first;
    bool within = count_within(total, count, ART_MAX_FRAMES, &first);
    if (first) {
        art_report_file(art, art->file.path, CODE_LIMIT,
                        "the %s come to more than %d frames, which is the limit of one source",
                        what, ART_MAX_FRAMES);
    }
    return within;
}

bool art_add_frame(art *art, art_sheet *sheet, art_frame frame) {
    art_image *image = (art_image *)frame.image;
    if (!count_frames(art, &art->cell_count, 1, "sprites") || !count_cut(art, image, &frame)) {
        return false;
    }
    pivot usual = usual_pivot(art, sheet);
    frame.pivot = (pivot){usual.x * frame.width, usual.y * frame.height};
    add_use(art, image, (art_use){sheet, sheet->frames.count, 1});
    *list_add(&art->arena, &sheet->frames) = frame;
    kiln_grid *grid = &sheet->grid;
    grid->frame_width = frame.width > grid->frame_width ? frame.width : grid->frame_width;
    grid->frame_height = frame.height > grid->frame_height ? frame.height : grid->frame_height;
    grid->rows = 1;
    grid->columns = sheet->frames.count;
    return true;
}

void art_set_pivot(const art *art, art_sheet *sheet, uint32_t cell, pivot point, const json *at) {
    if (art->options.pivot) {
        return;
    }
    if (!sheet->image) {
        sheet->frames.items[cell].pivot = point;
    }
    if (cell == 0) {
        art_frame first = art_frame_of(sheet, 0);
        sheet->pivot = (pivot){point.x / first.width, point.y / first.height};
        sheet->pivot_at = at;
    }
}

kiln_clip *art_add_clip(art *art, art_sheet *sheet, const char *name, uint64_t count,
                        kiln_clip_frame **frames) {
    if (!count_frames(art, &art->clip_frame_count, count, "clips")) {
        return NULL;
    }
    *frames = arena_new(&art->arena, kiln_clip_frame, count);
    kiln_clip *clip = list_add(&art->arena, &sheet->clips);
    *clip = (kiln_clip){
        .name = kiln_id_of(name), .loop = true, .frames = *frames, .frame_count = (uint32_t)count};
    return clip;
}

bool art_spend(art *art, uint64_t size) {
    bool first;
    bool within = count_within(&art->notes_size, size, ART_MAX_NOTES_SIZE, &first);
    if (first) {
        art_report_file(art, art->file.path, CODE_LIMIT,
                        "the %s come to more than %zu MiB, which is the limit of one source",
                        art->map || art->tileset ? "objects and their properties"
                                                 : "names, slices and user data of all frames",
                        ART_MAX_NOTES_SIZE >> 20);
    }
    return within;
}

static uint32_t clamp(int64_t number, uint32_t most) {
    return number < 0 ? 0 : number > most ? most : (uint32_t)number;
}

kiln_borders borders_around(int64_t x, int64_t y, int64_t width, int64_t height,
                            uint32_t outer_width, uint32_t outer_height) {
    return (kiln_borders){.left = clamp(x, outer_width),
                          .top = clamp(y, outer_height),
                          .right = outer_width - clamp(x + width, outer_width),
                          .bottom = outer_height - clamp(y + height, outer_height)};
}

/* While they are sorted, each has its position in place of its name's hash. */
static int compare_properties(const void *left, const void *right) {
    const kiln_property *a = left;
    const kiln_property *b = right;
    int order = strcmp(a->name.text, b->name.text);
    return order ? order : compare_numbers(a->name.hash, b->name.hash);
}

kiln_properties properties_of(property_list list) {
    kiln_property *items = list.items;
    for (uint32_t i = 0; i < list.count; i++) {
        items[i].name = (kiln_id){i, items[i].name.text ? items[i].name.text : ""};
    }
    list_sort(&list, compare_properties);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        const char *name = items[i].name.text;
        if (*name && (i + 1 == list.count || strcmp(name, items[i + 1].name.text) != 0)) {
            items[kept] = items[i];
            items[kept++].name = kiln_id_of(name);
        }
    }
    return (kiln_properties){items, kept};
}

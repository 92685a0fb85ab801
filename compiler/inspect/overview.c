#include "compiler/inspect/overview.h"

#include "compiler/inspect/pages.h"
#include "compiler/kinds/kinds.h"
#include "compiler/support/amount.h"
#include "compiler/support/path.h"
#include "compiler/support/text.h"
#include "runtime/assets/pixels.h"
#include "runtime/base/hash.h"
#include "runtime/catalogue/catalogue.h"

#include <ctype.h>

#define MAX_FOLDERS 10

/* A part of the file, and the bytes that it takes. */
typedef struct share {
    const char *name;
    uint64_t size;
    const kiln_image_info *image;
} share;

typedef struct overview {
    FILE *stream;
    kiln_arena arena;
    const kiln_contents *contents;
    kiln_catalogue_facts facts;
    LIST(share) images;  /* largest first; one that repeats another's payload takes no bytes */
    LIST(share) folders; /* largest first */
    uint64_t stored_size;
    uint64_t decoded_size;
} overview;

static const char *printable(overview *view, const char *text) {
    return text_printable(&view->arena, text);
}

static uint32_t count_assets(const kiln_contents *contents, const asset_kind *kind,
                             const char *noun) {
    kiln_list assets = kiln_contents_list(contents, kind->kind);
    uint32_t count = 0;
    for (uint32_t i = 0; i < assets.count; i++) {
        count += kind_noun(kind, kiln_list_at(assets, i)) == noun;
    }
    return count;
}

const char *overview_of_assets(kiln_arena *arena, const kiln_contents *contents) {
    const char *text = "";
    for (uint32_t row = 0; row < KILN_KIND_COUNT; row++) {
        for (const char *const *noun = asset_kinds[row]->nouns; *noun; noun++) {
            uint32_t count = count_assets(contents, asset_kinds[row], *noun);
            text = arena_format(arena, "%s%s", text, amount_if_any(arena, count, *noun));
        }
    }
    return *text ? text + strlen(", ") : "no assets";
}

static void print_assets(overview *view, const asset_kind *kind, const char *noun) {
    if (!kind->summarize || count_assets(view->contents, kind, noun) == 0) {
        return;
    }
    fprintf(view->stream, "%c%ss\n", toupper(noun[0]), noun + 1);
    kiln_list assets = kiln_contents_list(view->contents, kind->kind);
    for (uint32_t i = 0; i < assets.count; i++) {
        const kiln_id *info = kiln_list_at(assets, i);
        if (kind_noun(kind, info) == noun) {
            fprintf(view->stream, "  %-30s  ", printable(view, info->text));
            kind->summarize(&view->arena, info, view->stream);
            fputc('\n', view->stream);
        }
    }
    fputc('\n', view->stream);
}

static void print_pages(overview *view) {
    kiln_arena *arena = &view->arena;
    page_uses pages = pages_measure(arena, view->contents);
    for (uint32_t i = 0; i < pages.count; i++) {
        const page_use *page = &pages.items[i];
        fprintf(view->stream, "%s  %-30s  %ux%u, %.0f%% full, %s for %s\n%s",
                i == 0 ? "Atlas pages\n" : "", printable(view, page->image->id.text),
                page->image->width, page->image->height, 100 * page->fill,
                amount_of(arena, page->picture_count, "picture"),
                amount_of(arena, page->cell_count, "cell"), i + 1 == pages.count ? "\n" : "");
    }
}

/* ---- Where the bytes go ---- */

static int compare_shares(const void *left, const void *right) {
    const share *a = left;
    const share *b = right;
    return a->size != b->size ? compare_numbers(b->size, a->size) : strcmp(a->name, b->name);
}

static void weigh_images(overview *view) {
    kiln_arena *arena = &view->arena;
    kiln_table payloads = {0};
    kiln_table folders = {0};
    for (uint32_t i = 0; i < view->contents->image_count; i++) {
        const kiln_image_info *image = &view->contents->images[i];
        uint64_t key = kiln_hash(&image->payload.offset, sizeof image->payload.offset, 0);
        uint64_t size = kiln_table_get(&payloads, key) ? 0 : image->payload.size;
        map_put(arena, &payloads, key, image);
        *list_add(arena, &view->images) = (share){image->id.text, size, image};
        view->stored_size += size;
        view->decoded_size += size > 0 ? kiln_image_size(image) / (image->source.white ? 4 : 1) : 0;

        const char *name = path_folder(arena, image->id.text);
        share *folder = kiln_table_get(&folders, kiln_hash_text(name, 0));
        if (!folder) {
            folder = arena_new(arena, share, 1);
            folder->name = arena_format(arena, "  %s/", *name ? name : ".");
            map_put(arena, &folders, kiln_hash_text(name, 0), folder);
        }
        folder->size += size;
    }
    for (size_t i = 0; i < folders.capacity; i++) {
        if (folders.slots[i].value) {
            *list_add(arena, &view->folders) = *(share *)folders.slots[i].value;
        }
    }
    list_sort(&view->images, compare_shares);
    list_sort(&view->folders, compare_shares);
}

/* The sizes of one face mostly share theirs. */
static uint64_t weigh_tables(overview *view) {
    kiln_table seen = {0};
    uint64_t total = 0;
    for (uint32_t i = 0; i < view->contents->font_count; i++) {
        const kiln_font_info *font = &view->contents->fonts[i];
        uint64_t key = kiln_hash(&font->tables.offset, sizeof font->tables.offset, 0);
        if (font->tables_size > 0 && !kiln_table_get(&seen, key)) {
            map_put(&view->arena, &seen, key, font);
            total += font->tables.size;
        }
    }
    return total;
}

static void print_images(overview *view) {
    kiln_arena *arena = &view->arena;
    if (view->images.count == 0) {
        return;
    }
    fputs("Images, largest first\n      stored     decoded  size\n", view->stream);
    for (uint32_t i = 0; i < view->images.count; i++) {
        share item = view->images.items[i];
        const kiln_image_info *image = item.image;
        fprintf(view->stream, "  %10s  %10s  %-11s  %s\n",
                item.size > 0 ? amount_of_bytes(arena, item.size) : "shared",
                amount_of_bytes(arena, kiln_image_size(image)),
                arena_format(arena, kiln_image_is_flat(image) ? "%ux%u" : "%ux%ux%u", image->width,
                             image->height, kiln_image_level(image, 0).layer_count),
                printable(view, item.name));
    }
    fputc('\n', view->stream);
}

static void print_share(overview *view, const char *name, uint64_t size) {
    if (size > 0) {
        fprintf(view->stream, "  %10s  %5.1f%%  %s\n", amount_of_bytes(&view->arena, size),
                100.0 * (double)size / (double)view->facts.file_size, printable(view, name));
    }
}

static void print_bytes(overview *view) {
    kiln_arena *arena = &view->arena;
    fputs("Where the bytes go\n", view->stream);
    print_share(view,
                arena_format(arena, "pixels, which take %s on the GPU",
                             amount_of_bytes(arena, view->decoded_size)),
                view->stored_size);
    uint64_t elsewhere = view->stored_size;
    for (uint32_t i = 0; i < view->folders.count && i < MAX_FOLDERS; i++) {
        print_share(view, view->folders.items[i].name, view->folders.items[i].size);
        elsewhere -= view->folders.items[i].size;
    }
    print_share(view, "  other folders", elsewhere);

    uint64_t tables = weigh_tables(view);
    print_share(view, "tables for shaping text", tables);

    uint64_t rest = view->facts.file_size - view->stored_size - tables;
    for (kiln_kind kind = 0; kind < KILN_KIND_COUNT; kind++) {
        if (kiln_contents_list(view->contents, kind).count > 0) {
            print_share(view, asset_kind_of(kind)->records_label, view->facts.metadata_sizes[kind]);
            rest -= view->facts.metadata_sizes[kind];
        }
    }
    print_share(view, "header and padding", rest);
}

void overview_print(const kiln_catalogue *catalogue, FILE *stream) {
    overview view = {
        .stream = stream,
        .contents = kiln_catalogue_get_contents(catalogue),
        .facts = kiln_catalogue_get_facts(catalogue),
    };
    weigh_images(&view);
    for (uint32_t row = 0; row < KILN_KIND_COUNT; row++) {
        for (const char *const *noun = asset_kinds[row]->nouns; *noun; noun++) {
            print_assets(&view, asset_kinds[row], *noun);
        }
    }
    print_pages(&view);
    print_images(&view);
    print_bytes(&view);
    fprintf(stream, "\n%s: format %u, %s, %s\n",
            printable(&view, kiln_catalogue_get_name(catalogue)), view.facts.format_version,
            overview_of_assets(&view.arena, view.contents),
            amount_of_bytes(&view.arena, view.facts.file_size));
    kiln_arena_free(&view.arena);
}

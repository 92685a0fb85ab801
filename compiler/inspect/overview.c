#include "compiler/inspect/overview.h"

#include "compiler/inspect/amount.h"
#include "compiler/support/path.h"
#include "compiler/support/text.h"
#include "runtime/base/hash.h"
#include "runtime/catalogue/catalogue.h"

#include <stdlib.h>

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

static void print_title(overview *view, const char *title, uint32_t position) {
    if (position == 0) {
        fprintf(view->stream, "%s\n", title);
    }
}

static void end_section(overview *view, uint32_t count) {
    if (count > 0) {
        fputc('\n', view->stream);
    }
}

/* Starts an asset's line. */
static void print_id(overview *view, kiln_id id) {
    fprintf(view->stream, "  %-30s  ", printable(view, id.text));
}

static void print_count(overview *view, uint32_t count, const char *noun) {
    if (count > 0) {
        fprintf(view->stream, ", %s", amount_of(&view->arena, count, noun));
    }
}

static void print_programs(overview *view) {
    for (uint32_t i = 0; i < view->contents->program_count; i++) {
        const kiln_program_info *program = &view->contents->programs[i];
        size_t size = strlen(program->vertex.glsl) + strlen(program->fragment.glsl);
        print_title(view, "Programs", i);
        print_id(view, program->id);
        fprintf(view->stream, "%s of GLSL %u", amount_of_bytes(&view->arena, size),
                program->glsl_version);
        print_count(view, program->reflection.uniform_count, "uniform");
        fputc('\n', view->stream);
    }
    end_section(view, view->contents->program_count);
}

static void print_materials(overview *view) {
    for (uint32_t i = 0; i < view->contents->material_count; i++) {
        const kiln_material_info *material = &view->contents->materials[i];
        print_title(view, "Materials", i);
        print_id(view, material->id);
        fprintf(view->stream, "%s, %s", printable(view, material->program.text),
                kiln_name(&kiln_blend_names, material->contract.state.blend));
        print_count(view, material->contract.parameter_count, "parameter");
        for (uint32_t pass = 0; pass < material->pass_count; pass++) {
            fprintf(view->stream, "%s%s", pass ? ", " : "\n    passes: ",
                    printable(view, material->passes[pass].id.text));
        }
        /* Meshes and the full-screen passes of styles, whose IDs have a slash, never merge. */
        if (material->unmerged_reason && material->pass_count == 0 &&
            !strchr(material->id.text, '/')) {
            fprintf(view->stream, "\n    its draws do not merge: %s",
                    printable(view, material->unmerged_reason));
        }
        fputc('\n', view->stream);
    }
    end_section(view, view->contents->material_count);
}

static void print_styles(overview *view) {
    for (uint32_t i = 0; i < view->contents->style_count; i++) {
        const kiln_style_info *style = &view->contents->styles[i];
        print_title(view, "Styles", i);
        print_id(view, style->id);
        fputs(kiln_name(&kiln_effect_stage_names, style->stage), view->stream);
        print_count(view, style->pass_count, "full-screen draw");
        print_count(view, style->parameter_count, "parameter");
        fputc('\n', view->stream);
    }
    end_section(view, view->contents->style_count);
}

static void print_sheets(overview *view, bool tilesets) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < view->contents->sheet_count; i++) {
        const kiln_sheet_info *sheet = &view->contents->sheets[i];
        const kiln_grid *grid = &sheet->grid;
        if (sheet->tileset != tilesets) {
            continue;
        }
        print_title(view, tilesets ? "Tilesets" : "Sprites", count++);
        print_id(view, sheet->id);
        fprintf(view->stream, "%s of %ux%u",
                amount_of(&view->arena, (uint64_t)grid->rows * grid->columns, "cell"),
                grid->frame_width, grid->frame_height);
        print_count(view, sheet->clip_count, "clip");
        print_count(view, sheet->autotile_count, "autotile");
        fprintf(view->stream, ", on %s\n", printable(view, sheet->image.text));
    }
    end_section(view, count);
}

static void print_fonts(overview *view) {
    for (uint32_t i = 0; i < view->contents->font_count; i++) {
        const kiln_font_info *font = &view->contents->fonts[i];
        print_title(view, "Fonts", i);
        print_id(view, font->id);
        fprintf(view->stream, "%g px", (double)font->size);
        print_count(view, font->glyph_count, "glyph");
        print_count(view, font->page_count, "page");
        fputc('\n', view->stream);
    }
    end_section(view, view->contents->font_count);
}

/* ---- Where the bytes go ---- */

static int compare_shares(const void *left, const void *right) {
    const share *a = left;
    const share *b = right;
    return a->size != b->size ? compare_numbers(b->size, a->size) : strcmp(a->name, b->name);
}

static void weigh_images(overview *view) {
    kiln_arena *arena = &view->arena;
    kiln_map payloads = {0};
    kiln_map folders = {0};
    for (uint32_t i = 0; i < view->contents->image_count; i++) {
        const kiln_image_info *image = &view->contents->images[i];
        uint64_t key = kiln_hash(&image->payload.offset, sizeof image->payload.offset, 0);
        uint64_t size = kiln_map_get(&payloads, key) ? 0 : image->payload.size;
        map_put(arena, &payloads, key, image);
        *list_add(arena, &view->images) = (share){image->id.text, size, image};
        view->stored_size += size;
        view->decoded_size += size > 0 ? kiln_image_size(image) : 0;

        const char *name = path_folder(arena, image->id.text);
        share *folder = kiln_map_get(&folders, kiln_hash_text(name, 0));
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

static void print_images(overview *view) {
    kiln_arena *arena = &view->arena;
    for (uint32_t i = 0; i < view->images.count; i++) {
        share item = view->images.items[i];
        const kiln_image_info *image = item.image;
        print_title(view, "Images, largest first\n      stored     decoded  size", i);
        fprintf(
            view->stream, "  %10s  %10s  %-11s  %s\n",
            item.size > 0 ? amount_of_bytes(arena, item.size) : "shared",
            amount_of_bytes(arena, kiln_image_size(image)),
            arena_format(arena, "%ux%u%s", image->width, image->height, image->cube ? "x6" : ""),
            printable(view, item.name));
    }
    end_section(view, view->images.count);
}

static void print_share(overview *view, const char *name, uint64_t size) {
    if (size > 0) {
        fprintf(view->stream, "  %10s  %5.1f%%  %s\n", amount_of_bytes(&view->arena, size),
                100.0 * (double)size / (double)view->facts.file_size, printable(view, name));
    }
}

static void print_bytes(overview *view) {
    static const char *const kinds[KILN_KIND_COUNT] = {
        [KILN_KIND_PROGRAM] = "programs",    [KILN_KIND_MATERIAL] = "materials",
        [KILN_KIND_IMAGE] = "image records", [KILN_KIND_SHEET] = "sprites and tilesets",
        [KILN_KIND_FONT] = "font metrics",   [KILN_KIND_STYLE] = "styles",
    };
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

    uint64_t rest = view->facts.file_size - view->stored_size;
    for (kiln_kind kind = 0; kind < KILN_KIND_COUNT; kind++) {
        if (kiln_contents_list(view->contents, kind).count > 0) {
            print_share(view, kinds[kind], view->facts.metadata_sizes[kind]);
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
    print_programs(&view);
    print_materials(&view);
    print_styles(&view);
    print_sheets(&view, false);
    print_sheets(&view, true);
    print_fonts(&view);
    print_images(&view);
    print_bytes(&view);
    fprintf(stream, "\n%s: format %u, %s, %s\n",
            printable(&view, kiln_catalogue_get_name(catalogue)), view.facts.format_version,
            amount_of_assets(&view.arena, view.contents),
            amount_of_bytes(&view.arena, view.facts.file_size));
    kiln_arena_free(&view.arena);
}

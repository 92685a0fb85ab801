/* The commands that make a document from an artist's files. */
#include "cmd/manifestc/commands.h"

#include "cmd/common/reporting.h"
#include "cmd/common/writing.h"
#include "compiler/import/import.h"
#include "compiler/json/print.h"
#include "compiler/support/text.h"
#include "runtime/pixels/options.h"

#include <stdlib.h>
#include <string.h>

static const option_spec output_option = {
    .name = "output",
    .letter = 'o',
    .value = "DOCUMENT",
    .is_path = true,
    .required = true,
    .help = "the .json file to write, below a graphics folder",
};
static const option_spec namespace_option = {
    .name = "namespace",
    .value = "NS",
    .required = true,
    .help = "the namespace of its assets",
};
static const option_spec name_option = {
    .name = "name",
    .value = "NAME",
    .help = "the asset's name, in place of the source's",
};
static const option_spec sprite_option = {
    .name = "name",
    .value = "NAME",
    .help = "make the folder's own files the clips of one sprite",
};
static const option_spec shader_option = {
    .name = "shader",
    .value = "ID",
    .help = "the material to draw with",
};
static const option_spec pivot_option = {
    .name = "pivot",
    .value = "X,Y",
    .help = "from 0,0 at a cell's top left to 1,1 at its bottom right",
};
static const option_spec layer_option = {
    .name = "layer",
    .value = "NAME",
    .help = "draw only this layer or group of an Aseprite file; may be repeated",
};
static const option_spec duration_option = {
    .name = "duration",
    .value = "MS",
    .least = 1,
    .most = UINT32_MAX,
    .help = "how long each loose frame lasts; by default 100",
};
static const option_spec border_option = {
    .name = "border",
    .value = "N",
    .least = 1,
    .most = KILN_MAX_EXTRUDE,
    .help = "make a new sheet, with N extruded pixels around each cell",
};

static bool read_pivot(const char *text, pivot *point) {
    char *comma, *end;
    point->x = strtod(text, &comma) + 0.0;
    if (comma == text || *comma != ',') {
        return false;
    }
    point->y = strtod(comma + 1, &end) + 0.0;
    return end > comma + 1 && !*end && point->x >= 0 && point->x <= 1 && point->y >= 0 &&
           point->y <= 1;
}

static exit_status refuse(const invocation *call, const option_spec *option, const char *allowed) {
    return fail_usage(call, "--%s takes %s, not \"%s\"", option->name, allowed,
                      option_text(call, option));
}

static exit_status read_options(invocation *call, const option_spec *name,
                                import_options *options) {
    const char *pivot_text = option_text(call, &pivot_option);
    pivot *point = pivot_text ? arena_new(&call->arena, pivot, 1) : NULL;
    *options = (import_options){.source = call->operands[0],
                                .document = option_text(call, &output_option),
                                .name_space = option_text(call, &namespace_option),
                                .name = option_text(call, name),
                                .shader = option_text(call, &shader_option),
                                .pivot = point,
                                .border = option_number(call, &border_option),
                                .duration_ms = option_number(call, &duration_option),
                                .force = option_given(call, &force_option)};
    options->layers = option_list(call, &layer_option, &options->layer_count);
    if (!namespace_valid(options->name_space)) {
        return refuse(call, &namespace_option, "a-z and 0-9, with _ . and - after the first");
    }
    if (options->name && !name_valid(options->name)) {
        return refuse(call, name, "a-z and 0-9, with _ and - after the first");
    }
    if (options->shader && !id_valid(options->shader)) {
        return refuse(call, &shader_option, "a material's ID, such as fx:sprite");
    }
    if (point && !read_pivot(pivot_text, point)) {
        return refuse(call, &pivot_option, "two numbers from 0 to 1, such as 0.5,1");
    }
    if (options->border & (options->border - 1)) {
        return refuse(call, &border_option, "1, 2, 4, 8, 16, 32 or 64");
    }
    return STATUS_DONE;
}

static void print_count(uint32_t count, const char *noun, FILE *stream) {
    if (count) {
        fprintf(stream, ", %u %s%s", count, noun, count == 1 ? "" : "s");
    }
}

static void print_listing(kiln_arena *arena, const import_result *result, FILE *stream) {
    const char *index = text_printable(arena, result->index);
    cJSON path = {.type = cJSON_String, .valuestring = arena_text(arena, result->listing)};
    const char *listing = text_printable(arena, strtok(json_print(arena, &path), "\n"));
    if (result->index_exists) {
        fprintf(stream, "No index lists the document. Add %s to \"manifests\" in %s\n", listing,
                index);
    } else {
        fprintf(stream,
                "No index lists the document. Create %s with:\n"
                "  {\"version\": \"2.0\", \"manifests\": [%s]}\n",
                index, listing);
    }
}

static void print_result(draft *draft, const import_result *result, FILE *stream) {
    for (uint32_t i = 0; i < draft->sheets.count; i++) {
        const draft_sheet *sheet = draft->sheets.items[i];
        fprintf(stream, "%s %s:%s: %ux%u pixels", sheet->source->tileset ? "tileset" : "sprite",
                draft->options.name_space, sheet->name, sheet->grid.frame_width,
                sheet->grid.frame_height);
        print_count(grid_cell_count(&sheet->grid), "cell", stream);
        print_count(sheet->source->clips.count, "clip", stream);
        print_count(sheet->source->autotiles.count, "autotile", stream);
        fputc('\n', stream);
    }
    for (uint32_t i = 0; i < result->files.count; i++) {
        const output_file *file = &result->files.items[i];
        fprintf(stream, "%s %s\n", file->unchanged ? "unchanged" : "wrote",
                text_printable(&draft->arena, file->path));
    }
    if (result->index && !result->listed) {
        print_listing(&draft->arena, result, stream);
    }
}

static exit_status run(invocation *call, const option_spec *name, void (*read)(draft *)) {
    import_options options;
    report_options reporting = {.distinct_warnings = true};
    if (read_options(call, name, &options) != STATUS_DONE ||
        reporting_read_options(call, &reporting) != STATUS_DONE) {
        return STATUS_USAGE;
    }
    report *report = report_create(&reporting);
    draft *draft = draft_create(&options, report);
    if (import_check_document(draft)) {
        read(draft);
    }
    import_result result;
    bool written = import_write(draft, &result);
    reporting_print(call, report_finish(report));
    if (written) {
        /* The other formats have standard output to themselves. */
        print_result(draft, &result, reporting_format(call) == REPORT_TEXT ? stdout : stderr);
    }
    draft_destroy(draft);
    report_destroy(report);
    return written ? STATUS_DONE : STATUS_FAILED;
}

static exit_status run_import(invocation *call) {
    return run(call, &name_option, import_read_file);
}

static exit_status run_pack(invocation *call) {
    return run(call, &sprite_option, import_read_folder);
}

const command_spec import_command = {
    .name = "import",
    .operands = "SOURCE",
    .summary = "make a document from an Aseprite, TexturePacker or Tiled file",
    .details =
        "SOURCE is an .aseprite file, the JSON that Aseprite or TexturePacker exports, a .tsx\n"
        "or .tsj tileset, or a PNG. An image that lies outside the graphics folder, or has to be\n"
        "changed, is written beside the document. Whatever cannot be carried over is named in a\n"
        "warning.\n",
    .options = {&output_option, &namespace_option, &name_option, &shader_option, &pivot_option,
                &layer_option, &duration_option, &border_option, &force_option, REPORTING_OPTIONS},
    .examples = {{"Import a tileset", "art/desert.tsx -o graphics/desert.json --namespace world"},
                 {"Import a sprite, and choose its material",
                  "art/hero.aseprite -o graphics/hero.json --namespace cast --shader fx:lit"}},
    .run = run_import,
};

const command_spec pack_command = {
    .name = "pack",
    .operands = "DIR",
    .summary = "make sheets and a document from a folder of PNG files",
    .details = "Numbered files, such as walk_01.png and walk_2.png, are the frames of one clip.\n"
               "Each name in DIR becomes a sprite. So does each folder below it, with a clip for\n"
               "each name there. The sheets are written beside the document.\n",
    .options = {&output_option, &namespace_option, &sprite_option, &shader_option, &pivot_option,
                &duration_option, &border_option, &force_option, REPORTING_OPTIONS},
    .examples = {{"Pack loose frames", "art/items -o graphics/items.json --namespace items"},
                 {"Make one sprite of a folder's clips",
                  "art/hero -o graphics/hero.json --namespace cast --name hero --duration 80"}},
    .run = run_pack,
};

#include "compiler/kinds/art/declare.h"

#include "compiler/kinds/image/image.h"
#include "compiler/kinds/sheet/details.h"

static bool check_name(project *project, const art_source *source, const art_sheet *sheet) {
    kiln_arena *arena = &project->arena;
    const char *space = source->document->name_space;
    kiln_id id = kiln_id_of(space ? arena_format(arena, "%s:%s", space, sheet->name) : NULL);
    const asset *other = space ? project_find(project, KILN_KIND_SHEET, id) : NULL;
    if (!other || !other->document) {
        return true;
    }
    const art_sheet *rival = ((const sheet_details *)other->details)->art;
    json_report(source->path, CODE_DUPLICATE_ID,
                "%s and %s (%s) would both be named \"%s\"\n"
                "rename one, give its source a \"name\", or \"exclude\" it",
                sheet->file, rival ? rival->file : "a sheet", json_where(arena, other->node),
                id.text);
    return false;
}

/* Such a sheet is like any other grid from here on. */
static void lay_on_image(project *project, const art_source *source, asset *entry,
                         const art_image *image) {
    tree_file file = image->file;
    if (image->color_key) {
        file.name = arena_format(&project->arena, "%s#%06x", file.name, image->color_key >> 8);
    }
    image_request *request = project_grid_image(project, file, source->path);
    request->color_key = image->color_key;
    image_request_set_options(project, request, source->settings.options,
                              source->settings.options_node);
    *list_add(&project->arena, &request->sheets) = entry;
    entry->sheet->image = request->id;
}

static void declare_sheet(project *project, const art_source *source, const art_sheet *sheet) {
    const art_settings *settings = &source->settings;
    asset *entry =
        project_declare(project, source->document, KILN_KIND_SHEET, sheet->name, source->path);
    *entry->sheet = art_sheet_info(&project->arena, sheet);
    entry->sheet->id = entry->id;
    entry->sheet->filter = settings->filter;
    sheet_details *details = arena_new(&project->arena, sheet_details, 1);
    *details = (sheet_details){.shader = settings->shader,
                               .atlas = settings->atlas,
                               .art = sheet,
                               .options = settings->options};
    entry->details = details;
    if (sheet->image) {
        lay_on_image(project, source, entry, sheet->image);
    }
}

void art_declare(project *project, const art_source *source, const art *art) {
    for (uint32_t i = 0; i < art->inputs.count; i++) {
        image_request *loose = project_find_image(project, kiln_id_of(art->inputs.items[i].name));
        if (loose) {
            loose->superseded = true;
        }
    }
    for (uint32_t i = 0; i < art->sheets.count; i++) {
        if (check_name(project, source, art->sheets.items[i])) {
            declare_sheet(project, source, art->sheets.items[i]);
        }
    }
    if (art->failed) {
        project_mark_incomplete(project, KILN_KIND_SHEET, source->document->name_space);
    }
}

#include "compiler/kinds/sheet/bases.h"

#include "compiler/kinds/image/bases.h"
#include "compiler/kinds/image/blending.h"
#include "compiler/kinds/sheet/sheet.h"
#include "compiler/project/bases.h"
#include "compiler/sources/model/names.h"
#include "compiler/support/path.h"
#include "runtime/base/hash.h"
#include "runtime/layers/resizing.h"

#include <inttypes.h>
#include <string.h>

static void check_material(project *project, const kiln_sheet_info *sheet) {
    const asset *material =
        sheet->material.hash ? project_find(project, KILN_KIND_MATERIAL, sheet->material) : NULL;
    const char *needs = material && material->node ? sheet_material_needs(project, material) : NULL;
    if (needs) {
        json_report_cause(material->node, material->id.text, CODE_UNFIT_MATERIAL,
                          "this material replaces the one that draws the base's \"%s\", so it "
                          "needs %s",
                          sheet->id.text, needs);
    }
}

/* A base's sheet, and the image that replaces the one under it. */
typedef struct repainting {
    const kiln_sheet_info *sheet;
    const kiln_image_info *old;
    image_request *new; /* NULL if there is none, or it cannot be read */
    kiln_grid grid;     /* on the old image's file */
    kiln_resizing resizing;
} repainting;

static repainting repainting_of(const project *project, const kiln_catalogue *base,
                                const kiln_sheet_info *sheet) {
    const kiln_image_info *old = sheet->place_count && sheet->image.text
                                     ? bases_find_source(project, sheet->image)
                                     : kiln_catalogue_find_image(base, sheet->image, NULL);
    image_request *new = old ? image_replacing(project, sheet->image) : NULL;
    if (!new || new->width == 0) {
        return (repainting){0};
    }
    kiln_resizing resizing = {.before = kiln_source_size(old), .after = {new->width, new->height}};
    /* A later base may be a mod that made room for its own sheets. */
    resizing.has_sheets = new->sheets.count > 0 ||
                          kiln_extents_equal(kiln_source_size(new->base_image), resizing.after);
    return (repainting){sheet, old, new, kiln_source_grid(old, &sheet->grid), resizing};
}

/* The images whose sheets the project declares again with scaled cells, by their hashes. */
static kiln_table list_rescaled(project *project, const kiln_catalogue *base) {
    const kiln_contents *contents = kiln_catalogue_get_contents(base);
    kiln_table rescaled = {0};
    for (uint32_t i = 0; i < contents->sheet_count; i++) {
        repainting change = repainting_of(project, base, &contents->sheets[i]);
        const asset *own =
            change.new ? project_find(project, KILN_KIND_SHEET, change.sheet->id) : NULL;
        if (own && own->document &&
            own->sheet->image.hash == change.new->id.hash &&kiln_grid_is_rescaled(
                                          &change.grid, &own->sheet->grid, &change.resizing)) {
            map_put(&project->arena, &rescaled, change.new->id.hash, change.new);
        }
    }
    return rescaled;
}

static void report_fate(project *project, const repainting *change, kiln_grid_fate fate) {
    const image_request *image = change->new;
    place at = {.file = image->path, .cause = image->id.hash};
    const char *start = arena_format(
        &project->arena, "this %ux%u image replaces the base's \"%s\" of %" PRIu64 "x%" PRIu64,
        image->width, image->height, image->base_image->id.text, change->resizing.before.width,
        change->resizing.before.height);
    const char *sheet = change->sheet->id.text;
    kiln_extent needed = kiln_grid_extent(&change->grid);
    if (fate == KILN_GRID_CUT) {
        report_add(project->report, CODE_GRID_OUTSIDE_IMAGE, at,
                   "%s, where \"%s\" needs at least %" PRIu64 "x%" PRIu64
                   "\nto keep both images, give this one another path",
                   start, sheet, needed.width, needed.height);
    } else if (fate == KILN_GRID_MISPLACED) {
        report_add(project->report, CODE_MISPLACED_GRID, at,
                   "%s, so the %ux%u grid of \"%s\" would pick the wrong cells\n"
                   "keep the base's size, or declare \"%s\" again with a grid for this one",
                   start, change->grid.frame_width, change->grid.frame_height, sheet, sheet);
    } else if (fate == KILN_GRID_OUTGROWN) {
        report_add(
            project->report, CODE_OUTGROWN_GRID, at,
            "%s, and \"%s\" keeps its %ux%u grid, which picks the wrong cells if they have moved\n"
            "nothing draws the new pixels; to use them, declare \"%s\" again",
            start, sheet, change->grid.frame_width, change->grid.frame_height, sheet);
    }
}

static void check_image(project *project, const repainting *change) {
    image_request *image = change->new;
    const kiln_image_source *old = &change->old->source;
    if (old->options.extrude > 0 && old->move_count == 0 && !old->page) {
        if (image->options.extrude != old->options.extrude) {
            report_add(project->report, CODE_MISPLACED_GRID,
                       (place){.file = image->path, .cause = image->id.hash},
                       "this replaces an image that Kiln 0.1 extruded without recording how, so "
                       "\"%s\" would pick the wrong cells\nbake the base again",
                       change->sheet->id.text);
        }
        return;
    }
    kiln_grid_fate fate = kiln_grid_fate_after(&change->grid, &change->resizing);
    if (fate != KILN_GRID_KEPT) {
        report_fate(project, change, fate);
    }
    if (fate != KILN_GRID_CUT) {
        image_note_sheet(project, image, change->sheet, change->grid);
    }
}

static void check_sheets(project *project, const kiln_catalogue *base) {
    const kiln_contents *contents = kiln_catalogue_get_contents(base);
    kiln_table rescaled = list_rescaled(project, base);
    for (uint32_t i = 0; i < contents->sheet_count; i++) {
        const kiln_sheet_info *sheet = &contents->sheets[i];
        const asset *topmost = project_find(project, KILN_KIND_SHEET, sheet->id);
        if (!topmost || topmost->sheet != sheet) {
            continue;
        }
        check_material(project, sheet);
        repainting change = repainting_of(project, base, sheet);
        if (change.new) {
            change.resizing.rescales = kiln_table_get(&rescaled, change.new->id.hash) != NULL;
            check_image(project, &change);
        }
    }
}

/* ---- Frames ---- */

/* What its files are likely to be called, if it keeps no path that a file could have: it has
 * frames, or its image is "tiles.png#ff00ff". Otherwise NULL. */
static const char *art_name(kiln_arena *arena, const kiln_sheet_info *sheet) {
    const char *mark = sheet->image.text ? strrchr(sheet->image.text, '#') : NULL;
    if (mark && strlen(mark) == strlen("#rrggbb") && !strchr(mark, '.')) {
        return name_from_text(arena, file_stem(arena, sheet->image.text));
    }
    const char *colon = sheet->image.text ? NULL : strchr(sheet->id.text, ':');
    return colon ? colon + 1 : NULL;
}

static kiln_table list_kept_art(project *project, kiln_arena *arena, const kiln_catalogue *base) {
    const kiln_contents *contents = kiln_catalogue_get_contents(base);
    kiln_table names = {0};
    for (uint32_t i = 0; i < contents->sheet_count; i++) {
        const kiln_sheet_info *sheet = &contents->sheets[i];
        const char *name = art_name(arena, sheet);
        if (name && project_find(project, KILN_KIND_SHEET, sheet->id)->sheet == sheet) {
            map_put(arena, &names, kiln_hash_text(name, 0), sheet);
        }
    }
    return names;
}

static const kiln_sheet_info *find_named(kiln_arena *arena, const kiln_table *names,
                                         const char *text) {
    return kiln_table_get(names, kiln_hash_text(name_from_text(arena, text), 0));
}

/* The sprite that a frame at this path could belong to: its file's, or that of folders above it. */
static const kiln_sheet_info *find_art(kiln_arena *arena, const kiln_table *names,
                                       const char *path) {
    char *stem = file_stem(arena, path);
    const kiln_sheet_info *found = find_named(arena, names, stem);
    if (!found && cut_frame_number(arena, stem)) {
        found = find_named(arena, names, stem);
    }
    for (const char *folder = path_folder(arena, path); folder && !found;) {
        found = find_named(arena, names, folder);
        folder = strchr(folder, '/');
        folder = folder ? folder + 1 : NULL;
    }
    return found;
}

/* A catalogue does not keep the paths of frames, so a file at one of those replaces nothing. */
static void warn_of_frames(project *project, const kiln_catalogue *base) {
    kiln_arena arena = {0};
    kiln_table names = list_kept_art(project, &arena, base);
    for (uint32_t i = 0; names.count > 0 && i < project->images.count; i++) {
        const image_request *image = project->images.items[i];
        const kiln_sheet_info *meant =
            image->node || image->base_image ? NULL : find_art(&arena, &names, image->id.text);
        if (meant) {
            report_add(project->report, CODE_REPLACES_NOTHING, (place){.file = image->path},
                       "no document uses this image, and its path alone replaces nothing\n"
                       "to replace \"%s\", list its source in an art document of that namespace",
                       meant->id.text);
        }
    }
    kiln_arena_free(&arena);
}

void sheets_check_bases(project *project) {
    for (uint32_t i = 0; bases_comparable(project) && i < project->bases.count; i++) {
        check_sheets(project, project->bases.items[i]);
        warn_of_frames(project, project->bases.items[i]);
    }
}

#include "compiler/project/bases.h"

#include "runtime/catalogue/catalogue.h"
#include "runtime/layers/resizing.h"

static void note_paged_sources(project *project, const kiln_catalogue *base) {
    const kiln_contents *contents = kiln_catalogue_get_contents(base);
    for (uint32_t i = 0; i < contents->sheet_count; i++) {
        const kiln_sheet_info *sheet = &contents->sheets[i];
        if (sheet->place_count && sheet->image.text) {
            kiln_image_info *image = arena_new(&project->arena, kiln_image_info, 1);
            *image = kiln_image_under(base, sheet);
            map_put(&project->arena, &project->paged_sources, image->id.hash, image);
        }
    }
}

void bases_open(project *project, const char *const *paths, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const char *path = paths[i];
        kiln_error error;
        tree_note(project->tree, path);
        kiln_catalogue *base = kiln_catalogue_open(&(kiln_catalogue_options){.path = path}, &error);
        if (base) {
            *list_add(&project->arena, &project->bases) = base;
            note_paged_sources(project, base);
        } else {
            report_add(project->report, CODE_INVALID_BASE, (place){.file = path},
                       "cannot use this base: %s", error.message);
            project_mark_all_incomplete(project);
        }
    }
}

const kiln_image_info *bases_find_image(const project *project, kiln_id path) {
    const kiln_image_info *found = NULL;
    for (uint32_t i = project->bases.count; !found && i-- > 0;) {
        found = kiln_catalogue_find_image(project->bases.items[i], path, NULL);
    }
    return found;
}

const kiln_image_info *bases_find_source(const project *project, kiln_id path) {
    const kiln_image_info *found = bases_find_image(project, path);
    found = found ? found : kiln_table_get(&project->paged_sources, path.hash);
    return found ? found : kiln_table_get(&project->paged_sources, kiln_path_respell(path));
}

bool bases_comparable(const project *project) {
    return project->bases.count > 0 && project_is_complete(project);
}

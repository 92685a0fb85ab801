#include "compiler/project/bases.h"

#include "compiler/os/file.h"

void bases_open(project *project, const char *const *paths, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const char *path = paths[i];
        kiln_error error;
        kiln_catalogue *base = kiln_catalogue_open(&(kiln_catalogue_options){.path = path}, &error);
        tree_note(project->tree, path, file_exists(path) ? INPUT_FILE : INPUT_MISSING);
        if (base) {
            *list_add(&project->arena, &project->bases) = base;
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

bool bases_comparable(const project *project) {
    return project->bases.count > 0 && project_is_complete(project);
}

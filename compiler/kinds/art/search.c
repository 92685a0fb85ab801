#include "compiler/kinds/art/search.h"

#include "compiler/project/select.h"
#include "compiler/support/path.h"
#include "compiler/support/pattern.h"
#include "compiler/support/text.h"

#include <string.h>

typedef struct filter {
    kiln_arena arena;
    const project *project;
    const art_source *source;
    const char *start;   /* the search's folder, from the graphics folder */
    const char *pattern; /* from there; NULL for loose frames */
    LIST(const char *) exclusions;
} filter;

static const char *tidy(kiln_arena *arena, const char *path) {
    return path_normalize(arena, text_composed(arena, path));
}

static void read_exclusions(filter *self, const json *node) {
    JSON_EACH(item, json_array(node, 1, UINT32_MAX)) {
        const char *pattern = json_text(item);
        if (pattern && project_path_is_sound(item, pattern)) {
            *list_add(&self->arena, &self->exclusions) = tidy(&self->arena, pattern);
        }
    }
}

static bool is_excluded(filter *self, const char *below) {
    const char *from_graphics = path_join(&self->arena, self->start, below);
    for (uint32_t i = 0; i < self->exclusions.count; i++) {
        const char *pattern = self->exclusions.items[i];
        if (pattern_matches(pattern, below) || pattern_matches(pattern, from_graphics)) {
            return true;
        }
    }
    return false;
}

static bool is_document(filter *self, const char *below) {
    const char *name = path_join(&self->arena, self->source->folder.name, below);
    for (uint32_t i = 0; i < self->project->documents.count; i++) {
        if (strcmp(self->project->documents.items[i]->file.name, name) == 0) {
            return true;
        }
    }
    return strcmp(path_name(name), INDEX_NAME) == 0;
}

static bool accepts(void *user, const char *below, bool folder) {
    filter *self = user;
    below = text_composed(&self->arena, below);
    if (is_excluded(self, below)) {
        return false;
    }
    if (!self->pattern) {
        return folder || text_ends_with(below, ".png");
    }
    if (folder) {
        return pattern_reaches_into(self->pattern, below);
    }
    return selection_may_be_art(below) && pattern_matches(self->pattern, below) &&
           !(text_ends_with(below, ".json") && is_document(self, below));
}

static bool search(project *project, art_source *source, filter *self) {
    const char *written = json_string(source->path);
    if (!project_path_is_sound(source->path, written)) {
        return false;
    }
    const char *path = tidy(&self->arena, written);
    size_t fixed = source->loose ? strlen(path) : pattern_fixed_length(path);
    self->start = path_normalize(&self->arena, arena_slice(&self->arena, path, fixed));
    self->pattern = source->loose ? NULL : path + fixed;
    const char *name = path_normalize(
        &self->arena, path_join(&self->arena, source->document->graphics, self->start));
    tree_fault fault;
    if (!tree_search_art(project->tree, name, (tree_filter){accepts, self}, &source->folder,
                         &source->files, &fault)) {
        json_report(source->path, fault.code, "%s", fault.message);
        return false;
    }
    if (source->files.count == 0) {
        json_report(source->path, CODE_NO_ART_FOUND,
                    source->loose ? "the folder \"%s\" has no PNG file%s"
                                  : "no art matches \"%s\"%s\nletter case counts, and only \"**\" "
                                    "goes into folders",
                    written, self->exclusions.count ? ", but for what is excluded" : "");
    }
    return true;
}

static bool find_one(project *project, art_source *source) {
    const json *exclude = json_get(source->node, "exclude");
    if (exclude) {
        json_report_key(exclude, CODE_CONFLICTING_OPTIONS,
                        "\"exclude\" is for a folder or a pattern, and this source is one file");
    }
    return project_path(project, source->document, source->path,
                        list_add(&project->arena, &source->files));
}

bool art_source_search(project *project, art_source *source) {
    filter self = {.project = project, .source = source};
    read_exclusions(&self, json_get(source->node, "exclude"));
    source->searched = source->loose || pattern_has_wildcard(json_string(source->path));
    bool found = source->searched ? search(project, source, &self) : find_one(project, source);
    kiln_arena_free(&self.arena);
    return found;
}

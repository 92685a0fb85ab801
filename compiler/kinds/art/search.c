#include "compiler/kinds/art/search.h"

#include "compiler/project/select.h"
#include "compiler/support/path.h"
#include "compiler/support/pattern.h"
#include "compiler/support/text.h"

#include <ctype.h>
#include <string.h>

typedef struct filter {
    kiln_arena arena;
    project *project;
    art_source *source;
    const char *pattern; /* from the source's start; NULL for loose frames */
} filter;

static const char *tidy(kiln_arena *arena, const char *path) {
    return path_normalize(arena, text_composed(arena, path));
}

/* ---- Exclusions ---- */

static void read_exclusions(kiln_arena *arena, art_source *source) {
    JSON_EACH(item, json_array(json_get(source->node, "exclude"), 1, UINT32_MAX)) {
        const char *pattern = json_text(item);
        if (pattern && project_path_is_sound(item, pattern)) {
            *list_add(arena, &source->exclusions) =
                (art_exclusion){.node = item, .pattern = tidy(arena, pattern)};
        }
    }
}

/* `below` is the end of `from_graphics` that lies in the source's folder. */
static bool exclusion_matches(const char *pattern, const char *from_graphics, const char *below) {
    return pattern_matches(pattern, below) || pattern_matches(pattern, from_graphics) ||
           (!strchr(pattern, '/') && pattern_matches(pattern, path_name(below)));
}

static const char *lowered(kiln_arena *arena, const char *text) {
    char *copy = arena_text(arena, text);
    for (char *letter = copy; *letter; letter++) {
        *letter = (char)tolower((unsigned char)*letter);
    }
    return copy;
}

static bool is_excluded(filter *self, const char *below) {
    kiln_arena *arena = &self->arena;
    const char *whole = path_join(arena, self->source->start, below);
    bool excluded = false;
    for (uint32_t i = 0; i < self->source->exclusions.count; i++) {
        art_exclusion *item = &self->source->exclusions.items[i];
        if (exclusion_matches(item->pattern, whole, below)) {
            excluded = item->matched = true;
        } else if (!item->matched && !item->near_miss &&
                   exclusion_matches(lowered(arena, item->pattern), lowered(arena, whole),
                                     lowered(arena, below))) {
            item->near_miss = arena_text(&self->project->arena, below);
        }
    }
    return excluded;
}

/* What such an exclusion was meant for would ship. */
static void report_near_misses(const art_source *source) {
    for (uint32_t i = 0; i < source->exclusions.count; i++) {
        const art_exclusion *item = &source->exclusions.items[i];
        if (!item->matched && item->near_miss) {
            json_report(item->node, CODE_PATH_CASE,
                        "\"%s\" is in the wrong letter case to exclude \"%s\"", item->pattern,
                        item->near_miss);
        }
    }
}

bool art_source_excludes(const art_source *source, const char *name) {
    const char *below = path_below(name, source->folder.name);
    if (!below) {
        return false;
    }
    kiln_arena arena = {0};
    bool excluded = false;
    for (; *below && !excluded; below = path_folder(&arena, below)) {
        const char *whole = path_join(&arena, source->start, below);
        for (uint32_t i = 0; !excluded && i < source->exclusions.count; i++) {
            excluded = exclusion_matches(source->exclusions.items[i].pattern, whole, below);
        }
    }
    kiln_arena_free(&arena);
    return excluded;
}

/* ---- Searching ---- */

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
        kiln_arena *arena = &self->project->arena;
        const char *name = path_join(&self->arena, self->source->folder.name, below);
        *list_add(arena, &self->source->excluded) = (tree_file){.name = arena_text(arena, name)};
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
    source->start = path_normalize(&project->arena, arena_slice(&project->arena, path, fixed));
    self->pattern = source->loose ? NULL : path + fixed;
    const char *name = path_normalize(
        &self->arena, path_join(&self->arena, source->document->graphics, source->start));
    tree_fault fault;
    if (!tree_search_art(project->tree, name, (tree_filter){accepts, self}, &source->folder,
                         &source->files, &fault)) {
        json_report(source->path, fault.code, "%s", fault.message);
        return false;
    }
    report_near_misses(source);
    if (source->files.count == 0) {
        json_report(source->path, CODE_NO_ART_FOUND,
                    source->loose ? "the folder \"%s\" has no PNG file%s"
                                  : "no art matches \"%s\"%s\nletter case counts, and only \"**\" "
                                    "goes into folders",
                    written, source->exclusions.count ? ", but for what is excluded" : "");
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
    read_exclusions(&project->arena, source);
    source->searched = source->loose || pattern_has_wildcard(json_string(source->path));
    bool found = source->searched ? search(project, source, &self) : find_one(project, source);
    kiln_arena_free(&self.arena);
    return found;
}

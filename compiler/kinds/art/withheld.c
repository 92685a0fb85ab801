#include "compiler/kinds/art/withheld.h"

#include "compiler/kinds/art/search.h"
#include "compiler/support/path.h"
#include "compiler/support/text.h"
#include "runtime/base/hash.h"

#include <ctype.h>
#include <string.h>

static void note_stems(kiln_arena *arena, tree_file_list files, kiln_table *stems) {
    for (uint32_t i = 0; i < files.count; i++) {
        const char *name = files.items[i].name;
        if (text_ends_with(name, ".aseprite") || text_ends_with(name, ".ase")) {
            map_put(arena, stems, kiln_hash(name, (size_t)(strrchr(name, '.') - name), 0), name);
        }
    }
}

/* Aseprite calls them hero.png, hero1.png, hero-Sheet.png or "hero (hat).png". */
static bool is_export(const kiln_table *stems, const char *name) {
    for (const char *end = path_name(name); *end; end++) {
        bool letter = isalpha((unsigned char)*end) || (unsigned char)*end > 0x7F;
        if (!letter && kiln_table_get(stems, kiln_hash(name, (size_t)(end - name), 0))) {
            return true;
        }
    }
    return false;
}

static void withhold_excluded(project *project, const art_source *source) {
    for (uint32_t i = 0; source->exclusions.count > 0 && i < project->images.count; i++) {
        image_request *image = project->images.items[i];
        image->superseded |= art_source_excludes(source, image->id.text);
    }
}

void art_withhold_images(project *project) {
    kiln_arena arena = {0};
    kiln_table stems = {0};
    for (uint32_t i = 0; i < project->art_sources.count; i++) {
        const art_source *source = project->art_sources.items[i];
        note_stems(&arena, source->files, &stems);
        note_stems(&arena, source->excluded, &stems);
        withhold_excluded(project, source);
    }
    for (uint32_t i = 0; stems.count > 0 && i < project->images.count; i++) {
        image_request *image = project->images.items[i];
        image->superseded |= is_export(&stems, image->id.text);
    }
    kiln_arena_free(&arena);
}

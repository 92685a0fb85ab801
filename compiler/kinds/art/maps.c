#include "compiler/kinds/art/maps.h"

#include "compiler/kinds/art/declare.h"
#include "compiler/kinds/sheet/details.h"
#include "compiler/sources/model/names.h"
#include "compiler/sources/tiled/map.h"
#include "runtime/base/hash.h"

#include <string.h>

typedef struct listed_map {
    const art_source *source;
    const art *art;
    const char *name;
    const tiled_map *map;
} listed_map;

/* A tileset or an image, with the first map that uses it. */
typedef struct used_part {
    const map_part *part;
    const art_source *source;
    const char *wanted_name;
    const art_source *rival; /* the first later map whose settings differ */
} used_part;

struct art_maps {
    project *project;
    kiln_arena *arena;
    tiled_library library;
    LIST(listed_map) maps;
    LIST(used_part *) parts;
    kiln_table uses;   /* of used_part, by its map_part */
    kiln_table sheets; /* of asset, by its art_sheet */
};

static uint64_t key_of(const void *pointer) {
    return kiln_hash(&pointer, sizeof pointer, 0);
}

static void destroy(void *maps) {
    library_free(&((art_maps *)maps)->library);
}

art_maps *art_maps_create(project *project) {
    art_maps *maps = arena_new(&project->arena, art_maps, 1);
    *maps = (art_maps){.project = project,
                       .arena = &maps->library.arena,
                       .library = {.tree = project->tree, .report = project->report}};
    project_defer(project, destroy, maps);
    return maps;
}

void art_maps_offer(art_maps *maps, const art *art) {
    library_offer(&maps->library, art);
}

/* ---- Reading ---- */

static const char *name_of_file(kiln_arena *arena, tree_file file) {
    return name_from_text(arena, file_stem(arena, file.name));
}

static const char *wanted_name(kiln_arena *arena, const map_part *part, const char *map_name) {
    if (!part->title) {
        return name_of_file(arena, part->art->file);
    }
    const char *title = name_from_text(arena, part->title);
    return arena_format(arena, "%s-%s", map_name, *title ? title : "tiles");
}

static bool look_alike(const art_settings *a, const art_settings *b) {
    const char *shaders[] = {json_string(a->shader), json_string(b->shader)};
    return a->filter == b->filter &&
           strcmp(shaders[0] ? shaders[0] : "", shaders[1] ? shaders[1] : "") == 0 &&
           kiln_image_options_key(&a->options) == kiln_image_options_key(&b->options);
}

static void use_part(art_maps *maps, const listed_map *user, art *art, const map_part *part) {
    used_part *use = kiln_table_get(&maps->uses, key_of(part));
    if (use) {
        bool alike = look_alike(&use->source->settings, &user->source->settings);
        use->rival = use->rival || alike ? use->rival : user->source;
        return;
    }
    use = arena_new(maps->arena, used_part, 1);
    *use = (used_part){part, user->source, wanted_name(maps->arena, part, user->name), NULL};
    map_put(maps->arena, &maps->uses, key_of(part), use);
    *list_add(maps->arena, &maps->parts) = use;
    for (uint32_t i = 0; part->sheet->tileset && i < part->art->images.count; i++) {
        *list_add(&art->arena, &art->inputs) = part->art->images.items[i]->file;
    }
}

void art_maps_read(art_maps *maps, const art_source *source, art *art) {
    listed_map *listed = list_add(maps->arena, &maps->maps);
    const char *name = source->options.name;
    *listed = (listed_map){source, art, name ? name : name_of_file(maps->arena, art->file),
                           tiled_map_read(art, &maps->library)};
    for (uint32_t i = 0; i < listed->map->links.count; i++) {
        use_part(maps, listed, art, listed->map->links.items[i].part);
    }
}

/* ---- Declaring ---- */

static void note_sheets(art_maps *maps) {
    const asset_list *sheets = &maps->project->assets[KILN_KIND_SHEET];
    for (uint32_t i = 0; i < sheets->count; i++) {
        const sheet_details *details = sheets->items[i]->details;
        if (details && details->art) {
            map_put(maps->arena, &maps->sheets, key_of(details->art), sheets->items[i]);
        }
    }
}

static const asset *sheet_of(const art_maps *maps, const map_part *part) {
    return kiln_table_get(&maps->sheets, key_of(part->sheet));
}

static kiln_id id_for(art_maps *maps, const art_source *source, const char *name) {
    const char *space = source->document->name_space;
    return kiln_id_of(arena_format(maps->arena, "%s:%s", space ? space : "?", name));
}

/* No two parts have the same, and its extension keeps any document from declaring it. */
static const char *path_as_name(kiln_arena *arena, const map_part *part) {
    const char *path = part->art->file.name;
    uint32_t color_key = part->sheet->tileset ? 0 : part->sheet->image->color_key;
    return part->title ? arena_format(arena, "%s#%u", path, part->position + 1)
           : color_key ? arena_format(arena, "%s#%06x", path, color_key >> 8)
                       : path;
}

static void declare_part(art_maps *maps, const used_part *use, bool contested) {
    const map_part *part = use->part;
    const char *name = contested ? path_as_name(maps->arena, part) : use->wanted_name;
    ((art_sheet *)part->sheet)->name = name;
    art_declare(maps->project, use->source, part->art);
    if (use->rival) {
        json_report(use->rival->path, CODE_SOURCE_MISMATCH,
                    "%s is baked once, with the settings of the map at %s, which are not this "
                    "one's\nlist it as a source, with settings of its own",
                    part->art->file.path, json_where(maps->arena, use->source->path));
    }
}

/* Where several want one name none gets it, so that a name never passes to other pixels. */
static void declare_parts(art_maps *maps) {
    kiln_table claims = {0}; /* by ID: the only part that wants it, else `maps` */
    for (uint32_t i = 0; i < maps->parts.count; i++) {
        const used_part *use = maps->parts.items[i];
        kiln_id id = id_for(maps, use->source, use->wanted_name);
        if (!sheet_of(maps, use->part)) {
            const asset *other = project_find(maps->project, KILN_KIND_SHEET, id);
            bool taken = (other && other->document) || kiln_table_get(&claims, id.hash);
            map_put(maps->arena, &claims, id.hash, taken ? (const void *)maps : use);
        }
    }
    for (uint32_t i = 0; i < maps->parts.count; i++) {
        const used_part *use = maps->parts.items[i];
        if (!sheet_of(maps, use->part)) {
            kiln_id id = id_for(maps, use->source, use->wanted_name);
            declare_part(maps, use, !*use->wanted_name || kiln_table_get(&claims, id.hash) != use);
        }
    }
}

static bool check_name(art_maps *maps, const listed_map *listed) {
    const json *path = listed->source->path;
    if (!*listed->name) {
        json_report(path, CODE_INVALID_NAME,
                    "the name of %s has no letter or digit to name the map by\n"
                    "rename the file, or give its source a \"name\"",
                    listed->art->file.path);
        return false;
    }
    kiln_id id = id_for(maps, listed->source, listed->name);
    const asset *other = project_find(maps->project, KILN_KIND_MAP, id);
    if (other && other->document) {
        json_report(path, CODE_DUPLICATE_ID,
                    "%s and %s (%s) would both be named \"%s\"\n"
                    "rename one, give its source a \"name\", or \"exclude\" it",
                    listed->art->file.path, ((const art *)other->details)->file.path,
                    json_where(maps->arena, other->node), id.text);
        return false;
    }
    return true;
}

static void declare_map(art_maps *maps, const listed_map *listed) {
    const tiled_map *map = listed->map;
    for (uint32_t i = 0; i < map->links.count; i++) {
        const asset *sheet = sheet_of(maps, map->links.items[i].part);
        *map->links.items[i].id = sheet ? sheet->id : (kiln_id){0};
    }
    asset *entry = project_declare(maps->project, listed->source->document, KILN_KIND_MAP,
                                   listed->name, listed->source->path);
    kiln_map_info *info = entry->info;
    *info = map->info;
    info->id = entry->id;
    entry->details = (void *)listed->art;
}

void art_maps_declare(art_maps *maps) {
    if (maps->maps.count == 0) {
        return;
    }
    note_sheets(maps);
    declare_parts(maps);
    note_sheets(maps);
    for (uint32_t i = 0; i < maps->maps.count; i++) {
        if (check_name(maps, &maps->maps.items[i])) {
            declare_map(maps, &maps->maps.items[i]);
        }
    }
}

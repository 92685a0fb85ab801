#include "compiler/sources/texturepacker/texturepacker.h"

#include "compiler/os/file.h"
#include "compiler/sources/frames/frames.h"
#include "compiler/sources/model/build.h"
#include "compiler/sources/model/files.h"
#include "compiler/sources/model/names.h"
#include "compiler/sources/model/packed.h"
#include "compiler/sources/model/source.h"
#include "compiler/support/path.h"
#include "runtime/base/hash.h"

#include <string.h>

/* A pivot is a fraction of its frame, and this many of the largest frame is a catalogue's bound. */
#define FARTHEST_PIVOT 1024

typedef struct multipack {
    source source;
    LIST(tree_file) files; /* the first, and those that any of them names */
    kiln_table identities; /* of those */
    kiln_table asked;      /* the paths that were looked for: each file names all the others */
    size_t text_size;
    loose_frames frames;
} multipack;

static void read_pivot(const json *node, loose_frame *loose) {
    const json *point = json_get(node, "pivot");
    point = json_map(point ? point : json_get(node, "anchor"), 0);
    double x = json_number(source_need(point, "x"), -FARTHEST_PIVOT, FARTHEST_PIVOT, 0);
    double y = json_number(source_need(point, "y"), -FARTHEST_PIVOT, FARTHEST_PIVOT, 0);
    loose->has_pivot = point != NULL;
    loose->frame.pivot = (pivot){x * loose->frame.width, y * loose->frame.height};
}

static int64_t read_length(const json *object, const char *key) {
    return json_uint(source_need(object, key), 0, KILN_MAX_IMAGE_SIDE);
}

/* One exporter gives the centre, and another the four edges. Both are of the untrimmed frame. */
static void read_borders(const json *node, loose_frame *loose) {
    const json *center = json_map(json_get(node, "scale9Borders"), 0);
    const json *edges = json_map(json_get(node, "borders"), 0);
    uint32_t width = loose->frame.width;
    uint32_t height = loose->frame.height;
    int64_t x = center ? read_length(center, "x") : read_length(edges, "left");
    int64_t y = center ? read_length(center, "y") : read_length(edges, "top");
    int64_t across = center ? read_length(center, "w") : width - x - read_length(edges, "right");
    int64_t down = center ? read_length(center, "h") : height - y - read_length(edges, "bottom");
    if (across < 0 || down < 0) {
        json_report(edges, CODE_OUT_OF_RANGE, "these borders overlap in a frame of %ux%u", width,
                    height);
    }
    loose->has_borders = (center || edges) && json_bool(json_get(node, "scale9Enabled"), true);
    loose->borders = borders_around(x, y, across, down, width, height);
}

static void read_frame(multipack *pack, const json *node, const art_image *image) {
    if (!source_object(&pack->source, node,
                       "filename frame rotated trimmed spriteSourceSize sourceSize pivot anchor "
                       "scale9Enabled scale9Borders borders vertices verticesUV triangles")) {
        return;
    }
    loose_frame loose = {.name = packed_frame_name(node), .at = node};
    packed_frame stated = packed_read_frame(node);
    if (!node->key) {
        source_need(node, "filename");
    }
    if (json_count(json_get(node, "triangles"))) {
        json_report_cause(json_get(node, "triangles"), "polygon", CODE_UNSUPPORTED_SOURCE,
                          "this frame is packed as a polygon, so its rectangle may hold parts of "
                          "others\nin TexturePacker, set the trim mode to Trim");
    }
    if (image && json_valid(node) && packed_place_frame(node, stated, image, &loose.frame)) {
        read_pivot(node, &loose);
        read_borders(node, &loose);
        *list_add(&pack->source.art->arena, &pack->frames) = loose;
    }
}

static void read_page(multipack *pack, tree_file file, const json *owner, const json *page) {
    const json *frames = packed_frames(owner);
    const art_image *image =
        json_count(frames) ? packed_read_image(pack->source.art, file, owner, page) : NULL;
    JSON_EACH(node, frames) {
        read_frame(pack, node, image);
    }
}

/* False if it is one too many. */
static bool add_file(multipack *pack, tree_file file) {
    art *art = pack->source.art;
    file_status status;
    file_examine(file.path, &status, NULL);
    uint64_t key = kiln_hash(&status.identity, sizeof status.identity, 0);
    if (kiln_table_get(&pack->identities, key)) {
        return true;
    }
    map_put(&art->arena, &pack->identities, key, pack);
    pack->text_size += status.size;
    if (pack->files.count == TEXTUREPACKER_MAX_FILES || pack->text_size > JSON_MAX_SIZE) {
        return false;
    }
    file = pack->files.count ? art_add_input(art, file) : file;
    *list_add(&art->arena, &pack->files) = file;
    return true;
}

static void find_related(multipack *pack, tree_file from, const json *list) {
    art *art = pack->source.art;
    uint64_t folder = kiln_hash_text(path_folder(&art->arena, from.path), 0);
    JSON_EACH(item, json_array(list, 0, TEXTUREPACKER_MAX_FILES)) {
        const char *written = json_text(item);
        tree_file file;
        if (!written || kiln_table_get(&pack->asked, kiln_hash_text(written, folder))) {
            continue;
        }
        map_put(&art->arena, &pack->asked, kiln_hash_text(written, folder), item);
        if (art_find_file(art, from, item, written, PATH_FROM_FILE, &file) &&
            !add_file(pack, file)) {
            json_report(item, CODE_LIMIT, "a multipack has at most %d files, of %d MiB in all",
                        TEXTUREPACKER_MAX_FILES, JSON_MAX_SIZE >> 20);
            return;
        }
    }
}

static const char *clip_stem(kiln_arena *arena, const json *name) {
    char *stem = arena_text(arena, source_text(name));
    if (has_image_extension(stem)) {
        *strrchr(stem, '.') = '\0';
    }
    cut_frame_number(arena, stem);
    return stem;
}

/* TexturePacker lists the runs of numbered names, which become clips anyway. People add others. */
static void check_animations(art *art, const json *animations) {
    JSON_EACH(list, animations) {
        const char *first = clip_stem(&art->arena, json_first(list));
        const json *item = json_first(list);
        while (item && strcmp(clip_stem(&art->arena, item), first) == 0) {
            item = item->next;
        }
        if (item) {
            json_report(list, CODE_NOT_CARRIED,
                        "this animation is left out: clips come from the frames' names, and its "
                        "frames do not share one");
        }
    }
}

static void read_file(multipack *pack, tree_file file, const json *root) {
    source *source = &pack->source;
    const json *meta = json_get(root, "meta");
    const json *textures = json_get(root, "textures");
    if (!source_object(source, root, "frames textures animations meta")) {
        return;
    }
    source_object(source, meta,
                  "app version image format size scale smartupdate related_multi_packs");
    if (!textures) {
        read_page(pack, file, root, meta);
    }
    JSON_EACH(page, json_array(textures, 1, TEXTUREPACKER_MAX_FILES)) {
        if (source_object(source, page, "image format size scale frames")) {
            read_page(pack, file, page, page);
        }
    }
    check_animations(source->art, json_get(root, "animations"));
    find_related(pack, file, json_get(meta, "related_multi_packs"));
}

void texturepacker_read(art *art, const json *root) {
    multipack pack = {.source = {.art = art}};
    add_file(&pack, art->file);
    read_file(&pack, art->file, root);
    for (uint32_t i = 1; i < pack.files.count; i++) {
        tree_file file = pack.files.items[i];
        size_t size = 0;
        const char *text = art_load_text(art, file, &size);
        read_file(&pack, file, text ? art_parse_json(art, file, text, size) : NULL);
    }
    source_report_leftovers(&pack.source);
    frames_add_sprites(art, pack.frames, file_stem(&art->arena, art->file.name));
}

#include "compiler/sources/read.h"

#include "compiler/image/png.h"
#include "compiler/os/file.h"
#include "compiler/sources/aseprite/export/export.h"
#include "compiler/sources/aseprite/native.h"
#include "compiler/sources/frames/frames.h"
#include "compiler/sources/model/build.h"
#include "compiler/sources/model/files.h"
#include "compiler/sources/model/names.h"
#include "compiler/sources/texturepacker/texturepacker.h"
#include "compiler/sources/tiled/parse.h"
#include "compiler/sources/tiled/tileset.h"

#include <string.h>

#define SOURCES                                                                                    \
    "a source is an Aseprite file or its JSON export, TexturePacker's JSON, a Tiled map or "       \
    "tileset, or a PNG"

/* Other tools write either format, and only Aseprite's has durations. */
static bool is_aseprite_export(const json *root) {
    const json *meta = json_get(root, "meta");
    const char *app = json_string(json_get(meta, "app"));
    if (app && strstr(app, "texturepacker")) {
        return false;
    }
    return (app && strstr(app, "aseprite")) || json_get(meta, "frameTags") ||
           json_get(json_first(json_get(root, "frames")), "duration");
}

static void take_map(art *art, const json *root) {
    if (art->options.purpose == ART_FOR_IMPORT) {
        art_report(art, root, CODE_UNSUPPORTED_SOURCE,
                   "this is a Tiled map, and not a tileset\nlist it in an art document");
    } else {
        art->map = root;
    }
}

static void read_text(art *art) {
    const json *root = art_parse_text(art, SOURCES);
    tiled_file tiled = tiled_file_of(root);
    if (!tiled && json_get(root, "frames") && is_aseprite_export(root)) {
        aseprite_read_export(art, root);
    } else if (!tiled && (json_get(root, "frames") || json_get(root, "textures"))) {
        texturepacker_read(art, root);
    } else if (tiled == TILED_MAP) {
        take_map(art, root);
    } else if (tiled == TILED_TILESET) {
        tiled_read(art, root);
    } else if (root) {
        art_report(art, root, CODE_UNSUPPORTED_SOURCE,
                   "this has neither a tileset's \"tilewidth\" nor a sheet's \"frames\"\n" SOURCES);
    }
}

static void read_image(art *art) {
    art_image *image = art_probe_image(art, art->file, NULL);
    if (image) {
        art_add_whole_image(art, image);
    }
}

static void refuse_layers(art *art) {
    if (art->options.layer_count && !art->failed) {
        art_report(art, art->options.layers_at, CODE_UNSUPPORTED_SOURCE,
                   "layers can only be chosen from Aseprite's own files, and %s is not one",
                   art->file.path);
    }
}

static bool starts_with(const char *bytes, const char *start) {
    return strncmp(bytes, start, strlen(start)) == 0;
}

typedef struct file_start {
    size_t size;
    char bytes[128 + sizeof(size_t)];
} file_start;

static file_start read_start(file_version file) {
    file_start start = {.size = 128};
    if (memo_find(file, "start", &start, sizeof start)) {
        return start;
    }
    if (!file_read_start(file.path, start.bytes, &start.size, NULL)) {
        return (file_start){0};
    }
    memo_put(file, "start", &start, sizeof start);
    return start;
}

/* A file that cannot be read is taken by its name, and its reader says why. */
art *art_read_file(tree_file file, const art_options *options, report *report) {
    art *art = art_begin(file, options, report);
    const file_start sample = read_start(tree_version(art->options.tree, file.path));
    const char *start = sample.bytes;
    if (starts_with(start, "version https://git-lfs")) {
        art_add_input(art, file);
        art_report_file(art, file.path, CODE_UNSUPPORTED_SOURCE,
                        "this is a Git LFS pointer, and not the file\nrun `git lfs pull`");
    } else if (aseprite_is_native(file.name, start, sample.size)) {
        aseprite_read_native(art);
    } else {
        bool image = starts_with(start, PNG_SIGNATURE) || has_image_extension(file.name);
        (image ? read_image : read_text)(art);
        refuse_layers(art);
    }
    return art_end(art);
}

art *art_read_frames(tree_file folder, tree_file_list files, const art_options *options,
                     report *report) {
    art *art = art_begin(folder, options, report);
    frames_read_folder(art, files);
    refuse_layers(art);
    return art_end(art);
}

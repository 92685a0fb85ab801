/* The tags, slices and layers of an export. */
#include "compiler/sources/aseprite/export/export.h"

#include "compiler/sources/model/names.h"
#include "runtime/base/hash.h"

#include <stdlib.h>
#include <string.h>

#define USER_DATA "data color properties"

/* ---- Tags ---- */

/* Aseprite writes this number as a string. */
static uint32_t read_repeat(const json *node) {
    const char *text = json_string(node);
    if (!text) {
        return json_uint(node, 0, UINT16_MAX);
    }
    unsigned long passes = strtoul(text, NULL, 10);
    if (text[strspn(text, "0123456789")] || passes > UINT16_MAX) {
        json_report(node, CODE_INVALID_VALUE, "found \"%s\"; a tag repeats 0 to %d times", text,
                    UINT16_MAX);
    }
    return (uint32_t)passes;
}

void export_read_tags(export *self, const json *list) {
    static const char *const words[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    static const kiln_names directions = {"direction", words, 4};
    art *art = self->source.art;
    JSON_EACH(node, list) {
        source_object(&self->source, node, "name from to direction repeat " USER_DATA);
        ase_tag tag = {.name = source_text(source_need(node, "name")),
                       .first = json_uint(source_need(node, "from"), 0, INT32_MAX),
                       .direction = json_enum(json_get(node, "direction"), &directions),
                       .repeat = read_repeat(json_get(node, "repeat")),
                       .user = export_user_data(art, node)};
        tag.last = json_uint(source_need(node, "to"), tag.first, INT32_MAX);
        *list_add(&art->arena, &self->tags) = (export_tag){tag, node, 0};
    }
}

static const char *joined(art *art, const char *first, const char *second) {
    if (!art_spend(art, strlen(first) + strlen(second))) {
        return "";
    }
    return name_from_text(&art->arena, arena_format(&art->arena, "%s %s", first, second));
}

static uint32_t take_count(const export *self, const export_file *file) {
    return file->layers.count * self->pieces;
}

/* One for each layer and piece, named by those that there are several of. */
static take take_of(const export *self, const export_file *file, uint32_t index) {
    art *art = self->source.art;
    uint32_t layer = index / self->pieces;
    uint32_t piece = index % self->pieces;
    return (take){
        .prefix = joined(art, file->layers.count > 1 ? file->layers.items[layer] : "",
                         self->pieces > 1 ? arena_format(&art->arena, "tile-%u", piece) : ""),
        .first_cell = (file->first + layer * file->length) * self->pieces + piece,
        .stride = self->pieces,
        .frame_count = file->length,
    };
}

static uint64_t name_key(art *art, const export_tag *tag) {
    return kiln_hash_text(name_from_text(&art->arena, tag->tag.name), 0);
}

/* The names that tags of different files have. */
static kiln_table find_shared_names(const export *self) {
    art *art = self->source.art;
    kiln_table firsts = {0}, shared = {0};
    for (uint32_t i = 0; i < self->tags.count; i++) {
        const export_tag *tag = &self->tags.items[i];
        uint64_t key = name_key(art, tag);
        const export_tag *first = kiln_table_get(&firsts, key);
        if (!first || first->file != tag->file) {
            map_put(&art->arena, first ? &shared : &firsts, key, tag);
        }
    }
    return shared;
}

static void describe_tags(export *self) {
    art *art = self->source.art;
    kiln_table shared = find_shared_names(self);
    for (uint32_t i = 0; i < self->tags.count; i++) {
        const export_tag *tag = &self->tags.items[i];
        const export_file *file = &self->files.items[tag->file];
        if (tag->tag.last >= file->length) {
            json_report(json_get(tag->node, "to"), CODE_OUTSIDE_GRID,
                        "the tag \"%s\" ends at frame %u, but the sheet's last frame is %u\n"
                        "export all frames, without \"Ignore Empty\"",
                        tag->tag.name, tag->tag.last, file->length - 1);
            continue;
        }
        const char *owner = kiln_table_get(&shared, name_key(art, tag)) ? file->title : "";
        for (uint32_t index = 0; index < take_count(self, file) && !art->failed; index++) {
            take take = take_of(self, file, index);
            take.prefix = joined(art, owner, take.prefix);
            describe_tag(&self->describer, &tag->tag, tag->node, take);
        }
    }
}

/* An export with no tags is one clip, and among several files so is each that has none. */
static void describe_untagged(export *self) {
    art *art = self->source.art;
    bool alone = self->files.count == 1;
    bool *tagged = arena_new(&art->arena, bool, self->files.count);
    for (uint32_t i = 0; i < self->tags.count; i++) {
        tagged[self->tags.items[i].file] = true;
    }
    if (self->tags.count == 0 && self->pieces == 1 && self->cell_count > 1) {
        describe_whole_take(&self->describer, ART_DEFAULT_CLIP, (take){"", 0, 1, self->cell_count});
    }
    for (uint32_t i = 0; i < self->files.count; i++) {
        const export_file *file = &self->files.items[i];
        const char *name = alone ? "" : name_from_text(&art->arena, file->title);
        bool wanted = !tagged[i] && (alone ? take_count(self, file) > 1 && file->length > 1
                                           : self->pieces == 1 || file->length > 1);
        for (uint32_t index = 0; wanted && index < take_count(self, file); index++) {
            describe_whole_take(&self->describer, *name ? name : ART_DEFAULT_CLIP,
                                take_of(self, file, index));
        }
    }
}

/* ---- Slices and layers ---- */

/* How many of a list of slices or layers each file has. That is only known of one file, or of files
 * that all have the same names; otherwise it is 0. */
static uint32_t share_of_each(const export *self, const json *list) {
    if (self->regrouped || self->pieces != 1 || json_count(list) % self->files.count != 0) {
        return 0;
    }
    uint32_t each = json_count(list) / self->files.count;
    const char **names = arena_new(&self->source.art->arena, const char *, json_count(list));
    JSON_EACH(node, list) {
        names[node->index] = source_text(json_get(node, "name"));
        if (node->index >= each && strcmp(names[node->index], names[node->index - each]) != 0) {
            return 0;
        }
    }
    return each;
}

static void report_unplaced(const json *list, const char *what) {
    json_report(list, CODE_NOT_CARRIED,
                "%s are left out: the export does not say which of its frames they are for\n"
                "use the .aseprite files themselves, or export each one whole and by itself",
                what);
}

static int32_t read_position(const json *object, const char *key) {
    return (int32_t)json_integer(source_need(object, key), INT32_MIN, INT32_MAX);
}

static ase_box read_box(const json *node) {
    node = json_map(node, 0);
    return (ase_box){read_position(node, "x"), read_position(node, "y"),
                     json_uint(source_need(node, "w"), 0, INT32_MAX),
                     json_uint(source_need(node, "h"), 0, INT32_MAX)};
}

static const ase_slice *read_slice(export *self, const json *node) {
    art *art = self->source.art;
    source_object(&self->source, node, "name keys " USER_DATA);
    const json *keys = source_list(node, "keys");
    ase_slice *slice = arena_new(&art->arena, ase_slice, 1);
    *slice = (ase_slice){.name = source_text(json_get(node, "name")),
                         .keys = arena_new(&art->arena, ase_slice_key, json_count(keys)),
                         .key_count = json_count(keys),
                         .user = export_user_data(art, node)};
    uint32_t frame = 0;
    JSON_EACH(key, keys) {
        source_object(&self->source, key, "frame bounds center pivot");
        const json *point = json_map(json_get(key, "pivot"), 0);
        frame = json_uint(source_need(key, "frame"), frame, INT32_MAX);
        slice->keys[key->index] = (ase_slice_key){.frame = frame,
                                                  .bounds = read_box(source_need(key, "bounds")),
                                                  .center = read_box(json_get(key, "center")),
                                                  .has_pivot = point != NULL,
                                                  .pivot_x = read_position(point, "x"),
                                                  .pivot_y = read_position(point, "y")};
    }
    return slice;
}

static void describe_all_slices(export *self, const json *list) {
    kiln_arena *arena = &self->source.art->arena;
    stated_slice *slices = arena_new(arena, stated_slice, json_count(list));
    JSON_EACH(node, list) {
        slices[node->index] = (stated_slice){read_slice(self, node), node};
    }
    if (json_count(list) == 0 || !json_valid(list)) {
        return;
    }
    uint32_t each = share_of_each(self, list);
    if (!each) {
        report_unplaced(list, "the slices");
    }
    for (uint32_t i = 0; each && i < self->files.count; i++) {
        const export_file *file = &self->files.items[i];
        take *takes = arena_new(arena, take, file->layers.count);
        for (uint32_t layer = 0; layer < file->layers.count; layer++) {
            takes[layer] = take_of(self, file, layer);
        }
        describe_slices(&self->describer, &slices[i * each], each, takes, file->layers.count);
    }
}

/* Where layers are split, a cel is only in its own layer's frames. */
static void describe_cels(export *self, const json *layer, const export_file *file) {
    const char *name = source_text(json_get(layer, "name"));
    uint32_t own = 0;
    while (file->layers.count > 1 && own < file->layers.count && art_spend(self->source.art, 1) &&
           strcmp(file->layers.items[own], name) != 0) {
        own++;
    }
    JSON_EACH(cel, source_list(layer, "cels")) {
        source_object(&self->source, cel, "frame opacity zIndex " USER_DATA);
        uint32_t frame = json_uint(source_need(cel, "frame"), 0, INT32_MAX);
        ase_user_data user = export_user_data(self->source.art, cel);
        if (own < file->layers.count && frame < file->length) {
            describe_cel(&self->describer, file->first + own * file->length + frame, &user);
        }
    }
}

static void describe_layers(export *self, const json *list) {
    uint32_t each = share_of_each(self, list);
    bool has_cels = false;
    JSON_EACH(layer, list) {
        source_object(&self->source, layer, "name group opacity blendMode cels " USER_DATA);
        ase_user_data user = export_user_data(self->source.art, layer);
        describe_layer(&self->describer, source_text(json_get(layer, "name")), &user);
        has_cels = has_cels || json_get(layer, "cels");
        if (each && json_get(layer, "cels")) {
            describe_cels(self, layer, &self->files.items[layer->index / each]);
        }
    }
    if (has_cels && !each) {
        report_unplaced(list, "the events and properties of cels");
    }
}

void export_describe(export *self, const json *meta) {
    if (self->pieces) {
        describe_tags(self);
        describe_untagged(self);
    } else if (self->tags.count) {
        report_unplaced(json_get(meta, "frameTags"), "the tags");
    }
    describe_all_slices(self, source_list(meta, "slices"));
    describe_layers(self, source_list(meta, "layers"));
    describe_end(&self->describer, &(ase_user_data){.text = ""});
}

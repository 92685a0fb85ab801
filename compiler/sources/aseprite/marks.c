/* What an artist marks: stretches of frames with tags, and boxes on the canvas with slices. */
#include "compiler/sources/aseprite/parser.h"

enum {
    TAG_SIZE = 19, /* the least that one takes in the file */
    KEY_SIZE = 20,
    SLICE_HAS_CENTER = 1,
    SLICE_HAS_PIVOT = 2,
};

static void read_tag(ase_parser *parser, ase_tag *tag) {
    tag->first = ase_word(parser);
    tag->last = ase_word(parser);
    uint32_t direction = ase_byte(parser);
    tag->direction = direction;
    tag->repeat = ase_word(parser);
    ase_take(parser, 6);
    /* Older files have the colour here, and no user data. */
    tag->user = (ase_user_data){.text = "", .color[3] = 255};
    for (int channel = 0; channel < 3; channel++) {
        tag->user.color[channel] = ase_byte(parser);
    }
    ase_take(parser, 1);
    tag->name = ase_string(parser);
    uint32_t frames = parser->file->frame_count;
    ase_expect(parser, direction <= ASE_PING_PONG_REVERSE, KILN_ERROR_VERSION,
               "tags of direction %u are not supported", direction);
    ase_expect(parser, tag->first <= tag->last && tag->first < frames, KILN_ERROR_DAMAGED,
               "a tag runs from frame %u to %u, of %u", tag->first + 1, tag->last + 1, frames);
    /* A tag can outlive its last frames. */
    tag->last = tag->last < frames ? tag->last : frames - 1;
}

void ase_read_tags(ase_parser *parser) {
    uint32_t count = ase_word(parser);
    ase_take(parser, 8);
    ase_make_room(parser, count, TAG_SIZE, sizeof(ase_tag));
    for (uint32_t i = 0; !parser->failed && i < count; i++) {
        read_tag(parser, list_add(parser->arena, &parser->file->tags));
    }
    parser->owners = (ase_owners){.tags_left = count};
}

/* To Aseprite a side is signed, and a box with one below 1 is empty. */
static ase_box read_box(ase_parser *parser) {
    ase_box box = {0};
    box.x = ase_long(parser);
    box.y = ase_long(parser);
    int32_t width = ase_long(parser);
    int32_t height = ase_long(parser);
    if (width > 0 && height > 0) {
        box.width = (uint32_t)width;
        box.height = (uint32_t)height;
    }
    return box;
}

static void read_key(ase_parser *parser, uint32_t flags, ase_slice_key *key) {
    key->frame = ase_dword(parser);
    key->bounds = read_box(parser);
    if (flags & SLICE_HAS_CENTER) {
        key->center = read_box(parser);
    }
    if (flags & SLICE_HAS_PIVOT) {
        key->has_pivot = true;
        key->pivot_x = ase_long(parser);
        key->pivot_y = ase_long(parser);
    }
}

void ase_read_slice(ase_parser *parser) {
    uint32_t count = ase_dword(parser);
    uint32_t flags = ase_dword(parser);
    ase_take(parser, 4);
    const char *name = ase_string(parser);
    if (!ase_make_room(parser, count, KEY_SIZE, sizeof(ase_slice_key)) ||
        !ase_spend(parser, sizeof(ase_slice))) {
        return;
    }
    ase_slice_key *keys = arena_new(parser->arena, ase_slice_key, count);
    for (uint32_t i = 0; !parser->failed && i < count; i++) {
        read_key(parser, flags, &keys[i]);
        ase_expect(parser, i == 0 || keys[i].frame > keys[i - 1].frame, KILN_ERROR_DAMAGED,
                   "its keys are out of order");
    }
    ase_slice *slice = list_add(parser->arena, &parser->file->slices);
    *slice = (ase_slice){name, keys, count, .user.text = ""};
    parser->owners = (ase_owners){.first = &slice->user};
}

const ase_slice_key *ase_slice_at(const ase_slice *slice, uint32_t frame) {
    uint32_t begun = 0;
    for (uint32_t end = slice->key_count; begun < end;) {
        uint32_t middle = begun + (end - begun) / 2;
        if (slice->keys[middle].frame <= frame) {
            begun = middle + 1;
        } else {
            end = middle;
        }
    }
    return begun > 0 && slice->keys[begun - 1].bounds.width > 0 ? &slice->keys[begun - 1] : NULL;
}

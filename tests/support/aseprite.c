#include "tests/support/aseprite.h"

#include "tests/support/test.h"

#include <zlib.h>

typedef struct bytes {
    uint8_t *data;
    size_t size, room;
} bytes;

typedef struct chunks {
    bytes bytes;
    uint32_t count;
} chunks;

typedef struct timed_chunks {
    chunks chunks;
    uint32_t duration_ms;
} timed_chunks;

struct aseprite {
    aseprite_canvas canvas;
    bytes frames;      /* of timed_chunks */
    bytes layer_kinds; /* a byte each */
    uint32_t tileset_count;
    /* These go in the first frame, around its other chunks. */
    chunks extensions, user, tags, tag_users;
};

/* ---- Bytes ---- */

static uint8_t *put_zeros(bytes *to, size_t size) {
    if (!to->data || to->size + size > to->room) {
        to->room = 2 * to->size + size + 32;
        uint8_t *grown = scratch_allocate(to->room);
        to->data = to->data ? memcpy(grown, to->data, to->size) : grown;
    }
    to->size += size;
    return to->data + to->size - size;
}

static void put_bytes(bytes *to, const void *from, size_t size) {
    if (size > 0) {
        memcpy(put_zeros(to, size), from, size);
    }
}

static void put(bytes *to, size_t size, uint64_t value) {
    for (size_t i = 0; i < size; i++) {
        *put_zeros(to, 1) = (uint8_t)(value >> 8 * i);
    }
}

/* `sizes` has a digit for each value: its width in bytes. */
#define PUT(to, sizes, ...) put_all(to, sizes, (const int64_t[]){__VA_ARGS__})

static void put_all(bytes *to, const char *sizes, const int64_t *values) {
    for (; *sizes; sizes++) {
        put(to, (size_t)(*sizes - '0'), (uint64_t)*values++);
    }
}

static void put_string(bytes *to, const char *text) {
    size_t length = text ? strlen(text) : 0;
    put(to, 2, length);
    put_bytes(to, text, length);
}

static void put_color(bytes *to, uint32_t color) {
    put(to, 4, __builtin_bswap32(color));
}

static void put_chunk(chunks *to, uint32_t type, bytes body) {
    PUT(&to->bytes, "42", body.size + 6, type);
    put_bytes(&to->bytes, body.data, body.size);
    to->count++;
}

static void put_chunks(chunks *to, chunks from) {
    put_bytes(&to->bytes, from.bytes.data, from.bytes.size);
    to->count += from.count;
}

/* ---- User data ---- */

static void put_members(bytes *to, const aseprite_property *members, bool named);

static void put_value(bytes *to, const aseprite_property *of) {
    const int32_t *at = of->geometry;
    switch (of->type) {
    case ASEPRITE_FIXED:
        put(to, 4, (uint64_t)(int64_t)(of->number * 65536));
        break;
    case ASEPRITE_FLOAT:
        put_bytes(to, &(float){(float)of->number}, 4);
        break;
    case ASEPRITE_DOUBLE:
        put_bytes(to, &of->number, 8);
        break;
    case ASEPRITE_STRING:
        put_string(to, of->text);
        break;
    case ASEPRITE_POINT:
    case ASEPRITE_SIZE:
    case ASEPRITE_RECT:
        PUT(to, of->type == ASEPRITE_RECT ? "4444" : "44", at[0], at[1], at[2], at[3]);
        break;
    case ASEPRITE_VECTOR:
    case ASEPRITE_MAP:
        put_members(to, of->members, of->type == ASEPRITE_MAP);
        break;
    case ASEPRITE_UUID:
        put_bytes(to, of->text, 16);
        break;
    default:
        put(to, of->type == ASEPRITE_BOOL ? 1 : (size_t)1 << (of->type - ASEPRITE_INT8) / 2,
            (uint64_t)of->integer);
    }
}

static void put_members(bytes *to, const aseprite_property *members, bool named) {
    uint32_t count = 0;
    bool mixed = named;
    for (; members && members[count].type; count++) {
        mixed |= members[count].type != members[0].type;
    }
    PUT(to, named ? "4" : "42", count, mixed || count == 0 ? 0 : members[0].type);
    for (uint32_t i = 0; i < count; i++) {
        if (named) {
            put_string(to, members[i].name);
        }
        put(to, mixed ? 2 : 0, members[i].type);
        put_value(to, &members[i]);
    }
}

static void put_user(chunks *to, aseprite_user user) {
    bytes body = {0};
    put(&body, 4, (user.text ? 1 : 0) | (user.color ? 2 : 0) | (user.properties ? 4 : 0));
    if (user.text) {
        put_string(&body, user.text);
    }
    if (user.color) {
        put_color(&body, user.color);
    }
    if (user.properties) {
        bytes map = {0};
        put_members(&map, user.properties, true);
        PUT(&body, "444", map.size + 12, 1, user.extension);
        put_bytes(&body, map.data, map.size);
    }
    put_chunk(to, 0x2020, body);
}

static void put_any_user(chunks *to, aseprite_user user) {
    if (user.text || user.color || user.properties) {
        put_user(to, user);
    }
}

/* ---- Pixels ---- */

uint32_t *aseprite_draw(const char *drawing, uint32_t *width, uint32_t *height) {
    static const char letters[] = ".rgbywk";
    static const uint32_t colors[] = {0,          0xFF0000FF, 0x00FF00FF, 0x0000FFFF,
                                      0xFFFF00FF, 0xFFFFFFFF, 0x000000FF};
    *width = (uint32_t)strcspn(drawing, "/");
    *height = (uint32_t)(strlen(drawing) + 1) / (*width + 1);
    uint32_t *values = scratch_allocate(strlen(drawing) * sizeof *values);
    for (uint32_t i = 0, count = 0; drawing[i]; i++) {
        const char *letter = strchr(letters, drawing[i]);
        bool digit = drawing[i] >= '0' && drawing[i] <= '9';
        bool row_end = i % (*width + 1) == *width;
        require(row_end ? drawing[i] == '/' : letter || digit, "a slip in \"%s\"", drawing);
        if (!row_end) {
            values[count++] = letter ? colors[letter - letters] : (uint32_t)(drawing[i] - '0');
        }
    }
    return values;
}

static size_t pixel_size(const aseprite *art) {
    return (size_t)4 >> art->canvas.colors;
}

/* A pixel's bytes go from its value's highest, and a tile's from its lowest. */
static bytes encode(const aseprite *art, aseprite_cel cel, bool tiles) {
    size_t size = tiles ? 4 : pixel_size(art);
    size_t total = (size_t)cel.width * cel.height * size;
    uint8_t *raw = must(malloc(total + 1));
    for (size_t i = 0, at = 0; at < total; i++) {
        uint32_t value = cel.values ? cel.values[i] : cel.fill;
        for (size_t part = 0; part < size; part++) {
            raw[at++] = (uint8_t)(value >> 8 * (tiles ? part : size - 1 - part));
        }
    }
    uLongf packed_size = compressBound(total);
    uint8_t *packed = must(malloc(packed_size));
    require(compress2(packed, &packed_size, raw, total, 1) == Z_OK, "cannot compress");
    bytes result = {0};
    put_bytes(&result, cel.raw ? raw : packed, cel.raw ? total : packed_size);
    free(packed);
    free(raw);
    return result;
}

/* ---- Chunks ---- */

static timed_chunks *frame_at(aseprite *art, uint32_t frame) {
    while (art->frames.size <= frame * sizeof(timed_chunks)) {
        put_bytes(&art->frames, &(timed_chunks){.duration_ms = 100}, sizeof(timed_chunks));
    }
    return (timed_chunks *)(void *)art->frames.data + frame;
}

static void add(aseprite *art, uint32_t frame, uint32_t type, bytes body, aseprite_user user) {
    put_chunk(&frame_at(art, frame)->chunks, type, body);
    put_any_user(&frame_at(art, frame)->chunks, user);
}

aseprite *aseprite_new(aseprite_canvas canvas) {
    aseprite *art = scratch_allocate(sizeof *art);
    art->canvas = canvas;
    put_any_user(&art->user, canvas.user);
    frame_at(art, 0);
    return art;
}

void aseprite_set_duration(aseprite *art, uint32_t frame, uint32_t duration_ms) {
    frame_at(art, frame)->duration_ms = duration_ms;
}

void aseprite_add_chunk(aseprite *art, uint32_t frame, uint32_t type, const void *body,
                        size_t size) {
    bytes copy = {0};
    put_bytes(&copy, body, size);
    add(art, frame, type, copy, (aseprite_user){0});
}

void aseprite_set_palette(aseprite *art, uint32_t frame, const uint32_t *colors, uint32_t count) {
    bytes body = {0};
    PUT(&body, "4448", count, 0, count - 1, 0);
    for (uint32_t i = 0; i < count; i++) {
        put(&body, 2, 0);
        put_color(&body, colors[i]);
    }
    add(art, frame, 0x2019, body, (aseprite_user){0});
}

uint32_t aseprite_add_extension(aseprite *art, const char *name) {
    PUT(&art->extensions.bytes, "48", ++art->extensions.count, 2);
    put_string(&art->extensions.bytes, name);
    return art->extensions.count;
}

uint32_t aseprite_add_tileset(aseprite *art, aseprite_tileset tileset) {
    aseprite_cel column = {0};
    column.values = aseprite_draw(tileset.drawing, &column.width, &column.height);
    uint32_t count = column.height / tileset.height;
    bytes body = {0};
    bytes pixels = encode(art, column, false);
    PUT(&body, "44422286", art->tileset_count, 6, count, tileset.width, tileset.height, 1, 0, 0);
    put_string(&body, tileset.name);
    put(&body, 4, pixels.size);
    put_bytes(&body, pixels.data, pixels.size);
    chunks *to = &frame_at(art, 0)->chunks;
    put_chunk(to, 0x2023, body);
    put_user(to, tileset.user);
    for (uint32_t i = 0; i < count; i++) {
        put_user(to, tileset.tile_users ? tileset.tile_users[i] : (aseprite_user){0});
    }
    return art->tileset_count++;
}

uint32_t aseprite_add_layer(aseprite *art, aseprite_layer layer) {
    bytes body = {0};
    int flags = 2 | !layer.hidden | layer.background << 3 | layer.reference << 6;
    PUT(&body, "2224213", flags, layer.kind, layer.depth, 0, layer.blend,
        layer.opacity ? layer.opacity : 255, 0);
    put_string(&body, layer.name);
    put(&body, layer.kind == ASE_LAYER_TILEMAP ? 4 : 0, layer.tileset);
    add(art, 0, 0x2004, body, layer.user);
    put(&art->layer_kinds, 1, layer.kind);
    return (uint32_t)art->layer_kinds.size - 1;
}

void aseprite_add_cel(aseprite *art, aseprite_cel cel) {
    bool tiles =
        cel.layer < art->layer_kinds.size && art->layer_kinds.data[cel.layer] == ASE_LAYER_TILEMAP;
    cel.width = cel.width ? cel.width : art->canvas.width;
    cel.height = cel.height ? cel.height : art->canvas.height;
    cel.values = cel.drawing ? aseprite_draw(cel.drawing, &cel.width, &cel.height) : cel.values;
    int type = cel.linked ? 1 : tiles ? 3 : cel.raw ? 0 : 2;
    bytes body = {0};
    PUT(&body, "2221225", cel.layer, cel.x, cel.y, cel.opacity ? cel.opacity : 255, type,
        cel.z_index, 0);
    if (cel.linked) {
        put(&body, 2, cel.link);
    } else {
        PUT(&body, tiles ? "222444482" : "22", cel.width, cel.height, 32, 0x1FFFFFFF,
            ASEPRITE_FLIP_X, ASEPRITE_FLIP_Y, ASEPRITE_FLIP_DIAGONAL, 0, 0);
        bytes pixels = encode(art, cel, tiles);
        put_bytes(&body, pixels.data, pixels.size);
    }
    add(art, cel.frame, 0x2005, body, cel.user);
}

void aseprite_add_tag(aseprite *art, aseprite_tag tag) {
    PUT(&art->tags.bytes, "221264", tag.first, tag.last, tag.direction, tag.repeat, 0, 0);
    put_string(&art->tags.bytes, tag.name);
    art->tags.count++;
    put_user(&art->tag_users, tag.user);
}

void aseprite_add_slice(aseprite *art, aseprite_slice slice) {
    bool centers = slice.key_count > 0 && slice.keys[0].center.width > 0;
    bool pivots = slice.key_count > 0 && slice.keys[0].has_pivot;
    bytes body = {0};
    PUT(&body, "444", slice.key_count, centers | pivots << 1, 0);
    put_string(&body, slice.name);
    for (uint32_t i = 0; i < slice.key_count; i++) {
        ase_slice_key key = slice.keys[i];
        PUT(&body, centers ? "444444444" : "44444", key.frame, key.bounds.x, key.bounds.y,
            key.bounds.width, key.bounds.height, key.center.x, key.center.y, key.center.width,
            key.center.height);
        PUT(&body, pivots ? "44" : "", key.pivot_x, key.pivot_y);
    }
    add(art, 0, 0x2022, body, slice.user);
}

/* ---- The file ---- */

/* One chunk for all the items, if there are any. */
static void put_list(chunks *to, uint32_t type, const char *sizes, chunks items) {
    if (items.count > 0) {
        bytes body = {0};
        PUT(&body, sizes, items.count, 0);
        put_bytes(&body, items.bytes.data, items.bytes.size);
        put_chunk(to, type, body);
    }
}

static chunks first_chunks(const aseprite *art, chunks added) {
    chunks all = {0};
    put_list(&all, 0x2008, "48", art->extensions);
    put_chunks(&all, art->user);
    put_chunks(&all, added);
    put_list(&all, 0x2018, "28", art->tags);
    put_chunks(&all, art->tag_users);
    return all;
}

uint8_t *aseprite_bytes(const aseprite *art, size_t *size) {
    const timed_chunks *frames = (const void *)art->frames.data;
    size_t frame_count = art->frames.size / sizeof *frames;
    bytes body = {0};
    for (size_t i = 0; i < frame_count; i++) {
        chunks all = i == 0 ? first_chunks(art, frames[i].chunks) : frames[i].chunks;
        PUT(&body, "422224", all.bytes.size + 16, 0xF1FA, all.count < 0xFFFF ? all.count : 0xFFFF,
            frames[i].duration_ms, 0, all.count);
        put_bytes(&body, all.bytes.data, all.bytes.size);
    }
    aseprite_canvas canvas = art->canvas;
    bytes file = {0};
    PUT(&file, "4222224284", body.size + 128, 0xA5E0, frame_count, canvas.width, canvas.height,
        8 * pixel_size(art), 1 | canvas.composes_groups << 1, 100, 0, canvas.transparent_index);
    put_zeros(&file, 128 - file.size);
    put_bytes(&file, body.data, body.size);
    *size = file.size;
    return file.data;
}

void aseprite_write(const aseprite *art, scratch folder, const char *name) {
    size_t size;
    const uint8_t *file = aseprite_bytes(art, &size);
    scratch_write_bytes(folder, name, file, size);
}

/* The chunks that hold pixels: cels and tilesets. */
#include "compiler/sources/aseprite/parser.h"

#include <stdlib.h>

/* No byte of a deflate stream stands for more than this. */
#define DEFLATE_RATIO 1032

typedef enum cel_type {
    CEL_RAW,
    CEL_LINKED,
    CEL_COMPRESSED,
    CEL_TILEMAP,
} cel_type;

enum {
    TILESET_LINKS = 1,
    TILESET_EMBEDS = 2,
    TILESET_FIRST_IS_EMPTY = 4,
};

static void take_pixels(ase_parser *parser, ase_image *image, size_t size) {
    image->size = size;
    image->bytes = ase_take(parser, size);
    uint64_t most = (uint64_t)size * (image->compressed ? DEFLATE_RATIO : 1);
    ase_expect(parser, (uint64_t)image->width * image->height * image->item_size <= most,
               KILN_ERROR_DAMAGED, "%zu bytes cannot hold its %u x %u pixels", size, image->width,
               image->height);
}

static void read_tile_format(ase_parser *parser, ase_image *image) {
    uint32_t bits = ase_word(parser);
    image->item_size = bits / 8;
    image->masks.id = ase_dword(parser);
    image->masks.flip_x = ase_dword(parser);
    image->masks.flip_y = ase_dword(parser);
    image->masks.flip_diagonal = ase_dword(parser);
    ase_take(parser, 10);
    ase_expect(parser, bits == 8 || bits == 16 || bits == 32, KILN_ERROR_VERSION,
               "tiles of %u bits are not supported", bits);
    ase_expect(parser, image->masks.id != 0, KILN_ERROR_DAMAGED, "its tiles have no numbers");
}

static const ase_image *read_image(ase_parser *parser, cel_type type) {
    ase_image *image = arena_new(parser->arena, ase_image, 1);
    ase_spend(parser, sizeof *image);
    image->place = parser->place;
    image->compressed = type != CEL_RAW;
    image->item_size = parser->file->pixel_size;
    image->width = ase_word(parser);
    image->height = ase_word(parser);
    if (type == CEL_TILEMAP) {
        read_tile_format(parser, image);
    }
    take_pixels(parser, image, (size_t)(parser->end - parser->at));
    return image;
}

static int compare_cels(const void *a, const void *b) {
    return compare_numbers(((const ase_cel *)a)->layer, ((const ase_cel *)b)->layer);
}

static void follow_link(ase_parser *parser, ase_cel *cel) {
    uint32_t index = ase_word(parser);
    const ase_frame *frame = index < parser->place.frame ? &parser->file->frames[index] : NULL;
    const ase_cel *origin =
        frame && frame->cels.count > 0
            ? bsearch(cel, frame->cels.items, frame->cels.count, sizeof *cel, compare_cels)
            : NULL;
    ase_expect(parser, origin, KILN_ERROR_DAMAGED,
               "it is linked to frame %u, where no earlier cel of its layer is", index + 1);
    if (origin) {
        cel->image = origin->image;
        cel->user = origin->user;
    }
}

static bool check_layer(ase_parser *parser, uint32_t index, uint32_t type) {
    if (!ase_expect(parser, index < parser->file->layers.count, KILN_ERROR_DAMAGED,
                    "there is no layer %u", index)) {
        return false;
    }
    ase_layer_kind kind = parser->file->layers.items[index].kind;
    ase_layer_kind needed = type == CEL_TILEMAP ? ASE_LAYER_TILEMAP : ASE_LAYER_IMAGE;
    return ase_expect(parser, kind == needed || type == CEL_LINKED, KILN_ERROR_DAMAGED,
                      "layer %u cannot hold a cel of this type", index);
}

void ase_read_cel(ase_parser *parser) {
    ase_cel cel = {.place = parser->place, .user.text = ""};
    cel.layer = ase_word(parser);
    cel.x = ase_short(parser);
    cel.y = ase_short(parser);
    cel.opacity = ase_byte(parser);
    uint32_t type = ase_word(parser);
    cel.z_index = ase_short(parser);
    ase_take(parser, 5);
    ase_expect(parser, type <= CEL_TILEMAP, KILN_ERROR_VERSION, "cels of type %u are not supported",
               type);
    if (!check_layer(parser, cel.layer, type)) {
        return;
    }
    if (type == CEL_LINKED) {
        follow_link(parser, &cel);
    } else {
        cel.image = read_image(parser, type);
    }
    if (ase_spend(parser, sizeof cel)) {
        ase_cel *added = list_add(parser->arena, &parser->file->frames[cel.place.frame].cels);
        *added = cel;
        parser->owners = (ase_owners){.first = &added->user};
    }
}

void ase_sort_cels(ase_parser *parser) {
    ase_frame *frame = &parser->file->frames[parser->place.frame];
    parser->owners = (ase_owners){0};
    list_sort(&frame->cels, compare_cels);
    for (uint32_t i = 1; !parser->failed && i < frame->cels.count; i++) {
        uint32_t layer = frame->cels.items[i].layer;
        ase_expect(parser, layer != frame->cels.items[i - 1].layer, KILN_ERROR_DAMAGED,
                   "the frame has two cels for layer %u", layer);
    }
}

void ase_read_tileset(ase_parser *parser) {
    ase_file *file = parser->file;
    uint32_t id = ase_dword(parser);
    uint32_t flags = ase_dword(parser);
    ase_tileset tileset = {.first_is_empty = flags & TILESET_FIRST_IS_EMPTY, .user.text = ""};
    tileset.tile_count = ase_dword(parser);
    tileset.tile_width = ase_word(parser);
    tileset.tile_height = ase_word(parser);
    ase_take(parser, 16);
    tileset.name = ase_string(parser);
    ase_take(parser, flags & TILESET_LINKS ? 8 : 0);
    uint64_t height = (uint64_t)tileset.tile_height * tileset.tile_count;
    ase_expect(parser, tileset.tile_width > 0 && tileset.tile_height > 0 && height <= UINT32_MAX,
               KILN_ERROR_DAMAGED, "it has %u tiles of %u x %u pixels", tileset.tile_count,
               tileset.tile_width, tileset.tile_height);
    tileset.image = (ase_image){.place = parser->place,
                                .compressed = true,
                                .width = tileset.tile_width,
                                .height = (uint32_t)height,
                                .item_size = file->pixel_size};
    if (flags & TILESET_EMBEDS && tileset.tile_count > 0) {
        take_pixels(parser, &tileset.image, ase_dword(parser));
    }
    if (ase_spend(parser, sizeof tileset + sizeof(kiln_table_slot))) {
        uint32_t *position = arena_new(parser->arena, uint32_t, 1);
        *position = file->tilesets.count;
        map_put(parser->arena, &parser->tilesets, ase_key(id), position);
        ase_tileset *added = list_add(parser->arena, &file->tilesets);
        *added = tileset;
        parser->owners = (ase_owners){.first = &added->user, .tileset = added};
    }
}

#include "tests/compiler/maps/levels.h"

#include <libdeflate.h>
#include <zstd.h>

void write_ground(scratch tree, const char *name, const char *children) {
    scratch_write_json(
        tree, scratch_format("graphics/%s", name),
        "<tileset name='Ground' tilewidth='2' tileheight='2' tilecount='4' "
        "columns='2'><image source='ground.png' width='4' height='4'/>\n%s</tileset>",
        children);
}

scratch level_tree(void) {
    scratch tree = art_tree("'sources': [{'file': 'level.tmx'}]");
    write_picture(tree, "ground.png", "rrgg/rrgg/bbww/bbww");
    write_ground(tree, "ground.tsx", "");
    return tree;
}

void write_level(scratch tree, const char *attributes, const char *children) {
    scratch_write_json(tree, "graphics/level.tmx", "<map %s>\n%s\n</map>\n", attributes, children);
}

const kiln_map_info *baked_map(baked result, const char *id) {
    require(result.ok, "the build said:\n%s", result.said);
    kiln_error error;
    const kiln_map_info *map =
        kiln_catalogue_find_map(baked_catalogue(result), kiln_id_of(id), &error);
    assert_ok(map, error);
    return map;
}

const kiln_map_info *bake_level(scratch tree, const char *attributes, const char *children) {
    write_level(tree, attributes, children);
    return baked_map(bake_cleanly(tree), "t:level");
}

const char *data_attributes(data_form form) {
    static const char *const attributes[] = {"encoding='csv'",
                                             "",
                                             "encoding='base64'",
                                             "encoding='base64' compression='zlib'",
                                             "encoding='base64' compression='gzip'",
                                             "encoding='base64' compression='zstd'"};
    return attributes[form];
}

static const char *base64(const uint8_t *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *text = scratch_allocate(2 * size + 5);
    size_t length = 0;
    for (size_t bit = 0; bit < 8 * size; bit += 6) {
        uint32_t pair = bytes[bit / 8] << 8 | (bit / 8 + 1 < size ? bytes[bit / 8 + 1] : 0);
        text[length++] = digits[pair >> (10 - bit % 8) & 63];
    }
    memset(text + length, '=', (4 - length % 4) % 4);
    return text;
}

static const char *packed(data_form form, const uint8_t *bytes, size_t size) {
    size_t room = 2 * size + 256;
    uint8_t *result = scratch_allocate(room);
    if (form == AS_ZSTD) {
        return base64(result, ZSTD_compress(result, room, bytes, size, 1));
    }
    struct libdeflate_compressor *deflater = libdeflate_alloc_compressor(1);
    size = (form == AS_ZLIB ? libdeflate_zlib_compress
                            : libdeflate_gzip_compress)(deflater, bytes, size, result, room);
    libdeflate_free_compressor(deflater);
    return base64(result, size);
}

const char *data_content(data_form form, const kiln_tile *tiles, size_t count) {
    if (form == AS_CSV || form == AS_ELEMENTS) {
        char *text = scratch_allocate(32 * count + 1);
        char *end = text;
        for (size_t i = 0; i < count; i++) {
            end += form == AS_CSV ? sprintf(end, "%s%u", i ? "," : "", tiles[i])
                   : tiles[i]     ? sprintf(end, "<tile gid='%u'/>", tiles[i])
                                  : sprintf(end, "<tile/>");
        }
        return text;
    }
    uint8_t *bytes = scratch_allocate(4 * count + 1);
    for (size_t i = 0; i < 4 * count; i++) {
        bytes[i] = (uint8_t)(tiles[i / 4] >> 8 * (i % 4));
    }
    return form == AS_BASE64 ? base64(bytes, 4 * count) : packed(form, bytes, 4 * count);
}

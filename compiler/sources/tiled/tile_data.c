#include "compiler/sources/tiled/tile_data.h"

#include "compiler/sources/tiled/values.h"
#include "compiler/sources/tiled/xml.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>
#include <zstd_errors.h>

#define SPACE " \t\r\n"

bool tile_encoding_read(const json *layer, tile_encoding *encoding) {
    bool base64 = tiled_choice(layer, "encoding", "csv", "base64");
    const json *compression = json_get(layer, "compression");
    *encoding = !base64 ? TILES_LISTED
                : !*source_text(compression)
                    ? TILES_BASE64
                    : TILES_ZLIB + tiled_choice(layer, "compression", "zlib", "gzip", "zstd");
    return json_valid(layer);
}

static size_t tile_count(const tile_block *block) {
    return (size_t)block->width * block->height;
}

/* ---- Errors ---- */

static const char *find_written_tile(const tile_block *block, size_t index) {
    const json *data = block->data;
    bool xml = data->document->translated;
    const char *start = data->document->text + data->at.offset;
    const char *at = start + strcspn(start, xml ? ">" : "[");
    at += *at ? 1 + strspn(at + 1, SPACE) : 0;
    bool elements = *at == '<';
    for (size_t i = 0; i < index && at; i++) {
        at = *at ? strchr(at + 1, elements ? '<' : ',') : NULL;
        i -= at && elements && at[1] != 't';
    }
    return !at ? start : at + (*at == ',' ? 1 + strspn(at + 1, SPACE) : 0);
}

void tile_block_report(const tile_block *block, size_t index, report_code code,
                       const char *message) {
    const json *data = block->data;
    json tile = {.value = data->value,
                 .key = data->key,
                 .document = data->document,
                 .parent = data->parent,
                 .at = data->at};
    if (block->encoding == TILES_LISTED) {
        const char *text = data->document->text;
        position_advance(&tile.at, text, (size_t)(find_written_tile(block, index) - text));
    }
    tile.key_at = tile.at;
    json_report(&tile, code, "%s", message);
}

static bool check_count(const tile_block *block, size_t count) {
    if (count != tile_count(block)) {
        json_report(block->data, CODE_WRONG_LENGTH, "the data has %zu tiles, but %u by %u need %zu",
                    count, block->width, block->height, tile_count(block));
    }
    return count == tile_count(block);
}

/* ---- Lists ---- */

static const char *skip_space(const char *text) {
    while (*text && (unsigned char)*text <= ' ') {
        text++;
    }
    return text;
}

static bool decode_digits(const tile_block *block, const char *text, char end, kiln_tile *tiles) {
    size_t count = 0;
    for (text = skip_space(text); *text != end; count++) {
        const char *start = text;
        uint64_t tile = 0;
        for (; *text >= '0' && *text <= '9' && tile <= UINT32_MAX; text++) {
            tile = tile * 10 + (uint64_t)(*text - '0');
        }
        bool read = text > start && tile <= UINT32_MAX;
        text = skip_space(text);
        if (!read || (*text != ',' && *text != end)) {
            tile_block_report(block, count, CODE_INVALID_VALUE,
                              "expected a tile's ID, from 0 to 4294967295, and then a comma");
            return false;
        }
        text = skip_space(text + (*text == ','));
        if (count < tile_count(block)) {
            tiles[count] = (kiln_tile)tile;
        }
    }
    return check_count(block, count);
}

static bool decode_list(const tile_block *block, kiln_tile *tiles) {
    const json *data = block->data;
    if (json_string(data)) {
        return decode_digits(block, json_string(data), '\0', tiles);
    }
    if (!json_array(data, 0, UINT32_MAX)) {
        return false;
    }
    if (data->count == 0) {
        return decode_digits(block, data->document->text + data->at.offset + 1, ']', tiles);
    }
    if (!check_count(block, data->count)) {
        return false;
    }
    for (const json *item = data->first; item && json_valid(data); item = item->next) {
        tiles[item->index] = json_uint(item, 0, UINT32_MAX);
    }
    return json_valid(data);
}

/* ---- Bytes ---- */

static int base64_digit(char letter) {
    return letter >= 'A' && letter <= 'Z'   ? letter - 'A'
           : letter >= 'a' && letter <= 'z' ? letter - 'a' + 26
           : letter >= '0' && letter <= '9' ? letter - '0' + 52
           : letter == '+'                  ? 62
           : letter == '/'                  ? 63
                                            : -1;
}

static bool decode_base64(const char *text, uint8_t *bytes, size_t *size) {
    uint32_t bits = 0;
    uint32_t bit_count = 0;
    *size = 0;
    for (int digit; (digit = base64_digit(*(text = skip_space(text)))) >= 0; text++) {
        bits = (bits & 0xFF) << 6 | (uint32_t)digit;
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[(*size)++] = (uint8_t)(bits >> bit_count);
        }
    }
    return text[strspn(text, SPACE "=")] == '\0';
}

typedef enum unpacking {
    UNPACKED,
    TOO_LONG,
    DAMAGED,
} unpacking;

/* Like Tiled, it takes zlib and gzip for each other. */
static unpacking inflate_into(const uint8_t *bytes, size_t size, void *tiles, size_t *room) {
    struct libdeflate_decompressor *inflater = must(libdeflate_alloc_decompressor());
    bool gzip = size > 0 && bytes[0] == 0x1F;
    enum libdeflate_result result =
        (gzip ? libdeflate_gzip_decompress : libdeflate_zlib_decompress)(inflater, bytes, size,
                                                                         tiles, *room, room);
    libdeflate_free_decompressor(inflater);
    return result == LIBDEFLATE_SUCCESS              ? UNPACKED
           : result == LIBDEFLATE_INSUFFICIENT_SPACE ? TOO_LONG
                                                     : DAMAGED;
}

/* It never writes past `*room`, which becomes the size of what it found. */
static unpacking unpack(tile_encoding encoding, const uint8_t *bytes, size_t size, void *tiles,
                        size_t *room) {
    if (encoding == TILES_BASE64) {
        memcpy(tiles, bytes, size < *room ? size : *room);
        *room = size;
        return UNPACKED;
    }
    if (encoding != TILES_ZSTD) {
        return inflate_into(bytes, size, tiles, room);
    }
    *room = ZSTD_decompress(tiles, *room, bytes, size);
    return !ZSTD_isError(*room)                                      ? UNPACKED
           : ZSTD_getErrorCode(*room) == ZSTD_error_dstSize_tooSmall ? TOO_LONG
                                                                     : DAMAGED;
}

static bool decode_bytes(const tile_block *block, const uint8_t *bytes, size_t size,
                         kiln_tile *tiles) {
    size_t found = tile_count(block) * sizeof *tiles;
    unpacking result = unpack(block->encoding, bytes, size, tiles, &found);
    if (result == DAMAGED) {
        json_report(block->data, CODE_INVALID_VALUE, "the compressed data is damaged or cut short");
    } else if (result == TOO_LONG) {
        json_report(block->data, CODE_WRONG_LENGTH,
                    "the data has more than the %zu tiles that %u by %u need", tile_count(block),
                    block->width, block->height);
    } else if (found % sizeof *tiles) {
        json_report(block->data, CODE_WRONG_LENGTH,
                    "the data has %zu bytes, and each tile takes four", found);
    } else if (check_count(block, found / sizeof *tiles)) {
        for (size_t i = 0; i < tile_count(block); i++) {
            const uint8_t *at = (const uint8_t *)&tiles[i];
            tiles[i] = at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
        }
    }
    return json_valid(block->data);
}

bool tile_block_decode(const tile_block *block, kiln_tile *tiles) {
    if (block->encoding == TILES_LISTED) {
        return decode_list(block, tiles);
    }
    const char *text = source_text(block->data);
    uint8_t *bytes = must(malloc(strlen(text) + 1));
    size_t size;
    if (!decode_base64(text, bytes, &size)) {
        json_report(block->data, CODE_INVALID_VALUE, "the data is not base64");
    }
    bool decoded = json_valid(block->data) && decode_bytes(block, bytes, size, tiles);
    free(bytes);
    return decoded;
}

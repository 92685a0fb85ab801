#include "compiler/sources/aseprite/parser.h"

#include "compiler/support/text.h"
#include "runtime/base/hash.h"

static const char *chunk_name(uint32_t type) {
    switch (type) {
    case ASE_CHUNK_OLD_PALETTE:
    case ASE_CHUNK_SIX_BIT_PALETTE:
    case ASE_CHUNK_PALETTE:
        return "palette chunk";
    case ASE_CHUNK_LAYER:
        return "layer chunk";
    case ASE_CHUNK_CEL:
        return "cel chunk";
    case ASE_CHUNK_CEL_EXTRA:
        return "cel extra chunk";
    case ASE_CHUNK_COLOR_PROFILE:
        return "colour profile chunk";
    case ASE_CHUNK_EXTERNAL_FILES:
        return "external files chunk";
    case ASE_CHUNK_TAGS:
        return "tags chunk";
    case ASE_CHUNK_USER_DATA:
        return "user data chunk";
    case ASE_CHUNK_SLICE:
        return "slice chunk";
    case ASE_CHUNK_TILESET:
        return "tileset chunk";
    case ASE_NONE:
        return "header";
    default:
        return "chunk";
    }
}

static void describe(kiln_error *error, kiln_code code, ase_place place, const char *format,
                     va_list arguments) {
    char cause[sizeof error->message];
    vsnprintf(cause, sizeof cause, format, arguments);
    if (place.frame == ASE_NONE) {
        kiln_fail(error, code, "the file's header: %s", cause);
    } else {
        kiln_fail(error, code, "frame %u, %s at byte %zu: %s", place.frame + 1,
                  chunk_name(place.type), place.offset, cause);
    }
}

bool ase_fail_at(kiln_error *error, kiln_code code, ase_place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    describe(error, code, place, format, arguments);
    va_end(arguments);
    return false;
}

bool ase_expect(ase_parser *parser, bool condition, kiln_code code, const char *format, ...) {
    if (!condition && !parser->failed) {
        va_list arguments;
        va_start(arguments, format);
        describe(parser->error, code, parser->place, format, arguments);
        va_end(arguments);
        parser->failed = true;
    }
    return !parser->failed;
}

bool ase_spend(ase_parser *parser, uint64_t size) {
    bool fits =
        ase_expect(parser, size <= ASE_MAX_DESCRIPTION_SIZE - parser->spent, KILN_ERROR_LIMIT,
                   "the layers, cels, slices and user data pass the limit of %zu MiB",
                   ASE_MAX_DESCRIPTION_SIZE >> 20);
    parser->spent += fits ? (size_t)size : 0;
    return fits;
}

bool ase_make_room(ase_parser *parser, uint32_t count, size_t stored, size_t kept) {
    return ase_expect(parser, count <= (size_t)(parser->end - parser->at) / stored,
                      KILN_ERROR_DAMAGED, "it is too short for the %u items that it counts",
                      count) &&
           ase_spend(parser, (uint64_t)count * kept);
}

const uint8_t *ase_take(ase_parser *parser, size_t size) {
    if (!ase_expect(parser, size <= (size_t)(parser->end - parser->at), KILN_ERROR_DAMAGED,
                    "it is cut short")) {
        return NULL;
    }
    parser->at += size;
    return parser->at - size;
}

uint64_t ase_unsigned(ase_parser *parser, size_t size) {
    const uint8_t *bytes = ase_take(parser, size);
    uint64_t value = 0;
    for (size_t i = 0; bytes && i < size; i++) {
        value |= (uint64_t)bytes[i] << 8 * i;
    }
    return value;
}

int64_t ase_signed(ase_parser *parser, size_t size) {
    uint64_t sign = (uint64_t)1 << (8 * size - 1);
    return (int64_t)((ase_unsigned(parser, size) ^ sign) - sign);
}

const char *ase_string(ase_parser *parser) {
    uint32_t length = ase_word(parser);
    const char *bytes = (const char *)ase_take(parser, length);
    if (length == 0 || !bytes || !ase_spend(parser, length + sizeof(max_align_t))) {
        return "";
    }
    return text_as_utf8(parser->arena, arena_slice(parser->arena, bytes, length));
}

uint64_t ase_key(uint32_t id) {
    return kiln_hash(&id, sizeof id, 0);
}

/* User data: a text, a colour and typed properties, for what the chunks before it described. */
#include "compiler/sources/aseprite/parser.h"

#include <math.h>
#include <string.h>

enum {
    HAS_TEXT = 1,
    HAS_COLOR = 2,
    HAS_PROPERTIES = 4,
    EXTERNAL_FILE_SIZE = 14, /* the least that one takes in the file */
    MAP_SIZE = 8,
    UUID_SIZE = 16,
};

typedef enum stored_type {
    STORED_MIXED, /* of a vector whose members each give their own */
    STORED_BOOL,
    STORED_INT8, /* then unsigned, and so on in pairs of twice the width */
    STORED_UINT64 = 9,
    STORED_FIXED,
    STORED_FLOAT,
    STORED_DOUBLE,
    STORED_STRING,
    STORED_POINT,
    STORED_SIZE,
    STORED_RECT,
    STORED_VECTOR,
    STORED_MAP,
    STORED_UUID,
} stored_type;

void ase_read_external_files(ase_parser *parser) {
    uint32_t count = ase_dword(parser);
    ase_take(parser, 8);
    ase_make_room(parser, count, EXTERNAL_FILE_SIZE, 2 * sizeof(kiln_table_slot));
    for (uint32_t i = 0; !parser->failed && i < count; i++) {
        uint32_t id = ase_dword(parser);
        ase_take(parser, 8);
        map_put(parser->arena, &parser->external_files, ase_key(id), ase_string(parser));
    }
}

static ase_property number_of(double number) {
    return isnan(number) ? (ase_property){.type = ASE_TEXT, .text = "NaN"}
                         : (ase_property){.type = ASE_NUMBER, .number = number};
}

static ase_property read_integer(ase_parser *parser, uint32_t type) {
    size_t size = (size_t)1 << (type - STORED_INT8) / 2;
    if ((type - STORED_INT8) % 2 == 0) {
        return (ase_property){.type = ASE_INTEGER, .integer = ase_signed(parser, size)};
    }
    uint64_t value = ase_unsigned(parser, size);
    return value > INT64_MAX ? number_of((double)value)
                             : (ase_property){.type = ASE_INTEGER, .integer = (int64_t)value};
}

static ase_property read_float(ase_parser *parser) {
    float number;
    memcpy(&number, &(uint32_t){ase_dword(parser)}, sizeof number);
    return number_of(number);
}

static ase_property read_double(ase_parser *parser) {
    double number;
    memcpy(&number, &(uint64_t){ase_unsigned(parser, 8)}, sizeof number);
    return number_of(number);
}

static ase_property read_uuid(ase_parser *parser) {
    size_t size = sizeof "00000000-0000-0000-0000-000000000000";
    ase_spend(parser, size);
    char *text = arena_new(parser->arena, char, size);
    for (size_t i = 0, at = 0; i < UUID_SIZE; i++) {
        const char *dash = i == 4 || i == 6 || i == 8 || i == 10 ? "-" : "";
        at += (size_t)snprintf(text + at, size - at, "%s%02x", dash, ase_byte(parser));
    }
    return (ase_property){.type = ASE_TEXT, .text = text};
}

/* None if they cannot follow. */
static ase_properties new_properties(ase_parser *parser, uint32_t count, size_t stored) {
    return ase_make_room(parser, count, stored, sizeof(ase_property))
               ? (ase_properties){arena_new(parser->arena, ase_property, count), count}
               : (ase_properties){0};
}

static ase_property read_geometry(ase_parser *parser, uint32_t first, uint32_t count) {
    static const char *const names[] = {"x", "y", "width", "height"};
    ase_properties members = new_properties(parser, count, 4);
    for (uint32_t i = 0; i < members.count; i++) {
        members.items[i] =
            (ase_property){names[first + i], ASE_INTEGER, ase_long(parser), .text = ""};
    }
    return (ase_property){.type = ASE_MAP, .members = members};
}

static ase_property read_property(ase_parser *parser, const char *name, uint32_t type,
                                  uint32_t depth);

static ase_property read_vector(ase_parser *parser, uint32_t depth) {
    uint32_t count = ase_dword(parser);
    uint32_t type = ase_word(parser);
    ase_properties members = new_properties(parser, count, 1);
    for (uint32_t i = 0; !parser->failed && i < members.count; i++) {
        members.items[i] =
            read_property(parser, "", type == STORED_MIXED ? ase_word(parser) : type, depth + 1);
    }
    return (ase_property){.type = ASE_LIST, .members = members};
}

static ase_property read_map(ase_parser *parser, uint32_t depth) {
    ase_properties members = new_properties(parser, ase_dword(parser), 5);
    for (uint32_t i = 0; !parser->failed && i < members.count; i++) {
        const char *name = ase_string(parser);
        members.items[i] = read_property(parser, name, ase_word(parser), depth + 1);
    }
    return (ase_property){.type = ASE_MAP, .members = members};
}

static ase_property read_value(ase_parser *parser, uint32_t type, uint32_t depth) {
    switch (type) {
    case STORED_BOOL:
        return (ase_property){.type = ASE_BOOL, .integer = ase_byte(parser) != 0};
    case STORED_FIXED:
        return number_of(ase_long(parser) / 65536.0);
    case STORED_FLOAT:
        return read_float(parser);
    case STORED_DOUBLE:
        return read_double(parser);
    case STORED_STRING:
        return (ase_property){.type = ASE_TEXT, .text = ase_string(parser)};
    case STORED_POINT:
        return read_geometry(parser, 0, 2);
    case STORED_SIZE:
        return read_geometry(parser, 2, 2);
    case STORED_RECT:
        return read_geometry(parser, 0, 4);
    case STORED_VECTOR:
        return read_vector(parser, depth);
    case STORED_MAP:
        return read_map(parser, depth);
    case STORED_UUID:
        return read_uuid(parser);
    default:
        return read_integer(parser, type);
    }
}

static ase_property read_property(ase_parser *parser, const char *name, uint32_t type,
                                  uint32_t depth) {
    ase_expect(parser, type >= STORED_BOOL && type <= STORED_UUID, KILN_ERROR_VERSION,
               "properties of type %u are not supported", type);
    ase_expect(parser, depth <= ASE_MAX_DEPTH, KILN_ERROR_LIMIT,
               "properties are nested past the limit of %d", ASE_MAX_DEPTH);
    ase_property property = parser->failed ? (ase_property){0} : read_value(parser, type, depth);
    property.name = name;
    property.text = property.text ? property.text : "";
    return property;
}

static void read_maps(ase_parser *parser, ase_user_data *user) {
    ase_take(parser, 4); /* their size */
    ase_properties maps = new_properties(parser, ase_dword(parser), MAP_SIZE);
    user->extensions.items = maps.items;
    for (uint32_t i = 0; !parser->failed && i < maps.count; i++) {
        uint32_t id = ase_dword(parser);
        const char *extension = id ? kiln_table_get(&parser->external_files, ase_key(id)) : "";
        ase_expect(parser, extension, KILN_ERROR_DAMAGED, "there is no extension %u", id);
        ase_property map = read_property(parser, extension, STORED_MAP, 0);
        if (id == 0) {
            user->properties = map.members;
        } else {
            maps.items[user->extensions.count++] = map;
        }
    }
}

/* NULL if there is none. */
static ase_user_data *next_owner(ase_parser *parser) {
    ase_owners *owners = &parser->owners;
    ase_user_data *first = owners->first;
    owners->first = NULL;
    if (first) {
        return first;
    }
    if (owners->tags_left > 0) {
        return &parser->file->tags.items[parser->file->tags.count - owners->tags_left--].user;
    }
    ase_tileset *tileset = owners->tileset;
    bool tile = tileset && tileset->tiles.count < tileset->tile_count;
    return tile && ase_spend(parser, sizeof *first) ? list_add(parser->arena, &tileset->tiles)
                                                    : NULL;
}

void ase_read_user_data(ase_parser *parser) {
    ase_user_data *user = next_owner(parser);
    if (!user) {
        return;
    }
    uint32_t flags = ase_dword(parser);
    *user = (ase_user_data){.text = flags & HAS_TEXT ? ase_string(parser) : ""};
    for (int channel = 0; flags & HAS_COLOR && channel < 4; channel++) {
        user->color[channel] = ase_byte(parser);
    }
    if (flags & HAS_PROPERTIES) {
        read_maps(parser, user);
    }
}

/* What an artist or designer attached to a thing in their editor: Aseprite's user data, and Tiled's
 * custom properties. None of this needs GL, allocates or fails. */
#ifndef KILN_PROPERTY_H
#define KILN_PROPERTY_H

#include <kiln/core.h>

/* Of maps and lists within each other. */
#define KILN_MAX_PROPERTY_DEPTH 32

/* Each says which member of a kiln_property holds the value. The others are zero. */
typedef enum kiln_property_type {
    KILN_PROPERTY_TEXT,    /* text */
    KILN_PROPERTY_INTEGER, /* integer */
    KILN_PROPERTY_NUMBER,  /* number */
    KILN_PROPERTY_BOOL,    /* integer: 0 or 1 */
    KILN_PROPERTY_COLOR,   /* integer: 0xRRGGBBAA */
    KILN_PROPERTY_FILE,    /* text: a path */
    KILN_PROPERTY_OBJECT,  /* integer: the ID of an object of the same map, or 0 */
    KILN_PROPERTY_MAP,     /* members */
    KILN_PROPERTY_LIST,    /* members, in their author's order and with no names */
} kiln_property_type;

/* Sorted by name, bytewise. Zeroed, there are none. */
typedef struct kiln_properties {
    const struct kiln_property *items;
    uint32_t count;
} kiln_properties;

typedef struct kiln_property {
    kiln_id name; /* as its author wrote it */
    kiln_property_type type;
    const char *type_name; /* of the author's own class or enum, or NULL */
    const char *text;      /* NULL if it is empty */
    int64_t integer;
    double number; /* never a NaN */
    kiln_properties members;
} kiln_property;

/* NULL if there is none of that name. */
KILN_API const kiln_property *kiln_properties_find(kiln_properties properties, kiln_id name);

/* Each gives `fallback` for a property that is missing or of another type. A file counts as text,
 * an object as an integer, and an integer and a whole number as each other. */
KILN_API const char *kiln_properties_text(kiln_properties properties, kiln_id name,
                                          const char *fallback);
KILN_API int64_t kiln_properties_integer(kiln_properties properties, kiln_id name,
                                         int64_t fallback);
KILN_API double kiln_properties_number(kiln_properties properties, kiln_id name, double fallback);
KILN_API bool kiln_properties_bool(kiln_properties properties, kiln_id name, bool fallback);
KILN_API uint32_t kiln_properties_color(kiln_properties properties, kiln_id name,
                                        uint32_t fallback);

/* What a map or list holds. Anything else holds nothing, so these calls can be nested. */
KILN_API kiln_properties kiln_properties_members(kiln_properties properties, kiln_id name);

#endif

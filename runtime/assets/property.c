#include <kiln/property.h>

#include "runtime/assets/rules.h"
#include "runtime/base/names.h"

#include <math.h>

const kiln_property *kiln_properties_find(kiln_properties properties, kiln_id name) {
    return name.hash
               ? kiln_find_named(properties.items, properties.count, sizeof(kiln_property), name)
               : NULL;
}

static bool is(const kiln_property *property, kiln_property_type type) {
    return property && property->type == type;
}

static bool has_text(const kiln_property *property) {
    return is(property, KILN_PROPERTY_TEXT) || is(property, KILN_PROPERTY_FILE);
}

static bool has_members(const kiln_property *property) {
    return is(property, KILN_PROPERTY_MAP) || is(property, KILN_PROPERTY_LIST);
}

const char *kiln_properties_text(kiln_properties properties, kiln_id name, const char *fallback) {
    const kiln_property *found = kiln_properties_find(properties, name);
    return !has_text(found) ? fallback : found->text ? found->text : "";
}

int64_t kiln_properties_integer(kiln_properties properties, kiln_id name, int64_t fallback) {
    const kiln_property *found = kiln_properties_find(properties, name);
    if (is(found, KILN_PROPERTY_NUMBER)) {
        bool whole = fabs(found->number) < 0x1p63 && found->number == floor(found->number);
        return whole ? (int64_t)found->number : fallback;
    }
    return is(found, KILN_PROPERTY_INTEGER) || is(found, KILN_PROPERTY_OBJECT) ? found->integer
                                                                               : fallback;
}

double kiln_properties_number(kiln_properties properties, kiln_id name, double fallback) {
    const kiln_property *found = kiln_properties_find(properties, name);
    if (is(found, KILN_PROPERTY_INTEGER)) {
        return (double)found->integer;
    }
    return is(found, KILN_PROPERTY_NUMBER) ? found->number : fallback;
}

bool kiln_properties_bool(kiln_properties properties, kiln_id name, bool fallback) {
    const kiln_property *found = kiln_properties_find(properties, name);
    return is(found, KILN_PROPERTY_BOOL) ? found->integer != 0 : fallback;
}

uint32_t kiln_properties_color(kiln_properties properties, kiln_id name, uint32_t fallback) {
    const kiln_property *found = kiln_properties_find(properties, name);
    return is(found, KILN_PROPERTY_COLOR) ? (uint32_t)found->integer : fallback;
}

kiln_properties kiln_properties_members(kiln_properties properties, kiln_id name) {
    const kiln_property *found = kiln_properties_find(properties, name);
    return has_members(found) ? found->members : (kiln_properties){0};
}

/* ---- Rules ---- */

static uint64_t largest_integer(kiln_property_type type) {
    switch (type) {
    case KILN_PROPERTY_INTEGER:
        return UINT64_MAX;
    case KILN_PROPERTY_BOOL:
        return 1;
    case KILN_PROPERTY_COLOR:
    case KILN_PROPERTY_OBJECT:
        return UINT32_MAX;
    default:
        return 0;
    }
}

static bool suits_type(const kiln_property *property) {
    return (uint32_t)property->type < kiln_property_type_names.count &&
           (uint64_t)property->integer <= largest_integer(property->type) &&
           (is(property, KILN_PROPERTY_NUMBER) ? !isnan(property->number)
                                               : property->number == 0) &&
           (has_text(property) || !property->text) &&
           (has_members(property) || property->members.count == 0);
}

static bool check_members(kiln_properties members, bool named, uint32_t depth, kiln_error *error) {
    for (uint32_t i = 0; i < members.count; i++) {
        const kiln_property *item = &members.items[i];
        if (!kiln_rule(depth < KILN_MAX_PROPERTY_DEPTH, error, "its properties nest over %d deep",
                       KILN_MAX_PROPERTY_DEPTH) ||
            !kiln_rule(named == (item->name.hash != 0), error,
                       "a property has no name, or an item of a list has one") ||
            !kiln_rule(suits_type(item), error, "the value of property \"%s\" is not of its type",
                       kiln_id_text(item->name)) ||
            !check_members(item->members, is(item, KILN_PROPERTY_MAP), depth + 1, error)) {
            return false;
        }
    }
    return !named || kiln_check_rising(members.items, members.count, sizeof *members.items,
                                       kiln_order_by_name, "properties", error);
}

bool kiln_properties_check(kiln_properties properties, kiln_error *error) {
    return properties.count == 0 || check_members(properties, true, 0, error);
}

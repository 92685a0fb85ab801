#include "compiler/sources/tiled/xml_rules.h"

#include "runtime/base/checked.h"

#include <string.h>

/* The first that fits holds. */
static const xml_rule rules[] = {
    {"object", "template", FORM_OBJECT, "object", NULL, NULL},
    {"object", NULL, FORM_ITEM, "objects", NULL, NULL},
    {"properties", NULL, FORM_ARRAY, "properties", NULL, NULL},
    {"property", NULL, FORM_ITEM, "property", NULL, "value"},
    {"item", NULL, FORM_ITEM, "items", NULL, "value"},
    {"chunk", NULL, FORM_ITEM, "chunks", NULL, "data"},
    {"data", NULL, FORM_INLINE, "data", NULL, "data"},
    {"polygon", NULL, FORM_ARRAY, "polygon", NULL, NULL},
    {"polyline", NULL, FORM_ARRAY, "polyline", NULL, NULL},
    {"text", NULL, FORM_OBJECT, "text", NULL, "text"},
    {"objectgroup", "tile", FORM_OBJECT, "objectgroup", NULL, NULL},
    {"layer", NULL, FORM_ITEM, "layers", "tilelayer", NULL},
    {"objectgroup", NULL, FORM_ITEM, "layers", "objectgroup", NULL},
    {"imagelayer", NULL, FORM_ITEM, "layers", "imagelayer", NULL},
    {"group", NULL, FORM_ITEM, "layers", "group", NULL},
    {"tileset", "map", FORM_ITEM, "tilesets", NULL, NULL},
    {"image", NULL, FORM_INLINE, "image", NULL, NULL},
    {"tileoffset", NULL, FORM_OBJECT, "tileoffset", NULL, NULL},
    {"animation", NULL, FORM_ARRAY, "animation", NULL, NULL},
    {"wangsets", NULL, FORM_ARRAY, "wangsets", NULL, NULL},
    {"tile", NULL, FORM_ITEM, "tiles", NULL, NULL},
    {"wangtile", NULL, FORM_ITEM, "wangtiles", NULL, NULL},
    {"wangcolor", NULL, FORM_ITEM, "colors", NULL, NULL},
    {"wangcornercolor", NULL, FORM_ITEM, "cornercolors", NULL, NULL},
    {"wangedgecolor", NULL, FORM_ITEM, "edgecolors", NULL, NULL},
};

_Static_assert(KILN_COUNT(rules) == XML_RULE_COUNT, "the header counts the rules");

static const char *const image_keys[][2] = {
    {"source", "image"},
    {"width", "imagewidth"},
    {"height", "imageheight"},
    {"trans", "transparentcolor"},
};

static const char *const text_keys[] = {"name",
                                        "type",
                                        "value",
                                        "class",
                                        "image",
                                        "source",
                                        "template",
                                        "color",
                                        "tintcolor",
                                        "backgroundcolor",
                                        "transparentcolor",
                                        "fontfamily",
                                        "propertytype"};

const xml_rule *xml_find_rule(const char *element, const char *parent) {
    for (const xml_rule *at = rules; at < rules + XML_RULE_COUNT; at++) {
        if (strcmp(element, at->element) == 0 && (!at->within || strcmp(at->within, parent) == 0)) {
            return at;
        }
    }
    return NULL;
}

size_t xml_key_number(const xml_rule *rule) {
    size_t first = 0;
    while (strcmp(rules[first].key, rule->key) != 0) {
        first++;
    }
    return first;
}

const char *xml_image_key(const char *attribute) {
    for (size_t i = 0; i < KILN_COUNT(image_keys); i++) {
        if (strcmp(attribute, image_keys[i][0]) == 0) {
            return image_keys[i][1];
        }
    }
    return attribute;
}

bool xml_is_text(const char *key) {
    for (size_t i = 0; i < KILN_COUNT(text_keys); i++) {
        if (strcmp(key, text_keys[i]) == 0) {
            return true;
        }
    }
    return false;
}

#include "compiler/sources/tiled/xml.h"

#include "compiler/sources/tiled/xml_rules.h"
#include "compiler/support/text.h"

#include <expat.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct node {
    json json;
    cJSON value;
    json *last;
} node;

typedef struct open_element {
    node *node;
    const char *name; /* of the root, or of one that has a rule; else "" */
    const char *content;
    json_position at;
    node *made[XML_RULE_COUNT]; /* among its children, by xml_key_number */
} open_element;

typedef struct translation {
    kiln_arena *arena;
    XML_Parser parser;
    json_document *document;
    json_position at; /* only moves on */
    open_element open[JSON_MAX_DEPTH];
    uint32_t depth;
    uint32_t node_count;
    kiln_arena scratch;
    LIST(char) content; /* of the innermost element that has any */
    bool stopped;
} translation;

void position_advance(json_position *at, const char *text, size_t offset) {
    for (; at->offset < offset; at->offset++) {
        char byte = text[at->offset];
        if (byte == '\n' || (byte == '\r' && text[at->offset + 1] != '\n')) {
            at->line++;
            at->column = 1;
        } else if (!utf8_continues(byte)) {
            at->column++;
        }
    }
}

static void move_to(translation *xml, size_t offset) {
    position_advance(&xml->at, xml->document->text, offset);
}

static place current_place(translation *xml) {
/* Expat 2.9 prefers a 64-bit twin of this, which earlier releases lack. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
    XML_Index offset = XML_GetCurrentByteIndex(xml->parser);
#pragma GCC diagnostic pop
    move_to(xml, offset > 0 ? (size_t)offset : 0);
    return (place){.file = xml->document->file,
                   .line = xml->at.line,
                   .column = xml->at.column,
                   .text = xml->document->text,
                   .offset = xml->at.offset};
}

KILN_PRINTF(3) static void stop(translation *xml, report_code code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_add_list(xml->document->report, code, current_place(xml), format, arguments);
    va_end(arguments);
    xml->stopped = true;
    XML_StopParser(xml->parser, XML_FALSE);
}

static node *add_node(translation *xml, node *parent, const char *key, int type) {
    node *child = arena_new(xml->arena, node, 1);
    xml->node_count++;
    child->value.type = type;
    child->json.value = &child->value;
    child->json.document = xml->document;
    child->json.at = child->json.key_at = xml->at;
    if (parent) {
        child->value.string = cJSON_IsArray(&parent->value) ? NULL : arena_text(xml->arena, key);
        child->json.key = child->value.string;
        child->json.parent = &parent->json;
        child->json.index = parent->json.count++;
        *(parent->last ? &parent->last->next : &parent->json.first) = &child->json;
        parent->last = &child->json;
    }
    return child;
}

static void add_scalar(translation *xml, node *parent, const char *key, const char *text) {
    char *end;
    double number = strtod(text, &end);
    bool numeric = end > text && !end[strspn(end, " ")] && isfinite(number) && !strpbrk(text, "xX");
    numeric = numeric && !xml_is_text(key);
    cJSON *value = &add_node(xml, parent, key, numeric ? cJSON_Number : cJSON_String)->value;
    if (numeric) {
        cJSON_SetNumberHelper(value, number);
    } else {
        value->valuestring = arena_text(xml->arena, text);
    }
}

/* Eight numbers with commas; before Tiled 1.5, eight hexadecimal digits from right to left. */
static void add_wang_id(translation *xml, node *parent, const char *text) {
    node *slots = add_node(xml, parent, "wangid", cJSON_Array);
    char *end;
    unsigned long long digits = strtoull(text, &end, 16);
    if (strncmp(text, "0x", 2) == 0 && !*end && digits <= UINT32_MAX) {
        for (int i = 0; i < 8; i++, digits >>= 4) {
            cJSON_SetNumberHelper(&add_node(xml, slots, "", cJSON_Number)->value,
                                  (double)(digits & 0xF));
        }
        return;
    }
    for (char *rest = arena_text(xml->arena, text); rest && xml->node_count <= JSON_MAX_VALUES;) {
        add_scalar(xml, slots, "", strsep(&rest, ","));
        const char *written = xml->document->text + xml->at.offset;
        size_t length = strcspn(written, ",\"'");
        move_to(xml, xml->at.offset + (written[length] == ',' ? length + 1 : 0));
    }
}

/* "x,y x,y" */
static void add_points(translation *xml, node *list, const char *text) {
    char *rest = arena_text(&xml->scratch, text);
    while (rest && xml->node_count <= JSON_MAX_VALUES) {
        char *pair = strsep(&rest, " ");
        if (*pair) {
            node *point = add_node(xml, list, "", cJSON_Object);
            add_scalar(xml, point, "x", strsep(&pair, ","));
            add_scalar(xml, point, "y", pair ? pair : "");
        }
    }
}

/* expat gives no place for an attribute, but it has checked the tag: the next quote opens it. */
static void add_attributes(translation *xml, node *target, bool image, const char **attributes) {
    const char *text = xml->document->text;
    const char *rest = text + xml->at.offset;
    for (; *attributes && xml->node_count <= JSON_MAX_VALUES; attributes += 2) {
        const char *quote = rest + strcspn(rest, "\"'");
        rest = strchr(quote + 1, *quote) + 1;
        move_to(xml, (size_t)(quote + 1 - text));
        const char *key = image ? xml_image_key(attributes[0]) : attributes[0];
        if (cJSON_IsArray(&target->value)) {
            add_points(xml, target, strcmp(key, "points") == 0 ? attributes[1] : "");
        } else if (strcmp(key, "wangid") == 0) {
            add_wang_id(xml, target, attributes[1]);
        } else {
            add_scalar(xml, target, key, attributes[1]);
        }
    }
}

/* ---- Elements ---- */

static node *add_element(translation *xml, open_element *parent, const xml_rule *rule,
                         const char *name) {
    if (!rule || cJSON_IsArray(&parent->node->value)) {
        return add_node(xml, parent->node, name, cJSON_Object);
    }
    element_form form = rule->form;
    node **made = &parent->made[xml_key_number(rule)];
    if (!*made) {
        int type = form == FORM_OBJECT ? cJSON_Object : cJSON_Array;
        *made = form == FORM_INLINE ? parent->node : add_node(xml, parent->node, rule->key, type);
    } else if (form != FORM_ITEM) {
        stop(xml, CODE_DUPLICATE_KEY, "a second <%s>; only one is allowed here", name);
    }
    return form == FORM_ITEM ? add_node(xml, *made, "", cJSON_Object) : *made;
}

static void append(translation *xml, const char *text, size_t length) {
    while (xml->content.capacity - xml->content.count < length) {
        xml->content.items = list_grow(&xml->scratch, xml->content.items, xml->content.capacity,
                                       &xml->content.capacity, 1);
    }
    if (length > 0) {
        memcpy(xml->content.items + xml->content.count, text, length);
        xml->content.count += (uint32_t)length;
    }
}

static void add_text(void *user, const char *text, int length) {
    translation *xml = user;
    if (!xml->stopped && xml->open[xml->depth - 1].content) {
        append(xml, text, (size_t)length);
    }
}

static void add_tile(translation *xml, const char **attributes) {
    while (*attributes && strcmp(*attributes, "gid") != 0) {
        attributes += 2;
    }
    const char *gid = *attributes ? attributes[1] : "0";
    append(xml, gid, strlen(gid));
    append(xml, ",", 1);
}

static void open_root(translation *xml, const char *name, const char **attributes) {
    if (strcmp(name, "map") != 0 && strcmp(name, "tileset") != 0 && strcmp(name, "template") != 0) {
        stop(xml, CODE_UNSUPPORTED_SOURCE,
             "found <%s>; Tiled's files start with <map>, <tileset> or <template>", name);
        return;
    }
    node *root = add_node(xml, NULL, "", cJSON_Object);
    xml->open[xml->depth++] = (open_element){.node = root, .name = arena_text(xml->arena, name)};
    add_scalar(xml, root, "type", name);
    add_attributes(xml, root, false, attributes);
}

static void open_child(translation *xml, const char *name, const char **attributes) {
    open_element *parent = &xml->open[xml->depth - 1];
    open_element *element = &xml->open[xml->depth++];
    if (parent->content && strcmp(parent->content, "data") == 0 && strcmp(name, "tile") == 0) {
        *element = (open_element){.node = parent->node, .name = ""};
        add_tile(xml, attributes);
        return;
    }
    const xml_rule *rule = xml_find_rule(name, parent->name);
    *element = (open_element){.node = add_element(xml, parent, rule, name),
                              .name = rule ? rule->element : "",
                              .content = rule ? rule->content : NULL,
                              .at = xml->at};
    if (element->content) {
        parent->content = NULL;
        xml->content.count = 0;
    }
    if (rule && rule->type) {
        add_scalar(xml, element->node, "type", rule->type);
    }
    add_attributes(xml, element->node, strcmp(name, "image") == 0, attributes);
}

static void start_element(void *user, const char *name, const char **attributes) {
    translation *xml = user;
    if (xml->depth == JSON_MAX_DEPTH) {
        stop(xml, CODE_LIMIT, "elements are nested more than %d deep", JSON_MAX_DEPTH);
        return;
    }
    current_place(xml);
    (xml->depth ? open_child : open_root)(xml, name, attributes);
    if (xml->node_count > JSON_MAX_VALUES) {
        stop(xml, CODE_LIMIT, "the file has more than %d elements and values, which is the limit",
             JSON_MAX_VALUES);
    }
}

/* An attribute with the same key comes before the text, and so is the one that is found. */
static void end_element(void *user, const char *name) {
    (void)name;
    translation *xml = user;
    const open_element *element = xml->stopped ? NULL : &xml->open[--xml->depth];
    if (element && element->content &&
        (xml->content.count || strcmp(element->content, "value") != 0)) {
        node *text = add_node(xml, element->node, element->content, cJSON_String);
        text->json.at = text->json.key_at = element->at;
        text->value.valuestring = arena_slice(
            xml->arena, xml->content.count ? xml->content.items : "", xml->content.count);
        xml->content.count = 0;
    }
}

/* Entities and default attributes would put values in the tree that have no place in the text. */
static void start_doctype(void *user, const char *name, const char *system_id,
                          const char *public_id, int has_declarations) {
    (void)name, (void)system_id, (void)public_id;
    if (has_declarations) {
        stop(user, CODE_XML_SYNTAX,
             "a DOCTYPE may not declare anything; Tiled writes none that do");
    }
}

static void report_syntax(translation *xml, size_t size) {
    place at = current_place(xml);
    uint32_t character;
    if (at.offset < size && (at.text[at.offset] & 0x80) &&
        !utf8_decode(at.text + at.offset, &character)) {
        report_add(xml->document->report, CODE_ENCODING, at,
                   "this byte is not UTF-8\nsave the file as UTF-8");
    } else {
        report_add(xml->document->report, CODE_XML_SYNTAX, at, "invalid XML: %s",
                   XML_ErrorString(XML_GetErrorCode(xml->parser)));
    }
}

const json *xml_translate(kiln_arena *arena, report *report, const char *file, const char *text,
                          size_t size) {
    json_document *document = arena_new(arena, json_document, 1);
    *document = (json_document){
        .arena = arena, .report = report, .file = file, .text = text, .translated = true};
    translation xml = {.arena = arena,
                       .parser = must(XML_ParserCreate(NULL)),
                       .document = document,
                       .at = {(uint32_t)text_mark_size(text), 1, 1}};
    XML_SetUserData(xml.parser, &xml);
    XML_SetElementHandler(xml.parser, start_element, end_element);
    XML_SetCharacterDataHandler(xml.parser, add_text);
    XML_SetStartDoctypeDeclHandler(xml.parser, start_doctype);
    if (XML_Parse(xml.parser, text, (int)size, XML_TRUE) == XML_STATUS_OK) {
        document->root = &xml.open[0].node->json;
    } else if (!xml.stopped) {
        report_syntax(&xml, size);
    }
    XML_ParserFree(xml.parser);
    kiln_arena_free(&xml.scratch);
    return document->root;
}
